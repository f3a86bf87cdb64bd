"""Draws the domains, with the search tree beside or below them."""

from collections.abc import Sequence
from math import ceil
from typing import Any

from meldpath.drawing.svg import (
    ACCENT,
    CHALK,
    INK,
    IVORY,
    LINES,
    moved,
    note,
    picture,
    stroke,
    tag,
    text,
)
from meldpath.lab import parts
from meldpath.lab.tracing.filters import Domains
from meldpath.lab.tracing.steps import Step
from meldpath.lab.tracing.tree import Drawing, draw_tree

_WIDTH, _MARGIN, _GAP = 900, 14, 22
_ROW, _LETTER = 21, 6.8  # The height of a variable's row, and the width of a letter.
_MOST_VALUES = 26  # A wider domain is written, not drawn.
_LONGEST_NAME, _LONGEST_DOMAIN = 22, 40
_ROWS_IN_A_COLUMN = 20


def draw(names: Sequence[str], start: Domains, steps: Sequence[Step]) -> str:
    """As things stand after these steps."""
    domains = _draw_domains(names, start, steps[-1] if steps else None)
    tree = draw_tree(names, steps)
    is_beside = domains.width < _WIDTH / 2
    x, y = (domains.width + _GAP, 0.0) if is_beside else (0.0, domains.height + _GAP)
    width, height = max(domains.width, x + tree.width), max(domains.height, y + tree.height)
    content = moved(_MARGIN, _MARGIN, domains.content + moved(x, y, tree.content))
    alt = f"The domains and the search tree after step {len(steps)}"
    return picture(width + 2 * _MARGIN, height + 2 * _MARGIN, content, alt)


def _draw_domains(names: Sequence[str], start: Domains, step: Step | None) -> Drawing:
    now = step.domains if step else start
    # Where the variables share few values, each value has its own column, as on a chessboard.
    shared = sorted(frozenset[int]().union(*start))
    places = [shared if len(shared) <= _MOST_VALUES else sorted(values) for values in start]
    drawn = [value for values in places if len(values) <= _MOST_VALUES for value in values]
    cell = max(_ROW, 8 + _LETTER * max((len(str(value)) for value in drawn), default=0))
    widths = [
        cell * len(v) if len(v) <= _MOST_VALUES else _LETTER * _LONGEST_DOMAIN for v in places
    ]
    labels = [_cut(name, _LONGEST_NAME) for name in names]
    indent = 8 + _LETTER * max(map(len, labels), default=0)
    column = indent + max(widths, default=60) + _GAP
    columns = max(1, min(ceil(len(names) / _ROWS_IN_A_COLUMN), int((_WIDTH + _GAP) // column)))
    rows = ceil(len(names) / columns)

    content = note(0, 6, "Domains")
    for variable, label in enumerate(labels):
        removed = step.removed.get(variable, ()) if step else ()
        is_touched = bool(removed) or (step is not None and step.variable == variable)
        style: dict[str, Any] = {"fill": ACCENT, "font_weight": "bold"} if is_touched else {}
        line = text(indent - 6, _ROW / 2, label, text_anchor="end", **style)
        if len(places[variable]) > _MOST_VALUES:
            line += note(indent, _ROW / 2, _in_words(now[variable]))
        else:
            for i, value in enumerate(places[variable]):
                if value in start[variable]:
                    box = _box(value, now[variable], value in removed, cell)
                    line += moved(indent + i * cell, 0, box)
        content += moved(variable // rows * column, (1 + variable % rows) * _ROW, line)
    return Drawing(content, columns * column - _GAP, (1 + rows) * _ROW)


def _box(value: int, domain: frozenset[int], has_just_gone: bool, cell: float) -> str:
    """A value that is left is a tile; one just gone is struck out; one long gone is blank."""
    width, height = cell - 2, _ROW - 2
    frame = {"width": width, "height": height, "rx": 3}
    x, y = width / 2, height / 2
    if value in domain:
        ring = tag("ellipse", cx=x, cy=y, rx=x - 1, ry=y - 1, fill="none", stroke=INK)
        tile = tag("rect", fill=IVORY, **frame) + text(x, y, value, 11, fill=INK)
        return tile + ring if len(domain) == 1 else tile
    if has_just_gone:
        strike = stroke(f"M2 {height - 2}L{width - 2:g} 2", ACCENT, 1.5)
        outline = tag("rect", fill="none", stroke=ACCENT, **frame)
        return outline + text(x, y, value, 11, fill=CHALK) + strike
    return tag("rect", fill="none", stroke=LINES, **frame)


def _in_words(values: frozenset[int]) -> str:
    spans = [str(a) if a == b else f"{a}..{b}" for a, b in parts.domain_of(values)]
    return _cut(", ".join(spans), _LONGEST_DOMAIN)


def _cut(words: str, most: int) -> str:
    """The middle goes, since the end of a name tells it from its family."""
    return words if len(words) <= most else f"{words[: most // 2 - 1]}…{words[-(most // 2) :]}"
