from collections import Counter
from itertools import combinations_with_replacement, product

import pytest
from hypothesis import given, settings

from meldpath import InputError, SolveTimeout, mahjong, models
from meldpath.crosscheck.inputs.generators import random_hand
from meldpath.crosscheck.verify.figures import one_suit
from meldpath.mahjong import MCR, RIICHI, STANDARD, TILES, Hand, Rules
from tests import strategies
from tests.helpers import names
from tests.oracles import hands as hand_oracle


def can_hold(hand, rules, tiles):
    class Some(models.HandModel):
        def add_balance(self):
            for t in tiles:
                self.cp.add(self.used(t) == self.held(t))

    return models.solve(Some(hand, rules=rules).cp) is not None


@settings(max_examples=40)
@given(strategies.rngs, strategies.hand_rules)
def test_a_core_is_minimal_and_the_nearest_hand_wins(rng, rules):
    hand = random_hand(rng, rules.size - rng.choice([0, 1]), melds=True, rules=rules)
    why, shanten = mahjong.explain(hand, rules=rules), mahjong.shanten(hand, rules=rules)
    assert (why.wins, len(why.draw)) == (shanten < 0, shanten + 1)
    target = Counter(hand.tiles) - Counter(why.drop) + Counter(why.draw)
    counts = [target[t] for t in TILES]
    assert all(n <= most for n, most in zip(counts, hand_oracle.limits(hand, rules)))
    assert mahjong.is_win(Hand.from_counts(counts, rules=rules), rules=rules, backend="dfs")
    assert can_hold(hand, rules, why.core) == (not why.drop)
    assert all(can_hold(hand, rules, set(why.core) - {t}) for t in why.core)
    assert all(str(t) in why.text for t in why.core)


def test_explanations_in_words():
    assert str(mahjong.explain("123m55z")) == "123m55z wins, as 123m 55z."
    assert "waits on 1m or 4m" in mahjong.explain("23m55z").text
    lonely = mahjong.explain("123m456p789s11156z").text
    assert "melds and a pair cannot hold exactly one" in lonely


def test_explanations_under_other_rules():
    wild = mahjong.explain("15m27z1p", rules=Rules(jokers="7z", tiles="15m1p27z"))
    assert (len(wild.drop), len(wild.draw)) == (2, 2)  # The joker stays, and saves one draw.
    assert mahjong.Tile("7z") not in wild.drop
    assert "7 of 1z" in mahjong.explain("11111112z", rules=Rules(fifth_copy=True, tiles="12z")).text
    winds = Rules(tiles="1234z", seven_pairs="any")
    assert "too small for melds and a pair" in mahjong.explain("11112222333444z", rules=winds).text
    with pytest.raises(InputError, match="no winning hand of 5 tiles"):
        mahjong.explain("1111z", rules=Rules(tiles="1z"))


@pytest.mark.parametrize(
    ("waits", "rules"),
    [("3p15z", MCR), ("258s", mahjong.TAIWANESE), ("9m3z", mahjong.THREE_PLAYER)],
)
def test_a_design_follows_the_rules(waits, rules):
    hand = mahjong.design(waits, rules=rules)
    assert len(hand.tiles) == rules.size - 1
    assert set(hand.tiles) <= set(rules.kinds)
    assert hand_oracle.waits(hand, rules) == hand_oracle.kinds(waits)


@pytest.mark.parametrize("fifth_copy", [False, True])
def test_designs_in_a_small_set_match_enumeration(fifth_copy):
    rules = Rules(tiles="1235m5p", size=8, fifth_copy=fifth_copy)
    every_hand = combinations_with_replacement(rules.kinds, 7)
    legal = [tiles for tiles in every_hand if fifth_copy or max(Counter(tiles).values()) <= 4]
    occurring = {tuple(hand_oracle.waits(Hand(tiles, rules=rules), rules)) for tiles in legal}
    for chosen in product((0, 1), repeat=5):
        waits = [tile for tile, bit in zip(rules.kinds, chosen) if bit]
        hand = mahjong.design(waits, rules=rules)
        assert (hand is not None) == (tuple(t.index for t in waits) in occurring), names(waits)


def test_what_design_refuses():
    with pytest.raises(InputError, match="design has no jokers rule"):
        mahjong.design("14m", rules=Rules(jokers="7z"))
    with pytest.raises(InputError, match="waits holds 4m"):
        mahjong.design("14m", rules=mahjong.THREE_PLAYER)


@pytest.mark.parametrize("waits", ["147m", "25p7z", "12z", "14m25p", "5s", "", "19m19p19s1234567z"])
def test_a_design_has_exactly_those_waits(waits):
    hand = mahjong.design(waits)
    assert len(hand.tiles) == 13
    assert [TILES[t] for t in hand_oracle.waits(hand, RIICHI)] == sorted(
        mahjong.reasons.as_tiles(waits)
    )


@pytest.mark.parametrize("waits", ["159m", "123z", "1m1p1s"])
def test_impossible_designs(waits):
    assert mahjong.design(waits) is None


def test_only_nine_gates_waits_on_all_nine():
    assert mahjong.design("123456789s", rules=STANDARD) == Hand("1112345678999s")


def test_one_suit_designs_exist_just_when_some_hand_has_those_waits():
    masks = set(mahjong.batch.waits(one_suit(13), rules=STANDARD).tolist()) - {0}
    assert len(masks) == 387
    for mask in range(3, 512, 23):
        waits = [tile for tile in TILES[:9] if mask >> tile.index & 1]
        hand = mahjong.design(waits, tiles="123456789m", rules=STANDARD)
        assert (hand is not None) == (mask in masks), names(waits)


@pytest.mark.parametrize("rules", [RIICHI, Rules(seven_pairs="any")])
def test_designs_from_a_few_kinds_match_enumeration(rules):
    kinds = [mahjong.Tile(t) for t in ("1m", "2m", "3m", "5p", "1z")]
    shapes = [n for n in product(range(5), repeat=5) if sum(n) == 13]
    hands = [Hand([t for t, n in zip(kinds, shape) for _ in range(n)]) for shape in shapes]
    occurring = {mahjong.waits(hand, rules=rules) for hand in hands}
    candidates = sorted([*kinds, mahjong.Tile("4m")])
    for chosen in product((0, 1), repeat=6):
        waits = tuple(tile for tile, bit in zip(candidates, chosen) if bit)
        hand = mahjong.design(waits, kinds, rules=rules)
        assert (hand is not None) == (waits in occurring), names(waits)
        assert hand is None or set(hand.tiles) <= set(kinds)


def test_out_of_time_is_not_impossible():
    with pytest.raises(SolveTimeout):
        mahjong.design("159m", time_limit=0.001)
