import dataclasses

import pytest

from meldpath import InputError, lianliankan
from meldpath.lianliankan import Board


def test_a_board_is_indexed_by_cell_or_by_row():
    board = Board([[1, 0, 2], [2, -1, 1]])
    assert (board[1, 0], board[1][0], board[-1:]) == (2, 2, ((2, -1, 1),))
    assert (len(board), list(board)) == (2, [(1, 0, 2), (2, -1, 1)])
    with pytest.raises(IndexError):
        board[2]
    with pytest.raises(InputError, match="off the board"):
        board[2, 0]
    with pytest.raises(InputError, match="off the board"):
        board[0, 10**5000]


def test_results_convert_to_dicts_after_a_search():
    board = Board([[1, 1]])
    path, clearing = lianliankan.find_path(board, (0, 0), (0, 1)), lianliankan.clear(board)
    assert dataclasses.asdict(path)["cells"] == ((0, 0), (0, 1))
    assert dataclasses.asdict(clearing)["moves"] == (((0, 0), (0, 1)),)
