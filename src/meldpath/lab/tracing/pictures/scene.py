"""What the pictures of one step share."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from meldpath.drawing.svg import ACCENT, moved, text
from meldpath.lab.tracing.steps import Journal

LETTER, GAP = 6.8, 18  # The width of a letter, and the room between two drawings.
ALARM = "#ff9c8a"


class Drawing(NamedTuple):
    content: str
    width: float
    height: float


class Scene:
    """How things stand when `done` steps are done: the domains at the `start`, just `before` the
    last step, and `now`; and the variables that this step has `touched` or `blamed`.
    """

    def __init__(self, journal: Journal, done: int) -> None:
        self.model, self.writer, self.names = journal.model, journal.writer, journal.writer.names
        self.steps = journal.steps[:done]
        step = self.steps[-1] if done else None
        self.words = str(step or "the domains that the model starts with")
        self.start, self.now = journal.start, journal.domains_after(step)
        changed = {variable: old for variable, old, _ in step.changes} if step else {}
        self.before = [changed.get(variable, values) for variable, values in enumerate(self.now)]
        self.touched = {step.variable} if step and step.variable is not None else set(changed)
        self.blamed = set(step.blamed if step else ())

    def title(self, index: int, longest: int) -> str:
        constraint = self.model.constraints[index]
        return cut(constraint.name, longest) or f"{constraint.kind} (constraint {index})"

    def label(self, x: float, y: float, words: str, variables: Iterable[int]) -> str:
        """A name that ends at x. It stands out if the step is about any of these variables."""
        if not self.blamed.isdisjoint(variables):
            style = {"fill": ALARM, "font_weight": "bold", "text_decoration": "underline"}
            return text(x, y, words, 11, text_anchor="end", data_watch="blamed", **style)
        if not self.touched.isdisjoint(variables):
            style = {"fill": ACCENT, "font_weight": "bold"}
            return text(x, y, words, 11, text_anchor="end", data_watch="touched", **style)
        return text(x, y, words, 11, text_anchor="end")


def stacked(drawings: Sequence[Drawing]) -> Drawing:
    content, y = "", 0.0
    for drawing in drawings:
        content += moved(0, y, drawing.content)
        y += drawing.height + GAP
    return Drawing(content, max(drawing.width for drawing in drawings), y - GAP)


def cut(words: str, most: int) -> str:
    """The middle goes, since the end of a name tells it from its family."""
    return words if len(words) <= most else f"{words[: most // 2 - 1]}…{words[-(most // 2) :]}"
