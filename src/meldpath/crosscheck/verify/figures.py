"""Recounts published figures with our solvers. All are for melds and a pair only."""

from collections import Counter
from functools import cache

import numpy as np
from numpy.typing import NDArray

from meldpath.mahjong import STANDARD, batch

KNOWN: dict[str, object] = {
    "one-suit wins of 14 tiles": 13_259,
    "wins of 14 tiles in all": 11_498_658,
    "ready one-suit hands": 40_070,
    "of those, with 1 to 9 waits": (14_067, 14_493, 6_739, 2_948, 1_335, 392, 79, 16, 1),
}


@cache
def one_suit(size: int, honours: bool = False) -> NDArray[np.uint8]:
    """The counts of every hand of this many tiles, all characters or all honours."""
    first, ranks = (27, 7) if honours else (0, 9)
    shapes = np.indices((5,) * ranks, np.uint8).reshape(ranks, -1).T
    shapes = shapes[shapes.sum(axis=1) == size]
    counts = np.zeros((len(shapes), 34), np.uint8)
    counts[:, first : first + ranks] = shapes
    return counts


def complete_shapes(size: int, honours: bool) -> int:
    """How many such hands are melds alone, or melds and a pair."""
    counts = one_suit(size, honours).copy()
    if size % 3 == 0:
        counts[:, 9] = 2  # A pair from another suit.
    return int(batch.is_win(counts, rules=STANDARD, threads=1).sum())


def recount() -> dict[str, object]:
    # A win is four complete suits, of which exactly one has the pair: 3n+2 tiles.
    ways = Counter({(0, 0): 1})
    numbered, honours = (
        {n: complete_shapes(n, honours) for n in range(15) if n % 3 != 1}
        for honours in (False, True)
    )
    for shapes in (numbered, numbered, numbered, honours):
        before, ways = ways, Counter()
        for (tiles, pairs), count in before.items():
            for size, more in shapes.items():
                ways[tiles + size, pairs + (size % 3 == 2)] += count * more
    waits = Counter(map(int.bit_count, batch.waits(one_suit(13), rules=STANDARD).tolist()))
    by_waits = tuple(waits[n] for n in range(1, 10))
    return dict(zip(KNOWN, [numbered[14], ways[14, 1], sum(by_waits), by_waits]))
