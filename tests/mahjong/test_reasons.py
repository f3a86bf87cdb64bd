from collections import Counter
from itertools import product

import pytest
from hypothesis import given, settings

from meldpath import SolveTimeout, mahjong, models
from meldpath.crosscheck.verify.figures import one_suit
from meldpath.mahjong import RIICHI, STANDARD, TILES, Hand, Rules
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
@given(strategies.hands(13, 14), strategies.hand_rules)
def test_a_core_is_minimal_and_the_nearest_hand_wins(hand, rules):
    why, shanten = mahjong.explain(hand, rules=rules), mahjong.shanten(hand, rules=rules)
    assert (why.wins, len(why.draw)) == (shanten < 0, shanten + 1)
    target = Counter(hand.tiles) - Counter(why.drop) + Counter(why.draw)
    assert hand_oracle.readings([target[t] for t in TILES], rules)
    assert can_hold(hand, rules, why.core) == (not why.drop)
    assert all(can_hold(hand, rules, set(why.core) - {t}) for t in why.core)
    assert all(str(t) in why.text for t in why.core)


def test_explanations_in_words():
    assert str(mahjong.explain("123m55z")) == "123m55z wins, as 123m 55z."
    assert "waits on 1m or 4m" in mahjong.explain("23m55z").text
    lonely = mahjong.explain("123m456p789s11156z").text
    assert "melds and a pair cannot hold exactly one" in lonely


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
