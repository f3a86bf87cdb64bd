"""Branching heuristics: into which branches to split a domain, and which to try first."""

from collections import Counter
from collections.abc import Callable, Iterable
from random import Random
from typing import Any

from meldpath.core.arguments import one_of
from meldpath.core.errors import InputError, quoted
from meldpath.lab import parts
from meldpath.lab.tracing.steps import Decision
from meldpath.lab.tracing.values import MOST_LISTED, Values

ValueOrder = Callable[[int, Values], Iterable[Decision]]

_NAMES = ["min", "max", "middle", "median", "lower-half", "upper-half", "random-half"]
# The order for x, and that for -x, whose least value is at the greatest value of x.
_OF_STRATEGY = {
    "SELECT_MIN_VALUE": ("min", "max"),
    "SELECT_MAX_VALUE": ("max", "min"),
    "SELECT_MEDIAN_VALUE": ("median", "median"),
    "SELECT_LOWER_HALF": ("lower-half", "upper-half"),
    "SELECT_UPPER_HALF": ("upper-half", "lower-half"),
    "SELECT_RANDOM_HALF": ("random-half", "random-half"),
}


def value_order_for(order: Any, model: parts.Model, cost: parts.Sum) -> ValueOrder:
    """`cost` is what the search brings down."""
    advised = _advice(model, cost) if order is None else {}
    otherwise = order if callable(order) else one_of(order or "min", "value_order", _NAMES)
    coin = Random(0)
    return lambda x, values: _branches(advised.get(x, otherwise), x, values, coin)


def _advice(model: parts.Model, cost: parts.Sum) -> dict[int, str]:
    """The orders that the model suggests, by variable. Each part here overrules the one before."""
    advised = {variable: "max" for variable, weight in cost.terms if weight < 0}
    for constraint in model.constraints:
        if isinstance(constraint.statement, parts.Circuit):  # A tour is built by taking arcs.
            for arc in constraint.statement.arcs:
                advised[arc.taken.variable] = "min" if arc.taken.negated else "max"
    for strategy in reversed(model.strategies):  # The first to list a variable decides it.
        straight, mirrored = _OF_STRATEGY[strategy.value_order]
        for variable, factor in (term for item in strategy.items for term in item.terms):
            advised[variable] = straight if factor > 0 else mirrored
    return advised


def _branches(order: Any, variable: int, values: Values, coin: Random) -> list[Decision]:
    """A wide domain is split, whatever the order."""
    is_wide, is_outwards = values.size > MOST_LISTED, order in ("middle", "median")
    twice_the_middle = 2 * _median(values) if order == "median" else values.min + values.max
    middle = twice_the_middle // 2
    if is_wide and is_outwards:
        first = values.at_most(middle).max
        tests = [("=", first), ("<=", first - 1), (">=", first + 1)]
    elif is_wide or order in ("lower-half", "upper-half", "random-half"):
        tests = [("<=", middle), (">=", middle + 1)]
    elif is_outwards:
        tests = [("=", x) for x in sorted(values, key=lambda x: abs(2 * x - twice_the_middle))]
    else:
        tests = [
            ("=", x) for x in (_listed(order, variable, values) if callable(order) else values)
        ]
    if order in ("max", "upper-half"):
        tests.reverse()
    elif order == "random-half":
        tests = coin.sample(tests, 2)
    return [Decision(variable, sign, value) for sign, value in tests]


def _median(values: Values) -> int:
    below = (values.size - 1) // 2
    for low, high in values.spans:
        if low + below <= high:
            break
        below -= high - low + 1
    return low + below


def _listed(order: Callable[..., Any], variable: int, values: Values) -> Iterable[int]:
    ordered = order(variable, values.plain())
    listed = list(ordered) if isinstance(ordered, Iterable) else []
    if Counter(listed) != Counter(values):  # The search could miss a solution.
        raise InputError(
            f"value_order must list each of {sorted(values)} once, not {quoted(listed or ordered)}"
        )
    return map(int, listed)
