"""A small solver to learn from. Read `search.py`, then `propagators.py`, then `filters.py`."""

from collections.abc import Mapping
from typing import Any

from meldpath.core.arguments import Deadline, one_of
from meldpath.core.errors import InputError, quoted
from meldpath.lab import parts
from meldpath.lab.given import AnyModel, given
from meldpath.lab.read import read
from meldpath.lab.tracing import orders
from meldpath.lab.tracing.filters import filters_for
from meldpath.lab.tracing.propagators import Propagator
from meldpath.lab.tracing.result import Trace
from meldpath.lab.tracing.search import Search

MAX_VARIABLES = 500
MAX_CONSTRAINTS = 5_000
MAX_VALUES = 1_000  # Of one variable.


def trace(
    cp: AnyModel,
    variable_order: Any = "input",
    value_order: Any = "min",
    consistency: str = "domain",
    *,
    propagators: Mapping[str, Propagator] | None = None,
    time_limit: float | None = 30,
) -> Trace:
    """Propagates and branches as far as the first solution, and keeps every step.

    `variable_order` is "input", "smallest-domain", "largest-domain", "most-constrained", a list of
    variables, or a function. `value_order` is "min", "max", "middle", or a function.
    `consistency` is "domain" or "bounds". `propagators` puts yours in the place of ours, by the
    kind or the name of a constraint. An objective is ignored.

    >>> from ortools.sat.python.cp_model import CpModel
    >>> cp = CpModel()
    >>> x, y = cp.new_int_var(0, 3, "x"), cp.new_int_var(0, 3, "y")
    >>> _ = cp.add(x + y == 5)
    >>> for step in trace(cp).steps:
    ...     print(step)
    x + y = 5 removes {0, 1} from x, {0, 1} from y
    decide x = 2
    x + y = 5 removes {2} from y
    every variable has one value: a solution
    """
    source, deadline = given(cp), Deadline(time_limit)
    _require_small(len(source.cp.proto.variables), MAX_VARIABLES, "variables")
    _require_small(len(source.cp.proto.constraints), MAX_CONSTRAINTS, "constraints")
    model = parts.assumptions_enforced(read(source.cp))
    for variable in model.variables:
        _require_small(
            parts.size(variable.domain), MAX_VALUES, f"values of {quoted(variable.name)}"
        )
    # An empty domain is the one fault that still has a meaning: there is no solution.
    if all(variable.domain for variable in model.variables) and source.cp.validate():
        raise InputError(f"CP-SAT refuses the model: {source.cp.validate()}")
    by_bounds = one_of(consistency, "consistency", ["domain", "bounds"]) == "bounds"
    filters = filters_for(model, by_bounds, propagators or {})
    search = Search(
        filters,
        orders.variable_order(variable_order, source, filters),
        orders.value_order(value_order),
        deadline,
    )
    domains = tuple(frozenset(parts.values(variable.domain)) for variable in model.variables)
    solution = search.run(domains)
    return Trace(model, domains, search.steps, solution)


def _require_small(count: int, most: int, things: str) -> None:
    if count > most:
        raise InputError(
            f"trace is for small models: it takes {most:,} {things}, and there are {count:,}"
        )
