"""Boards in plain ASCII, with rows and columns counted from 1."""

from collections.abc import Mapping, Sequence
from itertools import pairwise, product

from meldpath.drawing.columns import columns
from meldpath.drawing.grid import Axis, Cell, name_of

_MOST_LINES = 24


def board_text(
    cells: Sequence[int],
    width: int,
    labels: Mapping[int, str],
    outline: Sequence[Cell] = (),
    ends: Sequence[Cell] = (),
) -> str:
    """The ends are in brackets. A large board keeps the lines near the path, as its rulers show."""
    height = len(cells) // width
    focus = outline or ends
    rows = Axis(height, [row for row, _ in focus], _MOST_LINES, 1).lines
    cols = Axis(width, [col for _, col in focus], _MOST_LINES, 1).lines
    marks = _path_marks(outline, rows, cols)

    def cell(row: int, col: int) -> str:
        on_board = 0 <= row < height and 0 <= col < width
        name = name_of(cells[row * width + col], labels) if on_board else " "
        if (row, col) in ends:
            return f"[{name}]"
        return marks.get((row, col), f" {name} ")

    lines = [["", *(_ruler_mark(col, width) for col in cols)]]
    for row in rows:
        lines.append([_ruler_mark(row, height), *(cell(row, col) for col in cols)])
    return columns(lines, right=True, gap="")


def _path_marks(outline: Sequence[Cell], rows: list[int], cols: list[int]) -> dict[Cell, str]:
    """What the path puts in each of its cells that is on show."""
    marks = {}
    for leg in pairwise(outline):
        (top, left), (bottom, right) = sorted(leg)
        leg_rows = [row for row in rows if top <= row <= bottom]
        leg_cols = [col for col in cols if left <= col <= right]
        for cell in product(leg_rows, leg_cols):
            marks[cell] = " | " if left == right else "---"
    for corner in outline:
        marks[corner] = " + "
    return marks


def _ruler_mark(line: int, length: int) -> str:
    """The outside ring has no number."""
    return f"{line + 1} " if 0 <= line < length else ""
