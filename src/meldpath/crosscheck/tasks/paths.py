"""The task of a judge who asks for paths. A case is a `BoardCase`, within the judge's limits."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import count
from random import Random
from typing import Any

from meldpath.core.board import Board, Move
from meldpath.core.board_cells import EMPTY, WALL
from meldpath.crosscheck.inputs import board_families
from meldpath.crosscheck.inputs import large_boards as large
from meldpath.crosscheck.inputs.board_families import Puzzle
from meldpath.crosscheck.questions.question import Args, Case, Fails, Question, always
from meldpath.crosscheck.tasks import smaller_paths
from meldpath.crosscheck.tasks.task import Batch, Steps, Task, growing
from meldpath.judges.board_problems import BoardCase, BoardProblem, Query

SMALL = 10  # The most rows and columns of a small board.
MAZE_LIMITS = range(1, 11)  # On turns, in HDU 1728.

_OF_FULL_SIZE = "far-route", "longest-line", "rim", "large"
_NEEDING_KINDS = "bad-ends", "big-numbers"
_SMALL_IN_A_RUN = 256
_SMALL_IN_A_ROUND = 800
_LARGE_CELLS_IN_A_RUN = 80_000


@dataclass(frozen=True)
class Larger:
    """A sort of batch that follows the small boards."""

    name: str
    family: str | None
    side: int | None
    """The most rows and columns, if not the statement's."""
    boards: int


# Those that may take a right program long come last, so that a wrong answer is found first.
_LARGER = (
    Larger("boards up to 20x20", None, 20, 40),
    Larger("paths of many turns", "many-turns", 21, 20),
    Larger("the longest rows and columns", "longest-line", None, 8),
    Larger("large boards with one far route", "far-route", None, 20),
    Larger("large boards with a route along the rim", "rim", None, 4),
    Larger("large mazes", "many-turns", None, 4),
    Larger("boards up to 100x100", None, 100, 4),
    Larger("large open boards", "large", None, 1),
)


class PathsTask(Task):
    def __init__(self, problem: BoardProblem, small_only: bool, same_cell: bool) -> None:
        def turns(board: Board, queries: Iterable[Query], line: int) -> list[int | None]:
            return [problem.turns(board, query) for query in queries]

        super().__init__(problem.name, Question(turns, shrinking=always(*smaller_paths.STEPS)))
        self.problem, self.small_only, self.same_cell = problem, small_only, same_cell

    def steps(self, fails: Fails) -> Steps:
        fewer_cases, fewer_queries, *on_boards = super().steps(fails)
        return [fewer_cases, fewer_queries, smaller_paths.fewer_lines_in_all, *on_boards]

    def alone(self, case: Args, query: int | None) -> Args:
        return case if query is None else BoardCase(case[0], (case[1][query - 1],))

    def not_tested(self, cases: Sequence[Args]) -> list[str]:
        gaps = []
        if self.small_only:
            gaps.append(f"boards larger than {SMALL}x{SMALL}")
        if self.problem.kinds and not self.same_cell:
            gaps.append("the same cell twice in a query (--same-cell)")
        return gaps

    def batch_names(self) -> list[str]:
        return ["small boards", *(sort.name for sort in self.larger())]

    def families(self) -> list[str]:
        left_out: list[str] = []
        if self.small_only:
            left_out += _OF_FULL_SIZE
        if self.problem.kinds:  # The limit on turns is low, and fixed.
            left_out.append("many-turns")
        else:
            left_out += _NEEDING_KINDS
        return [name for name in board_families.FAMILIES | large.FAMILIES if name not in left_out]

    def larger(self) -> list[Larger]:
        families = [None, *self.families()]
        return [] if self.small_only else [sort for sort in _LARGER if sort.family in families]

    def mix(self, seed: Any, family: str | None = None) -> Iterator[Case]:
        """In the mix, every 50th board is of the statement's full size."""
        rng = Random(seed)
        full_size = [name for name in reversed(_OF_FULL_SIZE) if name in self.families()]
        for number in count(1):
            name = family
            if family is None and full_size and number % 50 == 0:
                name = full_size[(number // 50 - 1) % len(full_size)]
            is_large = name in _OF_FULL_SIZE or (name == "many-turns" and not self.small_only)
            yield Case("boards", self.case(rng, name, None if is_large else SMALL))

    def batches(self, seed: Any, most: int | None) -> Iterator[Batch]:
        """In rounds: small boards first, as their faults are the easiest to read."""
        rng = Random(seed)
        sizes = growing(most or _SMALL_IN_A_RUN)
        while True:
            done = 0
            while done < _SMALL_IN_A_ROUND:
                size = next(sizes)
                yield Batch("small boards", [self.case(rng, None, SMALL) for _ in range(size)])
                done += size
            for sort in self.larger():
                yield Batch(sort.name, self._larger_boards(rng, sort))

    def small(self, seed: Any) -> Iterator[BoardCase]:
        rng = Random(f"small {seed}")
        while True:
            yield self.case(rng, None, SMALL)

    def _larger_boards(self, rng: Random, sort: Larger) -> list[Any]:
        cases: list[BoardCase] = []
        cells = 0
        while len(cases) < sort.boards and cells < _LARGE_CELLS_IN_A_RUN:
            cases.append(self.case(rng, sort.family, sort.side))
            cells += cases[-1].board.height * cases[-1].board.width
        return cases

    def case(self, rng: Random, family: str | None, side: int | None) -> BoardCase:
        problem = self.problem
        rows, pairs = self._puzzle(rng, family, side)
        pairs = pairs[: problem.most_queries]
        if problem.maze:
            rows = _with_ends(rows, pairs, blocker=WALL, end=EMPTY)
        elif not problem.kinds:
            rows = _with_ends(rows, pairs, blocker=1, end=1)

        chance_of_same_cell = 0.05 if problem.maze else 0.3 if self.same_cell else 0
        if rng.random() < chance_of_same_cell:
            at = rng.randrange(len(pairs))
            pairs[at] = pairs[at][0], pairs[at][0]
        board = Board(rows)
        queries = [Query(a, b, problem.rules) for a, b in pairs]
        if problem.maze:
            queries = [self._with_a_close_limit(rng, board, query) for query in queries]
        return BoardCase(board, tuple(queries))

    def _puzzle(self, rng: Random, family: str | None, side: int | None) -> Puzzle:
        height, width = (min(most, side or most) for most in self.problem.largest)
        if family == "many-turns":
            most_turns = MAZE_LIMITS[-1] + 2 if self.problem.maze else None
            return large.many_turns(rng, height, width, most_turns)
        if family is not None and family in large.FAMILIES:
            return large.FAMILIES[family](rng, height, width)
        if family is None and not self.problem.kinds and rng.random() < 0.3:
            return large.ruined_maze(rng, height, width)
        if family is None and rng.random() < 0.01:
            return large.smallest(rng, height, width)
        return board_families.random_puzzle(rng, height, width, family)

    def _with_a_close_limit(self, rng: Random, board: Board, query: Query) -> Query:
        """One that only just allows the walk, or only just forbids it."""
        lowest, highest = MAZE_LIMITS[0], MAZE_LIMITS[-1]
        fewest = self.problem.turns(board, under(query, max_turns=None))
        limit = highest if fewest is None else fewest + rng.choice([-1, -1, 0, 0, 0, 1, 5])
        return under(query, max_turns=min(max(limit, lowest), highest))


def under(query: Query, **rules: Any) -> Query:
    """The query with some rules changed."""
    return query._replace(rules=replace(query.rules, **rules))


def _with_ends(rows: list[list[int]], pairs: list[Move], blocker: int, end: int) -> list[list[int]]:
    rows = [[blocker if kind else EMPTY for kind in row] for row in rows]
    for pair in pairs:
        for row, col in pair:
            rows[row][col] = end
    return rows
