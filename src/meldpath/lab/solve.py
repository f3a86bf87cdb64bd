"""Solves any model so that an answer is whole and proved, or else says what stopped it."""

from typing import Any

from ortools.sat.python import cp_model
from ortools.sat.python.cp_model import CpSolver

from meldpath.core.arguments import Deadline, whole_number
from meldpath.lab.enumeration import Values, visit_solutions
from meldpath.lab.given import AnyModel, given
from meldpath.lab.nesting import Nesting
from meldpath.lab.parts import HIGHEST
from meldpath.lab.search import has_passed, run, stopped


def solve(cp: AnyModel, *, time_limit: float | None = None, **parameters: Any) -> CpSolver | None:
    """Finds a solution of a model, and an optimal one if the model has an objective.

    Parameters
    ----------
    cp : CpModel, anything with a `.cp`, CPMpy Model, or a pair (model, variables)
    time_limit : seconds, optional
        When they run out, a SolveTimeout holds the best solution so far.
    **parameters
        CP-SAT's own, such as `num_workers=8`. If one stops the search, you get the best so far.

    Returns
    -------
    A CpSolver that holds the solution, or None if it is proved that there is none.

    Examples
    --------
    >>> from ortools.sat.python.cp_model import CpModel
    >>> cp = CpModel()
    >>> x = cp.new_int_var(0, 9, "x")
    >>> _ = cp.add(3 * x == 12)
    >>> solve(cp).value(x)
    4
    """
    model, deadline = given(cp), Deadline(time_limit)
    solver, status = run(model, deadline, **parameters)
    if status == cp_model.INFEASIBLE:
        return None
    is_enough = status == cp_model.FEASIBLE and parameters and not has_passed(deadline)
    if status == cp_model.OPTIMAL or is_enough:
        return solver
    stop = stopped(deadline, parameters)
    stop.solver = solver if status == cp_model.FEASIBLE else None
    stop.best, stop.bound = solver.best, solver.bound
    raise stop


def solutions(
    cp: AnyModel,
    over: Any = None,
    *,
    limit: int | None = None,
    time_limit: float | None = None,
    **parameters: Any,
) -> list[Any]:
    """Lists the values that some variables take in the solutions. An objective is ignored.

    Parameters
    ----------
    cp : CpModel, anything with a `.cp`, CPMpy Model, or a pair (model, variables)
    over : variables and sums, in lists, dicts or arrays, nested as you like
        For a pair, the default is its variables.
    limit : int, optional
        Stop at this many answers.
    time_limit : seconds, optional
        When they run out you get a SolveTimeout, and never a partial list.
    **parameters
        CP-SAT's own.

    Returns
    -------
    A sorted list with each answer once, in the shape of `over`. Lists become tuples.

    Examples
    --------
    >>> from ortools.sat.python.cp_model import CpModel
    >>> cp = CpModel()
    >>> x, y = cp.new_int_var(1, 9, "x"), cp.new_int_var(0, 9, "y")
    >>> _ = cp.add(x + y <= 2)
    >>> solutions(cp, over=[x])
    [(1,), (2,)]
    """
    model, deadline = given(cp), Deadline(time_limit)
    most = HIGHEST if limit is None else whole_number(limit, "limit", 0, HIGHEST)
    nesting = Nesting(model, model.variables if over is None else over, "over")
    found: list[Values] = []

    def keep(values: Values) -> bool:
        found.append(values)
        return len(found) == most

    if most > 0:
        visit_solutions(model, nesting.members, keep, deadline, **parameters)
    return [nesting.filled(values) for values in sorted(found)]
