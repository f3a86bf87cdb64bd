"""The pictures of a trace: any Gantt chart or graph, the domains, and the search tree."""

from collections.abc import Sequence
from functools import cached_property

from meldpath.drawing.svg import moved, picture
from meldpath.lab import parts
from meldpath.lab.tracing.pictures.domains import draw_domains
from meldpath.lab.tracing.pictures.gantt import Block, blocks_of, draw_gantt
from meldpath.lab.tracing.pictures.graph import draw_graph
from meldpath.lab.tracing.pictures.scene import GAP, Drawing, Scene, cut, stacked
from meldpath.lab.tracing.pictures.tree import draw_tree
from meldpath.lab.tracing.steps import Narrator, Step, domains_after

_MARGIN, _MOST_GRAPHS = 12, 4
_ROOM = 720  # Across, for the domains.


class Frames:
    """The trace as a film. Each method shows how things stand when `done` steps are done."""

    def __init__(self, model: parts.Model, narrator: Narrator, steps: Sequence[Step]) -> None:
        self.model, self.narrator, self.steps = model, narrator, steps

    def words(self, done: int) -> str:
        return self.steps[done - 1].words if done else "the domains that the model starts with"

    def panes(self, done: int) -> list[str]:
        """Any charts, the domains, and the tree, as an SVG each."""
        scene = self._scene(done)
        charts = self._charts(scene)
        drawings = {"The chart": stacked(charts)} if charts else {}
        drawings["The domains"] = draw_domains(scene, _ROOM / 2 if charts else _ROOM)
        drawings["The search tree"] = self._tree(done)
        return [_on_felt(drawing, f"{alt} after step {done}") for alt, drawing in drawings.items()]

    def whole(self, done: int) -> str:
        """All of them in one SVG."""
        scene, tree = self._scene(done), self._tree(done)
        state = stacked([*self._charts(scene), draw_domains(scene, _ROOM)])
        content = state.content + moved(state.width + GAP, 0, tree.content)
        both = Drawing(content, state.width + GAP + tree.width, max(state.height, tree.height))
        return _on_felt(both, f"The domains and the search tree after step {done}")

    def _tree(self, done: int) -> Drawing:
        return draw_tree(self.narrator.names, self.steps[:done])

    def _charts(self, scene: Scene) -> list[Drawing]:
        if not all(scene.now):  # A variable that has no value at all cannot be placed in a chart.
            return []
        graphs = [draw_graph(*circuit, scene) for circuit in self._circuits[:_MOST_GRAPHS]]
        return [draw_gantt(self._blocks, scene), *graphs] if self._blocks else graphs

    def _scene(self, done: int) -> Scene:
        names, start = self.narrator.names, self.narrator.start
        if done == 0:
            return Scene(names, start, start, start, set(), set())
        step = self.steps[done - 1]
        now = domains_after(step)
        before = list(now)
        touched = set() if step.variable is None else {step.variable}
        for variable, old, _ in step.changes:
            before[variable] = old
            touched.add(variable)
        return Scene(names, start, before, now, touched, self._blamed(step))

    def _blamed(self, step: Step) -> set[int]:
        if step.kind != "fail":
            return set()
        if step.constraint is not None:
            return set(parts.variables_in(self.model.constraints[step.constraint]))
        if self.model.objective and step.best is not None:
            return {variable for variable, _ in self.model.objective.terms}
        return {variable for variable, values in enumerate(self.narrator.start) if not values}

    @cached_property
    def _blocks(self) -> list[Block]:
        return blocks_of(self.model, self.narrator.writer.sum)

    @cached_property
    def _circuits(self) -> list[tuple[str, parts.Circuit]]:
        return [
            (cut(each.name, 40) or f"{each.kind} (constraint {index})", each.statement)
            for index, each in enumerate(self.model.constraints)
            if isinstance(each.statement, parts.Circuit)
        ]


def _on_felt(drawing: Drawing, alt: str) -> str:
    content = moved(_MARGIN, _MARGIN, drawing.content)
    return picture(drawing.width + 2 * _MARGIN, drawing.height + 2 * _MARGIN, content, alt)
