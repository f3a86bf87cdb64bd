"""Set MELDPATH_AIMS to a number of random hands for a longer comparison with brute force."""

import os
from collections import Counter
from itertools import islice
from random import Random

import pytest

from meldpath import InputError, SolveTimeout
from meldpath.mahjong import MCR, TILES, Hand, is_win
from meldpath.mahjong.scoring import aims
from meldpath.models.scoring.aim import AimModel
from meldpath.models.scoring.yaku import SUITS, Yaku
from tests.oracles.aims import distances
from tests.oracles.wins import wins


def random_hands(n):
    """Deals, and wins that have lost a tile, which often have melds."""
    rng = Random(0)
    for win, _ in islice(wins(7), n):
        hand = Hand(win.hand)
        if len(hand.melds) == 4 or rng.random() < 0.3:
            yield Hand(
                [TILES[piece // 4] for piece in rng.sample(range(136), rng.choice([13, 14]))]
            )
        else:
            yield hand.discard(rng.choice(hand.tiles))


HANDS = ["1111m2346p88s1255z", "2245m177z [678s] {3333z}", "11m35p [999s] [222z] [5555z]"]


@pytest.mark.parametrize(
    "hand", [*map(Hand, HANDS), *random_hands(int(os.environ.get("MELDPATH_AIMS", 0)))], ids=str
)
def test_each_distance_is_that_of_brute_force(hand):
    found = aims(hand, seat="3z", round="2z")
    shanten = {name: aim.shanten for name, aim in found.items() if not name.endswith("kantsu")}
    assert shanten == distances(hand, seat=29, round=28)
    assert [row["shanten"] for row in found.rows] == sorted(aim.shanten for aim in found.values())

    held = Counter([*hand.tiles, *(tile for meld in hand.melds for tile in meld.tiles)])
    for aim in found.values():
        target = Counter(tile for group in aim.reading.groups for tile in group.tiles)
        assert (target - held).total() == aim.shanten + 1
        assert max(target.values()) <= 4
        if not any(group.kind == "kan" for group in aim.reading.groups):
            assert is_win(str(aim.reading))


@pytest.mark.parametrize(
    ("hand", "name", "shanten"),
    [
        ("123m55z [1111p] [2222s] {7777z}", "sankantsu", -1),
        ("123m55z [1111p] [2222s] [777z]", "sankantsu", 0),  # The fourth 7z is added.
        ("123m57z [1111p] [2222s] [777z]", "sankantsu", 0),  # It is held, and the pair is not.
        ("111m55z [1111p] [2222s] {7777z}", "suukantsu", 0),
        ("1111m2222p3333s4z", "sankantsu", 3),  # Two tiles for a meld, or one, and the pair.
        ("55z [123m] [1111p] [2222s] {7777z}", "suukantsu", None),
        ("55z [123m] [111m] [2222s] {7777z}", "sankantsu", None),  # The chow has the fourth 1m.
    ],
)
def test_a_kan_needs_all_four_of_its_tiles(hand, name, shanten):
    aim = AimModel(hand, name).aim()
    assert (aim and aim.shanten) == shanten


def test_a_house_rule_is_an_aim_too():
    def sanrenkou(hand):
        return hand.any_of(hand.pungs(suit[i : i + 3]) == 3 for suit in SUITS for i in range(7))

    class House(AimModel):
        definitions = AimModel.definitions | {"sanrenkou": Yaku(sanrenkou, 2, 2)}

    assert House("2233344m567p999s", "sanrenkou").aim().shanten == 1


def test_what_cannot_be_aimed_for_is_refused():
    with pytest.raises(InputError, match="needs 13 or 14"):
        aims("23m55z")
    with pytest.raises(InputError, match="no MCR scoring"):
        aims(HANDS[0], rules=MCR)
    with pytest.raises(InputError, match="seat must be a wind"):
        aims(HANDS[0], seat="5z")
    with pytest.raises(InputError, match=r"must be one of tanyao.*pinfu"):
        AimModel(HANDS[0], "pinfu")
    with pytest.raises(SolveTimeout):
        aims(HANDS[0], time_limit=0)
