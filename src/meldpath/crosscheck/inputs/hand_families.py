"""Random hands on which solvers go wrong. A uniformly random one is almost never ready.

A family builds some 14 tiles, as indices, that win or would win under a tempting wrong rule.
"""

from collections import Counter
from collections.abc import Callable, Sequence
from random import Random

from meldpath.core.hand import COPIES
from meldpath.core.hand_rules import USUAL_SIZE
from meldpath.core.tiles import ORPHANS, TILES

Tiles = list[int]
Family = Callable[[Random, int], Tiles]  # Also given the number of kinds: 27, or 34 with honours.

NUMBERED = 27  # The kinds in the three suits. The honours come after them.


def meld(rng: Random, pool: Sequence[int]) -> Tiles:
    """A pung or a chow that holds some tile of the pool."""
    tile = rng.choice(pool)
    if tile >= NUMBERED or rng.random() < 0.3:
        return [tile] * 3
    suit, rank = divmod(tile, 9)
    first_rank = min(max(rank - rng.randrange(3), 0), 6)
    low = 9 * suit + first_rank
    return [low, low + 1, low + 2]


def completed(rng: Random, tiles: Tiles, pool: Sequence[int]) -> Tiles:
    """Adds melds, and a pair if there is none, with at most four of any tile."""
    while len(tiles) < USUAL_SIZE:
        more = [rng.choice(pool)] * 2 if len(tiles) % 3 == 0 else meld(rng, pool)
        if all(tiles.count(tile) + more.count(tile) <= COPIES for tile in more):
            tiles = tiles + more
        elif rng.random() < 0.05:
            pool = range(NUMBERED)  # This pool may have no room left.
    return tiles


def a_suit(rng: Random) -> range:
    first = 9 * rng.randrange(3)
    return range(first, first + 9)


def near_win(rng: Random, kinds: int) -> Tiles:
    return completed(rng, [], range(kinds))


def one_suit(rng: Random, kinds: int) -> Tiles:
    suit = a_suit(rng)
    if rng.random() < 0.6:
        return completed(rng, [], suit)
    return rng.sample([*suit] * COPIES, USUAL_SIZE)


def quads(rng: Random, kinds: int) -> Tiles:
    """Hands that hold all four of a tile, often of one that they would wait on."""
    tile = rng.randrange(kinds)
    near = range(max(0, tile - 2), min(kinds, tile + 3))
    if rng.random() < 0.35:  # A pung and a pair of one tile: a fifth copy would win.
        return completed(rng, [tile] * 5, range(kinds))
    start = [tile] * 3
    while start.count(tile) < COPIES and len(start) < 9:
        start += meld(rng, near)
    return completed(rng, start, rng.choice([near, range(kinds)]))


def pairs(rng: Random, kinds: int) -> Tiles:
    """Seven pairs, of which two are sometimes the same."""
    pool = list(rng.choice([range(kinds), a_suit(rng)]))
    most_pairs_of_a_kind = rng.choice([1, 2])
    return rng.sample(pool * most_pairs_of_a_kind, 7) * 2


def orphans(rng: Random, kinds: int) -> Tiles:
    pool = [tile.index for tile in ORPHANS if tile.index < kinds]
    tiles = pool + rng.choices(pool, k=USUAL_SIZE - len(pool))
    for _ in range(rng.choice([0, 0, 1, 2])):
        tiles[rng.randrange(USUAL_SIZE)] = rng.choice(rng.choice([pool, range(kinds)]))
    return tiles


def borders(rng: Random, kinds: int) -> Tiles:
    """A false run: from one suit into another or round to its own start, or among the honours."""
    nine = a_suit(rng)[-1]
    one = rng.randrange(0, kinds, 9)
    runs = [[nine - 1, nine, one], [nine, one, one + 1]]
    if kinds > NUMBERED:
        honours = range(NUMBERED, len(TILES))
        low = rng.choice(honours[:-2])
        runs += [[low, low + 1, low + 2], rng.sample(honours, 3)]
    return completed(rng, rng.choice(runs), range(kinds))


def many_waits(rng: Random, kinds: int) -> Tiles:
    """Pungs at the ends of a long run, as in nine gates."""
    suit = a_suit(rng)
    length = rng.choice([4, 7, 7, 9, 9])
    low = rng.randrange(10 - length)
    run = list(suit[low : low + length])
    tiles = run + [run[0]] * 2 + [run[-1]] * 2
    while len(tiles) % 3 != 2:
        tiles.append(rng.choice(run))
    return completed(rng, tiles, suit)


def uniform(rng: Random, kinds: int) -> Tiles:
    return rng.sample([*range(kinds)] * COPIES, USUAL_SIZE)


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
            tiles[0] = rng.choice(substitutes(tiles[0], kinds, same_suit=build is one_suit))
        tiles = without_fifth_copies(tiles)[:size]
        has_quad = COPIES in Counter(tiles).values()
        if len(tiles) == size and (has_quad or build is not quads):
            return tiles


def without_fifth_copies(tiles: Tiles) -> Tiles:
    return [tile for i, tile in enumerate(tiles) if tiles[:i].count(tile) < COPIES]


def substitutes(tile: int, kinds: int, same_suit: bool) -> Tiles:
    """Other tiles to put in its place. Those of its own suit are listed most often."""
    first = tile - tile % 9
    own_suit = range(first, min(first + 9, kinds))
    pool = own_suit if same_suit else [*own_suit, *own_suit, *range(kinds)]
    return [other for other in pool if other != tile]
