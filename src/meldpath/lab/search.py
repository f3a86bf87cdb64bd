"""One call of CP-SAT, which an interrupt, a deadline and the end of the program can all stop."""

import atexit
import threading
from collections.abc import Mapping
from typing import Any

from ortools.sat.python import cp_model
from ortools.sat.python.cp_model import CpModel, CpSolver, CpSolverSolutionCallback

from meldpath.core.arguments import Deadline
from meldpath.core.errors import InputError, SolveTimeout
from meldpath.lab.display import remember
from meldpath.lab.given import AnyModel, given
from meldpath.lab.solver import Solver

_PATIENCE = 0.1  # Seconds between looks for an interrupt, which on Windows does not end a wait.
_RELATIVE_PRECISION = 1e-6  # Of a fractional objective, as a share of its smallest factor.


def run(
    cp: AnyModel,
    deadline: Deadline,
    /,
    callback: CpSolverSolutionCallback | None = None,
    **parameters: Any,
) -> tuple[Solver, cp_model.CpSolverStatus]:
    """One call of CP-SAT. The caller must compare the status before it reads a value."""
    model = given(cp)
    solver = Solver(model)
    if "num_search_workers" in parameters:  # An older name, which CP-SAT refuses beside the new.
        parameters.setdefault("num_workers", parameters.pop("num_search_workers"))
    for name, value in (_defaults(model.cp) | parameters).items():
        try:
            if isinstance(value, list | tuple):  # Such as `subsolvers`, which cannot be assigned.
                getattr(solver.parameters, name).extend(value)
            else:
                setattr(solver.parameters, name, value)
        except (AttributeError, TypeError):
            raise InputError(f"CP-SAT has no parameter {name} that can be {value!r}") from None
    status = _Search(solver, model.cp, callback).finish(deadline)
    if status == cp_model.MODEL_INVALID:
        cause = model.cp.validate() or solver.solution_info() or "its numbers may overflow"
        raise InputError(f"CP-SAT refuses the model: {cause}")
    may_have_gap = parameters.get("absolute_gap_limit") or parameters.get("relative_gap_limit")
    if status == cp_model.OPTIMAL and may_have_gap and solver.best != solver.bound:
        status = cp_model.FEASIBLE
    remember(model.cp, status.name, solver.wall_time, solver.num_branches, solver.num_conflicts)
    return solver, status


def has_passed(deadline: Deadline) -> bool:
    try:
        deadline.left()
    except SolveTimeout:
        return True
    return False


def stopped(deadline: Deadline, parameters: Mapping[str, Any]) -> SolveTimeout:
    """The error for a search that ended with no proof."""
    if has_passed(deadline):
        return deadline.timeout()
    limits = [name for name in parameters if name.startswith(("max_", "stop_"))]
    suspects = [f"{name}={parameters[name]}" for name in limits or parameters]
    cause = " or ".join(suspects) or "CP-SAT's limit on memory"
    return SolveTimeout(f"{cause} stopped the search before an answer was proved")


def _defaults(cp: CpModel) -> dict[str, Any]:
    defaults: dict[str, Any] = {
        # Several workers can lose solutions when enumerating, and one repeats its answers.
        "num_workers": 1,
        # CP-SAT's own handler leaves the next Ctrl-C to kill the process, even a Jupyter kernel.
        "catch_sigint_signal": False,
        # Or else a solution within 0.0001 of the bound is called optimal.
        "absolute_gap_limit": 0,
    }
    if cp.proto.has_floating_point_objective():
        # CP-SAT rounds the factors to a fixed precision, in which small ones would vanish.
        sizes = [abs(factor) for factor in cp.proto.floating_point_objective.coeffs if factor]
        defaults["mip_wanted_precision"] = _RELATIVE_PRECISION * min([1.0, *sizes])
    return defaults


class _Search(threading.Thread):
    """The search has a thread of its own, so that the caller's stays free to take an interrupt."""

    def __init__(
        self, solver: CpSolver, cp: CpModel, callback: CpSolverSolutionCallback | None
    ) -> None:
        super().__init__(name="CP-SAT")
        self.solver, self.cp, self.callback = solver, cp, callback
        self.outcome: cp_model.CpSolverStatus | BaseException = cp_model.UNKNOWN
        self.over = threading.Event()  # An interrupted join() can take a live thread for ended.

    def run(self) -> None:
        try:
            self.outcome = self.solver.solve(self.cp, self.callback)
        except BaseException as error:
            self.outcome = error
        finally:
            _running.discard(self)
            self.over.set()

    def finish(self, deadline: Deadline) -> cp_model.CpSolverStatus:
        """Starts the search, and waits for its end or for the deadline."""
        deadline.left()
        try:
            with _starting:
                _leave_if_exiting()
                _running.add(self)
                self.start()
            while not self.over.wait(min(_PATIENCE, deadline.left())):
                pass
        except SolveTimeout:
            pass  # The solver still holds what it has found.
        finally:
            self.stop()
        _leave_if_exiting()
        if isinstance(self.outcome, BaseException):
            raise self.outcome
        return self.outcome

    def stop(self) -> None:
        # A stop that comes before CP-SAT has begun is lost, so it is repeated.
        while self.ident is not None and not self.over.is_set():
            self.solver.stop_search()
            self.over.wait(0.01)


_running: set[_Search] = set()
_starting = threading.Lock()
_exiting_thread: threading.Thread | None = None


@atexit.register
def _stop_every_search() -> None:
    """A daemon thread that is still inside CP-SAT when the interpreter ends would abort it."""
    global _exiting_thread
    with _starting:
        _exiting_thread = threading.current_thread()
    for search in _running.copy():
        search.stop()


def _leave_if_exiting() -> None:
    if _exiting_thread not in (None, threading.current_thread()):
        raise SystemExit  # It ends a thread without a word.
