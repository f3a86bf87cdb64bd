"""Joins a constraint to its propagator.

A propagator knows only its items' values. An item is a sum, such as q[3] + 3, so a filter works out
those values from the variables' domains, and carries the result back. It also sees to conditions.
"""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import partial, reduce

from meldpath.core.errors import InputError, quoted
from meldpath.lab import parts
from meldpath.lab.parts import Literal, Model, Sum
from meldpath.lab.tracing import propagators
from meldpath.lab.tracing.propagators import Items, Propagator
from meldpath.lab.writer import as_comparison

Domains = tuple[frozenset[int], ...]  # By the index of the variable.


@dataclass(frozen=True, eq=False)
class Filter:
    index: int
    variables: list[int]
    only_if: set[Literal]
    items: list[Sum]
    propagator: Propagator
    by_bounds: bool

    def narrow(self, domains: Domains) -> Domains | None:
        """The domains without the values that this constraint rules out; None if it fails."""
        unsure = []
        for literal in self.only_if:
            truth = values_of(literal.as_sum(), domains)
            if truth == {0}:
                return domains  # It is switched off.
            if truth != {1}:
                unsure.append(literal)
        if not unsure:
            return self.enforce(domains)
        if len(unsure) == 1 and self.enforce(domains) is None:
            return restricted(unsure[0].as_sum(), {0}, domains)  # It has to be switched off.
        return domains

    def enforce(self, start: Domains) -> Domains | None:
        before = [values_of(item, start) for item in self.items]
        domains = start
        for item, values, kept in zip(self.items, before, self.propagator(before)):
            if kept != values:
                domains = restricted(item, kept, domains)
                if not kept or not all(domains[variable] for variable, _ in item.terms):
                    return None
        if self.by_bounds and domains is not start:
            return tuple(map(_trimmed, start, domains))
        return domains


def values_of(item: Sum, domains: Domains | dict[int, frozenset[int]]) -> set[int]:
    return reduce(propagators.added, _terms(item, domains), {item.constant})


def restricted(item: Sum, kept: set[int], domains: Domains) -> Domains:
    """The domains without the values that cannot bring the item to one of `kept`."""
    totals = parts.domain_of(value - item.constant for value in kept)
    supported = propagators.sum_by_values(_terms(item, domains), totals)
    narrowed = list(domains)
    for (variable, factor), products in zip(item.terms, supported):
        values = frozenset(value for value in domains[variable] if factor * value in products)
        if values != domains[variable]:
            narrowed[variable] = values
    return tuple(narrowed)


def _terms(item: Sum, domains: Domains | dict[int, frozenset[int]]) -> Items:
    return [{factor * value for value in domains[variable]} for variable, factor in item.terms]


def _trimmed(before: frozenset[int], after: frozenset[int]) -> frozenset[int]:
    """Bounds consistency takes values only from the two ends of a domain."""
    least, most = min(after), max(after)
    return frozenset(value for value in before if least <= value <= most)


def filters_for(model: Model, by_bounds: bool, own: Mapping[str, Propagator]) -> list[Filter]:
    if not isinstance(own, Mapping) or not all(map(callable, own.values())):
        raise InputError('propagators must be a dict of functions, such as {"all_diff": yours}')
    constraints = model.constraints
    for key in own:
        if not any(key in (constraint.name, constraint.kind) for constraint in constraints):
            kinds = ", ".join(sorted({constraint.kind for constraint in constraints}))
            raise InputError(f"no constraint has the name or kind {quoted(key)}; kinds: {kinds}")
    filters = []
    for index, constraint in enumerate(constraints):
        yours = own.get(constraint.name) or own.get(constraint.kind)
        items, propagator = _propagator(index, constraint, by_bounds and not yours)
        if yours:
            propagator = partial(_supervised, yours, propagator)
        variables, only_if = parts.variables_in(constraint), set(constraint.only_if)
        filters.append(Filter(index, variables, only_if, items, propagator, by_bounds))
    return filters


def _propagator(
    index: int, constraint: parts.Constraint, by_bounds: bool
) -> tuple[list[Sum], Propagator]:
    statement = constraint.statement
    if isinstance(statement, parts.Boolean):
        statement = statement.as_linear()
    match statement:
        case parts.Linear(total, allowed):
            terms = [Sum((term,)) for term in total.terms]
            if total.constant or not terms:
                terms.append(Sum((), total.constant))
            # For <=, >= and !=, the bounds already tell exactly which values have a support.
            sign, _ = as_comparison(allowed) or ("in", None)
            if by_bounds or sign in ("<=", ">=", "!="):
                return terms, partial(propagators.sum_by_bounds, allowed=allowed)
            return terms, partial(propagators.sum_by_values, allowed=allowed)
        case parts.AllDifferent(items):
            return list(items), propagators.all_different
        case parts.Table(items, rows, forbidden):
            table = propagators.forbidden_table if forbidden else propagators.allowed_table
            return list(items), partial(table, rows=rows)
        case parts.Element(place, items, target):
            return [place, target, *items], propagators.element
    raise InputError(f"constraint {index}: trace has no propagator for {constraint.kind}")


def _supervised(yours: Propagator, ours: Propagator, items: Items) -> Items:
    """A student's propagator may be weak, but it can neither lose a solution nor invent one."""
    returned = yours([set(item) for item in items])
    listed = list(returned) if isinstance(returned, Iterable) else []
    if len(listed) != len(items) or not all(isinstance(kept, Iterable) for kept in listed):
        raise InputError(
            f"a propagator must return a set for each of its {len(items)} items, "
            f"not {quoted(returned)}"
        )
    kept = [item.intersection(values) for item, values in zip(items, listed)]
    supported = ours(items)
    if not all(supported):
        return supported if all(len(item) == 1 for item in items) else kept
    for i, (needed, values) in enumerate(zip(supported, kept)):
        if not needed <= values:
            raise InputError(
                f"given {items}, your propagator removed {min(needed - values)} from item {i}, "
                "but the constraint can hold with it"
            )
    return kept
