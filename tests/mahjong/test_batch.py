import numpy as np
import pandas as pd
import pytest
from hypothesis import assume, given
from hypothesis import strategies as st
from hypothesis.extra import numpy as arrays

from meldpath import InputError, crosscheck, mahjong
from meldpath.core.arrays import table
from meldpath.mahjong import MCR, STANDARD, Hand, Rules, batch

WAITING, FULL = (list(crosscheck.hands(100, size=size)) for size in (13, 14))
COUNTS = np.array([hand.counts for hand in WAITING], np.uint8)


def test_answers_and_their_types():
    waits, shanten = batch.waits(COUNTS, rules=STANDARD), batch.shanten(COUNTS)
    wins = batch.is_win([hand.counts for hand in FULL])
    assert (waits.dtype, shanten.dtype, wins.dtype) == (np.uint64, np.int8, bool)
    by_dfs = (mahjong.waits(hand, rules=STANDARD, backend="dfs") for hand in WAITING)
    assert waits.tolist() == [sum(1 << tile.index for tile in tiles) for tiles in by_dfs]
    assert shanten.tolist() == [mahjong.shanten(hand, backend="dfs") for hand in WAITING]
    assert wins.tolist() == [mahjong.is_win(hand, backend="dfs") for hand in FULL]


def test_layouts_and_threads_change_nothing():
    expected = batch.shanten(COUNTS).tolist()
    strided = np.repeat(COUNTS, 2, axis=1)[:, ::2]
    for twin in (COUNTS.astype(">i8"), np.asfortranarray(COUNTS), strided, COUNTS.tolist()):
        assert batch.shanten(twin).tolist() == expected
    assert batch.shanten(np.tile(COUNTS, (500, 1)), threads=3).tolist() == expected * 500
    assert batch.shanten(COUNTS[:0]).shape == (0,)


def test_contiguous_bytes_are_not_copied():
    assert np.shares_memory(table(COUNTS, "counts", 34, np.uint8), COUNTS)


@pytest.mark.parametrize("value", [5, 255, 256, -1, -256, 2**40])
def test_the_first_bad_row_is_named(value):
    rows = np.tile(COUNTS, (300, 1)).astype(np.int64)
    rows[[9000, 20_000], 0] += value
    with pytest.raises(InputError, match="row 9000: "):
        batch.waits(rows, threads=4)


def test_a_row_of_the_wrong_size():
    with pytest.raises(InputError, match=r"row 0: .*3n\+2"):
        batch.is_win(COUNTS)


@given(
    arrays.arrays(
        arrays.scalar_dtypes(), st.sampled_from([(), (34,), (2, 34), (34, 2), (1, 1, 34), (0, 34)])
    )
)
def test_an_array_that_is_no_table_of_whole_numbers_is_refused(array):
    assume(array.dtype.kind not in "iu" or array.shape[1:] != (34,))
    with pytest.raises(InputError):
        batch.shanten(array)


@given(arrays.integer_dtypes() | arrays.unsigned_integer_dtypes())
def test_every_type_of_integer_is_answered(dtype):
    assert batch.shanten(np.array([Hand("19m55z").counts], dtype)).tolist() == [1]


@pytest.mark.parametrize("rules", [STANDARD, MCR, Rules(jokers="5p"), Rules(fifth_copy=True)])
def test_masks_under_any_rules(rules):
    for many, one in ((batch.useful_tiles, mahjong.useful_tiles), (batch.waits, mahjong.waits)):
        expected = [tuple(one(hand, rules=rules, backend="dfs")) for hand in WAITING[:12]]
        assert list(map(batch.tiles, many(COUNTS[:12], rules=rules))) == expected


def test_columns_that_are_named_for_tiles_are_read_by_name():
    frame = pd.DataFrame(COUNTS, columns=list(map(str, mahjong.TILES)))
    expected = [mahjong.shanten(hand) for hand in WAITING]
    assert batch.shanten(frame.sort_index(axis=1)).tolist() == expected


def test_lists_and_columns_of_hands_keep_their_called_melds():
    hands = ["46s11z [5555s]", Hand("46s11z"), list(Hand("46s11z").counts), {"1z": 1}]
    texts = [str(Hand(hand)) for hand in hands]
    for column in (hands, iter(hands), pd.Series(hands), pd.Series(texts), np.array(texts)):
        assert batch.shanten(column).tolist() == [1, 0, 0, 0]
    assert batch.waits([]).dtype == np.uint64


@pytest.mark.parametrize(
    ("ask", "words"),
    [
        (lambda: batch.waits(["1m", "11m"]), r"row 1: .*3n\+1"),
        (lambda: batch.waits("1m"), "in a list"),
        (lambda: batch.waits(Hand("1m")), "in a list"),
        (lambda: batch.waits(Hand("1m").counts), "shape"),
        (lambda: batch.shanten(COUNTS, rules=Rules(tiles="1z")), "row 0: .*set has only 1z"),
        (lambda: batch.shanten(np.array([[4] + [0] * 33]), rules=Rules(tiles="1m")), "no winning"),
        (lambda: batch.tiles(2**34), "mask"),
        (lambda: batch.tiles(3.0), "mask"),
    ],
)
def test_refusals(ask, words):
    with pytest.raises(InputError, match=words):
        ask()
