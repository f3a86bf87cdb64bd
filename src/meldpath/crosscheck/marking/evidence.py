"""Shows a student where a model goes wrong: a solution that it has, or what forbids one."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

from ortools.sat.python.cp_model import CpModel, CpSolver, IntVar, LinearExprT

from meldpath.core.arguments import Deadline
from meldpath.core.errors import counted
from meldpath.crosscheck.marking.objectives import objective_of
from meldpath.lab.read import read
from meldpath.lab.why import forbidding, why
from meldpath.lab.writer import Writer

_MOST_WITH_ZEROS = 8
_MOST_VALUES = 25
_MOST_CURES = 4
_MOST_CONSTRAINTS = 12


def solution(cp: CpModel, solver: CpSolver, seconds: float) -> str:
    names = Writer(read(cp)).names
    return f"That solution has {_settings(names, list(solver.response_proto.solution))}."


def named(variables: Sequence[LinearExprT], values: Sequence[int]) -> str:
    """The values of some variables, in brackets, each under the student's name for it."""
    names = [getattr(variable, "name", None) for variable in variables]
    names = [
        name if name and names.count(name) == 1 else f"variables[{place}]"
        for place, name in enumerate(names)
    ]
    return f"({_settings(names, values)})"


def _settings(names: Sequence[Any], values: Sequence[int]) -> str:
    """A long list leaves out its zeros."""
    is_short = len(names) <= _MOST_WITH_ZEROS
    settings = [f"{name} = {value}" for name, value in zip(names, values) if value or is_short]
    if not settings:
        return f"0 for every variable, from {names[0]} to {names[-1]}" if names else "no variables"
    zeros = "; the rest are 0" if len(settings) < len(names) else ""
    return _some(settings, _MOST_VALUES) + zeros


def conflict(cp: CpModel, seconds: float, aim: int | None = None) -> str:
    """Constraints that cannot hold together, and any domains that are too small for them. `aim`
    is a constraint that is ours and not the student's.
    """
    found = why(cp, time_limit=seconds)
    if found is None or not found.constraints:
        return "" if found is None else repr(found)
    writer = Writer(read(cp))
    own = [index for index in found.constraints if index != aim]
    heading = "These constraints cannot all hold"
    if aim in found.constraints:
        heading = f"{heading} with" if own else "The domains of your variables forbid"
        heading += f" {writer.constraint(aim or 0)}"
    lines = [heading + (":" if own else "."), *_listed(writer, own)]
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


def out_of_reach(cp: CpModel, value: Any, seconds: float) -> str:
    """What keeps the objective from a value."""
    objective, maximise = objective_of(cp)
    if not objective.is_integer() or value % 1:
        return ""  # CP-SAT has no constraint on a fraction.
    copy = cp.clone()
    reached = objective >= int(value) if maximise else objective <= int(value)
    copy.add(reached)
    return conflict(copy, seconds, aim=len(cp.proto.constraints))


def forbidden(
    cp: CpModel, over: Sequence[LinearExprT], values: Sequence[int], seconds: float
) -> str:
    """The model's own constraints, or the domain, that keep `over` from these values."""
    writer = Writer(read(cp))
    for variable, value in zip(over, values):
        if isinstance(variable, IntVar) and not variable.domain.contains(value):
            domain = writer.values(writer.model.variables[variable.index].domain)
            return (
                f"It needs {writer.names[variable.index]} = {value}, outside its domain {domain}."
            )
    found = forbidding(cp, over, values, Deadline(seconds))
    if found is None or not found.constraints:
        return "The domains of your variables forbid it."
    heading = f"It is forbidden by {counted(len(found.constraints), 'constraint')} of yours:"
    return "\n".join([heading, *_listed(writer, found.constraints)])


def _listed(writer: Writer, constraints: Sequence[int]) -> list[str]:
    """A student adds to a ready-made model, whose constraints come in long runs of one sort. So
    the latest come first, and one of each sort before a second of any.
    """
    seen: Counter[tuple[str, str]] = Counter()
    rank = {}
    for index in sorted(constraints, reverse=True):
        constraint = writer.model.constraints[index]
        sort = constraint.kind, constraint.name.partition("[")[0]
        rank[index] = seen[sort]
        seen[sort] += 1
    in_order = sorted(rank, key=rank.__getitem__)
    lines = [f"  {writer.constraint(index)}" for index in in_order[:_MOST_CONSTRAINTS]]
    hidden = len(constraints) - len(lines)
    return [*lines, f"  and {hidden:,} more"] if hidden else lines


def _some(settings: list[str], most: int) -> str:
    hidden = len(settings) - most
    return ", ".join(settings[:most]) + (f", and {hidden:,} more" if hidden > 0 else "")
