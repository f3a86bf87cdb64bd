"""The state graph of a link: the board once for each number of turns, with an arrow for a state."""

import math
from collections.abc import Collection, Mapping, Sequence
from itertools import pairwise

from meldpath.drawing.boards import ring
from meldpath.drawing.grid import Cell, Grid
from meldpath.drawing.svg import ACCENT, CHALK, INK, moved, note, picture, stroke, tag, text

State = tuple[Cell, tuple[int, int], int]

_SIZE, _MOST_LAYERS, _PAGE_WIDTH = 46, 8, 1000
_STYLES: dict[str, tuple[str, dict[str, object]]] = {
    "path": ("M-8 -7L9 0L-8 7Z", {"fill": ACCENT, "stroke": INK, "stroke_width": 1.5}),
    "reached": ("M-5 -4.5L6 0L-5 4.5Z", {"fill": CHALK}),
    "unreached": ("M-4 -3L4 0L-4 3Z", {"fill": "none", "stroke": "#8fb0a4"}),
}


def draw_states(
    cells: Sequence[int],
    width: int,
    labels: Mapping[int, str],
    states: Collection[State],
    reached: Collection[State],
    path: Sequence[State],
    start: Cell | None,
) -> str:
    """`path` is the found path's states in order, and `start` the tile that it leaves."""
    ends = [cell for cell in (start, path[-1][0] if path else None) if cell]
    height = len(cells) // width
    grid = Grid(height, width, ends + [cell for cell, _, _ in path], _SIZE)
    if not grid.cropped:
        grid = Grid(height, width, list({cell for cell, _, _ in states}), _SIZE)
    layers: dict[int, list[State]] = {}
    for state in sorted(state for state in states if grid.shows(state[0])):
        layers.setdefault(state[2], []).append(state)
    numbers = sorted(layers)[:_MOST_LAYERS] or [0]
    # Where the path goes straight through a cell that a rival enters from the side just as cheaply.
    revisits = [
        (cell, (down, right), turns)
        for (cell, (down, right), turns), after in pairwise(path)
        if after[2] == turns
        and any((cell, side, turns) in reached for side in ((right, down), (-right, -down)))
    ]

    board = grid.ground() + grid.pieces(cells, labels) + "".join(ring(grid, end) for end in ends)
    across = max(1, min(len(numbers), _PAGE_WIDTH // grid.width))
    parts = []
    for i, turns in enumerate(numbers):
        marks = [_trail(grid, start, path, turns)]
        marks += [
            _circle(*grid.centre(s[0])) for s in revisits if s[2] == turns and grid.shows(s[0])
        ]
        for state in layers.get(turns, ()):
            style = "path" if state in path else "reached" if state in reached else "unreached"
            (x, y), (down, right) = grid.centre(state[0]), state[1]
            # An arrow stands on the side by which it came in; on a tile, clear of the label.
            back = 19 if state[0] in ends else 12
            marks.append(_arrow(x - back * right, y - back * down, state[1], style))
        title = text(grid.width / 2 + 8, -4, f"{turns} turn{'s' * (turns != 1)}", 14)
        x, y = i % across * grid.width, 24 + i // across * (grid.height + 24)
        parts.append(moved(x, y, title + board + "".join(marks)))

    key = [(_arrow(0, 0, (0, 1), "reached"), "a state: in this cell, moving this way")]
    if len(reached) < len(states):
        key.append(
            (_arrow(0, 0, (0, 1), "unreached"), "a state that no path from the start reaches")
        )
    if path:
        key.append((_arrow(0, 0, (0, 1), "path"), "the path found; each turn moves up one layer"))
    if revisits:
        key.append(
            (_circle(0, 0, 9), "one cell, two states: the white one must turn again to go on.")
        )
        key.append(("", "If it came first and marked the cell, the path would be lost."))
    if grid.cropped or len(numbers) < len(layers):
        key.append(("", f"cropped: part of {len(states):,} states on a {height}×{width} board"))
    top = math.ceil(len(numbers) / across) * (grid.height + 24) + 8
    parts += [
        moved(22, top + 22 * i, sign + note(18, 0, words)) for i, (sign, words) in enumerate(key)
    ]
    alt = (
        f"A state graph of {len(states)} states, {len(reached)} of them reached, in layers by turns"
    )
    alt += (
        f"; the path found has {len(path)} steps and {path[-1][2]} turns" if path else "; no path"
    )
    wide = max(across * grid.width, 50 + round(6.6 * max(len(words) for _, words in key)))
    return picture(wide, top + 22 * len(key), "".join(parts), alt)


def _trail(grid: Grid, start: Cell | None, path: Sequence[State], turns: int) -> str:
    """The steps of the path that are taken in one layer."""
    d = []
    for cell, (down, right), layer in path:
        before = cell[0] - down, cell[1] - right
        if layer == turns and grid.shows(cell) and grid.shows(before):
            x, y = grid.centre(before)
            skip = 0.45 * _SIZE * (before == start)
            length = _SIZE - skip - 0.45 * _SIZE * (cell == path[-1][0])
            d.append(
                f"M{x + skip * right:g} {y + skip * down:g}l{length * right:g} {length * down:g}"
            )
    return stroke("".join(d), ACCENT, 3) if d else ""


def _arrow(x: float, y: float, direction: tuple[int, int], style: str) -> str:
    shape, paint = _STYLES[style]
    angle = math.degrees(math.atan2(*direction))
    return tag("path", d=shape, transform=f"translate({x:g} {y:g}) rotate({angle:g})", **paint)


def _circle(x: float, y: float, radius: float = _SIZE / 2 - 1) -> str:
    dashes = {"stroke": "#8fd8ff", "stroke_width": 2.5, "stroke_dasharray": "4 5"}
    return tag("circle", cx=x, cy=y, r=radius, fill="none", **dashes)
