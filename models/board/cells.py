"""The cells that a path could use, and the ways in which it can go."""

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
