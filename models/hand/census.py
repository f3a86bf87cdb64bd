"""Counts every hand by its shanten, without listing the hands.

A winning hand is made of a *share* from each suit, such as two melds and the pair. So all that
matters about the tiles of one suit is their *profile*: how many they are, and how many more must
be drawn for each share. There are few profiles, so we count the ways to have each one, and then
combine the suits as one multiplies polynomials.
"""

from collections.abc import Iterator, Sequence
from itertools import combinations, combinations_with_replacement, product
from math import comb
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from meldpath.core.hand import COPIES
from meldpath.core.hand_rules import Rules, winning_forms

HONOURED = frozenset({"seven_pairs", "thirteen_orphans", "tiles", "size", "count_melded"})
MOST_TILES = 17
FAR = 100  # The distance to a share that a suit cannot make. Twice this still fits in a byte.


class Suit(NamedTuple):
    """The ranks that the set has of one suit."""

    ranks: tuple[int, ...]
    honours: bool = False


class Share(NamedTuple):
    """A part of a winning hand. `groups` are melds or, in seven pairs, pairs."""

    form: str
    groups: int
    pair: int


class Tally(NamedTuple):
    """The ways to hold tiles of some suits. Each array ends with an axis of profiles."""

    tiles: NDArray[np.uint8]
    distances: NDArray[np.uint8]  # A row for each share.
    hands: NDArray[np.int64]
    deals: NDArray[np.int64]  # These tell the four copies of a tile apart.


def count_hands(tiles: int, rules: Rules) -> dict[int, tuple[int, int]]:
    """From each shanten to its hands and its deals. Empty if the set has no winning hand."""
    wins = winning_shares(tiles, rules)
    shares = parts_of(wins)
    suits = suits_of(rules)
    tallies = {suit: tally_suit(suit, shares, tiles, rules) for suit in set(suits)}
    characters, circles, bamboos, honours = (tallies[suit] for suit in suits)
    left = combined(characters, circles, shares, tiles)
    right = combined(bamboos, honours, shares, tiles)

    counts: dict[int, tuple[int, int]] = {}
    for on_the_left in range(tiles + 1):
        a = chosen(left, left.tiles == on_the_left)
        b = chosen(right, right.tiles == tiles - on_the_left)
        missing = np.min([joint_distance(a, b, win, shares) for win in wins], axis=0)
        for distance in np.unique(missing[missing < FAR]).tolist():
            where = missing == distance
            hands, deals = counts.get(distance - 1, (0, 0))
            hands += sum_of_products(a.hands, b.hands, where)
            deals += sum_of_products(a.deals, b.deals, where)
            counts[distance - 1] = hands, deals
    return dict(sorted(counts.items()))


def winning_shares(tiles: int, rules: Rules) -> list[Share]:
    """What the four suits must bring between them, for each form."""
    melds = tiles // 3
    whole = {"standard": (melds, 1), "seven_pairs": (7, 0), "thirteen_orphans": (0, 1)}
    forms = list(winning_forms(rules, melds))
    orphans_in_set = sum(len(orphans_of(suit)) for suit in suits_of(rules))
    if "thirteen_orphans" in forms and orphans_in_set < 13:
        forms.remove("thirteen_orphans")
    return [Share(form, *whole[form]) for form in forms]


def parts_of(wholes: Sequence[Share]) -> list[Share]:
    """Every share that is no more than one of these."""
    return [
        Share(whole.form, groups, pair)
        for whole in wholes
        for groups in range(whole.groups + 1)
        for pair in range(whole.pair + 1)
    ]


def suits_of(rules: Rules) -> list[Suit]:
    """The characters, the circles, the bamboos and the honours."""
    return [
        Suit(tuple(tile.rank for tile in rules.kinds if tile.suit == letter), letter == "z")
        for letter in "mpsz"
    ]


def orphans_of(suit: Suit) -> tuple[int, ...]:
    """The ranks that the thirteen orphans need."""
    return tuple(rank for rank in suit.ranks if suit.honours or rank in (1, 9))


# One suit. A *shape* is the number of copies held of each of its ranks.


def targets(suit: Suit, share: Share, rules: Rules) -> Iterator[tuple[int, ...]]:
    """The ranks of the tiles, in each way to make this share. Some need a fifth copy."""
    pairs = [(rank, rank) for rank in suit.ranks]
    if share.form == "thirteen_orphans":
        for doubled in combinations(orphans_of(suit), share.pair):
            yield orphans_of(suit) + doubled
    elif share.form == "seven_pairs":
        choose = combinations_with_replacement if rules.seven_pairs == "any" else combinations
        for groups in choose(pairs, share.groups):
            yield sum(groups, ())
    else:
        melds = [(rank, rank, rank) for rank in suit.ranks]
        if not suit.honours:
            runs = [(rank, rank + 1, rank + 2) for rank in suit.ranks]
            melds += [run for run in runs if set(run) <= set(suit.ranks)]
        some_melds = combinations_with_replacement(melds, share.groups)
        for some, pair in product(some_melds, combinations(pairs, share.pair)):
            yield sum(some + pair, ())


def distance_table(suit: Suit, share: Share, rules: Rules) -> NDArray[np.uint8]:
    """For every shape, the fewest tiles to draw to hold the share. It has an axis for each rank."""
    table = np.full((COPIES + 1,) * len(suit.ranks), FAR, np.uint8)
    for target in targets(suit, share, rules):
        shape = tuple(map(target.count, suit.ranks))
        if max(shape, default=0) <= COPIES:
            table[shape] = 0

    # A distance is a sum over the ranks, so it can spread out from the targets one rank at a time.
    for _ in suit.ranks:
        by_copies = table.reshape(COPIES + 1, -1)
        for held in range(1, COPIES + 1):  # A tile too many costs nothing.
            by_copies[held] = np.minimum(by_copies[held], by_copies[held - 1])
        for held in reversed(range(COPIES)):  # A tile too few costs one draw.
            by_copies[held] = np.minimum(by_copies[held], by_copies[held + 1] + 1)
        table = np.stack(list(by_copies), axis=1).reshape(table.shape)  # The next rank comes first.
    return table


def tally_suit(suit: Suit, shares: Sequence[Share], most: int, rules: Rules) -> Tally:
    """Of the shapes that have at most `most` tiles."""
    tiles, deals = np.zeros(1, np.uint8), np.ones(1, np.int64)
    for _ in suit.ranks:
        tiles = np.add.outer(tiles, np.arange(COPIES + 1, dtype=np.uint8)).ravel()
        deals = np.outer(deals, [comb(COPIES, held) for held in range(COPIES + 1)]).ravel()
    small = np.flatnonzero(tiles <= most)
    distances = np.array([distance_table(suit, share, rules).take(small) for share in shares])
    return merged(Tally(tiles[small], distances, np.ones(len(small), np.int64), deals[small]))


# Suits together.


def combined(first: Tally, second: Tally, shares: Sequence[Share], most: int) -> Tally:
    """Each profile of one suit beside each of another, up to `most` tiles in all."""
    pieces = []
    for in_first in range(most + 1):
        a = chosen(first, first.tiles == in_first)
        b = chosen(second, second.tiles <= most - in_first)
        piece = Tally(
            tiles=np.add.outer(a.tiles, b.tiles).ravel(),
            distances=np.array([joint_distance(a, b, share, shares).ravel() for share in shares]),
            hands=np.outer(a.hands, b.hands).ravel(),
            deals=np.outer(a.deals, b.deals).ravel(),
        )
        pieces.append(piece)
    return merged(Tally(*(np.concatenate(arrays, axis=-1) for arrays in zip(*pieces))))


def joint_distance(a: Tally, b: Tally, whole: Share, shares: Sequence[Share]) -> NDArray[np.uint8]:
    """For each profile of `a` and each of `b`, the draws for the best split of a share."""
    best = np.full((len(a.tiles), len(b.tiles)), FAR, np.uint8)
    for part in parts_of([whole]):
        rest = Share(whole.form, whole.groups - part.groups, whole.pair - part.pair)
        draws = np.add.outer(a.distances[shares.index(part)], b.distances[shares.index(rest)])
        best = np.minimum(best, draws)
    return best


def merged(tally: Tally) -> Tally:
    """With each profile once, and its counts added up."""
    profiles = np.vstack([tally.tiles, tally.distances])
    order = np.lexsort(profiles)
    profiles = profiles.take(order, axis=1)
    differs = (profiles[:, 1:] != profiles[:, :-1]).any(axis=0)
    starts = np.flatnonzero(np.append(True, differs))
    return Tally(
        tiles=profiles[0, starts],
        distances=profiles[1:, starts],
        hands=np.add.reduceat(tally.hands[order], starts),
        deals=np.add.reduceat(tally.deals[order], starts),
    )


def chosen(tally: Tally, which: NDArray[np.bool_]) -> Tally:
    """Only the profiles that are marked."""
    return Tally(*(array.compress(which, axis=-1) for array in tally))


def sum_of_products(a: NDArray[np.int64], b: NDArray[np.int64], where: NDArray[np.bool_]) -> int:
    """Of a[i] * b[j], wherever `where[i, j]`. The deals of two suits fit in 64 bits, but those of
    four may not, so the last step is in Python's own integers.
    """
    partners = where @ b
    return sum(count * others for count, others in zip(a.tolist(), partners.tolist()))
