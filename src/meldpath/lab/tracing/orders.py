"""Branching heuristics: which variable to decide next, and which of its values to try first."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from typing import Any

from ortools.sat.python.cp_model import IntVar

from meldpath.core.arguments import one_of
from meldpath.core.errors import InputError, quoted
from meldpath.lab.given import Given
from meldpath.lab.nesting import Nesting
from meldpath.lab.tracing.filters import Filter

Undecided = dict[int, frozenset[int]]  # The domains that still have several values, by variable.
VariableOrder = Callable[[Undecided], int]
ValueOrder = Callable[[int, frozenset[int]], list[int]]


def variable_order(order: Any, model: Given, filters: Sequence[Filter]) -> VariableOrder:
    """Each named order takes the variable with the least score, and the earliest of equals."""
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


def value_order(order: Any) -> ValueOrder:
    if callable(order):
        return lambda variable, values: _each_once(order(variable, values), values)
    named: dict[str, ValueOrder] = {
        "min": lambda variable, values: sorted(values),
        "max": lambda variable, values: sorted(values, reverse=True),
        "middle": _from_the_middle,
    }
    return named[one_of(order, "value_order", named)]


def _from_the_middle(variable: int, values: frozenset[int]) -> list[int]:
    middle = (min(values) + max(values)) / 2
    return sorted(values, key=lambda value: (abs(value - middle), value))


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
    return [int(value) for value in listed]
