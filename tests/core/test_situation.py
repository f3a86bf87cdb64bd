import numpy as np
import pytest

from meldpath import InputError
from meldpath.mahjong import MCR, TAIWANESE, THREE_PLAYER, Rules, Tile
from meldpath.mahjong.scoring import score

CLOSED, OPEN = "234m456p789s11777z", "234m456p789s11z [777z]"
KAN = "234m456p789s11z {7777z}"
DRAWN = {"self_drawn": True}


@pytest.mark.parametrize(
    ("hand", "given", "message"),
    [
        ("23m456p789s11777z", {}, "has 13 tiles.*add the winning tile"),
        ("234m11z", {}, "has 5 tiles.*write its melds"),
        (CLOSED, {"tile": "9m"}, "9m, is not among the concealed"),
        (OPEN, {"tile": "7z"}, "7z, is not among the concealed"),
        (CLOSED, {"tile": "2m3m"}, "the winning tile: .* not one tile"),
        (CLOSED, {"tile": None}, "the winning tile: "),
        (CLOSED, {"tile": "0p"}, "red 5p.*write it in the hand as 0p"),
        ("234m456p11777z [067p]", {"tile": "0p"}, "red 5p"),
        ("234m406p11777z [067p]", {}, "2 red 5p"),
        (CLOSED, {"seat": "5z"}, "seat must be a wind"),
        (CLOSED, {"round": 0}, "round must be a wind"),
        (CLOSED, {"riichi": "no"}, "riichi must be one of True, False"),
        (CLOSED, {"indicators": "77z"}, "5 copies of 7z"),
        (CLOSED, {"indicators": "123456s"}, "6 indicators"),
        (CLOSED, {"indicators": ["1x"]}, "indicators: "),
        (CLOSED, {"extra": ["renhou"]}, "extra must be one of .*renhou"),
        (OPEN, {"riichi": True}, "riichi needs a closed hand"),
        ("234m456p789s11z [7777z]", {"extra": ["double_riichi"]}, "concealed kan as"),
        (CLOSED, {"extra": ["ippatsu"]}, "needs riichi"),
        (KAN, DRAWN | {"riichi": True, "extra": ["ippatsu", "rinshan"]}, "the kan ends ippatsu"),
        (CLOSED, {"riichi": True, "extra": ["ippatsu", "houtei"]}, "a draw still to come"),
        (KAN, {"extra": ["ippatsu", "double_riichi"]}, "by the second draw"),
        (CLOSED, DRAWN | {"extra": ["ippatsu", "double_riichi", "haitei"]}, "by the second draw"),
        (CLOSED, DRAWN | {"extra": ["rinshan"]}, "has no kan"),
        (KAN, {"extra": ["rinshan"]}, "rinshan needs a tile that is self-drawn"),
        (CLOSED, {"extra": ["haitei"]}, "haitei needs a tile that is self-drawn"),
        (CLOSED, DRAWN | {"extra": ["houtei"]}, "houtei needs a tile that is not self-drawn"),
        (CLOSED, DRAWN | {"extra": ["chankan"]}, "chankan needs a tile that is not self-drawn"),
        (CLOSED, {"tile": "1z", "extra": ["chankan"]}, "robs the fourth 1z"),
        (CLOSED, {"indicators": "2m", "extra": ["chankan"]}, "robs the fourth 2m"),
        (KAN, DRAWN | {"extra": ["rinshan", "haitei"]}, "give one"),
        (CLOSED, DRAWN | {"extra": ["tenhou"]}, "tenhou is for the dealer"),
        (CLOSED, DRAWN | {"extra": ["chiihou"], "seat": "1z"}, "chiihou is not for the dealer"),
        (KAN, DRAWN | {"extra": ["chiihou"]}, "before any meld or riichi"),
        (CLOSED, DRAWN | {"extra": ["chiihou"], "riichi": True}, "before any meld or riichi"),
        (CLOSED, {"rules": MCR}, "no MCR scoring"),
        (CLOSED, {"rules": TAIWANESE}, "no TAIWANESE scoring"),
        (CLOSED, {"rules": THREE_PLAYER}, "no THREE_PLAYER scoring"),
        (CLOSED, {"rules": Rules(jokers="7z")}, "no jokers rule"),
        (CLOSED, {"rules": "hong kong"}, "hong kong"),
        (CLOSED, {"backend": "dfs"}, "dfs"),
    ],
)
def test_a_win_that_cannot_occur_is_refused(hand, given, message):
    with pytest.raises(InputError, match=message):
        score(hand, **{"tile": "2m"} | given)


@pytest.mark.parametrize(
    "given",
    [
        {"indicators": ["6z", "6z"], "riichi": np.True_, "extra": {"ippatsu"}},
        {"indicators": "66z", "riichi": 1, "extra": "ippatsu", "seat": "南"},
        {"indicators": iter([Tile("6z")] * 2), "riichi": True, "extra": iter(["ippatsu"])},
    ],
)
def test_each_spelling_of_a_situation_scores_the_same(given):
    found = score(KAN, Tile("2m"), **given)
    assert found.yaku == {"riichi": 1, "ippatsu": 1, "chun": 1, "dora": 8}
