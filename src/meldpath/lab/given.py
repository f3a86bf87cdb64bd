"""What the tools are given: a CpModel, anything with a `.cp`, a CPMpy model, or a pair of one of
those and its variables.
"""

import math
import signal
import sys
from collections.abc import Mapping, Sequence
from contextlib import suppress
from functools import cached_property
from numbers import Integral, Real
from typing import Any, NamedTuple

import numpy
from ortools.sat.python import cp_model_helper
from ortools.sat.python.cp_model import Constraint, CpModel, IntervalVar, LinearExpr, LinearExprT

from meldpath.core.errors import InputError, quoted

AnyModel = Any

_LISTS = (list, tuple, numpy.ndarray)


class Group(NamedTuple):
    """One constraint as the user wrote it."""

    place: int  # Its index in the user's model. The members of a list in CPMpy share one.
    members: Sequence[int]  # The indices of the constraints in `cp` that say it.
    expression: Any = None  # CPMpy's own object.


def given(model: AnyModel, apart: bool = False) -> "Given":
    """With `apart`, each member of a list in a CPMpy model is a group of its own."""
    # A plain CpSolver leaves the next Ctrl-C to kill the process, even a Jupyter kernel. So every
    # tool starts by putting Python's handler back, which only the main thread can do.
    with suppress(ValueError, TypeError):
        signal.signal(signal.SIGINT, signal.getsignal(signal.SIGINT))
    if apart and isinstance(model, _FromCpmpy) and not model.is_apart:
        model = model.original, model.variables
    if isinstance(model, Given):
        return model
    if not is_model(model):
        raise InputError(
            "expected a CpModel, something with a .cp, a CPMpy Model, or a pair of a model and "
            f"its variables, not {type(model).__name__}"
        )
    cp, variables = _unpacked(model)
    return Given(cp, variables) if isinstance(cp, CpModel) else _FromCpmpy(cp, variables, apart)


def is_model(thing: object) -> bool:
    cp, _ = _unpacked(thing)
    cpmpy = sys.modules.get("cpmpy")  # Whoever holds one of its models has loaded it.
    return isinstance(cp, CpModel) or (cpmpy is not None and isinstance(cp, cpmpy.Model))


def require_valid(cp: CpModel) -> None:
    if fault := cp.validate():
        raise InputError(f"CP-SAT refuses the model: {fault}")


def _unpacked(thing: Any) -> tuple[Any, Any]:
    is_pair = isinstance(thing, tuple | list) and len(thing) == 2
    model, variables = thing if is_pair else (thing, None)
    return getattr(model, "cp", model), variables


class Given:
    """A user's model as a CpModel, and the way from the user's terms to that model's."""

    def __init__(self, cp: CpModel, variables: Any = None) -> None:
        self.cp = cp
        self.variables = variables  # The second half of a pair, as the user nested it.
        self._originals: list[tuple[Any, int]] = []  # Each with its number of variables then.

    def groups(self) -> Sequence[Group]:
        return [Group(index, (index,)) for index in range(len(self.cp.proto.constraints))]

    def groups_meant(self, thing: Any) -> list[int]:
        """The groups that an index, a name or a constraint stands for."""
        if isinstance(thing, Constraint | IntervalVar) and self._owns(thing.model_proto):
            thing = thing.index
        if isinstance(thing, str):
            return [i for i, each in enumerate(self.cp.proto.constraints) if each.name == thing]
        return [int(thing)] if _is_index(thing, len(self.cp.proto.constraints)) else []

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


def _is_index(thing: object, count: int) -> bool:
    return isinstance(thing, Integral) and not isinstance(thing, bool) and 0 <= int(thing) < count


def _starts_with(messages: Any, start: Any) -> bool:
    return len(start) <= len(messages) and all(str(a) == str(b) for a, b in zip(messages, start))


def _as_lists(nested: Any) -> Any:
    """CPMpy looks for variables in lists and arrays, but not in dicts."""
    if isinstance(nested, Mapping):
        nested = list(nested.values())
    return list(map(_as_lists, nested)) if isinstance(nested, list | tuple) else nested


class _FromCpmpy(Given):
    """CPMpy's own translation, made one constraint at a time so that `why` can index them."""

    def __init__(self, model: Any, variables: Any, apart: bool) -> None:
        from cpmpy.solvers.ortools import CPM_ortools
        from cpmpy.solvers.solver_interface import SolverInterface
        from cpmpy.transformations.get_variables import get_variables, get_variables_model
        from cpmpy.transformations.normalize import toplevel_list

        self.translator = CPM_ortools()
        super().__init__(self.translator.native_model, variables)
        self.original, self.is_apart = model, apart
        # A variable of the pair that no constraint uses is free, and still one of the model's.
        used = [*get_variables_model(model), *get_variables(_as_lists(variables))]
        self.named: dict[str, Any] = {}
        for variable in used:
            self.named.setdefault(variable.name, variable)
        self.translator.solver_vars(list(self.named.values()))
        # Constraints that shared a subexpression could not be left out one by one. So a second
        # translator writes them, which uses the variables of the first, and forgets all else.
        writer = CPM_ortools()
        writer.ort_model, writer.solver_var = self.cp, self.translator.solver_var
        self._groups = []
        for place, entry in enumerate(model.constraints):
            for constraint in toplevel_list(entry, merge_and=False) if apart else [entry]:
                first = len(self.cp.proto.constraints)
                writer.add(constraint)
                SolverInterface.__init__(writer)
                members = range(first, len(self.cp.proto.constraints))
                self._groups.append(Group(place, members, constraint))
                if len(members) > 1 and not apart and not isinstance(entry, _LISTS):
                    name = quoted(constraint).strip('"')  # Its pieces would be hard to recognise.
                    for index in members:
                        self.cp.proto.constraints[index].name = name
        if model.objective_ is not None:
            writer.objective(model.objective_, minimize=model.objective_is_min)

    def groups(self) -> Sequence[Group]:
        return self._groups

    def groups_meant(self, thing: Any) -> list[int]:
        """A constraint is known by how it prints, which may be by its description."""
        if _is_index(thing, len(self.original.constraints)):
            return [i for i, group in enumerate(self._groups) if group.place == thing]
        same = [i for i, group in enumerate(self._groups) if group.expression is thing]
        return same or self._by_text.get(str(thing), [])

    @cached_property
    def _by_text(self) -> dict[str, list[int]]:
        found: dict[str, list[int]] = {}
        for i, group in enumerate(self._groups):
            found.setdefault(str(group.expression), []).append(i)
        return found

    def variable_count(self) -> int:
        return len(self.named)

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
        if self.named.get(variable.name) is not variable:
            raise InputError(
                f"{quoted(thing)} is not a variable that this CPMpy model uses; "
                "to read an expression, make a variable equal to it"
            )
        translated: LinearExprT = self.translator.solver_var(thing)
        return translated
