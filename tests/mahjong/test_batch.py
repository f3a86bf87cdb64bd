import contextlib

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra import numpy as arrays

from meldpath import InputError, crosscheck, mahjong
from meldpath.core.arrays import table
from meldpath.mahjong import STANDARD, batch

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
def test_any_array_is_answered_or_refused(array):
    with contextlib.suppress(InputError):
        assert len(batch.shanten(array)) == len(array)
