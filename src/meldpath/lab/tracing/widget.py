"""A widget in which to step through a trace."""

from meldpath.core.errors import InputError, quoted
from meldpath.drawing.svg import escape, tag
from meldpath.lab.tracing.pictures import panes
from meldpath.lab.tracing.pictures.scene import Scene
from meldpath.lab.tracing.steps import Journal
from meldpath.widgets.panel import Panel, button, row


class Stepper(Panel):
    """`still` is the picture for a notebook that is read without a kernel."""

    def __init__(self, journal: Journal, still: str) -> None:
        super().__init__()
        self._journal, self._picture = journal, still
        self._show(0)

    def _act(self, action: str, value: str) -> None:
        steps, done = self._journal.steps, self._done
        if action == "go":
            number = value.replace(",", "").strip()
            if not (number.isdecimal() and len(number) < 10 and int(number) <= len(steps)):
                raise InputError(f"There is no step {quoted(value)}; the last is {len(steps):,}.")
            self._show(int(number))
        elif action == "move":
            self._show(min(max(done + int(value), 0), len(steps)))
        elif action == "find":
            later = (i + 1 for i in range(done, len(steps)) if steps[i].kind == value)
            self._show(next(later, len(steps)))

    def _show(self, done: int) -> None:
        self._done, steps = done, self._journal.steps
        controls = row(
            button("go", "Start", 0),
            button("move", "Back", -1),
            button("move", "Next step", 1),
            button("find", "Next decision", "decide"),
            button("find", "Next failure", "fail"),
            button("find", "Next solution", "solution"),
            button("go", "End", len(steps)),
            tag("input", data_action="go", aria_label="Go to step", size=6, value=done),
        )
        best = steps[done - 1].best if done else None
        so_far = "" if best is None else f"; best so far: {best}"
        self.message = f"Step {done:,} of {len(steps):,}{so_far}"
        scene = Scene(self._journal, done)
        # The words go below the buttons, which must not move when the words take another line.
        words = f'<p class="step">{escape(scene.words)}</p>'
        drawn = "".join(f'<div class="scrolls">{svg}</div>' for svg in panes(scene))
        self._html = f'{controls}{words}<div class="panes">{drawn}</div>'
