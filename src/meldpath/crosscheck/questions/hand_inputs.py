"""The arguments of the hand questions: how they are made, read and made smaller."""

from collections import Counter
from collections.abc import Iterator
from functools import partial
from itertools import chain
from random import Random
from typing import Any

from meldpath import mahjong
from meldpath.core.hand import COPIES, Hand, as_hand
from meldpath.core.hand_rules import MAX_SIZE, Rules
from meldpath.core.notation.tile_values import as_tiles
from meldpath.core.tiles import TILES, Tile, spell
from meldpath.crosscheck.inputs import hand_variants, shrinking
from meldpath.crosscheck.inputs.generators import hand_of, random_hand
from meldpath.crosscheck.questions.question import Args, Case, Fails, Maker, Step

# How many tiles short of a winning hand each question's hands are.
WAITING, FULL, EITHER = (1,), (0,), (1, 0)

_ROWS = 20
# Two wins, meld by meld. Under a variant's rules, perhaps only one of them is a win.
_EASY_WINS = (
    ("22p", "456s", "345p", "234m", "678m", "789p", "111z"),
    ("22p", "555s", "333m", "888m", "777p", "999s", "111z"),
)


def _size(rules: Rules, shortfall: int, most: int = MAX_SIZE) -> int:
    """Of the largest such hand that the set has tiles for."""
    size = rules.size - shortfall
    while size > min(most, hand_variants.most_tiles(rules)):
        size -= 3
    return size


def a_hand(shortfalls: tuple[int, ...], most: int = MAX_SIZE) -> Maker:
    def make(rng: Random, rules: Rules, varied: bool) -> Case:
        size = _size(rules, rng.choice(shortfalls), most)
        family = hand_variants.some_family(rng, rules)
        return Case(family, (random_hand(rng, size, varied, family, rules),))

    return make


def wall_beside(hand: Hand, seen: Any, rules: Rules) -> Counter[Tile]:
    called = [tile for meld in hand.melds for tile in meld.tiles]
    return Counter(rules.kinds * COPIES) - Counter([*hand.tiles, *called, *as_tiles(seen)])


def with_seen_tiles(shortfalls: tuple[int, ...]) -> Maker:
    def make(rng: Random, rules: Rules, varied: bool) -> Case:
        family, (hand,) = a_hand(shortfalls)(rng, rules, varied)
        wall = sorted(wall_beside(hand, (), rules).elements())
        seen = rng.sample(wall, rng.randint(0, len(wall) // 2))
        return Case(family, (hand, spell(sorted(seen))))

    return make


def some_rows(shortfalls: tuple[int, ...]) -> Maker:
    def make(rng: Random, rules: Rules, varied: bool) -> Case:
        hands = [a_hand(shortfalls)(rng, rules, varied).args[0] for _ in range(_ROWS)]
        return Case("rows", read_rows([hand.counts for hand in hands], rules))

    return make


def _waits_of_a_hand(rng: Random, rules: Rules) -> Case:
    hand = random_hand(rng, rules.size - 1, rules=rules)
    return Case("of-a-hand", (spell(mahjong.waits(hand, rules=rules)),))


def some_waits(rng: Random, rules: Rules, varied: bool) -> Case:
    if rng.random() < 0.8:
        return _waits_of_a_hand(rng, rules)
    return Case("any-three", (spell(sorted(rng.sample(rules.kinds[:9], 3))),))


def decidable_waits(rng: Random, rules: Rules, varied: bool) -> Case:
    """Those of a real hand; or any, with so few kinds allowed that every hand can be tried."""
    if rng.random() < 0.3:
        return _waits_of_a_hand(rng, rules)
    width = max(5, rules.size // COPIES + 1)
    first = rng.randrange(len(rules.kinds) - width + 1)
    kinds = rules.kinds[first : first + width]
    waits = sorted(rng.sample(kinds, rng.randint(1, 3)))
    return Case("few-kinds", (spell(waits), spell(kinds)))


def read_hand(item: Any, rules: Rules) -> Args:
    with_seen = isinstance(item, tuple) and 1 <= len(item) <= 2
    hand, *seen = item if with_seen else (item,)
    return as_hand(hand, rules), *seen


def read_rows(item: Any, rules: Rules) -> Args:
    import numpy as np

    rows = item[0] if isinstance(item, tuple) and len(item) == 1 else item
    if isinstance(rows, list | tuple):
        rows = [as_hand(row, rules).counts if isinstance(row, Hand | str) else row for row in rows]
    return (np.asarray(rows),)


def shorter_hand(rules: Rules, args: Args) -> Iterator[Args]:
    hand, *rest = args
    tiles = tuple(tile.index for tile in hand.tiles)
    called = [[tile.index for tile in meld.tiles] for meld in hand.melds]
    for i in range(len(called)):
        yield hand_of(tiles, called[:i] + called[i + 1 :], rules), *rest
    for fewer in shrinking.fewer_tiles(tiles):
        yield hand_of(fewer, called, rules), *rest


def plainer_hand(rules: Rules, args: Args) -> Iterator[Args]:
    hand, *rest = args
    if hand.melds:
        return
    natural = [tile.index for tile in rules.kinds if tile not in rules.wild]
    for tiles in shrinking.plainer_tiles(tuple(tile.index for tile in hand.tiles), natural):
        yield Hand([TILES[tile] for tile in tiles], rules=rules), *rest


def hand_steps(shortfall: int, rules: Rules, fails: Fails) -> list[Step]:
    if _takes_only_whole_hands(shortfall, rules, fails):
        return [partial(plainer_hand, rules)]
    return [partial(shorter_hand, rules), partial(plainer_hand, rules)]


def _takes_only_whole_hands(shortfall: int, rules: Rules, fails: Fails) -> bool:
    """Such a solver fails on any short hand, which would hide the fault that was found."""
    size = _size(rules, shortfall)
    for easy in _EASY_WINS:
        pair, first, *others = map(as_tiles, easy)
        short = [*pair, *first[: len(first) - shortfall]]
        if not set(short) <= set(rules.kinds) or rules.size < len(short):
            return True  # There is no easy hand to tell by.
        melds = [meld for meld in others if set(meld) <= set(rules.kinds)]
        start = [tile.index for tile in chain(short, *melds)][:size]
        whole = hand_of(hand_variants.padded(Random(0), start, size, rules), [], rules)
        if fails((Hand(short),)) and not fails((whole,)):
            return True
    return False
