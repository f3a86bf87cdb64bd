import pytest

from meldpath.mahjong import Hand, Rules
from meldpath.models import HandModel
from meldpath.models.hand.counting import lower_bounds, surely_more_readings
from tests.oracles import hands as oracle


@pytest.mark.parametrize(
    ("text", "size"),
    [
        ("111222333m444555666p55z", 20),
        ("123m456p777z11s", 14),
        ("112233m4455p6s777z", 14),
        ("19m19p1s777z", 14),
    ],
)
def test_the_last_bound_is_the_number_of_readings(text, size):
    rules = Rules(jokers="7z", size=size)
    hand = Hand(text, rules=rules)
    readings = len(oracle.readings(hand.counts, rules))
    assert max(lower_bounds(HandModel(hand, rules=rules))) == readings
    assert not surely_more_readings(hand, rules, readings)


def test_a_hand_is_past_the_limit_only_by_all_of_its_splits():
    rules = Rules(jokers="4z5z6z7z")
    assert surely_more_readings(Hand("13m118p444455556z"), rules, 10_000)
