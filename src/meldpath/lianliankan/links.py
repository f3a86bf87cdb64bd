"""Which tiles link on a board as it stands."""

from meldpath.core.board import BoardLike, Cell, Move, as_board, cell_on
from meldpath.core.board_results import Path
from meldpath.core.board_rules import CLASSIC, Rules
from meldpath.lianliankan.engines import linker


def find_path(
    board: BoardLike, a: Cell, b: Cell, *, rules: Rules = CLASSIC, backend: str = "auto"
) -> Path | None:
    """The link with the fewest turns and, among those, the fewest steps; None if there is none.

    >>> find_path([[1, 2, 1], [0, 0, 0]], (0, 0), (0, 2))
    <Path (0, 0) -> (1, 0) -> (1, 2) -> (0, 2): turns=2, steps=4>
    """
    board = as_board(board)
    return linker(backend, rules).find_path(board, cell_on(board, a), cell_on(board, b), rules)


def moves(board: BoardLike, *, rules: Rules = CLASSIC, backend: str = "auto") -> tuple[Move, ...]:
    """Every pair that links, sorted.

    >>> moves([[1, 2, 2, 1]])
    (((0, 1), (0, 2)),)
    """
    return linker(backend, rules).moves(as_board(board), rules)
