"""A bar chart, with each bar's figure written beside it."""

from collections.abc import Sequence
from typing import NamedTuple

from meldpath.drawing import faces
from meldpath.drawing.svg import ACCENT, LINES, moved, note, picture, stroke, tag, text

_MARGIN, _TITLE, _ROW, _THICKNESS = 12, 26, 32, 16
_AXIS, _LONGEST, _WIDTH = 66, 280, 500
_TILE_SCALE = 0.5


class Bar(NamedTuple):
    name: str
    value: float
    words: str
    tile: int | None = None
    """The index of a tile to draw beside the name."""


def draw_bars(bars: Sequence[Bar], title: str) -> str:
    largest = max(bar.value for bar in bars) or 1
    top = _MARGIN + _TITLE
    bottom = top + len(bars) * _ROW
    parts = [note(_MARGIN, _MARGIN + 8, title), stroke(f"M{_AXIS} {top}V{bottom}", LINES, 2)]
    for row, bar in enumerate(bars):
        middle, length = top + (row + 0.5) * _ROW, _LONGEST * bar.value / largest
        if bar.tile is not None:
            above = middle - faces.HEIGHT * _TILE_SCALE / 2
            parts.append(moved(_MARGIN, above, faces.face(bar.tile), _TILE_SCALE))
        parts.append(text(_AXIS - 10, middle, bar.name, text_anchor="end"))
        y = middle - _THICKNESS / 2
        parts.append(tag("rect", x=_AXIS, y=y, width=length, height=_THICKNESS, fill=ACCENT))
        parts.append(note(_AXIS + length + 8, middle, bar.words))
    alt = f"{title}. " + "; ".join(f"{bar.name}: {bar.words}" for bar in bars)
    return picture(_WIDTH, bottom + _MARGIN, "".join(parts), alt)
