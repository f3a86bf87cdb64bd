"""Asks one model for solutions that break a single constraint of another, and keep the rest.

The rest still tie the helpers to the variables, whatever form those ties have.
"""

from collections.abc import Iterator
from typing import Any

from ortools.sat import cp_model_pb2
from ortools.sat.python.cp_model import CpModel, IntVar

from meldpath.lab import parts
from meldpath.lab.difference.breaking import Breaker
from meldpath.lab.difference.helpers import equation
from meldpath.lab.difference.side import Side
from meldpath.lab.enumeration import Values
from meldpath.lab.trials import QUICK, attempt

_VARIABLES = {"vars", "literals", "enforcement_literal", "active_literals", "f_direct", "f_inverse"}
_INTERVALS = {"intervals", "x_intervals", "y_intervals"}


def near_misses(allower: Side, forbidder: Side, rounds: int, effort: float) -> Iterator[Values]:
    """Each breaks another constraint. Other values of the helpers may yet mend it."""
    cp, is_dropped = forbidder.trials.switched()
    model = forbidder.trials.model
    own = {x: cp.get_int_var_from_proto_index(x) for x in range(len(model.variables))}
    breaker = Breaker(cp, own)
    equations: list[IntVar] = []
    others: list[IntVar] = []
    for group, literal in is_dropped.items():
        members = [model.constraints[index] for index in forbidder.trials.members([group])]
        cp.add_bool_or(list(map(breaker.broken, members))).only_enforce_if(literal)
        (equations if any(map(_may_define, members)) else others).append(literal)
    cp.add_exactly_one(is_dropped.values())

    first = _append(cp, allower.whole)
    for ours, theirs in zip(forbidder.over, allower.over_in(cp, first)):
        cp.add(ours == theirs)

    # To break what defines a helper is most often a false alarm, so those come last.
    for suspects in (others, equations):
        spent = 0.0
        for _ in range(min(rounds, len(suspects))):
            aimed = cp.clone()
            aimed.add_bool_or(suspects)
            is_found, solver = attempt(aimed, allower.deadline, effort, **QUICK)
            if not is_found:
                break
            yield forbidder.values_in(solver.response_proto.solution)
            suspects = [literal for literal in suspects if not solver.value(literal)]
            spent += solver.deterministic_time
            if spent > effort:
                break


def _may_define(constraint: parts.Constraint) -> bool:
    is_function = isinstance(constraint.statement, parts.Arithmetic | parts.Element)
    return is_function or equation(constraint.statement) is not None


def _append(cp: CpModel, other: CpModel) -> int:
    """Adds another model's variables and constraints, and returns the index of the first."""
    variables, constraints = len(cp.proto.variables), len(cp.proto.constraints)
    cp.proto.variables.extend(other.proto.variables)
    for constraint in other.proto.constraints:
        copy = cp.proto.constraints.add()
        copy.copy_from(constraint)
        _shift(copy, cp_model_pb2.ConstraintProto.DESCRIPTOR, variables, constraints)
    return variables


def _shift(message: Any, descriptor: Any, variables: int, constraints: int) -> None:
    for field in descriptor.fields:
        if field.name in _VARIABLES or field.name in _INTERVALS:
            step = variables if field.name in _VARIABLES else constraints
            references = getattr(message, field.name)
            for place, reference in enumerate(list(references)):
                references[place] = reference + step if reference >= 0 else reference - step
        elif field.message_type and field.is_repeated:
            for member in getattr(message, field.name):
                _shift(member, field.message_type, variables, constraints)
        elif field.message_type and getattr(message, "has_" + field.name)():
            _shift(getattr(message, field.name), field.message_type, variables, constraints)
