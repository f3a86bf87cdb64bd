"""The native scorer, against the `mahjong` package and against the Python function behind it.

MELDPATH_WINS=100000 makes the long run.
"""

import os
import pickle
import pydoc
from collections import Counter
from itertools import combinations, islice, product
from random import Random

import pytest

from meldpath import InputError
from meldpath.core.situation import EXTRAS
from meldpath.mahjong import MCR, RIICHI, TILES, Hand, Rules, Tile, decompositions, score
from meldpath.mahjong.engines import native_first
from tests.oracles.wins import NAMES, wins

WINS = int(os.environ.get("MELDPATH_WINS", 3000))

only_native = native_first(lambda *arguments, **keywords: "handed back", "score")


def test_scores_are_those_of_the_mahjong_package():
    met, scored = Counter(), 0
    for win, verdict in wins():
        hand = Hand(win.hand)
        found = only_native(hand, win.tile, **win.situation)
        if verdict is None:
            assert found is None, win
            continue
        assert (found.points, found.payments, found.han, found.fu) == verdict[:4], win
        readings = decompositions(hand)
        assert found.reading in readings, win
        assert sum(found.yaku.values()) == found.han, win
        # Between readings of equal worth, the package may choose another.
        assert found.yaku == verdict.yaku or len(readings) > 1, win

        met.update(found.yaku.keys())
        met["several readings"] += len(readings) > 1
        met.update(("concealed kan", m.concealed) for m in hand.melds if m.kind == "kan")
        scored += 1
        if scored == WINS:
            break
    kinds = "several readings", ("concealed kan", True), ("concealed kan", False)
    assert set(+met) == {*NAMES.values(), *kinds}


@pytest.mark.parametrize(
    ("hand", "tile", "situation", "expected"),
    [
        # Three chows and a closed wait lose to three pungs, of which the discard opens one.
        ("111222333m456p99s", "2m", {"riichi": True}, (2600, 2, 40)),
        ("111222333m456p99s", "4p", {"riichi": True}, (6400, 3, 50)),
        # The tile is read as two-sided for pinfu, but as an edge when pinfu is out of reach.
        ("12334599m456p789s", "3m", {}, (1000, 1, 30)),
        ("123345m99p456s [777z]", "3m", {}, (1000, 1, 30)),
        ("123345m999p456s11z", "3m", {"self_drawn": True}, (1500, 1, 40)),
        # A pair of a double wind has 4 fu: 20 + 10 + 8 + 4.
        ("234567m999p456s11z", "2m", {"riichi": True, "seat": "1z"}, (2400, 1, 50)),
        # 4 han and 30 fu is not rounded up to mangan.
        ("234m234p23456788s", "4m", {}, (7700, 4, 30)),
        ("234567m234p88s [456s]", "2m", {}, (1000, 1, 30)),
        # Ryanpeikou beats seven pairs.
        ("223344m556677p11z", "1z", {}, (5200, 3, 40)),
        # The thirteen-sided wait is not double, but different yakuman add up.
        ("119m19p19s1234567z", "1m", {}, (32000, 13, 0)),
        ("11122233344455z", "5z", {}, (96000, 39, 70)),
    ],
)
def test_scores_worked_out_from_the_rules(hand, tile, situation, expected):
    found = score(hand, tile, backend="native", **situation)
    assert (found.points, found.han, found.fu) == expected


def test_of_equal_readings_the_first_is_taken():
    # 111p 234p 44p, or 11p 123p 444p with a pung that the discard does not open.
    found = score("11123444p111s {1111m}", "1p", backend="native")
    assert found.reading == decompositions("11123444p111s {1111m}")[0]
    assert found.yaku == {"sanshoku_doukou": 2}


def test_whole_scores_are_those_of_the_model():
    for win, _ in islice(wins(seed=2), WINS // 100):
        ours = score.__wrapped__(win.hand, win.tile, backend="native", **win.situation)
        theirs = score(win.hand, win.tile, backend="cpsat", **win.situation)
        assert (ours, repr(ours)) == (theirs, repr(theirs)), win
        assert ours is None or str(ours.reading) == str(theirs.reading), win


def outcome(question, *arguments, **keywords):
    try:
        found = question(*arguments, **keywords)
    except (InputError, TypeError) as error:
        return type(error), str(error)
    return type(found), found, repr(found)


@pytest.mark.parametrize(
    "text", ["234567m234p45688s", "234567m234p88s {4444s}", "234567m234p88s [456s]"]
)
def test_the_way_in_takes_just_the_situations_that_python_does(text):
    hand, taken = Hand(text), Counter()
    extras = [extra for size in range(4) for extra in combinations(EXTRAS, size)]
    for extra, self_drawn, riichi, seat in product(extras, *[(False, True)] * 2, ("1z", "3z")):
        given = {"extra": extra, "self_drawn": self_drawn, "riichi": riichi, "seat": seat}
        expected = outcome(score.__wrapped__, hand, "7m", **given)
        refused = expected[0] is InputError
        found = outcome(only_native, hand, "7m", **given)
        assert found[1] == ("handed back" if refused else expected[1]), given
        taken[refused] += 1
    assert taken[True] > taken[False] >= 10


ODD_VALUES = {
    "tile": ["0p", "0m", "8z", "0z", "5P", "五筒", "", "11m", 4, None, *TILES[::3]],
    "self_drawn": [0, 1, 2, None, "yes"],
    "riichi": [True, 1, None],
    "seat": ["5z", "1m", "East", 27, None, Tile("4z")],
    "round": ["7z", "0z", "東", Tile("2z")],
    "indicators": [
        *["", "1m", "0p", "123456m", "1111m2222p333s", "[123m]", "1", "\ud800", None, 3],
        *[Tile("1z"), ["1m", "x"], ["11m"], TILES, TILES[:5], TILES[:6], [0] * 34, {"1m"}],
    ],
    "extra": ["haitei", "", ["riichi"], ["houtei"] * 2, {"houtei"}, [None], [""], None],
    "rules": [RIICHI, Rules(), MCR, None],
    "backend": ["auto", "native", "dfs", None],
    "time_limit": [None, 5, -1],
    "colour": [1],
}


def spoilt_hand(rng, text):
    """Perhaps too short or too long, or with a fifth copy or a second red five."""
    hand, wide = Hand(text), Rules(size=17, fifth_copy=True)
    first, last = hand.tiles[0], hand.tiles[-1]
    ways = [text.replace("5", "0", 1).replace("5", "0", 1), f"{text} [777z]", f"{first}{text}"]
    ways += [str(hand.discard(last)), str(hand.discard(last).draw(first, rules=wide))]
    try:
        return Hand(rng.choice(ways), rules=wide)
    except InputError:
        return text


def test_odd_calls_end_as_they_would_in_python():
    rng, refused = Random(1), []
    for win, _ in islice(wins(seed=3), WINS // 2):
        hand = spoilt_hand(rng, win.hand) if rng.random() < 0.3 else Hand(win.hand)
        hand = rng.choice([hand, hand, str(hand), str(hand)[1:]])
        given = {"tile": win.tile, **win.situation}
        for name in rng.sample(list(ODD_VALUES), rng.choice([0, 1, 1])):
            given[name] = rng.choice(ODD_VALUES[name])
        if rng.random() < 0.2:  # Perhaps a fifth copy, or one that chankan rules out.
            given["indicators"] = [rng.choice(Hand(win.hand).tiles)] * rng.choice([1, 2, 6, 11])
        tile = given.pop("tile")
        expected = outcome(score.__wrapped__, hand, tile, **given)
        assert outcome(score, hand, tile, **given) == expected, (hand, tile, given)
        refused.append(expected[0] is InputError)
    assert 0.3 < sum(refused) / len(refused) < 0.8


@pytest.mark.parametrize("spelling", [Hand, str])
def test_red_fives_and_concealed_kans_are_never_lost(spelling):
    found = score(spelling("406m222789p55s {0555p}"), "4m", self_drawn=True)
    assert found.yaku == {"tsumo": 1, "aka_dora": 2}
    assert str(found.reading).endswith("{0555p}")
    assert len(found.hand.reds) == 2


def test_the_score_and_the_function_are_ordinary():
    found = only_native(Hand("234m406p789s11z {7777z}"), "4m")
    again = pickle.loads(pickle.dumps(found))
    assert (again, hash(again), repr(again)) == (found, hash(found), repr(found))
    assert pickle.loads(pickle.dumps(score)) is score
    shown, plain = (pydoc.plain(pydoc.render_doc(f)) for f in (score, score.__wrapped__))
    assert shown.splitlines()[1:] == plain.splitlines()[1:]
