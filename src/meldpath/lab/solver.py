"""CP-SAT's solver, with its faults mended. Every tool and every model solves through this class."""

from math import inf, nextafter
from typing import Any

from ortools.sat.python import cp_model
from ortools.sat.python.cp_model import CpModel, CpSolver

from meldpath.lab.given import Given, given
from meldpath.lab.parts import Objective
from meldpath.lab.read import read_objective
from meldpath.lab.rewriting.mends import mended

_EXACT_BELOW = 2**53  # CP-SAT reports in doubles, which round a greater whole number.


class Solver(CpSolver):
    """A CpSolver that reads only the variables of the model that it solved.

    `best` is the objective's exact value in the solution, and none is better than `bound`.
    """

    best: float | None = None
    bound: float | None = None

    def __init__(self, model: Given) -> None:
        super().__init__()
        self.read_as(model)

    def read_as(self, model: Given) -> None:
        """Lets the variables of a model be read, after a changed copy of it was solved."""
        self._model = model
        self._variable_count = len(model.cp.proto.variables)

    def solve(self, model: CpModel, solution_callback: Any = None) -> cp_model.CpSolverStatus:
        """Solves a mended copy, and leaves the model as it is."""
        if model is not self._model.cp:
            self._model = given(model)
        self._variable_count = len(model.proto.variables)
        status = super().solve(mended(model), solution_callback)
        self.best = self.bound = None
        if model.has_objective() and status not in (cp_model.MODEL_INVALID, cp_model.INFEASIBLE):
            self._work_out(read_objective(model), status)
        return status

    def _work_out(self, objective: Objective, status: cp_model.CpSolverStatus) -> None:
        """CP-SAT's own figures can be a little off, as in 405.99999999999994."""
        bound = super().best_objective_bound
        if status != cp_model.UNKNOWN:
            values = self.solution
            self.best = objective.constant + sum(k * values[x] for x, k in objective.terms)
        is_proved = status == cp_model.OPTIMAL and bound == super().objective_value
        if is_proved and self.best is not None:
            bound = self.best
        elif status == cp_model.UNKNOWN and bound == 0:  # So says a search stopped in its presolve.
            best, variables = max if objective.maximise else min, self._model.cp.proto.variables
            ends = (best(k * end for end in variables[x].domain) for x, k in objective.terms)
            bound = objective.constant + sum(ends)
        elif abs(bound) >= _EXACT_BELOW:
            bound = nextafter(bound, inf if objective.maximise else -inf)
        elif all(number % 1 == 0 for _, number in [*objective.terms, (0, objective.constant)]):
            bound = round(bound)
        self.bound = bound

    @property
    def solution(self) -> list[int]:
        """The value of each variable, by its index."""
        return list(self.response_proto.solution)

    @property
    def objective_value(self) -> float:
        """The objective's value in the solution."""
        return super().objective_value if self.best is None else float(self.best)

    @property
    def best_objective_bound(self) -> float:
        """No solution has a better value."""
        return super().best_objective_bound if self.bound is None else float(self.bound)

    def _checked(self, expression: Any) -> Any:
        return self._model.expression(expression, among_first=self._variable_count)

    def value(self, expression: Any) -> int:
        return super().value(self._checked(expression))

    def float_value(self, expression: Any) -> float:
        return super().float_value(self._checked(expression))

    def boolean_value(self, literal: Any) -> bool:
        return super().boolean_value(self._checked(literal))

    def values(self, variables: Any) -> Any:
        return super().values(variables.map(self._checked))

    def float_values(self, expressions: Any) -> Any:
        return super().float_values(expressions.map(self._checked))

    def boolean_values(self, variables: Any) -> Any:
        return super().boolean_values(variables.map(self._checked))
