"""Marks a model by solving it. One with a solution too many is *too loose*, and one that lacks a
solution is *too tight*.
"""

import math
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import partial
from numbers import Real
from typing import Any

from meldpath.core.errors import InputError, counted
from meldpath.core.tiles import TILES, Tile
from meldpath.crosscheck.functions import evidence
from meldpath.crosscheck.functions.evidence import objective_of
from meldpath.crosscheck.questions import forms, hand_judges
from meldpath.crosscheck.questions.board_judges import link_verdicts
from meldpath.crosscheck.questions.question import Args, Mark, Marker, Question, Trial, WrongKind
from meldpath.lab import solve as cpsat
from meldpath.lab.given import Given, given, is_model
from meldpath.lianliankan import find_path
from meldpath.mahjong import shanten, waits

Seconds = float | None


class WrongReference(Exception):
    """The reference's answer is not what `returns=` needs, which is no fault of the student's."""


def within(seconds: Seconds, marker: Callable[[Trial, Seconds], Mark]) -> Marker:
    def mark(trial: Trial) -> Mark:
        try:
            return marker(trial, seconds)
        except WrongReference as error:
            raise InputError(str(error)) from None
        except InputError as error:  # Such as an empty domain, or another model's variable.
            return Mark(error, f"your model cannot be solved: {error}")

    return mark


def _model(returned: Any) -> Given:
    if is_model(returned):
        return given(returned)
    if isinstance(returned, tuple) and any(map(is_model, returned)):
        raise WrongKind("you returned a tuple, but this check asks for the CpModel alone")
    raise WrongKind(f"return the CpModel unsolved, not {forms.described(returned)}")


def _model_and(returned: Any, what: str) -> tuple[Given, Any]:
    is_pair = isinstance(returned, tuple | list) and len(returned) == 2
    if not (is_pair and is_model(returned[0])):
        found = "the model alone" if is_model(returned) else forms.described(returned)
        raise WrongKind(f"return two things, the CpModel unsolved and {what}; not {found}")
    return given(returned[0]), returned[1]


def solved(expected: Any, returns: str) -> Any:
    """A reference's answer. If that is a model, or a model and its variables, it is solved."""
    is_pair = isinstance(expected, tuple | list) and len(expected) == 2
    model = expected[0] if is_pair else expected
    if not is_model(model):
        return expected
    if returns == "solutions" and is_pair:
        return cpsat.solutions(model, list(_flat(expected[1], given(model))))
    if returns == "model":
        return bool(cpsat.solutions(model, [], limit=1))
    if returns != "optimum" or not given(model).cp.has_objective():
        needed = "an objective" if returns == "optimum" else "a list of its variables"
        raise InputError(f"for this check, the reference's model needs {needed}")
    cp = given(model).cp
    solver = cpsat.solve(cp)
    return None if solver is None else _best(cp, solver)


def feasibility(question: Question, trial: Trial, seconds: Seconds) -> Mark:
    cp = _model(trial.actual).cp.clone()
    cp.clear_objective()  # type: ignore[no-untyped-call]
    solver = cpsat.solve(cp, time_limit=seconds)
    if (solver is not None) == bool(forms.plain(trial.expected)):
        return Mark(solver is not None)
    yes, no = link_verdicts(trial) if question.function is find_path else question.verdicts
    if solver is None:
        why_not = partial(evidence.conflict, cp, seconds)
        return Mark(False, f"your model has no solution, but {yes}", why_not)
    witness = partial(evidence.solution, cp, solver)
    return Mark(True, f"your model has a solution, but {no}", witness)


def optimum(trial: Trial, seconds: Seconds) -> Mark:
    right = _best_value(trial.expected)
    cp = _model(trial.actual).cp
    if not cp.has_objective():
        raise WrongKind("your model has no objective; give it one with minimize or maximize")
    solver = cpsat.solve(cp, time_limit=seconds)
    if solver is None:
        fault = f"your model is too tight: it has no solution, but {right} can be reached"
        return Mark(None, None if right is None else fault, partial(evidence.conflict, cp, seconds))

    best, maximise = _best(cp, solver), objective_of(cp)[1]
    witness = partial(evidence.solution, cp, solver)
    if right is None:
        fault = "your model is too loose: it has a solution, but this input should have none"
        return Mark(best, fault, witness)
    if forms.equal(right, best):
        return Mark(best)
    if (best > right) == maximise:
        fault = f"your model is too loose: it reaches {best}, but the best is {right}"
        return Mark(best, fault, witness)
    fault = f"your model is too tight: its best is {best}, but {right} can be reached"
    return Mark(best, fault, partial(evidence.out_of_reach, cp, right, seconds))


def _best_value(expected: Any) -> Any:
    best = forms.plain(expected)
    if best is None or (isinstance(best, Real) and math.isfinite(best)):
        return best
    raise WrongReference(
        'for returns="optimum" the reference must give the best value, or None if there is no '
        f"solution; not {forms.described(expected)}"
    )


def _best(cp: Any, solver: Any) -> Any:
    objective = objective_of(cp)[0]
    is_whole = isinstance(objective, int) or objective.is_integer()
    return solver.value(objective) if is_whole else solver.objective_value


def reversed_optimum(trial: Trial, seconds: Seconds) -> Mark:
    """As if the model minimised what it maximises, or the other way round."""
    cp = _model(trial.actual).cp.clone()
    if cp.has_objective():
        objective, maximise = objective_of(cp)
        (cp.minimize if maximise else cp.maximize)(objective)
    return optimum(trial._replace(actual=cp), seconds)


def read_reference(question: Question, returns: str, expected: Any) -> Any:
    """The right answer, where the reference is written as the student's function should be."""
    if returns == "model" and question.function is waits and _has_draws(expected):
        return drawn_tiles(Trial((), None, (), expected), None).actual
    if returns == "model" and question.function is shanten and is_model(expected):
        missing = solved(expected, "optimum")
        return None if missing is None else missing - 1
    return solved(expected, returns)


def _has_draws(returned: Any) -> bool:
    return is_model(returned[0] if isinstance(returned, tuple | list) and returned else returned)


def missing_tiles(trial: Trial, seconds: Seconds) -> Mark:
    """For `shanten`, whose model counts the missing tiles: one more than the answer."""
    missing = None if trial.expected is None else forms.whole(trial.expected) + 1
    mark = optimum(trial._replace(expected=missing), seconds)
    if mark.fault and objective_of(_model(trial.actual).cp)[1]:
        raise WrongKind("your model maximises its objective; it must minimise the missing tiles")
    shanten = None if mark.actual is None else round(mark.actual) - 1
    return Mark(shanten, mark.fault and f"{mark.fault}, counting missing tiles", mark.evidence)


def drawn_tiles(trial: Trial, seconds: Seconds) -> Mark:
    """For `waits`, whose model has a variable for drawing each tile."""
    returned = trial.actual
    if is_model(returned) and hasattr(returned, "draw"):
        returned = returned, returned.draw
    model, draw = _model_and(returned, "its variable for drawing each tile")
    by_label = draw.items() if hasattr(draw, "items") else enumerate(_flat(draw, model))
    try:
        draw = {hand_judges.tile(label): variable for label, variable in by_label}
    except InputError as error:
        raise WrongKind(f"each key of your draw variables must be a tile: {error}") from None
    # There are only so many ways to draw one tile or none. Any more must draw several.
    found = cpsat.solutions(model, draw, limit=len(TILES) + 2, time_limit=seconds)
    actual = tuple(t for t in TILES if any(values.get(t) for values in found))
    if any(sum(values.values()) > 1 for values in found):
        return Mark(actual, "your model is too loose: it can draw more than one tile at once")
    expected = hand_judges.tiles(trial.expected)
    for tile in TILES:
        if tile in actual and tile not in expected:
            return Mark(actual, f"your model is too loose: it draws {tile}, which it should not")
        if tile in expected and tile not in actual:
            fault = f"your model is too tight: it cannot draw {tile}, which it should"
            if tile not in draw:
                return Mark(actual, fault)
            drawn = [model.expression(draw[tile])]
            return Mark(actual, fault, partial(evidence.forbidden, model.cp, drawn, [1], seconds))
    return Mark(actual)


def solutions(objection: Callable[[Args, Any], str | None], trial: Trial, seconds: Seconds) -> Mark:
    expected = _every_solution(trial.expected)
    model, over = _model_and(trial.actual, "a list of its variables")
    variables = list(_flat(over, model))
    for values in expected:
        if len(values) != len(variables):
            raise WrongKind(
                f"a solution here has {counted(len(values), 'value')}, such as {values}, "
                f"but you returned {counted(len(variables), 'variable')}"
            )
    # With more solutions than are right, one is wrong. So the listing need go no further.
    actual = cpsat.solutions(model, variables, limit=len(expected) + 1, time_limit=seconds)
    extra = [values for values in actual if values not in expected]
    if extra:
        fault = f"your model is too loose: {extra[0]} is a solution, but should not be"
        return Mark(actual, fault, lambda: objection(trial.args, extra[0]) or "")
    missing = sorted(expected - set(actual))
    if missing:
        fault = f"your model is too tight: {missing[0]} should be a solution, but is not"
        own = [model.expression(variable) for variable in variables]
        return Mark(actual, fault, partial(evidence.forbidden, model.cp, own, missing[0], seconds))
    return Mark(actual)


def _every_solution(expected: Any) -> set[tuple[int, ...]]:
    try:
        return set(map(_values, forms.items_of(expected)))
    except forms.MALFORMED as error:
        raise WrongReference(
            'for returns="solutions" the reference must give every solution, each a tuple of '
            f"whole numbers ({error})"
        ) from None


def _members(nested: Any) -> list[Any] | None:
    if isinstance(nested, Mapping):
        return list(nested.values())
    if hasattr(nested, "to_numpy"):
        return list(nested.to_numpy())
    return list(nested) if isinstance(nested, Iterable) and not isinstance(nested, str) else None


def _flat(over: Any, model: Given) -> Iterator[Any]:
    if model.is_expression(over):
        yield over
        return
    if isinstance(over, set | frozenset):
        raise WrongKind("return the variables in a list, since a set has no order")
    members = _members(over)
    if members is None:
        raise WrongKind(f"return the model's variables, not {forms.described(over)}")
    for member in members:
        yield from _flat(member, model)


def _values(solution: Any) -> tuple[int, ...]:
    members = _members(solution)
    if members is None:
        return (solution.index if isinstance(solution, Tile) else forms.whole(solution),)
    return tuple(value for member in members for value in _values(member))
