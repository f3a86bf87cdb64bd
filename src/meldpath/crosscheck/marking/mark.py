"""What a marker takes and gives."""

from collections.abc import Callable, Collection
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple

from meldpath.core.arguments import Deadline
from meldpath.core.errors import InputError
from meldpath.crosscheck.outcome import Remark
from meldpath.crosscheck.questions.question import Function, Question, Trial

Returns = Literal["answer", "model", "optimum", "solutions", "graph"]


class Right(NamedTuple):
    """What the reference gave."""

    answer: Any
    """If it gave a model, this comes of solving that."""
    cp: Any = None
    pair: Any = None
    """A model of the right solutions, and its variables. For an optimum, those are the best."""


@dataclass(frozen=True)
class Attempt:
    """What a function returned for one input, and all that it is held against."""

    question: Question
    returns: Returns
    trial: Trial
    right: Right
    referee: Function | None
    uses: Collection[str]
    deadline: Deadline
    reverse: bool
    """Whether to exchange `minimize` and `maximize` in the model."""


class Mark(NamedTuple):
    actual: Any
    """The answer that was given, or that the model gives."""
    fault: str | None = None
    evidence: Callable[[float], str] | None = None
    """It may cost many solves, within so many seconds, so only a reported failure gets it."""
    shown: tuple[Any, Any] | None = None
    """What a report shows as expected and as actual, where the two answers would not tell."""
    remarks: Collection[Remark] = ()


class WrongKind(Exception):
    """The function returned another kind of thing than was asked for."""


class RefereesFault(InputError):
    """It is not the function that is to blame."""
