from math import comb

import numpy as np
import pytest

from meldpath import InputError
from meldpath.mahjong import TAIWANESE, THREE_PLAYER, Rules, batch


def test_each_kind_is_held_as_often_as_the_wall_makes_it():
    n = 200_000
    hands = batch.deal(n, 14, seed=3)
    assert set(hands.sum(axis=1).tolist()) == {14}
    for held in range(5):
        fair = comb(4, held) * comb(132, 14 - held) / comb(136, 14)
        errors = ((hands == held).mean(axis=0) - fair) / np.sqrt(fair * (1 - fair) / n)
        assert np.abs(errors).max() < 5
    assert len({hand.tobytes() for hand in hands}) > n - 10


def test_a_seed_fixes_the_hands():
    first = batch.deal(9, seed=1)
    assert (first == batch.deal(9, seed=np.int64(1))).all()
    assert all((first != batch.deal(9, seed=seed)).any() for seed in (2, -1, None))


def test_the_rules_give_the_wall():
    assert not batch.deal(500, rules=THREE_PLAYER)[:, 1:8].any()
    assert batch.deal(1, 17, rules=TAIWANESE).sum() == 17
    assert batch.deal(2, 8, rules=Rules(tiles="19m"))[:, [0, 8]].tolist() == [[4, 4], [4, 4]]
    assert batch.shanten(batch.deal(0)).shape == (0,)


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ((-1,), "number of hands"),
        ((10**9,), "100,000,000"),
        ((1, 15), "1 to 14"),
        ((1, 13, "a"), "seed"),
    ],
)
def test_bad_input_is_named(arguments, words):
    with pytest.raises(InputError, match=words):
        batch.deal(*arguments)
