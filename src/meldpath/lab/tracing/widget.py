"""A widget in which to step through a trace."""

from typing import TYPE_CHECKING

from meldpath.core.errors import InputError, quoted
from meldpath.drawing.svg import escape, tag
from meldpath.widgets.panel import Panel, button, row

if TYPE_CHECKING:
    from meldpath.lab.tracing.result import Trace


class Stepper(Panel):
    def __init__(self, trace: "Trace") -> None:
        super().__init__()
        self._trace = trace
        self._show(0)

    def _act(self, action: str, value: str) -> None:
        steps, done = self._trace.steps, self._done
        if action == "go":
            if not (value.strip().isdecimal() and len(value) < 10 and int(value) <= len(steps)):
                raise InputError(f"There is no step {quoted(value)}; the last is {len(steps):,}.")
            self._show(int(value))
        elif action == "move":
            self._show(min(max(done + int(value), 0), len(steps)))
        elif action == "find":
            later = (i + 1 for i in range(done, len(steps)) if steps[i].kind == value)
            self._show(next(later, len(steps)))

    def _show(self, done: int) -> None:
        self._done, last = done, len(self._trace.steps)
        controls = row(
            button("go", "Start", 0),
            button("move", "Back", -1),
            button("move", "Next step", 1),
            button("find", "Next decision", "decide"),
            button("find", "Next failure", "fail"),
            button("go", "End", last),
            tag("input", data_action="go", aria_label="Go to step", size=5, value=done),
        )
        # The words go below the buttons, which must not move when the words take another line.
        self.message = f"Step {done:,} of {last:,}"
        words = f'<p class="step">{escape(self._trace._words(done))}</p>'
        self._html = controls + words + f'<div class="wide">{self._trace._svg(done)}</div>'

    def _still(self) -> str:
        return self._trace._svg(len(self._trace.steps))
