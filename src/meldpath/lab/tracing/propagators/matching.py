"""Constraints that give each item a value of its own: all-different, and inverse."""

from collections import deque

from meldpath.lab.tracing.values import NOTHING, Items, values_of

Choices = dict[int, set[int]]  # From an item to the values that it can take.
Owners = dict[int, int]  # A matching: from a value to the item that has it.


def all_different(items: Items) -> Items:
    """A value has a support if, with it, every other item can be matched to a value of its own."""
    # An item with as many values as there are items can choose last, so it needs no match.
    choices = {i: set(item) for i, item in enumerate(items) if item.size < len(items)}
    owners: Owners = {}
    if not all(_match(i, choices, owners) for i in choices):
        return [NOTHING] * len(items)

    lost: list[list[int]] = [[] for _ in items]
    for value in owners:
        if group := _group_that_needs(value, choices, owners):
            for i, item in enumerate(items):
                if i not in group and value in choices.get(i, item):
                    lost[i].append(value)
    return [item - values_of(values) if values else item for item, values in zip(items, lost)]


def _match(newcomer: int, choices: Choices, owners: Owners) -> bool:
    """Finds the newcomer a value, if need be by moving a chain of owners on to other values."""
    wanted_by: dict[int, tuple[int, int | None]] = {}  # An item, and the value that it would leave.
    waiting: deque[tuple[int, int | None]] = deque([(newcomer, None)])
    while waiting:
        item, left = waiting.popleft()
        for value in choices[item] - wanted_by.keys():
            wanted_by[value] = item, left
            if value in owners:
                waiting.append((owners[value], value))
                continue
            free: int | None = value
            while free is not None:
                owners[free], free = wanted_by[free]
            return True
    return False


def _group_that_needs(value: int, choices: Choices, owners: Owners) -> set[int]:
    """Follows where the value's owner could move, and then where those that it displaces could.

    If that leads to no free value, these items have only as many values as they need between them.
    Such a group is a Hall set, and no item outside it can have the value. Else the group is empty.
    """
    reached, waiting = {value}, [value]
    while waiting:
        moves = choices[owners[waiting.pop()]] - reached
        if not moves <= owners.keys():
            return set()
        reached |= moves
        waiting += moves
    return {owners[v] for v in reached}


def inverse(items: Items) -> Items:
    """The items are two lists of one length: forward[i] = j just when backward[j] = i."""
    n = len(items) // 2
    forward = [set(item.between(0, n - 1)) for item in items[:n]]
    backward = [set(item.between(0, n - 1)) for item in items[n:]]
    kept = [[j for j in forward[i] if i in backward[j]] for i in range(n)]
    kept += [[i for i in backward[j] if j in forward[i]] for j in range(n)]
    both = list(map(values_of, kept))
    return all_different(both[:n]) + both[n:] if all(both) else both
