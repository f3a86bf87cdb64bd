import json
from dataclasses import replace
from itertools import islice

import pytest

from meldpath import InputError, cli, crosscheck, mahjong, models
from meldpath.classroom import Exercise
from meldpath.crosscheck.questions import QUESTIONS
from meldpath.solvers.choice import HAVE_NATIVE

needs_native = pytest.mark.skipif(not HAVE_NATIVE, reason="too slow by the model")
KAN = "234m406p789s11z {7777z}"


@needs_native
def test_the_seeded_wins_show_every_yaku():
    question = QUESTIONS["score"]
    cases = islice(question.seeded(question.rules, 0), 3000)
    scores = [question.answer(case.args, question.rules) for case in cases]
    shown = {name for score in scores if score for name in score.yaku}
    assert shown == {*models.ScoreModel.definitions, "dora", "aka_dora"}
    assert None in scores


@pytest.mark.parametrize(
    "form",
    [
        lambda found: found and found.points,
        lambda found: found.points if found else 0,
        lambda found: found and {"points": found.points, "payments": found.payments[::-1]},
    ],
)
def test_an_answer_may_take_any_ordinary_form(form):
    def mine(hand, tile, **situation):
        return form(mahjong.score(hand, tile, **situation))

    assert crosscheck.check(mine, mahjong.score, cases=12, time_limit=None).passed


@needs_native
def test_a_fault_is_shrunk_to_the_part_of_the_situation_that_it_needs():
    def no_dora(hand, tile, *, indicators, **situation):
        return mahjong.score(hand, tile, **situation)

    _, _, situation = crosscheck.check(no_dora, mahjong.score).failure.args
    assert len(situation["indicators"]) == 1
    assert situation["extra"] == ()


def test_wrong_fu_are_found_even_where_the_points_are_right():
    def mine(*win, **situation):
        return replace(mahjong.score(*win, **situation), fu=30)

    inputs = [(KAN, "4m", {"self_drawn": True, "riichi": True})]
    assert "fu 30" in crosscheck.check(mine, mahjong.score, inputs=inputs).failure.reason
    with pytest.raises(InputError, match=r"input 1: .*winning tile"):
        crosscheck.check(mine, mahjong.score, inputs=[KAN])


@needs_native
@pytest.mark.parametrize(("red_five", "status"), [("0", 0), ("5", 1)])
def test_a_program_that_loses_the_red_fives_is_caught(red_five, status, tmp_path, capsys):
    assert cli.main(["generate", "score", "--cases", "30"]) == 0
    lines, answers = capsys.readouterr().out, []
    for win in map(json.loads, lines.splitlines()):
        del win["counts"], win["melds"], win["reds"], win["expected"]
        found = mahjong.score(**win | {"hand": win["hand"].replace("0", red_five)})
        answers.append(json.dumps(found and {"points": found.points, "han": found.han}))
    (tmp_path / "in").write_text(lines)
    (tmp_path / "out").write_text("\n".join(answers))
    files = ["--input", str(tmp_path / "in"), "--output", str(tmp_path / "out")]
    assert cli.main(["check", "score", *files]) == status


def test_a_line_whose_fields_disagree_is_refused(tmp_path, capsys):
    (tmp_path / "in").write_text(json.dumps({"hand": KAN, "tile": "4m", "reds": 0}))
    (tmp_path / "out").write_text("null")
    files = ["--input", str(tmp_path / "in"), "--output", str(tmp_path / "out")]
    assert cli.main(["check", "score", *files]) == 2
    assert 'line 1: "reds" does not agree' in capsys.readouterr().err


def test_an_exercise_passes_the_situation_on():
    exercise = Exercise("Score", mahjong.score, cases=20)
    assert exercise.check(lambda hand, tile, **situation: mahjong.score(hand, tile, **situation))
    assert not exercise.check(lambda hand, tile, **situation: mahjong.score(hand, tile))
