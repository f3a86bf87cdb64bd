"""The rules of the default set. test_rules.py has the others."""

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from meldpath import InputError, mahjong
from meldpath.crosscheck import decomposition_fault
from meldpath.mahjong import STANDARD, Hand, Rules
from tests import strategies
from tests.helpers import names
from tests.oracles import hands as hand_oracle

pytestmark = pytest.mark.parametrize("backend", ["native", "dfs", "cpsat"])
usual_rules = st.builds(
    Rules,
    seven_pairs=st.sampled_from(["distinct", "any", "off"]),
    thirteen_orphans=st.booleans(),
    count_melded=st.booleans(),
)


@settings(max_examples=60)
@given(strategies.hands(14), usual_rules)
def test_readings_are_those_of_brute_force(backend, hand, rules):
    found = mahjong.decompositions(hand, rules=rules, backend=backend)
    groups = [sorted(tuple(map(int, g.tiles)) for g in r.groups if not g.called) for r in found]
    assert sorted(groups) == hand_oracle.readings(hand.counts, rules)
    assert list(found) == sorted(found)
    assert [decomposition_fault(hand, r, rules=rules) for r in found] == [None] * len(found)
    assert mahjong.is_win(hand, rules=rules, backend=backend) == bool(groups)


@settings(max_examples=40)
@given(strategies.hands(13), usual_rules)
def test_waits_are_those_of_brute_force(backend, hand, rules):
    expected = hand_oracle.waits(hand, rules)
    assert [tile.index for tile in mahjong.waits(hand, rules=rules, backend=backend)] == expected
    assert (mahjong.shanten(hand, rules=rules, backend=backend) == 0) == bool(expected)


@settings(max_examples=40)
@given(strategies.hands(13, 14), usual_rules)
def test_shanten_beside_called_melds(backend, hand, rules):
    assume(len(hand.tiles) <= 5)
    assert mahjong.shanten(hand, rules=rules, backend=backend) == hand_oracle.shanten(hand, rules)


@pytest.mark.parametrize(
    ("hand", "rules", "waits", "shanten"),
    [
        ("1112345678999p", Rules(), "1p 2p 3p 4p 5p 6p 7p 8p 9p", 0),
        ("19m19p19s1234566z", Rules(), "7z", 0),
        ("19m19p19s1234566z", STANDARD, "", 7),
        ("2222m456p789s333z", Rules(), "", 1),
        ("2222m4499p33s556z", Rules(), "", 2),
        ("2222m4499p33s556z", Rules(seven_pairs="any"), "6z", 0),
        ("89m11z", Rules(), "7m", 0),
        ("12z55m", Rules(), "", 1),
        ("46s11z [5555s]", Rules(), "", 1),
        ("46s11z [5555s]", Rules(count_melded=False), "5s", 0),
        ("1144m77p99s12z [333z]", Rules(), "", 2),
    ],
)
def test_edge_cases(backend, hand, rules, waits, shanten):
    assert names(mahjong.waits(hand, rules=rules, backend=backend)) == waits
    assert mahjong.shanten(hand, rules=rules, backend=backend) == shanten


def test_wrong_sizes(backend):
    with pytest.raises(InputError, match=r"3n\+1"):
        mahjong.waits(Hand("11m"), backend=backend)
    with pytest.raises(InputError, match=r"3n\+2"):
        mahjong.is_win(Hand("1m"), backend=backend)
