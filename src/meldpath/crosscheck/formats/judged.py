"""The formats of the online judges, whose readers and writers are in `judges`."""

import re
from collections.abc import Iterator, Sequence
from io import BufferedReader
from typing import Any

from meldpath import mahjong
from meldpath.core.board import Board, flat
from meldpath.core.board_results import outline
from meldpath.core.errors import counted
from meldpath.core.notation.files import chunks_of, read_lines
from meldpath.core.referee.boards import ends_fault
from meldpath.crosscheck.formats.format import Format
from meldpath.crosscheck.outcome import Line
from meldpath.crosscheck.questions import Args
from meldpath.crosscheck.tasks.paths import PathsTask, under
from meldpath.crosscheck.tasks.waits import WaitsTask
from meldpath.drawing.terminal import board_text
from meldpath.judges import problem_named
from meldpath.judges.board_problems import BoardCase, BoardProblem, Query
from meldpath.judges.hand_problems import HandCase, HandProblem
from meldpath.judges.source import Source


class JudgesFormat(Format):
    problem: Any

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

    def __init__(self, problem: HandProblem) -> None:
        self.problem, self.most_cases = problem, problem.most_cases
        self.task = WaitsTask(problem)

    def lines(self, number: int, case: HandCase, answer: list[int]) -> Iterator[Line]:
        names = [name for tile, name in self.problem.names.items() if tile in answer]
        yield Line(number, None, case.line, self.problem.line(number, names))

    def witness(self, case: HandCase, line: Line) -> list[str]:
        right, given = self.problem.listed(line.expected), self.problem.listed(line.actual)
        words = []
        for tile, name in self.problem.names.items():
            if tile in right and tile not in given:
                words.append(f"{name} wins: {self._reading(case, tile)}")
            elif tile in given and case.tiles.count(tile) == 4:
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
        self.problem, self.most_cases, self.same_cell = problem, problem.most_cases, same_cell
        self.task = PathsTask(problem, small_only, same_cell)

    def lines(self, number: int, case: BoardCase, answer: list[int | None]) -> Iterator[Line]:
        texts = self.problem.lines(number, answer)
        if self.problem.heading:
            yield Line(number, None, case.line, next(texts))
        for place, query in enumerate(case.queries, 1):
            unspecified = self._unspecified(case.board, query)
            demanded = self.same_cell and query.a == query.b
            excused = bool(unspecified) and not demanded
            yield Line(number, place, query.line, next(texts), "", unspecified, excused)
        for text in texts:
            yield Line(number, None, case.line, text)

    def _unspecified(self, board: Board, query: Query) -> str:
        ruled_out = self.problem.ruled_out(board, query)
        if ruled_out:
            return f"{ruled_out}, which the statement rules out"
        if self.problem.kinds and query.a == query.b:
            return "the same cell twice, which is unspecified"
        return ""

    def witness(self, case: BoardCase, line: Line) -> list[str]:
        if line.query is None:
            return ["the boards are numbered from 1"]
        query = list(case.queries)[line.query - 1]
        board = self.problem.as_link(case.board, query)
        path = self.problem.path(case.board, under(query, max_turns=None))
        if path and query.rules.allows(path.turns):
            words = f"a path with {counted(path.turns, 'turn')} joins the ends"
        elif path:
            words = f"the best path has {counted(path.turns, 'turn')}: too many"
        elif self.problem.maze and query.a == query.b:
            words = "the walk ends where it starts"
        else:
            words = ends_fault(board, query.a, query.b) or "no path joins the ends"
        corners = outline(path) if path else []
        picture = board_text(flat(board), board.width, {}, corners, [query.a, query.b])
        return [words, *picture.splitlines()]
