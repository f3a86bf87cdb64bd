"""Draws the domains: a narrow one as a row of tiles, and a wide one as ranges on a line."""

from math import ceil

from meldpath.core.errors import counted
from meldpath.drawing.svg import ACCENT, CHALK, INK, IVORY, LINES, moved, note, stroke, tag, text
from meldpath.lab.tracing.pictures.scene import GAP, LETTER, Drawing, Scene, cut
from meldpath.lab.tracing.values import Values, union

_MOST_TILES, _MOST_VARIABLES, _ROWS_IN_A_COLUMN = 20, 240, 16
_LONGEST_NAME, _LONGEST_DOMAIN, _LINE = 18, 18, 90


def draw_domains(scene: Scene, room: float) -> Drawing:
    shown = _variables_to_show(scene)
    row = 21 if len(shown) <= _ROWS_IN_A_COLUMN else 16
    # Where the variables share few values, each value has its own column, as on a chessboard.
    shared = union(scene.start[v] for v in shown)
    places = {v: shared if shared.size <= _MOST_TILES else scene.start[v] for v in shown}
    tiled = [values for values in places.values() if values.size <= _MOST_TILES]
    digits = max((len(str(value)) for values in tiled for value in values), default=0)
    cell = max(row, 4 + LETTER * digits)
    widest = cell * max((values.size for values in tiled), default=1)
    if len(tiled) < len(shown):
        widest = max(widest, _LINE + 6 * _LONGEST_DOMAIN)

    labels = {v: cut(scene.names[v], _LONGEST_NAME) for v in shown}
    indent = 6 + LETTER * max(map(len, labels.values()), default=0)
    column = indent + widest + GAP / 2
    columns = max(1, min(ceil(len(shown) / _ROWS_IN_A_COLUMN), int(room // column)))
    rows = ceil(len(shown) / columns)

    title = "Domains"
    if len(shown) < len(scene.names):
        title += f" of {len(shown)} of the {counted(len(scene.names), 'variable')}"
    content = note(0, 6, title)
    for place, v in enumerate(shown):
        if places[v].size <= _MOST_TILES:
            drawn = _tiles(scene, v, places[v], cell, row)
        else:
            drawn = _ranges(scene, v, row)
        line = scene.label(indent - 5, row / 2 - 1, labels[v], [v]) + moved(indent, 0, drawn)
        content += moved(place // rows * column, 20 + place % rows * row, line)
    return Drawing(content, max(columns * column, LETTER * len(title)), 20 + rows * row)


def _variables_to_show(scene: Scene) -> list[int]:
    """Of a large model: those that the step is about, and then their neighbours in the list."""
    about = scene.touched | scene.blamed
    first = min(about, default=0) // _MOST_VARIABLES * _MOST_VARIABLES
    nearest = sorted(range(len(scene.names)), key=lambda v: (v not in about, v < first))
    return sorted(nearest[:_MOST_VARIABLES])


def _tiles(scene: Scene, variable: int, places: Values, cell: float, row: float) -> str:
    """A value is a tile, which is round if it is the last. One just gone is struck out."""
    now, before = scene.now[variable], scene.before[variable]
    frame: dict[str, float] = {"width": cell - 2, "height": row - 2, "rx": 3}
    x, y = cell / 2 - 1, row / 2 - 1
    content = ""
    for i, value in enumerate(places):
        if value in now:
            shape = frame | {"rx": y} if now.size == 1 else frame
            tile = tag("rect", fill=IVORY, **shape) + text(x, y, value, 11, fill=INK)
        elif value in before:
            tile = tag("rect", fill="none", stroke=ACCENT, **frame) + text(x, y, value, 11)
            tile += stroke(f"M2 {row - 4}L{cell - 4:g} 2", ACCENT, 1.5)
        elif value in scene.start[variable]:
            tile = tag("rect", fill="none", stroke=LINES, **frame)
        else:
            continue
        content += moved(i * cell, 0, tile)
    return content


def _ranges(scene: Scene, variable: int, row: float) -> str:
    """On the line of the first domain, what is left is thick, and what has just gone is thin."""
    whole, now = scene.start[variable].filled(), scene.now[variable]
    y, scale = row / 2 - 1, _LINE / whole.size

    def bars(values: Values, colour: str, thickness: float) -> str:
        pixels = {
            (round((low - whole.min) * scale), max(1, round((high - low + 1) * scale)))
            for low, high in values.spans
        }
        path = "".join(f"M{left} {y:g}h{length}" for left, length in sorted(pixels))
        return stroke(path, colour, thickness, stroke_linecap="butt") if path else ""

    words = cut(repr(now).strip("{}"), _LONGEST_DOMAIN)
    drawn = bars(whole, LINES, 1) + bars(scene.before[variable] - now, ACCENT, 3)
    return (
        drawn + bars(now, IVORY, 9) + text(_LINE + 5, y, words, 11, text_anchor="start", fill=CHALK)
    )
