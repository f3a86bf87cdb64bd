"""Solves any model so that an answer is whole and proved, or else says what stopped it."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any, TypeVar, overload

from ortools.sat.python import cp_model
from ortools.sat.python.cp_model import CpModel, CpSolver

from meldpath.core.arguments import Deadline, whole_number
from meldpath.core.errors import InputError, quoted
from meldpath.core.limits import MAX_NESTING
from meldpath.models.cpsat.enumeration import Values, visit_solutions
from meldpath.models.cpsat.given import AnyModel, Given, given
from meldpath.models.cpsat.parts import HIGHEST
from meldpath.models.cpsat.read import read
from meldpath.models.cpsat.search import has_passed, run, stopped

__all__ = ["Values", "proved_bound", "run", "solutions", "solve", "visit_solutions"]

Key = TypeVar("Key")


def solve(cp: AnyModel, *, time_limit: float | None = None, **parameters: Any) -> CpSolver | None:
    """A solver that holds a solution, optimal if there is an objective; None if there is none.

    Other keywords set CP-SAT's parameters, such as `num_workers=8`. If one of them stops the search
    early, the solution is the best so far. When time runs out, the SolveTimeout holds that one.

    >>> cp = CpModel()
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
        stop.best = solver.objective_value if model.cp.has_objective() else None
    stop.bound = proved_bound(model.cp, solver, status)
    raise stop


def proved_bound(cp: CpModel, solver: CpSolver, status: cp_model.CpSolverStatus) -> float | None:
    """No solution has a better objective value than this."""
    if not cp.has_objective():
        return None
    if status != cp_model.UNKNOWN or solver.best_objective_bound != 0:
        return solver.best_objective_bound
    # Stopped in its presolve, CP-SAT reports 0 whatever the model. The domains give a true bound.
    model = read(cp)
    assert model.objective is not None
    best = max if model.objective.maximise else min
    bound = model.objective.constant
    for variable, factor in model.objective.terms:
        domain = model.variables[variable].domain
        bound += best(factor * domain[0][0], factor * domain[-1][1])
    return float(bound)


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

    >>> cp = CpModel()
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
    expressions: list[Any] = []
    shape = _shape(model, over, expressions)
    found: list[Values] = []

    def keep(values: Values) -> bool:
        found.append(values)
        return len(found) == most

    if most > 0:
        visit_solutions(model, expressions, keep, deadline, **parameters)
    return [_filled(shape, iter(values)) for values in sorted(found)]


def _shape(model: Given, over: Any, expressions: list[Any], depth: int = 0) -> Any:
    """`over` with None for each expression. Those are added to `expressions`, in order."""
    if model.is_expression(over):
        expressions.append(over)
        return None
    if isinstance(over, str | bytes) or not isinstance(over, Iterable) or depth > MAX_NESTING:
        raise InputError(f"over takes variables, and lists and dicts of them, not {quoted(over)}")
    if isinstance(over, Mapping):
        return {key: _shape(model, over[key], expressions, depth + 1) for key in over}
    if hasattr(over, "to_numpy"):  # A DataFrame would yield its labels.
        over = over.to_numpy()
    return [_shape(model, member, expressions, depth + 1) for member in over]


def _filled(shape: Any, values: Iterator[int]) -> Any:
    if shape is None:
        return next(values)
    if isinstance(shape, dict):
        return {key: _filled(member, values) for key, member in shape.items()}
    return tuple([_filled(member, values) for member in shape])
