"""Makes a judge's board, with its queries, smaller."""

import math
from collections.abc import Callable, Iterator
from functools import partial
from itertools import product
from typing import Any

from meldpath.crosscheck.inputs import shrinking
from meldpath.crosscheck.inputs.shrinking import Marked
from meldpath.crosscheck.tasks.task import FEW
from meldpath.judges.board_problems import BoardCase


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


def fewer_lines_in_all(cases: list[Any]) -> Iterator[list[Any]]:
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


STEPS: list[Callable[[Any], Iterator[Any]]] = [
    _fewer_queries,
    *(partial(_on_board, step) for step in (_far_fewer_lines, *shrinking.BOARD_STEPS)),
]
