"""What the tools are given: a CpModel, anything with a `.cp`, or a CPMpy model."""

import math
import sys
from collections.abc import Sequence
from numbers import Real
from typing import Any

import numpy
from ortools.sat.python import cp_model_helper
from ortools.sat.python.cp_model import CpModel, LinearExpr, LinearExprT

from meldpath.core.errors import InputError, quoted

AnyModel = Any


def given(model: AnyModel) -> "Given":
    if isinstance(model, Given):
        return model
    cp = getattr(model, "cp", model)
    if isinstance(cp, CpModel):
        return Given(cp)
    if _is_cpmpy(cp):
        return _FromCpmpy(cp)
    raise InputError(
        f"expected a CpModel, something with a .cp, or a CPMpy Model, not {type(cp).__name__}"
    )


def is_model(thing: object) -> bool:
    cp = getattr(thing, "cp", thing)
    return isinstance(cp, CpModel) or _is_cpmpy(cp)


def _is_cpmpy(thing: object) -> bool:
    cpmpy = sys.modules.get("cpmpy")  # Whoever holds one of its models has loaded it.
    return cpmpy is not None and isinstance(thing, cpmpy.Model)


class Given:
    """A user's model as a CpModel, and the way from the user's terms to that model's."""

    def __init__(self, cp: CpModel) -> None:
        self.cp = cp
        self._originals: list[tuple[Any, int]] = []  # Each with its number of variables then.

    def groups(self) -> Sequence[Sequence[int]]:
        """For each of the user's constraints, the indices of those in `cp` that say it."""
        return [(index,) for index in range(len(self.cp.proto.constraints))]

    def variable_count(self) -> int:
        """How many variables are the user's. They come first."""
        return len(self.cp.proto.variables)

    def is_expression(self, thing: object) -> bool:
        return isinstance(thing, LinearExpr | Real | numpy.bool_)

    def expression(self, thing: Any, among_first: float = math.inf) -> LinearExprT:
        """CP-SAT would read another model's variable from wild memory, so this refuses it."""
        if not isinstance(thing, LinearExpr):
            if not self.is_expression(thing):
                raise InputError(f"expected a variable or a sum of them, not {quoted(thing)}")
            constant: LinearExprT = thing
            return constant
        for variable in cp_model_helper.FlatFloatExpr(thing).vars:
            if not self._owns(variable.model_proto):
                raise InputError(f"{quoted(variable)} is a variable of another model")
            if variable.index >= min(among_first, len(self.cp.proto.variables)):
                raise InputError(f"{quoted(variable)} was made after the model was solved")
        return thing

    def _owns(self, proto: Any) -> bool:
        """A clone owns the variables of its original, and is known by starting as that does."""
        ours, count = self.cp.proto, len(proto.variables)
        if proto is ours or any(proto is known and count == n for known, n in self._originals):
            return True
        is_original = (
            len(proto.constraints) > 0
            and _starts_with(ours.variables, proto.variables)
            and _starts_with(ours.constraints, proto.constraints)
        )
        if is_original:
            self._originals.append((proto, count))
        return is_original


def _starts_with(messages: Any, start: Any) -> bool:
    return len(start) <= len(messages) and all(str(a) == str(b) for a, b in zip(messages, start))


class _FromCpmpy(Given):
    """CPMpy's own translation, made one constraint at a time so that `why` can index them."""

    def __init__(self, model: Any) -> None:
        from cpmpy.solvers.ortools import CPM_ortools
        from cpmpy.transformations.cse import CSEMap
        from cpmpy.transformations.get_variables import get_variables_model

        self.translator = CPM_ortools()
        super().__init__(self.translator.native_model)
        self.variables = {variable.name: variable for variable in get_variables_model(model)}
        self.translator.solver_vars(list(self.variables.values()))
        self._groups = []
        for constraint in model.constraints:
            # Constraints that shared a subexpression could not be left out one by one.
            self.translator._csemap = CSEMap()
            first = len(self.cp.proto.constraints)
            self.translator.add(constraint)
            group = range(first, len(self.cp.proto.constraints))
            self._groups.append(group)
            if len(group) > 1 and not isinstance(constraint, list | tuple | numpy.ndarray):
                name = quoted(constraint).strip('"')  # Its pieces would be hard to recognise.
                for index in group:
                    self.cp.proto.constraints[index].name = name
        if model.objective_ is not None:
            self.translator._csemap = CSEMap()
            self.translator.objective(model.objective_, minimize=model.objective_is_min)

    def groups(self) -> Sequence[Sequence[int]]:
        return self._groups

    def variable_count(self) -> int:
        return len(self.variables)

    def is_expression(self, thing: object) -> bool:
        from cpmpy.expressions.core import Expression

        is_theirs = isinstance(thing, Expression) and not isinstance(thing, numpy.ndarray)
        return is_theirs or super().is_expression(thing)

    def expression(self, thing: Any, among_first: float = math.inf) -> LinearExprT:
        from cpmpy.expressions.core import Expression
        from cpmpy.expressions.variables import NegBoolView

        if not isinstance(thing, Expression):
            return super().expression(thing, among_first)
        variable = ~thing if isinstance(thing, NegBoolView) else thing
        if self.variables.get(variable.name) is not variable:
            raise InputError(
                f"{quoted(thing)} is not a variable that this CPMpy model uses; "
                "to read an expression, make a variable equal to it"
            )
        translated: LinearExprT = self.translator.solver_var(thing)
        return translated
