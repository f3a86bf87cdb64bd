"""The time and the branches of each formulation, input by input, on logarithmic scales."""

import math
from collections.abc import Mapping, Sequence
from typing import Any

from meldpath.drawing.svg import ACCENT, CHALK, FELT, LINES, moved, note, picture, stroke, tag, text

Runs = Sequence[Sequence[Mapping[str, Any]]]

_WIDTH, _HEIGHT = 300, 170  # Of one chart's plotting area.
_LEFT, _TOP, _BETWEEN = 76, 38, 90
_MOST_LABELS, _LONGEST_LABEL = 12, 18
_COLOURS = (ACCENT, "#7fd4ff", "#ff9ad5", CHALK, "#b6f36b", "#c9b2ff")
_SHAPES = (  # So that nothing is told by colour alone.
    "M-4 -4h8v8h-8z",
    "M0 -5.5L5.5 4H-5.5z",
    "M0 -6L6 0L0 6L-6 0z",
    "M-4.5 0a4.5 4.5 0 1 0 9 0a4.5 4.5 0 1 0 -9 0z",
    "M0 5.5L5.5 -4H-5.5z",
)


def plot(runs: Runs, labels: Sequence[str]) -> str:
    """`runs` has for each input a row for each formulation, and `labels` names the inputs."""
    times = [[None if r["seconds"] is None else 1000 * r["seconds"] for r in rows] for rows in runs]
    branches = [[row["branches"] for row in rows] for rows in runs]
    labels = [s if len(s) <= _LONGEST_LABEL else s[: _LONGEST_LABEL - 1] + "…" for s in labels]
    content = moved(_LEFT, _TOP, _chart("Milliseconds to solve", times, runs, labels))
    content += moved(_LEFT + _WIDTH + _BETWEEN, _TOP, _chart("Branches", branches, runs, labels))

    y = _TOP + _HEIGHT + 40 + 3.6 * max(map(len, labels))
    key = [(_marker(i), str(row["formulation"])) for i, row in enumerate(runs[0])]
    if any(row["status"] == "timeout" for rows in runs for row in rows):
        key.append((_marker(3, is_hollow=True), "hollow: out of time"))
    width, x = _LEFT + 2 * _WIDTH + _BETWEEN + 20, 0.0
    for marker, name in key:
        room = 36 + 7 * len(name)
        if x and _LEFT + x + room > width:
            x, y = 0, y + 20
        content += moved(_LEFT + x, y, marker + note(12, 0, name))
        x += room
    return picture(width, y + 20, content, "The time and the branches of each formulation")


def _chart(
    title: str, values: Sequence[Sequence[float | None]], runs: Runs, labels: Sequence[str]
) -> str:
    """A logarithm has no 0, so the line below that of 1 stands for it."""
    known = [value for row in values for value in row if value is not None]
    positive = [math.log10(value) for value in known if value > 0] or [0]
    has_zero = 0 in known
    lowest = -1 if has_zero else math.floor(min(positive))
    highest = max(math.ceil(max(positive)), lowest + 1)

    def height(power: float) -> float:
        return _HEIGHT * (highest - power) / (highest - lowest)

    def across(place: int) -> float:
        return _WIDTH * (place + 0.5) / len(runs)

    content = note(0, -20, title)
    for power in range(lowest, highest + 1):
        tick = "0" if has_zero and power == lowest else f"{10**power:,}"
        content += stroke(f"M0 {height(power):g}h{_WIDTH}", LINES, 1)
        content += text(-6, height(power), tick, 11, text_anchor="end")
    for place in range(0, len(labels), math.ceil(len(labels) / _MOST_LABELS)):
        slanted = text(0, 0, labels[place], 11, text_anchor="end", transform="rotate(-32)")
        content += moved(across(place) + 4, _HEIGHT + 15, slanted)

    for i in range(len(runs[0])):
        line, markers, pen = "", "", "M"
        aside = min(5, 60 / len(runs)) * (i - (len(runs[0]) - 1) / 2)  # Equal values stay visible.
        for place, rows in enumerate(runs):
            value = values[place][i]
            if value is None:
                pen = "M"
                continue
            x, y = across(place) + aside, height(math.log10(value) if value else lowest)
            line += f"{pen}{x:.1f} {y:.1f}"
            pen = "L"
            markers += moved(x, y, _marker(i, is_hollow=rows[i]["status"] == "timeout"))
        content += stroke(line, _COLOURS[i % len(_COLOURS)], 1.5) + markers
    return content


def _marker(i: int, is_hollow: bool = False) -> str:
    colour = _COLOURS[i % len(_COLOURS)]
    fill = FELT if is_hollow else colour
    return tag("path", d=_SHAPES[i % len(_SHAPES)], fill=fill, stroke=colour, stroke_width=1.5)
