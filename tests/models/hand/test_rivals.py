from functools import partial
from itertools import combinations_with_replacement
from random import Random

import pytest

from meldpath import InputError
from meldpath.crosscheck.inputs.generators import random_hand
from meldpath.mahjong import RIICHI, Hand, Rules
from meldpath.models import AutomatonModel, SlotModel, TableModel, solutions, solve
from meldpath.models.hand.table import finished
from tests.helpers import names
from tests.oracles import hands as oracle

RIVALS = [SlotModel, partial(SlotModel, break_symmetry=False), TableModel, AutomatonModel]
plain = partial(Rules, seven_pairs="off", thirteen_orphans=False)


def without(model, group):
    return type("Loosened", (model,), {group: lambda self: None})


@pytest.mark.parametrize("seed", range(24))
def test_wins_and_waits_match_brute_force(seed):
    rng = Random(seed)
    rules = plain(
        size=rng.choice([5, 14, 14, 17]),
        tiles=rng.choice([None, None, "1234689m456p157z"]),
        fifth_copy=rng.random() < 0.3,
        count_melded=rng.random() < 0.7,
    )
    hand = random_hand(rng, rules.size, melds=True, rules=rules)
    waiting = hand.discard(rng.choice(hand.tiles))
    for rival in RIVALS:
        assert rival(hand, rules=rules).is_win() == bool(oracle.readings(hand.counts, rules))
        waits = rival(waiting, rules=rules).waits()
        assert [tile.index for tile in waits] == oracle.waits(waiting, rules)


@pytest.mark.parametrize("rival", RIVALS)
def test_chows_stay_in_a_numbered_suit_and_copies_run_out(rival):
    assert not any(rival(hand).is_win() for hand in ["89m1p55z", "9s12z55z", "123z55m"])
    assert names(rival("1111m").waits()) == ""
    assert names(rival("1111m", rules=plain(fifth_copy=True)).waits()) == "1m"
    assert names(rival("13m55z [2222m]").waits()) == ""
    assert names(rival("13m55z [2222m]", rules=plain(count_melded=False)).waits()) == "2m"


@pytest.mark.parametrize(
    ("model", "group", "hand"),
    [
        (SlotModel, "add_hand", "124m55z"),
        (SlotModel, "add_balance", "124m55z"),
        (TableModel, "add_tables", "124m55z"),
        (TableModel, "add_one_pair", "11m22p33s55z"),
        (AutomatonModel, "add_winning", "124m55z"),
    ],
)
def test_each_group_of_constraints_rules_something_out(model, group, hand):
    assert model("123m55z").is_win()
    assert not model(hand).is_win()
    assert without(model, group)(hand).is_win()


def test_channelling_ties_a_slot_to_its_meld():
    for model, possible in (SlotModel, False), (without(SlotModel, "add_channelling"), True):
        slots = model("777z55m")
        assert slots.is_win()
        slots.cp.add(slots.slot[0] == 0)  # The lowest meld is 111m.
        assert slots.is_win() == possible


def test_the_slots_ask_for_one_pair():
    """With the hand left open, nothing else does."""
    open_hand = without(SlotModel, "add_hand")
    for model, possible in (open_hand, False), (without(open_hand, "add_one_pair"), True):
        slots = model("55z")
        slots.cp.add(sum(slots.count.values()) == 4)
        assert (solve(slots.cp) is not None) == possible


def test_symmetry_breaking_leaves_one_solution_for_each_reading():
    hand = "111222333m456p55z"  # Three pungs, or three equal chows.
    ordered, unordered = SlotModel(hand), SlotModel(hand, break_symmetry=False)
    assert len(solutions(ordered.cp, ordered.slot)) == 2
    assert len(solutions(unordered.cp, unordered.slot)) == 4 * 3 * 2 + 4


@pytest.mark.parametrize("size", [2, 3, 4, 5, 6])
@pytest.mark.parametrize(("first", "ranks"), [(0, 9), (27, 7)])
def test_a_table_holds_just_the_finished_suits(first, ranks, size):
    tiles = combinations_with_replacement(range(ranks), size)
    shapes = [tuple(map(some.count, range(ranks))) for some in tiles]
    legal = [shape for shape in shapes if max(shape) <= 4]
    expected = {shape for shape in legal if oracle.suit_readings(first, shape)}
    assert set(finished(size, first == 0, 4)) == expected


def test_a_table_that_would_be_too_large_says_so():
    rules = plain(size=62, fifth_copy=True)
    hand = Hand.from_counts([62] + [0] * 33, rules=rules)
    assert AutomatonModel(hand, rules=rules).is_win()
    with pytest.raises(InputError, match="too large"):
        TableModel(hand, rules=rules)


@pytest.mark.parametrize("rival", RIVALS)
def test_other_rules_are_refused_by_name(rival):
    lacking = {"seven_pairs": RIICHI, "jokers": plain(jokers="7z"), "knitted": plain(knitted=True)}
    for name, rules in lacking.items():
        with pytest.raises(InputError, match=name):
            rival("123m55z", rules=rules)
    assert rival("123m55z", rules=Rules(size=17)).is_win()  # No special form wins at that size.
