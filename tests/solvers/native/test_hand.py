"""The tables' answers under jokers, knitted forms and 17 tiles, against the plain Python search.

MELDPATH_RULE_HANDS=20 makes the long run, with twenty times as many hands.
"""

import gc
import os
import sys
from random import Random

import numpy as np
import pytest

from meldpath import mahjong
from meldpath.core.tiles import HONOURS, KNITS, mask_of, spell
from meldpath.mahjong import MCR, TAIWANESE, TILES, Hand, Rules, batch

SCALE = int(os.environ.get("MELDPATH_RULE_HANDS", 1))
RULES = {
    "mcr": MCR,
    "taiwanese": TAIWANESE,
    "honour joker": Rules(jokers="7z"),
    "numbered joker": Rules(jokers="5p", seven_pairs="any"),
    "two jokers": Rules(jokers="1m3m"),
    "knitted with a joker": Rules(jokers="4s", knitted=True),
    "17 tiles with a joker": Rules(jokers="3m", size=17),
}


def hard_hand(rng, rules, size):
    """With what the tables could get wrong: quads, every joker, a whole suit, or most of a knit."""
    wanted = [joker for joker in rules.wild for _ in range(rng.randrange(5))]
    if rules.knitted and rng.random() < 0.6:
        knit = [tile for part in rng.choice(KNITS) for tile in part.tiles]
        wanted += [tile for tile in knit + rng.choice([[], [*HONOURS]]) if rng.random() < 0.9]
    pool = rng.choice([TILES, TILES, TILES[:9], TILES[9:18], HONOURS])
    copies = rng.choice([[1], [2], [3, 4], [1, 2, 3, 4]])
    for _ in range(100):
        wanted += [rng.choice(pool)] * rng.choice(copies)
    legal = [tile for at, tile in enumerate(wanted) if wanted[:at].count(tile) < 4]
    return Hand(legal[:size], rules=rules)


def check(hand, rules):
    """A single call and a batch must both answer as dfs does."""
    is_waiting = sum(hand.counts) % 3 == 1
    for name in ("shanten", "waits", "useful_tiles") if is_waiting else ("shanten", "is_win"):
        expected = getattr(mahjong, name)(hand, rules=rules, backend="dfs")
        assert getattr(mahjong, name)(hand, rules=rules) == expected, (name, hand)
        (row,) = getattr(batch, name)(np.array([hand.counts]), rules=rules).tolist()
        assert row == (expected if isinstance(expected, int) else mask_of(expected)), (name, hand)


@pytest.mark.parametrize("name", RULES)
def test_concealed_hands_match_dfs(name):
    rng, rules = Random(name), RULES[name]
    for _ in range(12 * SCALE):
        size = rules.size - rng.choice([0, 1, 1]) - rng.choice([0, 0, 0, 3])
        check(hard_hand(rng, rules, size), rules)


@pytest.mark.parametrize(
    ("text", "rules", "shanten"),
    [
        ("1111z2222z777z", Rules(jokers="7z"), -1),  # Six of 1z, and five of 2z.
        ("1111z2222z3333z4444z", Rules(jokers="7z", size=17), 2),
        ("1111z2222z3333z4z", Rules(jokers="7z"), 2),
        ("1111m2222m3333m4444m", TAIWANESE, 0),
        ("1111z2222z3333z4444z", TAIWANESE, 4),  # With no jokers, the spare tiles are of no use.
        ("1111m47m258p369s1z", MCR, 0),  # The knit takes one 1m, and leaves a pung.
        ("147m258p369s1234z", MCR, 0),
    ],
)
def test_hands_at_the_limit_of_four_copies(text, rules, shanten):
    hand = Hand(text, rules=rules)
    assert mahjong.shanten(hand, rules=rules) == shanten
    check(hand, rules)


def test_jokers_can_make_a_second_pung_of_a_quad():
    # With a fourth 2z: 222z 333z 777z, 2z and two jokers, 7z and one.
    rules = Rules(jokers="4m", seven_pairs="off")
    assert spell(mahjong.waits("444m2223337777z", rules=rules)).endswith("123456z")


def test_called_melds_beside_five_melds_use_up_copies():
    rng = Random(1)
    for _ in range(30 * SCALE):
        called, *others = rng.sample(TILES[:9], 9)
        tiles = rng.sample([called, *others * 4], rng.choice([13, 14]))
        hand = Hand(f"{spell(sorted(tiles))} [{spell([called] * 3)}]", rules=TAIWANESE)
        expected = mahjong.shanten(hand, rules=TAIWANESE, backend="dfs")
        assert mahjong.shanten(hand, rules=TAIWANESE) == expected, hand


def test_kept_discards_give_the_collector_no_work_and_are_still_freed():
    hand = Hand("239m55z")
    mahjong.discards(hand)  # So that native code knows the rules.
    kept = mahjong.discards(hand)
    assert not any(gc.is_tracked(each) or gc.is_tracked(each.useful_tiles) for each in kept)
    tile = kept[0].tile
    before = sys.getrefcount(tile)
    for _ in range(100):
        mahjong.discards(hand)
    assert sys.getrefcount(tile) == before
