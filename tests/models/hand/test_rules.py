"""The hand model under jokers, another set, another size, the knitted forms and fifth copies."""

from dataclasses import replace
from random import Random

import pytest

from meldpath import InputError, mahjong
from meldpath.crosscheck.inputs.generators import random_hand
from meldpath.mahjong import MCR, RIICHI, STANDARD, TILES, Hand, Rules
from meldpath.models import HandModel, ShantenModel
from meldpath.models.hand.counts import Form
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


def test_the_tile_set_rules_out_a_chow_that_leaves_it():
    rules = Rules(tiles="12m5z")
    loosened = type("Loosened", (ShantenModel,), {"add_tile_set": lambda self: None})
    assert ShantenModel("12m55z", rules=rules).shanten() == 1
    assert loosened("12m55z", rules=rules).shanten() == -1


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


def stems(model):
    """The sorts of variable and of constraint that a model has."""
    named = [*model.cp.proto.variables, *model.cp.proto.constraints]
    return {item.name.partition("[")[0] for item in named}


PLAIN = {"standard", "pung", "chow", "pair", "one_form", "melds", "pairs", "balance"}
BARE = replace(STANDARD, fifth_copy=True)
ORPHANS = {"thirteen_orphans", "thirteen_orphans_has", "thirteen_orphans_has_no_other"}
KNITS = {"knitted_straight", "honours_and_knitted", "run", "knit", "one_run", "one_suit", "knits"}


@pytest.mark.parametrize(
    ("rule", "added"),
    [
        ({}, set()),
        ({"seven_pairs": "distinct"}, {"seven_pairs"}),
        ({"thirteen_orphans": True}, ORPHANS | {"single", "singles"}),
        ({"knitted": True}, KNITS | {"single", "singles", "knit_is_run", "in_run"}),
        ({"jokers": "7z"}, {"joker", "wild", "jokers", "places", "always_wild"}),
        ({"fifth_copy": False}, {"copy_limit"}),
        ({"tiles": "123m456p789s12z"}, {"not_in_set"}),
        ({"size": 17, "seven_pairs": "any", "thirteen_orphans": True, "knitted": True}, set()),
    ],
)
def test_only_a_rule_that_is_on_adds_variables_and_constraints(rule, added):
    model = HandModel("123m456p789s11122z", rules=replace(BARE, **rule))
    assert stems(model) == PLAIN | added
    assert vars(model).keys() == vars(HandModel("11m", rules=BARE)).keys()


def test_a_small_set_has_a_small_model():
    model = HandModel("123m55z", rules=Rules(tiles="1234m5z"))
    assert len(model.cp.proto.variables) == 1 + 5 + 4 + 5  # The form, pungs, chows and pairs.
    assert model.pung["9p"] == model.chow["5z"] == 0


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


@pytest.mark.parametrize(
    ("row", "wins", "loses"),
    [
        (Form(melds=2, pairs=4), "123m456p11223344z", "123m456p11223345z"),
        (Form(singles=14), "1358m2469p137s125z", "1358m2469p137s115z"),
        (Form(pairs=2, singles=10, kinds=TILES[:12]), "11223456789m123p", "11223456789m124p"),
        (Form(pairs=5, singles=4, kinds=TILES[27:]), "11122233445567z", "1m1122334455667z"),
    ],
)
def test_a_new_form_is_a_new_row(row, wins, loses):
    class Own(HandModel):
        forms = HandModel.forms | {"own": row}

    assert not HandModel(wins).is_win()
    assert {reading.form for reading in Own(wins).decompositions()} == {"own"}
    assert not Own(loses).is_win()


def test_a_subclass_that_replaces_the_balance_still_has_jokers():
    class Own(HandModel):
        def add_balance(self):
            for t in TILES:
                self.cp.add(self.used(t) == self.held(t))

    assert (Own("13m557z", rules=RED).is_win(), Own("13m557z").is_win()) == (True, False)
