from pathlib import Path

import numpy as np
import pandas as pd
import pytest

from meldpath import InputError
from meldpath.lianliankan import Board
from meldpath.mahjong import Tile

ROWS = [[1, 0, 2], [2, -1, 1]]
GAPPED = [[1, None, 2], [2, -1, 1]]
WORDS = [["a", "", "b"], ["b", "#", "a"]]


@pytest.mark.parametrize(
    "value",
    [
        Board(ROWS),
        [[np.float32(kind) for kind in row] for row in ROWS],
        [[np.True_, np.float16("nan"), np.uint8(2)], [np.str_("2"), np.int8(-1), 1.0]],
        [[Tile("1m"), None, Tile("2m")], ["2m", -1, Tile("1m")]],
        np.array(WORDS),
        np.array(WORDS, dtype="S"),
        np.array(WORDS, dtype=np.dtypes.StringDType()),
        np.array(["1.2", "2#1"]),
        pd.DataFrame(GAPPED, dtype="Int64"),
        pd.DataFrame(GAPPED, dtype="Float64"),
        pd.DataFrame(WORDS, dtype="string").replace("", pd.NA),
        pd.DataFrame(WORDS, dtype="category"),
        (iter(row) for row in ROWS),
    ],
)
def test_every_value_is_the_same_board(value):
    assert list(map(list, Board(value).rows)) == ROWS


def test_a_tile_is_a_label():
    assert dict(Board([[Tile("1m"), Tile("7z")]]).labels) == {1: "1m", 2: "7z"}


@pytest.mark.parametrize(
    ("value", "words"),
    [
        (Path("board.txt"), "Board.read"),
        ([[1, [2]]], "row 1, cell 2"),
        ([[pd.NA, 1.5]], "row 1, cell 2"),
        ([[1, np.array(1)]], "row 1, cell 2"),
        ([[1, 1], [1, -2]], "row 2, cell 2.*out of range"),
        ([["[1", "2"], ["2", "1]"]], "markup"),
        ([[np.datetime64(1, "ns")]], "neither a whole number nor a label"),
        ({1: 2}, "list of rows"),
    ],
)
def test_other_values_are_refused(value, words):
    with pytest.raises(InputError, match=words):
        Board(value)
