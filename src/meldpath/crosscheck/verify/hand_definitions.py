"""Each hand question's answer, worked out from simpler questions as its definition says."""

from collections import Counter
from collections.abc import Iterator
from itertools import combinations_with_replacement
from typing import Any

from meldpath import mahjong
from meldpath.core.hand import COPIES, Hand, copy_limits
from meldpath.core.hand_rules import Rules
from meldpath.core.notation.tile_values import as_tiles
from meldpath.core.tiles import ORPHANS, TILES, Tile, mask_of
from meldpath.crosscheck.questions.cores import can_match
from meldpath.crosscheck.questions.hand_inputs import wall_beside
from meldpath.crosscheck.questions.question import Function
from meldpath.mahjong.engines import load_engine


def _draws(hand: Hand, rules: Rules) -> Iterator[tuple[Tile, Hand]]:
    limits = copy_limits(hand, rules)
    for tile in rules.kinds:
        if hand.counts[tile] < limits[tile]:
            yield tile, hand.draw(tile, rules=rules)


def is_win(hand: Hand, *, rules: Rules) -> bool:
    return can_match(hand, TILES, rules)


def decompositions(hand: Hand, *, rules: Rules) -> Any:
    """Straight from the plain search, and not by way of the public question."""
    return load_engine("dfs").decompositions(hand, rules)


def waits(hand: Hand, *, rules: Rules) -> list[Tile]:
    return [tile for tile, drawn in _draws(hand, rules) if mahjong.is_win(drawn, rules=rules)]


def shanten(hand: Hand, *, rules: Rules) -> int:
    """One step of the definition: a win is -1, the best discard loses nothing, and the best draw
    gains one.
    """
    if len(hand.tiles) % 3 == 1:
        return 1 + min(mahjong.shanten(drawn, rules=rules) for _, drawn in _draws(hand, rules))
    if mahjong.is_win(hand, rules=rules):
        return -1
    return min(mahjong.shanten(hand.discard(tile), rules=rules) for tile in set(hand.tiles))


def useful(hand: Hand, seen: Any = (), *, rules: Rules) -> dict[Tile, int]:
    now = mahjong.shanten(hand, rules=rules)
    wall, draws = wall_beside(hand, seen, rules), _draws(hand, rules)
    return {tile: wall[tile] for tile, drawn in draws if mahjong.shanten(drawn, rules=rules) < now}


def discards(hand: Hand, seen: Any = (), *, rules: Rules) -> list[tuple[Tile, int, Any]]:
    options = []
    for tile in set(hand.tiles):
        rest = hand.discard(tile)
        copies = useful(rest, [tile, *as_tiles(seen)], rules=rules)
        options.append((tile, mahjong.shanten(rest, rules=rules), copies))
    return options


def design(wanted: str, allowed: str | None = None, *, rules: Rules) -> bool:
    """Tries every hand of the allowed kinds. Where all are allowed, `verify` asks only for the
    waits of a hand that it has made.
    """
    if allowed is None:
        return True
    goal = tuple(as_tiles(wanted))
    for tiles in combinations_with_replacement(as_tiles(allowed), rules.size - 1):
        can_be_held = rules.fifth_copy or max(Counter(tiles).values()) <= COPIES
        if can_be_held and mahjong.waits(Hand(tiles, rules=rules), rules=rules) == goal:
            return True
    return False


def aims(hand: Hand, *, rules: Rules) -> dict[str, int]:
    """The distances that can be had by counting. The judge asks for no others."""
    if hand.melds:
        return {}
    pairs = sorted(max(0, 2 - copies) for copies in hand.counts)
    orphans = [hand.counts[t] for t in ORPHANS]
    kokushi = orphans.count(0) + (max(orphans) < 2)
    return {"chiitoitsu": sum(pairs[:7]) - 1, "kokushi": kokushi - 1}


def row_by_row(question: Function) -> Function:
    """The question of `batch` that has the same name, in which tiles are a mask."""

    def answer(counts: Any, rules: Rules) -> int:
        one = question(Hand.from_counts(counts, rules=rules), rules=rules)
        return one if isinstance(one, int) else mask_of(one)

    return lambda rows, *, rules: [answer(counts, rules) for counts in rows]
