"""Branching heuristics: which variable to decide next, and which of its values to try first."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from random import Random
from typing import Any

from ortools.sat.python.cp_model import IntVar

from meldpath.core.arguments import one_of
from meldpath.core.errors import InputError, quoted
from meldpath.lab.given import Given
from meldpath.lab.nesting import Nesting
from meldpath.lab.parts import Strategy
from meldpath.lab.tracing.filters import Filter, values_of
from meldpath.lab.tracing.steps import Decision

Undecided = dict[int, frozenset[int]]  # The domains that still have several values, by variable.
VariableOrder = Callable[[Undecided], int]
ValueOrder = Callable[[int, frozenset[int]], list[Decision]]

# The variable with the least score is decided next, and the earliest of equals.
SCORES: dict[str, Callable[[frozenset[int] | set[int]], int]] = {
    "CHOOSE_FIRST": lambda values: 0,
    "CHOOSE_LOWEST_MIN": min,
    "CHOOSE_HIGHEST_MAX": lambda values: -max(values),
    "CHOOSE_MIN_DOMAIN_SIZE": len,
    "CHOOSE_MAX_DOMAIN_SIZE": lambda values: -len(values),
}


def variable_order(
    order: Any, model: Given, filters: Sequence[Filter], strategies: Sequence[Strategy]
) -> VariableOrder:
    if order is None:
        return lambda undecided: _advised(strategies, undecided)
    if callable(order):
        return lambda undecided: _undecided(order(dict(undecided)), undecided, model)
    if isinstance(order, Iterable) and not isinstance(order, str):
        listed = [_index(x, model) for x in Nesting(model, order, "variable_order").members]
        return lambda undecided: next((v for v in listed if v in undecided), min(undecided))
    constraints_on = Counter(variable for each in filters for variable in each.variables)
    scores: dict[str, Callable[[int, frozenset[int]], int]] = {
        "input": lambda variable, values: variable,
        "smallest-domain": lambda variable, values: len(values),
        "largest-domain": lambda variable, values: -len(values),
        "most-constrained": lambda variable, values: -constraints_on[variable],
    }
    score = scores[one_of(order, "variable_order", scores)]
    return lambda undecided: min(undecided, key=lambda v: score(v, undecided[v]))


def _advised(strategies: Sequence[Strategy], undecided: Undecided) -> int:
    """The choice of the model's first strategy that has a variable left to decide."""
    for strategy in strategies:
        items = [item for item in strategy.items if item.terms and item.terms[0][0] in undecided]
        if items:
            score = SCORES[strategy.variable_order]
            return min(items, key=lambda item: score(values_of(item, undecided))).terms[0][0]
    return min(undecided)


def value_order(order: Any, strategies: Sequence[Strategy]) -> ValueOrder:
    if callable(order):
        return lambda v, values: _each(v, _each_once(order(v, values), values))
    coin = Random(0)
    named: dict[str, ValueOrder] = {
        "min": lambda v, values: _each(v, sorted(values)),
        "max": lambda v, values: _each(v, sorted(values, reverse=True)),
        "middle": lambda v, values: _outwards(v, values, (min(values) + max(values)) / 2),
        "median": lambda v, values: _outwards(v, values, sorted(values)[(len(values) - 1) // 2]),
        "lower-half": _halves,
        "upper-half": lambda v, values: _halves(v, values)[::-1],
        "random-half": lambda v, values: coin.sample(_halves(v, values), 2),
    }
    if order is not None:
        return named[one_of(order, "value_order", named)]
    # The least value of -x is at the greatest value of x.
    mirrored = {"min": "max", "max": "min", "lower-half": "upper-half", "upper-half": "lower-half"}
    advised: dict[int, str] = {}
    for strategy in strategies:
        name = strategy.value_order.removeprefix("SELECT_").removesuffix("_VALUE")
        name = name.lower().replace("_", "-")
        for variable, factor in (term for item in strategy.items for term in item.terms):
            advised.setdefault(variable, name if factor > 0 else mirrored.get(name, name))
    return lambda variable, values: named[advised.get(variable, "min")](variable, values)


def _each(variable: int, values: Iterable[int]) -> list[Decision]:
    return [Decision(variable, "=", int(value)) for value in values]


def _outwards(variable: int, values: frozenset[int], middle: float) -> list[Decision]:
    return _each(variable, sorted(values, key=lambda value: (abs(value - middle), value)))


def _halves(variable: int, values: frozenset[int]) -> list[Decision]:
    middle = (min(values) + max(values)) // 2
    return [Decision(variable, "<=", middle), Decision(variable, ">=", middle + 1)]


def _index(variable: Any, model: Given) -> int:
    """Of a variable, which may be given as its index."""
    own = model.expression(variable)
    if isinstance(own, IntVar):
        return own.index
    if hasattr(own, "__index__") and 0 <= own.__index__() < len(model.cp.proto.variables):
        return own.__index__()
    raise InputError(f"variable_order: {quoted(variable)} is not a variable of this model")


def _undecided(chosen: Any, undecided: Undecided, model: Given) -> int:
    variable = _index(chosen, model)
    if variable not in undecided:
        raise InputError(f"variable_order chose {quoted(chosen)}, which has only one value left")
    return variable


def _each_once(ordered: Any, values: frozenset[int]) -> list[int]:
    """Or else the search could miss a solution."""
    listed = list(ordered) if isinstance(ordered, Iterable) else []
    if Counter(listed) != Counter(values):
        raise InputError(
            f"value_order must list each of {sorted(values)} once, not {quoted(listed or ordered)}"
        )
    return listed
