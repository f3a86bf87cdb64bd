"""The files beside this one were written by the releases that their folders name."""

import json
import pickle
from pathlib import Path

import pytest

from meldpath import lianliankan, mahjong
from tests.helpers import meldpath, names
from tests.stored.make import VALUES

FOLDERS = sorted(path.parent for path in Path(__file__).parent.glob("*/tile.pickle"))
each_release = pytest.mark.parametrize("folder", FOLDERS, ids=lambda folder: folder.name)


def opened(folder, name):
    return pickle.loads((folder / f"{name}.pickle").read_bytes())


@each_release
@pytest.mark.parametrize("name", sorted(VALUES.keys() - {"report", "explanation"}))
def test_a_stored_value_is_the_value_made_today(folder, name):
    stored, fresh = opened(folder, name), VALUES[name]()
    assert (stored, hash(stored), repr(stored)) == (fresh, hash(fresh), repr(fresh))
    assert pickle.loads(pickle.dumps(stored)) == fresh


@each_release
def test_stored_values_still_answer_and_draw(folder):
    hand = opened(folder, "hand")
    assert names(mahjong.waits(hand)) == "5p"
    assert mahjong.is_win(hand.draw("5p"))
    assert not mahjong.is_win("11223344556677z", rules=opened(folder, "hand_rules"))
    fallen = lianliankan.play([[1, 2], [3, 3]], (1, 0), (1, 1), rules=opened(folder, "board_rules"))
    assert fallen.rows == ((0, 0), (1, 2))
    assert sorted(opened(folder, "board").labels.values()) == ["fox", "owl"]
    readings = opened(folder, "readings")
    assert [reading.jokers for reading in readings] == [(), ()]
    for value in (hand, *readings, opened(folder, "path"), opened(folder, "clearing")):
        assert value._repr_svg_().startswith("<svg")


@each_release
def test_a_stored_explanation_and_report_keep_what_they_said(folder):
    explanation = opened(folder, "explanation")
    assert (explanation.wins, len(explanation.drop)) == (False, 1)
    assert "457s11z does not win" in explanation.text
    report = opened(folder, "report")
    assert (report.passed, report.failure.expected, report.failure.actual) == (False, True, False)
    assert mahjong.is_win(*report.failure.args)
    assert "is_win" in str(report)
    assert "is_win" in report._repr_html_()


@each_release
@pytest.mark.parametrize(
    ("output", "verdict"), [("expected.txt", "agree"), ("actual.txt", "wrong-answer")]
)
def test_a_saved_failure_replays(folder, output, verdict):
    saved = folder / "saved"
    problem = json.loads((saved / "report.json").read_text())["problem"]
    files = "--input", saved / "input.txt", "--output", saved / output
    assert json.loads(meldpath("check", problem, *files, "--json").stdout)["verdict"] == verdict
