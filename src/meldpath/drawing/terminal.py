"""Boards in plain ASCII, with rows and columns counted from 1."""

from collections.abc import Mapping, Sequence
from itertools import pairwise

from meldpath.drawing.columns import columns
from meldpath.drawing.grid import Axis, Cell

_MOST_LINES = 24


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
