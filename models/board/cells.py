"""What the board models share: the cells that a path could use, and names for their variables."""

from itertools import product

from meldpath.core.board import Board, Cell
from meldpath.core.board_cells import EMPTY, WALL
from meldpath.core.board_rules import Rules

Direction = tuple[int, int]

DIRECTIONS = (-1, 0), (0, 1), (1, 0), (0, -1)


def ground(board: Board, rules: Rules) -> dict[Cell, int]:
    """What each cell holds, with the outside ring if there is one, and without the walls."""
    ring = 1 if rules.outside else 0
    cells = product(range(-ring, board.height + ring), range(-ring, board.width + ring))
    kinds = dict.fromkeys(cells, EMPTY)
    for row, line in enumerate(board.rows):
        for col, kind in enumerate(line):
            kinds[row, col] = kind
    return {cell: kind for cell, kind in kinds.items() if kind != WALL}


def name(stem: str, *indices: Cell | int) -> str:
    """
    >>> name("match", (0, 1), (2, 3)), name("holds", 4, (0, 1))
    ('match[0,1;2,3]', 'holds[4;0,1]')
    """
    parts = [str(i) if isinstance(i, int) else f"{i[0]},{i[1]}" for i in indices]
    return f"{stem}[{';'.join(parts)}]"
