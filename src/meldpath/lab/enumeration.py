"""Finds each assignment of some expressions once, however many solutions extend it."""

from collections.abc import Callable, Sequence
from typing import Any

from ortools.sat.python import cp_model
from ortools.sat.python.cp_model import LinearExprT

from meldpath.core.arguments import Deadline
from meldpath.lab.display import remember
from meldpath.lab.given import AnyModel, given
from meldpath.lab.nesting import as_sum, whole
from meldpath.lab.rewriting.into_cp import CpBuilder
from meldpath.lab.search import run, stopped

Values = tuple[int, ...]

# Each fresh start pays for the presolve again, so it is kept light.
_ENUMERATE: dict[str, Any] = {
    "enumerate_all_solutions": True,
    "linearization_level": 0,
    "cp_model_probing_level": 0,
    "symmetry_level": 0,
    "max_presolve_iterations": 1,
}
# Once helper variables have led it in circles, a search that keeps restarting strays sooner.
_WANDER = _ENUMERATE | {"search_branching": cp_model.PORTFOLIO_WITH_QUICK_RESTART_SEARCH}
_FEWEST_REPEATS = 16


def visit_solutions(
    cp: AnyModel,
    over: Sequence[LinearExprT],
    visit: Callable[[Values], object],
    deadline: Deadline,
    **parameters: Any,
) -> None:
    """Calls `visit` on each new assignment of `over`, until it returns something true."""
    model = given(cp)
    over = [whole(model.expression(expression)) for expression in over]
    copy = model.cp.clone()
    # With an objective, CP-SAT reports only the solutions that improve on it.
    copy.clear_objective()  # type: ignore[no-untyped-call]
    seen: set[Values] = set()
    builder = None
    seconds, branches, conflicts = 0.0, 0, 0
    while True:
        manner = _WANDER if seen else _ENUMERATE
        visitor = _Visitor(over, visit, seen)
        solver, status = run(copy, deadline, visitor, **manner | parameters)
        seconds += solver.wall_time
        branches += solver.num_branches
        conflicts += solver.num_conflicts
        # A parameter can make CP-SAT skip solutions. Then only "there is no other" is a proof.
        is_complete = status == cp_model.INFEASIBLE or (
            status == cp_model.OPTIMAL and not parameters
        )
        if is_complete or visitor.satisfied:
            break
        if status != cp_model.OPTIMAL and not visitor.is_going_in_circles:
            raise stopped(deadline, parameters)  # FEASIBLE here means a partial list.
        builder, sums = builder or CpBuilder(copy), list(map(as_sum, over))
        for answer in visitor.new:
            builder.rule_out(sums, answer)
    found = "FEASIBLE" if model.cp.has_objective() else "OPTIMAL"
    remember(model.cp, found if seen else "INFEASIBLE", seconds, branches, conflicts)


class _Visitor(cp_model.CpSolverSolutionCallback):
    def __init__(
        self, over: Sequence[LinearExprT], visit: Callable[[Values], object], seen: set[Values]
    ) -> None:
        super().__init__()
        self.over, self.visit, self.seen = over, visit, seen
        self.new: list[Values] = []
        self.repeats = 0
        self.satisfied = False
        self.is_going_in_circles = False

    def on_solution_callback(self) -> None:
        if self.satisfied or self.is_going_in_circles:
            return  # A few more solutions can come before CP-SAT notices the stop.
        values = tuple(map(self.value, self.over))
        if values in self.seen:
            self.repeats += 1
        else:
            self.seen.add(values)
            self.new.append(values)
            self.repeats = 0
            self.satisfied = bool(self.visit(values))
        # Helper variables can multiply known answers without end, and then a fresh start pays.
        # That costs more with each answer that it rules out, so the patience grows too.
        self.is_going_in_circles = self.repeats > _FEWEST_REPEATS + len(self.seen) // 4
        if self.satisfied or self.is_going_in_circles:
            self.stop_search()
