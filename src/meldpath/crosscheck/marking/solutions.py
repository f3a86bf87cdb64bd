"""Holds a model's solutions against a list, the reference's model, or a referee."""

from dataclasses import dataclass
from functools import partial
from typing import Any

from ortools.sat.python.cp_model import CpModel

from meldpath.core.errors import SolveTimeout, counted
from meldpath.crosscheck.marking import evidence, objectives
from meldpath.crosscheck.marking.answers import objection
from meldpath.crosscheck.marking.marker import Attempt, Mark, WrongKind
from meldpath.crosscheck.marking.returned import Pair, Values, values_of
from meldpath.crosscheck.questions import forms
from meldpath.crosscheck.report import CutShort, Words
from meldpath.lab.difference import one_way, samples
from meldpath.lab.solve import solutions

_MOST_LISTED = 300  # For a referee. Past so many solutions, it sees those and a sample of the rest.
_SAMPLES = 40
_NONE_SUCH = Words("no such solution")


@dataclass
class Solutions:
    attempt: Attempt
    pair: Pair
    what: str = "a solution"
    is_proved: bool = True

    def __post_init__(self) -> None:
        if self.attempt.right.pair:
            self._require_as_many(len(self.attempt.right.pair.variables))

    def _require_as_many(self, count: int) -> None:
        if count != len(self.pair.variables):
            raise WrongKind(
                f"a solution here has {counted(count, 'value')}, "
                f"but you returned {counted(len(self.pair.variables), 'variable')}"
            )

    def all_right(self, answer: Any = True) -> Mark:
        """The model may lack solutions, as it does once its symmetry is broken."""
        wrong = self._refused() if self.attempt.marker.referee else None
        if wrong is None and self.attempt.right.pair:
            wrong = self._beyond(self.pair, self.attempt.right.pair, share=1)
        return self._passed(answer) if wrong is None else self._too_loose(wrong)

    def all_right_at_best(self, cp: CpModel, solver: Any) -> Mark:
        best = objectives.at_its_best(cp, solver)
        if best is None:  # Then only the solution in hand is known to be optimal.
            best, self.is_proved = objectives.without_objective(cp), False
            for index, value in enumerate(solver.response_proto.solution):
                best.add(best.get_int_var_from_proto_index(index) == value)
        self.pair, self.what = self.pair.on(best), "an optimal solution"
        return self.all_right(solver.best)

    def just_the_right_ones(self) -> Mark:
        reference = self.attempt.right.pair
        if reference is None:
            return self._just_the_listed_ones()
        has_one = bool(self._listed(1))  # A model that is too slow to solve must not pass untried.
        extra = self._beyond(self.pair, reference, share=1 / 2)
        if extra is not None:
            return self._too_loose(extra)
        missing = self._beyond(reference, self.pair, share=1)
        return self._passed(has_one) if missing is None else self._too_tight(missing)

    def _just_the_listed_ones(self) -> Mark:
        expected = set(map(values_of, forms.items_of(self.attempt.right.answer)))
        for count in set(map(len, expected)):
            self._require_as_many(count)
        # With more solutions than are right, one is wrong. One more shows that the list goes on.
        actual = self._listed(len(expected) + 2)
        if len(actual) == len(expected) + 2:
            actual = CutShort(actual[:-1])
        extra = [values for values in actual if values not in expected]
        missing = sorted(expected - set(actual))
        if not extra and not missing:
            return Mark(actual)
        mark = self._too_loose(extra[0]) if extra else self._too_tight(missing[0])
        return Mark(actual, mark.fault, mark.evidence)

    def _listed(self, most: int) -> list[Values]:
        return solutions(*self.pair, limit=most, time_limit=self.attempt.deadline.left())

    def _refused(self) -> Values | None:
        listed = self._listed(_MOST_LISTED + 1)
        if len(listed) > _MOST_LISTED:
            self.is_proved = False
            listed += samples(self.pair, _SAMPLES, time_limit=self.attempt.deadline.left())
        return next(filter(self._objection, listed), None)

    def _beyond(self, one: Pair, other: Pair, share: float) -> Values | None:
        """A solution of one model that the other forbids. A proof that there is none can take far
        longer than finding one would, so a model does not fail for the want of it.
        """
        try:
            found = one_way(one, other, time_limit=share * self.attempt.deadline.left())
        except SolveTimeout:
            self.is_proved = False
            return None
        self.is_proved &= found.proved
        return found.values

    def _objection(self, values: Values, seconds: float = 0) -> str:
        return objection(self.attempt.marker.referee, self.attempt.trial.args, values) or ""

    def _passed(self, answer: Any) -> Mark:
        return Mark(answer, remarks=["all checked" if self.is_proved else "some checked"])

    def _too_loose(self, values: Values) -> Mark:
        """The reference's constraints are the teacher's secret, so only a referee says why."""
        named = evidence.named(self.pair.variables, values)
        fault = f"your model is too loose: {named} is {self.what}, but should not be"
        return Mark(values, fault, partial(self._objection, values), (_NONE_SUCH, values))

    def _too_tight(self, values: Values) -> Mark:
        named = evidence.named(self.pair.variables, values)
        fault = f"your model is too tight: {named} should be a solution, but is not"
        why_not = partial(evidence.forbidden, *self.pair, values)
        return Mark(values, fault, why_not, (values, _NONE_SUCH))
