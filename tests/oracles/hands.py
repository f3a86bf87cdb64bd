"""Readings, waits and shanten, from their definitions. A tile is its index.

`readings` and `waits` take any hand with up to three or four jokers. `shanten` and `useful_tiles`
list every legal winning hand, so they need five tiles at most, or a set of about seven kinds (a
dozen, with no jokers).
"""

from collections import Counter
from functools import cache, lru_cache
from itertools import combinations, combinations_with_replacement, permutations, product

MELDS = [(t, t, t) for t in range(34)] + [(t, t + 1, t + 2) for t in range(27) if t % 9 < 7]
HONOURS = list(range(27, 34))
ORPHANS = [0, 8, 9, 17, 18, 26, *HONOURS]
KNITS = [
    [(first, first + 3, first + 6) for first in (m, 9 + p, 18 + s)]
    for m, p, s in permutations(range(3))
]


@cache
def kinds(text):
    """The indices in compact text."""
    found, ranks = [], []
    for character in text:
        if character.isdigit():
            ranks.append(int(character) - 1)
        else:
            found += [9 * "mpsz".index(character) + rank for rank in ranks]
            ranks = []
    return found


def tally(groups):
    tiles = [t for group in groups for t in group]
    return tuple(map(tiles.count, range(34)))


def plus(counts, tiles, copies=1):
    counts = list(counts)
    for t in tiles:
        counts[t] += copies
    return tuple(counts)


@cache
def suit_readings(first, counts):
    """Every way to make one suit of melds, and of a pair if two tiles are over."""
    if not any(counts):
        return [[]]
    low = first + next(rank for rank, n in enumerate(counts) if n)
    groups = [meld for meld in MELDS if meld[0] == low] + [(low, low)] * (sum(counts) % 3 == 2)
    found = set()
    for group in groups:
        rest = plus(counts, [t - first for t in group], -1)
        if min(rest) >= 0:
            found |= {tuple(sorted([group, *others])) for others in suit_readings(first, rest)}
    return list(found)


def standard_readings(counts):
    if min(counts) < 0:
        return []
    suits = {first: counts[first : first + 9] for first in (0, 9, 18, 27)}
    if sorted(sum(suit) % 3 for suit in suits.values()) != [0, 0, 0, 2]:
        return []
    each = [suit_readings(first, suit) for first, suit in suits.items()]
    return [[group for part in parts for group in part] for parts in product(*each)]


def natural_readings(counts, rules):
    found = standard_readings(counts)
    if rules.size != 14:
        return found
    for knit in KNITS if rules.knitted else []:
        if all(counts[t] for part in knit for t in part):
            found += [knit + rest for rest in standard_readings(plus(counts, sum(knit, ()), -1))]
    if sum(counts) != 14:
        return found
    held = {t: n for t, n in enumerate(counts) if n}
    allowed = {"distinct": {2}, "any": set(range(2, 15, 2)), "off": set()}[rules.seven_pairs]
    if set(held.values()) <= allowed:
        found.append([(t, t) for t in held for _ in range(held[t] // 2)])
    if rules.thirteen_orphans and list(held) == ORPHANS:
        found.append([(t,) * n for t, n in held.items()])
    pools = ({*sum(knit, ()), *HONOURS} for knit in KNITS)
    if rules.knitted and len(held) == 14 and any(set(held) <= pool for pool in pools):
        found.append([(t,) for t in held])
    return found


def each_reading(counts, rules):
    """Tries every value of every joker."""
    wild = kinds(rules.jokers)
    natural = tuple(0 if t in wild else n for t, n in enumerate(counts))
    for values in combinations_with_replacement(kinds(rules.tiles), sum(counts) - sum(natural)):
        yield from natural_readings(plus(natural, values), rules)


def readings(counts, rules):
    """Each as a sorted list of tuples of tile indices."""
    return sorted(map(sorted, each_reading(counts, rules)))


def limits(hand, rules):
    called = Counter(tile.index for meld in hand.melds for tile in meld.tiles if rules.count_melded)
    most = [999 if rules.fifth_copy else 4 - called[t] for t in range(34)]
    return tuple(most[t] if t in kinds(rules.tiles) else 0 for t in range(34))


def drawable(hand, rules):
    return [t for t, most in enumerate(limits(hand, rules)) if hand.counts[t] < most]


def waits(hand, rules):
    return [t for t in drawable(hand, rules) if any(each_reading(plus(hand.counts, [t]), rules))]


def winning_groups(n, rules):
    """The groups of every hand of 3n+2 tiles that has a winning form, and some outside the set."""
    tiles = kinds(rules.tiles)
    melds = [meld for meld in MELDS if set(meld) <= set(tiles)]
    pairs = [(t, t) for t in tiles]
    for chosen, pair in product(combinations_with_replacement(melds, n), pairs):
        yield [*chosen, pair]
    if rules.size != 14:
        return
    for knit in KNITS if rules.knitted and n >= 3 else []:
        for chosen, pair in product(combinations_with_replacement(melds, n - 3), pairs):
            yield [*knit, *chosen, pair]
        if n == 4:
            yield from ([singles] for singles in combinations([*sum(knit, ()), *HONOURS], 14))
    if n == 4 and rules.seven_pairs != "off":
        choose = combinations if rules.seven_pairs == "distinct" else combinations_with_replacement
        yield from choose(pairs, 7)
    if n == 4 and rules.thirteen_orphans:
        yield from ([ORPHANS, [t]] for t in ORPHANS)


@lru_cache(maxsize=8)
def winning_hands(n, rules, most):
    """Every legal one: a winning form, with any of its tiles swapped for jokers."""
    tiles = set(kinds(rules.tiles))
    wild = tiles.intersection(kinds(rules.jokers))
    hands = {tally(groups) for groups in winning_groups(n, rules)}
    hands = {hand for hand in hands if all(hand[t] == 0 for t in range(34) if t not in tiles)}
    newest = hands
    while wild and newest:
        swaps = product(newest, tiles, wild)
        newest = {plus(plus(hand, [t], -1), [joker]) for hand, t, joker in swaps if hand[t]} - hands
        hands = hands | newest
    return [hand for hand in hands if all(n <= limit for n, limit in zip(hand, most))]


def nearest(hand, rules):
    """What each nearest legal winning hand lacks."""
    targets = winning_hands(sum(hand.counts) // 3, rules, limits(hand, rules))
    tiles = kinds(rules.tiles)
    lacking = [[t for t in tiles for _ in range(w[t] - hand.counts[t])] for w in targets]
    fewest = min(map(len, lacking), default=0)
    return [missing for missing in lacking if len(missing) == fewest]


def shanten(hand, rules):
    """None when the rules allow no winning hand of this size."""
    found = nearest(hand, rules)
    return len(found[0]) - 1 if found else None


def useful_tiles(hand, rules):
    return sorted({t for missing in nearest(hand, rules) for t in missing})
