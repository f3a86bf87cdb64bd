"""Sets formulations side by side: each is built for each input, and solved in the same way."""

import time
from collections.abc import Callable, Iterable, Mapping
from numbers import Integral
from typing import Any

from ortools.sat.python import cp_model

from meldpath.core.arguments import Deadline
from meldpath.core.errors import InputError, SolveTimeout, quoted
from meldpath.lab.comparing.result import Comparison, Row
from meldpath.lab.given import AnyModel, Given, given, is_model
from meldpath.lab.search import has_passed, run, stopped

_COLUMNS = (
    *("formulation", "input", "status", "answer", "best", "bound", "variables", "constraints"),
    *("build_seconds", "seconds", "branches", "conflicts", "note"),
)


def compare(
    formulations: Mapping[str, Callable[..., AnyModel]],
    inputs: Iterable[Any] | Mapping[Any, Any],
    time_limit: float | None = 10,
    **parameters: Any,
) -> Comparison:
    """Builds each formulation for each input, and solves them all alike.

    Parameters
    ----------
    formulations : dict from names to functions that return a model
    inputs : list, or dict from names to inputs
        An input that is a tuple is the function's arguments.
    time_limit : seconds for each solve
    **parameters
        CP-SAT's own, for every run.

    Returns
    -------
    A Comparison, with `rows`, `agree` and `disagreements`. A notebook shows a table and a plot.

    Examples
    --------
    >>> from meldpath.models import HandModel
    >>> result = compare({"counts": HandModel}, ["123m55z", "124m55z"])
    >>> [row["answer"] for row in result.rows], result.agree
    ([True, False], True)
    """
    Deadline(time_limit)  # A bad limit is refused before any work.
    if not isinstance(formulations, Mapping) or not all(map(callable, formulations.values())):
        raise InputError("formulations must be a dict from names to functions that return a model")
    if isinstance(inputs, str) or not isinstance(inputs, Iterable):
        raise InputError(f"inputs must be a list or a dict of inputs, not {quoted(inputs)}")
    named = list(inputs.items()) if isinstance(inputs, Mapping) else [(x, x) for x in inputs]
    if not formulations or not named:
        raise InputError("there is nothing to compare: give at least one formulation and one input")
    runs = []
    for label, value in named:
        arguments = value if isinstance(value, tuple) else (value,)
        runs.append(
            [
                _run(name, _plain(label), build, arguments, time_limit, parameters)
                for name, build in formulations.items()
            ]
        )
    return Comparison(runs)


def _plain(label: Any) -> str | float:
    if isinstance(label, Integral):  # numpy's too.
        return int(label)
    return label if isinstance(label, float) else str(label)


def _run(
    name: str,
    label: str | float,
    build: Callable[..., AnyModel],
    arguments: tuple[Any, ...],
    time_limit: float | None,
    parameters: Mapping[str, Any],
) -> Row:
    row: Row = dict.fromkeys(_COLUMNS) | {"formulation": name, "input": label, "note": ""}
    started = time.perf_counter()
    try:
        built = build(*arguments)
    except SolveTimeout as error:
        return row | {"status": "timeout", "note": str(error)}
    except InputError as error:  # Such as a table that would be too large.
        return row | {"status": "refused", "note": str(error)}
    if not is_model(built):
        raise InputError(f"{quoted(name)} returned {type(built).__name__}, which is not a model")
    model = given(built)
    row["build_seconds"] = time.perf_counter() - started
    row["variables"] = len(model.cp.proto.variables)
    row["constraints"] = len(model.cp.proto.constraints)
    return row | _solved(model, time_limit, parameters)


def _solved(model: Given, time_limit: float | None, parameters: Mapping[str, Any]) -> Row:
    deadline = Deadline(time_limit)
    try:
        solver, status = run(model, deadline, **parameters)
    except SolveTimeout:  # There was no time even to start.
        return {"status": "timeout"}
    row: Row = {
        "seconds": solver.wall_time,
        "branches": solver.num_branches,
        "conflicts": solver.num_conflicts,
    }
    if status == cp_model.INFEASIBLE:
        return row | {"status": "infeasible", "answer": False}
    if status != cp_model.UNKNOWN and not model.cp.has_objective():
        return row | {"status": "feasible", "answer": True}
    row["best"], row["bound"] = solver.best, solver.bound
    if status == cp_model.OPTIMAL:
        return row | {"status": "optimal", "answer": row["best"]}
    if not has_passed(deadline):
        row["note"] = str(stopped(deadline, parameters))
    return row | {"status": "timeout"}
