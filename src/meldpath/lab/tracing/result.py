"""What `trace` returns, and how it shows itself."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cache
from importlib.util import find_spec
from typing import Any

from meldpath.core.arguments import whole_number
from meldpath.core.errors import counted
from meldpath.drawing import html
from meldpath.lab.parts import Model
from meldpath.lab.showing import Shown
from meldpath.lab.tracing.filters import Domains
from meldpath.lab.tracing.picture import draw
from meldpath.lab.tracing.steps import Step, in_words
from meldpath.lab.writer import Writer
from meldpath.widgets.understudy import display_with_understudy


class Trace:
    """What `trace` did.

    Attributes
    ----------
    steps : all that the solver did, in order. Each step prints as a sentence.
    solution : a dict from a variable's index to its value, or None if there is no solution.
    decisions, failures : how many there were.
    names : the variables' names, by index.
    """

    def __init__(
        self, model: Model, start: Domains, steps: Sequence[Step], solution: dict[int, int] | None
    ) -> None:
        writer = Writer(model)
        written = cache(writer.constraint)
        self.steps = tuple(replace(step, words=in_words(step, writer, written)) for step in steps)
        self.solution = solution
        self.names = tuple(writer.names)
        self.decisions = sum(step.kind == "decide" for step in steps)
        self.failures = sum(step.kind == "fail" for step in steps)
        self._start = start
        self._ignored = "; the objective is ignored" if model.objective else ""

    def __repr__(self) -> str:
        outcome = "no solution" if self.solution is None else "a solution"
        effort = f"{counted(self.decisions, 'decision')} and {counted(self.failures, 'failure')}"
        steps = counted(len(self.steps), "step")
        return f"<Trace: {outcome} after {effort}, in {steps}{self._ignored}>"

    def picture(self, steps: int | None = None) -> Shown:
        """The domains and the search tree after so many steps: 0 is the start, and None the end."""
        last = len(self.steps)
        done = last if steps is None else whole_number(steps, "steps", 0, last)
        words, svg = self._frame(done)
        words = f"Step {done:,} of {last:,}: {words}"
        return Shown(words, svg=svg, html=html.captioned(words, html.image(svg)))

    def _frame(self, done: int) -> tuple[str, str]:
        words = self.steps[done - 1].words if done else "the domains that the model starts with"
        return words, draw(self.names, self._start, self.steps[:done])

    def _repr_html_(self) -> str:
        _, svg = self._frame(len(self.steps))
        return html.captioned(repr(self).strip("<>"), html.image(svg))

    def _ipython_display_(self) -> None:
        still: dict[str, Any] = {"text/plain": repr(self), "text/html": self._repr_html_()}
        if find_spec("anywidget"):
            from meldpath.lab.tracing.widget import Stepper

            still = Stepper(self.steps, self._frame)._repr_mimebundle_()[0] | still
        display_with_understudy(still)
