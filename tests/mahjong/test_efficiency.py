import pytest

from meldpath import InputError, mahjong
from meldpath.mahjong import RIICHI, Hand, Tile
from meldpath.mahjong.shapes import wait_shapes


@pytest.mark.parametrize("backend", ["native", "dfs", "cpsat"])
def test_copies_left_count_the_hand_its_melds_and_what_is_seen(backend):
    useful = mahjong.useful_tiles("23m55z [444m]", seen="1m 4m", backend=backend)
    assert useful == {Tile("1m"): 3, Tile("4m"): 0}
    assert useful["1m"] == 3


@pytest.mark.parametrize("backend", ["native", "dfs", "cpsat"])
def test_discards_come_best_first(backend):
    found = mahjong.discards("134m55z", backend=backend)
    assert [(str(d.tile), d.shanten, d.copies) for d in found[:2]] == [("1m", 0, 8), ("4m", 0, 4)]
    assert [d.shanten for d in found[2:]] == [1, 1]


def test_a_discard_is_not_left_to_draw():
    assert mahjong.discards("11z")[0].useful_tiles == {Tile("1z"): 2}


def test_a_fifth_copy_among_the_seen_tiles():
    with pytest.raises(InputError, match="fifth copy of 5z"):
        mahjong.useful_tiles("23m55z", seen="555z")


@pytest.mark.parametrize(
    ("hand", "wait", "shape"),
    [
        ("23m55z", "1m", "two-sided"),
        ("78m55z", "9m", "two-sided"),
        ("24m55z", "3m", "closed"),
        ("12m55z", "3m", "edge"),
        ("89m55z", "7m", "edge"),
        ("22m55z", "2m", "dual pung"),
        ("5z", "5z", "single"),
        ("1122334455667z", "7z", "seven pairs"),
        ("19m19p19s1234567z", "1m", "thirteen orphans"),
    ],
)
def test_wait_shapes(hand, wait, shape):
    assert wait_shapes(Hand(hand), Tile(wait), RIICHI) == [shape]
