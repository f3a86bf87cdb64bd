"""The native way in must never be told apart from the Python functions behind it."""

import copy
import inspect
import pickle
import pydoc
import weakref
from random import Random

import numpy as np
import pytest

from meldpath import InputError, mahjong
from meldpath.crosscheck.inputs.generators import random_hand
from meldpath.mahjong import MCR, RIICHI, STANDARD, TAIWANESE, THREE_PLAYER, Hand, Rules
from meldpath.mahjong.engines import native_first

NAMES = "is_win", "decompositions", "waits", "shanten", "useful_tiles", "discards"
QUESTIONS = [getattr(mahjong, name) for name in NAMES]
RULES = [RIICHI] * 5 + [STANDARD, MCR, TAIWANESE, THREE_PLAYER, Rules(size=8), Rules(jokers="1m")]
RULES += [Rules(fifth_copy=True), Rules(count_melded=False), Rules(seven_pairs="any")]
ARRAY_TYPES = ["u1", "i1", "i2", "u4", "i8", ">i4", "f8", "?", "O"]


def outcome(question, *arguments, **keywords):
    try:
        answer = question(*arguments, **keywords)
    except (InputError, TypeError) as error:
        return type(error), str(error)
    parts = answer if isinstance(answer, tuple) else ()
    return type(answer), answer, repr(answer), [type(part) for part in parts]


def spoilt_text(rng, text):
    for _ in range(rng.choice([1, 1, 2])):
        at = rng.randrange(len(text) + 1)
        mark = rng.choice(
            ["", *"0123456789mpsz", *"[] ", *"hMSPE,+#r\n\0\uff11", "[123m]", "[11z]"]
        )
        text = text[:at] + mark + text[at + rng.randrange(2) :]
    return text


def spoilt_counts(rng, counts):
    counts = list(counts)
    at = rng.randrange(34)
    counts[at : at + 1] = rng.choice(
        [[], [0, 0], *([n] for n in (1, 2, 5, -1, 128, 255, 256, 257, 2**64, True, 1.0, None))]
    )
    return counts


def spelling(rng, hand):
    """Clean or spoilt, in one of the ways that native code may read."""
    clean = rng.random() < 0.6
    text = str(hand) if clean else spoilt_text(rng, str(hand))
    counts = list(hand.counts) if clean else spoilt_counts(rng, hand.counts)
    ways = [hand, text, text, text.replace("5", "0", 1), counts, tuple(counts)]
    ways.append([mahjong.Tile(tile.index) for tile in hand.tiles])  # Not the objects of TILES.
    ways.append([*hand.tiles] if clean else [*hand.tiles, rng.choice([*hand.tiles, "1z", 3, None])])
    if all(type(n) is int and abs(n) < 2**32 for n in counts):
        array = np.array(counts).astype(rng.choice(ARRAY_TYPES))
        ways += [array, np.repeat(array[::-1], 2)[::-2], bytes(n % 256 for n in counts)]
    return rng.choice(ways)


def test_it_agrees_with_the_python_reader_on_clean_and_bad_input():
    rng, kinds = Random(1), []
    for _ in range(1000):
        hand = random_hand(rng, rng.choice([13, 14]), melds=True)
        given, rules = spelling(rng, hand), rng.choice(RULES)
        for question in QUESTIONS:
            keywords = {"rules": rules}
            if question.__name__ in ("useful_tiles", "discards") and rng.random() < 0.4:
                seen = Hand(rng.sample(mahjong.TILES, rng.choice([1, 2, 5])))
                keywords["seen"] = spelling(rng, seen)
            expected = outcome(question.__wrapped__, given, **keywords)
            assert outcome(question, given, **keywords) == expected, (given, keywords)
            kinds.append(expected[0] is InputError)
    assert 0.3 < sum(kinds) / len(kinds) < 0.8


@pytest.mark.parametrize(
    "melds", ["[1111z] [2222z] [3333z]", "[111z] [222z] [333z] [444z]", "[1111z] [222z] [3333z]"]
)
@pytest.mark.parametrize("size", [8, 11, 14])
def test_called_melds_take_room_by_their_number_not_their_tiles(melds, size):
    hand = Hand(f"1m {melds}")
    rules = Rules(size=size)
    mahjong.shanten("1m", rules=rules)  # So that native code knows these rules.
    kind, answer, *_ = outcome(mahjong.shanten, hand, rules=rules)
    assert (kind is int) == (3 * len(hand.melds) + 2 <= size), answer


@pytest.mark.parametrize("name", NAMES)
def test_clean_input_never_reaches_python(name):
    def behind(*arguments, **keywords):
        return "python"

    question = native_first(behind, name)
    hand = Hand("2345m" if name in ("waits", "useful_tiles") else "23456m")
    getattr(mahjong, name)(hand)
    getattr(mahjong, name)(hand, rules=MCR)
    counts = hand.counts
    for clean in (hand, str(hand), counts, list(counts), bytes(counts), np.array(counts)):
        assert question(clean) != "python"
        assert question(hand=clean) != "python"
        assert question(clean, rules=MCR, backend="native") != "python"
    assert question(hand.tiles) != "python"
    if name in ("useful_tiles", "discards"):
        for seen in (None, (), "", "1m", [mahjong.Tile("1m")], mahjong.TILES):
            assert question(hand, seen=seen) != "python"
    assert question(hand.to_text("chinese")) == question(hand, backend="dfs") == "python"


@pytest.mark.parametrize("question", QUESTIONS)
@pytest.mark.parametrize(
    ("arguments", "keywords"),
    [
        ((), {}),
        ((), {"hand": "11m"}),
        (("11m", "2m"), {}),
        (("1m", "2m"), {"seen": "3m"}),
        (("1m", "2m", RIICHI), {}),
        (("1m",), {"seen": None}),
        (("1m",), {"rules": None}),
        (("11m",), {"rules": "riichi"}),
        (("11m",), {"backend": "graph"}),
        (("11m",), {"backend": None}),
        (("11m",), {"hand": "11m"}),
        (("1m",), {"colour": 1}),
    ],
)
def test_odd_calls_end_as_they_would_in_python(question, arguments, keywords):
    expected = outcome(question.__wrapped__, *arguments, **keywords)
    assert outcome(question, *arguments, **keywords) == expected


@pytest.mark.parametrize("question", QUESTIONS)
def test_a_question_is_an_ordinary_callable(question):
    assert next(iter(inspect.signature(question).parameters)) == "hand"
    assert ">>>" in question.__doc__
    assert pickle.loads(pickle.dumps(question)) is question
    assert copy.deepcopy(question) is question
    assert weakref.ref(question)() is question


def test_results_are_ordinary_values():
    for result in (mahjong.useful_tiles("23m55z"), mahjong.discards("239m55z")):
        again = pickle.loads(pickle.dumps(result))
        assert (type(again), again, hash(again)) == (type(result), result, hash(result))


@pytest.mark.parametrize("question", QUESTIONS)
def test_help_shows_the_python_function(question):
    shown, plain = (pydoc.plain(pydoc.render_doc(f)) for f in (question, question.__wrapped__))
    assert shown.splitlines()[1:] == plain.splitlines()[1:]  # The title names the type.
    assert f"{question.__name__}(hand" in shown
    assert ">>>" in shown


@pytest.mark.parametrize("text", ["1m\ud800", "\ud800", "1m\uff11m", "一万"])
def test_text_beyond_ascii_goes_to_the_python_reader(text):
    assert outcome(mahjong.shanten, text) == outcome(mahjong.shanten.__wrapped__, text)
    expected = outcome(mahjong.useful_tiles.__wrapped__, "2m", seen=text)
    assert outcome(mahjong.useful_tiles, "2m", seen=text) == expected
