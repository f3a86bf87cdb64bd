"""What the markers take and give."""

from collections.abc import Callable
from typing import Any, Literal, NamedTuple

Returns = Literal["answer", "model", "optimum", "solutions", "graph"]

# Something that was true of a right answer, and that a report may speak of.
Remark = Literal[
    "witness expected", "witness given", "own graph", "all solutions", "some solutions"
]


class Right(NamedTuple):
    """What the reference gave."""

    answer: Any
    """If it gave a model, this comes of solving that."""
    cp: Any = None
    variables: list[Any] | None = None
    best: Any = None
    """A copy of the model with only its optimal solutions."""


class Mark(NamedTuple):
    actual: Any
    """The answer that was given, or that the model gives."""
    fault: str | None = None
    evidence: Callable[[float], str] | None = None
    """It may cost many solves, within so many seconds, so only a reported failure gets it."""
    shown: tuple[Any, Any] | None = None
    """What a report shows as expected and as actual, where the two answers would not tell."""
    remarks: frozenset[Remark] = frozenset()


class WrongKind(Exception):
    """The function returned another kind of thing than was asked for."""


class InvalidReferee(Exception):
    """The referee is at fault, and not the function."""
