import random
from collections import Counter

import pytest

from meldpath import InputError
from meldpath.mahjong import Hand


def random_hand(rng):
    """Concealed tiles and called melds, each tile as (rank, suit)."""
    while True:
        melds = []
        for _ in range(rng.randint(0, 4)):
            suit, rank = rng.choice("mpsz"), rng.randint(1, 7)
            offsets = rng.choice([[0] * 3, [0] * 4, [0] * 3 if suit == "z" else [0, 1, 2]])
            melds.append([(rank + offset, suit) for offset in offsets])
        kinds = [(rank, suit) for suit in "mpsz" for rank in range(1, 8 if suit == "z" else 10)]
        concealed = rng.choices(kinds, k=rng.choice([13, 14]) - 3 * len(melds))
        if max(Counter(tile for part in [concealed, *melds] for tile in part).values()) <= 4:
            return concealed, melds


def digits(tiles):
    return "".join(str(rank) for rank, _ in tiles)


def suit_last(tiles):
    return "".join(f"{rank}{suit}" for rank, suit in tiles)


def majiang(concealed, melds, rng):
    parts = ["".join(f"{suit}{rank}" for rank, suit in concealed) + rng.choice(["", "*"])]
    for i, meld in enumerate(melds):
        ranks, at = digits(meld), rng.randint(1, len(meld))
        is_concealed_kan = len(meld) == 4 and i > 0 and rng.random() < 0.5
        mark = "" if is_concealed_kan else rng.choice("+=-")
        parts.append(meld[0][1] + ranks[:at] + mark + ranks[at:])
    return ",".join(parts) + rng.choice(["", ","])


def mahjong_helper(concealed, melds, rng):
    offer = concealed[-1:] if len(concealed) % 3 == 2 else []
    text = suit_last(concealed[: len(concealed) - len(offer)])
    if melds:
        text += " #"
    for meld in melds:
        suit = meld[0][1]
        text += " " + digits(meld) + (rng.choice([suit, suit.upper()]) if len(meld) == 4 else suit)
    return text + (f" + {suit_last(offer)}" if offer else "")


def mcr(concealed, melds, rng):
    def spelled(tiles):
        return "".join("ESWNPFC"[r - 1] if suit == "z" else f"{r}{suit}" for r, suit in tiles)

    text = ""
    for meld in melds:
        tiles = spelled(meld) if meld[0][1] == "z" else digits(meld) + meld[0][1]
        text += "[" + tiles + rng.choice(["", "1", ",2", "3"]) + "]"
    return text + spelled(concealed)


@pytest.mark.parametrize(
    ("notation", "write"), [("majiang", majiang), ("mahjong-helper", mahjong_helper), ("mcr", mcr)]
)
def test_random_hands_read_back_whether_or_not_the_notation_is_named(notation, write):
    rng = random.Random(notation)
    for _ in range(400):
        concealed, melds = random_hand(rng)
        hand = Hand(suit_last(concealed) + "".join(f"[{suit_last(meld)}]" for meld in melds))
        text = write(concealed, melds, rng)
        assert Hand(text, notation=notation) == hand, text
        assert Hand(text) == hand, text


@pytest.mark.parametrize(
    ("text", "same"),
    [
        ("s19z11,p40-6", "19s11z [456p]"),
        ('"m11,s777+",', "11m [777s]"),
        ("ｍ１１，ｓ７７７＋", "11m [777s]"),
        ("https://tenhou.net/2/?q=340m11z#m2", "345m11z"),
        ("tenhou.net/2/?x=1&q=11z", "11z"),
        ("123m77h", "123m77z"),
        ("m123-p456-z11", "123m456p11z"),
        ("m123,z1+z1", "123m11z"),
    ],
)
def test_spellings(text, same):
    assert Hand(text) == Hand(same)


@pytest.mark.parametrize(
    ("text", "notation", "ours"),
    [
        ("m1,s7777", "majiang", "1m {7777s}"),
        ("m0,s5055,p777+7,m40-6", None, "0m [406m] [7777p] {0555s}"),
        ("1m # 7777P 8888p 055S", None, "1m {7777p} [8888p] [055s]"),
        ("[2222s][WWWW,3]1m", None, "1m {2222s} [3333z]"),
        ("[CCCC]9p9p |SE0100|ab", None, "99p {7777z}"),
        ("[CCCC]9p", "mcr", "9p {7777z}"),
        ("https://tenhou.net/2/?q=340m11z", None, "340m11z"),
        ("m123456789,s7777", None, "123456789m7777s"),  # With a kan it would be no hand.
    ],
)
def test_red_fives_and_concealed_kans_are_kept(text, notation, ours):
    assert str(Hand(text, notation=notation)) == ours


@pytest.mark.parametrize(
    ("text", "notation", "words"),
    [
        ("m12__,z111=", None, "hidden tile"),
        ("p9,m3333", None, 'notation="majiang"'),
        ("m123p456s789z1,z4444,", None, 'notation="majiang"'),
        ("123m456p789s11z4444z", None, "15 tiles.*{4444z}.*majiang"),
        ("9p 0330s", None, "chat bots.*{3333s}"),
        ("11m|EE0000|junk", None, "read as mcr"),
        ("_____________", None, "hidden tile"),
        ("m11,p456,z111=", None, 'read as majiang: expected a called meld.*"p456"'),
        ("11m", "majiang", "concealed tiles"),
        ("m11,p13-5", None, "not a chow"),
        ("m11,z888=", None, '"8z" is not a tile'),
        ("11m # my hand", None, "read as mahjong-helper"),
        ("1m # 123p + 11m", None, "one tile on offer"),
        ("[123p1]11z", None, 'read as mcr.*"11z"'),
        ("[123p11m", "mcr", "called meld"),
        ("https://tenhou.net/0/?log=2020", None, "not a link to one hand"),
        ("11m", "tenhou", "notation must be one of"),
    ],
)
def test_refusals_name_the_cause(text, notation, words):
    with pytest.raises(InputError, match=words):
        Hand(text, notation=notation)
