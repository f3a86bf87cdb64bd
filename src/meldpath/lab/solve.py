"""Solves any model so that an answer is whole and proved, or else says what stopped it."""

from collections.abc import Iterable, Mapping
from typing import Any, TypeVar, overload

from ortools.sat.python import cp_model
from ortools.sat.python.cp_model import CpSolver

from meldpath.core.arguments import Deadline, whole_number
from meldpath.lab.enumeration import Values, visit_solutions
from meldpath.lab.given import AnyModel, given
from meldpath.lab.nesting import Nesting
from meldpath.lab.objective import best_value, proved_bound
from meldpath.lab.parts import HIGHEST
from meldpath.lab.search import has_passed, run, stopped

Key = TypeVar("Key")


def solve(cp: AnyModel, *, time_limit: float | None = None, **parameters: Any) -> CpSolver | None:
    """A solver that holds a solution, optimal if there is an objective; None if there is none.

    Other keywords set CP-SAT's parameters, such as `num_workers=8`. If one of them stops the search
    early, the solution is the best so far. When time runs out, the SolveTimeout holds that one.

    >>> cp = cp_model.CpModel()
    >>> x = cp.new_int_var(0, 9, "x")
    >>> _ = cp.add(3 * x == 12)
    >>> solve(cp).value(x)
    4
    """
    model, deadline = given(cp), Deadline(time_limit)
    solver, status = run(model, deadline, **parameters)
    if status == cp_model.OPTIMAL:
        return solver
    if status == cp_model.INFEASIBLE:
        return None
    if status == cp_model.FEASIBLE and parameters and not has_passed(deadline):
        return solver
    stop = stopped(deadline, parameters)
    if status == cp_model.FEASIBLE:
        stop.solver = solver
    stop.best = best_value(model.cp, solver, status)
    stop.bound = proved_bound(model.cp, solver, status)
    raise stop


@overload
def solutions(
    cp: AnyModel,
    over: Mapping[Key, Any],
    *,
    limit: int | None = None,
    time_limit: float | None = None,
    **parameters: Any,
) -> list[dict[Key, Any]]: ...
@overload
def solutions(
    cp: AnyModel,
    over: Iterable[Any],
    *,
    limit: int | None = None,
    time_limit: float | None = None,
    **parameters: Any,
) -> list[tuple[Any, ...]]: ...
def solutions(
    cp: AnyModel,
    over: Any,
    *,
    limit: int | None = None,
    time_limit: float | None = None,
    **parameters: Any,
) -> list[Any]:
    """Each assignment of `over` that extends to a solution, once, in order; with `limit`, at most
    that many. An objective is ignored, and other keywords set CP-SAT's parameters.

    An answer has the shape of `over`: lists give tuples and dicts give dicts, nested as they are.

    >>> cp = cp_model.CpModel()
    >>> x, y = cp.new_int_var(0, 9, "x"), cp.new_int_var(0, 9, "y")
    >>> _ = cp.add(x + y <= 2)
    >>> solutions(cp, over=[x])
    [(0,), (1,), (2,)]
    >>> _ = cp.add(x >= 2)
    >>> solutions(cp, over={"point": [x, y], "sum": x + y})
    [{'point': (2, 0), 'sum': 2}]
    """
    model, deadline = given(cp), Deadline(time_limit)
    most = HIGHEST if limit is None else whole_number(limit, "limit", 0, HIGHEST)
    nesting = Nesting(model, over, "over")
    found: list[Values] = []

    def keep(values: Values) -> bool:
        found.append(values)
        return len(found) == most

    if most > 0:
        visit_solutions(model, nesting.members, keep, deadline, **parameters)
    return [nesting.filled(values) for values in sorted(found)]
