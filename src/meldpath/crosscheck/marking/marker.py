"""Marks what a function returned, in the way that `returns=` names."""

from collections.abc import Collection
from dataclasses import dataclass
from importlib import import_module
from typing import Any, get_args

from meldpath import lianliankan, mahjong
from meldpath.core.arguments import Deadline, one_of
from meldpath.core.errors import InputError
from meldpath.crosscheck.marking.answers import holds_a_model
from meldpath.crosscheck.marking.mark import Attempt, Mark, Returns, Right
from meldpath.crosscheck.questions.question import Args, Function, Keywords, Question, Trial

_MODELS = "model", "optimum", "solutions"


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

    def mark(
        self, args: Args, right: Right, returned: Any, deadline: Deadline, reverse: bool
    ) -> Mark:
        trial = Trial(args, self.rules, right.answer, returned, self.variant)
        attempt = Attempt(
            self.question, self.returns, trial, right, self.referee, self.uses, deadline, reverse
        )
        found: Mark = self.module().mark(attempt)
        return found

    def identity(self, returned: Any, right: Right) -> str | None:
        """Where a model's solutions are checked, the answer is the model and not what it gives."""
        checks_solutions = self.returns in _MODELS and (right.pair or self.referee)
        return self.module().digest(returned) if checks_solutions else None
