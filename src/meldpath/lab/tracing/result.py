"""What `trace` returns, and how it shows itself."""

from functools import cached_property
from importlib.util import find_spec
from typing import Any

from meldpath.core.arguments import whole_number
from meldpath.core.errors import counted
from meldpath.drawing import html
from meldpath.lab.showing import Shown
from meldpath.lab.tracing.pictures import whole
from meldpath.lab.tracing.pictures.scene import Scene
from meldpath.lab.tracing.steps import Journal, Step
from meldpath.widgets.understudy import display_with_understudy


class Trace:
    """What `trace` did.

    Attributes
    ----------
    steps : all that the solver did, in order. Each step prints as a sentence.
    solution : the last solution found, as a dict from a variable's index to its value; or None.
    best : the best objective value among the solutions; None without a solution or an objective.
    decisions, failures : how many there were.
    names : the variables' names, by index.
    is_finished : False if the search was cut short, and so has proved nothing.
    """

    def __init__(self, journal: Journal, goal: str, own_variables: int, is_finished: bool) -> None:
        self.steps = tuple(journal.steps)
        self.solution = _values(journal.solutions[-1]) if journal.solutions else None
        self.best = journal.best
        self.decisions = sum(step.kind == "decide" for step in self.steps)
        self.failures = sum(step.kind == "fail" for step in self.steps)
        self.names = tuple(journal.writer.names)
        self.is_finished = is_finished
        self._journal, self._goal, self._own_variables = journal, goal, own_variables

    @cached_property
    def solutions(self) -> list[dict[int, int]]:
        """The solutions in the order found, each as a dict from a variable's index to its value."""
        found = list(map(_values, self._journal.solutions))
        if self._goal != "all":
            return found
        # Solutions of a CPMpy model that differ only in its helper variables are one and the same.
        return list({tuple(s.values())[: self._own_variables]: s for s in found}.values())

    def __repr__(self) -> str:
        effort = f"{counted(self.decisions, 'decision')} and {counted(self.failures, 'failure')}"
        return f"<Trace: {self._outcome()} after {effort}, in {counted(len(self.steps), 'step')}>"

    def _outcome(self) -> str:
        if self.solution is None:
            return "no solution" if self.is_finished else "cut short with no solution yet"
        if self._goal == "first":
            return "a solution"
        if self._goal == "all":
            found = counted(len(self.solutions), "solution")
            return found if self.is_finished else f"cut short with {found} so far"
        if self.is_finished:
            return f"the optimum {self.best}"
        return f"cut short with {self.best} as the best so far"

    def picture(self, steps: int | None = None) -> Shown:
        """The domains and the search tree after so many steps: 0 is the start, and None the end."""
        last = len(self.steps)
        done = last if steps is None else whole_number(steps, "steps", 0, last)
        scene = Scene(self._journal, done)
        words, svg = f"Step {done:,} of {last:,}: {scene.words}", whole(scene)
        return Shown(words, svg=svg, html=html.captioned(words, html.image(svg)))

    def _still(self) -> str:
        """A picture of the last solution, or else of the end."""
        solved = [done for done, step in enumerate(self.steps, 1) if step.kind == "solution"]
        return whole(Scene(self._journal, solved[-1] if solved else len(self.steps)))

    def _repr_html_(self) -> str:
        return html.captioned(repr(self).strip("<>"), html.image(self._still()))

    def _ipython_display_(self) -> None:
        still: dict[str, Any] = {"text/plain": repr(self), "text/html": self._repr_html_()}
        if find_spec("anywidget"):
            from meldpath.lab.tracing.widget import Stepper

            still = Stepper(self._journal, self._still())._repr_mimebundle_()[0] | still
        display_with_understudy(still)


def _values(solution: Step) -> dict[int, int]:
    return dict(enumerate(values.min for values in solution.journal.domains_after(solution)))
