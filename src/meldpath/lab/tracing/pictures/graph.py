"""Draws a circuit as a graph, with its nodes on a ring."""

from cmath import pi, rect

from meldpath.drawing.svg import ACCENT, CHALK, INK, IVORY, note, stroke, tag, text
from meldpath.lab import parts
from meldpath.lab.tracing.items import AllTrue
from meldpath.lab.tracing.pictures.scene import ALARM, LETTER, Drawing, Scene
from meldpath.lab.tracing.values import FALSE, TRUE

_NODE, _MOST_NODES = 10, 80


def draw_graph(title: str, circuit: parts.Circuit, scene: Scene) -> Drawing:
    """A taken arc is thick, a possible one is thin, and one that has just gone is dashed."""
    nodes = circuit.nodes()
    if len(nodes) > _MOST_NODES:
        words = f"{title}: {len(nodes):,} nodes are too many to draw"
        return Drawing(note(0, 6, words), LETTER * len(words), 12)
    radius = max(105, 4 * len(nodes))
    reach = radius + 2.5 * _NODE
    centre = complex(reach, reach + 12)  # A point is a complex number: x + y * 1j.
    at = {
        node: centre + rect(radius, (2 * i / len(nodes) - 0.5) * pi) for i, node in enumerate(nodes)
    }

    below, above = "", ""
    for arc in circuit.arcs:
        taken = AllTrue([arc.taken])
        now, before = taken.values(scene.now), taken.values(scene.before)
        path = (
            _loop(at[arc.tail], centre)
            if arc.tail == arc.head
            else _arrow(at[arc.tail], at[arc.head])
        )
        if now is TRUE:
            colour = ALARM if arc.taken.variable in scene.blamed else IVORY
            above += stroke(path, colour if before is TRUE else ACCENT, 2.5, data_arc="taken")
        elif now is not FALSE:
            below += stroke(path, CHALK, 0.7, opacity=0.55, data_arc="possible")
        elif before is not FALSE:
            above += stroke(path, ACCENT, 1.2, stroke_dasharray="3 4", data_arc="gone")
    for node, point in at.items():
        above += tag("circle", cx=point.real, cy=point.imag, r=_NODE, fill=IVORY)
        above += text(point.real, point.imag, node, 11, fill=INK)
    width = max(2 * reach, LETTER * len(title))
    return Drawing(note(0, 6, title) + below + above, width, 2 * reach + 12)


def _arrow(tail: complex, head: complex) -> str:
    ahead = (head - tail) / abs(head - tail)
    aside = 2j * ahead  # The arcs there and back lie side by side.
    start, tip = tail + _NODE * ahead + aside, head - (_NODE + 2) * ahead + aside
    barbs = [tip - 7 * ahead + side * 3j * ahead for side in (1, -1)]
    return f"M{_xy(start)}L{_xy(tip)}M{_xy(barbs[0])}L{_xy(tip)}L{_xy(barbs[1])}"


def _loop(node: complex, centre: complex) -> str:
    outwards = (node - centre) / abs(node - centre)
    bends = [node + 28 * outwards + side * 16j * outwards for side in (1, -1)]
    return f"M{_xy(node)}C{_xy(bends[0])} {_xy(bends[1])} {_xy(node)}"


def _xy(point: complex) -> str:
    return f"{point.real:.1f} {point.imag:.1f}"
