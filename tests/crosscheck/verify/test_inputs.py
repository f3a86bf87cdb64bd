"""A new rule fails these until some generated input is decided by it."""

import pytest

from meldpath import lianliankan, mahjong
from meldpath.core.rule_fields import descriptions
from meldpath.crosscheck.questions import QUESTIONS
from meldpath.crosscheck.verify import inputs, shards
from meldpath.crosscheck.verify.rivals import RIVALS


def asked(names, rival_name):
    for shard in shards.plan():
        if shard.question in names and shard.rival == rival_name:
            question = QUESTIONS[shard.question]
            rival = next(rival for rival in RIVALS[shard.question] if rival.name == rival_name)
            for args, rules in shards.inputs_of(shard, question, rival):
                yield question, args, rules


def undecided(wanted, cases, setting):
    """Those of `wanted` on which no case's answer depends."""
    left = set(wanted)
    for question, args, rules in cases:
        for name in descriptions(type(rules)):
            if setting(rules, name) in left and inputs.decides(question, args, rules, name):
                left.remove(setting(rules, name))
        if not left:
            break
    return left


@pytest.mark.parametrize(
    ("plain", "questions"),
    [(mahjong.RIICHI, ("waits", "shanten")), (lianliankan.CLASSIC, ("find_path", "clear"))],
)
def test_every_sample_of_every_rule_decides_some_answer_of_plain_dfs(plain, questions):
    every = inputs.settings(plain, descriptions(type(plain)))
    settings = {(name, getattr(rules, name)) for name, rules in every}
    settings.discard(("size", 8))  # A smaller size only refuses the larger hands.
    cases = asked(questions, "dfs")
    assert undecided(settings, cases, lambda rules, name: (name, getattr(rules, name))) == set()


@pytest.mark.parametrize(
    ("rival", "questions", "rules"),
    [
        ("cpsat", ("waits", "shanten", "useful_tiles"), descriptions(mahjong.Rules)),
        ("cpsat", ("clear",), descriptions(lianliankan.Rules)),
        ("graph", ("find_path",), {"max_turns", "outside"}),
        ("CircuitModel", ("find_path",), {"max_turns", "outside"}),
        ("GravityModel", ("clear",), descriptions(lianliankan.Rules)),
    ],
)
def test_every_rule_decides_some_answer_of_its_model(rival, questions, rules):
    assert undecided(rules, asked(questions, rival), lambda rules, name: name) == set()
