from collections import Counter

import numpy as np
import pandas as pd
import pytest

from meldpath import InputError, mahjong
from meldpath.mahjong import TILES, Hand, Tile

NAMES = ["2m", "3m", "5z", "5z"]
COUNTS = [NAMES.count(str(tile)) for tile in TILES]


@pytest.mark.parametrize(
    "value",
    [
        COUNTS,
        tuple(COUNTS),
        bytes(COUNTS),
        np.array(COUNTS, dtype=np.uint8),
        np.array(COUNTS, dtype=np.float32),
        list(np.array(COUNTS, dtype=np.float32)),
        pd.Series(COUNTS, dtype="Int64"),
        pd.Series(COUNTS, index=list(map(str, TILES))).iloc[::-1],
        pd.Series(NAMES, dtype="string"),
        pd.Series(NAMES).value_counts(),
        Counter(NAMES),
        {Tile("2m"): np.int64(1), "三万": 1, "P": 1, "5z": 1, "9s": 0},
        np.array(NAMES),
        np.array(NAMES, dtype="S"),
        Hand("23m55z"),
    ],
)
def test_every_value_is_the_same_tiles(value):
    assert list(Hand(value).counts) == COUNTS
    left = mahjong.useful_tiles("1m4m55z", seen=value)
    assert (left["2m"], left["3m"], left["5z"]) == (3, 3, 0)


def test_any_iterable_of_tiles():
    assert list(Hand(iter(NAMES)).counts) == COUNTS


def test_a_hand_brings_its_melds():
    assert mahjong.useful_tiles("23m55z", seen=Hand("9s [111m]"))["1m"] == 1


@pytest.mark.parametrize(
    ("value", "words"),
    [
        (COUNTS[:-1], "34 counts"),
        ([-1, *COUNTS[1:]], "the count of 1m"),
        ([0.5, *COUNTS[1:]], "the count of 1m"),
        (b"23m55z", "decode"),
        ({"1m": "2"}, "the count of 1m"),
        ({0: 2}, "Tile\\(index\\)"),
        (pd.Series(COUNTS).iloc[::-1], "Tile\\(index\\)"),
        (pd.Series([1, 1], index=["1m", "1m"]), "twice"),
        (pd.Series(["1m", None], dtype="string"), "item 2"),
        (pd.DataFrame({"1m": [3], "2m": [2]}), "one dimension"),
        (np.array([COUNTS]), "one dimension"),
        (np.ma.masked_equal(COUNTS, 2), "not a tile"),
    ],
)
def test_other_values_are_refused(value, words):
    with pytest.raises(InputError, match=words):
        Hand(value)
