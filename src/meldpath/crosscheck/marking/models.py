"""Marks a model by solving it. One with a solution too many is *too loose*, and one that lacks a
solution is *too tight*.
"""

import math
from collections.abc import Collection
from dataclasses import dataclass
from functools import partial
from numbers import Real
from typing import Any

from ortools.sat.python.cp_model import CpModel

from meldpath import lianliankan, mahjong
from meldpath.core.arguments import Deadline
from meldpath.core.errors import InputError, counted
from meldpath.crosscheck.marking import evidence, waits
from meldpath.crosscheck.marking.mark import Mark, Returns, Right, WrongKind
from meldpath.crosscheck.marking.objectives import (
    at_its_best,
    best_of,
    objective_of,
    the_other_way,
    without_objective,
)
from meldpath.crosscheck.marking.returned import (
    Pair,
    has_kind,
    has_variables,
    lone_model,
    pair_of,
    values_of,
)
from meldpath.crosscheck.marking.solutions import Solutions, first_solution
from meldpath.crosscheck.questions import forms
from meldpath.crosscheck.questions.board_judges import link_verdicts
from meldpath.crosscheck.questions.question import Function, Question, Trial
from meldpath.lab.given import given, is_model
from meldpath.lab.solve import solve


def right(question: Question, returns: Returns, expected: Any) -> Right:
    """What the reference gave. A fault in it is the teacher's, and so is an InputError."""
    if not is_model(expected):
        _require_an_answer(returns, expected)
        return Right(expected)
    try:
        if returns == "model" and question.function is mahjong.waits:
            model, draw = waits.draws_of(expected)
            return Right(waits.drawn(model, draw, Deadline())[0], model.cp)
        cp, variables = pair_of(expected) if has_variables(expected) else (given(expected).cp, None)
    except WrongKind as error:
        raise InputError(f"the reference must {error}") from None

    is_shanten = returns == "model" and question.function is mahjong.shanten
    if returns == "optimum" or is_shanten:
        if not cp.has_objective():
            raise InputError("for this check, the reference's model needs an objective")
        solver = solve(cp)
        if solver is None:
            return Right(None, cp, None if is_shanten else variables)
        if is_shanten:
            return Right(best_of(cp, solver) - 1, cp)
        return Right(best_of(cp, solver), cp, variables, at_its_best(cp, solver))
    if variables is not None:
        return Right(first_solution(Pair(cp, variables), Deadline()), cp, variables)
    if returns == "solutions":
        raise InputError("for this check, the reference must return its variables with its model")
    return Right(solve(without_objective(cp)) is not None, cp)


def _require_an_answer(returns: Returns, expected: Any) -> None:
    best = forms.plain(expected)
    is_a_best = best is None or (isinstance(best, Real) and math.isfinite(best))
    if returns == "optimum" and not is_a_best:
        raise InputError(
            'for returns="optimum" the reference must give the best value, or None if there is no '
            f"solution; not {forms.described(expected)}"
        )
    if returns == "solutions":
        try:
            set(map(values_of, forms.items_of(expected)))
        except forms.MALFORMED as error:
            raise InputError(
                'for returns="solutions" the reference must give every solution, each a tuple of '
                f"whole numbers ({error})"
            ) from None


@dataclass(frozen=True)
class Marking:
    """Of one model, on one input."""

    question: Question
    trial: Trial
    right: Right
    referee: Function | None
    deadline: Deadline
    reverse: bool

    def mark(self, returns: Returns, uses: Collection[str]) -> Mark:
        try:
            self._require(uses)
            if returns == "solutions":
                return self._solutions().just_the_right_ones()
            if returns == "optimum":
                return self._optimum(forms.plain(self.right.answer))
            if self.question.function is mahjong.shanten:
                return self._shanten()
            if self.question.function is mahjong.waits:
                return waits.mark(self.trial, self.deadline)
            return self._feasibility()
        except InputError as error:  # Such as an empty domain, or another model's variable.
            return Mark(error, f"your model cannot be solved: {error}")

    def _require(self, uses: Collection[str]) -> None:
        """An input may be so small that even the reference's model does without a kind."""
        for kind in uses if is_model(self.trial.actual) else ():
            is_needed = self.right.cp is None or has_kind(self.right.cp, kind)
            if is_needed and not has_kind(given(self.trial.actual).cp, kind):
                raise WrongKind(
                    f"your model must use a constraint of the kind {kind}, but has none"
                )

    def _solutions(self) -> Solutions:
        pair = pair_of(self.trial.actual)
        return Solutions(pair, self.right, self.trial.args, self.referee, self.deadline)

    def _parts(self) -> tuple[CpModel, Solutions | None]:
        """The model; and its solutions, if there is something to hold them against."""
        if self.right.variables is None and self.referee is None:
            return lone_model(self.trial.actual), None
        solutions = self._solutions()
        return solutions.pair.cp, solutions

    def _feasibility(self) -> Mark:
        cp, solutions = self._parts()
        cp = without_objective(cp)
        solver = solve(cp, time_limit=self.deadline.left())
        if self.right.variables is None:
            should_have_one = bool(forms.plain(self.right.answer))
        else:
            should_have_one = self.right.answer is not None
        is_link = self.question.function is lianliankan.find_path
        yes, no = (
            link_verdicts(self.trial._replace(expected=should_have_one))
            if is_link
            else self.question.verdicts
        )
        if solver is None:
            fault = f"your model has no solution, but {yes}" if should_have_one else None
            return Mark(False, fault, partial(evidence.conflict, cp))
        if not should_have_one:
            witness = partial(evidence.solution, cp, solver)
            return Mark(True, f"your model has a solution, but {no}", witness)
        return solutions.all_right() if solutions else Mark(True)

    def _optimum(self, right: Any) -> Mark:
        cp, solutions = self._parts()
        if not cp.has_objective():
            raise WrongKind("your model has no objective; give it one with minimize or maximize")
        cp = the_other_way(cp) if self.reverse else cp
        solver = solve(cp, time_limit=self.deadline.left())
        if solver is None:
            fault = f"your model is too tight: it has no solution, but {right} can be reached"
            return Mark(None, None if right is None else fault, partial(evidence.conflict, cp))

        best, maximise = best_of(cp, solver), objective_of(cp)[1]
        witness = partial(evidence.solution, cp, solver)
        if right is None:
            fault = "your model is too loose: it has a solution, but this input should have none"
            return Mark(best, fault, witness)
        if forms.equal(right, best):
            return (
                solutions.all_right_at_best(cp, solver)._replace(actual=best)
                if solutions
                else Mark(best)
            )
        if (best > right) == maximise:
            fault = f"your model is too loose: it reaches {best}, but the best is {right}"
            return Mark(best, fault, witness)
        fault = f"your model is too tight: its best is {best}, but {right} can be reached"
        return Mark(best, fault, partial(evidence.out_of_reach, cp, right))

    def _shanten(self) -> Mark:
        """The model counts the missing tiles, which are one more than the shanten."""
        right = None if self.right.answer is None else forms.whole(self.right.answer)
        mark = self._optimum(None if right is None else right + 1)
        if mark.fault and objective_of(lone_model(self.trial.actual))[1]:
            raise WrongKind(
                "your model maximises its objective; it must minimise the missing tiles"
            )
        shanten = None if mark.actual is None else round(mark.actual) - 1
        if mark.fault is None:
            return Mark(shanten)

        def in_words(shanten: int | None) -> str:
            if shanten is None:
                return "no solution"
            return f"a shanten of {shanten} ({counted(shanten + 1, 'missing tile')})"

        how = mark.fault.partition(":")[0]
        fault = f"{how}: it gives {in_words(shanten)}, but should give {in_words(right)}"
        return Mark(shanten, fault, mark.evidence)
