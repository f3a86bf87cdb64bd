"""What is known of a Python question that is put to a program: its other rules."""

import json
import math
from copy import copy
from dataclasses import replace
from typing import Any

from meldpath import mahjong
from meldpath.core.errors import InputError
from meldpath.core.limits import MAX_SIDE
from meldpath.core.rule_fields import descriptions
from meldpath.crosscheck.diagnosis.boards import Boards
from meldpath.crosscheck.diagnosis.links import Link
from meldpath.crosscheck.diagnosis.patterns import Account, Mistake, Topic, settings
from meldpath.crosscheck.diagnosis.record import Reply
from meldpath.crosscheck.formats.format import QuestionFormat
from meldpath.judges import problem_named
from meldpath.judges.board_problems import BoardProblem, Query

_RULES_OF_THE_INPUT = "size", "tiles"  # They say which hands there are; a program just reads one.


class OtherRules(Topic):
    def __init__(self, format: QuestionFormat) -> None:
        self.format = format
        rules = descriptions(type(format.rules)) if format.rules is not None else {}
        self.mistakes = [
            Mistake(
                f"it follows other rules, with {name}={value!r}",
                {name: value},
                f"it follows another rule for {name}",
            )
            for name, rule in rules.items()
            for value in dict.fromkeys(rule.samples)
            if value != getattr(format.rules, name) and name not in _RULES_OF_THE_INPUT
        ]
        if format.is_ours and isinstance(format.rules, mahjong.Rules):
            self.traits = {
                "the hand has a called meld": lambda args: args[0].melds,
                "the hand holds four of a tile": lambda args: max(args[0].counts) >= 4,
                "the hand holds an honour": lambda args: any(args[0].counts[27:]),
                "the hand holds a nine and the next suit's first tile": lambda args: any(
                    all(args[0].counts[nine : nine + 2]) for nine in (8, 17, 26)
                ),
            }

    def fits(self, account: Account, reply: Reply) -> bool:
        if reply.said is None:
            return False
        format, said = copy(self.format), reply.said.split("\n")
        try:
            format.rules = replace(format.rules, **settings(account))
            right = list(format.lines(reply.number, reply.case))
            given = (line._replace(actual=text) for line, text in zip(right, said))
            return len(right) == len(said) and all(map(format.is_right, given))
        except InputError:  # Those rules do not go together, or with this input.
            return False


class JsonLinks(Boards):
    """`find_path` is HDU 1175 under any rules, with other words for its cases and answers."""

    def __init__(self, rules: Any) -> None:
        like = problem_named("hdu1175")
        assert isinstance(like, BoardProblem)

        def line(number: int, turns: int | None) -> str:
            return json.dumps(turns is not None)

        super().__init__(replace(like, rules=rules, line=line, largest=(MAX_SIDE, MAX_SIDE)))

    def describe(self, case: Any) -> Link:
        board, a, b = case
        return Link(self.problem, board, Query(a, b, self.problem.rules))

    def case(self, link: Link) -> Any:
        return link.board, *link.ends

    def cost(self, said: str) -> float:
        return 0 if json.loads(said) else math.inf
