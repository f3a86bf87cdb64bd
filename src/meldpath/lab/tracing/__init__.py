"""A small solver to learn from. Read `search.py`, then `propagators/`, then `filters.py`."""

from collections.abc import Mapping
from typing import Any

from meldpath.core.arguments import Deadline, one_of
from meldpath.core.errors import InputError, SolveTimeout
from meldpath.lab import parts
from meldpath.lab.given import Given, given, require_valid
from meldpath.lab.read import read
from meldpath.lab.tracing.bound import Bound
from meldpath.lab.tracing.filters import filters_for
from meldpath.lab.tracing.result import Trace
from meldpath.lab.tracing.search import Search
from meldpath.lab.tracing.steps import Journal
from meldpath.lab.tracing.value_orders import value_order_for
from meldpath.lab.tracing.variable_orders import variable_order_for

MAX_VARIABLES = 10_000


def trace(
    cp: Any,
    variable_order: Any = None,
    value_order: Any = None,
    consistency: str = "domain",
    *,
    goal: str | None = None,
    propagators: Mapping[str, Any] | None = None,
    time_limit: float | None = 30,
) -> Trace:
    """Solves a model by propagation and search, and keeps every step.

    Parameters
    ----------
    cp : a CpModel, anything with a `.cp`, a CPMpy Model, or a pair (model, variables).
    variable_order : "input", "smallest-domain", "largest-domain", "lowest-min", "highest-max",
        "most-constrained", "most-failed", a list of variables, or a function. By default the
        model's decision strategy; then "most-failed" if the goal is "best", or else "input".
    value_order : "min", "max", "middle", "median", "lower-half", "upper-half", "random-half", or
        a function. By default the model's decision strategy; then taking the arcs of a circuit;
        then the end that the objective prefers; and then "min".
    consistency : "domain" removes values from anywhere in a domain, "bounds" only from its ends.
    goal : "first" stops at a solution, and "all" goes on to the end. "best" is branch and bound,
        and is the default if the model has an objective.
    propagators : your own functions in the place of ours, by the kind or name of a constraint.
    time_limit : in seconds, or None.

    Returns
    -------
    Trace : the `steps` and the `solutions`. In a notebook, a widget in which to step through them.

    Raises
    ------
    SolveTimeout : if the search is cut short. Its `trace` has the steps so far.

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
    >>> cp.maximize(2 * x + y)
    >>> trace(cp).best
    8
    """
    source, deadline = given(cp), Deadline(time_limit)
    model = _model_of(source)
    goal = _goal_for(model, goal)
    by_bounds = one_of(consistency, "consistency", ["domain", "bounds"]) == "bounds"
    filters = filters_for(model, by_bounds, propagators or {}, deadline)
    bound = Bound(model.objective, by_bounds) if model.objective and goal == "best" else None
    journal = Journal(model)
    search = Search(
        filters,
        bound,
        variable_order_for(variable_order, source, journal, goal),
        value_order_for(value_order, model, bound.cost if bound else parts.ZERO),
        journal,
        deadline,
    )
    try:
        search.run(journal.start, stop_at_first=goal == "first")
    except SolveTimeout as cause:
        timeout = SolveTimeout(
            f"trace stopped: {cause}. This error's .trace has the steps so far. "
            'Another variable_order, such as "most-failed", may need fewer.'
        )
        timeout.trace = Trace(journal, goal, source.variable_count(), is_finished=False)
        timeout.best = journal.best
        raise timeout from None
    return Trace(journal, goal, source.variable_count(), is_finished=True)


def _model_of(source: Given) -> parts.Model:
    count = len(source.cp.proto.variables)
    if count > MAX_VARIABLES:
        raise InputError(f"trace takes {MAX_VARIABLES:,} variables, and this model has {count:,}")
    model = parts.assumptions_enforced(read(source.cp))
    # An empty domain is the one fault that still has a meaning: there is no solution.
    if all(variable.domain for variable in model.variables):
        require_valid(source.cp)
    return model


def _goal_for(model: parts.Model, goal: str | None) -> str:
    if goal is None:
        return "best" if model.objective else "first"
    if one_of(goal, "goal", ["first", "best", "all"]) == "best" and not model.objective:
        raise InputError('goal="best" needs an objective; give the model minimize or maximize')
    return goal
