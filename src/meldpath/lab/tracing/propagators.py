"""A propagator is given the values that each item of its constraint can take, as a list of sets.
It returns, for each item, the values that have a *support*: values of the other items with which
the constraint holds. An empty set says that the constraint cannot hold.

It may keep a value that has no support. It must never drop one that has.
"""

from collections import Counter
from collections.abc import Callable, Collection, Sequence
from itertools import accumulate
from math import prod

from meldpath.core.errors import InputError
from meldpath.lab.parts import Domain

Items = list[set[int]]
Propagator = Callable[[Items], Items]

MAX_ADDITIONS = 3_000_000  # To list the totals of one sum.


def meets(allowed: Domain, least: int, most: int) -> bool:
    """Whether any value from `least` to `most` is allowed."""
    return any(low <= most and least <= high for low, high in allowed)


def sum_by_bounds(terms: Items, allowed: Domain) -> Items:
    """Supposes that the other terms can add up to anything between their least and their most."""
    least, most = sum(map(min, terms)), sum(map(max, terms))
    kept = []
    for term in terms:
        others_least, others_most = least - min(term), most - max(term)
        kept.append({v for v in term if meets(allowed, v + others_least, v + others_most)})
    return kept


def sum_by_values(terms: Items, allowed: Domain) -> Items:
    """Finds the totals that the terms can really make, and then the values that lead to them."""
    # still_least[i] and still_most[i] bound what the terms from the i-th on can add.
    still_least = [*accumulate(map(min, reversed(terms)), initial=0)][::-1]
    still_most = [*accumulate(map(max, reversed(terms)), initial=0)][::-1]
    reached = [{0}]  # reached[i] has the sums of the first i terms that may yet end well.
    additions = 0
    for i, term in enumerate(terms, start=1):
        additions += len(reached[-1]) * len(term)
        _require_few(additions)
        sums = added(reached[-1], term)
        reached.append({s for s in sums if meets(allowed, s + still_least[i], s + still_most[i])})

    kept: Items = []
    wanted = reached.pop()
    for term in reversed(terms):
        ways = [(before, v) for before in reached.pop() for v in term if before + v in wanted]
        kept.append({v for _, v in ways})
        wanted = {before for before, _ in ways}
    return kept[::-1]


def added(sums: set[int], term: set[int]) -> set[int]:
    _require_few(len(sums) * len(term))
    return {s + value for s in sums for value in term}


def _require_few(additions: int) -> None:
    if additions > MAX_ADDITIONS:
        raise InputError('a sum has too many totals to list; try consistency="bounds"')


def all_different(items: Items) -> Items:
    """A value has a support if, with it, every other item can be matched to a value of its own."""
    owner: dict[int, int] = {}  # From a value to the item that has it.
    if not all(_find_value(i, items, owner, set()) for i in range(len(items))):
        return [set() for _ in items]
    takers = {value: _takers(value, items, owner) for value in owner}
    return [{v for v in item if v not in owner or i in takers[v]} for i, item in enumerate(items)]


def _takers(value: int, items: Items, owner: dict[int, int]) -> Collection[int]:
    """The items that could have an owned value. Its owner must move to another, whose owner must
    move in turn, until one moves to a free value or to the one that the taker has left.
    """
    reached, waiting = {value}, [value]
    while waiting:
        moves = items[owner[waiting.pop()]] - reached
        if not moves <= owner.keys():
            return range(len(items))
        reached |= moves
        waiting += moves
    return {owner[v] for v in reached}


def _find_value(i: int, items: Items, owner: dict[int, int], tried: set[int]) -> bool:
    """Gives item i a free value, or else one whose owner can move to another."""
    for value in sorted(items[i], key=lambda v: v in owner):
        if value not in tried:
            tried.add(value)
            if value not in owner or _find_value(owner[value], items, owner, tried):
                owner[value] = i
                return True
    return False


def allowed_table(items: Items, rows: Sequence[tuple[int, ...]]) -> Items:
    """A value needs a row that is still possible."""
    possible = _possible(rows, items)
    return [{row[i] for row in possible} for i in range(len(items))]


def forbidden_table(items: Items, rows: Sequence[tuple[int, ...]]) -> Items:
    """A value goes when every way to fill in the other items is forbidden."""
    possible = _possible(rows, items)
    kept = []
    for i, item in enumerate(items):
        ways = prod(map(len, items)) // len(item)
        forbidden = Counter(row[i] for row in possible)
        kept.append({value for value in item if forbidden[value] < ways})
    return kept


def _possible(rows: Sequence[tuple[int, ...]], items: Items) -> set[tuple[int, ...]]:
    return {row for row in rows if all(value in item for value, item in zip(row, items))}


def element(items: Items) -> Items:
    """The items are the index, the target, and then the array: array[index] = target."""
    index, target, *array = items
    places = {i for i in index if 0 <= i < len(array) and array[i] & target}
    reachable = {value for i in places for value in array[i] & target}
    if len(places) == 1:  # Until then, any one entry may turn out not to matter.
        array[min(places)] = reachable
    return [places, reachable, *array]
