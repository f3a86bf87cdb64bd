"""Runs CP-SAT on any model so that an answer is whole and proved, and an interrupt is safe."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor, wait
from dataclasses import dataclass
from typing import Any, TypeVar, overload
from weakref import WeakKeyDictionary

from ortools.sat.python import cp_model
from ortools.sat.python.cp_model import CpModel, CpSolver, LinearExprT

from meldpath.core.arguments import Deadline
from meldpath.core.errors import InputError

Key = TypeVar("Key")
Values = tuple[int, ...]

_MOST_REPEATS = 2_000


@dataclass(frozen=True)
class Statistics:
    status: str
    seconds: float
    branches: int
    conflicts: int


last_solve: "WeakKeyDictionary[CpModel, Statistics]" = WeakKeyDictionary()


def solve(cp: CpModel, *, time_limit: float | None = None, **parameters: Any) -> CpSolver | None:
    """A solver that holds a solution, optimal if there is an objective; None if there is none.

    Other keywords set CP-SAT's parameters, such as `num_workers=8`.

    >>> cp = CpModel()
    >>> x = cp.new_int_var(0, 9, "x")
    >>> _ = cp.add(3 * x == 12)
    >>> solve(cp).value(x)
    4
    """
    deadline = Deadline(time_limit)
    solver, status = run(cp, deadline, **parameters)
    if status not in (cp_model.OPTIMAL, cp_model.INFEASIBLE):
        raise deadline.timeout()
    return solver if status == cp_model.OPTIMAL else None


@overload
def solutions(  # type: ignore[overload-overlap]
    cp: CpModel, over: Mapping[Key, LinearExprT], *, time_limit: float | None = None
) -> list[dict[Key, int]]: ...
@overload
def solutions(
    cp: CpModel, over: Iterable[LinearExprT], *, time_limit: float | None = None
) -> list[Values]: ...
def solutions(cp: CpModel, over: Any, *, time_limit: float | None = None) -> list[Any]:
    """Each assignment of `over` that extends to a solution, once, in order. An objective is
    ignored. A list of variables gives tuples, and a dict of them gives dicts.

    >>> cp = CpModel()
    >>> x, y = cp.new_int_var(0, 9, "x"), cp.new_int_var(0, 9, "y")
    >>> _ = cp.add(x + y <= 2)
    >>> solutions(cp, over=[x])
    [(0,), (1,), (2,)]
    """
    found: list[Values] = []
    variables = list(over.values() if isinstance(over, Mapping) else over)
    visit_solutions(cp, variables, found.append, Deadline(time_limit))
    found.sort()
    return [dict(zip(over, values)) for values in found] if isinstance(over, Mapping) else found


def visit_solutions(
    cp: CpModel,
    over: Sequence[LinearExprT],
    visit: Callable[[Values], object],
    deadline: Deadline,
) -> None:
    """Calls `visit` on each new assignment of `over`, until it returns something true."""
    copy = cp.clone()
    # With an objective, CP-SAT reports only the solutions that improve on it.
    copy.clear_objective()  # type: ignore[no-untyped-call]
    seen: set[Values] = set()
    while True:
        visitor = _Visitor(over, visit, seen)
        _, status = run(
            copy, deadline, visitor, enumerate_all_solutions=True, linearization_level=0
        )
        last_solve[cp] = last_solve[copy]
        if visitor.satisfied or status in (cp_model.OPTIMAL, cp_model.INFEASIBLE):
            return
        if visitor.repeats <= _MOST_REPEATS:
            raise deadline.timeout()  # FEASIBLE here means a partial list.
        if not over:
            return
        # Helper variables are multiplying the same answers. Rule those out, and start again.
        answer = [copy.new_int_var(-(2**40), 2**40, "") for _ in over]
        for variable, expression in zip(answer, over):
            copy.add(variable == expression)
        copy.add_forbidden_assignments(answer, visitor.new)


class _Visitor(cp_model.CpSolverSolutionCallback):
    def __init__(
        self, over: Sequence[LinearExprT], visit: Callable[[Values], object], seen: set[Values]
    ) -> None:
        super().__init__()
        self.over, self.visit, self.seen = over, visit, seen
        self.new: list[Values] = []
        self.repeats, self.satisfied = 0, False

    def on_solution_callback(self) -> None:
        values = tuple(map(self.value, self.over))
        if values in self.seen:
            self.repeats += 1
        elif not self.satisfied:
            self.seen.add(values)
            self.new.append(values)
            self.repeats, self.satisfied = 0, bool(self.visit(values))
        if self.satisfied or self.repeats > _MOST_REPEATS:
            self.stop_search()


def run(
    cp: CpModel,
    deadline: Deadline,
    callback: cp_model.CpSolverSolutionCallback | None = None,
    **parameters: Any,
) -> tuple[CpSolver, cp_model.CpSolverStatus]:
    """One call of CP-SAT. The caller must compare the status before it reads a value."""
    if not isinstance(cp, CpModel):
        raise InputError(f"expected a CpModel, such as a model's .cp, not {type(cp).__name__}")
    solver = CpSolver()
    # Several workers can lose solutions when enumerating, and one gives the same answer each time.
    solver.parameters.num_workers = 1
    solver.parameters.max_time_in_seconds = deadline.left()
    # CP-SAT's own handler leaves the next Ctrl-C to kill the process, a Jupyter kernel included.
    solver.parameters.catch_sigint_signal = False
    for name, value in parameters.items():
        try:
            setattr(solver.parameters, name, value)
        except (AttributeError, TypeError):
            raise InputError(f"CP-SAT has no parameter {name} that can be {value!r}") from None

    # The search runs in a thread, so that this one stays free to take the interrupt.
    with ThreadPoolExecutor(1) as pool:
        search = pool.submit(solver.solve, cp, callback)
        try:
            while not search.done():
                wait([search], timeout=0.1)
        finally:
            while not search.done():  # A stop that comes before the search has begun is lost.
                solver.stop_search()
                wait([search], timeout=0.01)
    status = search.result()
    if status == cp_model.MODEL_INVALID:
        raise InputError(f"CP-SAT refuses the model: {cp.validate() or solver.solution_info()}")
    last_solve[cp] = Statistics(
        status.name, solver.wall_time, solver.num_branches, solver.num_conflicts
    )
    return solver, status
