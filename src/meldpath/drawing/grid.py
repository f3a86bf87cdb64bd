"""The part of a board that a picture shows, and where each of its cells lies."""

from bisect import bisect_left
from collections.abc import Mapping, Sequence

from meldpath.drawing.svg import CHALK, INK, LINES, escape, stroke, tag, text

Cell = tuple[int, int]

MOST_ROWS, MOST_COLUMNS = 24, 36
_RULER = 26
_TINTS = "#fffdf4", "#ffd9a0", "#b9e0f7", "#c5ecc0", "#f7c6dc", "#f6ef9c", "#d8ccf5", "#d9d9d9"


class Axis:
    """The lines on show. A long axis keeps only those near the points of interest."""

    def __init__(self, length: int, points: Sequence[int], most: int, size: int) -> None:
        low, high = min([0, *points]), max([length - 1, *points])
        self.size, self.lines = size, list(range(low, min(high + 1, low + most)))
        if high - low >= most and points:
            # The two ends matter most, then the corners in order.
            centres = list(dict.fromkeys([points[0], points[-1], *points]))[: most // 3]
            near = {c + d for c in centres for d in range(-most, most) if low <= c + d <= high}
            nearest = sorted(near, key=lambda line: (min(abs(line - c) for c in centres), line))
            self.lines = sorted(nearest[:most])
        self.cropped = high - low >= most
        self.extent = _RULER + size * len(self.lines)

    def centre(self, line: int) -> float:
        """A hidden line lies on the border between its neighbours."""
        place = bisect_left(self.lines, line)
        return _RULER + self.size * (place + 0.5 * (line in self.lines))

    def breaks(self) -> list[float]:
        return [self.centre(line + 1) for line in self.lines[:-1] if line + 1 not in self.lines]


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
        (x, y), side = self.centre(cell), self.size - 2 * inset
        return tag("rect", x=x - side / 2, y=y - side / 2, width=side, height=side, **style)

    def ground(self, origin: int = 0) -> str:
        """The rulers and the empty grid. A dashed line marks where lines are left out."""
        height, width = self.shape
        rows = [row for row in self.rows.lines if 0 <= row < height]
        columns = [col for col in self.columns.lines if 0 <= col < width]
        parts = [text(13, self.rows.centre(row), row + origin, 10) for row in rows]
        parts += [text(self.columns.centre(col), 15, col + origin, 10) for col in columns]
        if rows and columns:
            left, top = (at - self.size / 2 for at in self.centre((rows[0], columns[0])))
            across, down = self.size * len(columns), self.size * len(rows)
            d = [f"M{left:g} {top + i * self.size:g}h{across}" for i in range(len(rows) + 1)]
            d += [f"M{left + i * self.size:g} {top:g}v{down}" for i in range(len(columns) + 1)]
            parts.append(stroke("".join(d), LINES, 1))
        d = [f"M4 {y:g}H{self.width - 4}" for y in self.rows.breaks()]
        d += [f"M{x:g} 4V{self.height - 4}" for x in self.columns.breaks()]
        return "".join(parts) + (stroke("".join(d), CHALK, 2, stroke_dasharray="3 6") if d else "")

    def pieces(self, cells: Sequence[int], labels: Mapping[int, str]) -> str:
        height, width = self.shape
        return "".join(
            self.piece((row, col), kind, labels.get(kind, str(kind)))
            for row in self.rows.lines
            for col in self.columns.lines
            if 0 <= row < height and 0 <= col < width and (kind := cells[row * width + col])
        )

    def piece(self, cell: Cell, kind: int, label: str) -> str:
        (x, y), arm = self.centre(cell), self.size / 2 - 6
        if kind < 0:
            cross = "".join(f"M{x - arm:g} {y - d:g}L{x + arm:g} {y + d:g}" for d in (arm, -arm))
            return self.square(cell, 1, fill="#101513") + stroke(cross, "#8b948f", 2)
        short = label if len(label) <= 10 else label[:9] + "…"
        lines = [short] if len(short) <= 5 else [short[:5], short[5:]]
        ems = max(sum(0.62 if c.isascii() else 1 for c in line) for line in lines)
        size = min(self.size * 0.47, (self.size - 7) / max(ems, 1))
        parts = [self.square(cell, 2, rx=5, fill=tint(kind))]
        for i, line in enumerate(lines):
            parts.append(text(x, y + size * (i - (len(lines) - 1) / 2), line, size, fill=INK))
        whole = tag("title", escape(label)) if len(label) > 5 else ""
        return tag("g", whole + "".join(parts)) if whole else "".join(parts)


def tint(kind: int) -> str:
    return _TINTS[(kind - 1) % len(_TINTS)]
