"""What checking a function found."""

import os
import textwrap
from dataclasses import dataclass
from typing import Any

from meldpath.core.board import Board, flat
from meldpath.core.errors import counted
from meldpath.drawing.boards import draw_board
from meldpath.drawing.html import Markup, captioned, preformatted, table

_LONGEST = 1000  # Characters of a value.


class Words(str):
    """Stands for a value that is not at hand, and prints with no quotes."""

    def __repr__(self) -> str:
        return str(self)


class CutShort(list[Any]):
    """The start of a longer list."""

    def __repr__(self) -> str:
        return f"more than {len(self):,}, of which these are some: {super().__repr__()}"


@dataclass(frozen=True)
class Failure:
    args: tuple[Any, ...]
    expected: Any
    actual: Any
    """The answer given, or the exception raised."""
    reason: str
    """One line on what is wrong, and then any evidence."""
    is_counterexample: bool = True
    """False when the function mistook the task, so that this input is no worse than another."""

    @property
    def raised(self) -> type | None:
        return type(self.actual) if isinstance(self.actual, BaseException) else None


# A stored report lacks any field that is newer than it, so each of those has a default.
@dataclass(frozen=True, repr=False)
class Report:
    """What a check found. It is true if the check passed, and draws itself in a notebook.

    Attributes
    ----------
    cases
        How many inputs were tried, up to the first that failed.
    failure
        None, or the smallest failing `.args` found, with `.expected`, `.actual` and `.reason`.
    notes
        Sentences on what was not tested.
    families
        The name of each family of inputs, and whether it passed.

    Examples
    --------
    >>> from meldpath.crosscheck import check
    >>> check(lambda n: n, abs, inputs={"up": [1, 2], "down": [-1]}).score
    0.5
    """

    question: str
    cases: int
    seed: int
    failure: Failure | None
    notes: tuple[str, ...] = ()
    families: tuple[tuple[str, bool], ...] = ()

    @property
    def passed(self) -> bool:
        """Whether some inputs were tried, and none failed."""
        return self.failure is None and self.cases > 0

    @property
    def score(self) -> float:
        """The share of the families that passed, from 0 to 1."""
        if not self.families:
            return float(self.passed)
        return sum(passed for _, passed in self.families) / len(self.families)

    def __bool__(self) -> bool:
        return self.passed

    def require(self) -> None:
        """Raises AssertionError unless the check passed."""
        __tracebackhide__ = True  # pytest then points at the caller.
        if not self.passed:
            raise AssertionError(str(self))

    def _headline(self) -> str:
        if self.failure:
            place = f"failed at case {self.cases}: " if self.failure.is_counterexample else ""
            return f"✗ {self.question}: {place}{self.failure.reason}".partition("\n")[0]
        if not self.cases:
            return f"○ {self.question}: not attempted"
        return f"✓ {self.question}: passed {counted(self.cases, 'case')}"

    def _evidence(self) -> str:
        return self.failure.reason.partition("\n")[2] if self.failure else ""

    def _remarks(self) -> list[str]:
        failed = [name for name, passed in self.families if not passed]
        if not 0 < len(failed) < len(self.families):
            return list(self.notes)
        tally = f"{len(self.families) - len(failed)} of {len(self.families)}"
        return [f"{tally} families of inputs passed, but not: {', '.join(failed)}.", *self.notes]

    def __repr__(self) -> str:
        lines = []
        if self.failure and self.failure.is_counterexample:
            lines = [
                f"input:    {', '.join(map(_text, self.failure.args))}",
                f"expected: {_text(self.failure.expected)}",
                f"actual:   {_text(self.failure.actual)}",
            ]
        lines += self._evidence().splitlines() + self._remarks()
        return "\n".join([self._headline(), *(textwrap.indent(line, "  ") for line in lines)])

    def _repr_mimebundle_(self, include: Any = None, exclude: Any = None) -> dict[str, str]:
        """nbgrader takes a cell's result for its points, and gives them all if it is no number."""
        is_being_graded = "NBGRADER_EXECUTION" in os.environ
        return {"text/plain": "0"} if is_being_graded and not self.passed else {}

    def _repr_html_(self) -> str:
        body = ""
        if self.failure and self.failure.is_counterexample:
            body += _counterexample(self.failure)
        if self._evidence():
            body += preformatted(self._evidence())
        if self._remarks():
            body += captioned(" ".join(self._remarks()), "")
        return captioned(self._headline(), body)


def _text(value: Any) -> str:
    text = repr(value)
    return text if len(text) <= _LONGEST else text[:_LONGEST] + "..."


def _counterexample(failure: Failure) -> str:
    inputs = preformatted(", ".join(map(_text, failure.args)))
    rows = [
        ["input", Markup(_drawn_input(failure.args) + inputs)],
        ["expected", Markup(_drawn(failure.expected) + preformatted(_text(failure.expected)))],
        ["actual", preformatted(_text(failure.actual))],
    ]
    return table(["", "the smallest counterexample found"], rows)


def _drawn_input(args: tuple[Any, ...]) -> str:
    match args:
        case (Board() as board, (int(), int()), (int(), int())):
            return draw_board(flat(board), board.width, board.labels, marks=args[1:])
    return "".join(map(_drawn, args))


def _drawn(value: Any) -> str:
    ours = type(value).__module__.startswith("meldpath.") and hasattr(value, "_repr_svg_")
    return str(value._repr_svg_()) if ours else ""
