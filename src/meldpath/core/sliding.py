"""What a board becomes after a move.

One idea serves every gravity: a *lane* is an ordered list of cells, and its tiles slide towards
its first cell, keeping their order.
"""

from array import array
from itertools import groupby

from meldpath.core.board import Board, Cell, flat, with_cells
from meldpath.core.board_cells import EMPTY, WALL
from meldpath.core.board_rules import Rules


def _open_lanes(height: int, width: int, rules: Rules) -> list[range]:
    """The lanes of a board with no walls. A cell is its number, `row * width + col`."""
    if not rules.gravity:
        return []
    if rules.gravity in ("left", "right", "to-middle-column", "from-middle-column"):
        lines = [range(row * width, (row + 1) * width) for row in range(height)]
    else:
        lines = [range(col, height * width, width) for col in range(width)]

    if rules.gravity in ("up", "left"):
        return lines
    if rules.gravity in ("down", "right"):
        return [line[::-1] for line in lines]
    middle = len(lines[0]) // 2
    before = [line[:middle] for line in lines if middle > 0]
    after = [line[middle:] for line in lines]
    if rules.gravity in ("to-middle-row", "to-middle-column"):
        return [half[::-1] for half in before] + after
    return before + [half[::-1] for half in after]


def lanes(board: Board, rules: Rules) -> list[list[Cell]]:
    """The lanes of this board, which walls cut. Without gravity there are none.

    >>> lanes(Board([[1], [0], [-1], [1]]), Rules(gravity="down"))
    [[(3, 0)], [(1, 0), (0, 0)]]
    """
    cells = flat(board)
    return [
        [divmod(at, board.width) for at in stretch]
        for lane in _open_lanes(board.height, board.width, rules)
        for is_wall, stretch in groupby(lane, lambda at: cells[at] == WALL)
        if not is_wall
    ]


def without(board: Board, a: Cell, b: Cell, rules: Rules) -> Board:
    """The board once two tiles have gone, whether or not they link."""
    cells = array("i", board._cells)
    for row, col in (a, b):
        cells[row * board.width + col] = EMPTY
    for lane in _open_lanes(board.height, board.width, rules):
        filled = 0  # The first place that a tile could slide to.
        for place, at in enumerate(lane):
            kind = cells[at]
            if kind == WALL:
                filled = place + 1
            elif kind != EMPTY:
                if filled < place:
                    cells[lane[filled]] = kind
                    cells[at] = EMPTY
                filled += 1
    return with_cells(board, cells)
