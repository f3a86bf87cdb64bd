"""The formats of the online judges, whose readers and writers are in `judges`."""

import re
from collections.abc import Iterator, Sequence
from io import BufferedReader
from itertools import count
from random import Random
from typing import Any

from meldpath import mahjong
from meldpath.core.board import Board
from meldpath.core.errors import counted
from meldpath.core.notation.files import chunks_of, read_lines
from meldpath.core.referee.boards import ends_fault
from meldpath.crosscheck.formats.format import Format, growing, picture
from meldpath.crosscheck.inputs import (
    board_cases,
    board_families,
    hand_families,
    large_boards,
    shrinking,
)
from meldpath.crosscheck.inputs.shrinking import Steps
from meldpath.crosscheck.outcome import Line
from meldpath.crosscheck.pipeline import Batch
from meldpath.crosscheck.questions import Args
from meldpath.crosscheck.questions.question import Fails
from meldpath.judges import problem_named
from meldpath.judges.board_problems import BoardCase, BoardProblem, Query
from meldpath.judges.hand_problems import HandCase, HandProblem
from meldpath.judges.source import Source

SMALL = 10  # The most rows and columns of a small board.

_OF_FULL_SIZE = "far-route", "longest-line", "rim", "large"
_NEEDING_KINDS = "bad-ends", "big-numbers"
_SMALL_IN_A_RUN = 256
_SMALL_IN_A_ROUND = 800
_LARGE_CELLS_IN_A_RUN = 80_000

# The batches that follow the small boards: the name, the family, the most rows and columns if not
# the statement's, and the number of boards. Those that may take a right program long come last, so
# that a wrong answer is found first.
_LARGER = (
    ("boards up to 20x20", None, 20, 40),
    ("paths of many turns", "many-turns", 21, 20),
    ("the longest rows and columns", "longest-line", None, 8),
    ("large boards with one far route", "far-route", None, 20),
    ("large boards with a route along the rim", "rim", None, 4),
    ("large mazes", "many-turns", None, 4),
    ("boards up to 100x100", None, 100, 4),
    ("large open boards", "large", None, 1),
)


class JudgesFormat(Format):
    def __init__(self, problem: Any) -> None:
        self.problem, self.name, self.most_cases = problem, problem.name, problem.most_cases

    def not_tested(self, cases: Sequence[Args]) -> list[str]:
        return ["the judge's own limits on time and memory, and its compiler"]

    def read(self, stream: BufferedReader, encoding: str | None = None) -> list[Args]:
        cases = []
        for case in self.problem.read(Source(read_lines(chunks_of(stream), encoding=encoding))):
            if isinstance(case, BoardCase):  # Its queries are still to be read.
                case = case._replace(queries=tuple(case.queries))
            cases.append(case)
        return cases

    def write(self, cases: Sequence[Any]) -> str:
        return str(self.problem.write(cases))

    def is_answer(self, text: str) -> bool:
        return bool(re.fullmatch(self.problem.shape, text))


def judges_format(name: str, small_only: bool = False, same_cell: bool = False) -> JudgesFormat:
    problem = problem_named(name)
    match problem:
        case HandProblem():
            return WaitsFormat(problem)
        case BoardProblem():
            return PathsFormat(problem, small_only, same_cell)
    raise NotImplementedError(f"{name} is a new sort of problem, and needs a format here")


class WaitsFormat(JudgesFormat):
    problem: HandProblem

    def families(self) -> Sequence[str]:
        return list(hand_families.FAMILIES)

    def cases(self, seed: Any, family: str | None = None) -> Iterator[HandCase]:
        rng = Random(seed)
        while True:
            tiles = hand_families.random_tiles(rng, 13, family, len(self.problem.names))
            yield HandCase(tuple(tiles if rng.random() < 0.5 else sorted(tiles)))

    def steps(self, fails: Fails) -> Steps:
        kinds = sorted(self.problem.names)
        return shrinking.in_each(
            lambda case: map(HandCase, shrinking.plainer_tiles(case.tiles, kinds))
        )

    def lines(self, number: int, case: HandCase) -> Iterator[Line]:
        yield Line(number, None, case.line, case, next(self.problem.output(number, case)))

    def witness(self, line: Line) -> list[str]:
        right, given = self.problem.listed(line.expected), self.problem.listed(line.actual)
        words = []
        for tile, name in self.problem.names.items():
            if tile in right and tile not in given:
                words.append(f"{name} wins: {self._reading(line.asked, tile)}")
            elif tile in given and line.asked.tiles.count(tile) == 4:
                words.append(f"{name} does not win: the hand holds all four")
            elif tile in given and tile not in right:
                words.append(f"{name} does not win: the 14 tiles have no reading")
        return words or [
            "the same tiles win, but their order, their count or the case number is wrong"
        ]

    def _reading(self, case: HandCase, wait: int) -> str:
        won = case.hand.draw(mahjong.TILES[wait])
        reading = mahjong.decompositions(won, rules=self.problem.rules)[0]
        names = self.problem.names
        return " | ".join(" ".join(names[t.index] for t in group.tiles) for group in reading.groups)


class PathsFormat(JudgesFormat):
    problem: BoardProblem

    def __init__(self, problem: BoardProblem, small_only: bool, same_cell: bool) -> None:
        super().__init__(problem)
        self.small_only, self.same_cell = small_only, same_cell
        families = [None, *self.families()]
        self.larger = [] if small_only else [sort for sort in _LARGER if sort[1] in families]
        self.batch_names = ["small boards", *(name for name, *_ in self.larger)]

    def families(self) -> list[str]:
        left_out = list(_OF_FULL_SIZE if self.small_only else ())
        # Where tiles have kinds, the limit on turns is low, and fixed.
        left_out += ["many-turns"] if self.problem.kinds else _NEEDING_KINDS
        every = board_families.FAMILIES | large_boards.FAMILIES
        return [name for name in every if name not in left_out]

    def _case(self, rng: Random, family: str | None = None, side: int | None = SMALL) -> BoardCase:
        return board_cases.random_case(rng, self.problem, family, side, self.same_cell)

    def cases(self, seed: Any, family: str | None = None) -> Iterator[BoardCase]:
        """In the mix, every 50th board is of the statement's full size."""
        rng = Random(seed)
        for number in count(1):
            name = family
            if family is None and not self.small_only and number % 50 == 0:
                name = _OF_FULL_SIZE[-(number // 50) % len(_OF_FULL_SIZE)]
            is_large = name in _OF_FULL_SIZE or (name == "many-turns" and not self.small_only)
            yield self._case(rng, name, None if is_large else SMALL)

    def small_cases(self, seed: Any) -> Iterator[BoardCase]:
        rng = Random(f"small {seed}")
        return (self._case(rng) for _ in count())

    def batches(self, seed: Any) -> Iterator[Batch]:
        """In rounds: small boards first, as their faults are the easiest to read."""
        rng, sizes = Random(seed), growing(self.most_cases or _SMALL_IN_A_RUN)
        while True:
            done = 0
            while done < _SMALL_IN_A_ROUND:
                size = next(sizes)
                yield "small boards", [self._case(rng) for _ in range(size)]
                done += size
            for name, family, side, boards in self.larger:
                cases: list[Any] = []
                cells = 0
                while len(cases) < boards and cells < _LARGE_CELLS_IN_A_RUN:
                    cases.append(self._case(rng, family, side))
                    cells += cases[-1].board.height * cases[-1].board.width
                yield name, cases

    def not_tested(self, cases: Sequence[Args]) -> list[str]:
        gaps = []
        if self.small_only:
            gaps.append(f"boards larger than {SMALL}x{SMALL}")
        if self.problem.kinds and not self.same_cell:
            gaps.append("the same cell twice in a query (--same-cell)")
        return gaps + super().not_tested(cases)

    def steps(self, fails: Fails) -> Steps:
        return board_cases.STEPS

    def lines(self, number: int, case: BoardCase) -> Iterator[Line]:
        texts = self.problem.output(number, case)
        if self.problem.heading:
            yield Line(number, None, case.line, None, next(texts))
        for place, query in enumerate(case.queries, 1):
            unspecified = self._unspecified(case.board, query)
            demanded = self.same_cell and query.a == query.b
            excused = bool(unspecified) and not demanded
            asked = BoardCase(case.board, (query,))
            yield Line(number, place, query.line, asked, next(texts), "", unspecified, excused)
        for text in texts:
            yield Line(number, None, case.line, None, text)

    def _unspecified(self, board: Board, query: Query) -> str:
        ruled_out = self.problem.ruled_out(board, query)
        if ruled_out:
            return f"{ruled_out}, which the statement rules out"
        if self.problem.kinds and query.a == query.b:
            return "the same cell twice, which is unspecified"
        return ""

    def witness(self, line: Line) -> list[str]:
        if line.asked is None:
            return ["the boards are numbered from 1"]
        given, (query,), _ = line.asked
        board = self.problem.as_link(given, query)
        path = self.problem.path(given, query.under(max_turns=None))
        if path and query.rules.allows(path.turns):
            words = f"a path with {counted(path.turns, 'turn')} joins the ends"
        elif path:
            words = f"the best path has {counted(path.turns, 'turn')}: too many"
        elif self.problem.maze and query.a == query.b:
            words = "the walk ends where it starts"
        else:
            words = ends_fault(board, query.a, query.b) or "no path joins the ends"
        return [words, *picture(board, path, [query.a, query.b])]
