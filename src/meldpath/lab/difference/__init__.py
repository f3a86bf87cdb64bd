"""Finds values that one model allows and another forbids, at sizes that cannot be listed."""

from collections import deque
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from itertools import islice

from meldpath.core.arguments import Deadline, whole_number
from meldpath.core.errors import InputError, SolveTimeout, counted
from meldpath.lab.conflict import Conflict
from meldpath.lab.difference.near_misses import near_misses
from meldpath.lab.difference.proof import Proof
from meldpath.lab.difference.side import Inquiry, Side
from meldpath.lab.enumeration import Values
from meldpath.lab.given import AnyModel
from meldpath.lab.parts import HIGHEST, LOWEST
from meldpath.lab.why import minimal

_BRIEF_EFFORT, _EFFORT = 0.5, 3.0  # In CP-SAT's deterministic seconds.
_FEW, _SAMPLES, _ROUNDS = 4, 30, 16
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
    forbidder.fixed = list(zip(forbidder.over, found.values))
    try:
        return replace(found, conflict=Conflict(forbidder, minimal(forbidder), {}))
    except SolveTimeout as stop:  # The values are still an answer.
        return replace(found, conflict=stop.conflict)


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
    inquiries = [Inquiry(sides[i], sides[1 - i]) for i in allowers]
    # They take turns, so that a hard proof in one direction does not hide a find in the other.
    running = deque((inquiry, _stages(inquiry, seed)) for inquiry in inquiries)
    while running:
        inquiry, stages = running.popleft()
        for values in islice(stages, 1):
            if values is not None:
                return Difference(values, sides.index(inquiry.allower))
            if not inquiry.is_proved:
                running.append((inquiry, stages))
    is_proved = all(inquiry.is_proved for inquiry in inquiries)
    return Difference(proved=is_proved, _tried=sum(len(inquiry.tried) for inquiry in inquiries))


def _stages(inquiry: Inquiry, seed: int) -> Iterator[Values | None]:
    """What each method finds, the cheapest first."""
    allower, forbidder, first_forbidden = (
        inquiry.allower,
        inquiry.forbidder,
        inquiry.first_forbidden,
    )
    must_prove = not allower.has_helpers() and not forbidder.has_helpers()
    try:
        proof, effort = Proof(inquiry), _EFFORT
        yield proof.search(_FEW, _BRIEF_EFFORT, linearization_level=0)
        has_false_alarms = bool(inquiry.tried)  # Then some helpers could not be worked out.
        yield first_forbidden(allower.samples(_FEW, seed))
        if has_false_alarms:
            yield first_forbidden(near_misses(allower, forbidder, _SAMPLES, effort / 2))
        yield inquiry.try_all()
        yield proof.search(_ROUNDS, effort)
        while must_prove:
            effort *= 4
            yield first_forbidden(allower.samples(_FEW, seed + len(inquiry.tried)))
            yield proof.search(_ROUNDS, effort)
    except InputError:  # The numbers that break a constraint can be too large for CP-SAT.
        yield inquiry.try_all()
        if must_prove:
            yield first_forbidden(allower.samples(_SAMPLES, seed))
            raise
    yield first_forbidden(allower.samples(_SAMPLES, seed + 1))
