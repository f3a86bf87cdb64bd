"""MELDPATH_CENSUS_TILES=8 holds the census against brute force up to that many tiles."""

import os
import pickle
from dataclasses import replace
from functools import cache
from math import comb

import numpy as np
import pandas as pd
import pytest

from meldpath import InputError
from meldpath.mahjong import (
    MCR,
    RIICHI,
    STANDARD,
    TAIWANESE,
    THREE_PLAYER,
    Hand,
    Rules,
    batch,
    census,
)
from tests.oracles import hands as oracle

MOST_TILES = int(os.environ.get("MELDPATH_CENSUS_TILES", "0"))
PRESETS = [RIICHI, STANDARD, THREE_PLAYER, TAIWANESE]


@cache
def spreads(tiles, kinds):
    """Every way to hold so many tiles of so many kinds."""
    if kinds == 0:
        return np.zeros((int(tiles == 0), 0), np.uint8)
    rests = [spreads(tiles - held, kinds - 1) for held in range(min(tiles, 4) + 1)]
    return np.vstack([np.insert(rest, 0, held, axis=1) for held, rest in enumerate(rests)])


def brute_force(tiles, rules):
    """Asks the shanten of every hand, a block at a time."""
    kinds = [tile.index for tile in rules.kinds]
    first, second = kinds[: len(kinds) // 2], kinds[len(kinds) // 2 :]
    ways = np.array([1, 4, 6, 4, 1])
    hands, deals = np.zeros(20, np.int64), np.zeros(20, np.int64)
    for in_first in range(tiles + 1):
        sides = (
            (first, spreads(in_first, len(first))),
            (second, spreads(tiles - in_first, len(second))),
        )
        (few, starts), (many, ends) = sorted(sides, key=lambda side: len(side[1]))
        block, weights = np.zeros((len(ends), 34), np.uint8), ways[ends].prod(axis=1)
        block[:, many] = ends
        for start in starts:
            block[:, few] = start
            missing = batch.shanten(block, rules=rules, threads=1) + 1
            hands += np.bincount(missing, minlength=20)
            np.add.at(deals, missing, weights * ways[start].prod())
    return [(at - 1, hands[at], deals[at]) for at in np.flatnonzero(hands)]


@pytest.mark.parametrize("rules", PRESETS, ids=repr)
def test_small_hands_agree_with_brute_force(rules):
    for tiles in [n for n in range(1, MOST_TILES + 1) if n % 3] or [5]:
        assert list(census(tiles, rules=rules).counts) == brute_force(tiles, rules), tiles


@pytest.mark.parametrize(
    ("tiles", "rules"),
    [
        (8, Rules(tiles="123456m1379p12z")),
        (7, Rules(tiles="1234689m456p157z", size=8)),
        (14, Rules(tiles="1234m56p9s12z")),
        (13, Rules(tiles="12345m1p12z", seven_pairs="any")),
        (14, Rules(tiles="123m567z", seven_pairs="any")),
        (14, Rules(tiles="1m1p1s1z", seven_pairs="any")),
        (14, replace(STANDARD, tiles="2345678s12z", count_melded=False)),
        (16, replace(TAIWANESE, tiles="1234m123p12z")),
        (17, replace(TAIWANESE, tiles="1234567s1z")),
    ],
    ids=str,
)
def test_whole_hands_of_a_small_set_agree_with_brute_force(tiles, rules):
    assert list(census(tiles, rules=rules).counts) == brute_force(tiles, rules)


def test_the_orphans_alone_win_as_the_rules_say():
    """Only pungs and a pair, seven pairs or the thirteen orphans can win."""
    wins = census(rules=Rules(tiles="19m19p19s1234567z")).counts[0]
    assert wins.hands == comb(13, 4) * 9 + comb(13, 7) + 13
    assert wins.deals == comb(13, 4) * 9 * 4**4 * 6 + comb(13, 7) * 6**7 + 13 * 6 * 4**12


def test_a_small_census_agrees_with_the_rules_alone():
    rules = Rules(tiles="1234m1z", size=5)
    counts = np.zeros((len(spreads(5, 5)), 34), int)
    counts[:, [0, 1, 2, 3, 27]] = spreads(5, 5)
    expected = pd.Series([oracle.shanten(Hand(row), rules) for row in counts.tolist()])
    found = pd.DataFrame(census(rules=rules).rows).set_index("shanten")
    assert found["hands"].to_dict() == expected.value_counts().to_dict()


def test_counts_past_64_bits_are_exact():
    found = census(rules=TAIWANESE)
    assert found.deals == comb(136, 17)
    assert max(row["deals"] for row in found.rows) > 2**64
    assert {type(row[name]) for row in found.rows for name in ("hands", "deals")} == {int}
    assert pd.DataFrame(found.rows)["share"].sum() == pytest.approx(1)
    assert pickle.loads(pickle.dumps(found)) == found
    assert f"{found.counts[0].deals:,}" in repr(found)
    assert "<img" in found._repr_html_()


@pytest.mark.parametrize(
    ("tiles", "rules", "words"),
    [
        (14, MCR, "no knitted rule"),
        (14, Rules(jokers="7z"), "no jokers rule"),
        (14, Rules(fifth_copy=True), "no fifth_copy rule"),
        (12, RIICHI, "give 13 or 14"),
        (17, RIICHI, "size=14, must be a whole number from 1 to 14"),
        (None, Rules(size=20), "from 1 to 17"),
        (14.0, RIICHI, "whole number"),
        (14, Rules(tiles="123z"), "no winning hand of 14 tiles"),
        (14, "riichi", "mahjong.Rules"),
    ],
)
def test_what_it_lacks_is_refused_by_name(tiles, rules, words):
    with pytest.raises(InputError, match=words):
        census(tiles, rules=rules)
