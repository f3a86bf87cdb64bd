import contextlib

import pytest
from hypothesis import given
from hypothesis import strategies as st

from meldpath import InputError
from meldpath.mahjong import TILES, Hand, Tile
from tests import strategies

COUNTS = [0] * 34
for index in (0, 1, 2, 12, 13, 14, 24, 25, 26, 27, 27, 31, 33):
    COUNTS[index] += 1


@pytest.mark.parametrize(
    "text",
    [
        "123m456p789s1157z",
        "123M456P789S1157Z",
        "１２３ｍ４５６ｐ７８９ｓ１１５７ｚ",
        "1m 2m 3m 4p 5p 6p 7s 8s 9s 1z 1z 5z 7z",
        "123m, 456p、789s，1157z",
        "123m\u00a0456p\t789s\u30001157z\r\n",
        "m123p456s789z1157",
        str(COUNTS),
        " ".join(map(str, COUNTS)),
        "".join(map(str, COUNTS)),
        "123m406p789s1157z",
        "🀇🀈🀉🀜🀝🀞🀖🀗🀘🀀🀀🀆🀄",
        "🀇🀈🀉🀜🀝🀞🀖🀗🀘🀀\ufe0e🀀🀆🀄\ufe0f",
        "一万 二万 三万 四筒 五筒 六筒 七条 八条 九条 东 东 白板 红中",
        "一萬二萬三萬四餅五餅六餅七索八索九索東風東風白紅中",
        "123万456饼789条东东白中",
        "1m 2m 3m 4p 5pr 6p 7s 8s 9s E E P C",
        '["1m", "2m", "3m", "4p", "5p", "6p", "7s", "8s", "9s", "E", "E", "P", "C"]',
        ["1m", "2m", "3m", "456p", "789s", "E", Tile(27), "白", "🀄"],
    ],
)
def test_every_spelling_is_the_same_hand(text):
    assert list(Hand.parse(text).counts) == COUNTS


@pytest.mark.parametrize(
    "value",
    [
        *[
            "05p",
            "50p",
            "p05",
            "5pr 5p",
            "5r5p",
            "r55p",
            "5pr5p",
            "０５ｐ",
            "红五筒五筒",
            "赤5筒 5筒",
        ],
        *["r🀝🀝", ["0p", Tile("5p")], {"0p": 1, "5p": 1}, Hand("05p"), ["5pr", "5p"]],
    ],
)
def test_every_spelling_of_a_red_five(value):
    assert (str(Hand(value)), Hand(value).reds) == ("05p", (Tile("5p"),))


def test_a_meld_may_be_an_item_of_a_list():
    assert str(Hand(["1m", "[333z]", "{4444z}"])) == "1m [333z] {4444z}"


def test_the_orders_of_honours():
    for spelling in ("E S W N P F C", "🀀 🀁 🀂 🀃 🀆 🀅 🀄", "東 南 西 北 白 發 中"):
        assert [Tile(name).index for name in spelling.split()] == list(range(27, 34))


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("123m456", "no suit"),
        ("123m0z", '"0z" is not a tile'),
        ("123m8z", '"8z" is not a tile'),
        ("11111m", "fifth copy of 1m"),
        ("55550p", "red five"),
        ("11m [111m]", "fifth copy of 1m"),
        ("123m", "cannot have 3 tiles"),
        ("", "cannot have 0 tiles"),
        ("1234567891234567m", "cannot have 16 tiles"),
        ("123m456p789s1155z [111p]", "beside 1 called meld"),
        ("1m [124p]", "not a chow, a pung or a kan"),
        ("1m [123z]", "not a chow, a pung or a kan"),
        ("1m [123p", "never closed"),
        ("1m {1111p]", "no partner"),
        ("1m {111p}", "not a kan"),
        ("5mr5p", "either five may be red"),
        ("123m4x", "character 5"),
        ("123m🀢", "flower"),
        ("1m" * 1000, "too long"),
        ([1, 2, 3, 4], "from_counts"),
        (None, "NoneType"),
    ],
)
def test_refusals_name_the_cause(text, words):
    with pytest.raises(InputError, match=words):
        Hand.parse(text)


@given(strategies.hands(13, 14), st.sampled_from(["compact", "unicode", "chinese"]))
def test_written_hands_read_back(hand, style):
    assert Hand.parse(hand.to_text(style)) == hand


@given(st.text("0123456789mpszMPSZrEWNFC[] ,万一东🀇\ufe0f") | st.text())
def test_any_text_is_a_hand_or_an_input_error(text):
    with contextlib.suppress(InputError):
        assert len(Hand(text).tiles) % 3


def test_tile_names():
    assert [str(TILES[i]) for i in (0, 13, 26, 33)] == ["1m", "5p", "9s", "7z"]
