"""Each rule must change what the C++ answers. The expected values are worked out from the rules."""

import numpy as np
import pytest

from meldpath import mahjong
from meldpath.core.tiles import spell
from meldpath.mahjong import Hand, Rules
from meldpath.solvers import _native
from meldpath.solvers.blueprints import Blueprint, blueprints
from meldpath.solvers.native import hand as native

# By field: some hands, and their waits under each value.
WAITS = {
    "seven_pairs": [
        ("1199m1199p1199s1z", {"distinct": "1z", "any": "1z", "off": ""}),
        ("1111m1199p1199s1z", {"distinct": "", "any": "1z", "off": ""}),
    ],
    "thirteen_orphans": [("119m19p19s123456z", {True: "7z", False: ""})],
    "knitted": [("147m258p369s1112z", {True: "2z", False: ""})],
    "count_melded": [("23m55z [1111m]", {True: "4m", False: "14m"})],
    "fifth_copy": [("1111m", {True: "1m", False: ""})],
    "jokers": [("1m", {"": "1m", "7z": "1m7z", "9s": "1m9s"})],
    "tiles": [("23m55z", {"1234m5z": "14m", "123m5z": "1m"})],
    "size": [("1199m1199p1199s1z", {14: "1z", 17: ""})],  # Only 14 tiles have special forms.
}


@pytest.mark.parametrize("name", sorted(native.HONOURED))
def test_each_value_of_an_honoured_field_reaches_native_code(name):
    for text, by_value in WAITS[name]:
        assert len(set(by_value.values())) > 1
        for value, expected in by_value.items():
            rules = Rules(**{name: value})
            assert spell(native.waits(Hand(text), rules)) == expected, value
            assert spell(mahjong.waits(text, rules=rules, backend="native")) == expected, value


def test_a_new_form_needs_only_its_blueprint():
    rules, hand = Rules(), Hand("1234z")
    five_honours = Blueprint("five_honours", 5, "single", tuple(range(27, 34)), distinct=True)
    by_size = [blueprints(rules, n) for n in range(5)]
    by_size[1] += (five_honours,)
    encoded = _native.HandRules(rules, by_size)
    assert spell(_native.waits(hand._packed, encoded)) == "567z"
    shanten = np.empty(1, np.int8)
    _native.batch_shanten(np.array([hand.counts], np.uint8), encoded, 1, shanten)
    assert shanten.tolist() == [0]
