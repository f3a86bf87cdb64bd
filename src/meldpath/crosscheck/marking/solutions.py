"""Holds a model's solutions against a list, the reference's model, or a referee."""

from dataclasses import dataclass, replace
from functools import partial
from random import Random
from typing import NamedTuple

from ortools.sat.python.cp_model import CpModel, CpSolver

from meldpath.core.arguments import Deadline
from meldpath.core.errors import counted
from meldpath.crosscheck.marking import evidence
from meldpath.crosscheck.marking.answers import objection
from meldpath.crosscheck.marking.mark import Mark, Right, WrongKind
from meldpath.crosscheck.marking.objectives import at_its_best, without_objective
from meldpath.crosscheck.marking.returned import Pair, Values, values_of
from meldpath.crosscheck.questions import forms
from meldpath.crosscheck.questions.question import Args, Function
from meldpath.crosscheck.report import CutShort, Words
from meldpath.lab.solve import solutions, solve

_SAMPLES = 40
_MOST_REFEREED = 300  # Past so many solutions, a referee sees only some.


def first_solution(pair: Pair, deadline: Deadline) -> Values | None:
    found = solutions(pair.cp, pair.variables, limit=1, time_limit=deadline.left())
    return found[0] if found else None


@dataclass(frozen=True)
class Solutions:
    pair: Pair
    right: Right
    args: Args
    referee: Function | None
    deadline: Deadline

    def __post_init__(self) -> None:
        if self.right.variables is not None:
            self._require_as_many(len(self.right.variables))

    def _require_as_many(self, count: int) -> None:
        if count != len(self.pair.variables):
            raise WrongKind(
                f"a solution here has {counted(count, 'value')}, "
                f"but you returned {counted(len(self.pair.variables), 'variable')}"
            )

    def all_right(self) -> Mark:
        """The model may lack solutions, as it does once its symmetry is broken."""
        is_proved = True
        if self.right.variables is not None:
            theirs = Pair(self.right.cp, self.right.variables)
            found = one_way(self.pair, theirs, time_limit=self.deadline.left())
            if found.values is not None:
                return self._too_loose(found.values)
            is_proved = found.proved
        if self.referee:
            listed = self._listed(_MOST_REFEREED + 1)
            if len(listed) > _MOST_REFEREED:
                listed += samples(self.pair, self.deadline)
                is_proved = False
            for values in listed:
                if objection(self.referee, self.args, values):
                    return self._too_loose(values)
        return Mark(True, remarks=frozenset(["all solutions" if is_proved else "some solutions"]))

    def all_right_at_best(self, cp: CpModel, solver: CpSolver) -> Mark:
        """Only the optimal solutions count, and those must be optimal for the reference too."""
        best = at_its_best(cp, solver)
        if best is None:  # Then only the solution in hand is known to be optimal.
            best = without_objective(cp)
            for variable in self.pair.variables:
                best.add(variable == solver.value(variable))
        right = self.right
        if right.variables is not None and right.best is not None:
            right = Right(right.answer, *Pair(right.cp, right.variables).on(right.best))
        mark = replace(self, pair=self.pair.on(best), right=right).all_right()
        if mark.fault is None:
            return mark
        fault = mark.fault.replace("is a solution", "is an optimal solution")
        return mark._replace(fault=fault)

    def just_the_right_ones(self) -> Mark:
        if self.right.variables is None:
            return self._just_the_listed_ones()
        mark = replace(self, referee=None).all_right()
        if mark.fault:
            return mark._replace(evidence=self._too_loose(mark.actual).evidence)
        theirs = Pair(self.right.cp, self.right.variables)
        found = one_way(theirs, self.pair, time_limit=self.deadline.left())
        if found.values is not None:
            return self._too_tight(found.values)._replace(
                shown=(found.values, Words("no such solution"))
            )
        return mark if found.proved else Mark(True, remarks=frozenset(["some solutions"]))

    def _just_the_listed_ones(self) -> Mark:
        expected = set(map(values_of, forms.items_of(self.right.answer)))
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
        return solutions(*self.pair, limit=most, time_limit=self.deadline.left())

    def _too_loose(self, values: Values) -> Mark:
        """The reference's constraints are the teacher's secret, so only a referee says why."""

        def why_not(seconds: float) -> str:
            return objection(self.referee, self.args, values) or ""

        named = evidence.named(self.pair.variables, values)
        fault = f"your model is too loose: {named} is a solution, but should not be"
        return Mark(values, fault, why_not, shown=(Words("no such solution"), values))

    def _too_tight(self, values: Values) -> Mark:
        named = evidence.named(self.pair.variables, values)
        fault = f"your model is too tight: {named} should be a solution, but is not"
        return Mark(values, fault, partial(evidence.forbidden, *self.pair, values))


def samples(pair: Pair, deadline: Deadline) -> list[Values]:
    """Solutions that lie far apart. Those that are listed first differ only in a few values."""
    rng, found = Random(0), []
    copy = pair.on(without_objective(pair.cp))
    for seed in range(_SAMPLES):
        copy.cp.clear_hints()  # type: ignore[no-untyped-call]
        for index, variable in enumerate(copy.cp.proto.variables):
            low, high = min(variable.domain), max(variable.domain)
            value = rng.choice([low, high, rng.randint(low, high), rng.randint(low, high)])
            copy.cp.add_hint(copy.cp.get_int_var_from_proto_index(index), value)
        solver = solve(copy.cp, time_limit=deadline.left(), random_seed=seed)
        assert solver is not None
        found.append(tuple(map(solver.value, copy.variables)))
    return found


class _Found(NamedTuple):
    values: Values | None
    proved: bool


def one_way(a: Pair, b: Pair, time_limit: float) -> _Found:
    """A solution of one model that another forbids, by trying them."""
    deadline = Deadline(time_limit)
    listed = solutions(*a, limit=_SAMPLES + 1, time_limit=deadline.left())
    is_whole = len(listed) <= _SAMPLES
    for values in listed if is_whole else listed + samples(a, deadline):
        copy = b.on(without_objective(b.cp))
        for variable, value in zip(copy.variables, values):
            copy.cp.add(variable == value)
        if solve(copy.cp, time_limit=deadline.left()) is None:
            return _Found(values, True)
    return _Found(None, is_whole)
