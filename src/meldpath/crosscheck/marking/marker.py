"""Marks what a function returned, in the way that `returns=` names."""

from collections.abc import Collection
from dataclasses import dataclass
from importlib import import_module
from typing import Any, get_args

from meldpath import lianliankan, mahjong
from meldpath.core.arguments import Deadline, one_of
from meldpath.core.errors import InputError
from meldpath.crosscheck.marking import answers
from meldpath.crosscheck.marking.mark import InvalidReferee, Mark, Returns, Right
from meldpath.crosscheck.questions.question import Args, Function, Question, Trial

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
    reverse: bool = False
    """Whether to exchange `minimize` and `maximize` in each model."""

    def __post_init__(self) -> None:
        one_of(self.returns, "returns", get_args(Returns))
        for name, value in ("reference", self.reference), ("referee", self.referee):
            if not (value is None or callable(value)):
                raise InputError(f"{name} must be a function, not {type(value).__name__}")
        if self.referee and (self.returns == "graph" or self._has_a_model_of_its_own):
            raise InputError(f'returns="{self.returns}" gives no answer for a referee to look at')
        if self.returns == "graph" and self.question.function is not lianliankan.find_path:
            raise InputError(f'returns="graph" is for find_path, not for {self.question.name}')
        if self.uses and self.returns not in _MODELS:
            raise InputError(f'uses= is for models, and returns="{self.returns}" asks for none')
        if self.uses:
            from meldpath.crosscheck.marking.returned import KINDS

            for kind in self.uses:
                one_of(kind, "each kind in uses=", KINDS)

    @property
    def _has_a_model_of_its_own(self) -> bool:
        is_special = self.question.function in (mahjong.shanten, mahjong.waits)
        return is_special and self.returns == "model"

    def load(self) -> None:
        """Imports what marking needs, so that each fork of this process has it already."""
        if self.returns != "answer":
            name = "graphs" if self.returns == "graph" else "models"
            import_module(f"meldpath.crosscheck.marking.{name}")

    def ask_reference(self, *args: Any) -> Any:
        return self.reference(*args) if self.reference else self.question.answer(args, self.rules)

    def right(self, expected: Any) -> Right:
        """A reference may return a model or a graph, as the student does. That is then solved."""
        if self.returns == "answer":
            if answers.holds_a_model(expected):
                raise InputError(
                    'the reference returns a model, so say returns="model" or the like'
                )
            return Right(expected)
        if self.returns == "graph":
            from meldpath.crosscheck.marking import graphs

            return graphs.right(expected)
        from meldpath.crosscheck.marking import models

        return models.right(self.question, self.returns, expected)

    def mark(self, args: Args, right: Right, returned: Any, deadline: Deadline) -> Mark:
        try:
            trial = Trial(args, self.rules, right.answer, returned, self.variant)
            return self._mark(trial, right, deadline)
        except InvalidReferee as error:
            raise InputError(str(error)) from None

    def _mark(self, trial: Trial, right: Right, deadline: Deadline) -> Mark:
        if self.returns == "answer":
            return answers.mark(self.question, self.referee, trial)
        if self.returns == "graph":
            from meldpath.crosscheck.marking import graphs

            return graphs.mark(trial)
        from meldpath.crosscheck.marking import models

        marking = models.Marking(self.question, trial, right, self.referee, deadline, self.reverse)
        return marking.mark(self.returns, self.uses)

    def identity(self, returned: Any, right: Right) -> str | None:
        """Where a model's solutions are checked, the answer is the model and not what it gives."""
        if self.returns not in _MODELS or (right.variables is None and self.referee is None):
            return None
        from meldpath.crosscheck.marking.returned import digest

        return digest(returned)
