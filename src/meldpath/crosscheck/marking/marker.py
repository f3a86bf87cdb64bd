"""Marks what a function returned, in the way that `returns=` names."""

from collections.abc import Callable, Collection
from dataclasses import dataclass
from importlib import import_module
from typing import Any, Literal, NamedTuple, get_args

from meldpath import lianliankan, mahjong
from meldpath.core.arguments import Deadline, one_of
from meldpath.core.errors import InputError
from meldpath.crosscheck.outcome import Remark
from meldpath.crosscheck.questions.question import Function, Keywords, Question, Trial

Returns = Literal["answer", "model", "optimum", "solutions", "graph"]
_MODELS = "model", "optimum", "solutions"


class Right(NamedTuple):
    """What the reference gave."""

    answer: Any
    """If it gave a model, this comes of solving that."""
    cp: Any = None
    pair: Any = None
    """A model of the right solutions, and its variables. For an optimum, those are the best."""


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


@dataclass(frozen=True)
class Marker:
    """A teacher's slips are refused when it is made, before any student meets them."""

    question: Question
    rules: Any
    reference: Function | None = None
    variant: bool = False
    """Whether the reference is a user's, and so may have other rules."""
    returns: Returns = "answer"
    referee: Function | None = None
    uses: Collection[str] = ()

    def __post_init__(self) -> None:
        one_of(self.returns, "returns", get_args(Returns))
        for name, value in ("reference", self.reference), ("referee", self.referee):
            if not (value is None or callable(value)):
                raise InputError(f"{name} must be a function, not {type(value).__name__}")
        is_special = self.question.function in (mahjong.shanten, mahjong.waits)
        if self.referee and (self.returns == "graph" or (self.returns == "model" and is_special)):
            raise InputError(f'returns="{self.returns}" gives no answer for a referee to look at')
        if self.returns == "graph" and self.question.function is not lianliankan.find_path:
            raise InputError(f'returns="graph" is for find_path, not for {self.question.name}')
        if self.uses and self.returns not in _MODELS:
            raise InputError(f'uses= is for models, and returns="{self.returns}" asks for none')
        for kind in self.uses:
            one_of(kind, "each kind in uses=", self.module().KINDS)

    def module(self) -> Any:
        """It has `right` and `mark`. Only those for models and graphs load a solver's library."""
        name = {"answer": "answers", "graph": "graphs"}.get(self.returns, "models")
        return import_module(f"meldpath.crosscheck.marking.{name}")

    def ask_reference(self, *args: Any, **keywords: Any) -> Any:
        if self.reference:
            return self.reference(*args, **keywords)
        return self.question.answer((*args, Keywords(keywords)), self.rules)

    def right(self, expected: Any) -> Right:
        """A reference may return a model or a graph, as the student does. That is then solved."""
        found: Right = self.module().right(self.question, self.returns, expected)
        if holds_a_model(found.answer):
            raise InputError(
                f'the reference returns a model in a way that returns="{self.returns}" cannot take'
            )
        return found

    def identity(self, returned: Any, right: Right) -> str | None:
        """Where a model's solutions are checked, the answer is the model and not what it gives."""
        checks_solutions = self.returns in _MODELS and (right.pair or self.referee)
        return self.module().digest(returned) if checks_solutions else None


class Attempt(NamedTuple):
    """What a function returned for one input, and all that it is held against."""

    marker: Marker
    trial: Trial
    right: Right
    deadline: Deadline
    reverse: bool
    """Whether to exchange `minimize` and `maximize` in the model."""


def holds_a_model(value: Any) -> bool:
    if isinstance(value, tuple | list):  # Such as a model, its variables and more.
        return any(map(_is_a_model, value[:3]))
    return _is_a_model(value)


def _is_a_model(value: Any) -> bool:
    """Told by its class, so that no solver has to be loaded."""
    classes = {kind.__name__ for kind in type(getattr(value, "cp", value)).__mro__}
    is_cpmpy = "Model" in classes and hasattr(value, "constraints")
    return is_cpmpy or bool(classes & {"CpModel", "DiGraph", "LinkGraph"})
