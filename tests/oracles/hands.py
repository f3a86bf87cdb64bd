"""Readings, waits and shanten, from their definitions."""

from collections import Counter
from itertools import combinations_with_replacement

MELDS = [(t, t, t) for t in range(34)] + [(t, t + 1, t + 2) for t in range(27) if t % 9 < 7]
ORPHANS = [0, 8, 9, 17, 18, 26, *range(27, 34)]


def readings(counts, rules):
    """Each as a sorted list of tuples of tile indices."""
    held = Counter({t: n for t, n in enumerate(counts) if n})
    usable = [meld for meld in MELDS if Counter(meld) <= held]
    found = [
        sorted([*melds, (pair, pair)])
        for melds in combinations_with_replacement(usable, held.total() // 3)
        for pair in held
        if held[pair] >= 2 and Counter(sum(melds, (pair, pair))) == held
    ]
    allowed = {"distinct": {2}, "any": {2, 4}, "off": set()}[rules.seven_pairs]
    if held.total() == 14 and set(held.values()) <= allowed:
        found.append([(t, t) for t in held for _ in range(held[t] // 2)])
    if held.total() == 14 and rules.thirteen_orphans and list(held) == ORPHANS:
        found.append([(t,) * n for t, n in held.items()])
    return sorted(found)


def limits(hand, rules):
    called = Counter(tile.index for meld in hand.melds for tile in meld.tiles)
    return [4 - called[t] * rules.count_melded for t in range(34)]


def waits(hand, rules):
    drawable = [t for t, most in enumerate(limits(hand, rules)) if hand.counts[t] < most]
    return [
        t for t in drawable if readings([n + (u == t) for u, n in enumerate(hand.counts)], rules)
    ]


def short_shanten(hand, rules):
    """Tries every legal target, so only for five tiles or fewer."""
    most, held = limits(hand, rules), Counter(tile.index for tile in hand.tiles)
    targets = (
        Counter((*meld, t, t)) for meld in (MELDS if held.total() > 2 else [()]) for t in range(34)
    )
    return min((c - held).total() for c in targets if all(n <= most[t] for t, n in c.items())) - 1
