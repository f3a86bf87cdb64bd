import dataclasses
import pickle

import numpy as np
import pytest

from meldpath import InputError, lianliankan, mahjong
from meldpath.lianliankan import Board
from meldpath.mahjong import Hand

BOARD = Board([["a", 0, "a"]])


@pytest.mark.parametrize(
    "make",
    [
        lambda: Hand("13m456p789s11z [2222m]"),
        lambda: mahjong.Tile("5p"),
        lambda: mahjong.STANDARD,
        lambda: mahjong.decompositions("111222333m55z"),
        lambda: mahjong.useful_tiles("23m55z"),
        lambda: mahjong.discards("239m55z"),
        lambda: mahjong.explain("124m55z"),
        lambda: mahjong.waits,
        lambda: BOARD,
        lambda: lianliankan.SHISEN_SHO,
        lambda: lianliankan.find_path(BOARD, (0, 0), (0, 2)),
        lambda: lianliankan.clear(BOARD),
    ],
)
def test_values_are_hashable_picklable_and_frozen(make):
    value = make()
    copy = pickle.loads(pickle.dumps(value))
    assert (copy, hash(copy)) == (value, hash(value))
    if dataclasses.is_dataclass(value):
        with pytest.raises(AttributeError):
            setattr(value, dataclasses.fields(value)[0].name, None)


def test_labels_survive_pickling_and_do_not_count_for_equality():
    assert pickle.loads(pickle.dumps(BOARD)).labels == {1: "a"}
    assert Board([[1, 0, 1]]) == BOARD != Board([[1], [0], [1]])


@pytest.mark.parametrize(
    "counts", [[1] * 33, [5] + [0] * 33, [-1, 2] + [0] * 32, [1.5] + [0] * 33, 7]
)
def test_bad_counts(counts):
    with pytest.raises(InputError):
        Hand.from_counts(counts)


@pytest.mark.parametrize(
    "rows",
    [
        np.array([[2**32 + 1, 1]]),
        np.array([[1.5]]),
        np.array([[np.inf]]),
        np.zeros((2, 2, 2)),
        np.zeros((0, 3)),
        np.broadcast_to(np.int8(0), (10**6, 10**6)),
        [[1, 2], [1]],
        [[-2]],
        [1, 2],
        [],
    ],
)
def test_bad_rows(rows):
    with pytest.raises(InputError):
        Board(rows)


def test_any_array_layout_is_the_same_board():
    array = np.arange(12).reshape(3, 4)
    for twin in (
        np.asfortranarray(array),
        array.astype(">i2"),
        array.astype(float),
        array[::-1][::-1],
    ):
        assert Board(twin).rows == ((0, 1, 2, 3), (4, 5, 6, 7), (8, 9, 10, 11))


@pytest.mark.parametrize(
    "make",
    [
        lambda: mahjong.Rules(seven_pairs=True),
        lambda: lianliankan.Rules(max_turns=-1),
        lambda: lianliankan.Rules(max_turns=10**20),
        lambda: lianliankan.Rules(outside="no"),
        lambda: mahjong.waits(Hand("1m"), rules=lianliankan.CLASSIC),
        lambda: lianliankan.moves(BOARD, rules=mahjong.RIICHI),
    ],
)
def test_bad_rules(make):
    with pytest.raises(InputError):
        make()
