"""Set MELDPATH_MODEL_WINS=2000 to compare that many wins with the `mahjong` package."""

import os
import pickle
from itertools import islice

import pytest

from meldpath import models
from meldpath.models.scoring.score import ScoreModel
from meldpath.models.scoring.yaku import SUITS, Yaku
from tests.oracles.wins import wins


def test_it_agrees_with_the_mahjong_package_on_wins_that_show_every_yaku():
    in_a_row = int(os.environ.get("MELDPATH_MODEL_WINS", 40))
    shown = set()
    for number, (win, verdict) in enumerate(islice(wins(), max(2000, in_a_row))):
        worth = set(verdict.yaku.items()) if verdict else set()
        if number >= in_a_row and worth <= shown:
            continue
        shown |= worth
        model = ScoreModel(win.hand, win.tile, **win.situation)
        found = model.score()
        assert (found and (found.points, found.payments, found.han, found.fu)) == (
            verdict and verdict[:4]
        ), win
        if found and found.yaku != verdict.yaku:  # Then the package chose another of a tie.
            for name, counts in model.yaku.items():
                model.cp.add(counts == (name in verdict.yaku))
            other = model.score()
            assert (other.yaku, other.fu) == (verdict.yaku, verdict.fu), win
            assert found.reading < other.reading
    assert {name for name, _ in shown} == {*ScoreModel.definitions, "dora", "aka_dora"}


@pytest.mark.parametrize(
    ("hand", "tile", "situation", "expected"),
    [
        # The tile may fill a closed wait or a two-sided one. Pinfu is worth more than 2 fu.
        ("123345m456p789s99p", "3m", {}, (1000, 1, 30)),
        # With no pinfu to be had, the edge wait lifts 40 fu to 50.
        ("123345m999p555s88s", "3m", {"riichi": True}, (1600, 1, 50)),
        ("234m456p789s11z [234s]", "2m", {"extra": "houtei", "round": "3z"}, (1000, 1, 30)),
        # A pair of the double wind has 4 fu: 30 + 8 + 4.
        ("234m456p999s11z567s", "2m", {"riichi": True, "seat": "1z"}, (2400, 1, 50)),
        # Four han and 30 fu is not rounded up to a mangan.
        ("223344m567p34588s", "2m", {"riichi": True}, (7700, 4, 30)),
        # A pung that another's tile completes is open: toitoi and sanankou, and no suuankou.
        ("111m333p555777s22z", "1m", {}, (8000, 4, 50)),
        ("22z [1111m] [9999m] [1111p] [9999p]", "2z", {}, (32000, 13, 90)),
        ("111222333444z55z", "5z", {"self_drawn": True, "seat": "1z", "extra": "tenhou"},
         (192000, 52, 60)),
    ],
)  # fmt: skip
def test_scores_worked_out_from_the_rules(hand, tile, situation, expected):
    found = ScoreModel(hand, tile, **situation).score()
    assert (found.points, found.han, found.fu) == expected


def test_dora_are_no_yaku():
    assert ScoreModel("123m406p789s11z [234s]", "1m", indicators="1m").score() is None


def test_the_objective_is_the_points_and_the_literals_say_what_counts():
    model = ScoreModel("112233m789p11s999s", "1s", riichi=True)
    best = models.solve(model)
    counted = {name for name, x in model.yaku.items() if best.value(x)}
    assert counted == {"riichi", "iipeikou", "junchan"}
    assert (best.objective_value, best.value(model.han), best.value(model.fu)) == (8000, 5, 40)


def test_a_house_rule_is_a_new_row():
    def sanrenkou(hand):
        return hand.any_of(hand.pungs(suit[i : i + 3]) == 3 for suit in SUITS for i in range(7))

    class House(ScoreModel):
        definitions = ScoreModel.definitions | {"sanrenkou": Yaku(sanrenkou, 2, 2)}

    class NoOpenTanyao(ScoreModel):
        closed_only = ScoreModel.definitions["tanyao"]._replace(open_han=0)
        definitions = ScoreModel.definitions | {"tanyao": closed_only}

    win = "222333m678p55s [444m]", "5s"
    assert House(*win).score().yaku == {"tanyao": 1, "sanrenkou": 2}
    assert ScoreModel(*win).score().yaku == {"tanyao": 1}
    assert NoOpenTanyao(*win).score() is None


def test_a_score_is_a_value():
    found = ScoreModel("234m406p789s11z {7777z}", "4m").score()
    copy = pickle.loads(pickle.dumps(found))
    assert (copy, hash(copy), repr(copy)) == (found, hash(found), repr(found))
