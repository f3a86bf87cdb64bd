"""The hand questions, put to the C++ tables."""

from meldpath.core.hand import Hand
from meldpath.core.hand_results import Decomposition
from meldpath.core.hand_rules import Rules
from meldpath.core.tiles import TILES, Group, Tile
from meldpath.solvers import _native

HONOURED = frozenset({"seven_pairs", "thirteen_orphans", "count_melded"})


def is_win(hand: Hand, rules: Rules) -> bool:
    return shanten(hand, rules) < 0


def decompositions(hand: Hand, rules: Rules) -> tuple[Decomposition, ...]:
    standard, seven_pairs, thirteen_orphans = _native.readings(hand._packed, rules._flags)
    found = []
    for pair, pungs, chows in standard:
        groups = [Group("pair", TILES[pair]), *hand.melds]
        groups += [Group("pung", TILES[tile]) for tile in pungs]
        groups += [Group("chow", TILES[tile]) for tile in chows]
        found.append(Decomposition("standard", groups))
    if seven_pairs:
        found.append(Decomposition("seven_pairs", (Group("pair", t) for t in hand.tiles[::2])))
    if thirteen_orphans:
        groups = [Group("pair" if hand.counts[t] == 2 else "single", t) for t in set(hand.tiles)]
        found.append(Decomposition("thirteen_orphans", groups))
    return tuple(sorted(found))


def waits(hand: Hand, rules: Rules) -> tuple[Tile, ...]:
    return _native.waits(hand._packed, rules._flags, TILES)


def shanten(hand: Hand, rules: Rules) -> int:
    return _native.shanten(hand._packed, rules._flags)


def useful_tiles(hand: Hand, rules: Rules) -> tuple[Tile, ...]:
    return _native.useful_tiles(hand._packed, rules._flags, TILES)
