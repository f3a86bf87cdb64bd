import pytest

from meldpath.mahjong import STANDARD
from meldpath.models import HandModel, ShantenModel
from tests.helpers import names


def test_an_added_constraint_is_kept_from_solve_to_solve():
    model = HandModel("111222333m55z")
    assert len(model.decompositions()) == 2
    model.cp.add(sum(model.chow.values()) == 0)
    assert [str(r) for r in model.decompositions()] == ["111m 222m 333m 55z"]
    model.cp.add(model.pung["1m"] == 0)
    assert (model.is_win(), model.decompositions()) == (False, ())


def test_waits_follow_added_constraints():
    model = HandModel("2223m")
    assert names(model.waits()) == "1m 3m 4m"
    model.cp.add(sum(model.chow.values()) == 0)
    assert names(model.waits()) == "3m"


@pytest.mark.parametrize(
    ("group", "hand"),
    [
        ("add_balance", "123m56z"),
        ("add_group_counts", "1122m5566z"),
    ],
)
def test_each_group_of_constraints_rules_something_out(group, hand):
    loosened = type("Loosened", (HandModel,), {group: lambda self: None})
    assert not HandModel(hand, rules=STANDARD).is_win()
    assert loosened(hand, rules=STANDARD).is_win()


def test_a_target_must_take_some_form():
    loosened = type("Loosened", (ShantenModel,), {"add_one_form": lambda self: None})
    assert (ShantenModel("147m15z").shanten(), loosened("147m15z").shanten()) == (2, -1)


def test_the_copy_limit_rules_out_a_fifth_copy():
    loosened = type("Loosened", (HandModel,), {"add_copy_limit": lambda self: None})
    assert (names(HandModel("1111m").waits()), names(loosened("1111m").waits())) == ("", "1m")


def test_the_distance_to_a_target_of_your_own():
    model = ShantenModel("123m55z")
    assert model.shanten() == -1
    model.cp.add(sum(model.chow.values()) == 0)
    assert model.shanten() == 1
    model.cp.add(sum(model.pung.values()) == 0)
    assert (model.shanten(), model.nearest()) == (None, None)
