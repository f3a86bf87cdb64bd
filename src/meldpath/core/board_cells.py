"""How a board's cells are stored. Pickles of a Board name `Grid`, so it stays here."""

from typing import NamedTuple

EMPTY, WALL = 0, -1


class Grid(NamedTuple):
    height: int
    width: int
    cells: bytes
    """Row by row, as 32-bit integers."""
    labels: dict[int, str]
