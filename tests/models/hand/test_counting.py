import pytest

from meldpath.mahjong import Hand, Rules
from meldpath.models.hand.counting import surely_more_readings
from tests.oracles import hands as oracle


@pytest.mark.parametrize(
    "text", ["111222333m444555666p55z", "123m456p777z11s", "22m33p44s77z", "19m19p1s777z"]
)
def test_with_few_splits_the_bound_is_the_number_of_readings(text):
    rules = Rules(jokers="7z", size=20)
    hand = Hand(text, rules=rules)
    readings = len(oracle.readings(hand.counts, rules))
    assert not surely_more_readings(hand, rules, readings)
    assert surely_more_readings(hand, rules, readings - 1) == (readings > 0)
