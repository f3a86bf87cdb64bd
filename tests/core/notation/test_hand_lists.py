import json
import os
import random
from collections import Counter

import pytest

from meldpath import InputError
from meldpath.core.notation.hand_lists import hands_in
from meldpath.mahjong import TILES, Hand

TRIES = int(os.environ.get("MELDPATH_LAYOUTS", "2000")) // 4
COUNTS = [list(Hand(hand).counts) for hand in ("23m55z", "1p")]


def written(text):
    hands, _ = hands_in(text, Hand)
    return list(map(str, hands.values()))


@pytest.mark.parametrize(
    "text",
    [
        "23m55z\n\n,,\n1p\n\x1a",
        "Week 3\n\nhand\n----\n23m55z  # easy\n// hard\n1p\n2 hands",
        "0\n23m55z\n1p",
        ",0\n0,23m55z\n1,1p",
        "0    23m55z\n1        1p\nName: hand, dtype: object",
        "  seat    hand\n0    E  23m55z\n1    S      1p",
        "Hand 1: 23m55z\nHand 2: 1p",
        "Ann;23m55z;8000\nBo;1p;1000",
        "hand,waits\n23m55z,14m\n1p,1p",
        '"id","hand"\n7,"23m,55z"\n3,1p',
        "| # | hand |\n|---|---|\n| 1 | 23m55z |\n| 2 | 1p |",
        "t1,t2,t3,t4\n2m,3m,5z,5z\n1p,,,",
        '"23m55z",\n"1p",',
        "hands = [\n  '23m55z',\n  '1p',\n]",
        '[["2m", "3m", "P", "P"], ["1p"]]',
        '{"hand": "23m55z", "waits": ["1m", "4m"]}\n{"hand": "1p"}',
        '{"hands": ["23m55z", "1p"]}',
        json.dumps(COUNTS),
        "\n".join(map(str, COUNTS)),
        "\n".join(",".join(map(str, row)) for row in [TILES, *COUNTS]),
        "\n".join(
            ",".join(map(str, [n, *row])) for n, row in zip(["", 0, 1], [range(34), *COUNTS])
        ),
    ],
)
def test_every_layout_is_the_same_list(text):
    assert written(text) == ["23m55z", "1p"]


@pytest.mark.parametrize(
    ("text", "hands"),
    [
        ("123m\n2p\n[777z]", ["123m2p [777z]"]),
        ("2m\n3m\n5z\n5z", ["23m55z"]),
        ("1m\n2m", ["1m", "2m"]),
        ("23m\n55z", ["23m", "55z"]),
        ("456s11z\n123p99m", ["456s11z", "99m123p"]),
        ('["123m", "456p", "E", "中"]', ["123m456p17z"]),
        ("1m # 777p\n2m # 888p", ["1m [777p]", "2m [888p]"]),
        ("m1p234,z333=\nm2p234,z222+", ["1m234p [333z]", "2m234p [222z]"]),
        ("[EEEE]1m|EE0000|\n[SSSS]2m|EE0000|", ["1m {1111z}", "2m {2222z}"]),
        ('{"hand": "1m", "melds": ["333z"]}', ["1m [333z]"]),
    ],
)
def test_lines_are_hands_or_parts_of_one(text, hands):
    assert written(text) == hands


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("1112345678999m\n\n111234567899p", "line 3: a hand cannot have 12 tiles"),
        ("123m11z\n456p22z\n789s", "line 3: a hand cannot have 3 tiles"),
        ("23m55z\n45pp11z", "line 2"),
        ("1 23m55z\n45p11z", "line 1"),
        ("23m55z\nsome words\n1p", "line 2"),
        ("E,23m55z\nS,45p11z", "may be the seat"),
        ("23m55z\t東", "may be the seat"),
        ("23m55z,45p11z\n12m55z,46p11z", "one hand or two"),
        ("hand,melds\n1m,777z\n2m,", "melds in brackets"),
        ("mine,theirs\n23m55z,45p11z", "unclear"),
        ("id,hand\n1,23m,55z", "line 2 has 3 cells"),
        ('["23m55z", "45p11z", "7x"]', "item 3"),
        ('{"hand": "1m", "melds": 333}', '"333" have no suit'),
        ("", "cannot have 0 tiles"),
    ],
)
def test_refusals_name_the_place_and_the_cause(text, words):
    with pytest.raises(InputError, match=words):
        hands_in(text, Hand)


@pytest.mark.parametrize("separator", ",;\t|")
@pytest.mark.parametrize("cell", ["", "unknown"])
@pytest.mark.parametrize(("count", "place"), [(1, 0), (1, 1), (2, 0), (2, 1), (2, 2)])
def test_a_row_with_no_hand_is_refused_wherever_it_stands(separator, cell, count, place):
    hands = ["23m55z", "1m"][:count]
    hands.insert(place, cell)
    rows = [f"{number}{separator}{hand}" for number, hand in enumerate(hands, 1)]
    text = "\n".join(["My hands", f"id{separator}hand", *rows, "That is all"])
    with pytest.raises(InputError, match=f"^line {place + 3}: "):
        hands_in(text, Hand)


def test_a_hand_is_never_made_of_two():
    with pytest.raises(InputError, match="each of these 2 lines is a hand"):
        Hand("456s11z\n123p99m")
    assert Hand("2m\n3m\n5z\n5z") == Hand("123m\n55z").discard("1m")


def test_what_was_dropped_is_named():
    _, dropped = hands_in("# mine\n,seat,hand\n0,E,1m\n1,S,2m  # easy", Hand)
    assert dropped == 'lines 1 and 2, the comment on line 4, the index column, the column "seat"'
    assert hands_in("1m\n\n2m\n", Hand)[1] == ""


SPELLINGS = [
    str,
    lambda hand: hand.to_text("chinese"),
    lambda hand: hand.to_text("unicode"),
    lambda hand: " ".join([*map(str, hand.tiles), *map(str, hand.melds)]),
]
COLUMNS = {
    "id": lambda rng, at: str(at + 1),
    "seat": lambda rng, at: rng.choice("ESWN"),
    "round wind": lambda rng, at: rng.choice(["1z", "2z"]),
    "name": lambda rng, at: rng.choice(["Ann", "Bo Li", "Mo"]),
    "points": lambda rng, at: str(rng.randrange(1000, 9000, 100)),
    "dora": lambda rng, at: str(rng.choice(TILES)),
}


def random_hand(rng):
    melds = rng.choice([[], [], ["[777z]"], ["[123s]", "{6666z}"]])
    wall = [str(tile) for tile in TILES[:18] + TILES[27:32] for _ in range(4)]
    tiles = rng.sample(wall, rng.choice([13, 13, 14, 7]) - 3 * len(melds))
    return Hand([*tiles, *melds])


def test_no_layout_of_a_list_is_misread_and_a_header_cures_every_doubt():
    rng, outcomes = random.Random(21), Counter()
    for _ in range(TRIES):
        hands = [random_hand(rng) for _ in range(rng.randint(2, 5))]
        spell, separator = rng.choice(SPELLINGS), rng.choice([",", ", ", ";", "\t", " | "])
        before, after = (rng.sample(list(COLUMNS), rng.choice([0, 0, 1, 2])) for _ in "ab")
        names = [*before, "hand", *(name for name in after if name not in before)]
        rows = [
            separator.join(
                COLUMNS[name](rng, at) if name in COLUMNS else spell(hand) for name in names
            )
            for at, hand in enumerate(hands)
        ]
        rows.insert(rng.randrange(len(rows)), rng.choice(["", "", "# next", "// 123m is easy"]))
        title = rng.choice(["", "", "My hands\n\n", "# saved on Monday\n", "第3题\n"])
        footer = rng.choice(["", "\n", "\nThat is all\n", "\n# end\n"])
        header = separator.join(names) + "\n"
        expected = list(map(str, hands))

        text = title + header + "\n".join(rows) + footer
        assert written(text) == expected, text
        text = text.replace(header, "")
        try:
            found = written(text)
        except InputError as error:
            found = str(error)
        if {"seat", "round wind", "dora"}.isdisjoint(names):
            assert found == expected, text
        else:
            assert found == expected or 'named "hand"' in found, text
        outcomes[found == expected] += 1
    assert min(outcomes[True], outcomes[False]) > TRIES / 5


def test_the_empty_row_of_a_csv_with_one_column_is_blank():
    hands, _ = hands_in('My hands\n""\nhand\n23m55z\n""\n45p11z\n', Hand)
    assert list(hands.values()) == [Hand("23m55z"), Hand("45p11z")]
