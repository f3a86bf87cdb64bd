"""Random riichi wins, in which the rare yaku are common."""

from collections import Counter
from collections.abc import Callable, Sequence
from contextlib import suppress
from random import Random
from typing import Any

from meldpath.core.errors import InputError
from meldpath.core.hand import COPIES, Hand
from meldpath.core.hand_rules import RIICHI
from meldpath.core.situation import DRAGONS, EXTRAS, WINDS, read_win
from meldpath.core.tiles import CHOW_STARTS, HONOURS, ORPHANS, TILES, Group, Tile, spell

_SUITS = TILES[:9], TILES[9:18], TILES[18:27]
_TERMINALS = [t for t in ORPHANS if t not in HONOURS]
_SIMPLES = [t for t in TILES if t not in ORPHANS]
_GREENS = [Tile(name) for name in ("2s", "3s", "4s", "6s", "8s", "6z")]


def _some_kinds(rng: Random) -> Sequence[Tile]:
    suit = rng.choice(_SUITS)
    return rng.choice([TILES, TILES, _SIMPLES, suit, suit + HONOURS])


def _filled(rng: Random, kinds: Sequence[Tile], given: Sequence[Group] = ()) -> list[Group]:
    """Four melds and a pair. Those that are not given are made of these kinds."""
    pungs = [Group("pung", t) for t in kinds]
    chows = [Group("chow", t) for t in kinds if t in CHOW_STARTS]
    chows = [chow for chow in chows if set(chow.tiles) <= set(kinds)] or pungs
    share = rng.choice([0, 0.3, 0.3, 1])
    melds = [rng.choice(pungs if rng.random() < share else chows) for _ in range(4 - len(given))]
    return [*given, *melds, Group("pair", rng.choice(kinds))]


def _several_readings(rng: Random) -> list[Group]:
    low = rng.randrange(6)
    return _filled(rng, rng.choice(_SUITS)[low : low + 4])


def _related_melds(rng: Random) -> list[Group]:
    suit, rank = rng.choice(_SUITS), rng.randrange(7)
    related = [
        [Group("chow", t) for t in suit[::3]],
        [Group("chow", each[rank]) for each in _SUITS],
        [Group("pung", each[rank]) for each in _SUITS],
        [Group("chow", suit[rank])] * 2,
        [Group("chow", suit[rank]), Group("chow", rng.choice(CHOW_STARTS))] * 2,
    ]
    return _filled(rng, _some_kinds(rng), rng.choice(related))


def _ends(rng: Random) -> list[Group]:
    starts = [t for t in CHOW_STARTS if t.rank in (1, 7)]
    chows = [Group("chow", t) for t in rng.choices(starts, k=rng.randrange(5))]
    return _filled(rng, rng.choice([_TERMINALS, ORPHANS]), chows)


def _honours(rng: Random) -> list[Group]:
    family = rng.choice([WINDS, DRAGONS, DRAGONS])
    last, *others = rng.sample(family, len(family))
    *melds, pair = _filled(rng, _some_kinds(rng), [Group("pung", t) for t in others])
    if rng.random() < 0.6:
        return [*melds, Group("pair", last)]
    return [*melds[:3], Group("pung", last), pair]


def _special_forms(rng: Random) -> list[Group]:
    suit = rng.choice(_SUITS)
    pairs = rng.sample(rng.choice([_some_kinds(rng), ORPHANS]), 7) * 2
    orphans = [*ORPHANS, rng.choice(ORPHANS)]
    nine_gates = [*suit, *[suit[0], suit[8]] * 2, rng.choice(suit)]
    return [Group("single", t) for t in rng.choice([pairs, pairs, pairs, orphans, nine_gates])]


FAMILIES: dict[str, Callable[[Random], list[Group]]] = {
    "any-melds": lambda rng: _filled(rng, _some_kinds(rng)),
    "several-readings": _several_readings,
    "related-melds": _related_melds,
    "ends": _ends,
    "honours": _honours,
    "few-kinds": lambda rng: _filled(rng, rng.choice([_GREENS, _TERMINALS, HONOURS])),
    "special-forms": _special_forms,
}


def random_win(rng: Random, family: str) -> tuple[Hand, Tile, dict[str, Any]]:
    """A hand, its winning tile and the keywords of `score`. It may have no yaku."""
    hand = _random_hand(rng, family)
    tile = rng.choice(hand.tiles)
    while True:
        situation: dict[str, Any] = {
            "self_drawn": rng.random() < 0.5,
            "riichi": rng.random() < 0.4,
            "seat": str(rng.choice(WINDS)),
            "round": str(rng.choice(WINDS)),
            "indicators": tuple(map(str, rng.choices(TILES, k=rng.randrange(4)))),
            "extra": tuple(rng.sample(EXTRAS, rng.choice([0, 1, 1, 2]))),
        }
        with suppress(InputError):  # Most such situations cannot occur.
            read_win(hand, tile, **situation, rules=RIICHI)
            return hand, tile, situation


def _random_hand(rng: Random, family: str) -> Hand:
    """Some of the melds are called, some pungs are kans, and some fives are red."""
    calls, kans = rng.choice([0, 0, 0.3, 0.7]), rng.choice([0, 0, 0.3, 0.9])
    while True:
        parts: list[tuple[str, Sequence[Tile]]] = []  # Each with the brackets that it goes in.
        for group in FAMILIES[family](rng):
            is_called = group.kind in ("pung", "chow") and rng.random() < calls
            if group.kind == "pung" and rng.random() < kans:
                parts.append(("[%s]" if is_called else "{%s}", [group.tile] * COPIES))
            else:
                parts.append(("[%s]" if is_called else "%s", group.tiles))
        copies = Counter(t for _, tiles in parts for t in tiles)
        if max(copies.values()) <= COPIES:
            break
    reds = {suit[4] for suit in _SUITS if rng.randrange(COPIES) < copies[suit[4]]}
    words = []
    for brackets, tiles in rng.sample(parts, len(parts)):
        words.append(brackets % spell(tiles, reds=reds.intersection(tiles)))
        reds.difference_update(tiles)
    return Hand(" ".join(words))
