"""Runs a student's propagator. It may be weak, but cannot lose a solution or invent one."""

from collections.abc import Callable, Iterable
from numbers import Integral
from typing import Any

from meldpath.core.arguments import Deadline
from meldpath.core.errors import InputError, quoted
from meldpath.lab.tracing.kinds import Propagator
from meldpath.lab.tracing.values import MOST_LISTED, NOTHING, Items, Values, values_of


def supervised(
    yours: Callable[[Any], Any], ours: Propagator, deadline: Deadline, items: Items
) -> Items:
    kept = _checked(yours([_as_set(item) for item in items]), items)
    if all(item.size == 1 for item in items) and not all(ours(items)):
        return [NOTHING] * len(items)

    # Yours may be stronger than ours, so only a support that is found can show it wrong.
    for i, (item, values) in enumerate(zip(items, kept)):
        if values.size < item.size:
            support = _find_support([*items[:i], item - values, *items[i + 1 :]], ours, deadline)
            if support is not None:
                raise InputError(
                    f"given {items}, your propagator removed {support[i]} from item {i}, "
                    f"but the constraint holds when the items are {support}"
                )
    return kept


def _as_set(item: Values) -> set[int] | Values:
    return set(item) if item.size <= MOST_LISTED else item


def _checked(returned: Any, items: Items) -> Items:
    listed = list(returned) if isinstance(returned, Iterable) else []
    if len(listed) != len(items) or not all(isinstance(kept, Iterable) for kept in listed):
        raise InputError(
            f"a propagator must return a set for each of its {len(items)} items, "
            f"not {quoted(returned)}"
        )
    return [item & _whole_numbers(kept) for item, kept in zip(items, listed)]


def _whole_numbers(kept: Iterable[Any]) -> Values:
    if isinstance(kept, Values):
        return kept
    numbers = list(kept)
    for number in numbers:
        if not (isinstance(number, Integral | float) and number % 1 == 0):
            raise InputError(f"a propagator must return whole numbers, not {quoted(number)}")
    return values_of(map(int, numbers))


def _find_support(start: Items, ours: Propagator, deadline: Deadline) -> list[int] | None:
    """A search within the one constraint, which halves an item whenever ours has done its part."""
    waiting = [start]
    while waiting:
        deadline.left()
        items = waiting.pop()
        kept = ours(items)
        if not all(kept):
            continue
        undecided = [i for i, item in enumerate(kept) if item.size > 1]
        if kept != items:
            waiting.append(kept)
        elif not undecided:
            return [item.min for item in items]
        else:
            i = min(undecided, key=lambda i: items[i].size)
            middle = (items[i].min + items[i].max) // 2
            for half in (items[i].at_least(middle + 1), items[i].at_most(middle)):
                waiting.append([*items[:i], half, *items[i + 1 :]])
    return None
