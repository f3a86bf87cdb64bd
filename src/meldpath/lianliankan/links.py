"""Which tiles link on a board as it stands."""

from __future__ import annotations

from meldpath.core.board import BoardLike, Cell, Move, as_board, cell_on
from meldpath.core.board_results import Path
from meldpath.core.board_rules import CLASSIC, Rules
from meldpath.lianliankan.engines import linker


def find_path(
    board: BoardLike, a: Cell, b: Cell, *, rules: Rules = CLASSIC, backend: str = "auto"
) -> Path | None:
    """The best path that links two tiles.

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
    Path or None
        The one with the fewest turns and, among those, the fewest steps. None if there is none.

    Examples
    --------
    >>> find_path([[1, 2, 1], [0, 0, 0]], (0, 0), (0, 2))
    <Path (0, 0) -> (1, 0) -> (1, 2) -> (0, 2): turns=2, steps=4>
    """
    board = as_board(board)
    return linker(backend, rules).find_path(board, cell_on(board, a), cell_on(board, b), rules)


def moves(board: BoardLike, *, rules: Rules = CLASSIC, backend: str = "auto") -> tuple[Move, ...]:
    """Every pair of tiles that links.

    Parameters
    ----------
    board : Board or rows
        In its rows, 0 is an empty cell and -1 is a wall.
    rules, backend
        As `help(lianliankan)` describes them.

    Returns
    -------
    tuple of pairs of cells
        Sorted, with each pair once.

    Examples
    --------
    >>> moves([[1, 2, 2, 1]])
    (((0, 1), (0, 2)),)
    """
    return linker(backend, rules).moves(as_board(board), rules)
