"""The steps that shrink a judge's input. Each keeps it legal."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import Any

from meldpath.crosscheck.inputs import shrinking
from meldpath.crosscheck.inputs.shrinking import Marked, fewer
from meldpath.judges.problems import BoardCase, HandCase, HandProblem, Problem

Step = Callable[[list[Any]], Iterator[list[Any]]]

_FEW = 8  # Cases that are worth shrinking one by one.


def steps(problem: Problem) -> list[Step]:
    if isinstance(problem, HandProblem):
        return [fewer, partial(_in_each, partial(_plainer, sorted(problem.names)))]
    on_boards = [partial(_on_board, step) for step in shrinking.BOARD_STEPS]
    in_each = [partial(_in_each, step) for step in on_boards]
    return [fewer, partial(_in_each, _fewer_queries), _fewer_lines_in_all, *in_each]


def _in_each(step: Callable[[Any], Iterator[Any]], cases: list[Any]) -> Iterator[list[Any]]:
    for i, case in enumerate(cases if len(cases) <= _FEW else ()):
        yield from ([*cases[:i], smaller, *cases[i + 1 :]] for smaller in step(case))


def _plainer(allowed: Sequence[int], case: HandCase) -> Iterator[HandCase]:
    return map(HandCase, shrinking.plainer_tiles(case.tiles, allowed))


def _fewer_queries(case: BoardCase) -> Iterator[BoardCase]:
    return (BoardCase(case.board, tuple(queries)) for queries in fewer(list(case.queries)))


def _on_board(step: Callable[[Marked], Iterator[Marked]], case: BoardCase) -> Iterator[BoardCase]:
    return (_with(case, marked) for marked in step(_marked(case)))


def _fewer_lines_in_all(cases: list[BoardCase]) -> Iterator[list[BoardCase]]:
    """State left by one board meets the next at the same cells, so they may only shrink as one."""
    marked = list(map(_marked, cases)) if 1 < len(cases) <= _FEW else []
    for axis in (0, 1):
        lengths = [(board.height, board.width)[axis] for board, _ in marked]
        named = {cell[axis] for _, cells in marked for cell in cells}
        for line in range(min(lengths, default=0)):
            if line not in named and min(lengths) > 1:
                smaller = (shrinking.without_lines(m, axis, [line]) for m in marked)
                yield list(map(_with, cases, smaller))


def _marked(case: BoardCase) -> Marked:
    return case.board, [cell for query in case.queries for cell in (query.a, query.b)]


def _with(case: BoardCase, marked: Marked) -> BoardCase:
    board, cells = marked
    moved = zip(case.queries, cells[::2], cells[1::2])
    return BoardCase(board, tuple(query._replace(a=a, b=b) for query, a, b in moved))
