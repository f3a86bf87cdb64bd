from collections import Counter
from itertools import combinations, combinations_with_replacement

import pytest

from meldpath import mahjong
from meldpath.crosscheck.questions.cores import can_match, core_fault
from meldpath.mahjong import Hand, Rules, Tile
from tests.oracles import hands as oracle


@pytest.mark.parametrize("how", [{}, {"jokers": "1z"}, {"fifth_copy": True}])
def test_against_every_winning_hand_of_a_small_set(how):
    rules = Rules(tiles="123m1z", **how)

    def hands(size):
        for tiles in combinations_with_replacement(rules.kinds, size):
            if rules.fifth_copy or max(Counter(tiles).values()) <= 4:
                yield Hand(tiles, rules=rules)

    wins = [hand for hand in hands(5) if oracle.readings(hand.counts, rules)]
    for hand in hands(5):
        for kinds in combinations(rules.kinds, 2):
            matched = any(all(win.counts[t] == hand.counts[t] for t in kinds) for win in wins)
            assert can_match(hand, kinds, rules) == matched


@pytest.mark.parametrize(
    ("hand", "core", "words"),
    [
        ("123m56z", "5z", None),  # One 5z is in no group.
        ("123m56z", "56z", "not minimal"),
        ("123m56z", "1m", "no conflict"),
        ("123m56z", "", "empty"),
        ("123m5z", "", None),  # It may draw a 5z.
        ("1m567z", "5z", "no conflict"),
        ("1m567z", "56z", None),
        ("123m456p789s11156z", "5z", "no conflict"),  # The thirteen orphans have one 5z.
    ],
)
def test_cores(hand, core, words):
    tiles = [Tile(rank + core[-1]) for rank in core[:-1]]
    fault = core_fault(Hand(hand), tiles, mahjong.RIICHI)
    assert words in fault if words else fault is None
