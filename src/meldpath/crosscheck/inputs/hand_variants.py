"""Random hands under other rules: another set or size, jokers, knits and fifth copies.

The families of hand_families.py are fitted to the set and the size, and a rule that lets new hands
win brings a family of them.
"""

from collections import Counter
from collections.abc import Callable
from dataclasses import replace
from itertools import chain
from random import Random
from typing import Any

from meldpath.core.errors import InputError, counted
from meldpath.core.hand import COPIES
from meldpath.core.hand_rules import USUAL_SIZE, Rules
from meldpath.core.tiles import CHOW_STARTS, HONOURS, KNITS, TILES
from meldpath.crosscheck.inputs import hand_families
from meldpath.crosscheck.inputs.hand_families import Tiles, completed, meld, without_fifth_copies
from meldpath.crosscheck.inputs.shrinking import melds_in, without_tiles

FIFTH_COPY = "fifth-copy"  # The family that holds five of a tile.

_MOST_JOKERS = 4  # With more, a hand can have too many readings to list.
_TRIES = 20  # At a meld that the set has room for.


def knitted(rng: Random, rules: Rules) -> Tiles:
    """A knitted straight, or honours and knitted tiles. Some have two thirds from one suit."""
    thirds = list(rng.choice(KNITS))
    if rng.random() < 0.15:
        thirds[0] = rng.choice(rng.choice(KNITS))
    knit = [tile.index for third in thirds for tile in third.tiles]
    if rng.random() < 0.5:
        return completed(rng, knit, rng.choice([knit, range(len(TILES))]))
    return rng.sample(knit + [tile.index for tile in HONOURS], USUAL_SIZE)


def fifth_copy(rng: Random, rules: Rules) -> Tiles:
    """Five or six of a tile, in a pung and a pair, two pungs, three pairs, or with chows."""
    tile = rng.choice(rules.kinds).index
    if rng.random() < 0.15:
        return 2 * [tile, tile, tile, *rng.sample(range(len(TILES)), 4)]
    tiles = [tile] * rng.choice([2, 3])
    while tiles.count(tile) <= COPIES:
        tiles += meld(rng, [tile])
    return completed(rng, tiles, [other.index for other in TILES if other.index != tile])


def stranded(rng: Random, rules: Rules) -> Tiles:
    """Quads whose fourth tile has no chow to join, since the set lacks its neighbours."""
    kinds = {tile.index for tile in rules.kinds}
    lacking = [t.index for t in TILES if t not in rules.kinds and t not in HONOURS]
    beside_a_gap = sorted(kinds & {tile + step for tile in lacking for step in (-1, 1)})
    honours = rng.sample([tile.index for tile in HONOURS], 3)
    quad = rng.choice(beside_a_gap or honours)
    return [quad] * COPIES + [honours[0]] * COPIES + honours[1:] * 3


def crowded(rng: Random, rules: Rules) -> Tiles:
    """A win of most of the set. Melds drawn at random would leave no room for the last ones."""
    left = Counter({tile.index: COPIES for tile in rules.kinds})
    pair = rng.choice(rules.kinds[-len(HONOURS) :]).index
    left[pair] -= 2
    melds = []
    for tile in sorted(left):
        if left[tile] >= 3 and (TILES[tile] not in CHOW_STARTS or rng.random() < 0.3):
            melds.append([tile] * 3)
            left[tile] -= 3
        chow = [tile, tile + 1, tile + 2]
        while TILES[tile] in CHOW_STARTS and all(left[member] for member in chow):
            melds.append(chow)
            left.subtract(chow)
    chosen = rng.sample(melds, min(len(melds), rules.size // 3))
    return [pair, pair, *chain.from_iterable(chosen)]


FAMILIES: dict[str, Callable[[Random, Rules], Tiles]] = {
    "knitted": knitted,
    FIFTH_COPY: fifth_copy,
    "stranded": stranded,
    "crowded": crowded,
}


def some_family(rng: Random, rules: Rules) -> str:
    names = list(hand_families.FAMILIES)
    if rules.knitted:
        names += ["knitted"] * 4
    if rules.fifth_copy or rules.wild:
        names += [FIFTH_COPY] * 2
    if rules.kinds != TILES:
        names.append("stranded")
    if rules.size > most_tiles(rules) // 2 and not rules.fifth_copy:
        names += ["crowded"] * 8
    return rng.choice(names)


def holdable(rules: Any) -> Any:
    """The rules to make hands by, so that none holds five of a tile. Many a solver counts a fifth
    copy as a wait, and yet cannot take a hand that holds one.
    """
    if isinstance(rules, Rules) and rules.size <= COPIES * len(rules.kinds):
        return replace(rules, fifth_copy=False)
    return rules


def most_tiles(rules: Rules) -> int:
    """In a hand of these rules' set."""
    return rules.size if rules.fifth_copy else COPIES * len(rules.kinds)


def random_tiles(rng: Random, size: int, family: str, rules: Rules) -> Tiles:
    """`size` tiles that the rules allow, in no order."""
    if not rules.fifth_copy and size > most_tiles(rules):
        raise InputError(f"the set {rules.tiles} is too small for {counted(size, 'tile')}")
    shortfall = 1 if size % 3 == 1 else 0
    if family in FAMILIES:
        tiles = FAMILIES[family](rng, rules)
        rng.shuffle(tiles)
        if rng.random() < 0.25:
            tiles[0] = rng.choice(rules.kinds).index
        tiles = tiles[: len(tiles) - shortfall]
    else:
        tiles = hand_families.random_tiles(rng, USUAL_SIZE - shortfall, family)
    if rules.kinds != TILES:
        tiles = [tile for tile in tiles if TILES[tile] in rules.kinds]
    if rules.wild:
        tiles = with_jokers(rng, tiles, rules)
    if not rules.fifth_copy:
        tiles = without_fifth_copies(tiles)
    return padded(rng, trimmed(rng, tiles, size), size, rules)


def with_jokers(rng: Random, tiles: Tiles, rules: Rules) -> Tiles:
    """Jokers take the places of some tiles, and of fifth copies first."""
    wild = [tile.index for tile in rules.wild]
    natural = [tile for tile in tiles if tile not in wild]
    natural.sort(key=lambda tile: tiles.count(tile) <= COPIES)
    jokers = min(rng.choice([0, 1, 1, 1, 2, 2, 3, _MOST_JOKERS]), len(tiles))
    replaced = max(0, jokers - (len(tiles) - len(natural)))
    return natural[replaced:] + rng.sample(wild * _MOST_JOKERS, jokers)


def trimmed(rng: Random, tiles: Tiles, size: int) -> Tiles:
    """Takes away whole melds while it can, so that a win stays a win."""
    while len(tiles) - size >= 3:
        melds = melds_in(tuple(tiles))
        if not melds:
            break
        tiles = list(without_tiles(tuple(tiles), rng.choice(melds)))
    return tiles[:size]


def padded(rng: Random, tiles: Tiles, size: int, rules: Rules) -> Tiles:
    """Adds whole melds while it can, then a pair, then single tiles."""

    def has_room(group: Tiles) -> bool:
        if any(TILES[tile] not in rules.kinds for tile in group):
            return False
        return rules.fifth_copy or all((tiles + group).count(tile) <= COPIES for tile in group)

    while len(tiles) < size:
        spare = [tile for tile in rules.kinds if has_room([tile.index])]
        pool = [tile.index for tile in spare if tile not in rules.wild] or [spare[0].index]
        tile = rng.choice(pool)
        groups = [*(meld(rng, pool) for _ in range(_TRIES)), [tile, tile], [tile]]
        fitting = (group for group in groups if len(tiles + group) <= size and has_room(group))
        tiles = tiles + next(fitting)
    return tiles
