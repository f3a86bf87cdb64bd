"""The textbook search for a winning hand: choose the pair, then use up the lowest tile left."""

from collections.abc import Iterator

from meldpath.core.hand import Hand, copy_limits
from meldpath.core.hand_results import Decomposition
from meldpath.core.hand_rules import Rules
from meldpath.core.tiles import ORPHANS, TILES, Group, Tile
from meldpath.solvers.dfs.shanten import shanten, useful_tiles

__all__ = ["HONOURED", "decompositions", "is_win", "shanten", "useful_tiles", "waits"]

HONOURED = frozenset({"seven_pairs", "thirteen_orphans", "count_melded"})

Tiles = list[int]  # Indices, in order.


def is_win(hand: Hand, rules: Rules) -> bool:
    return any(readings(indices(hand), rules))


def decompositions(hand: Hand, rules: Rules) -> tuple[Decomposition, ...]:
    # A set, because 111123 is found both as a pung then a chow and as a chow then a pung.
    found = {Decomposition(r.form, r.groups + hand.melds) for r in readings(indices(hand), rules)}
    return tuple(sorted(found))


def waits(hand: Hand, rules: Rules) -> tuple[Tile, ...]:
    tiles, limits = indices(hand), copy_limits(hand, rules)
    drawable = [t for t in range(34) if hand.counts[t] < limits[t]]
    return tuple(TILES[t] for t in drawable if any(readings(sorted([*tiles, t]), rules)))


def readings(tiles: Tiles, rules: Rules) -> Iterator[Decomposition]:
    kinds = sorted(set(tiles))
    for pair in kinds:
        if (rest := take(tiles, pair, pair)) is not None:
            for groups in melds(rest):
                yield Decomposition("standard", [*groups, Group("pair", TILES[pair])])
    if len(tiles) < 14:
        return
    kinds_needed = {"any": 4, "distinct": 7, "off": 15}[rules.seven_pairs]
    if tiles[::2] == tiles[1::2] and len(kinds) >= kinds_needed:
        yield Decomposition("seven_pairs", [Group("pair", TILES[t]) for t in tiles[::2]])
    if rules.thirteen_orphans and kinds == [t.index for t in ORPHANS]:
        groups = [Group("pair" if tiles.count(t) == 2 else "single", TILES[t]) for t in kinds]
        yield Decomposition("thirteen_orphans", groups)


def melds(tiles: Tiles) -> Iterator[list[Group]]:
    """Every way to split the tiles into melds. The lowest must begin a pung or a chow."""
    if not tiles:
        yield []
        return
    low = tiles[0]
    if (rest := take(tiles, low, low, low)) is not None:
        for groups in melds(rest):
            yield [Group("pung", TILES[low]), *groups]
    if low < 27 and low % 9 < 7 and (rest := take(tiles, low, low + 1, low + 2)) is not None:
        for groups in melds(rest):
            yield [Group("chow", TILES[low]), *groups]


def take(tiles: Tiles, *group: int) -> Tiles | None:
    """The tiles without the group, or None if they do not hold it."""
    rest = tiles.copy()
    for tile in group:
        if tile not in rest:
            return None
        rest.remove(tile)
    return rest


def indices(hand: Hand) -> Tiles:
    return [tile.index for tile in hand.tiles]
