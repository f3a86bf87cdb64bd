import pytest

from meldpath import lianliankan, mahjong
from meldpath.cli.rule_flags import flag_for, rule_flags, rules_from, with_bare_flags_filled
from meldpath.core.hand_rules import PRESETS
from meldpath.core.rule_fields import descriptions
from tests.helpers import meldpath

COMMANDS = {
    mahjong.Rules: ["waits", "hand", "explain", "design", "export"],
    lianliankan.Rules: ["link", "moves", "clear", "deal"],
}


def parsed(line, rules_type=mahjong.Rules):
    presets = PRESETS if rules_type is mahjong.Rules else None
    return rules_from(rule_flags(rules_type, presets).parse_args(line.split()))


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
    ("given", "filled"),
    [
        ("--gravity left board", "--gravity left board"),
        ("--gravity Left", "--gravity Left"),
        ("--gravity to-middle board", "--gravity to-middle board"),
        ("--gravity up", "--gravity=down up"),
        ("--gravity left.txt", "--gravity=down left.txt"),
        ("--gravity missing.txt", "--gravity=down missing.txt"),
        ("--gravity 4 4", "--gravity=down 4 4"),
        ("--gravity clear", "--gravity=down clear"),
        ("--gravity --outside", "--gravity=down --outside"),
    ],
)
def test_gravity_takes_a_way_even_misspelt_and_never_a_file(given, filled, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "up").touch()
    assert with_bare_flags_filled(given.split(), lianliankan.Rules) == filled.split()
