"""Holds the census against published figures, and its table of each suit against the native one.

The census and the native solvers work their tables out by different methods, with no shared code.
"""

import numpy as np

from meldpath import mahjong
from meldpath.core.hand import COPIES
from meldpath.models.hand import census as model
from meldpath.solvers.choice import HAVE_NATIVE

# Under riichi rules, for shanten -1 to 6. From tomohxx's mahjong-algorithm-book:
# https://tomohxx.github.io/mahjong-algorithm-book/
PUBLISHED_DEALS = (
    12_859_078_207_674,
    2_966_241_795_738_948,
    99_154_452_630_748_356,
    828_714_358_375_292_670,
    1_867_404_976_243_926_528,
    1_211_948_980_271_480_832,
    233_501_763_289_743_360,
    6_601_397_483_077_632,
)

_DEALS = "deals of 14 tiles at shanten {}"
_ENTRIES = "equal entries in the suit tables"
_RANKS = 9

KNOWN: dict[str, object] = {
    _DEALS.format(shanten): deals for shanten, deals in enumerate(PUBLISHED_DEALS, -1)
}
if HAVE_NATIVE:
    # The shapes of up to 17 tiles, numbered and of honours; and 0 to 5 melds, with a pair or none.
    KNOWN[_ENTRIES] = (886_400 + 64_200) * 12


def recount() -> dict[str, object]:
    deals = {count.shanten: count.deals for count in mahjong.census(14).counts}
    figures: dict[str, object] = dict.fromkeys(KNOWN, 0)
    figures |= {_DEALS.format(shanten): counted for shanten, counted in deals.items()}
    if HAVE_NATIVE:
        figures[_ENTRIES] = sum(map(equal_entries, set(model.suits_of(mahjong.TAIWANESE))))
    return figures


def equal_entries(suit: model.Suit) -> int:
    """In how many places the two tables of a suit agree."""
    from meldpath.solvers import _native

    rules, ranks = mahjong.TAIWANESE, len(suit.ranks)
    every = np.indices((COPIES + 1,) * ranks, np.uint8).reshape(ranks, -1)
    small = np.flatnonzero(every.sum(axis=0, dtype=np.uint8) <= rules.size)
    shapes = np.zeros((len(small), _RANKS), np.uint8)
    shapes[:, :ranks] = every.take(small, axis=1).T

    shares = model.parts_of(model.winning_shares(rules.size, rules))
    native = np.empty((len(shapes), len(shares)), np.uint8)
    _native.tabled_distances(shapes, suit.honours, native)
    equal = 0
    for share in shares:
        ours = model.distance_table(suit, share, rules).take(small)
        equal += int((ours == native[:, 2 * share.groups + share.pair]).sum())
    return equal
