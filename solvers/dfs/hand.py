"""The textbook search for a winning hand: choose the pair, then use up the lowest tile left.

Jokers are set aside. A group takes what it can from the other tiles, and jokers make up the rest,
so a search has run out of jokers just when more tiles are left than its groups have room for.
"""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from functools import lru_cache

from meldpath.core.hand import Hand, copy_limits
from meldpath.core.hand_results import Decomposition, readings_of
from meldpath.core.hand_rules import Rules
from meldpath.core.tiles import TILES, Group, Tile
from meldpath.solvers.blueprints import BY_BLUEPRINTS, Blueprint, blueprints
from meldpath.solvers.dfs.shanten import shanten, useful_tiles

__all__ = ["HONOURED", "decompositions", "is_win", "shanten", "useful_tiles", "waits"]

HONOURED = BY_BLUEPRINTS | {"count_melded", "fifth_copy", "jokers"}

Tiles = tuple[int, ...]  # Indices, in order.


def is_win(hand: Hand, rules: Rules) -> bool:
    return wins(natural_tiles(hand, rules), blueprints(rules, sum(hand.counts) // 3))


def decompositions(hand: Hand, rules: Rules) -> tuple[Decomposition, ...]:
    tiles = natural_tiles(hand, rules)
    plans = blueprints(rules, sum(hand.counts) // 3)
    found = ((plan.form, groups) for plan in plans for groups in readings(tiles, plan))
    return readings_of(hand, rules, found)


def waits(hand: Hand, rules: Rules) -> tuple[Tile, ...]:
    tiles = natural_tiles(hand, rules)
    # The blueprints that a joker would complete, since no other draw could do more.
    plans = [plan for plan in blueprints(rules, sum(hand.counts) // 3) if wins(tiles, [plan])]
    found = []
    for tile, copies, limit in zip(TILES, hand.counts, copy_limits(hand, rules)):
        drawn = tiles if tile in rules.wild else tuple(sorted([*tiles, tile.index]))
        if copies < limit and wins(drawn, plans):
            found.append(tile)
    return tuple(found)


def wins(tiles: Tiles, plans: Sequence[Blueprint]) -> bool:
    return any(any(readings(tiles, plan)) for plan in plans)


def readings(tiles: Tiles, plan: Blueprint) -> Iterator[list[Group]]:
    """Every way to build the blueprint so that it holds all the tiles."""
    tiles = take(tiles, plan.fixed_tiles)
    if not plan.chows and not set(tiles).issubset(plan.sets + plan.pairs):
        return
    search = Search(plan)
    if not plan.pairs:
        for groups in search.splits(tiles, plan.groups):
            yield [*plan.fixed, *groups]
    pairs = plan.pairs
    if len(tiles) >= plan.groups * plan.set_size + 2:  # No joker is left to help.
        pairs = tuple(t for t in set(tiles) if tiles.count(t) >= 2 and t in pairs)
    for pair in pairs:
        if plan.distinct:
            search = Search(plan._replace(sets=tuple(t for t in plan.sets if t != pair)))
        for groups in search.splits(take(tiles, (pair, pair)), plan.groups):
            yield [*plan.fixed, *groups, Group("pair", TILES[pair])]


class Search:
    """Chooses a blueprint's groups in the order of `choices`, so that each reading comes once."""

    def __init__(self, plan: Blueprint) -> None:
        self.size, self.distinct = plan.set_size, plan.distinct
        self.choices = choices(plan)
        self.dead_ends: set[tuple[Tiles, int, int]] = set()

    def splits(self, tiles: Tiles, groups: int, first: int = 0) -> Iterator[list[Group]]:
        """Every way for so many groups, from the `first` choice on, to hold the tiles."""
        jokers = groups * self.size - len(tiles)
        if jokers < 0 or (tiles, groups, first) in self.dead_ends:
            return
        if groups == 0:
            yield []
            return
        start = first
        if jokers == 0:  # Then the lowest tile must begin the next group.
            start = max(first, bisect_left(self.choices, ((tiles[0],),)))
        dead_end = True
        for at in range(start, len(self.choices)):
            members, group = self.choices[at]
            if tiles and members[0] > tiles[0]:
                break  # No later choice can hold the lowest tile.
            following = at + 1 if self.distinct else at
            for others in self.splits(take(tiles, members), groups - 1, following):
                dead_end = False
                yield [group, *others]
        if dead_end:
            self.dead_ends.add((tiles, groups, first))


@lru_cache(maxsize=1024)
def choices(plan: Blueprint) -> list[tuple[Tiles, Group]]:
    """The groups to choose from, each behind its tiles, lowest first."""
    groups = [Group(plan.set_kind, TILES[t]) for t in plan.sets]
    groups += [Group("chow", TILES[t]) for t in plan.chows]
    return sorted((tuple(tile.index for tile in group.tiles), group) for group in groups)


def take(tiles: Tiles, group: Tiles) -> Tiles:
    """The tiles, less as much of the group as they hold."""
    rest = list(tiles)
    for tile in group:
        if tile in rest:
            rest.remove(tile)
    return tuple(rest)


def natural_tiles(hand: Hand, rules: Rules) -> Tiles:
    return tuple(tile.index for tile in hand.tiles if tile not in rules.wild)
