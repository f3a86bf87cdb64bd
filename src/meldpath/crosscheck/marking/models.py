"""Marks a model by solving it. One with a solution too many is *too loose*, and one that lacks a
solution is *too tight*.
"""

import hashlib
import math
from functools import partial
from numbers import Real
from typing import Any

from ortools.sat.cp_model_pb2 import ConstraintProto
from ortools.sat.python.cp_model import CpModel

from meldpath import lianliankan, mahjong
from meldpath.core.arguments import Deadline
from meldpath.core.errors import InputError, counted
from meldpath.crosscheck.marking import evidence, objectives, waits
from meldpath.crosscheck.marking.marker import (
    Attempt,
    Mark,
    RefereesFault,
    Returns,
    Right,
    WrongKind,
)
from meldpath.crosscheck.marking.returned import lone_model, pair_of, values_of
from meldpath.crosscheck.marking.solutions import Solutions
from meldpath.crosscheck.questions import forms
from meldpath.crosscheck.questions.board_judges import link_verdicts
from meldpath.crosscheck.questions.question import Question
from meldpath.lab.given import given, is_model
from meldpath.lab.solve import solve

_FIELDS = ConstraintProto.DESCRIPTOR.oneofs_by_name["constraint"].fields
KINDS = sorted(field.name for field in _FIELDS if field.name != "dummy_constraint")


def digest(returned: Any) -> str | None:
    if not is_model(returned):
        return None
    try:
        return hashlib.sha256(str(given(returned).cp.proto).encode()).hexdigest()
    except InputError:  # Marking will say what is wrong with it.
        return None


def right(question: Question, returns: Returns, expected: Any) -> Right:
    """What the reference gave. A fault in it is the teacher's, and so is an InputError."""
    try:
        return (
            _solved(question, returns, expected)
            if is_model(expected)
            else _plain(returns, expected)
        )
    except WrongKind as error:
        raise InputError(f"the reference must {error}") from None


def _plain(returns: Returns, expected: Any) -> Right:
    best = forms.plain(expected)
    is_a_best = best is None or (isinstance(best, Real) and math.isfinite(best))
    if returns == "optimum" and not is_a_best:
        raise WrongKind(
            f"give the best value, or None if there is no solution; not {forms.described(expected)}"
        )
    try:
        if returns == "solutions":
            set(map(values_of, forms.items_of(expected)))
    except forms.MALFORMED as error:
        raise WrongKind(f"give every solution, each a tuple of whole numbers ({error})") from None
    return Right(expected)


def _solved(question: Question, returns: Returns, expected: Any) -> Right:
    if returns == "model" and question.function is mahjong.waits:
        model, draw = waits.draws_of(expected)
        return Right(waits.drawn(model, draw, Deadline())[0], model.cp)
    is_pair = returns == "solutions" or isinstance(expected, tuple | list)
    pair = pair_of(expected) if is_pair else None
    cp = pair.cp if pair else lone_model(expected)
    is_shanten = returns == "model" and question.function is mahjong.shanten
    if returns != "optimum" and not is_shanten:
        return Right(solve(objectives.without_objective(cp)) is not None, cp, pair)

    if not cp.has_objective():
        raise WrongKind("give its model an objective")
    solver: Any = solve(cp)
    if is_shanten:
        return Right(solver and solver.best - 1, cp)
    if solver and pair:
        pair = pair.on(objectives.at_its_best(cp, solver) or cp)
    return Right(solver and solver.best, cp, pair)


def mark(attempt: Attempt) -> Mark:
    try:
        _require_kinds(attempt)
        if attempt.marker.returns == "solutions":
            return Solutions(attempt, pair_of(attempt.trial.actual)).just_the_right_ones()
        if attempt.marker.returns == "optimum":
            return _optimum(attempt, forms.plain(attempt.right.answer))
        if attempt.marker.question.function is mahjong.shanten:
            return _shanten(attempt)
        if attempt.marker.question.function is mahjong.waits:
            return waits.mark(attempt.trial, attempt.deadline)
        return _feasibility(attempt)
    except RefereesFault:
        raise
    except InputError as error:  # Such as an empty domain, or another model's variable.
        return Mark(error, f"your model cannot be solved: {error}")


def _require_kinds(attempt: Attempt) -> None:
    """An input may be so small that even the reference's model does without a kind."""

    def has(cp: CpModel, kind: str) -> bool:
        return any(getattr(constraint, f"has_{kind}")() for constraint in cp.proto.constraints)

    for kind in attempt.marker.uses:
        is_needed = attempt.right.cp is None or has(attempt.right.cp, kind)
        if is_needed and not has(lone_model(attempt.trial.actual), kind):
            raise WrongKind(f"your model must use a constraint of the kind {kind}, but has none")


def _parts(attempt: Attempt) -> tuple[CpModel, Solutions | None]:
    """The model; and its solutions, if there is something to hold them against."""
    if attempt.right.pair is None and attempt.marker.referee is None:
        return lone_model(attempt.trial.actual), None
    pair = pair_of(attempt.trial.actual)
    return pair.cp, Solutions(attempt, pair)


def _feasibility(attempt: Attempt) -> Mark:
    cp, solutions = _parts(attempt)
    cp = objectives.without_objective(cp)
    solver = solve(cp, time_limit=attempt.deadline.left())
    if (solver is not None) == bool(forms.plain(attempt.right.answer)):
        return solutions.all_right() if solver and solutions else Mark(solver is not None)
    is_link = attempt.marker.question.function is lianliankan.find_path
    yes, no = link_verdicts(attempt.trial) if is_link else attempt.marker.question.verdicts
    if solver is None:
        return Mark(False, f"your model has no solution, but {yes}", partial(evidence.conflict, cp))
    witness = partial(evidence.solution, cp, solver)
    return Mark(True, f"your model has a solution, but {no}", witness)


def _optimum(attempt: Attempt, right: Any) -> Mark:
    cp, solutions = _parts(attempt)
    if not cp.has_objective():
        raise WrongKind("your model has no objective; give it one with minimize or maximize")
    cp = objectives.the_other_way(cp) if attempt.reverse else cp
    solver: Any = solve(cp, time_limit=attempt.deadline.left())
    if solver is None:
        fault = f"your model is too tight: it has no solution, but {right} can be reached"
        return Mark(None, None if right is None else fault, partial(evidence.conflict, cp))

    best, witness = solver.best, partial(evidence.solution, cp, solver)
    if right is None:
        fault = "your model is too loose: it has a solution, but this input should have none"
        return Mark(best, fault, witness)
    if forms.equal(right, best):
        return solutions.all_right_at_best(cp, solver) if solutions else Mark(best)
    if (best > right) == objectives.objective_of(cp)[1]:
        fault = f"your model is too loose: it reaches {best}, but the best is {right}"
        return Mark(best, fault, witness)
    fault = f"your model is too tight: its best is {best}, but {right} can be reached"
    return Mark(best, fault, partial(evidence.out_of_reach, cp, right))


def _shanten(attempt: Attempt) -> Mark:
    """The model counts the missing tiles, which are one more than the shanten."""

    def in_words(shanten: int | None) -> str:
        if shanten is None:
            return "no solution"
        return f"a shanten of {shanten} ({counted(shanten + 1, 'missing tile')})"

    right = None if attempt.right.answer is None else forms.whole(attempt.right.answer)
    found = _optimum(attempt, None if right is None else right + 1)
    shanten = None if found.actual is None else round(found.actual) - 1
    if found.fault is None:
        return Mark(shanten)
    if objectives.objective_of(lone_model(attempt.trial.actual))[1]:
        raise WrongKind("your model maximises its objective; it must minimise the missing tiles")
    how = found.fault.partition(":")[0]
    fault = f"{how}: it gives {in_words(shanten)}, but should give {in_words(right)}"
    return Mark(shanten, fault, found.evidence)
