"""A small solver to learn from. Read `search.py`, then `propagators.py`, then `filters.py`."""

from collections.abc import Mapping
from typing import Any

from meldpath.core.arguments import Deadline, one_of
from meldpath.core.errors import InputError, quoted
from meldpath.lab import parts
from meldpath.lab.given import given
from meldpath.lab.read import read
from meldpath.lab.tracing import orders
from meldpath.lab.tracing.filters import filters_for
from meldpath.lab.tracing.result import Trace
from meldpath.lab.tracing.search import Search

MAX_VARIABLES = 500
MAX_VALUES = 1_000  # Of one variable.


def trace(
    cp: Any,
    variable_order: Any = None,
    value_order: Any = None,
    consistency: str = "domain",
    *,
    propagators: Mapping[str, Any] | None = None,
    time_limit: float | None = 30,
) -> Trace:
    """Propagates and branches as far as the first solution, and keeps every step.

    Parameters
    ----------
    cp : a CpModel, anything with a `.cp`, or a CPMpy Model. An objective is ignored.
    variable_order : "input", "smallest-domain", "largest-domain", "most-constrained", a list of
        variables, or a function. By default the model's decision strategy, and then "input".
    value_order : "min", "max", "middle", "median", "lower-half", "upper-half", "random-half", or
        a function. By default the model's decision strategy, and then "min".
    consistency : "domain" removes every value without a support; "bounds" only those at the ends.
    propagators : your own functions in the place of ours, by the kind or name of a constraint.
    time_limit : seconds, after which it raises SolveTimeout.

    Returns
    -------
    Trace : the `steps` and the `solution`. In a notebook, a widget in which to step through them.

    Examples
    --------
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
        orders.variable_order(variable_order, source, filters, model.strategies),
        orders.value_order(value_order, model.strategies),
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
