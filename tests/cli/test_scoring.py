import json
from xml.etree import ElementTree

import pytest

from meldpath import cli
from tests.lab.programs import gecode, glpk

WIN = ["234m406p789s11z {7777z}", "--tile", "4m", "--self-drawn", "--riichi"]


@pytest.fixture
def run(capsys):
    def printed(*arguments, status=0):
        assert cli.main(list(map(str, arguments))) == status
        out, err = capsys.readouterr()
        return err if status else out

    return printed


def test_each_flag_reaches_the_score(run):
    flags = "--seat 1z --round 3z --indicators 3m --indicators 6z --extra rinshan --json"
    assert json.loads(run("score", *WIN, *flags.split())) == {
        "hand": "234m406p789s11z {7777z}",
        "tile": "4m",
        "wins": True,
        "points": 24000,
        "payments": [8000, 8000, 8000],
        "han": 10,
        "fu": 60,
        "yaku": {"tsumo": 1, "riichi": 1, "rinshan": 1, "chun": 1, "dora": 5, "aka_dora": 1},
        "reading": {"form": "standard", "groups": ["234m", "456p", "789s", "11z", "{7777z}"]},
    }
    assert "bakaze" in run("score", "123m456p789s11333z", "--tile=1m", "--round=3z")


def test_the_picture_shows_the_reading_its_yaku_and_its_fu(run, tmp_path):
    assert "8000 points (4000 + 2000 + 2000)" in run("score", *WIN, "--svg", tmp_path / "win.svg")
    picture = ElementTree.parse(tmp_path / "win.svg")
    words = " ".join(element.text for element in picture.iterfind(".//{*}text"))
    for shown in "4 han 60 fu", "1 han: chun", "concealed kan", "red 5p", "drawn":
        assert shown in words


@pytest.mark.parametrize(
    ("hand", "wins", "cause"),
    [("123m456p789s11z [234s]", True, "no yaku"), ("123m456p789s12z [234s]", False, "not win")],
)
def test_no_score_is_an_answer_with_its_cause(hand, wins, cause, run):
    assert cause in run("score", hand, "--tile", "1m")
    data = json.loads(run("score", hand, "--tile", "1m", "--json"))
    assert (data["wins"], data["points"]) == (wins, None)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["score", WIN[0]], "as in --tile 5m"),
        (["score", *WIN, "--mcr"], "no MCR scoring"),
        (["score", *WIN, "--extra", "houtei"], "not self-drawn"),
        (["aims", WIN[0], "--taiwanese"], "no TAIWANESE scoring"),
        (["export", *WIN], "--model score"),
        (["export", *WIN, "--model", "score", "--jokers", "7z"], "no jokers rule"),
    ],
)
def test_what_is_refused(arguments, message, run):
    assert message in run(*arguments, status=2)


def test_aims_come_nearest_first(run):
    data = json.loads(run("aims", "23m33z [123p] [789s] [999s]", "--seat", "3z", "--json"))
    assert [(aim["yaku"], aim["shanten"]) for aim in data["aims"]][:2] == [
        ("chanta", 0),
        ("jikaze", 1),
    ]


def test_other_solvers_find_the_best_reading_of_the_exported_model(run, tmp_path):
    arguments = "export", "111222333m789p99s", "--tile", "9s", "--model", "score"
    (tmp_path / "score.lp").write_text(run(*arguments))
    assert glpk(tmp_path / "score.lp") == 8000  # Junchan and iipeikou, and not sanankou's 3200.
    best = gecode(run(*arguments, "--format", "minizinc"))[-1]
    assert (best["han"], best["fu"], best["junchan"]) == (4, 40, 1)
