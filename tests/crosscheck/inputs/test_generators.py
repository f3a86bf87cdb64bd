from itertools import islice
from random import Random

import numpy as np
import pytest

from meldpath import InputError, crosscheck, lianliankan, mahjong
from meldpath.core.hand import as_hand
from meldpath.core.rule_fields import descriptions
from meldpath.crosscheck.questions import QUESTIONS
from meldpath.crosscheck.verify.inputs import decides, settings, some_rules

GENERATORS = crosscheck.hands, crosscheck.links, crosscheck.boards


@pytest.mark.parametrize("generator", GENERATORS)
def test_a_seed_fixes_the_inputs(generator):
    first = list(generator(9, seed=1))
    assert first == list(generator(9, seed=np.int64(1))) != list(generator(9, seed=2))
    with pytest.raises(InputError, match="seed"):
        generator(9, seed=[1])


def test_hands_are_legal_under_any_rules():
    rng = Random(0)
    for seed in range(150):
        rules = some_rules(rng, mahjong.RIICHI, descriptions(mahjong.Rules))
        size = rules.size - rng.choice([0, 1, 3, 4])
        for hand in crosscheck.hands(5, size=size, melds=seed % 2, seed=seed, rules=rules):
            assert as_hand(hand, rules) is hand
            assert seed % 2 or len(hand.tiles) == size


@pytest.mark.parametrize(
    "rules",
    [
        mahjong.THREE_PLAYER,
        mahjong.TAIWANESE,
        mahjong.MCR,
        mahjong.Rules(size=128),
        mahjong.Rules(size=2),
        mahjong.Rules(jokers="123m", size=32),
        mahjong.Rules(tiles="123456789s"),
        mahjong.Rules(tiles="1z", fifth_copy=True, jokers="1z", size=17),
    ],
)
def test_hands_are_near_a_win_under_the_rules(rules):
    hands = crosscheck.hands(60, size=rules.size, rules=rules)
    wins = sum(mahjong.is_win(hand, rules=rules) for hand in hands)
    assert wins >= 5
    assert wins < 60 or len(rules.kinds) == 1


@pytest.mark.parametrize(
    ("how", "words"),
    [
        ({"size": 16}, "from 1 to 14"),
        ({"size": 12}, r"3n\+1"),
        ({"rules": mahjong.Rules(tiles="123m")}, "too small"),
        ({"rules": lianliankan.CLASSIC}, "mahjong.Rules"),
    ],
)
def test_hands_that_cannot_be_made(how, words):
    with pytest.raises(InputError, match=words):
        list(crosscheck.hands(1, **how))


SETTINGS = [
    pytest.param(rules, name, id=f"{name}={getattr(rules, name)}")
    for plain in (mahjong.RIICHI, lianliankan.CLASSIC)
    for name, rules in settings(plain, descriptions(type(plain)))
]


@pytest.mark.parametrize(("rules", "name"), SETTINGS)
def test_the_inputs_of_a_check_tell_each_rule_from_its_default(rules, name):
    """A new rule fails this until the generators make an input that it decides."""
    if getattr(rules, "size", 14) < 14:
        # A smaller size changes no answer. It only refuses the larger hands.
        assert len(next(QUESTIONS["is_win"].seeded(rules, 0)).args[0].tiles) == rules.size
        return
    names = ("waits", "shanten") if isinstance(rules, mahjong.Rules) else ("find_path", "clear")
    cases = (
        (QUESTIONS[question], case.args)
        for question in names
        for case in islice(QUESTIONS[question].seeded(rules, 0, name == "count_melded"), 500)
    )
    assert any(decides(question, args, rules, name) for question, args in cases)


@pytest.mark.parametrize("turns", [0, 1, 3, 6, 10])
def test_some_links_need_just_the_turns_allowed_and_some_one_more(turns):
    rules = lianliankan.Rules(max_turns=turns)
    links = crosscheck.links(12, family="turn-limit", rules=rules)
    any_turns = lianliankan.Rules(max_turns=None)
    needed = {lianliankan.find_path(*link, rules=any_turns).turns for link in links}
    assert needed == {turns, turns + 1}


def test_only_one_family_holds_five_of_a_tile():
    def most_copies(**how):
        hands = crosscheck.hands(300, rules=mahjong.Rules(fifth_copy=True), **how)
        return max(max(hand.counts) for hand in hands)

    assert most_copies() == 4 < most_copies(family="fifth-copy")

    def counts_a_fifth_copy(hand):
        assert max(hand.counts) <= 4
        return mahjong.waits(hand, rules=rules)

    rules = mahjong.Rules(fifth_copy=True)
    assert crosscheck.check(counts_a_fifth_copy, mahjong.waits, rules=rules)
    assert not crosscheck.check(mahjong.waits, mahjong.waits, rules=rules)  # The rule still tells.
