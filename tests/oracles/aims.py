"""The distance from a hand to each yaku, by looking at every winning hand. A tile is its index."""

from functools import cache
from itertools import combinations_with_replacement

import numpy as np

KINDS = np.arange(34)
HONOUR = KINDS >= 27
TERMINAL = ~HONOUR & np.isin(KINDS % 9, [0, 8])
ORPHAN = HONOUR | TERMINAL
SUITS = [suit == KINDS // 9 for suit in range(3)]
STARTS = [t for t in range(27) if t % 9 < 7]
# A meld is a number: a pung is its tile, and a chow is 34 more than its lowest tile.
MELDS = [*range(34), *(34 + t for t in STARTS)]
TILES_OF = np.zeros((61, 34), np.int8)
TILES_OF[KINDS, KINDS] = 3
for start in STARTS:
    TILES_OF[34 + start, start : start + 3] = 1

# The yaku that only restrict the kinds: each has one or more sets, of which a hand keeps to one.
WITHIN = {
    "tanyao": [~ORPHAN],
    "honroutou": [ORPHAN],
    "honitsu": [suit | HONOUR for suit in SUITS],
    "chinitsu": SUITS,
    "tsuuiisou": [HONOUR],
    "chinroutou": [TERMINAL],
    "ryuuiisou": [np.isin(KINDS, [19, 20, 21, 23, 25, 32])],
}


@cache
def meld_choices(n):
    return np.array(list(combinations_with_replacement(MELDS, n)), np.int8)


def distances(hand, seat, round):
    """The shanten for each yaku that the hand can reach, except those that are about kans."""
    held = np.array(hand.counts, np.int8)
    fixed = [meld.tile.index + 34 * (meld.kind == "chow") for meld in hand.melds]
    set_aside = np.bincount([t.index for meld in hand.melds for t in meld.tiles], minlength=34)
    closed = all(meld.concealed for meld in hand.melds)
    free = meld_choices(4 - len(fixed))
    copies = sum(TILES_OF[column] for column in free.T)
    melds = np.sort(np.hstack([free, np.tile(np.array(fixed, np.int8), (len(free), 1))]))

    # A row for each choice of melds, and a column for each pair.
    lacking = np.maximum(copies - held, 0)
    cost = lacking.sum(1, np.int8)[:, None] - lacking + np.maximum(copies + 2 - held, 0)
    room = (4 - set_aside).astype(np.int8)
    cost[(copies + 2 > room) | (copies > room).any(1)[:, None]] = 99

    first, second, third, fourth = melds.T

    def has(*wanted):
        found = [(first == m) | (second == m) | (third == m) | (fourth == m) for m in wanted]
        return np.logical_and.reduce(found)

    def every_meld(good):
        return good[first] & good[second] & good[third] & good[fourth]

    anything = np.ones(34, bool)
    dragons, winds = {31, 32, 33}, {27, 28, 29, 30}
    concealed_pungs = (free < 34).sum(1) + sum(meld.concealed for meld in hand.melds)
    # Each yaku as alternatives, each of which is the rows and the pairs that it allows.
    ways = {
        name: [(every_meld(~TILES_OF[:, ~kinds].any(1)), kinds) for kinds in sets]
        for name, sets in WITHIN.items()
    }
    ways |= {
        "chanta": [(every_meld(TILES_OF[:, ORPHAN].any(1)), ORPHAN)],
        "junchan": [(every_meld(TILES_OF[:, TERMINAL].any(1)), TERMINAL)],
        "shousangen": [(has(*dragons - {t}), t == KINDS) for t in dragons]
        + [(has(*dragons), anything)],
        "shousuushii": [(has(*winds - {t}), t == KINDS) for t in winds] + [(has(*winds), anything)],
    }
    any_pair = {
        "toitoi": [fourth < 34],
        "sanankou": [concealed_pungs >= 3],
        "suuankou": [concealed_pungs == 4],
        "ittsu": [has(34 + t, 37 + t, 40 + t) for t in (0, 9, 18)],
        "sanshoku": [has(34 + t, 43 + t, 52 + t) for t in range(7)],
        "sanshoku_doukou": [has(t, 9 + t, 18 + t) for t in range(9)],
        "daisangen": [has(*dragons)],
        "daisuushii": [has(*winds)],
    }
    values = {"haku": 31, "hatsu": 32, "chun": 33, "jikaze": seat, "bakaze": round}
    any_pair |= {name: [has(tile)] for name, tile in values.items()}
    if closed:
        twins = [(a == b) & (a >= 34) for a, b in zip(melds.T, melds.T[1:])]
        any_pair |= {"iipeikou": twins, "ryanpeikou": [twins[0] & twins[2]]}
    ways |= {name: [(rows, anything) for rows in each] for name, each in any_pair.items()}

    missing = {
        name: min(cost[rows][:, pairs].min(initial=99) for rows, pairs in each)
        for name, each in ways.items()
    }
    if not fixed:
        for name, other in special_forms(held):
            missing[name] = min(missing.get(name, 99), other)
    return {name: int(count) - 1 for name, count in missing.items() if count < 99}


def special_forms(held):
    """Yields yaku, each with the tiles missing from some hand that has it."""
    for name, sets in (WITHIN | {"chiitoitsu": [KINDS >= 0], "chanta": [ORPHAN]}).items():
        for kinds in sets:
            if kinds.sum() >= 7:
                yield name, np.sort(np.maximum(2 - held[kinds], 0))[:7].sum()
    for twice in KINDS[ORPHAN]:
        for name in "kokushi", "honroutou", "chanta":
            yield name, np.maximum(ORPHAN.astype(int) + (twice == KINDS) - held, 0).sum()
    for suit in SUITS:
        for more in KINDS[suit]:
            gates = suit + 2 * (suit & TERMINAL) + (more == KINDS)
            yield "chuuren", np.maximum(gates - held, 0).sum()
