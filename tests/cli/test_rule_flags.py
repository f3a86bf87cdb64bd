from argparse import ArgumentParser

import pytest

from meldpath import lianliankan, mahjong
from meldpath.cli.arguments import Options
from meldpath.cli.rule_flags import flag_for, rule_flags
from meldpath.core.hand_rules import PRESETS
from meldpath.core.rule_fields import descriptions
from tests.helpers import answer, meldpath, refusal
from tests.oracles.boards import clears

COMMANDS = {
    mahjong.Rules: ["waits", "hand", "explain", "design", "export"],
    lianliankan.Rules: ["link", "moves", "clear", "deal"],
}


def parsed(line, rules_type=mahjong.Rules):
    presets = PRESETS if rules_type is mahjong.Rules else None
    rule_flags(rules_type, presets)(parser := ArgumentParser())
    return parser.parse_args(line.split(), Options()).rules


@pytest.mark.parametrize(
    ("rules_type", "command"), [(kind, name) for kind in COMMANDS for name in COMMANDS[kind]]
)
def test_every_rule_has_its_flag_on_every_command(rules_type, command):
    words = meldpath(command, "--help").stdout
    for name, rule in descriptions(rules_type).items():
        assert (rule.other_flag or flag_for(name)) in words


def test_flags_become_rules():
    assert parsed("") == mahjong.RIICHI
    assert parsed("--standard") == mahjong.STANDARD
    assert parsed("--no-count-melded") == mahjong.Rules(count_melded=False)
    assert parsed("--outside --max-turns none", lianliankan.Rules) == lianliankan.Rules(
        outside=True, max_turns=None
    )


def test_a_single_rule_changes_a_preset_wherever_it_stands():
    expected = mahjong.Rules(seven_pairs="any", thirteen_orphans=False)
    assert parsed("--seven-pairs any --standard") == expected
    assert parsed("--standard --seven-pairs any") == expected


@pytest.mark.parametrize(
    ("line", "solvable"),
    [
        ("--gravity left board", True),
        ("--gravity right", False),  # From standard input, though a file has this name.
        ("--gravity board", False),
        ("--gravity ./right", True),
        ("--gravity --json", False),
    ],
)
def test_a_direction_is_always_a_direction_and_a_file_a_file(line, solvable, tmp_path):
    rows = ((1, 2, 3, 5), (1, 2, 4, 6), (5, 3, 6, 4))
    assert clears(rows, lianliankan.Rules(gravity="left"))
    assert not clears(rows, lianliankan.Rules(gravity="down"))
    assert not clears(rows, lianliankan.Rules(gravity="right"))
    board = str(lianliankan.Board(rows))
    (tmp_path / "board").write_text(board)
    (tmp_path / "right").write_text("a a")
    found = answer("clear", *line.split(), stdin=board, cwd=tmp_path)
    assert found["solvable"] == solvable


@pytest.mark.parametrize(
    ("line", "blamed"),
    [
        ("clear --gravity sideways b.txt", "choice: 'sideways'"),
        ("clear --gravity to-middle", "choice: 'to-middle'"),
        ("clear --gravity missing.txt", "missing.txt: "),
        ("deal --gravity 3 3", "9 cells"),
        ("generate --gravity clear --family none", "family"),
    ],
)
def test_the_word_at_fault_is_blamed(line, blamed):
    assert blamed in refusal(line)
