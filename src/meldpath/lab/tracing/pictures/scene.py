"""What the pictures of one step share."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from meldpath.drawing.svg import ACCENT, moved, text
from meldpath.lab.tracing.values import Domains

LETTER, GAP = 6.8, 18  # The width of a letter, and the room between two drawings.
ALARM = "#ff9c8a"


class Drawing(NamedTuple):
    content: str
    width: float
    height: float


@dataclass(frozen=True)
class Scene:
    """The domains at the `start`, just `before` a step, and `now`; and what the step is about."""

    names: Sequence[str]
    start: Domains
    before: Domains
    now: Domains
    touched: set[int]
    blamed: set[int]  # Those of a constraint that has just failed.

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
