"""A model's objective, and copies of the model that do something else with it."""

from typing import Any

from ortools.sat.python.cp_model import CpModel, CpSolver, LinearExpr

from meldpath.lab.read import read_objective

_MOST_DECIMALS = 6


def objective_of(cp: CpModel) -> tuple[Any, bool]:
    """The objective as an expression, and whether it is maximised."""
    objective = read_objective(cp)
    terms = (factor * cp.get_int_var_from_proto_index(i) for i, factor in objective.terms)
    return sum(terms, LinearExpr.constant(objective.constant)), objective.maximise


def without_objective(cp: CpModel) -> CpModel:
    copy = cp.clone()
    copy.clear_objective()  # type: ignore[no-untyped-call]
    return copy


def the_other_way(cp: CpModel) -> CpModel:
    copy = cp.clone()
    objective, maximise = objective_of(copy)
    (copy.minimize if maximise else copy.maximize)(objective)
    return copy


def at_its_best(cp: CpModel, solver: CpSolver) -> CpModel | None:
    """A copy that has only the optimal solutions, given one of them. CP-SAT has no constraint on
    fractions, so there is none if the factors have too many decimals.
    """
    objective = read_objective(cp)
    for decimals in range(_MOST_DECIMALS + 1):
        scaled = [(index, factor * 10**decimals) for index, factor in objective.terms]
        if all(abs(factor - round(factor)) < 1e-9 for _, factor in scaled):
            copy, solution = without_objective(cp), list(solver.response_proto.solution)
            total = sum(round(f) * copy.get_int_var_from_proto_index(i) for i, f in scaled)
            best = sum(round(f) * solution[i] for i, f in scaled)
            copy.add(total == best).with_name("the best value")
            return copy
    return None
