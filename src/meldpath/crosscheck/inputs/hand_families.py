"""Random hands on which solvers go wrong. A uniformly random one is almost never ready.

A family builds some 14 tiles, as indices, that win or would win under a tempting wrong rule.
"""

from collections import Counter
from collections.abc import Callable, Sequence
from random import Random

from meldpath.core.tiles import ORPHANS

Tiles = list[int]
Family = Callable[[Random, int], Tiles]  # Also given the number of kinds: 27, or 34 with honours.


def meld(rng: Random, pool: Sequence[int]) -> Tiles:
    tile = rng.choice(pool)
    if tile >= 27 or rng.random() < 0.3:
        return [tile] * 3
    low = tile - tile % 9 + min(max(tile % 9 - rng.randrange(3), 0), 6)
    return [low, low + 1, low + 2]


def completed(rng: Random, tiles: Tiles, pool: Sequence[int]) -> Tiles:
    """Adds melds, and a pair if there is none, with at most four of any tile."""
    while len(tiles) < 14:
        more = [rng.choice(pool)] * 2 if len(tiles) % 3 == 0 else meld(rng, pool)
        if all(tiles.count(tile) + more.count(tile) <= 4 for tile in more):
            tiles = tiles + more
        elif rng.random() < 0.05:
            pool = range(27)  # This pool may have no room left.
    return tiles


def a_suit(rng: Random) -> range:
    first = 9 * rng.randrange(3)
    return range(first, first + 9)


def near_win(rng: Random, kinds: int) -> Tiles:
    return completed(rng, [], range(kinds))


def one_suit(rng: Random, kinds: int) -> Tiles:
    suit = a_suit(rng)
    return completed(rng, [], suit) if rng.random() < 0.6 else rng.sample([*suit] * 4, 14)


def quads(rng: Random, kinds: int) -> Tiles:
    """Hands that hold all four of a tile, often of one that they would wait on."""
    tile = rng.randrange(kinds)
    near = range(max(0, tile - 2), min(kinds, tile + 3))
    if rng.random() < 0.35:  # A pung and a pair of one tile: a fifth copy would win.
        return completed(rng, [tile] * 5, range(kinds))
    start = [tile] * 3
    while start.count(tile) < 4 and len(start) < 9:
        start += meld(rng, near)
    return completed(rng, start, rng.choice([near, range(kinds)]))


def pairs(rng: Random, kinds: int) -> Tiles:
    pool = list(rng.choice([range(kinds), a_suit(rng)]))
    return rng.sample(pool * rng.choice([1, 2]), 7) * 2


def orphans(rng: Random, kinds: int) -> Tiles:
    pool = [tile.index for tile in ORPHANS if tile.index < kinds]
    tiles = pool + rng.choices(pool, k=14 - len(pool))
    for _ in range(rng.choice([0, 0, 1, 2])):
        tiles[rng.randrange(14)] = rng.choice(rng.choice([pool, range(kinds)]))
    return tiles


def borders(rng: Random, kinds: int) -> Tiles:
    """A false run: from one suit into another or round to its own start, or among the honours."""
    end, start = 9 * rng.randrange(3) + 8, rng.randrange(0, kinds, 9)
    runs = [[end - 1, end, start], [end, start, start + 1]]
    if kinds > 27:
        low = rng.randrange(27, 32)
        runs += [[low, low + 1, low + 2], rng.sample(range(27, 34), 3)]
    return completed(rng, rng.choice(runs), range(kinds))


def many_waits(rng: Random, kinds: int) -> Tiles:
    """Pungs at the ends of a long run, as in nine gates."""
    suit, length = a_suit(rng), rng.choice([4, 7, 7, 9, 9])
    low = rng.randrange(10 - length)
    run = list(suit[low : low + length])
    tiles = run + [run[0]] * 2 + [run[-1]] * 2
    while len(tiles) % 3 != 2:
        tiles.append(rng.choice(run))
    return completed(rng, tiles, suit)


def uniform(rng: Random, kinds: int) -> Tiles:
    return rng.sample([*range(kinds)] * 4, 14)


FAMILIES: dict[str, Family] = {
    family.__name__.replace("_", "-"): family
    for family in (near_win, one_suit, quads, pairs, orphans, borders, many_waits, uniform)
}


def random_tiles(rng: Random, size: int, family: str | None = None, kinds: int = 34) -> Tiles:
    """13 or 14 legal tiles in no order, from a family or a mix, sometimes with a tile changed."""
    build = FAMILIES[family or rng.choice(list(FAMILIES))]
    while True:
        tiles = build(rng, kinds)
        rng.shuffle(tiles)
        if rng.random() < 0.25:
            old = tiles[0]
            tiles[0] = rng.choice(
                [t for t in substitutes(old, kinds, build is one_suit) if t != old]
            )
        tiles = [tile for i, tile in enumerate(tiles) if tiles[:i].count(tile) < 4][:size]
        if len(tiles) == size and (build is not quads or 4 in Counter(tiles).values()):
            return tiles


def substitutes(tile: int, kinds: int, same_suit: bool) -> Sequence[int]:
    first = tile - tile % 9
    own = range(first, min(first + 9, kinds))
    return own if same_suit else [*own, *own, *range(kinds)]
