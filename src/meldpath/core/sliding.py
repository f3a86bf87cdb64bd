"""What a board becomes after a move."""

from array import array

from meldpath.core.board import Board, Cell, with_cells
from meldpath.core.board_cells import EMPTY, WALL
from meldpath.core.board_rules import Rules


def without(board: Board, a: Cell, b: Cell, rules: Rules) -> Board:
    """The board once two tiles have gone, whether or not they link."""
    cells, width = array("i", board._cells), board.width
    for row, col in (a, b):
        cells[row * width + col] = EMPTY
    for col in range(width) if rules.gravity else ():
        floor = len(cells) - width + col
        for at in range(floor, -1, -width):
            if cells[at] == WALL:
                floor = at - width
            elif cells[at] != EMPTY:
                cells[at], cells[floor] = EMPTY, cells[at]
                floor -= width
    return with_cells(board, cells)
