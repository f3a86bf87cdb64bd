"""A judge's board with its queries: how one is made within the limits, and made smaller."""

from collections.abc import Callable, Iterator
from functools import partial
from random import Random

from meldpath.core.board import Board
from meldpath.core.board_cells import EMPTY, WALL
from meldpath.crosscheck.inputs import board_families, shrinking
from meldpath.crosscheck.inputs import large_boards as large
from meldpath.crosscheck.inputs.board_families import Puzzle
from meldpath.crosscheck.inputs.shrinking import FEW, Marked
from meldpath.judges.board_problems import BoardCase, BoardProblem, Query

_FEWEST_TURNS, _MOST_TURNS = 1, 10  # The limits that HDU 1728 may set.


def random_case(
    rng: Random, problem: BoardProblem, family: str | None, side: int | None, same_cell: bool
) -> BoardCase:
    """`side` is the most rows and columns, if not the statement's."""
    rows, pairs = _puzzle(rng, problem, family, side)
    pairs = pairs[: problem.most_queries]
    if not problem.kinds:
        blocker, end = (WALL, EMPTY) if problem.maze else (1, 1)
        rows = [[blocker if kind else EMPTY for kind in row] for row in rows]
        for row, col in (cell for pair in pairs for cell in pair):
            rows[row][col] = end

    chance_of_same_cell = 0.05 if problem.maze else 0.3 if same_cell else 0
    if rng.random() < chance_of_same_cell:
        at = rng.randrange(len(pairs))
        pairs[at] = pairs[at][0], pairs[at][0]
    board = Board(rows)
    queries = [Query(a, b, problem.rules) for a, b in pairs]
    if problem.maze:
        queries = [_with_a_close_limit(rng, problem, board, query) for query in queries]
    return BoardCase(board, tuple(queries))


def _puzzle(rng: Random, problem: BoardProblem, family: str | None, side: int | None) -> Puzzle:
    height, width = (min(most, side or most) for most in problem.largest)
    if family == "many-turns":
        return large.many_turns(rng, height, width, _MOST_TURNS + 2 if problem.maze else None)
    if family is not None and family in large.FAMILIES:
        return large.FAMILIES[family](rng, height, width)
    if family is None and not problem.kinds and rng.random() < 0.3:
        return large.ruined_maze(rng, height, width)
    if family is None and rng.random() < 0.01:
        return large.smallest(rng, height, width)
    return board_families.random_puzzle(rng, height, width, family)


def _with_a_close_limit(rng: Random, problem: BoardProblem, board: Board, query: Query) -> Query:
    """One that only just allows the walk, or only just forbids it."""
    fewest = problem.turns(board, query.under(max_turns=None))
    limit = _MOST_TURNS if fewest is None else fewest + rng.choice([-1, -1, 0, 0, 0, 1, 5])
    return query.under(max_turns=min(max(limit, _FEWEST_TURNS), _MOST_TURNS))


def _fewer_queries(case: BoardCase) -> Iterator[BoardCase]:
    for queries in shrinking.fewer(list(case.queries)):
        yield BoardCase(case.board, tuple(queries))


def _on_board(step: Callable[[Marked], Iterator[Marked]], case: BoardCase) -> Iterator[BoardCase]:
    for marked in step(_marked(case)):
        yield _with(case, marked)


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


STEPS: shrinking.Steps = [
    *shrinking.in_each(_fewer_queries),
    _fewer_lines_in_all,
    *shrinking.in_each(*(partial(_on_board, step) for step in shrinking.BOARD_STEPS)),
]
