"""A widget in which to step through a trace."""

from collections.abc import Callable, Sequence

from meldpath.core.errors import InputError, quoted
from meldpath.drawing.svg import escape, tag
from meldpath.lab.tracing.steps import Step
from meldpath.widgets.panel import Panel, button, row


class Stepper(Panel):
    """`frame` gives the words and the picture after so many steps."""

    def __init__(self, steps: Sequence[Step], frame: Callable[[int], tuple[str, str]]) -> None:
        super().__init__()
        self._steps, self._frame = steps, frame
        self._show(0)

    def _act(self, action: str, value: str) -> None:
        steps, done = self._steps, self._done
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
        self._done, last = done, len(self._steps)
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
        words, self._picture = self._frame(done)
        caption = f'<p class="step">{escape(words)}</p>'
        self._html = f'{controls}{caption}<div class="wide">{self._picture}</div>'
