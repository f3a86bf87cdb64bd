"""Takes apart what a function returned: a model, or a model and its variables."""

import hashlib
import operator
from collections.abc import Iterable, Iterator, Mapping
from typing import Any, NamedTuple

from ortools.sat.cp_model_pb2 import ConstraintProto
from ortools.sat.python.cp_model import CpModel, LinearExpr, LinearExprT
from ortools.sat.python.cp_model_helper import FlatIntExpr

from meldpath.core.tiles import Tile
from meldpath.crosscheck.marking.mark import WrongKind
from meldpath.crosscheck.questions import forms
from meldpath.lab.given import Given, given, is_model

Values = tuple[int, ...]

_FIELDS = ConstraintProto.DESCRIPTOR.oneofs_by_name["constraint"].fields
KINDS = sorted(field.name for field in _FIELDS if field.name != "dummy_constraint")


class Pair(NamedTuple):
    cp: CpModel
    variables: list[LinearExprT]

    def on(self, copy: CpModel) -> "Pair":
        """The same variables, in a copy of the model."""

        def moved(expression: Any) -> Any:
            if not isinstance(expression, LinearExpr) or not expression.is_integer():
                return expression
            terms = FlatIntExpr(expression)
            own = (copy.get_int_var_from_proto_index(variable.index) for variable in terms.vars)
            return sum(map(operator.mul, own, terms.coeffs)) + terms.offset

        return Pair(copy, list(map(moved, self.variables)))


def has_variables(returned: Any) -> bool:
    return isinstance(returned, tuple | list) and len(returned) == 2 and is_model(returned[0])


def lone_model(returned: Any) -> CpModel:
    if is_model(returned):
        return given(returned).cp
    if isinstance(returned, tuple | list) and any(map(is_model, returned)):
        raise WrongKind("you returned a tuple, but this check asks for the CpModel alone")
    raise WrongKind(f"return the CpModel unsolved, not {forms.described(returned)}")


def model_and(returned: Any, what: str) -> tuple[Given, Any]:
    if not has_variables(returned):
        found = "the model alone" if is_model(returned) else forms.described(returned)
        raise WrongKind(f"return two things, the CpModel unsolved and {what}; not {found}")
    return given(returned[0]), returned[1]


def pair_of(returned: Any) -> Pair:
    model, nested = model_and(returned, "a list of its variables")
    return Pair(model.cp, [model.expression(variable) for variable in flat(nested, model)])


def has_kind(cp: CpModel, kind: str) -> bool:
    return any(getattr(constraint, f"has_{kind}")() for constraint in cp.proto.constraints)


def digest(returned: Any) -> str | None:
    if not is_model(returned):
        return None
    return hashlib.sha256(str(given(returned).cp.proto).encode()).hexdigest()


def flat(nested: Any, model: Given) -> Iterator[Any]:
    if model.is_expression(nested):
        yield nested
        return
    if isinstance(nested, set | frozenset):
        raise WrongKind("return the variables in a list, since a set has no order")
    members = _members(nested)
    if members is None:
        raise WrongKind(f"return the model's variables, not {forms.described(nested)}")
    for member in members:
        yield from flat(member, model)


def values_of(solution: Any) -> Values:
    members = _members(solution)
    if members is None:
        return (solution.index if isinstance(solution, Tile) else forms.whole(solution),)
    return tuple(value for member in members for value in values_of(member))


def _members(nested: Any) -> list[Any] | None:
    if isinstance(nested, Mapping):
        return list(nested.values())
    if hasattr(nested, "to_numpy"):
        return list(nested.to_numpy())
    return list(nested) if isinstance(nested, Iterable) and not isinstance(nested, str) else None
