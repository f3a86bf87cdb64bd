"""What is known of a Python question that is put to a program: its other rules."""

import json
import math
from collections.abc import Callable
from dataclasses import replace
from typing import Any, NamedTuple

from meldpath import mahjong
from meldpath.core.errors import InputError
from meldpath.core.limits import MAX_SIDE
from meldpath.core.rule_fields import descriptions
from meldpath.crosscheck.diagnosis.boards import Boards
from meldpath.crosscheck.diagnosis.links import Link
from meldpath.crosscheck.diagnosis.patterns import Account, Mistake, Topic, settings
from meldpath.crosscheck.diagnosis.record import Reply
from meldpath.judges import problem_named
from meldpath.judges.board_problems import BoardProblem, Query

_RULES_OF_THE_INPUT = "size", "tiles"  # They say which hands there are; a program just reads one.


class Asked(NamedTuple):
    """A question over JSON lines, or a user's own problem."""

    name: str
    """Of the question; or "" for a user's problem, for which no case may be made up."""
    rules: Any
    is_right: Callable[[Any, Reply], bool]
    """Whether an answer would be right under other rules."""


class OtherRules(Topic):
    def __init__(self, asked: Asked) -> None:
        self.asked = asked
        rules = descriptions(type(asked.rules)) if asked.rules is not None else {}
        self.mistakes = [
            Mistake(
                f"it follows other rules, with {name}={value!r}",
                {name: value},
                f"it follows another rule for {name}",
            )
            for name, rule in rules.items()
            for value in dict.fromkeys(rule.samples)
            if value != getattr(asked.rules, name) and name not in _RULES_OF_THE_INPUT
        ]
        if asked.name and isinstance(asked.rules, mahjong.Rules):
            self.traits = {
                "the hand has a called meld": lambda args: args[0].melds,
                "the hand holds four of a tile": lambda args: max(args[0].counts) >= 4,
                "the hand holds an honour": lambda args: any(args[0].counts[27:]),
                "the hand holds a nine and the next suit's first tile": lambda args: any(
                    all(args[0].counts[nine : nine + 2]) for nine in (8, 17, 26)
                ),
            }

    def fits(self, account: Account, reply: Reply) -> bool:
        try:
            rules = replace(self.asked.rules, **settings(account))
            return reply.said is not None and self.asked.is_right(rules, reply)
        except InputError:  # Those rules do not go together, or with this input.
            return False


class JsonLinks(Boards):
    """`find_path` is HDU 1175 under any rules, with other words for its cases and answers."""

    def __init__(self, asked: Asked) -> None:
        like = problem_named("hdu1175")
        assert isinstance(like, BoardProblem)

        def line(number: int, turns: int | None) -> str:
            return json.dumps(turns is not None)

        super().__init__(replace(like, rules=asked.rules, line=line, largest=(MAX_SIDE, MAX_SIDE)))

    def describe(self, case: Any) -> Link:
        board, a, b = case
        return Link(self.problem, board, Query(a, b, self.problem.rules))

    def case(self, link: Link) -> Any:
        return link.board, *link.ends

    def cost(self, said: str) -> float:
        return 0 if json.loads(said) else math.inf
