"""Takes apart what a function returned: a model, or a model and its variables."""

import operator
from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

from ortools.sat.python.cp_model import CpModel, IntVar, LinearExpr, LinearExprT
from ortools.sat.python.cp_model_helper import FlatIntExpr

from meldpath.core.tiles import Tile
from meldpath.crosscheck.marking.marker import WrongKind
from meldpath.crosscheck.questions import forms
from meldpath.lab.given import Given, given, is_model
from meldpath.lab.nesting import flat

Values = tuple[int, ...]


class Pair(NamedTuple):
    cp: CpModel
    variables: list[LinearExprT]

    def on(self, copy: CpModel) -> "Pair":
        """The same variables, in a copy of the model."""

        def moved(expression: Any) -> Any:
            if not isinstance(expression, LinearExpr):
                return expression
            if isinstance(expression, IntVar):  # It keeps its name.
                return copy.get_int_var_from_proto_index(expression.index)
            terms = FlatIntExpr(expression)
            own = (copy.get_int_var_from_proto_index(variable.index) for variable in terms.vars)
            return sum(map(operator.mul, own, terms.coeffs)) + terms.offset

        return Pair(copy, list(map(moved, self.variables)))


def lone_model(returned: Any) -> CpModel:
    if is_model(returned):
        return given(returned).cp
    if isinstance(returned, tuple | list) and any(map(is_model, returned)):
        raise WrongKind("you returned a tuple, but this check asks for the CpModel alone")
    raise WrongKind(f"return the CpModel unsolved, not {forms.described(returned)}")


def model_and(returned: Any, what: str) -> Given:
    model = given(returned) if is_model(returned) else None
    if model is None or model.variables is None:
        found = "the model alone" if model else forms.described(returned)
        raise WrongKind(f"return two things, the CpModel unsolved and {what}; not {found}")
    return model


def pair_of(returned: Any) -> Pair:
    model = model_and(returned, "a list of its variables")
    if isinstance(model.variables, set | frozenset):
        raise WrongKind("return the variables in a list, since a set has no order")
    return Pair(model.cp, flat(model, model.variables, "the list of variables"))


def values_of(solution: Any) -> Values:
    """A solution that a reference lists, flat, in the order that nested variables are read in."""
    if isinstance(solution, Mapping):
        solution = solution.values()
    elif hasattr(solution, "to_numpy"):
        solution = solution.to_numpy()
    if isinstance(solution, Iterable) and not isinstance(solution, str):
        return tuple(value for member in solution for value in values_of(member))
    return (solution.index if isinstance(solution, Tile) else forms.whole(solution),)
