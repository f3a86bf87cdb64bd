"""Branching heuristics: which variable to decide next."""

from collections import Counter
from collections.abc import Callable, Iterable
from typing import Any

from ortools.sat.python.cp_model import IntVar

from meldpath.core.arguments import one_of
from meldpath.core.errors import InputError, quoted
from meldpath.lab import parts
from meldpath.lab.given import Given
from meldpath.lab.nesting import Nesting
from meldpath.lab.tracing.steps import Journal
from meldpath.lab.tracing.values import Values, span

Undecided = dict[int, Values]  # The domains that still have several values, by variable.
VariableOrder = Callable[[Undecided], int]
Score = Callable[[int, Values], float]  # The least is decided next, and the earliest of equals.

_OF_STRATEGY = {
    "CHOOSE_FIRST": "input",
    "CHOOSE_MIN_DOMAIN_SIZE": "smallest-domain",
    "CHOOSE_MAX_DOMAIN_SIZE": "largest-domain",
    "CHOOSE_LOWEST_MIN": "lowest-min",
    "CHOOSE_HIGHEST_MAX": "highest-max",
}


def variable_order_for(order: Any, source: Given, journal: Journal, goal: str) -> VariableOrder:
    model = journal.model
    constraints_on = Counter(v for each in model.constraints for v in parts.variables_in(each))
    scores: dict[str, Score] = {
        "input": lambda variable, values: 0,
        "smallest-domain": lambda variable, values: values.size,
        "largest-domain": lambda variable, values: -values.size,
        "lowest-min": lambda variable, values: values.min,
        "highest-max": lambda variable, values: -values.max,
        "most-constrained": lambda variable, values: -constraints_on[variable],
        "most-failed": lambda variable, values: values.size / (1 + journal.failures_of[variable]),
    }
    own_variables = source.variable_count()

    def by_default(undecided: Undecided) -> int:
        for strategy in model.strategies:
            if left := _left_of(strategy, undecided):
                return _least(scores[_OF_STRATEGY[strategy.variable_order]], left)
        # The helper variables of CPMpy come after the user's own, and are decided last.
        own = {v: values for v, values in undecided.items() if v < own_variables}
        # To prove an optimum is to fail in every other branch, so the sooner the better.
        return _least(scores["most-failed" if goal == "best" else "input"], own or undecided)

    if order is None:
        return by_default
    if callable(order):
        return lambda undecided: _asked(order, undecided, source)
    if isinstance(order, Iterable) and not isinstance(order, str):
        listed = [_index(x, source) for x in Nesting(source, order, "variable_order").members]
        return lambda undecided: next((v for v in listed if v in undecided), min(undecided))
    score = scores[one_of(order, "variable_order", scores)]
    return lambda undecided: _least(score, undecided)


def _least(score: Score, undecided: Undecided) -> int:
    return min(undecided, key=lambda variable: score(variable, undecided[variable]))


def _left_of(strategy: parts.Strategy, undecided: Undecided) -> Undecided:
    """Its undecided variables in its own order, with the values of its expressions, such as -x."""
    left: Undecided = {}
    for item in strategy.items:
        for variable, factor in item.terms:
            if variable in undecided and variable not in left:
                constant = span(item.constant, item.constant)
                left[variable] = undecided[variable].times(factor).plus(constant)
    return left


def _asked(order: Callable[[Any], Any], undecided: Undecided, model: Given) -> int:
    chosen = order({variable: values.plain() for variable, values in undecided.items()})
    variable = _index(chosen, model)
    if variable not in undecided:
        raise InputError(f"variable_order chose {quoted(chosen)}, which has only one value left")
    return variable


def _index(variable: Any, model: Given) -> int:
    """Of a variable, which may be given as its index."""
    own = model.expression(variable)
    if isinstance(own, IntVar):
        return own.index
    if hasattr(own, "__index__") and 0 <= own.__index__() < len(model.cp.proto.variables):
        return own.__index__()
    raise InputError(f"variable_order: {quoted(variable)} is not a variable of this model")
