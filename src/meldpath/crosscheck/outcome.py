"""What came of putting some cases to a function or a program."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple

from meldpath.crosscheck.questions import Args
from meldpath.crosscheck.running.runner import Run

# Of a function, "bad-output" is an answer of the wrong kind, and "crash" is an exception.
Verdict = Literal["agree", "wrong-answer", "bad-output", "crash", "timeout"]

# Something that was true of a function's right answer, and that a report may speak of.
Remark = Literal["witness expected", "witness given", "own graph", "all checked", "some checked"]


class Line(NamedTuple):
    """A line of the right output, beside the program's. Cases and queries count from 1."""

    case: int
    query: int | None
    line: int
    """Of the input; 0 when the case was not read from a file."""
    asked: Any
    """The case with only this query. None for a line that answers nothing, such as a heading."""
    expected: str
    actual: str = ""
    unspecified: str = ""
    """What is asked that the statement leaves open or rules out, if anything."""
    excused: bool = False
    """Whether any answer will do."""


@dataclass(frozen=True)
class Outcome:
    verdict: Verdict
    cases: Sequence[Args]
    expected: Any
    actual: Any
    reason: str = ""
    identity: str | None = None
    """Tells one answer from another, where `actual` is only what the answer came to."""
    remarks: frozenset[Remark] = frozenset()
    seconds: float = 0
    """How much of the time limit a program used."""
    run: Run | None = None
    lines: Sequence[Line] = ()
    """All of a program's output, if it could be set against the cases."""
    differences: Sequence[Line] = ()

    @property
    def failed(self) -> bool:
        return self.verdict != "agree"

    @property
    def faults(self) -> list[Line]:
        return [line for line in self.differences if not line.excused]

    def is_like(self, other: "Outcome") -> bool:
        """Whether it has the same verdict, and for an exception the same type too."""
        if self.verdict == "crash" and type(self.actual) is not type(other.actual):
            return False
        return self.verdict == other.verdict
