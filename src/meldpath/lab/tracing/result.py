"""What `trace` returns, and how it shows itself."""

from collections.abc import Sequence
from dataclasses import replace
from importlib.util import find_spec
from typing import Any

from meldpath.core.arguments import whole_number
from meldpath.core.errors import counted
from meldpath.drawing import html
from meldpath.lab.parts import Model
from meldpath.lab.showing import Shown
from meldpath.lab.tracing.filters import Domains
from meldpath.lab.tracing.picture import draw
from meldpath.lab.tracing.steps import Narrator, Step
from meldpath.widgets.understudy import display_with_understudy


class Trace:
    """`steps` is all that the solver did. `solution` is a dict from variable index to value,
    or None if there is no solution. `names` are the variables' names, by index.
    """

    def __init__(
        self, model: Model, start: Domains, steps: Sequence[Step], solution: dict[int, int] | None
    ) -> None:
        narrator = Narrator(model)
        self.steps = tuple(replace(step, words=narrator.words(step)) for step in steps)
        self.solution = solution
        self.names = tuple(narrator.writer.names)
        self.decisions = sum(step.kind == "decide" for step in steps)
        self.failures = sum(step.kind == "fail" for step in steps)
        self._start = start
        self._has_objective = model.objective is not None

    def __repr__(self) -> str:
        return f"<Trace: {self._summary()}>"

    def _summary(self) -> str:
        outcome = "no solution" if self.solution is None else "a solution"
        effort = f"{counted(self.decisions, 'decision')} and {counted(self.failures, 'failure')}"
        ignored = "; the objective is ignored" if self._has_objective else ""
        return f"{outcome} after {effort}, in {counted(len(self.steps), 'step')}{ignored}"

    def picture(self, steps: int | None = None) -> Shown:
        """The domains and the search tree after so many steps: 0 is the start, and None the end."""
        last = len(self.steps)
        done = last if steps is None else whole_number(steps, "steps", 0, last)
        words = f"Step {done:,} of {last:,}: {self._words(done)}"
        svg = self._svg(done)
        return Shown(words, svg=svg, html=html.captioned(words, html.image(svg)))

    def _words(self, done: int) -> str:
        return self.steps[done - 1].words if done else "the domains that the model starts with"

    def _svg(self, done: int) -> str:
        return draw(self.names, self._start, self.steps[:done])

    def _still(self) -> str:
        return html.captioned(f"Trace: {self._summary()}", html.image(self._svg(len(self.steps))))

    def _repr_mimebundle_(self, **kwargs: Any) -> tuple[dict[str, Any], dict[str, Any]]:
        still = {"text/plain": repr(self), "text/html": self._still()}
        if find_spec("anywidget") is None:
            return still, {}
        from meldpath.lab.tracing.widget import Stepper

        data, metadata = Stepper(self)._repr_mimebundle_(**kwargs)
        return data | still, metadata

    def _ipython_display_(self) -> None:
        display_with_understudy(*self._repr_mimebundle_())
