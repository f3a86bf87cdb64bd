import _thread
import json
import pickle
import sys
import threading
from collections import Counter
from functools import cache
from math import comb, sqrt
from random import Random

import pandas as pd
import pytest

from meldpath import InputError, SolveTimeout, mahjong
from meldpath.core import progress
from meldpath.crosscheck.inputs.generators import random_hand
from meldpath.mahjong import (
    MCR,
    STANDARD,
    TAIWANESE,
    THREE_PLAYER,
    TILES,
    Hand,
    Rules,
    chance,
    chances,
)
from meldpath.solvers.native import chance as native
from tests.helpers import HIDE_NATIVE, python

BACKENDS = "native", "dfs", "graph"
TWO_WAYS = "3445m2345p234679s"
HOPELESS = {"hand": "1479m2589p369s12345z", "draws": 18, "rules": Rules(size=17, jokers="7z")}


def by_tile(found):
    return {str(discard.tile): discard.chance for discard in found}


@pytest.mark.parametrize("backend", BACKENDS)
@pytest.mark.parametrize(
    ("hand", "seen", "rules", "good", "wall"),
    [
        ("23m456p789s11155z", "", Rules(), 8, 123),
        ("23m456p789s11155z", "111m9p", Rules(), 5, 119),
        ("23m55z", "11114444m", Rules(), 0, 124),
        ("23m55z [111m] {4444m}", "", Rules(), 1, 125),
        ("23p55z", "", THREE_PLAYER, 8, 104),
        ("23m55z", "", Rules(jokers="7z"), 12, 132),
        ("1111m", "", Rules(fifth_copy=True), 0, 132),
    ],
)
def test_a_ready_hand_wins_unless_every_draw_misses(hand, seen, rules, good, wall, backend):
    for draws in (0, 1, 7, wall - good, wall):
        expected = 1 - comb(wall - good, draws) / comb(wall, draws)
        found = chance(hand, draws, seen, rules=rules, backend=backend)
        assert found == pytest.approx(expected, abs=1e-12)
        assert 0 <= found <= 1
    assert chance(hand, 0, seen, until="ready", rules=rules, backend=backend) == 1


@pytest.mark.parametrize("backend", BACKENDS)
def test_two_steps_by_hand(backend):
    # Each of 12 tiles pairs an honour. Only a third copy of one then helps, and so on.
    assert chance("1234z", 2, backend=backend) == 0
    assert chance("1234z", 3, backend=backend) == pytest.approx(
        12 / 132 * (2 / 131 * 3 / 130 + 6 / 131 * 4 / 130)
    )
    assert chance("1234z", 2, until="ready", backend=backend) == pytest.approx(12 / 132 * 8 / 131)


@pytest.mark.parametrize("backend", BACKENDS)
def test_a_winning_hand_must_discard_and_may_draw_the_tile_back(backend):
    assert by_tile(chances("55z", 1, backend=backend)) == {"5z": pytest.approx(2 / 134)}


def test_the_widest_discard_need_not_win_most():
    found = chances(TWO_WAYS, 12)
    assert [(str(d.tile), d.shanten, round(d.chance, 3)) for d in found[:3]] == [
        ("4m", 1, 0.308),
        ("9s", 1, 0.286),
        ("2p", 1, 0.232),
    ]


def test_equal_chances_are_in_the_same_order_on_every_backend():
    orders = [[d.tile for d in chances("2m2p2s11z", 9, backend=backend)] for backend in BACKENDS]
    assert orders == [list(map(mahjong.Tile, ["2m", "2p", "2s", "1z"]))] * 3


@pytest.mark.parametrize(
    "rules",
    [Rules(), STANDARD, Rules(seven_pairs="any"), MCR, THREE_PLAYER, TAIWANESE, Rules(jokers="5p")],
    ids=repr,
)
def test_the_search_agrees_with_the_graph(rules):
    rng, tried = Random(1), 0
    while tried < 6:
        hand = random_hand(rng, rules.size - 1, melds=tried % 2, rules=rules)
        until = ("win", "ready")[tried % 3 == 0]
        if mahjong.shanten(hand, rules=rules) != (1 if rules.wild else 2):
            continue
        tried += 1
        seen = [tile for tile in rules.kinds if str(tile)[0] in "28" and not hand.counts[tile]]
        how = {"seen": () if hand.melds else seen * 3, "until": until, "rules": rules}
        expected = chance(hand, 9, backend="graph", **how)
        assert chance(hand, 9, backend="native", **how) == pytest.approx(expected, abs=1e-12)


@pytest.mark.parametrize("hand", ["1122m3344p5567s17z", "159m19p19s1234456z", "1357m2p"])
def test_special_forms_and_short_hands(hand):
    expected = by_tile(chances(hand, 8, "4z", backend="graph"))
    for backend in BACKENDS[: 2 if len(hand) < 10 else 1]:
        assert by_tile(chances(hand, 8, "4z", backend=backend)) == pytest.approx(
            expected, abs=1e-12
        )


def test_simulated_play_wins_as_often():
    """With a real wall, and the discards that `chances` advises."""
    start, seen, draws, games = Hand("3445m2345p23467s"), Hand("58s", rules=None).tiles, 14, 20_000
    wall = list((Counter(TILES * 4) - Counter([*start.tiles, *seen])).elements())
    useful = cache(mahjong.useful_tiles)
    rng, wins = Random(0), 0

    @cache
    def after(hand, tile):
        full = hand.draw(tile)
        ready = [d.tile for d in chances(full, 1, seen) if d.shanten == 0]
        return full.discard(ready[0]) if ready and not mahjong.is_win(full) else None

    for _ in range(games):
        hand = start
        for tile in rng.sample(wall, draws):
            if hand and tile in useful(hand):
                hand = after(hand, tile)
        wins += hand is None
    expected = chance(start, draws, seen)
    assert abs(wins / games - expected) < 4 * sqrt(expected * (1 - expected) / games)


def test_a_memo_that_forgets_gives_the_same_answer(monkeypatch):
    expected = chances("13337m166p45679s6z", 10)
    monkeypatch.setattr(native, "MEMO_BYTES", 5_000)
    assert chances("13337m166p45679s6z", 10) == expected


@pytest.mark.parametrize("backend", BACKENDS)
def test_a_hand_too_far_for_its_time_limit_times_out(backend):
    with pytest.raises(SolveTimeout):
        chance(**HOPELESS, backend=backend, time_limit=0.1)


def test_too_few_draws_need_no_search():
    assert chance(**HOPELESS | {"draws": 5}, time_limit=60) == 0


@pytest.mark.usefixtures("children_hear_ctrl_c")
def test_ctrl_c_stops_it():
    threading.Timer(0.3, _thread.interrupt_main).start()
    with pytest.raises(KeyboardInterrupt):
        chance(**HOPELESS, time_limit=60)


@pytest.mark.parametrize("on_terminal", [True, False])
def test_a_long_run_shows_progress_only_on_a_terminal(on_terminal, monkeypatch, capsys):
    monkeypatch.setattr(progress, "_QUIET_SECONDS", 0)
    monkeypatch.setattr(sys.stderr, "isatty", lambda: on_terminal)
    reach = progress.Progress.reach

    def reach_and_stop(self, done):
        reach(self, done)
        raise KeyboardInterrupt

    monkeypatch.setattr(progress.Progress, "reach", reach_and_stop)
    with pytest.raises(KeyboardInterrupt):
        chance(**HOPELESS, time_limit=60)
    assert ("%|" in capsys.readouterr().err) == on_terminal


def test_results_are_plain_and_name_their_model():
    one, each = chance("23m55z", 3), chances("239m55z", 3, until="ready")
    assert json.loads(json.dumps(one)) == float(str(one)) == pd.Series([one]).sum() == one
    assert pd.DataFrame(each.rows).iloc[0].to_dict() == {"tile": "9m", "shanten": 0, "chance": 1}
    for result in (one, each):
        again = pickle.loads(pickle.dumps(result))
        assert (again, repr(again)) == (result, repr(result))
        assert "no opponents" in result.assumes
        assert result.assumes in result._repr_html_()
    assert repr(each).startswith("Chance to be ready within 3 draws")


@pytest.mark.parametrize("backend", BACKENDS)
@pytest.mark.parametrize(
    ("hand", "how", "words"),
    [
        ("239m55z", {}, "discard one first"),
        ("23m55z", {"draws": -1}, "draws must be a whole number"),
        ("23m55z", {"draws": "1m"}, "draws must be a whole number"),
        ("23m55z", {"draws": 133}, "only 132 tiles"),
        ("23m55z", {"until": "tenpai"}, "win, ready"),
        ("23m55z", {"seen": "555z"}, "fifth copy of 5z"),
        ("23m55z", {"time_limit": -1}, "time limit"),
        ("1111z", {"rules": Rules(tiles="1z"), "draws": 0}, "no winning hand"),
    ],
)
def test_bad_input_is_named(hand, how, words, backend):
    with pytest.raises(InputError, match=words):
        chance(hand, **{"draws": 3} | how, backend=backend)


def test_it_all_works_without_the_native_module():
    code = """from meldpath.mahjong import *
print(round(chances("139m55z", 4)[0].chance, 12), improvements("13m55z"))
print(batch.deal(50, seed=-1).tolist())
"""
    with_it, without = python(code), python(HIDE_NATIVE + code)
    assert with_it.stdout == without.stdout != ""
    assert "slower dfs" in without.stderr
