"""Why a model has no solution: a few of its constraints that cannot hold together."""

import copy
from collections.abc import Iterable, Sequence
from contextlib import suppress
from itertools import groupby
from typing import Any

from meldpath.core.arguments import Deadline
from meldpath.core.errors import SolveTimeout
from meldpath.lab.conflict import Conflict
from meldpath.lab.cures import cures
from meldpath.lab.given import AnyModel, given
from meldpath.lab.nesting import flat
from meldpath.lab.trials import BRIEF, Trials

_MOST_TRIED_ALONE = 300


def why(
    cp: AnyModel, *, hard: Iterable[Any] = (), time_limit: float | None = None
) -> Conflict | None:
    """Explains why a model has no solution. An objective is ignored.

    Parameters
    ----------
    cp : CpModel, anything with a `.cp`, CPMpy Model, or a pair (model, variables)
    hard : list of constraints, or of their indices or names, optional
        These are taken for granted: they stay in force, and are never reported.
    time_limit : seconds, optional
        When they run out, the SolveTimeout's `conflict` is the smallest one so far, or None.

    Returns
    -------
    A Conflict: constraints that cannot hold together, though they can without any one of them.
    It is None if the model has a solution.

    Examples
    --------
    >>> from ortools.sat.python.cp_model import CpModel
    >>> cp = CpModel()
    >>> x, y = cp.new_int_var(0, 3, "x"), cp.new_int_var(0, 4, "y")
    >>> _ = cp.add(x != y), cp.add(x + y == 9).with_name("total")
    >>> why(cp)
    Constraint 1 cannot hold:
      total: x + y = 9
    Any one of these values would end this conflict:
      x = 5, outside {0, ..., 3}
      y = 6, outside {0, ..., 4}
    """
    trials = Trials(given(cp, apart=True), Deadline(time_limit), hard)
    for index, variable in enumerate(trials.model.variables):
        if not variable.domain:  # CP-SAT would refuse the model.
            trials.hard, trials.assumptions = [], []
            return Conflict(trials, [], {index: 0})
    if trials.can_hold(trials.soft):
        return None
    conflict = minimal(trials)
    wanted = {}
    with suppress(SolveTimeout):  # The conflict is the answer, and the rest is only advice.
        for variable_index, value in cures(trials, conflict):
            wanted[variable_index] = value
    return Conflict(trials, conflict, wanted)


def forbidding(
    cp: AnyModel, over: Any, values: Sequence[int], deadline: Deadline
) -> Conflict | None:
    """The constraints that keep `over` from these values, or None if a solution has them."""
    model = given(cp, apart=True)
    trials = Trials(model, deadline)
    trials.fixed = list(zip(flat(model, over, "over"), values))
    return None if trials.can_hold(trials.soft) else Conflict(trials, minimal(trials), {})


def minimal(trials: Trials) -> list[int]:
    """A minimal conflict, given that all of the constraints conflict."""
    search = _Shrinking(trials)
    try:
        search.shrink()
    except SolveTimeout as stop:
        stop.conflict = Conflict(trials, search.conflict, {}, minimal=False)
        raise
    return search.conflict


class _Shrinking:
    """`conflict` is at every moment proved to have no solution."""

    def __init__(self, trials: Trials) -> None:
        self.trials = trials
        self.conflict = trials.soft

    def shrink(self) -> None:
        trials = self.trials
        if (trials.hard or trials.assumptions or trials.fixed) and not trials.can_hold([]):
            self.conflict = []
        # A model can have many minimal conflicts. One of a single constraint is the most telling.
        elif len(self.conflict) > _MOST_TRIED_ALONE or not self.find_lone(self.conflict):
            # A list in a CPMpy model has one index, so first drop the lists that are not needed.
            lists = groupby(self.conflict, lambda group: trials.groups[group].place)
            entries = [list(members) for _, members in lists]
            self.drop_unneeded(entries)
            if any(len(entry) > 1 for entry in entries):
                self.drop_unneeded([[group] for group in self.conflict])
        self.drop_assumptions()

    def find_lone(self, suspects: list[int]) -> bool:
        """Looks for one that fails by itself. None does in a half that has a solution."""
        if len(suspects) == 1:
            if suspects == self.conflict or not self.trials.can_hold(suspects):
                self.conflict = suspects
                return True
            return False
        middle = len(suspects) // 2
        for half in (suspects[:middle], suspects[middle:]):
            has_solution = self.trials.can_hold(half, BRIEF) if len(half) > 1 else None
            if has_solution is False and len(half) < len(self.conflict):
                self.conflict = half
            if not has_solution and self.find_lone(half):
                return True
        return False

    def drop_unneeded(self, entries: list[list[int]], effort: float = BRIEF) -> None:
        """From the end, it drops twice as many after a success, and half as many after a failure.

        Without one constraint a model can be far harder, and without more, easy again. So a hard
        question waits for the next round, which takes more trouble.
        """
        doubtful: list[list[int]] = []
        step = 1
        while entries:
            step = min(step, len(entries))
            dropped = {group for entry in entries[-step:] for group in entry}
            rest = [group for group in self.conflict if group not in dropped]
            can_hold = self.trials.can_hold(rest, effort)
            if can_hold is False:
                self.conflict, entries = rest, entries[:-step]
                step *= 2
            elif step > 1:
                step //= 2
            else:
                if can_hold is None:
                    doubtful.insert(0, entries[-1])
                entries = entries[:-1]
        if doubtful:
            self.drop_unneeded(doubtful, 8 * effort)

    def drop_assumptions(self) -> None:
        """Leaves those that the conflict needs."""
        for literal in reversed(self.trials.assumptions):
            without = copy.copy(self.trials)
            without.assumptions = [x for x in without.assumptions if x is not literal]
            if not without.can_hold(self.conflict):
                self.trials.assumptions = without.assumptions
