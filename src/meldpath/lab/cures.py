"""Finds the variables of which a wider domain alone would end a conflict."""

import copy
from collections.abc import Iterator, Sequence
from functools import partial

from ortools.sat.python import cp_model
from ortools.sat.python.cp_model import CpModel

from meldpath.core.errors import InputError
from meldpath.lab import parts
from meldpath.lab.given import given
from meldpath.lab.parts import Domain, Literal
from meldpath.lab.trials import BRIEF, QUICK, Trials, attempt

_NEAR, _FAR = 1_000, 2**32
# The values to try in turn, as a sign and how far they lie from the domain. Each sign is tried
# apart, since a divisor, a size or a demand may not take them all.
_REGIONS = ((1, 0, _NEAR), (1, _NEAR, _FAR), (0, 0, _FAR), (-1, 0, _NEAR), (-1, _NEAR, _FAR))
# For one trial. Far from the domain a bound can creep up by 1 at a time, which CP-SAT does not
# always count as effort, so there is a limit in seconds too.
_EFFORT, _SECONDS = 0.1, 1.0
_FEWEST_TOGETHER = 4
_BOOLEAN = ((0, 1),)


def cures(trials: Trials, conflict: Sequence[int]) -> Iterator[tuple[int, int]]:
    """Each such variable with a value that would do. A Boolean is never widened."""
    model = trials.model
    leaves = parts.leaves([trials.constraints_of([*conflict, *trials.hard]), trials.assumptions])
    literals = {leaf.variable for leaf in leaves if isinstance(leaf, Literal)}
    suspects = [
        variable
        for variable in parts.variables_in(trials.constraints_of(conflict))
        if variable < trials.source.variable_count()
        and variable not in literals
        and model.variables[variable].domain != _BOOLEAN
    ]
    widening = _Widening(trials, conflict)
    for sign, nearest, furthest in _REGIONS:
        regions = [
            (x, _region(model.variables[x].domain, sign, nearest, furthest)) for x in suspects
        ]
        for variable, value in widening.search([(x, r) for x, r in regions if r], sign):
            suspects.remove(variable)
            if _holds_as_written(trials, conflict, variable, value):
                yield variable, value


def _region(domain: Domain, sign: int, nearest: int, furthest: int) -> Domain:
    least, most = domain[0][0], domain[-1][1]
    passed = ((least - nearest, most + nearest),) if nearest else domain
    outside = parts.gaps(passed, least - furthest, most + furthest)
    return parts.within(outside, *sorted((sign, sign * parts.HIGHEST)))


class _Widening:
    def __init__(self, trials: Trials, conflict: Sequence[int]) -> None:
        self.trials = trials
        self.conflict, self.scratch = trials.part(conflict), CpModel()

    def search(self, regions: Sequence[tuple[int, Domain]], sign: int) -> Iterator[tuple[int, int]]:
        """If it does not help to widen many variables at once, it does not help to widen one."""
        if len(regions) >= _FEWEST_TOGETHER:
            variables = self.trials.model.variables
            cp = self.with_domains([(x, region + variables[x].domain) for x, region in regions])
            if _try(self.trials, cp)[0] is not False:
                middle = len(regions) // 2
                yield from self.search(regions[:middle], sign)
                yield from self.search(regions[middle:], sign)
            return
        for variable, region in regions:
            cp = self.with_domains([(variable, region)])
            cp.minimize(sign * cp.get_int_var_from_proto_index(variable))
            is_found, values = _try(self.trials, cp)
            if is_found:
                yield variable, values[variable]

    def with_domains(self, domains: Sequence[tuple[int, Domain]]) -> CpModel:
        self.scratch.proto.copy_from(self.conflict.proto)
        for variable, domain in domains:
            x = self.scratch.get_int_var_from_proto_index(variable)
            x.with_domain(cp_model.Domain.from_intervals(domain))
        return self.scratch


def _try(trials: Trials, cp: CpModel) -> tuple[bool | None, Sequence[int]]:
    try:
        limited = partial(attempt, cp, trials.deadline, max_time_in_seconds=_SECONDS)
        outcome, solver = limited(BRIEF, **QUICK)
        if outcome is None or solver.best != solver.bound:
            outcome, solver = limited(_EFFORT)
    except InputError:  # The values would overflow, or a divisor could be 0.
        return None, ()
    return outcome, solver.solution


def _holds_as_written(trials: Trials, conflict: Sequence[int], variable: int, value: int) -> bool:
    """CPMpy's translation counts on the old bounds, so it is made afresh with the new value."""
    expressions = [trials.groups[group].expression for group in [*conflict, *trials.hard]]
    if expressions[0] is None:
        return True
    from cpmpy import Model
    from cpmpy.transformations.get_variables import get_variables

    expressions = copy.deepcopy(expressions)
    for each in get_variables(expressions):
        if each.name == trials.model.variables[variable].name:
            each.lb = each.ub = value
    return bool(_try(trials, given(Model(expressions)).cp)[0])
