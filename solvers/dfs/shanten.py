"""Shanten by search: try every target hand, suit by suit, and count the tiles that it lacks.

Jokers are set aside, and each then stands for one tile that the target lacks. A target may also
go past a tile's limit, but only a joker can be that copy: it *borrows* one of the set's jokers.
"""

from collections.abc import Sequence
from functools import lru_cache, reduce
from itertools import product
from typing import NamedTuple

from meldpath.core.hand import Hand, copy_limits
from meldpath.core.hand_rules import Rules
from meldpath.core.tiles import TILES, Tile
from meldpath.solvers.blueprints import Blueprint, blueprints


class Share(NamedTuple):
    """What some tiles bring to a target."""

    groups: int
    pairs: int
    borrowed: int


class Uses(NamedTuple):
    """What a target may do with one kind of tile."""

    fixed: int
    most_sets: int
    most_chows: int
    most_pairs: int


Rank = tuple[int, int, Uses]  # A tile's copies held, its limit, and its uses.
Costs = dict[tuple[int, int, int], int]  # From each Share to the fewest tiles missing for it.


def shanten(hand: Hand, rules: Rules) -> int | None:
    """None when the rules allow no winning hand of this size."""
    missing = distances(hand, rules)
    return min(missing.values()) - 1 if missing else None


def useful_tiles(hand: Hand, rules: Rules) -> tuple[Tile, ...]:
    missing = distances(hand, rules)
    now = min(missing.values(), default=None)
    # A draw gains one tile at most, so only the nearest blueprints can come out ahead.
    nearest = [plan for plan in missing if missing[plan] == now]
    limits = copy_limits(hand, rules)
    found = []
    for tile, limit in zip(TILES, limits):
        drawn = list(hand.counts)
        drawn[tile.index] += 1
        if drawn[tile.index] > limit:
            continue
        if any(fewest_missing(plan, drawn, limits, rules) != now for plan in nearest):
            found.append(tile)
    return tuple(found)


def distances(hand: Hand, rules: Rules) -> dict[Blueprint, int]:
    """The tiles missing from each blueprint that the set can build."""
    limits = copy_limits(hand, rules)
    plans = blueprints(rules, sum(hand.counts) // 3)
    found = {plan: fewest_missing(plan, hand.counts, limits, rules) for plan in plans}
    return {plan: missing for plan, missing in found.items() if missing is not None}


def fewest_missing(
    plan: Blueprint, counts: Sequence[int], limits: Sequence[int], rules: Rules
) -> int | None:
    held, limits = list(counts), list(limits)
    jokers_held = jokers_in_set = 0
    for joker in rules.wild:
        jokers_held += held[joker]
        jokers_in_set += limits[joker]
        held[joker] = limits[joker] = 0
    if jokers_in_set >= rules.size:  # They cannot run out, so nothing limits the target.
        limits, jokers_in_set = [rules.size] * len(TILES), 0

    most = Share(plan.groups, 1 if plan.pairs else 0, jokers_in_set)
    ranks = tuple(zip(held, limits, uses_of(plan)))
    suits = [costs(ranks[at : at + 9], most, plan.set_size, plan.distinct) for at in (0, 9, 18, 27)]
    whole = reduce(lambda left, right: together(left, right, most), suits)
    complete = [cost for share, cost in whole.items() if share[:2] == (most.groups, most.pairs)]
    return min(complete) - jokers_held if complete else None


@lru_cache(maxsize=1024)
def uses_of(plan: Blueprint) -> list[Uses]:
    sets = 1 if plan.distinct else plan.groups
    chows = 2  # Three equal chows use the same tiles as three pungs.
    return [
        Uses(
            fixed=plan.fixed_tiles.count(t),
            most_sets=sets if t in plan.sets else 0,
            most_chows=chows if t in plan.chows else 0,
            most_pairs=1 if t in plan.pairs else 0,
        )
        for t in range(len(TILES))
    ]


@lru_cache(maxsize=100_000)
def costs(
    ranks: tuple[Rank, ...], most: Share, size: int, distinct: bool, owed: int = 0, later: int = 0
) -> Costs:
    """For these ranks of a suit, with sets of `size` tiles. Chows begun lower down are `owed`
    copies of the first rank, and `later` copies of the second.
    """
    if not ranks:
        return {(0, 0, 0): 0}
    held, limit, uses = ranks[0]
    best: Costs = {}
    for chows in range(uses.most_chows + 1):
        here: Costs = {}
        for sets, pairs in product(range(uses.most_sets + 1), range(uses.most_pairs + 1)):
            used = uses.fixed + owed + chows + size * sets + 2 * pairs
            borrowed = max(0, used - limit)
            if borrowed <= most.borrowed and not (distinct and sets and pairs):
                here[chows + sets, pairs, borrowed] = max(0, used - held)
        if here:
            above = costs(ranks[1:], most, size, distinct, later + chows, chows)
            for share, cost in together(here, above, most).items():
                best[share] = min(cost, best.get(share, cost))
    return best


def together(left: Costs, right: Costs, most: Share) -> Costs:
    most_groups, most_pairs, most_borrowed = most
    best: Costs = {}
    for (groups, pairs, borrowed), cost in left.items():
        for (more_groups, more_pairs, more_borrowed), more in right.items():
            share = groups + more_groups, pairs + more_pairs, borrowed + more_borrowed
            if share[0] > most_groups or share[1] > most_pairs or share[2] > most_borrowed:
                continue
            if share not in best or cost + more < best[share]:
                best[share] = cost + more
    return best
