"""Playing a board to its end."""

from __future__ import annotations

from typing import Literal

from meldpath.core.arguments import Deadline
from meldpath.core.board import Board, BoardLike, Cell, Move, as_board, cell_on, tile_count
from meldpath.core.board_results import Clearing
from meldpath.core.board_rules import CLASSIC, Rules
from meldpath.core.errors import InputError
from meldpath.core.limits import MAX_CLEARING_TILES
from meldpath.core.referee.boards import ends_fault
from meldpath.core.sliding import without
from meldpath.lianliankan.engines import clearer, is_native, linker
from meldpath.lianliankan.parity import odd_kinds, walled_off

Status = Literal["cleared", "winnable", "stuck", "lost"]


def clear(
    board: BoardLike,
    *,
    rules: Rules = CLASSIC,
    backend: str = "auto",
    time_limit: float | None = None,
) -> Clearing | None:
    """Finds an order of moves that empties the board.

    Parameters
    ----------
    board : Board or rows
        In its rows, 0 is an empty cell and -1 is a wall.
    rules, backend, time_limit
        As `help(lianliankan)` describes them.

    Returns
    -------
    Clearing or None
        Its `.moves` name the cells as they are at each move. None is proof that there is none.

    Examples
    --------
    >>> clear([[1, 2, 2, 1]]), clear([[1, 2], [2, 1]])
    (<Clearing [((0, 1), (0, 2)), ((0, 0), (0, 3))]>, None)
    """
    board = as_board(board)
    solver = clearer(backend, rules)
    deadline = Deadline(time_limit)
    if odd_kinds(board.tiles()):
        return None
    check_tile_count(tile_count(board))
    if not is_native(solver) and walled_off(board, rules, deadline):  # C++ has its own test.
        return None
    return solver.clear(board, rules, deadline)


def check_tile_count(tiles: int) -> None:
    if tiles > MAX_CLEARING_TILES:
        raise InputError(
            f"{tiles:,} tiles are too many to clear; the limit is {MAX_CLEARING_TILES:,}"
        )


def play(
    board: BoardLike, a: Cell, b: Cell, *, rules: Rules = CLASSIC, backend: str = "auto"
) -> Board:
    """Makes one move. One that is not legal raises InputError.

    Parameters
    ----------
    board : Board or rows
        In its rows, 0 is an empty cell and -1 is a wall.
    a, b : (row, col)
        The two tiles, counted from 0.
    rules, backend
        As `help(lianliankan)` describes them.

    Returns
    -------
    Board
        A new board without the two tiles, after any gravity has acted.

    Examples
    --------
    >>> play([[1, 2], [3, 3]], (1, 0), (1, 1), rules=Rules(gravity=True))
    Board([[0, 0], [1, 2]])
    """
    board = as_board(board)
    a, b = cell_on(board, a), cell_on(board, b)
    solver = linker(backend, rules)
    if solver.find_path(board, a, b, rules) is None:
        cause = ends_fault(board, a, b) or "no path joins them within the limit on turns"
        raise InputError(f"{a} and {b} are not a move: {cause}")
    slide = getattr(solver, "without", without)  # The native backend has a faster one.
    return slide(board, a, b, rules)


def hint(
    board: BoardLike,
    *,
    rules: Rules = CLASSIC,
    backend: str = "auto",
    time_limit: float | None = None,
) -> Move | None:
    """A move after which the board can still be cleared.

    Parameters
    ----------
    board : Board or rows
        In its rows, 0 is an empty cell and -1 is a wall.
    rules, backend, time_limit
        As `help(lianliankan)` describes them.

    Returns
    -------
    pair of cells or None
        None if there is no such move; `status` says why not.

    Examples
    --------
    >>> hint([[1, 2, 2, 1]])
    ((0, 1), (0, 2))
    """
    clearing = clear(board, rules=rules, backend=backend, time_limit=time_limit)
    return clearing.moves[0] if clearing and clearing.moves else None


def status(
    board: BoardLike,
    *,
    rules: Rules = CLASSIC,
    backend: str = "auto",
    time_limit: float | None = None,
) -> Status:
    """How a game stands.

    Parameters
    ----------
    board : Board or rows
        In its rows, 0 is an empty cell and -1 is a wall.
    rules, backend, time_limit
        As `help(lianliankan)` describes them.

    Returns
    -------
    str
        "cleared", "winnable", "stuck" (no move is left) or "lost" (some are, but none wins).

    Examples
    --------
    >>> status([[1, 2], [2, 1]]), status([[1, 2, 3], [2, 1, 3]])
    ('stuck', 'lost')
    """
    board = as_board(board)
    clearing = clear(board, rules=rules, backend=backend, time_limit=time_limit)
    if clearing:
        return "winnable" if clearing.moves else "cleared"
    return dead_end(board, rules, backend)


def dead_end(board: Board, rules: Rules, backend: str) -> Status:
    """The status of a board that cannot be cleared."""
    link_backend = "graph" if backend == "cpsat" else backend
    return "lost" if linker(link_backend, rules).has_move(board, rules) else "stuck"
