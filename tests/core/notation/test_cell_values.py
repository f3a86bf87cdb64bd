import numpy as np
import pytest

from meldpath import InputError
from meldpath.lianliankan import Board


def names_on(board):
    special = {0: "empty", -1: "wall"} | dict(board.labels)
    return " ".join(str(special.get(kind, kind)) for row in board.rows for kind in row)


@pytest.mark.parametrize(
    ("text", "marks", "names"),
    [
        ("0 -1 1 . #", {"empty": -1}, "0 empty 1 . wall"),
        ("0 -1 1 . #", {"empty": "."}, "0 wall 1 empty wall"),
        ("0 -1 1 . #", {"wall": None}, "empty -1 1 empty #"),
        ("0 -1 1 . #", {"wall": "1"}, "empty -1 wall empty #"),
        ("0 -1 1 . #", {"empty": None, "wall": 0}, "wall -1 1 . #"),
        ("1,,NaN,-99.0,-,1", {"empty": -99}, "1 empty empty empty - 1"),
        ("* 1 1 *", {"wall": "*"}, "wall 1 1 wall"),
        ("1 | 1 3", {"wall": "|"}, "1 wall 1 3"),
        ("{{1, X, 1}}", {"wall": "X"}, "1 wall 1"),
        ("lily 2 rose iris", {"alike": [["rose", "lily"]]}, "rose 2 rose iris"),
        ("35 36 37 38", {"alike": [[34, "35", 36], (38, 37)]}, "34 34 38 38"),
    ],
)
def test_marks(text, marks, names, tmp_path):
    path = tmp_path / "board.txt"
    path.write_text(text)
    for board in Board(text, **marks), Board.parse(text, **marks), Board.read(path, **marks):
        assert names_on(board) == names


@pytest.mark.parametrize("kind", [list, np.array])
def test_tiles_numbered_from_0(kind):
    assert Board(kind([[0, -1, 0], [1, 1, -1]]), empty=-1).rows == ((2, 0, 2), (1, 1, 0))


def test_the_kinds_of_a_board_can_be_joined():
    assert names_on(Board(Board([["a", "b", 0, 7]]), alike=[["b", "a"]])) == "b b empty 7"


@pytest.mark.parametrize(
    ("marks", "words"),
    [
        ({"empty": "x", "wall": "x"}, "both"),
        ({"empty": [0, "."]}, "one mark"),
        ({"alike": ["rose", "lily"]}, "lists of labels"),
        ({"alike": [["a", "b"], ["c", "b"]]}, '"b" is in two lists'),
        ({"alike": [["a", 0]]}, "marks an empty cell"),
    ],
)
def test_bad_marks(marks, words):
    with pytest.raises(InputError, match=words):
        Board([[1, 1]], **marks)


def test_a_cell_with_many_gaps_is_told_from_several_cells_without_backtracking():
    gaps = "7      " * 13  # Each gap can be split in 32 ways.
    assert dict(Board([[gaps + "x"]]).labels) == {1: gaps + "x"}
    with pytest.raises(InputError, match="several cells"):
        Board([[gaps + "7"]])
