"""A filter is one constraint at work: its items, its propagator, and its condition."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import partial
from typing import Any

from meldpath.core.arguments import Deadline
from meldpath.core.errors import InputError, quoted
from meldpath.lab import parts
from meldpath.lab.tracing.items import AllTrue, Item
from meldpath.lab.tracing.kinds import Propagator, propagator_for
from meldpath.lab.tracing.supervision import supervised
from meldpath.lab.tracing.values import FALSE, TRUE, Domains, Values

Narrowed = dict[int, Values]  # The variables that lose values, each with its new domain.


@dataclass(frozen=True, eq=False)
class Filter:
    index: int | None  # That of the constraint. The bound on the objective has none.
    variables: list[int]
    only_if: AllTrue
    items: list[Item]
    propagator: Propagator
    by_bounds: bool

    def narrow(self, domains: Domains) -> Narrowed | None:
        """Takes out the values that this constraint rules out. None if it cannot hold."""
        condition = self.only_if.values(domains)
        if condition is TRUE:
            return self.enforce(domains)
        if condition is FALSE:
            return {}
        switched_off = dict(self.only_if.limits(FALSE, domains))
        return switched_off if switched_off and self.enforce(domains) is None else {}

    def enforce(self, domains: Domains) -> Narrowed | None:
        before = [item.values(domains) for item in self.items]
        narrowed: Narrowed = {}
        for item, values, kept in zip(self.items, before, self.propagator(before)):
            if kept.size == values.size:
                continue
            if not kept:
                return None
            for variable, limit in item.limits(kept, domains):
                narrowed[variable] = narrowed.get(variable, domains[variable]) & limit
                if not narrowed[variable]:
                    return None
        if self.by_bounds:  # Values go only from the two ends of a domain.
            narrowed = {v: domains[v].between(left.min, left.max) for v, left in narrowed.items()}
        return {v: narrowed[v] for v in sorted(narrowed) if narrowed[v].size < domains[v].size}


def filters_for(
    model: parts.Model, by_bounds: bool, own: Mapping[str, Any], deadline: Deadline
) -> list[Filter]:
    """`own` has a student's propagators, by the name or the kind of a constraint."""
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
        items, propagator = propagator_for(constraint.statement, by_bounds and not yours)
        if yours:
            propagator = partial(supervised, yours, propagator, deadline)
        variables, only_if = parts.variables_in(constraint), AllTrue(constraint.only_if)
        filters.append(Filter(index, variables, only_if, items, propagator, by_bounds))
    return filters
