"""The questions of counting and odds, with their inputs and their judges."""

import math
from collections.abc import Collection, Iterator, Mapping
from functools import partial
from random import Random
from typing import Any

from meldpath import mahjong
from meldpath.core.errors import InputError, counted
from meldpath.core.hand import COPIES, as_hand
from meldpath.core.hand_rules import MAX_SIZE, Rules
from meldpath.core.tiles import TILES, Tile, spell
from meldpath.crosscheck.questions import counting_definitions as definitions
from meldpath.crosscheck.questions import forms, hand_inputs, hand_judges
from meldpath.crosscheck.questions.hand_inputs import FULL, WAITING
from meldpath.crosscheck.questions.question import (
    Args,
    Case,
    Fails,
    Function,
    Maker,
    Question,
    Rival,
    Step,
    Trial,
    by_the_judge,
    definition,
)
from meldpath.mahjong.engines import load_engine
from meldpath.solvers.choice import Backend

_MOST_DRAWS = 6
_ROUNDING = 1e-9
_DEALS = 5_000


def _a_game(shortfalls: tuple[int, ...], farthest: int = 1, most: int = MAX_SIZE) -> Maker:
    """A hand of at most that shanten and that size, and some draws. Varied, it has seen tiles."""

    def make(rng: Random, rules: Rules, varied: bool) -> Case:
        while True:
            family, (hand,) = hand_inputs.a_hand(shortfalls, most)(rng, rules, varied)
            if mahjong.shanten(hand, rules=rules) <= farthest:
                break
        wall = sorted(definitions.wall_beside(hand, (), rules).elements())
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


def _game_steps(shortfall: int, rules: Rules, fails: Fails | None) -> list[Step]:
    fails_in_one_draw = None if fails is None else lambda args: fails((*args, 1))
    return [_fewer_draws, *hand_inputs.hand_steps(shortfall, rules, fails_in_one_draw)]


def _a_size(most_hands: int) -> Maker:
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


def _judge_chance(trial: Trial) -> str | None:
    return _chance_fault(trial.expected, trial.actual)


def _by_discard(answer: Any) -> list[tuple[Tile, Any]]:
    """From a mapping, from rows that name a tile and a chance, or from tuples that end with one."""
    if isinstance(answer, Mapping) or forms.is_series(answer):
        rows = list(answer.items())
    else:
        rows = forms.items_of(answer)
    pairs = [(r["tile"], r["chance"]) if isinstance(r, Mapping) else (r[0], r[-1]) for r in rows]
    return [(hand_judges.tile(tile), chance) for tile, chance in pairs]


def _judge_chances(trial: Trial) -> str | None:
    expected, actual = dict(_by_discard(trial.expected)), _by_discard(trial.actual)
    fault = forms.mismatch(list(expected), (tile for tile, _ in actual), "the discard {}".format)
    if fault:
        return fault
    for tile, chance in actual:
        fault = _chance_fault(expected[tile], chance)
        if fault:
            return f"after discarding {tile}, {fault}"
    return None


def _judge_census(trial: Trial) -> str | None:
    def counts(answer: Any) -> list[tuple[int, ...]]:
        found: list[tuple[int, ...]] = []
        for row in forms.items_of(getattr(answer, "rows", answer)):
            if isinstance(row, Mapping):
                row = row["shanten"], row["hands"], row["deals"]
            shanten, hands, deals, *_ = row
            found.append((forms.whole(shanten), forms.whole(hands), forms.whole(deals)))
        return found

    def name(count: tuple[int, ...]) -> str:
        shanten, hands, deals = count
        return f"{counted(hands, 'hand')} and {counted(deals, 'deal')} at shanten {shanten}"

    return forms.mismatch(counts(trial.expected), counts(trial.actual), name)


def _judge_deals(trial: Trial) -> str | None:
    """Any fair hands will do. By Hoeffding's inequality, a share in fair ones is further from its
    chance than is allowed here less than once in 10^12 times.
    """
    import numpy as np

    n, tiles = (*trial.args, 13)[:2]
    hands, wall = np.asarray(trial.actual), COPIES * len(trial.rules.kinds)
    if hands.shape != (n, len(TILES)) or (hands.sum(axis=1) != tiles).any():
        return f"there should be {counted(n, 'row')} of 34 counts, each of {counted(tiles, 'tile')}"
    for tile in TILES:
        in_set = COPIES if tile in trial.rules.kinds else 0
        if not np.isin(hands[:, tile.index], range(in_set + 1)).all():
            return f"a hand has copies of {tile} that the wall does not"
        for held in range(min(in_set, tiles) + 1 if n else 0):
            ways = math.comb(in_set, held) * math.comb(wall - in_set, tiles - held)
            fair, share = ways / math.comb(wall, tiles), (hands[:, tile.index] == held).mean()
            if abs(share - fair) > math.sqrt(15 / n):
                return f"{share:.1%} of the hands hold {held} of {tile}, but {fair:.1%} should"
    return None


def _census_rules() -> Collection[str]:
    from meldpath.models.hand.census import HONOURED

    return HONOURED


def _load_backend(backend: str) -> Backend:
    """The graph follows whatever rules its useful tiles do."""
    return load_engine("dfs" if backend == "graph" else backend)


_about_tiles = partial(Question, rules=mahjong.RIICHI, load_backend=_load_backend)


def _about_a_game(
    function: Function, shortfalls: tuple[int, ...], ask: Function, farthest: int, **rest: Any
) -> Question:
    """`farthest` is the highest shanten for which the slower backends are quick enough."""
    return _about_tiles(
        function,
        make=_a_game(shortfalls, farthest + 1),
        cases=50,
        omitted="No hand had called melds or was short, and no tiles were seen.",
        read=_read_game,
        shrinking=partial(_game_steps, shortfalls[0]),
        rivals=[
            Rival("graph", 40, make=_a_game(shortfalls, farthest, most=17)),
            Rival("dfs", 16, make=_a_game(shortfalls, farthest, most=5)),
            definition(60, ask, make=_a_game(shortfalls, farthest, most=14)),
        ],
        **rest,
    )


QUESTIONS = [
    _about_a_game(mahjong.chance, WAITING, definitions.chance, 1, judge=_judge_chance),
    _about_a_game(mahjong.chances, FULL, definitions.chances, 0, judge=_judge_chances),
    _about_tiles(
        mahjong.improvements,
        make=hand_inputs.a_hand(WAITING),
        cases=50,
        omitted="No hand had called melds or was short; crosscheck.hands(melds=True) makes such.",
        read=hand_inputs.read_hand,
        judge=hand_judges.useful_tiles,
        shrinking=partial(hand_inputs.hand_steps, WAITING[0]),
        rivals=[
            definition(12, definitions.improvements, make=hand_inputs.with_seen_tiles(WAITING))
        ],
    ),
    _about_tiles(
        mahjong.census,
        make=_a_size(1_000_000),
        cases=8,
        omitted="Every size was small; give inputs=[13, 14] for whole hands.",
        judge=_judge_census,
        rivals=[definition(12, definitions.census, honoured=_census_rules, make=_a_size(7_000))],
    ),
    _about_tiles(
        mahjong.batch.deal,
        make=_some_deals,
        cases=10,
        judge=_judge_deals,
        rivals=[by_the_judge(20)],
    ),
]
