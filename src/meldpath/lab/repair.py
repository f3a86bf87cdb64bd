"""The fewest constraints to drop from a model, so that it has a solution."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from typing import Any

from ortools.sat.python.cp_model import CpSolver

from meldpath.core.arguments import Deadline
from meldpath.core.errors import SolveTimeout, counted
from meldpath.lab.conflict import Selection
from meldpath.lab.given import AnyModel, given
from meldpath.lab.search import run, stopped
from meldpath.lab.solver import Solver
from meldpath.lab.trials import Trials, attempt

_FIRST_EFFORT = 0.1


class Repair(Selection):
    """A smallest set of constraints whose removal leaves a solution. A notebook typesets them.

    Attributes
    ----------
    constraints : tuple of int
        Their indices, in the order of adding.
    expressions : tuple
        For a CPMpy model, the constraints themselves.
    solver : CpSolver
        Holds a solution of the other constraints.
    """

    def __init__(self, trials: Trials, dropped: Sequence[int], solver: CpSolver) -> None:
        super().__init__(trials, dropped)
        self.solver = solver

    def _heading(self) -> str:
        if not self._count:
            return "The model has a solution as it is."
        return f"There is a solution without {counted(self._count, 'constraint')}, and no fewer:"


def repair(
    cp: AnyModel, *, hard: Iterable[Any] = (), time_limit: float | None = None
) -> Repair | None:
    """Finds the fewest constraints to drop so that a model has a solution.

    The model is not changed, and an objective is ignored.

    Parameters
    ----------
    cp : CpModel, anything with a `.cp`, CPMpy Model, or a pair (model, variables)
    hard : list of constraints, or of their indices or names, optional
        These are never dropped.
    time_limit : seconds, optional
        When they run out, the SolveTimeout's `solver` holds a solution that breaks at most
        `best` constraints, or is None. At least `bound` must go.

    Returns
    -------
    A Repair, with `constraints` and `solver`. It is None if the hard constraints conflict.

    Examples
    --------
    >>> from ortools.sat.python.cp_model import CpModel
    >>> cp = CpModel()
    >>> x = cp.new_int_var(0, 9, "x")
    >>> _ = cp.add(x <= 2), cp.add(x >= 8).with_name("large"), cp.add(x == 1)
    >>> repair(cp)
    There is a solution without 1 constraint, and no fewer:
      large: x >= 8
    >>> repair(cp).solver.value(x)
    1
    """
    trials = Trials(given(cp, apart=True), Deadline(time_limit), hard)
    # CP-SAT reasons better about constraints that cannot be dropped, so ask these plainly first.
    is_feasible, solver = attempt(trials.part(trials.soft), trials.deadline)
    dropped: list[int] = []
    if not is_feasible:
        if not trials.can_hold([]):
            return None
        dropped, solver = _fewest(trials)
    solver.read_as(trials.source)
    return Repair(trials, dropped, solver)


def _fewest(trials: Trials) -> tuple[list[int], Solver]:
    """The constraints to drop, and a solution of the rest."""
    cp, is_dropped = trials.switched()
    cp.add_bool_or(is_dropped.values())
    cp.minimize(sum(is_dropped.values()))
    _, solver = attempt(cp, trials.deadline, _FIRST_EFFORT)
    if solver.best != solver.bound:
        # Raising the bound conflict by conflict proves far sooner, but may find no solution.
        rising = solver
        with suppress(SolveTimeout):
            rising, _ = run(cp, trials.deadline, optimize_with_core=True)
        if rising.best != rising.bound:
            stop = stopped(trials.deadline, {})
            solver.read_as(trials.source)
            stop.solver, stop.best = None if solver.best is None else solver, solver.best
            stop.bound = max(1, rising.bound or 0)
            raise stop
        solver = rising
    return [group for group, literal in is_dropped.items() if solver.value(literal)], solver
