"""Variables as users keep them: in lists, dicts and arrays, nested as they like."""

from collections.abc import Iterable, Iterator, Mapping
from numbers import Integral
from typing import Any

from ortools.sat.python.cp_model import LinearExpr, LinearExprT
from ortools.sat.python.cp_model_helper import FlatIntExpr

from meldpath.core.errors import InputError, quoted
from meldpath.core.limits import MAX_NESTING
from meldpath.lab.given import Given
from meldpath.lab.parts import Sum


class Nesting:
    """`members` are the expressions within an argument, in order. `name` is the argument's."""

    def __init__(self, model: Given, nested: Any, name: str) -> None:
        self.model, self.name = model, name
        self.members: list[Any] = []
        self.shape = self._collect(nested, depth=0)

    def _collect(self, nested: Any, depth: int) -> Any:
        """Moves each expression to `members`, and leaves None in its place."""
        if self.model.is_expression(nested):
            self.members.append(nested)
            return None
        is_container = isinstance(nested, Iterable) and not isinstance(nested, str | bytes)
        if not is_container or depth > MAX_NESTING:
            raise InputError(
                f"{self.name} takes variables, and lists and dicts of them, not {quoted(nested)}"
            )
        if isinstance(nested, Mapping):
            return {key: self._collect(nested[key], depth + 1) for key in nested}
        if hasattr(nested, "to_numpy"):  # A DataFrame would yield its labels.
            nested = nested.to_numpy()
        return [self._collect(member, depth + 1) for member in nested]

    def filled(self, values: Iterable[int]) -> Any:
        """The same shape with a value for each member. Lists become tuples."""
        return _filled(self.shape, iter(values))


def flat(model: Given, nested: Any, name: str) -> list[LinearExprT]:
    """The expressions within an argument, as whole-numbered expressions of `model.cp`."""
    return [whole(model.expression(member)) for member in Nesting(model, nested, name).members]


def whole(expression: LinearExprT) -> LinearExprT:
    if isinstance(expression, LinearExpr):
        if expression.is_integer():
            return expression
    elif isinstance(expression, Integral):
        return int(expression)
    raise InputError(f"only whole numbers can be listed, and {quoted(expression)} may not be one")


def as_sum(expression: LinearExprT) -> Sum:
    """Of one that is whole."""
    if not isinstance(expression, LinearExpr):
        return Sum((), int(expression))
    terms = FlatIntExpr(expression)
    return Sum(tuple((x.index, k) for x, k in zip(terms.vars, terms.coeffs)), terms.offset)


def _filled(shape: Any, values: Iterator[int]) -> Any:
    if shape is None:
        return next(values)
    if isinstance(shape, dict):
        return {key: _filled(member, values) for key, member in shape.items()}
    return tuple([_filled(member, values) for member in shape])
