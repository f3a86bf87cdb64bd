"""The answers of counting and odds, by brute force or straight from their definitions."""

from collections import Counter
from functools import cache
from itertools import combinations_with_replacement
from math import comb, prod
from typing import Any

from meldpath import mahjong
from meldpath.core.hand import COPIES, Hand
from meldpath.core.hand_rules import Rules
from meldpath.core.notation.tile_values import as_tiles
from meldpath.core.tiles import Tile
from meldpath.crosscheck.questions.hand_inputs import wall_beside


def census(tiles: int, *, rules: Rules) -> list[tuple[int, int, int]]:
    hands: Counter[int] = Counter()
    deals: Counter[int] = Counter()
    for hand in combinations_with_replacement(rules.kinds, tiles):
        ways = prod(comb(COPIES, held) for held in Counter(hand).values())
        if ways:
            distance = mahjong.shanten(list(hand), rules=rules)
            hands[distance] += 1
            deals[distance] += ways
    return [(distance, hands[distance], deals[distance]) for distance in hands]


def improvements(hand: Hand, seen: Any = (), *, rules: Rules) -> dict[Tile, int]:
    def copies(held: Hand, *thrown: Tile) -> int:
        return sum(mahjong.useful_tiles(held, [*thrown, *as_tiles(seen)], rules=rules).values())

    now, found = mahjong.shanten(hand, rules=rules), {}
    for tile in wall_beside(hand, seen, rules):
        drawn = hand.draw(tile, rules=rules)
        if mahjong.shanten(drawn, rules=rules) == now:
            found[tile] = max(copies(rest, thrown) for thrown, rest in _keeping(drawn, rules))
    return {tile: after for tile, after in found.items() if after > copies(hand)}


def _keeping(hand: Hand, rules: Rules) -> list[tuple[Tile, Hand]]:
    """The discards that keep the shanten, each with the hand that it leaves."""
    now = mahjong.shanten(hand, rules=rules)
    every = [(tile, hand.discard(tile)) for tile in set(hand.tiles)]
    return [(tile, rest) for tile, rest in every if mahjong.shanten(rest, rules=rules) == now]


def chance(hand: Hand, draws: int, seen: Any = (), *, rules: Rules) -> float:
    return _solo_play(hand, hand, draws, seen, rules)


def chances(hand: Hand, draws: int, seen: Any = (), *, rules: Rules) -> dict[Tile, float]:
    return {t: _solo_play(hand, hand.discard(t), draws, seen, rules) for t in set(hand.tiles)}


def _solo_play(dealt: Hand, start: Hand, draws: int, seen: Any, rules: Rules) -> float:
    """Draw by draw."""
    wall = wall_beside(dealt, seen, rules)

    @cache
    def before_draw(hand: Hand, made: int) -> float:
        if mahjong.shanten(hand, rules=rules) >= draws - made:
            return 0.0
        left = wall - (Counter(hand.tiles) - Counter(dealt.tiles))
        useful = [tile for tile in mahjong.useful_tiles(hand, rules=rules) if left[tile]]
        good = sum(left[tile] for tile in useful)
        unseen = max(good, wall.total() - made)
        kept = sum(left[t] * before_discard(hand.draw(t, rules=rules), made + 1) for t in useful)
        return (kept + (unseen - good) * before_draw(hand, made + 1)) / unseen

    @cache
    def before_discard(hand: Hand, made: int) -> float:
        if mahjong.is_win(hand, rules=rules):
            return 1.0
        return max(before_draw(rest, made) for _, rest in _keeping(hand, rules))

    return before_draw(start, 0)
