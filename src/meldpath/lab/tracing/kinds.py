"""For each kind of constraint: which items it has, and which propagator reasons about them."""

from collections.abc import Callable
from functools import partial
from typing import assert_never

from meldpath.lab import parts
from meldpath.lab.parts import ZERO, Sum
from meldpath.lab.tracing.items import Item, items_of
from meldpath.lab.tracing.propagators import (
    arithmetic,
    circuits,
    matching,
    scheduling,
    sums,
    tables,
)
from meldpath.lab.tracing.values import Items, Values

Propagator = Callable[[Items], Items]

_FUNCTIONS = {
    "max": arithmetic.maximum,
    "product": arithmetic.multiplication,
    "div": arithmetic.division,
    "mod": arithmetic.modulo,
}


def propagator_for(statement: parts.Statement, by_bounds: bool) -> tuple[list[Item], Propagator]:
    summing = sums.sum_by_bounds if by_bounds else sums.sum_by_values
    match statement:
        case parts.Linear() | parts.Boolean():
            ((total, allowed),) = parts.linears(statement)
            terms = [Sum((term,)) for term in total.terms if term[1]]
            if total.constant or not terms:
                terms.append(Sum((), total.constant))
            # For <=, >= and !=, the bounds already tell exactly which values have a support.
            if parts.as_comparison(allowed)[0] in ("<=", ">=", "!="):
                summing = sums.sum_by_bounds
            return items_of(terms), partial(summing, allowed=Values(allowed))
        case parts.Automaton(
            (), start, accepting
        ):  # With no item, nothing could say that it fails.
            return propagator_for(ZERO.equals(int(start not in accepting)), by_bounds)
        case parts.Arithmetic("min", target, arguments):  # It says that -y = max(-a, -b).
            return items_of([ZERO - x for x in (target, *arguments)]), arithmetic.maximum
        case parts.Arithmetic(operator):
            propagator: Propagator = _FUNCTIONS[operator]
        case parts.AllDifferent():
            propagator = matching.all_different
        case parts.Inverse():
            propagator = matching.inverse
        case parts.Table(_, rows, forbidden):
            table = tables.forbidden_table if forbidden else tables.allowed_table
            propagator = partial(table, rows=rows)
        case parts.Element():
            propagator = tables.element
        case parts.Automaton():
            propagator = partial(tables.automaton, machine=statement)
        case parts.Circuit():
            propagator = partial(circuits.circuit, graph=statement, choices=statement.choices())
        case parts.Interval():
            propagator = partial(sums.interval, summing=summing)
        case parts.NoOverlap(axes):
            propagator = scheduling.no_overlap if len(axes) == 1 else scheduling.no_overlap_2d
        case parts.Cumulative():
            propagator = scheduling.cumulative
        case parts.Reservoir(_, least, most):
            propagator = partial(scheduling.reservoir, least=least, most=most)
        case _:
            assert_never(statement)
    return items_of(statement), propagator
