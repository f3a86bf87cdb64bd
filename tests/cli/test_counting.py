import json
from xml.etree import ElementTree

import pytest

from meldpath.cli import main
from meldpath.mahjong import Hand, batch
from tests.helpers import meldpath


@pytest.fixture
def run(capfd):
    def run(line, status=0):
        assert main(line.split()) == status
        printed = capfd.readouterr()
        return printed.err if status else printed.out

    return run


def test_chance_takes_either_size_and_names_its_model(run):
    one = json.loads(run("chance 23m55z --draws 1 --seen 11m --json"))
    assert one["chance"] == pytest.approx(6 / 130)
    each = json.loads(run("chance 239m55z --draws 1 --backend graph --json"))
    assert each["discards"][0] == {"tile": "9m", "shanten": 0, "chance": pytest.approx(8 / 131)}
    assert one["assumes"] in run("chance 23m55z --draws 1")
    assert "be ready within 1 draw: 100.00%" in run("chance 23m55z --draws 1 --until ready")


def test_improvements(run):
    found = json.loads(run("improvements 13m55z --json"))
    assert found["copies"] == 4
    assert found["improvements"] == [{"draw": "4m", "left": 4, "discard": "1m", "copies": 8}]
    assert "no draw improves" in run("improvements 23m55z")


def test_census(run):
    found = json.loads(run("census --tiles 2 --tile-set 123z --json"))
    assert (found["hands"], found["deals"], found["rows"][0]["deals"]) == (6, 66, 18)


def test_dealt_hands_are_those_of_the_library_and_can_be_piped(run):
    expected = [str(Hand(counts)) for counts in batch.deal(3, 14, 5).tolist()]
    dealt = run("deal-hands 3 --tiles 14 --seed 5")
    assert dealt.split() == expected
    for lines in (
        run("deal-hands 3 --tiles 14 --seed 5 --json"),
        meldpath("hand", "--json", stdin=dealt).stdout,
    ):
        assert [json.loads(line)["hand"] for line in lines.splitlines()] == expected


@pytest.mark.parametrize(
    "line",
    [
        "chance 23m55z --draws 3",
        "chance 239m55z --draws 0",
        "improvements 13m55z",
        "census --tiles 2",
    ],
)
def test_each_draws_a_picture(line, run, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    run(f"{line} --svg out.svg")
    assert ElementTree.parse("out.svg").getroot().get("aria-label")


@pytest.mark.parametrize(
    ("line", "status", "words"),
    [
        ("census --mcr", 2, "no knitted rule"),
        ("chance 23m55z --draws 135", 2, "only 132 tiles"),
        ("chance 147m258p369s12345z --draws 18 --time-limit 0.01", 3, "out of time"),
    ],
)
def test_refusals(line, status, words, run):
    assert words in run(line, status)
