"""The hand model under jokers, another set, another size, the knitted forms and fifth copies."""

from dataclasses import replace
from random import Random

import pytest

from meldpath import InputError, mahjong
from meldpath.crosscheck.inputs.generators import random_hand
from meldpath.mahjong import MCR, RIICHI, STANDARD, TILES, Hand, Rules
from meldpath.models import HandModel, ShantenModel
from tests.helpers import names
from tests.oracles import hands as oracle

RED = Rules(jokers="7z")


def concealed_groups(reading):
    groups = [group for group in reading.groups if not group.called]
    return sorted(tuple(tile.index for tile in group.tiles) for group in groups)


def some_rules(rng, sets, sizes):
    tiles = rng.choice(sets)
    wild = rng.sample(Rules(tiles=tiles).kinds, rng.choice([0, 1, 1, 2]))
    return Rules(
        tiles=tiles,
        jokers=wild,
        size=rng.choice(sizes),
        seven_pairs=rng.choice(["distinct", "any", "off"]),
        knitted=rng.random() < 0.5,
        fifth_copy=rng.random() < 0.4,
        count_melded=rng.random() < 0.7,
    )


@pytest.mark.parametrize("seed", range(40))
def test_readings_and_waits_match_brute_force(seed):
    rng = Random(seed)
    rules = some_rules(rng, [None, None, "123456m19p19s1234z"], [8, 14, 14, 14, 17])
    hand = random_hand(rng, rules.size, melds=True, rules=rules)
    while sum(hand.counts[t] for t in rules.wild) > 2:  # Or the brute force is slow.
        hand = random_hand(rng, rules.size, melds=True, rules=rules)
    readings = mahjong.decompositions(hand, rules=rules, backend="cpsat")
    assert sorted(map(concealed_groups, readings)) == oracle.readings(hand.counts, rules)
    waiting = hand.discard(max(hand.tiles, key=lambda tile: tile in rules.wild))
    waits = HandModel(waiting, rules=rules).waits()
    assert [tile.index for tile in waits] == oracle.waits(waiting, rules)


@pytest.mark.parametrize("seed", range(24))
def test_shanten_and_useful_tiles_match_brute_force(seed):
    rng = Random(seed)
    rules = some_rules(rng, ["1234m1z", "139m12z", "56p7z"], [8, 11, 14])
    hand = random_hand(rng, min(rules.size - 1, 3 * len(rules.kinds) + 1), melds=True, rules=rules)
    model = ShantenModel(hand, rules=rules)
    assert model.shanten() == oracle.shanten(hand, rules)
    assert [tile.index for tile in model.useful_tiles()] == oracle.useful_tiles(hand, rules)


@pytest.mark.parametrize(
    ("hand", "rules", "forms"),
    [
        ("258m369p147s33377z", MCR, ["knitted_straight"]),
        ("258m369p147s77z [333z]", MCR, ["knitted_straight"]),
        ("258m258p147s33377z", MCR, []),  # Two suits share a run.
        ("123456789m33377z", MCR, ["standard"]),  # One suit has every run.
        ("25m369p14s1234567z", MCR, ["honours_and_knitted"]),
        ("26m369p14s1234567z", MCR, []),
        ("25m369p14s1234566z", MCR, []),
        ("25m369p14s1234567z", RIICHI, []),
        ("258m369p147s33377z", replace(MCR, size=17), []),
        ("25m369p14s1234566z", replace(MCR, jokers="6z"), ["honours_and_knitted"] * 6),
        ("19m19p19s12345677z", MCR, ["thirteen_orphans"]),
    ],
)
def test_the_knitted_forms(hand, rules, forms):
    assert [reading.form for reading in HandModel(hand, rules=rules).decompositions()] == forms


def test_a_reading_says_what_its_jokers_stand_for():
    readings = HandModel("23m557z", rules=RED).decompositions()
    assert [names(reading.jokers) for reading in readings] == ["1m", "4m"]
    (itself,) = HandModel("77z", rules=replace(RED, tiles="7z")).decompositions()
    assert names(itself.jokers) == "7z 7z"


def test_a_joker_may_be_a_fifth_copy_but_a_draw_may_not():
    assert names(HandModel("2222p", rules=RED).waits()) == "7z"
    assert names(HandModel("2222p", rules=replace(RED, fifth_copy=True)).waits()) == "2p 7z"


def test_six_equal_tiles_are_three_of_any_seven_pairs():
    hand = "1111m1144p1144s77z"
    readings = HandModel(hand, rules=replace(RED, seven_pairs="any")).decompositions()
    assert "1m 1m" in [names(reading.jokers) for reading in readings]
    assert not HandModel(hand, rules=RED).is_win()


def test_the_tile_set_rules_out_a_wait():
    rules = Rules(tiles="123m5z")
    loosened = type("Loosened", (HandModel,), {"add_tile_set": lambda self: None})
    assert names(HandModel("23m55z", rules=rules).waits()) == "1m"
    assert names(loosened("23m55z", rules=rules).waits()) == "1m 4m"


def test_too_many_readings_are_refused(monkeypatch):
    with pytest.raises(InputError, match="more than 10,000 readings"):
        mahjong.decompositions("11m555566667777z", rules=Rules(jokers="567z"), backend="cpsat")
    monkeypatch.setattr("meldpath.models.hand.counts.MAX_READINGS", 34)
    assert len(HandModel("77z", rules=RED).decompositions()) == 34
    with pytest.raises(InputError, match="readings"):
        HandModel("123m77z", rules=RED).decompositions()


def test_the_largest_hand():
    rules = Rules(size=128)
    hand = Hand.from_counts([4] * 27 + [3] * 6 + [1], rules=rules)
    assert names(HandModel(hand, rules=rules).waits()) == "7z"
    assert ShantenModel(hand, rules=rules).shanten() == 0


def test_the_default_model_pays_nothing_for_the_other_rules():
    model = HandModel("123m456p789s11122z")
    assert len(model.cp.proto.variables) == 34 + 21 + 34 + 13 + 3
    assert len(model.cp.proto.constraints) == 1 + 3 + 13 + 34 + 34
    assert list(model.form) == ["standard", "seven_pairs", "thirteen_orphans"]


def test_a_subclass_may_use_the_names_of_a_rule_that_is_off():
    class Wild(HandModel):
        def add_balance(self):
            self.add_jokers(mahjong.Tile("7z"))

        def add_jokers(self, joker):
            self.joker, self.knit = joker, None
            self.wild = self.variables("wild", TILES, 4)
            self.cp.add(sum(self.wild.values()) == self.held(joker))
            for t in TILES:
                self.cp.add(self.used(t) == (0 if t == joker else self.held(t)) + self.wild[t])

    assert [str(r) for r in Wild("13m557z", rules=STANDARD).decompositions()] == ["123m 55z"]


def test_a_subclass_may_add_a_form_of_its_own():
    class AnyTwo(HandModel):
        def add_one_form(self):
            self.form["knitted_straight"] = self.cp.new_bool_var("own")
            super().add_one_form()

        def add_group_counts(self):
            standard, _, _, own = self.form.values()
            self.cp.add(sum(self.pair.values()) == standard)
            self.cp.add(sum(self.single.values()) == 2 * own)

    assert (AnyTwo("19m").is_win(), AnyTwo("18m").is_win()) == (True, False)


def test_a_subclass_that_replaces_the_balance_still_has_jokers():
    class Own(HandModel):
        def add_balance(self):
            for t in TILES:
                self.cp.add(self.used(t) == self.held(t))

    assert (Own("13m557z", rules=RED).is_win(), Own("13m557z").is_win()) == (True, False)
