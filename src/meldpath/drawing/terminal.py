"""Boards and tables in plain ASCII, with rows and columns counted from 1."""

import unicodedata
from collections.abc import Mapping, Sequence
from itertools import pairwise

from meldpath.drawing.grid import Axis, Cell

_MOST_LINES = 24


def printable(text: str) -> str:
    """Control codes are spelled out, so that they cannot steer the terminal."""
    return "".join(ascii(c)[1:-1] if unicodedata.category(c) in ("Cc", "Cs") else c for c in text)


def columns(rows: Sequence[Sequence[object]], right: bool = False, gap: str = "  ") -> str:
    cells = [[printable(str(cell)) for cell in row] for row in rows]
    widths = [max(map(_width, column)) for column in zip(*cells)]

    def padded(cell: str, width: int) -> str:
        space = " " * (width - _width(cell))
        return space + cell if right else cell + space

    return "\n".join(gap.join(map(padded, row, widths)).rstrip() for row in cells)


def _width(text: str) -> int:
    return sum(
        1 + (unicodedata.east_asian_width(c) in "WF") for c in text if not unicodedata.combining(c)
    )


def board_text(
    cells: Sequence[int],
    width: int,
    labels: Mapping[int, str],
    outline: Sequence[Cell] = (),
    ends: Sequence[Cell] = (),
) -> str:
    """The ends are in brackets. A large board keeps the lines near the path, as its rulers show."""
    height, focus = len(cells) // width, [*outline] or [*ends]
    rows = Axis(height, [row for row, _ in focus], _MOST_LINES, 1).lines
    cols = Axis(width, [col for _, col in focus], _MOST_LINES, 1).lines
    marks: dict[Cell, str] = {}
    for a, b in pairwise(outline):
        (top, left), (bottom, right) = sorted((a, b))
        on_leg = ((r, c) for r in rows if top <= r <= bottom for c in cols if left <= c <= right)
        marks |= dict.fromkeys(on_leg, " | " if left == right else "---")
    marks |= dict.fromkeys(outline, " + ")

    def cell(row: int, col: int) -> str:
        name = " "
        if 0 <= row < height and 0 <= col < width:
            kind = cells[row * width + col]
            name = {0: ".", -1: "#"}.get(kind) or labels.get(kind, str(kind))
        return f"[{name}]" if (row, col) in ends else marks.get((row, col), f" {name} ")

    ruler = ["", *(f"{col + 1} " if 0 <= col < width else "" for col in cols)]
    lines = [[f"{r + 1} " if 0 <= r < height else "", *(cell(r, c) for c in cols)] for r in rows]
    return columns([ruler, *lines], right=True, gap="")
