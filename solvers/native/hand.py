"""The hand questions, put to the C++."""

from collections.abc import Callable
from functools import cache, update_wrapper
from typing import Any, TypeVar, cast

from meldpath.core.hand import Hand
from meldpath.core.hand_results import (
    MAX_READINGS,
    Decomposition,
    Discard,
    Discards,
    UsefulTiles,
    readings_of,
    too_many_readings,
)
from meldpath.core.hand_rules import RIICHI, Rules
from meldpath.core.tiles import TILES, Group, GroupKind, Tile, tiles_of_mask
from meldpath.solvers import _native
from meldpath.solvers.blueprints import blueprints
from meldpath.solvers.native.hand_rules import HONOURED as HONOURED
from meldpath.solvers.native.hand_rules import encoded

Question = TypeVar("Question", bound=Callable[..., Any])


def is_win(hand: Hand, rules: Rules) -> bool:
    return _native.is_win(hand._packed, encoded(rules))


def decompositions(hand: Hand, rules: Rules) -> tuple[Decomposition, ...]:
    readings = _native.readings(hand._packed, encoded(rules), MAX_READINGS + 1)
    if len(readings) > MAX_READINGS:
        raise too_many_readings(hand)
    plans = blueprints(rules, sum(hand.counts) // 3)
    found = []
    for number, sets, chows, pairs in readings:
        plan = plans[number]
        groups = list(plan.fixed)
        groups += [_group(plan.set_kind, tile) for tile in sets]
        groups += [_group("chow", tile) for tile in chows]
        groups += [_group("pair", tile) for tile in pairs]
        found.append((plan.form, groups))
    return readings_of(hand, rules, found)


def waits(hand: Hand, rules: Rules) -> tuple[Tile, ...]:
    return tiles_of_mask(_native.waits(hand._packed, encoded(rules)))


def shanten(hand: Hand, rules: Rules) -> int | None:
    return _native.shanten(hand._packed, encoded(rules))


def useful_tiles(hand: Hand, rules: Rules) -> tuple[Tile, ...]:
    return tiles_of_mask(_native.useful_tiles(hand._packed, encoded(rules)))


def answer_rows(question: str, rows: Any, rules: Rules, threads: int, out: Any) -> int:
    """Fills `out` from an (N, 34) array of bytes. Gives the first row that it refuses, or N."""
    refused: int = getattr(_native, f"batch_{question}")(rows, encoded(rules), threads, out)
    return refused


@cache
def _group(kind: GroupKind, tile: int) -> Group:
    return Group(kind, TILES[tile])


def _decompositions_of(hand: Hand | bytes, rules: Rules) -> tuple[Decomposition, ...]:
    """The way in gives a Hand, or counts that it has checked."""
    if isinstance(hand, bytes):
        hand = Hand.__new__(Hand)._fill(hand, ())
    return decompositions(hand, rules)


_VALUES = _native.HandValues(TILES, Hand, UsefulTiles, Discard, Discards)
_WAY_IN = _native.WayIn(_VALUES, RIICHI, _decompositions_of)


def with_way_in(question: Question) -> Question:
    """Puts C++ in front of the public question of that name. It passes on what it does not take."""
    fronted = getattr(_WAY_IN, question.__name__)(question)
    return cast(Question, update_wrapper(fronted, question))
