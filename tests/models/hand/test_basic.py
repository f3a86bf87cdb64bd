import inspect
from random import Random

import nbformat

from meldpath import mahjong, models
from meldpath.crosscheck.inputs.generators import random_hand
from meldpath.mahjong import STANDARD
from meldpath.models.hand.basic import hand_model
from tests.helpers import ROOT
from tests.oracles import hands as oracle


def test_it_has_one_solution_for_each_reading_of_the_other_models_and_of_brute_force():
    rng = Random(0)
    hands = [random_hand(rng, rng.choice([5, 8, 14, 14]), rules=STANDARD) for _ in range(40)]
    hands += map(mahjong.Hand, ["11122233344455m", "11112222333344m", "89m1p11z", "123z11m"])
    counted = set()
    for hand in hands:
        readings = len(models.solutions(*hand_model(hand)))
        assert readings == len(oracle.readings(hand.counts, STANDARD))
        assert readings == len(models.HandModel(hand, rules=STANDARD).decompositions())
        for rival in models.SlotModel, models.TableModel, models.AutomatonModel:
            assert rival(hand).is_win() == (readings > 0)
        counted.add(readings)
    assert counted >= {0, 1, 4}


def test_lesson_two_builds_it():
    lesson = nbformat.read(ROOT / "notebooks/02-integer-variables.ipynb", as_version=4)
    _, body = inspect.getsource(hand_model).split("\n", 1)
    assert any(f"def hand_model(hand):\n{body}" in cell.source for cell in lesson.cells)
