"""Recounts published figures with our solvers. Those here are for melds and a pair only."""

from collections import Counter
from functools import cache

import numpy as np
from numpy.typing import NDArray

from meldpath.core.hand import COPIES
from meldpath.core.tiles import HONOURS, TILES, Tile
from meldpath.crosscheck.verify import census
from meldpath.mahjong import STANDARD, batch

KNOWN: dict[str, object] = {
    "one-suit wins of 14 tiles": 13_259,
    "wins of 14 tiles in all": 11_498_658,
    "ready one-suit hands": 40_070,
    "of those, with 1 to 9 waits": (14_067, 14_493, 6_739, 2_948, 1_335, 392, 79, 16, 1),
    **census.KNOWN,
}


@cache
def one_suit(size: int, honours: bool = False) -> NDArray[np.uint8]:
    """The counts of every hand of this many tiles, all characters or all honours."""
    first, ranks = (HONOURS[0].index, len(HONOURS)) if honours else (0, 9)
    shapes = np.indices((COPIES + 1,) * ranks, np.uint8).reshape(ranks, -1).T
    shapes = shapes[shapes.sum(axis=1) == size]
    counts = np.zeros((len(shapes), len(TILES)), np.uint8)
    counts[:, first : first + ranks] = shapes
    return counts


def complete_shapes(size: int, honours: bool) -> int:
    """How many such hands are melds alone, or melds and a pair."""
    counts = one_suit(size, honours).copy()
    if size % 3 == 0:
        counts[:, Tile("1p").index] = 2  # A pair from another suit.
    return int(batch.is_win(counts, rules=STANDARD, threads=1).sum())


def every_win() -> int:
    """A win is four complete suits, of which exactly one has the pair: 3n+2 tiles."""
    sizes = [size for size in range(15) if size % 3 != 1]
    numbered = {size: complete_shapes(size, honours=False) for size in sizes}
    honours = {size: complete_shapes(size, honours=True) for size in sizes}
    ways = Counter({(0, 0): 1})  # By the tiles and the pairs in the suits so far.
    for suit in (numbered, numbered, numbered, honours):
        before, ways = ways, Counter()
        for (tiles, pairs), count in before.items():
            for size, shapes in suit.items():
                pair = 1 if size % 3 == 2 else 0
                ways[tiles + size, pairs + pair] += count * shapes
    return ways[14, 1]


def recount() -> dict[str, object]:
    masks = batch.waits(one_suit(13), rules=STANDARD).tolist()
    hands_with = Counter(mask.bit_count() for mask in masks)
    by_waits = tuple(hands_with[waits] for waits in range(1, 10))
    counts = complete_shapes(14, honours=False), every_win(), sum(by_waits), by_waits
    return dict(zip(KNOWN, counts)) | census.recount()
