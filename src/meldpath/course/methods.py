"""The references of the exercises on how solvers work, on scoring, and on counting and chance.

Each follows its definition by brute force, and shares no method with its worked solution.
"""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import cache
from itertools import combinations, permutations, product
from math import ceil, floor
from typing import Any

from meldpath import mahjong

Numbers = Sequence[int]
Domains = Sequence[set[int]]


def _total(numbers: Numbers, take: Numbers) -> int:
    return sum(number * taken for number, taken in zip(numbers, take))


def _packings(weights: Numbers, capacity: int) -> Iterator[tuple[int, ...]]:
    for take in product((0, 1), repeat=len(weights)):
        if _total(weights, take) <= capacity:
            yield take


def fractional_value(weights: Numbers, values: Numbers, capacity: int) -> int:
    """The most value if items may be cut, rounded down. A best packing cuts at most one."""
    best = Fraction(0)
    for take in _packings(weights, capacity):
        room = capacity - _total(weights, take)
        pieces = [
            value * min(Fraction(room, weight), Fraction(1))
            for weight, value, taken in zip(weights, values, take)
            if not taken
        ]
        best = max(best, _total(values, take) + max(pieces, default=Fraction(0)))
    return floor(best)


def undominated_packings(weights: Numbers, values: Numbers, capacity: int) -> list[Numbers]:
    """The packings that take no item while they leave one that dominates it."""

    def dominates(i: int, j: int) -> bool:
        if (weights[i], values[i]) == (weights[j], values[j]):
            return i < j
        return weights[i] <= weights[j] and values[i] >= values[j]

    pairs = [(i, j) for i, j in permutations(range(len(weights)), 2) if dominates(i, j)]
    return [t for t in _packings(weights, capacity) if all(t[i] >= t[j] for i, j in pairs)]


def fewest_bins(sizes: Numbers, capacity: int) -> int | None:
    """The fewest bins that hold all the items, or None if one item is too large."""
    if max(sizes) > capacity:
        return None
    loads: set[tuple[int, ...]] = {()}
    for size in sizes:
        loads = {
            tuple(sorted([*bins[:b], load + size, *bins[b + 1 :]]))
            for bins in loads
            for b, load in enumerate([*bins, 0])
            if load + size <= capacity
        }
    return min(map(len, loads))


def ordered_pairs(top: int, gap: int) -> list[Numbers]:
    """The order encodings of each x and y in 0..top with x + gap <= y."""
    return [
        tuple(int(number >= v) for number in (x, y) for v in range(1, top + 1))
        for x, y in product(range(top + 1), repeat=2)
        if x + gap <= y
    ]


def has_a_counterexample(count: int, clauses: Sequence[Numbers], claim: Numbers) -> bool:
    """Whether some values of the Booleans 1..count satisfy the clauses, but not the claim."""
    for true in product(*[(-v, v) for v in range(1, count + 1)]):
        breaks = set(true).isdisjoint
        if breaks(claim) and not any(map(breaks, clauses)):
            return True
    return False


def best_nearby(
    weights: Numbers, values: Numbers, capacity: int, packed: Numbers, changes: int
) -> int:
    """The best value of a packing that differs from `packed` in at most so many items."""
    return max(
        _total(values, take)
        for take in _packings(weights, capacity)
        if sum(new != old for new, old in zip(take, packed)) <= changes
    )


def most_matched(domains: Domains) -> int:
    """How many of the items can have different values at once."""
    choices = product(*[[None, *domain] for domain in domains])
    return max(len(set(choice) - {None}) for choice in choices)


def different_values(domains: Domains) -> list[set[int]]:
    """For each item, the values that it has in some solution of all-different."""
    solutions = [row for row in product(*domains) if len(set(row)) == len(row)]
    return [{row[i] for row in solutions} for i in range(len(domains))]


def possible_starts(
    starts: Domains, sizes: Numbers, demands: Numbers, capacity: int
) -> list[set[int]]:
    """For each task, the starts that it has in some schedule within the capacity."""

    def fits(row: Numbers) -> bool:
        tasks = list(zip(row, sizes, demands))
        loads = (sum(d for s, size, d in tasks if s <= time < s + size) for time in row)
        return max(loads) <= capacity

    schedules = list(filter(fits, product(*starts)))
    return [{row[i] for row in schedules} for i in range(len(starts))]


def timetable_fault(
    starts: Domains, sizes: Numbers, demands: Numbers, capacity: int, kept: Any
) -> str | None:
    """What is wrong with `kept`. It may be stronger than the timetable, but must lose nothing."""
    is_a_list = isinstance(kept, list | tuple) and len(kept) == len(starts)
    if not is_a_list or not all(isinstance(each, set | frozenset) for each in kept):
        return "return a list with a set of starts for each task"

    possible = possible_starts(starts, sizes, demands, capacity)
    for i in range(len(starts)):
        if added := kept[i] - starts[i]:
            return f"task {i} has gained starts that it did not have: {added}"
        if lost := possible[i] - kept[i]:
            return f"you removed too much: there is a schedule with task {i} at {min(lost)}"
    if not all(kept):
        return None  # It says that the constraint fails, and there is indeed no schedule.

    def surely_runs(j: int, time: int) -> bool:
        return all(start <= time < start + sizes[j] for start in starts[j])

    for i in range(len(starts)):
        for start, offset in product(sorted(kept[i]), range(sizes[i])):
            time = start + offset
            load = sum(d for j, d in enumerate(demands) if j == i or surely_runs(j, time))
            if load > capacity:
                return (
                    f"you removed too little: with task {i} at {start}, the load at time {time} "
                    f"is at least {load}"
                )
    return None


def _paid(han: int, fu: int) -> int:
    """What a winner who is not the dealer gets for another player's tile."""
    limits = {13: 8000, 11: 6000, 8: 4000, 6: 3000, 5: 2000}
    reached = [basic for least, basic in limits.items() if han >= least]
    basic = max(reached, default=min(2000, fu * 2 ** (han + 2)))
    return 100 * ceil(4 * basic / 100)


def scores_between(least: int, most: int) -> list[Numbers]:
    """Each (han, fu, points) of up to four han whose points are in that range."""
    table = [(han, fu, _paid(han, fu)) for han in range(1, 5) for fu in range(30, 111, 10)]
    return [row for row in table if least <= row[2] <= most]


def points_with_five_families(hand: str, tile: str) -> int | None:
    """The points for a claimed tile, if three suits, a wind and a dragon are a yaku."""
    whole = mahjong.Hand(hand)
    tiles = [*whole.tiles, *(t for meld in whole.melds for t in meld.tiles)]
    families = {(t.suit, t.suit == "z" and t.rank > 4) for t in tiles}
    usual = mahjong.score(hand, tile)
    # The last discard is a yaku of one han for any hand. With it, we learn the fu of one with none.
    lent = mahjong.score(hand, tile, extra=["houtei"])
    if len(families) < 5 or lent is None or "houtei" not in lent.yaku:  # A yakuman stands alone.
        return usual.points if usual else None
    is_closed = all(meld.concealed for meld in whole.melds)
    return _paid(lent.han - 1 + (2 if is_closed else 1), lent.fu)


def packings_counted(weights: Numbers, capacity: int) -> int:
    """How many sets of the items fit, counted from the last item back."""

    @cache
    def ways(items: int, room: int) -> int:
        if room < 0:
            return 0
        if items == 0:
            return 1
        return ways(items - 1, room) + ways(items - 1, room - weights[items - 1])

    return ways(len(weights), capacity)


def chance_of_two_steps(first: int, second: int, wall: int, draws: int) -> Fraction:
    """The chance of one of `first` tiles and, later, one of `second` others, by every draw."""
    tiles = range(wall)
    firsts, seconds = tiles[:first], tiles[first : first + second]
    wins = [
        any(a in firsts and b in seconds for a, b in combinations(drawn, 2))
        for drawn in permutations(tiles, draws)
    ]
    return Fraction(sum(wins), len(wins))


def best_average(faces: Numbers, rolls: int) -> Fraction:
    """The best average of a die that may be rolled again, by trying every threshold each time."""

    def average(thresholds: Numbers) -> Fraction:
        games = list(product(faces, repeat=rolls))
        kept = [next((f for f, t in zip(game, thresholds) if f >= t), game[-1]) for game in games]
        return Fraction(sum(kept), len(games))

    return max(map(average, product(set(faces), repeat=rolls - 1)))
