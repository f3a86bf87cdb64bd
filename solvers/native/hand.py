"""The hand questions, put to the C++."""

from functools import cache, lru_cache
from typing import Any

from meldpath.core.hand import Hand
from meldpath.core.hand_results import MAX_READINGS, Decomposition, readings_of, too_many_readings
from meldpath.core.hand_rules import Rules
from meldpath.core.tiles import TILES, Group, GroupKind, Tile
from meldpath.solvers import _native
from meldpath.solvers.blueprints import BY_BLUEPRINTS, blueprints

# Any other field is refused by name. A test shows that each of these changes an answer.
HONOURED = BY_BLUEPRINTS | {"count_melded", "fifth_copy", "jokers"}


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
    return _native.waits(hand._packed, encoded(rules))


def shanten(hand: Hand, rules: Rules) -> int | None:
    return _native.shanten(hand._packed, encoded(rules))


def useful_tiles(hand: Hand, rules: Rules) -> tuple[Tile, ...]:
    return _native.useful_tiles(hand._packed, encoded(rules))


def answer_rows(question: str, rows: Any, rules: Rules, threads: int, out: Any) -> int:
    """Fills `out` from an (N, 34) array of bytes. Gives the first row that it refuses, or N."""
    refused: int = getattr(_native, f"batch_{question}")(rows, encoded(rules), threads, out)
    return refused


@cache
def _group(kind: GroupKind, tile: int) -> Group:
    return Group(kind, TILES[tile])


def encoded(rules: Rules) -> _native.HandRules:
    """For rules that the backend has accepted. The native way in looks for what this leaves on
    them, and so takes no others.
    """
    attributes = vars(rules)
    encoding: _native.HandRules | None = attributes.get("_encoded")
    if encoding is None:
        encoding = attributes.setdefault("_encoded", _encode(rules))
    return encoding


@lru_cache(maxsize=256)
def _encode(rules: Rules) -> _native.HandRules:
    return _native.HandRules(rules, [blueprints(rules, n) for n in range(rules.size // 3 + 1)])
