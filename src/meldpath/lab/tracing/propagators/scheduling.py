"""Tasks that share a machine, a resource or a floor; and the reservoir.

Three items make a task: its start, its size, and whether it is present (1) or absent (0).
"""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import pairwise, permutations
from typing import NamedTuple

from meldpath.lab.tracing.values import FALSE, NOTHING, TRUE, Items, Values


class Task:
    """Wherever it is put, it runs from `latest_start` to `earliest_end`: its *compulsory part*."""

    def __init__(self, start: Values, size: Values, present: Values, demand: Values = TRUE) -> None:
        self.start, self.size, self.present, self.demand = start, size, present, demand
        self.starts_left = self.start
        self.is_present = self.present.min == 1
        self.shortest = max(self.size.min, 0)
        self.earliest_start, self.latest_start = self.start.min, self.start.max
        self.earliest_end = self.earliest_start + self.shortest
        self.latest_end = self.latest_start + self.size.max

    def keep_clear(self, begin: int, end: int) -> None:
        """Drops the starts from which it would neither be over by `begin` nor wait until `end`."""
        self.starts_left = self.starts_left.outside(begin - self.shortest + 1, end - 1)

    def items(self) -> Items:
        """What is learnt of a task holds only if it is present. With no start left, it is not."""
        if self.is_present:
            return [self.starts_left, self.size, self.present]
        return [self.start, self.size, self.present if self.starts_left else FALSE]


class Stretch(NamedTuple):
    begin: int
    end: int
    load: int


def no_overlap(items: Items) -> Items:
    """Of any two tasks, one must end before the other starts."""
    tasks = [Task(*items[i : i + 3]) for i in range(0, len(items), 3)]
    if _is_overloaded(tasks, capacity=1):
        return [NOTHING] * len(items)
    for task, other in permutations(tasks, 2):
        if other.is_present:
            task.keep_clear(other.latest_start, other.earliest_end)
    return [item for task in tasks for item in task.items()]


def cumulative(items: Items) -> Items:
    """A task has a fourth item, its demand. The last item is the capacity.

    The compulsory parts add up to a *timetable* of the load that is sure to come. No task can run
    where it would lift that load above the capacity.
    """
    tasks = [Task(*items[i : i + 4]) for i in range(0, len(items) - 1, 4)]
    sure = timetable(tasks)
    capacity = items[-1].at_least(max((stretch.load for stretch in sure), default=0))
    if not capacity or _is_overloaded(tasks, capacity.max):
        return [NOTHING] * len(items)

    for task in tasks:
        if task.shortest == 0:
            continue  # It may take no time, and so use nothing.
        if task.demand.min > capacity.max:
            task.starts_left = NOTHING
        for begin, end, load in sure:
            is_counted = task.is_present and task.latest_start <= begin < task.earliest_end
            if not is_counted and load + task.demand.min > capacity.max:
                task.keep_clear(begin, end)
    return [item for task in tasks for item in (*task.items(), task.demand)] + [capacity]


def timetable(tasks: Iterable[Task]) -> list[Stretch]:
    """The load of the compulsory parts, from each time at which one begins or ends to the next."""
    change: Counter[int] = Counter()
    for task in tasks:
        if task.is_present and task.latest_start < task.earliest_end:
            change[task.latest_start] += task.demand.min
            change[task.earliest_end] -= task.demand.min
    stretches, load = [], 0
    for begin, end in pairwise(sorted(change)):
        load += change[begin]
        stretches.append(Stretch(begin, end, load))
    return stretches


def _is_overloaded(tasks: Sequence[Task], capacity: int) -> bool:
    """Whether the tasks that must lie within some window hold more work than fits into it."""
    by_deadline = sorted((task for task in tasks if task.is_present), key=lambda t: t.latest_end)
    for begin in {task.earliest_start for task in by_deadline}:
        work = 0
        for task in by_deadline:
            if task.earliest_start >= begin:
                work += task.shortest * task.demand.min
                if work > capacity * (task.latest_end - begin):
                    return True
    return False


def no_overlap_2d(items: Items) -> Items:
    """A box is two tasks, one across and one down. Boxes must be apart in one of the two ways."""
    tasks = [Task(*items[i : i + 3]) for i in range(0, len(items), 3)]
    boxes = list(zip(tasks[::2], tasks[1::2]))
    for (across, down), (other_across, other_down) in permutations(boxes, 2):
        if other_across.is_present and other_down.is_present:
            if _must_meet(down, other_down):
                across.keep_clear(other_across.latest_start, other_across.earliest_end)
            if _must_meet(across, other_across):
                down.keep_clear(other_down.latest_start, other_down.earliest_end)
    return [item for task in tasks for item in task.items()]


def _must_meet(task: Task, other: Task) -> bool:
    cannot_precede = task.earliest_end > other.latest_start
    cannot_follow = task.latest_start < other.earliest_end
    return task.is_present and cannot_precede and cannot_follow


def reservoir(items: Items, least: int, most: int) -> Items:
    """Three items make an event: its time, its change of the level, and whether it takes place.

    This removes no value. It only fails when the level is sure to be too high or too low.
    """
    events = [items[i : i + 3] for i in range(0, len(items), 3)]
    for now in {end for time, _, _ in events for end in (time.min, time.max)}:
        lowest = highest = 0
        for time, change, active in events:
            if active.min and time.max <= now:  # It has happened.
                lowest, highest = lowest + change.min, highest + change.max
            elif active.max and time.min <= now:  # It may have.
                lowest, highest = lowest + min(change.min, 0), highest + max(change.max, 0)
        if lowest > most or highest < least:
            return [NOTHING] * len(items)
    return items
