"""Seeded cases for the judge problems, always within the judges' own limits."""

from dataclasses import dataclass, replace
from random import Random
from typing import Any

from meldpath.core.arguments import one_of, whole_number
from meldpath.core.board import Board
from meldpath.crosscheck.inputs import board_families, hand_families
from meldpath.judges.problems import (
    BoardCase,
    BoardProblem,
    HandCase,
    HandProblem,
    Problem,
    Query,
)
from meldpath.lianliankan import Rules

SMALL = 10


def families(problem: Problem) -> list[str]:
    if isinstance(problem, BoardProblem):
        needs_kinds = ("bad-ends", "big-numbers")
        return [
            name for name in board_families.FAMILIES if problem.kinds or name not in needs_kinds
        ]
    return list(hand_families.FAMILIES)


@dataclass
class Cases:
    problem: Problem
    rng: Random
    same_cell: bool = False

    def take(self, count: int, family: str | None = None, side: int = SMALL) -> list[Any]:
        """`side` bounds every board but those of the family `large`."""
        problem = self.problem
        if isinstance(problem, BoardProblem):
            return [self.board_case(problem, family, side) for _ in range(count)]
        assert isinstance(problem, HandProblem)
        return [self.hand_case(problem, family) for _ in range(count)]

    def hand_case(self, problem: HandProblem, family: str | None) -> HandCase:
        tiles = hand_families.random_tiles(self.rng, 13, family, len(problem.names))
        return HandCase(tuple(tiles if self.rng.random() < 0.5 else sorted(tiles)))

    def board_case(self, problem: BoardProblem, family: str | None, side: int) -> BoardCase:
        rng = self.rng
        shape = [most if family == "large" else min(most, side) for most in problem.largest]
        if family is None and not problem.kinds and rng.random() < 0.3:
            rows, pairs = board_families.exact_turns(rng, shape[0], shape[1], rng.randint(3, 6))
        else:
            rows, pairs = board_families.random_puzzle(rng, shape[0], shape[1], family)
        pairs = pairs[: problem.most_queries]
        if not problem.kinds:
            rows = [[min(kind, 1) * (-1 if problem.maze else 1) for kind in row] for row in rows]
            for row, col in (cell for pair in pairs for cell in pair):
                rows[row][col] = 0 if problem.maze else 1
        if (self.same_cell or problem.maze) and rng.random() < (0.05 if problem.maze else 0.3):
            at = rng.randrange(len(pairs))
            pairs[at] = pairs[at][0], pairs[at][0]
        board = Board(rows)
        queries = [Query(a, b, problem.rules) for a, b in pairs]
        if problem.maze:  # A limit that only just allows the walk, or only just forbids it.
            fewest = problem.turns(board, queries[0]._replace(rules=Rules(max_turns=None)))
            limit = 10 if fewest is None else fewest + rng.choice([-1, -1, 0, 0, 0, 1, 5])
            rules = replace(problem.rules, max_turns=min(max(limit, 1), 10))
            queries = [queries[0]._replace(rules=rules)]
        return BoardCase(board, tuple(queries))


def generate(
    problem: Problem,
    seed: int,
    count: int,
    family: str | None = None,
    small_only: bool = False,
    same_cell: bool = False,
) -> list[Any]:
    """Without a family: a mix in which, unless `small_only`, every 50th board is the largest."""
    most = problem.most_cases or 10**6
    count = whole_number(count, f"the number of cases for {problem.name}", 1, most)
    allowed = [name for name in families(problem) if name != "large" or not small_only]
    cases = Cases(problem, Random(seed), same_cell)
    if family is not None:
        return cases.take(count, one_of(family, "the family", allowed))
    mix = ["large" if i % 50 == 49 and "large" in allowed else None for i in range(count)]
    return [cases.take(1, name)[0] for name in mix]
