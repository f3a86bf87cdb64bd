"""The marking, shrinking and witnesses of the problems that ask for paths."""

import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from itertools import product
from random import Random

from meldpath.core.board import Board, flat
from meldpath.core.board_results import outline
from meldpath.core.errors import counted
from meldpath.core.referee.boards import ends_fault
from meldpath.crosscheck.inputs import shrinking
from meldpath.crosscheck.inputs.shrinking import Marked
from meldpath.crosscheck.programs.examiner import FEW, Answer, Batch, Lab, Mistake, Step
from meldpath.crosscheck.programs.examiners.boards.cases import SMALL, BoardCases, under
from meldpath.crosscheck.programs.examiners.boards.experiments import experiments
from meldpath.crosscheck.programs.examiners.boards.mistakes import wrong_rules, wrong_searches
from meldpath.crosscheck.programs.examiners.judged import JudgeExaminer
from meldpath.drawing.terminal import board_text
from meldpath.judges.board_problems import BoardCase, BoardProblem, Query


class BoardExaminer(JudgeExaminer[BoardCase]):
    def __init__(
        self, problem: BoardProblem, small_only: bool = False, same_cell: bool = False
    ) -> None:
        super().__init__(problem)
        self.problem, self.same_cell = problem, same_cell
        self.maker = BoardCases(problem, small_only, same_cell)
        self.batch_names = ("small boards", *(sort.name for sort in self.maker.larger()))

    def families(self) -> Sequence[str]:
        return self.maker.families()

    def cases(self, seed: int, family: str | None = None) -> Iterator[BoardCase]:
        return self.maker.stream(seed, family)

    def batches(self, seed: int) -> Iterator[Batch]:
        return self.maker.batches(seed)

    def evidence(self, seed: int) -> Iterator[list[BoardCase]]:
        rng = Random(f"evidence {seed}")
        for _ in range(4):
            yield self.maker.small(rng, 100)

    def not_tested(self, cases: Sequence[BoardCase]) -> list[str]:
        gaps = []
        if self.maker.small_only:
            gaps.append(f"boards larger than {SMALL}x{SMALL}")
        if self.problem.kinds and not self.same_cell:
            gaps.append("the same cell twice in a query (--same-cell)")
        return gaps + super().not_tested(cases)

    def whole(self, case: BoardCase) -> BoardCase:
        return case._replace(queries=tuple(case.queries))

    def right_answers(self, number: int, case: BoardCase) -> Iterator[Answer]:
        lines = self.problem.output(number, case)
        if self.problem.heading:
            yield Answer(number, None, case.line, next(lines))
        for place, query in enumerate(case.queries, 1):
            unspecified = self._unspecified(case.board, query)
            demanded = self.same_cell and query.a == query.b
            excused = bool(unspecified) and not demanded
            yield Answer(number, place, query.line, next(lines), "", unspecified, excused)
        for line in lines:
            yield Answer(number, None, case.line, line)

    def _unspecified(self, board: Board, query: Query) -> str:
        ruled_out = self.problem.ruled_out(board, query)
        if ruled_out:
            return f"{ruled_out}, which the statement rules out"
        if self.problem.kinds and query.a == query.b:
            return "the same cell twice, which is unspecified"
        return ""

    def witness(self, case: BoardCase, answer: Answer) -> list[str]:
        if answer.query is None:
            return ["the boards are numbered from 1"]
        query = list(case.queries)[answer.query - 1]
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

    def case_steps(self, fails: Callable[[BoardCase], bool]) -> Sequence[Step[BoardCase]]:
        on_boards = [_far_fewer_lines, *shrinking.BOARD_STEPS]
        return [_fewer_queries, *(partial(_on_board, step) for step in on_boards)]

    def steps(self, fails: Callable[[BoardCase], bool]) -> list[Step[list[BoardCase]]]:
        fewer_cases, fewer_queries, *on_boards = super().steps(fails)
        return [fewer_cases, fewer_queries, _fewer_lines_in_all, *on_boards]

    def queries(self, case: BoardCase) -> int:
        return len(tuple(case.queries))

    def alone(self, case: BoardCase, query: int | None) -> BoardCase:
        if query is None:
            return case
        return case._replace(queries=tuple(case.queries)[query - 1 : query])

    def large_size(self, cases: Sequence[BoardCase]) -> str | None:
        for board, _, _ in cases:
            if max(board.height, board.width) > SMALL:
                return f"{board.height}x{board.width}"
        return None

    def mistakes(self, lab: Lab) -> Iterator[Iterable[Mistake]]:
        yield wrong_rules(self.problem)
        if not lab.fails_the_basics:
            yield from wrong_searches(self.problem)

    def experiments(self, lab: Lab) -> Iterator[str]:
        return experiments(self.problem, lab, self.same_cell) if lab.run else iter(())


def _fewer_queries(case: BoardCase) -> Iterator[BoardCase]:
    for queries in shrinking.fewer(list(case.queries)):
        yield BoardCase(case.board, tuple(queries))


def _on_board(step: Callable[[Marked], Iterator[Marked]], case: BoardCase) -> Iterator[BoardCase]:
    for marked in step(_marked(case)):
        yield _with(case, marked)


def _far_fewer_lines(marked: Marked) -> Iterator[Marked]:
    """Bold cuts on both axes, before the fine ones on either: each run on a large board is slow."""
    board, cells = marked
    for parts, axis in product((1, 2, 4, 8), (0, 1)):
        named = {cell[axis] for cell in cells}
        free = [line for line in range((board.height, board.width)[axis]) if line not in named]
        size = math.ceil(len(free) / parts)
        if size > 1:
            for at in range(0, len(free), size):
                yield shrinking.without_lines(marked, axis, free[at : at + size])


def _fewer_lines_in_all(cases: list[BoardCase]) -> Iterator[list[BoardCase]]:
    """State left by one board meets the next at the same cells, so they may only shrink as one."""
    if not 1 < len(cases) <= FEW:
        return
    marked = list(map(_marked, cases))
    for axis in (0, 1):
        shortest = min((board.height, board.width)[axis] for board, _ in marked)
        named = {cell[axis] for _, cells in marked for cell in cells}
        for line in range(shortest):
            if line not in named and shortest > 1:
                smaller = [shrinking.without_lines(one, axis, [line]) for one in marked]
                yield list(map(_with, cases, smaller))


def _marked(case: BoardCase) -> Marked:
    return case.board, [cell for query in case.queries for cell in (query.a, query.b)]


def _with(case: BoardCase, marked: Marked) -> BoardCase:
    board, cells = marked
    moved = zip(case.queries, cells[::2], cells[1::2])
    return BoardCase(board, tuple(query._replace(a=a, b=b) for query, a, b in moved))
