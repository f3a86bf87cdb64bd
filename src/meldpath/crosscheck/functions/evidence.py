"""Shows a student where a model goes wrong: a solution that it has, or what forbids one."""

from collections.abc import Sequence
from typing import Any

from ortools.sat.python.cp_model import CpModel, CpSolver, Domain, IntVar, LinearExprT

from meldpath.core.errors import counted
from meldpath.lab.read import read
from meldpath.lab.why import why
from meldpath.lab.writer import Writer

_MOST_VALUES = 24
_MOST_CURES = 4
_MOST_CONSTRAINTS = 8


def objective_of(cp: CpModel) -> tuple[Any, bool]:
    """The objective as an expression, and whether it is maximised."""
    objective = read(cp).objective
    assert objective is not None
    terms = (factor * cp.get_int_var_from_proto_index(i) for i, factor in objective.terms)
    return sum(terms) + objective.constant, objective.maximise


def solution(cp: CpModel, solver: CpSolver) -> str:
    names = Writer(read(cp)).names
    values = list(solver.response_proto.solution)
    settings = [f"{name} = {value}" for name, value in zip(names, values) if value]
    if not settings:
        return "In that solution every variable is 0."
    zeros = "; the rest are 0" if len(settings) < len(names) else ""
    return f"That solution has {_some(settings, _MOST_VALUES)}{zeros}."


def conflict(cp: CpModel, seconds: float | None) -> str:
    """Constraints that cannot hold together, and any domains that are too small for them."""
    found = why(cp, time_limit=seconds)
    if found is None or not found.constraints:
        return "" if found is None else repr(found)
    writer = Writer(read(cp))
    lines = ["These constraints cannot all hold:", *_listed(writer, found.constraints)]
    # A count that would have to be negative is seldom the slip.
    cures = [
        f"{writer.names[variable]} = {value}"
        for variable, value in sorted(found.wanted.items(), key=lambda cure: abs(cure[1]))
        if value >= 0 or writer.model.variables[variable].domain[0][0] < 0
    ]
    if cures:
        lines.append(
            f"They could with a wider domain, for any one of: {_some(cures, _MOST_CURES)}."
        )
    return "\n".join(lines)


def out_of_reach(cp: CpModel, value: Any, seconds: float | None) -> str:
    """What keeps the objective from a value."""
    objective, maximise = objective_of(cp)
    if isinstance(objective, int | float) or not objective.is_integer() or value % 1:
        return ""  # CP-SAT has no constraint on a fraction.
    copy = cp.clone()
    reached = objective >= int(value) if maximise else objective <= int(value)
    copy.add(reached).with_name("the best value")
    return conflict(copy, seconds)


def forbidden(
    cp: CpModel, over: Sequence[LinearExprT], values: Sequence[int], seconds: float | None
) -> str:
    """The model's own constraints, or the domain, that keep `over` from these values."""
    model = read(cp)
    writer = Writer(model)
    copy = cp.clone()
    for expression, value in zip(over, values):
        copy.add(expression == value)
        if isinstance(expression, IntVar):
            domain = model.variables[expression.index].domain
            if not any(low <= value <= high for low, high in domain):
                name = writer.names[expression.index]
                return f"It needs {name} = {value}, outside its domain {writer.values(domain)}."
            # Fixed by its domain, it leaves a conflict that is minimal in the student's terms.
            copy.get_int_var_from_proto_index(expression.index).with_domain(Domain(value, value))
    found = why(copy, time_limit=seconds)
    own = [i for i in found.constraints if i < len(model.constraints)] if found else []
    if not own:
        return "The domains of your variables forbid it."
    heading = f"It is forbidden by {counted(len(own), 'constraint')} of yours:"
    return "\n".join([heading, *_listed(writer, own)])


def _listed(writer: Writer, constraints: Sequence[int]) -> list[str]:
    lines = [f"  {writer.constraint(index)}" for index in constraints[:_MOST_CONSTRAINTS]]
    hidden = len(constraints) - len(lines)
    return [*lines, f"  and {hidden:,} more"] if hidden else lines


def _some(settings: list[str], most: int) -> str:
    hidden = len(settings) - most
    return ", ".join(settings[:most]) + (f", and {hidden:,} more" if hidden > 0 else "")
