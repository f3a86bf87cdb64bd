import pytest

from meldpath import InputError
from meldpath.core.notation.hand_lines import hands_in
from meldpath.mahjong import Hand


@pytest.mark.parametrize(
    ("text", "hands"),
    [
        ("23m55z\n\n,,\n1111p\n\x1a", {1: "23m55z", 4: "1111p"}),
        ("1m\n2m", {1: "1m", 2: "2m"}),
        ("123m\n2p\n[777z]", {None: "123m2p [777z]"}),
        ("2m\n3m\n5z\n5z", {None: "23m55z"}),
        ("23m\n55z", {None: "23m55z"}),
        ('[\n "2m",\n "3m",\n "55z"\n]', {None: "23m55z"}),
    ],
)
def test_lines_are_hands_or_parts_of_one(text, hands):
    assert {line: str(hand) for line, hand in hands_in(text, Hand, [1]).items()} == hands


def test_a_bad_line_is_named():
    with pytest.raises(InputError, match="line 3: a hand cannot have 12 tiles"):
        hands_in("1112345678999m\n\n111234567899p", Hand, [1])
