import pytest

from meldpath import InputError, mahjong
from meldpath.mahjong import RIICHI, Hand, Rules, Tile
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


def test_rows_are_flat_and_plain():
    best = {"tile": "9m", "shanten": 0, "copies": 8, "useful_tiles": "14m"}
    assert mahjong.discards("239m55z").rows[0] == best


def test_useful_tiles_are_a_whole_mapping():
    useful = mahjong.useful_tiles("23m55z", seen="1m")
    assert (list(useful.values()), len(useful.items())) == ([3, 4], 2)
    assert useful.items() & {(Tile("1m"), 3), (Tile("4m"), 3)} == {(Tile("1m"), 3)}
    assert ("4m" in useful, "5m" in useful, "junk" in useful) == (True, False, False)


def test_copies_left_under_other_rules():
    assert mahjong.useful_tiles("1111m", rules=Rules(fifth_copy=True)) == {Tile("1m"): 0}
    with pytest.raises(InputError, match="seen holds 2m"):
        mahjong.useful_tiles("1m", seen="2m", rules=mahjong.THREE_PLAYER)


def test_wait_shapes_under_other_rules():
    assert wait_shapes(Hand("23m55z"), Tile("7z"), Rules(jokers="7z")) == ["joker"]
    assert wait_shapes(Hand("1111m"), Tile("1m"), Rules(fifth_copy=True)) == ["dual pung", "single"]
    assert wait_shapes(Hand("147m258p36s11z"), Tile("9s"), mahjong.MCR) == ["knitted straight"]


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
