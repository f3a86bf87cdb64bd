"""Checks the core of an explanation by a search of its own, with no model.

A core is a set of kinds of which no winning hand holds just what this hand does, though some
winning hand does once any kind is left out. A hand of 3n+1 tiles may draw one more first.
"""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from functools import cache
from itertools import combinations, product
from typing import NamedTuple

from meldpath.core.hand import Hand, copy_limits
from meldpath.core.hand_rules import USUAL_SIZE, Rules, winning_forms
from meldpath.core.tiles import CHOW_STARTS, HONOURS, KNITS, ORPHANS, TILES, Tile, spell

_CHOW_STARTS = {tile.index for tile in CHOW_STARTS}


class Shape(NamedTuple):
    """A way to win: these tiles, and any melds and pairs in these numbers."""

    tiles: Sequence[Tile]
    melds: int
    pairs: int


def core_fault(hand: Hand, core: Collection[Tile], rules: Rules) -> str | None:
    if not core:
        return None if can_match(hand, TILES, rules) else "the core is empty"
    if can_match(hand, core, rules):
        return f"the core {spell(core)} is no conflict: a winning hand holds as many of each"
    for tile in core:
        if not can_match(hand, set(core) - {tile}, rules):
            return f"the core {spell(core)} is not minimal: it is a conflict without {tile}"
    return None


def can_match(hand: Hand, kinds: Collection[Tile], rules: Rules) -> bool:
    """Whether some winning hand holds as many of each of these kinds as this hand does."""
    n = len(hand.tiles) // 3
    return any(_can_match_in(shape, hand, kinds, rules) for shape in _shapes(rules, n))


def _shapes(rules: Rules, n: int) -> Iterator[Shape]:
    knits = [[tile for third in knit for tile in third.tiles] for knit in KNITS]
    for form in winning_forms(rules, n):
        match form:
            case "standard":
                yield Shape((), n, 1)
            case "seven_pairs":
                yield Shape((), 0, 7)
            case "thirteen_orphans":
                yield from (Shape([*ORPHANS, twice], 0, 0) for twice in ORPHANS)
            case "knitted_straight":
                yield from (Shape(knit, n - 3, 1) for knit in knits)
            case "honours_and_knitted":
                for knit in knits:
                    for tiles in combinations([*knit, *HONOURS], USUAL_SIZE):
                        yield Shape(tiles, 0, 0)
            case _:
                raise NotImplementedError(f"the check of cores has not been told of {form}")


def _can_match_in(shape: Shape, hand: Hand, kinds: Collection[Tile], rules: Rules) -> bool:
    limits, fixed = copy_limits(hand, rules), Counter(tile.index for tile in shape.tiles)
    most_equal_pairs = shape.pairs if rules.seven_pairs == "any" else 1
    may_draw = 1 if len(hand.tiles) % 3 == 1 else 0
    size = len(hand.tiles) + may_draw

    @cache
    def holdings(at: int, places: int, draws: int) -> list[tuple[int, int]]:
        """The copies that the winning hand may hold, most first, each with the draws then left."""
        tile = TILES[at]
        if places and tile not in rules.kinds:
            return []
        most = limits[at] if tile in rules.wild else min(limits[at], places)
        if tile not in kinds:
            least = 0 if rules.wild else places
            return [(held, draws) for held in range(most, least - 1, -1)]
        options = [(hand.counts[at] + drawn, draws - drawn) for drawn in range(draws, -1, -1)]
        return [(held, left) for held, left in options if held <= most]

    @cache
    def jokers_after(at: int) -> int:
        later = [holdings(joker.index, 0, may_draw) for joker in rules.wild if joker.index > at]
        return min(size, sum(options[0][0] for options in later if options))

    @cache
    def search(
        at: int, ending: int, going: int, melds: int, pairs: int, jokers: int, draws: int
    ) -> bool:
        """Kind by kind. `ending` chows end here, and `going` ones pass through. `jokers` are
        those held so far, less the places that jokers have filled.
        """
        if at == len(TILES):
            return melds == pairs == jokers == 0
        for chows in range(melds + 1 if at in _CHOW_STARTS else 1):
            most_twos = min(pairs, most_equal_pairs)
            for pungs, twos in product(range(melds - chows + 1), range(most_twos + 1)):
                places = fixed[at] + ending + going + chows + 3 * pungs + 2 * twos
                groups_left = melds - chows - pungs, pairs - twos
                for held, draws_left in holdings(at, places, draws):
                    spare = jokers + held - places
                    if -jokers_after(at) <= spare <= size and search(
                        at + 1, going, chows, *groups_left, spare, draws_left
                    ):
                        return True
        return False

    return search(0, 0, 0, shape.melds, shape.pairs, 0, may_draw)
