"""Finds values that one model allows and another forbids, at sizes that cannot be listed."""

from collections import deque
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field, replace
from itertools import islice
from typing import Any

from meldpath.core.arguments import Deadline, whole_number
from meldpath.core.errors import InputError, SolveTimeout, counted
from meldpath.lab.conflict import Conflict
from meldpath.lab.difference.near_misses import near_misses
from meldpath.lab.difference.proof import Proof
from meldpath.lab.difference.side import Side
from meldpath.lab.enumeration import Values, visit_solutions
from meldpath.lab.given import AnyModel
from meldpath.lab.parts import HIGHEST, LOWEST
from meldpath.lab.why import forbidding

_BRIEF_EFFORT, _EFFORT = 0.5, 3.0  # In CP-SAT's deterministic seconds.
_FEW, _SAMPLES, _ROUNDS, _MOST_LISTED = 4, 30, 16, 200
_ORDINALS = ("first", "second")


@dataclass(frozen=True, repr=False)
class Difference:
    """Values that one model allows and the other forbids, or else how sure it is that none exist.

    Attributes
    ----------
    values : tuple of int, or None
        One for each of the variables, in order.
    allowed_by : 0, 1 or None
        Whether the first or the second model has a solution with these values.
    conflict : Conflict or None
        The other model's constraints that forbid them.
    proved : bool
        False only if no values were found, and the models may still differ.
    """

    values: Values | None = None
    allowed_by: int | None = None
    conflict: Conflict | None = None
    proved: bool = True
    _tried: int = field(default=0, compare=False)

    def __repr__(self) -> str:
        if self.allowed_by is not None:
            allower, forbidder = _ORDINALS[self.allowed_by], _ORDINALS[1 - self.allowed_by]
            found = f"The {allower} model allows {self.values}, and the {forbidder} does not."
            return f"{found}\n{self.conflict!r}" if self.conflict else found
        if self.proved:
            return "The models are equal: they allow the same values."
        tried = counted(self._tried, "solution")
        return f"No difference was found among {tried}, but it is not proved that there is none."


def difference(
    a: AnyModel, b: AnyModel, *, seed: int = 0, time_limit: float | None = None
) -> Difference:
    """Finds values of the variables that one model allows and the other forbids.

    Objectives are ignored. Each model may have helper variables of its own.

    Parameters
    ----------
    a, b : pairs (model, variables)
        A model is a CpModel, anything with a `.cp`, or a CPMpy Model. The variables may be nested
        in lists, dicts and arrays, and are matched in order.
    seed : int
        For the solutions that are drawn at random.
    time_limit : seconds, optional
        When they run out you get a SolveTimeout.

    Returns
    -------
    A Difference, with `values`, `allowed_by` and `conflict`. If `values` is None, `proved` says
    whether the models are shown to be equal. It is always True if neither has helpers.

    Examples
    --------
    >>> from ortools.sat.python.cp_model import CpModel
    >>> def at_most(most):
    ...     cp = CpModel()
    ...     x = cp.new_int_var(0, 10**9, "x")
    ...     cp.add(2 * x <= most).with_name("budget")
    ...     return cp, [x]
    >>> difference(at_most(7000), at_most(7001))
    The models are equal: they allow the same values.
    >>> difference(at_most(7000), at_most(7002))
    The second model allows (3501,), and the first does not.
    These values are forbidden by 1 constraint:
      budget: 2*x <= 7000
    """
    sides = _sides(a, b, time_limit)
    found = _compared(sides, (0, 1), seed)
    if found.values is None or found.allowed_by is None:
        return found
    forbidder = sides[1 - found.allowed_by]
    try:
        source = forbidder.source
        conflict = forbidding(source, source.variables, found.values, forbidder.deadline)
    except SolveTimeout as stop:  # The values are still an answer.
        trials = forbidder.trials
        trials.fixed = list(zip(forbidder.over, found.values))
        conflict = stop.conflict or Conflict(trials, trials.soft, {}, minimal=False)
    return replace(found, conflict=conflict)


def one_way(
    a: AnyModel, b: AnyModel, *, seed: int = 0, time_limit: float | None = None
) -> Difference:
    """Like `difference`, but it looks only for a solution of `a` that `b` forbids, and it leaves
    `conflict` empty.
    """
    return _compared(_sides(a, b, time_limit), (0,), seed)


def samples(
    pair: AnyModel, count: int, *, seed: int = 0, time_limit: float | None = None
) -> list[Values]:
    """Up to `count` different solutions, spread at random. A seed always gives the same ones."""
    return list(Side(pair, Deadline(time_limit)).samples(count, seed))


def _sides(a: AnyModel, b: AnyModel, time_limit: float | None) -> tuple[Side, Side]:
    deadline = Deadline(time_limit)
    sides = Side(a, deadline), Side(b, deadline)
    if len(sides[0].over) != len(sides[1].over):
        first, second = (counted(len(side.over), "variable") for side in sides)
        raise InputError(f"the first model comes with {first}, but the second with {second}")
    return sides


def _compared(sides: tuple[Side, Side], allowers: Iterable[int], seed: int) -> Difference:
    seed = whole_number(seed, "seed", LOWEST, HIGHEST)
    searches = [_Search(sides[i], sides[1 - i], seed) for i in allowers]
    # They take turns, so that a hard proof in one direction does not hide a find in the other.
    running = deque((search, search.stages()) for search in searches)
    while running:
        search, stages = running.popleft()
        for values in islice(stages, 1):
            if values is not None:
                return Difference(values, sides.index(search.allower))
            if not search.is_proved:
                running.append((search, stages))
    is_proved = all(search.is_proved for search in searches)
    return Difference(proved=is_proved, _tried=sum(len(search.tried) for search in searches))


class _Search:
    """Looks for a solution of `allower` that `forbidder` forbids."""

    def __init__(self, allower: Side, forbidder: Side, seed: int) -> None:
        self.allower, self.forbidder, self.seed = allower, forbidder, seed
        self.tried: set[Values] = set()
        self.is_proved = False

    def stages(self) -> Iterator[Values | None]:
        """What each method finds, the cheapest first."""
        allower, forbidder = self.allower, self.forbidder
        try:
            yield from self.aimed_stages(Proof(allower, forbidder))
        except InputError:  # The numbers that break a constraint can be too large for CP-SAT.
            yield self.list_all()
            if not allower.has_helpers() and not forbidder.has_helpers():
                yield self.first_forbidden(allower.samples(_SAMPLES, self.seed))
                raise
        yield self.first_forbidden(allower.samples(_SAMPLES, self.seed + 1))

    def aimed_stages(self, proof: Proof) -> Iterator[Values | None]:
        allower, forbidder = self.allower, self.forbidder
        yield self.prove(proof, _FEW, _BRIEF_EFFORT, linearization_level=0)
        yield self.first_forbidden(allower.samples(_FEW, self.seed))
        if proof.false_alarms:  # Some helpers could not be worked out.
            yield self.first_forbidden(near_misses(allower, forbidder, _SAMPLES, _EFFORT / 2))
        yield self.list_all()
        effort = _EFFORT
        yield self.prove(proof, _ROUNDS, effort)
        while not allower.has_helpers() and not forbidder.has_helpers():
            effort *= 4
            yield self.first_forbidden(allower.samples(_FEW, self.seed + len(self.tried)))
            yield self.prove(proof, _ROUNDS, effort)

    def prove(self, proof: Proof, rounds: int, effort: float, **parameters: Any) -> Values | None:
        values = proof.search(rounds, effort, **parameters)
        self.tried |= proof.false_alarms
        self.is_proved = proof.is_complete
        return values

    def first_forbidden(self, candidates: Iterable[Values]) -> Values | None:
        for values in candidates:
            if values not in self.tried and self.forbidder.solution_with(values) is None:
                return values
            self.tried.add(values)
        return None

    def list_all(self) -> Values | None:
        """If there are few solutions, trying each of them is a proof."""
        found: list[Values] = []

        def keep(values: Values) -> bool:
            found.append(values)
            return len(found) > _MOST_LISTED

        side, is_whole = self.allower, False
        with suppress(SolveTimeout):
            visit_solutions(side.whole, side.over, keep, side.deadline, max_deterministic_time=1)
            is_whole = len(found) <= _MOST_LISTED
        side.deadline.left()
        values = self.first_forbidden(found) if is_whole else None
        self.is_proved = is_whole and values is None
        return values
