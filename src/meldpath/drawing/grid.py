"""The part of a board that a picture shows, and where each of its cells lies."""

from bisect import bisect_left
from collections.abc import Callable, Mapping, Sequence
from itertools import product
from typing import NamedTuple

from meldpath.drawing.svg import CHALK, INK, LINES, escape, stroke, tag, text

Cell = tuple[int, int]

MOST_ROWS, MOST_COLUMNS = 24, 36
_RULER = 26
_TINTS = "#fffdf4", "#ffd9a0", "#b9e0f7", "#c5ecc0", "#f7c6dc", "#f6ef9c", "#d8ccf5", "#d9d9d9"
_LABEL_LINE = 5  # Characters. A label gets two lines.
_ASCII_EMS = 0.62  # Any other character is taken for a square.


class Slope(NamedTuple):
    """Gravity, as a picture shows it."""

    words: str
    next_cell: Callable[[Cell], Cell]
    """Where a tile would slide from a cell; the same cell if nowhere."""


class Axis:
    """The lines on show. A long axis keeps only those near the points of interest."""

    def __init__(self, length: int, points: Sequence[int], most: int, size: int) -> None:
        low, high = min([0, *points]), max([length - 1, *points])
        self.size = size
        self.cropped = high - low >= most
        if self.cropped and points:
            self.lines = _nearest_lines(range(low, high + 1), points, most)
        else:
            self.lines = list(range(low, high + 1)[:most])
        self.extent = _RULER + size * len(self.lines)

    def centre(self, line: int) -> float:
        """A hidden line lies on the border between its neighbours."""
        border = _RULER + self.size * bisect_left(self.lines, line)
        return border + self.size / 2 if line in self.lines else float(border)

    def breaks(self) -> list[float]:
        return [self.centre(line + 1) for line in self.lines[:-1] if line + 1 not in self.lines]


def _nearest_lines(lines: range, points: Sequence[int], most: int) -> list[int]:
    # The two ends matter most, then the corners in order. Each gets room for its neighbours.
    by_importance = list(dict.fromkeys([points[0], points[-1], *points]))
    centres = by_importance[: most // 3]
    near: set[int] = set()
    for centre in centres:
        near.update(line for line in range(centre - most, centre + most) if line in lines)

    def distance(line: int) -> int:
        return min(abs(line - centre) for centre in centres)

    nearest_first = sorted(near, key=lambda line: (distance(line), line))
    return sorted(nearest_first[:most])


class Grid:
    def __init__(self, height: int, width: int, focus: Sequence[Cell], size: int = 34) -> None:
        self.shape, self.size = (height, width), size
        self.rows = Axis(height, [row for row, _ in focus], MOST_ROWS, size)
        self.columns = Axis(width, [col for _, col in focus], MOST_COLUMNS, size)
        self.width, self.height = self.columns.extent + 10, self.rows.extent + 10
        self.cropped = self.rows.cropped or self.columns.cropped

    def centre(self, cell: Cell) -> tuple[float, float]:
        return self.columns.centre(cell[1]), self.rows.centre(cell[0])

    def shows(self, cell: Cell) -> bool:
        return cell[0] in self.rows.lines and cell[1] in self.columns.lines

    def square(self, cell: Cell, inset: float = 0, /, **style: object) -> str:
        x, y = self.centre(cell)
        side = self.size - 2 * inset
        return tag("rect", x=x - side / 2, y=y - side / 2, width=side, height=side, **style)

    def ground(self, origin: int = 0) -> str:
        """The rulers and the empty grid. A dashed line marks where lines are left out."""
        rows, columns = self._lines_on_board()
        parts = [text(13, self.rows.centre(row), row + origin, 10) for row in rows]
        parts += [text(self.columns.centre(col), 15, col + origin, 10) for col in columns]
        if rows and columns:
            left, top = (at - self.size / 2 for at in self.centre((rows[0], columns[0])))
            across, down = self.size * len(columns), self.size * len(rows)
            d = [f"M{left:g} {top + i * self.size:g}h{across}" for i in range(len(rows) + 1)]
            d += [f"M{left + i * self.size:g} {top:g}v{down}" for i in range(len(columns) + 1)]
            parts.append(stroke("".join(d), LINES, 1))
        breaks = [f"M4 {y:g}H{self.width - 4}" for y in self.rows.breaks()]
        breaks += [f"M{x:g} 4V{self.height - 4}" for x in self.columns.breaks()]
        if breaks:
            parts.append(stroke("".join(breaks), CHALK, 2, stroke_dasharray="3 6"))
        return "".join(parts)

    def pieces(
        self, cells: Sequence[int], labels: Mapping[int, str], slope: Slope | None = None
    ) -> str:
        """The tiles and the walls. With a slope, each empty cell points down it."""
        parts, arrows = [], []
        for cell in product(*self._lines_on_board()):
            kind = cells[cell[0] * self.shape[1] + cell[1]]
            if kind > 0:
                parts.append(self._tile(cell, kind, name_of(kind, labels)))
            elif kind < 0:
                parts.append(self._wall(cell))
            elif slope:
                arrows.append(self._arrow(cell, slope.next_cell(cell)))
        if any(arrows):
            parts.append(stroke("".join(arrows), CHALK, 2, opacity=0.4))
        return "".join(parts)

    def _lines_on_board(self) -> tuple[list[int], list[int]]:
        height, width = self.shape
        rows = [row for row in self.rows.lines if 0 <= row < height]
        return rows, [col for col in self.columns.lines if 0 <= col < width]

    def _arrow(self, cell: Cell, towards: Cell) -> str:
        """The path data of a chevron."""
        if towards == cell:
            return ""
        x, y = self.centre(cell)
        down, right = 3 * (towards[0] - cell[0]), 3 * (towards[1] - cell[1])
        tip = f"{x + right:g} {y + down:g}"
        ends = [f"{x - right + side * down:g} {y - down + side * right:g}" for side in (2, -2)]
        return f"M{ends[0]}L{tip}L{ends[1]}"

    def _wall(self, cell: Cell) -> str:
        x, y = self.centre(cell)
        arm = self.size / 2 - 6
        cross = "".join(f"M{x - arm:g} {y - d:g}L{x + arm:g} {y + d:g}" for d in (arm, -arm))
        return self.square(cell, 1, fill="#101513") + stroke(cross, "#8b948f", 2)

    def _tile(self, cell: Cell, kind: int, label: str) -> str:
        x, y = self.centre(cell)
        lines = _label_lines(label)
        widest = max(1, *map(_ems, lines))
        font_size = min(self.size * 0.47, (self.size - 7) / widest)
        face = self.square(cell, 2, rx=5, fill=tint(kind))
        for i, line in enumerate(lines):
            lines_below_centre = i - (len(lines) - 1) / 2
            face += text(x, y + font_size * lines_below_centre, line, font_size, fill=INK)
        if len(lines) == 1:
            return face
        return tag("g", tag("title", escape(label)) + face)  # The whole label, under the pointer.


def _label_lines(label: str) -> list[str]:
    if len(label) <= _LABEL_LINE:
        return [label]
    if len(label) > 2 * _LABEL_LINE:
        label = label[: 2 * _LABEL_LINE - 1] + "…"
    return [label[:_LABEL_LINE], label[_LABEL_LINE:]]


def _ems(line: str) -> float:
    return sum(_ASCII_EMS if character.isascii() else 1 for character in line)


def name_of(kind: int, labels: Mapping[int, str], empty: str = ".", wall: str = "#") -> str:
    if kind > 0:
        return labels.get(kind, str(kind))
    return empty if kind == 0 else wall


def tint(kind: int) -> str:
    return _TINTS[(kind - 1) % len(_TINTS)]
