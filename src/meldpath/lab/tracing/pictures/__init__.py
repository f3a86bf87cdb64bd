"""The pictures of a trace: any Gantt chart or graph, the domains, and the search tree."""

from meldpath.drawing.svg import moved, picture
from meldpath.lab import parts
from meldpath.lab.tracing.pictures.domains import draw_domains
from meldpath.lab.tracing.pictures.gantt import blocks_of, draw_gantt
from meldpath.lab.tracing.pictures.graph import draw_graph
from meldpath.lab.tracing.pictures.scene import GAP, Drawing, Scene, stacked
from meldpath.lab.tracing.pictures.tree import draw_tree

_MARGIN, _MOST_GRAPHS = 12, 4
_ROOM = 720  # Across, for the domains.


def panes(scene: Scene) -> list[str]:
    """Any charts, the domains, and the tree, as an SVG each."""
    charts = _charts(scene)
    drawings = {"The chart": stacked(charts)} if charts else {}
    drawings["The domains"] = draw_domains(scene, _ROOM / 2 if charts else _ROOM)
    drawings["The search tree"] = draw_tree(scene.names, scene.steps)
    return [_on_felt(drawing, subject, scene) for subject, drawing in drawings.items()]


def whole(scene: Scene) -> str:
    """All of them in one SVG."""
    state = stacked([*_charts(scene), draw_domains(scene, _ROOM)])
    tree = draw_tree(scene.names, scene.steps)
    content = state.content + moved(state.width + GAP, 0, tree.content)
    both = Drawing(content, state.width + GAP + tree.width, max(state.height, tree.height))
    return _on_felt(both, "The domains and the search tree", scene)


def _charts(scene: Scene) -> list[Drawing]:
    if not all(scene.now):  # A variable that has no value at all cannot be placed in a chart.
        return []
    circuits = [
        (scene.title(index, 40), each.statement)
        for index, each in enumerate(scene.model.constraints)
        if isinstance(each.statement, parts.Circuit)
    ]
    graphs = [draw_graph(*circuit, scene) for circuit in circuits[:_MOST_GRAPHS]]
    blocks = blocks_of(scene)
    return [draw_gantt(blocks, scene), *graphs] if blocks else graphs


def _on_felt(drawing: Drawing, subject: str, scene: Scene) -> str:
    content = moved(_MARGIN, _MARGIN, drawing.content)
    alt = f"{subject} after step {len(scene.steps)}"
    return picture(drawing.width + 2 * _MARGIN, drawing.height + 2 * _MARGIN, content, alt)
