"""What is known of the problems that ask for a path on a board."""

import math
import re
from collections.abc import Iterator
from functools import lru_cache
from typing import Any

from meldpath.core.board import Board, flat
from meldpath.crosscheck.diagnosis.links import Link, traits
from meldpath.crosscheck.diagnosis.patterns import Account, Mistake, Topic, settings
from meldpath.crosscheck.diagnosis.record import Reply
from meldpath.judges.board_problems import BoardCase, BoardProblem

MARKING = Mistake("it marks too much as visited", {"marks": True})

_MOST_CELLS_TO_VARY = 10_000


class Boards(Topic):
    def __init__(self, problem: BoardProblem) -> None:
        self.problem = problem
        self.mistakes = list(_mistakes(problem))
        self.traits = traits(problem)
        highest = lru_cache(maxsize=1)(lambda board: max(flat(board)))
        self.measures = {
            "the board has {} or more rows": lambda link: link.board.height,
            "the board has {} or more columns": lambda link: link.board.width,
            "a path would take {} or more turns": lambda link: link.fewest_turns or 0,
            "the best path has {} or more cells": lambda link: len(link.path),
            "a tile's number is {} or more": lambda link: highest(link.board) * problem.kinds,
        }

    def describe(self, case: Any) -> Link:
        (query,) = case.queries
        return Link(self.problem, case.board, query)

    def case(self, link: Link) -> Any:
        return BoardCase(link.board, (link.query,))

    def cost(self, said: str) -> float:
        """An answer as a number, in which less is a better path. No path is infinite."""
        count = re.search(r"(-?\d+) segments", said)
        if count:
            return int(count[1])
        return 0 if said.lower() == "yes" else math.inf

    def excess(self, account: Account, reply: Reply) -> int | None:
        """1 if the answer is worse than these mistakes would make it, -1 if better, or else 0."""
        seen = as_seen(self.describe(reply.case), account)
        if seen is None or reply.said is None:
            return None
        changed = settings(account)
        turns = None if "needs_a_step" in changed and seen.query.a == seen.query.b else seen.turns
        due: float = self.cost(self.problem.line(1, turns)) + changed.get("count", 0)
        cost = self.cost(reply.said)
        return (cost > due) - (cost < due)

    def fits(self, account: Account, reply: Reply) -> bool | None:
        seen = as_seen(self.describe(reply.case), account)
        if seen is None:
            return None
        excess = self.excess(account, reply)
        if excess == 0:  # A wrong answer with the right count has something else wrong with it.
            return reply.right or self.excess((), reply) != 0
        if not self.problem.rules.outside:  # Its ring would excuse a lost path on any board.
            seen = seen.under(outside=False)
        return excess == 1 and MARKING in account and seen.has_two_routes

    def symptom(self, reply: Reply) -> str | None:
        if self.excess((), reply) == 1:
            return "misses the best path"
        return "claims a better path than there is" if self.excess((), reply) else None

    def variants(self, case: Any) -> Iterator[Any]:
        """Turned, mirrored, and walked from either end."""
        link = self.describe(case)
        if link.board.height * link.board.width > _MOST_CELLS_TO_VARY:
            return
        for change in (_mirrored, _transposed) * 4:
            link = change(link)
            if link.board.width <= self.problem.largest[1]:
                yield self.case(link)
                yield self.case(link.moved(link.board, link.query.b, link.query.a))


def as_seen(link: Link, account: Account) -> Link | None:
    """The query that a solver with these mistakes answers. None if it is one that none may be."""
    changed = settings(account)
    if "outside" in changed:
        link = link.under(outside=changed["outside"])
    if "limit" in changed:
        link = link.under(max_turns=changed["limit"](link.query.rules.max_turns))
    if "swaps" in changed:
        link = link.moved(link.board, link.query.a[::-1], link.query.b[::-1])
        is_off_the_board = min(min(link.margins(end)) for end in link.ends) < 0
        if is_off_the_board or link.problem.ruled_out(link.board, link.query):
            return None
    return link


def _mistakes(problem: BoardProblem) -> Iterator[Mistake]:
    yield Mistake("it swaps the row and the column of each cell in a query", {"swaps": True})
    if problem.rules.outside:
        yield Mistake("its paths never go round the outside of the board", {"outside": False})
    else:
        yield Mistake("its paths go round the outside of the board", {"outside": True})
    if problem.maze:
        yield Mistake('it says "no" when the two ends are the same cell', {"needs_a_step": True})
    limits = {
        "it allows one turn too few": lambda limit: max(limit - 1, 0),
        "it allows two turns too few": lambda limit: max(limit - 2, 0),
        "it allows one turn too many": lambda limit: limit + 1,
        "it allows two turns too many": lambda limit: limit + 2,
        "it allows any number of turns": lambda limit: None,
    }
    if problem.rules.max_turns is None:
        limits = {"it allows too few turns: 2, where there is no limit": lambda limit: 2}
        yield Mistake("its count is one too low, as if it counted turns", {"count": -1})
        yield Mistake("its count is one too high", {"count": 1})
    for words, limit in limits.items():
        kind = "it allows too few turns" if "few" in words else "it allows too many turns"
        yield Mistake(words, {"limit": limit}, kind)


def _mirrored(link: Link) -> Link:
    ends = [(link.board.height - 1 - row, col) for row, col in link.ends]
    return link.moved(Board(link.board.rows[::-1]), *ends)


def _transposed(link: Link) -> Link:
    return link.moved(Board(list(zip(*link.board.rows))), link.query.a[::-1], link.query.b[::-1])
