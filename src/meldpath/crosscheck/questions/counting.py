"""The questions of counting and odds, with their inputs and their judges."""

import math
from collections.abc import Iterator, Mapping
from functools import partial
from random import Random
from typing import Any

from meldpath import mahjong
from meldpath.core.errors import InputError, counted
from meldpath.core.hand import COPIES, as_hand
from meldpath.core.hand_rules import MAX_SIZE, Rules
from meldpath.core.tiles import TILES, Tile, spell
from meldpath.crosscheck.questions import forms, hand_inputs, hand_judges
from meldpath.crosscheck.questions.hand_inputs import FULL, WAITING
from meldpath.crosscheck.questions.hands import about_tiles
from meldpath.crosscheck.questions.question import Args, Case, Fails, Faults, Maker, Step, Trial

_MOST_DRAWS = 6
_ROUNDING = 1e-9
_DEALS = 5_000


def a_game(shortfalls: tuple[int, ...], farthest: int, most: int = MAX_SIZE) -> Maker:
    """A hand of at most that shanten and that size, and some draws. Varied, it has seen tiles."""

    def make(rng: Random, rules: Rules, varied: bool) -> Case:
        while True:
            family, (hand,) = hand_inputs.a_hand(shortfalls, most)(rng, rules, varied)
            if mahjong.shanten(hand, rules=rules) <= farthest:
                break
        wall = sorted(hand_inputs.wall_beside(hand, (), rules).elements())
        seen = rng.sample(wall, rng.randint(0, len(wall) // 2)) if varied else []
        draws = min(rng.randint(1, _MOST_DRAWS), len(wall) - len(seen))
        return Case(family, (hand, draws, spell(sorted(seen))) if varied else (hand, draws))

    return make


def _read_game(item: Any, rules: Rules) -> Args:
    if not isinstance(item, tuple) or len(item) not in (2, 3):
        raise InputError(f"expected (hand, draws) or (hand, draws, seen), not {forms.brief(item)}")
    return as_hand(item[0], rules), *item[1:]


def _fewer_draws(args: Args) -> Iterator[Args]:
    hand, draws, *seen = args
    for fewer in range(draws):
        yield hand, fewer, *seen


def _game_steps(shortfall: int, rules: Rules, fails: Fails) -> list[Step]:
    return [_fewer_draws, *hand_inputs.hand_steps(shortfall, rules, lambda args: fails((*args, 1)))]


def a_size(most_hands: int) -> Maker:
    def make(rng: Random, rules: Rules, varied: bool) -> Case:
        sizes = [
            tiles
            for tiles in range(1, min(rules.size, 17) + 1)
            if tiles % 3 and math.comb(len(rules.kinds) + tiles - 1, tiles) <= most_hands
        ]
        return Case("sizes", (rng.choice(sizes),))

    return make


def _some_deals(rng: Random, rules: Rules, varied: bool) -> Case:
    tiles = rng.randint(1, min(rules.size, COPIES * len(rules.kinds)))
    return Case("deals", (_DEALS, tiles, rng.randrange(2**32)))


def _chance_fault(expected: Any, actual: Any) -> str | None:
    if abs(forms.plain(actual) - expected) <= _ROUNDING:
        return None
    return f"the chance should be {expected:.10f}, not {actual:.10f}"


def _judge_chance(trial: Trial) -> Faults:
    yield _chance_fault(trial.expected, trial.actual)


def _by_discard(answer: Any) -> list[tuple[Tile, Any]]:
    """From a mapping, from rows that name a tile and a chance, or from tuples that end with one."""
    rows = forms.rows_of(answer)
    pairs = [(r["tile"], r["chance"]) if isinstance(r, Mapping) else (r[0], r[-1]) for r in rows]
    return [(hand_judges.tile(tile), chance) for tile, chance in pairs]


def _judge_chances(trial: Trial) -> Faults:
    expected, actual = _by_discard(trial.expected), _by_discard(trial.actual)
    return hand_judges.each_discard(expected, actual, lambda *both: iter([_chance_fault(*both)]))


def _judge_census(trial: Trial) -> Faults:
    def counts(answer: Any) -> Iterator[tuple[int, ...]]:
        for row in forms.items_of(getattr(answer, "rows", answer)):
            if isinstance(row, Mapping):
                row = row["shanten"], row["hands"], row["deals"]
            yield tuple(map(forms.whole, row[:3]))

    def name(count: tuple[int, ...]) -> str:
        shanten, hands, deals = count
        return f"{counted(hands, 'hand')} and {counted(deals, 'deal')} at shanten {shanten}"

    yield forms.mismatch(counts(trial.expected), counts(trial.actual), name)


def _judge_deals(trial: Trial) -> Faults:
    """Any fair hands will do. By Hoeffding's inequality, a share in fair ones is further from its
    chance than is allowed here less than once in 10^12 times.
    """
    import numpy as np

    n, tiles = (*trial.args, 13)[:2]
    hands, wall = np.asarray(trial.actual), COPIES * len(trial.rules.kinds)
    if hands.shape != (n, len(TILES)) or (hands.sum(axis=1) != tiles).any():
        yield f"there should be {counted(n, 'row')} of 34 counts, each of {counted(tiles, 'tile')}"
    for tile in TILES:
        in_set = COPIES if tile in trial.rules.kinds else 0
        if not np.isin(hands[:, tile.index], range(in_set + 1)).all():
            yield f"a hand has copies of {tile} that the wall does not"
        for held in range(min(in_set, tiles) + 1 if n else 0):
            ways = math.comb(in_set, held) * math.comb(wall - in_set, tiles - held)
            fair, share = ways / math.comb(wall, tiles), (hands[:, tile.index] == held).mean()
            if abs(share - fair) > math.sqrt(15 / n):
                yield f"{share:.1%} of the hands hold {held} of {tile}, but {fair:.1%} should"


_NO_MELDS = "No hand had called melds or was short, and no tiles were seen."
_SMALL_SIZES = "Every size was small; give inputs=[13, 14] for whole hands."
_about_a_game = partial(about_tiles, cases=50, omitted=_NO_MELDS, read=_read_game)

QUESTIONS = [
    _about_a_game(mahjong.chance, a_game(WAITING, 2), _judge_chance, steps=partial(_game_steps, 1)),
    _about_a_game(mahjong.chances, a_game(FULL, 1), _judge_chances, steps=partial(_game_steps, 0)),
    about_tiles(mahjong.census, a_size(1_000_000), _judge_census, cases=8, omitted=_SMALL_SIZES),
    about_tiles(mahjong.batch.deal, _some_deals, _judge_deals, cases=10),
]
