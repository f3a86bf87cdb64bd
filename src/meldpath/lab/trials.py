"""The many small solves that `why` makes."""

from collections.abc import Iterable, Sequence
from contextlib import suppress

from ortools.sat.python import cp_model
from ortools.sat.python.cp_model import CpModel

from meldpath.core.arguments import Deadline
from meldpath.core.errors import InputError
from meldpath.lab import parts
from meldpath.lab.given import Given
from meldpath.lab.parts import Domain, Literal
from meldpath.lab.read import read
from meldpath.lab.search import run, stopped

_NEAR = 1_000  # The values this close to a domain are searched to the end.
_FAR = (2**61, 2**48, 2**31, 2**20)  # Then those up to the first of these that cannot overflow,
_BRIEFLY = {"max_time_in_seconds": 1.0}  # but not for long: a bound can creep up by 1 at a time.


class Trials:
    """Solves parts of one model. A constraint is left out by not copying it, which suits every
    kind; not all of them can be switched off by a literal.
    """

    def __init__(self, source: Given, deadline: Deadline) -> None:
        self.source, self.deadline = source, deadline
        self.model = read(source.cp)
        self.groups = source.groups()
        self.intervals = {i for i, c in enumerate(self.model.constraints) if c.kind == "interval"}
        self.bare = CpModel()
        for variable in source.cp.proto.variables:
            self.bare.proto.variables.add().copy_from(variable)

    def members(self, chosen: Iterable[int]) -> list[int]:
        return sorted(index for group in chosen for index in self.groups[group])

    def part(self, chosen: Iterable[int], assumptions: Iterable[Literal]) -> CpModel:
        cp = self.bare.clone()
        kept = set(self.members(chosen))
        # A scheduling constraint knows its intervals by position, so those all keep their places.
        for index in sorted(kept.union(range(max(self.intervals, default=-1) + 1))):
            if index in kept:
                cp.proto.constraints.add().copy_from(self.source.cp.proto.constraints[index])
            elif index in self.intervals:
                cp.new_optional_fixed_size_interval_var(0, 0, False, "absent")
            else:
                cp.add_bool_and([])
        for literal in assumptions:
            cp.add(cp.get_int_var_from_proto_index(literal.variable) == int(not literal.negated))
        return cp

    def can_hold(self, chosen: Iterable[int], assumptions: Iterable[Literal]) -> bool:
        _, status = run(self.part(chosen, assumptions), self.deadline)
        if status not in (cp_model.OPTIMAL, cp_model.INFEASIBLE):
            raise stopped(self.deadline, {})
        return status == cp_model.OPTIMAL

    def cures(self, chosen: Sequence[int], assumptions: Sequence[Literal]) -> dict[int, int]:
        """Each variable that has a value outside its domain with which the constraints hold."""
        involved = tuple(self.model.constraints[index] for index in self.members(chosen))
        leaves = [*parts.leaves(involved), *assumptions]
        booleans = {leaf.variable for leaf in leaves if isinstance(leaf, Literal)}
        conflict = self.part(chosen, assumptions)
        cures = {}
        for variable in parts.variables_in(involved):
            if variable not in booleans and variable < self.source.variable_count():
                value = self.cure(conflict, variable)
                if value is not None:
                    cures[variable] = value
        return cures

    def cure(self, conflict: CpModel, variable: int) -> int | None:
        """Each sign is tried apart, since a divisor, a size or a demand may not take them all."""
        domain = self.model.variables[variable].domain
        outside = parts.gaps(domain, -_FAR[0], _FAR[0])
        near = parts.within(outside, domain[0][0] - _NEAR, domain[-1][1] + _NEAR)
        far = [parts.within(outside, -reach, reach) for reach in _FAR]
        for sign in (1, 0, -1):
            value = self.least(conflict, variable, sign, [near], {})
            if value is None and sign != 0:
                value = self.least(conflict, variable, sign, far, _BRIEFLY)
            if value is not None:
                return value
        return None

    def least(
        self,
        conflict: CpModel,
        variable: int,
        sign: int,
        domains: Sequence[Domain],
        parameters: dict[str, float],
    ) -> int | None:
        """The smallest value of this sign that works, in the first domain that CP-SAT takes."""
        for domain in domains:
            signed = parts.within(domain, *sorted((sign, sign * parts.HIGHEST)))
            cp = conflict.clone()
            x = cp.get_int_var_from_proto_index(variable)
            x.with_domain(cp_model.Domain.from_intervals(signed))
            cp.minimize(sign * x)
            with suppress(InputError):
                solver, status = run(cp, self.deadline, None, **parameters)
                self.deadline.left()
                is_found = status in (cp_model.OPTIMAL, cp_model.FEASIBLE)
                return solver.value(x) if is_found else None
        return None
