"""Solves parts of one model, as `why`, `repair` and `difference` do many times."""

from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import Any

from ortools.sat.python import cp_model
from ortools.sat.python.cp_model import CpModel, IntVar, LinearExprT

from meldpath.core.arguments import Deadline
from meldpath.core.errors import InputError, quoted
from meldpath.lab.given import Given
from meldpath.lab.parts import Constraint, Model
from meldpath.lab.read import Reader, read
from meldpath.lab.rewriting.into_cp import CpBuilder, references
from meldpath.lab.search import has_passed, run, stopped
from meldpath.lab.solver import Solver

# Most trials are easy, and would spend their time in a thorough presolve and a linear relaxation.
QUICK: dict[str, Any] = {
    "cp_model_probing_level": 0,
    "symmetry_level": 0,
    "max_presolve_iterations": 1,
    "linearization_level": 0,
    "use_sat_inprocessing": False,
}
BRIEF = 0.02  # The effort that QUICK gets.


def attempt(
    cp: CpModel, deadline: Deadline, effort: float | None = None, **parameters: Any
) -> tuple[bool | None, Solver]:
    """Whether there is a solution, or None if `effort` does not settle it.

    Effort is in CP-SAT's deterministic seconds, so the outcome is the same on a busy machine.
    """
    if effort is not None:
        parameters["max_deterministic_time"] = effort
    solver, status = run(cp, deadline, **parameters)
    if status != cp_model.UNKNOWN:
        return status != cp_model.INFEASIBLE, solver
    if effort is None or has_passed(deadline):
        raise stopped(deadline, {})
    return None, solver


class Trials:
    """The user's constraints are known by their places in `groups`. Those in `hard` are part of
    every trial, and so are `assumptions`, and the values in `fixed`. There is no objective.
    """

    def __init__(self, source: Given, deadline: Deadline, hard: Any = ()) -> None:
        self.source, self.deadline = source, deadline
        self.groups = source.groups()
        self.hard = sorted(set(self._meant(() if hard is None else hard)))
        self.soft = sorted(set(range(len(self.groups))).difference(self.hard))
        self.assumptions = list(map(Reader(source.cp).literal, source.cp.proto.assumptions))
        self.fixed: Sequence[tuple[LinearExprT, int]] = ()
        # A scheduling constraint knows its intervals by position, so those all keep their places.
        self._blank, self._scratch = CpModel(), CpModel()
        self._blank.proto.variables.extend(source.cp.proto.variables)
        is_interval = [constraint.has_interval() for constraint in source.cp.proto.constraints]
        while is_interval and not is_interval[-1]:
            is_interval.pop()
        for is_needed in is_interval:
            if is_needed:
                self._blank.new_optional_fixed_size_interval_var(0, 0, False, "absent")
            else:
                self._blank.proto.constraints.add()

    def _meant(self, hard: Any) -> list[int]:
        if isinstance(hard, Iterable) and not isinstance(hard, str | bytes):
            return [group for member in hard for group in self._meant(member)]
        groups = self.source.groups_meant(hard) if str(hard) else []
        if not groups:
            raise InputError(
                f"hard: {quoted(hard)} is not the index or the name of a constraint of this model"
            )
        return groups

    @cached_property
    def model(self) -> Model:
        return read(self.source.cp)

    def members(self, chosen: Iterable[int]) -> list[int]:
        return sorted(index for group in chosen for index in self.groups[group].members)

    def constraints_of(self, chosen: Iterable[int]) -> list[Constraint]:
        return [self.model.constraints[index] for index in self.members(chosen)]

    def part(self, chosen: Iterable[int], into: CpModel | None = None) -> CpModel:
        """The model with only these of its soft constraints. `into` is overwritten with it."""
        cp = into or CpModel()
        cp.proto.copy_from(self._blank.proto)
        cp.rebuild_constant_map()
        ours, theirs = cp.proto.constraints, self.source.cp.proto.constraints
        placed = len(ours)
        for index in self.members([*chosen, *self.hard]):
            (ours[index] if index < placed else ours.add()).copy_from(theirs[index])
        for literal in self.assumptions:
            cp.add(cp.get_int_var_from_proto_index(literal.variable) == int(not literal.negated))
        for expression, value in self.fixed:
            cp.add(expression == value)
        return cp

    def can_hold(self, chosen: Iterable[int], effort: float | None = None) -> bool | None:
        parameters = QUICK if effort == BRIEF else {}
        cp = self.part(chosen, into=self._scratch)  # A new CpModel takes as long as a trial.
        return attempt(cp, self.deadline, effort, **parameters)[0]

    def switched(self) -> tuple[CpModel, dict[int, IntVar]]:
        """The whole model, and for each soft constraint a Boolean that drops it."""
        cp = self.part(self.soft)
        dropped = {group: cp.new_bool_var("") for group in self.soft}
        builder, reader = CpBuilder(cp), Reader(cp)
        for group, is_dropped in dropped.items():
            for index in self.groups[group].members:
                literals = cp.proto.constraints[index].enforcement_literal
                literals.append(~is_dropped.index)
                if cp.proto.constraints[index].has_interval():  # It takes only one literal.
                    is_present = builder.all_of(map(reader.literal, literals))
                    literals.clear()
                    literals.extend(references([is_present]))
        return cp, dropped
