"""Random hands under other rules: another set or size, jokers, knits and fifth copies.

The families of hand_families.py are fitted to the set and the size, and a rule that lets new hands
win brings a family of them.
"""

from collections.abc import Callable
from random import Random

from meldpath.core.errors import InputError, counted
from meldpath.core.hand import COPIES
from meldpath.core.hand_rules import RIICHI, USUAL_SIZE, Rules
from meldpath.core.tiles import HONOURS, KNITS, TILES
from meldpath.crosscheck.inputs import hand_families
from meldpath.crosscheck.inputs.hand_families import Tiles, completed, meld, without_fifth_copies
from meldpath.crosscheck.inputs.shrinking import melds_in, without_tiles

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


FAMILIES: dict[str, Callable[[Random, Rules], Tiles]] = {
    "knitted": knitted,
    "fifth-copy": fifth_copy,
}


def some_family(rng: Random, rules: Rules) -> str:
    names = list(hand_families.FAMILIES)
    if rules.knitted:
        names += ["knitted"] * 4
    if rules.fifth_copy or rules.wild:
        names += ["fifth-copy"] * 2
    return rng.choice(names)


def most_tiles(rules: Rules) -> int:
    """In a hand of these rules' set."""
    return rules.size if rules.fifth_copy else COPIES * len(rules.kinds)


def random_tiles(rng: Random, size: int, family: str, rules: Rules) -> Tiles:
    """`size` tiles that the rules allow, in no order."""
    if not rules.fifth_copy and size > most_tiles(rules):
        raise InputError(f"the set {rules.tiles} is too small for {counted(size, 'tile')}")
    usual_size = USUAL_SIZE - 1 if size % 3 == 1 else USUAL_SIZE
    if family in FAMILIES:
        tiles = FAMILIES[family](rng, rules)
        rng.shuffle(tiles)
        if rng.random() < 0.25:
            tiles[0] = rng.choice(rules.kinds).index
        tiles = tiles[:usual_size]
    else:
        tiles = hand_families.random_tiles(rng, usual_size, family)
    if rules.kinds != RIICHI.kinds:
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
