"""Branching heuristics: into which branches to split a domain, and which to try first."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from random import Random
from typing import Any

from meldpath.core.arguments import one_of
from meldpath.core.errors import InputError, quoted
from meldpath.lab import parts
from meldpath.lab.tracing.steps import Decision
from meldpath.lab.tracing.values import MOST_LISTED, Values

ValueOrder = Callable[[int, Values], Iterable[Decision]]

# The order for x, and that for -x, whose least value is at the greatest value of x.
_OF_STRATEGY = {
    "SELECT_MIN_VALUE": ("min", "max"),
    "SELECT_MAX_VALUE": ("max", "min"),
    "SELECT_MEDIAN_VALUE": ("median", "median"),
    "SELECT_LOWER_HALF": ("lower-half", "upper-half"),
    "SELECT_UPPER_HALF": ("upper-half", "lower-half"),
    "SELECT_RANDOM_HALF": ("random-half", "random-half"),
}


def value_order_for(order: Any, model: parts.Model, weights: Mapping[int, int]) -> ValueOrder:
    """`weights` has what one more of each variable adds to a cost that the search brings down."""
    if callable(order):
        return lambda variable, values: _as_listed(order, variable, values)
    coin = Random(0)
    named: dict[str, ValueOrder] = {
        "min": _upwards,
        "max": _downwards,
        "middle": lambda v, values: _outwards(v, values, values.min + values.max),
        "median": lambda v, values: _outwards(v, values, 2 * _median(values)),
        "lower-half": _halves,
        "upper-half": lambda v, values: _halves(v, values)[::-1],
        "random-half": lambda v, values: coin.sample(_halves(v, values), 2),
    }
    if order is not None:
        return named[one_of(order, "value_order", named)]
    advised = _advice(model, weights)
    return lambda variable, values: named[advised.get(variable, "min")](variable, values)


def _advice(model: parts.Model, weights: Mapping[int, int]) -> dict[int, str]:
    """The orders that the model suggests, by variable. Each part here overrules the one before."""
    advised = {variable: "max" for variable, weight in weights.items() if weight < 0}
    for constraint in model.constraints:
        if isinstance(constraint.statement, parts.Circuit):  # A tour is built by taking arcs.
            for arc in constraint.statement.arcs:
                advised[arc.taken.variable] = "min" if arc.taken.negated else "max"
    for strategy in reversed(model.strategies):  # The first to list a variable decides it.
        straight, mirrored = _OF_STRATEGY[strategy.value_order]
        for variable, factor in (term for item in strategy.items for term in item.terms):
            advised[variable] = straight if factor > 0 else mirrored
    return advised


def _each(variable: int, values: Iterable[int]) -> Iterable[Decision]:
    return (Decision(variable, "=", int(value)) for value in values)


def _halves(variable: int, values: Values) -> list[Decision]:
    middle = (values.min + values.max) // 2
    return [Decision(variable, "<=", middle), Decision(variable, ">=", middle + 1)]


def _upwards(variable: int, values: Values) -> Iterable[Decision]:
    return _halves(variable, values) if values.size > MOST_LISTED else _each(variable, values)


def _downwards(variable: int, values: Values) -> Iterable[Decision]:
    if values.size > MOST_LISTED:
        return _halves(variable, values)[::-1]
    return _each(variable, sorted(values, reverse=True))


def _outwards(variable: int, values: Values, twice_the_middle: int) -> Iterable[Decision]:
    if values.size > MOST_LISTED:
        first = values.at_most(twice_the_middle // 2).max
        signs = [("=", first), ("<=", first - 1), (">=", first + 1)]
        return [Decision(variable, sign, value) for sign, value in signs]
    return _each(variable, sorted(values, key=lambda value: abs(2 * value - twice_the_middle)))


def _median(values: Values) -> int:
    below = (values.size - 1) // 2
    for low, high in values.spans:
        if low + below <= high:
            break
        below -= high - low + 1
    return low + below


def _as_listed(order: Callable[..., Any], variable: int, values: Values) -> Iterable[Decision]:
    if values.size > MOST_LISTED:
        return _halves(variable, values)
    ordered = order(variable, values.plain())
    listed = list(ordered) if isinstance(ordered, Iterable) else []
    if Counter(listed) != Counter(values):  # The search could miss a solution.
        raise InputError(
            f"value_order must list each of {sorted(values)} once, not {quoted(listed or ordered)}"
        )
    return _each(variable, listed)
