"""What a search has found and proved of an objective, where CP-SAT's own report can be wrong."""

from math import inf, nextafter

from ortools.sat.python import cp_model
from ortools.sat.python.cp_model import CpModel, CpSolver, CpSolverStatus

from meldpath.lab.parts import Objective
from meldpath.lab.read import read

_EXACT_BELOW = 2**53  # CP-SAT reports in doubles, which round a greater whole number.


def best_value(cp: CpModel, solver: CpSolver, status: CpSolverStatus) -> float | None:
    """The objective's value in the best solution found."""
    if not cp.has_objective() or status not in (cp_model.OPTIMAL, cp_model.FEASIBLE):
        return None
    if abs(solver.objective_value) < _EXACT_BELOW:
        return solver.objective_value
    objective, values = _objective(cp), solver.response_proto.solution
    return objective.constant + sum(factor * values[x] for x, factor in objective.terms)


def proved_bound(cp: CpModel, solver: CpSolver, status: CpSolverStatus) -> float | None:
    """No solution has a better objective value than this."""
    if not cp.has_objective():
        return None
    bound = solver.best_objective_bound
    if status == cp_model.UNKNOWN and bound == 0:  # So says any search stopped in its presolve.
        return _bound_of_domains(cp)
    if abs(bound) < _EXACT_BELOW:
        return bound
    if status == cp_model.OPTIMAL:
        return best_value(cp, solver, status)
    return nextafter(bound, inf if _objective(cp).maximise else -inf)


def _bound_of_domains(cp: CpModel) -> float:
    model = read(cp)
    assert model.objective is not None
    best = max if model.objective.maximise else min
    bound = model.objective.constant
    for variable, factor in model.objective.terms:
        domain = model.variables[variable].domain
        bound += best(factor * domain[0][0], factor * domain[-1][1])
    return bound


def _objective(cp: CpModel) -> Objective:
    objective = read(cp).objective
    assert objective is not None
    return objective
