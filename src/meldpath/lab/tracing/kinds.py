"""For each kind of constraint: which items it has, and which propagator reasons about them."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import assert_never

from meldpath.lab import parts
from meldpath.lab.parts import Sum
from meldpath.lab.tracing.items import AllTrue, Item, Term, item_for
from meldpath.lab.tracing.propagators import (
    arithmetic,
    circuits,
    matching,
    scheduling,
    sums,
    tables,
)
from meldpath.lab.tracing.values import FALSE, NOTHING, Items, Values
from meldpath.lab.writer import as_comparison

Propagator = Callable[[Items], Items]

_FUNCTIONS = {
    "max": arithmetic.maximum,
    "min": arithmetic.maximum,
    "product": arithmetic.multiplication,
    "div": arithmetic.division,
    "mod": arithmetic.modulo,
}


def propagator_for(statement: parts.Statement, by_bounds: bool) -> tuple[list[Item], Propagator]:
    match statement:
        case parts.Boolean():
            return propagator_for(statement.as_linear(), by_bounds)
        case parts.Linear(total, allowed):
            terms: list[Item] = [Term(*term) for term in total.terms if term[1]]
            if total.constant or not terms:
                terms.append(item_for(Sum((), total.constant)))
            # For <=, >= and !=, the bounds already tell exactly which values have a support.
            sign, _ = as_comparison(allowed) or ("in", None)
            is_enough = by_bounds or sign in ("<=", ">=", "!=")
            summing = sums.sum_by_bounds if is_enough else sums.sum_by_values
            return terms, partial(summing, allowed=Values(allowed))
        case parts.Arithmetic(operator, target, arguments):
            sign_of = [-1 if operator == "min" else 1]
            items = [parts.total([item], sign_of) for item in (target, *arguments)]
            return _items(items), _FUNCTIONS[operator]
        case parts.AllDifferent(expressions):
            return _items(expressions), matching.all_different
        case parts.Inverse(forward, backward):
            return _items(forward + backward), matching.inverse
        case parts.Table(columns, rows, forbidden):
            table = tables.forbidden_table if forbidden else tables.allowed_table
            return _items(columns), partial(table, rows=rows)
        case parts.Element(index, array, target):
            return _items([index, target, *array]), tables.element
        case parts.Automaton(word, start, accepting, transitions):
            if not word:  # With no item, nothing could say that it fails.
                return propagator_for(
                    parts.Boolean("and" if start in accepting else "or", ()), True
                )
            return _items(word), lambda word: tables.automaton(word, start, accepting, transitions)
        case parts.Circuit(arcs, multiple):
            graph = circuits.Graph([(arc.tail, arc.head) for arc in arcs])
            touring = circuits.routes if multiple else circuits.circuit
            return _items(arc.taken.as_sum() for arc in arcs), partial(touring, graph=graph)
        case parts.Interval(start_at, size, end):
            return _items([start_at, size, end]), partial(_interval, by_bounds=by_bounds)
        case parts.NoOverlap(tasks):
            return [item for task in tasks for item in task_items(task)], scheduling.no_overlap
        case parts.NoOverlap2D(across, down):
            sides = [side for box in zip(across, down) for side in box]
            return [item for side in sides for item in task_items(side)], scheduling.no_overlap_2d
        case parts.Cumulative(tasks, demands, capacity):
            loads = [[*task_items(task), item_for(demand)] for task, demand in zip(tasks, demands)]
            in_order = [item for load in loads for item in load]
            return [*in_order, item_for(capacity)], scheduling.cumulative
        case parts.Reservoir(events, least, most):
            triples = [[*_items([e.time, e.change]), AllTrue(e.only_if)] for e in events]
            in_order = [item for triple in triples for item in triple]
            return in_order, partial(scheduling.reservoir, least=least, most=most)
    assert_never(statement)


def task_items(task: parts.Task) -> list[Item]:
    return [*_items([task.interval.start, task.interval.size]), AllTrue(task.only_if)]


def _items(expressions: Iterable[Sum]) -> list[Item]:
    return [item_for(parts.total([expression])) for expression in expressions]


def _interval(items: Items, by_bounds: bool) -> Items:
    """start + size - end = 0, and the size is not negative."""
    start, size, end = items
    if size.max < 0:
        return [NOTHING] * 3
    summing = sums.sum_by_bounds if by_bounds else sums.sum_by_values
    start, size, minus_end = summing([start, size.at_least(0), end.times(-1)], FALSE)
    return [start, size, minus_end.times(-1)]
