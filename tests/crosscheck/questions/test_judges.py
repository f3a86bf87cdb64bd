import json

import numpy as np
import pandas as pd
import pytest

from meldpath import lianliankan, mahjong
from meldpath.crosscheck import check
from meldpath.crosscheck.questions import QUESTIONS
from meldpath.crosscheck.questions.question import Trial

NAMES = [str(tile) for tile in mahjong.TILES]
READY = "23m55z"  # It waits on 1m and 4m.
MASK = [index in (0, 3) for index in range(34)]
ROUND = [[1, 2, 1], [0, 0, 0]], (0, 0), (0, 2)
NESTED = [[1, 2, 2, 1]]
INNER, OUTER = [[0, 1], [0, 2]], [[0, 0], [0, 3]]


def fault(name, given, answer):
    question = QUESTIONS[name]
    args = question.read(given, question.rules)
    return question.fault(
        Trial(args, question.rules, question.answer(args, question.rules), answer)
    )


@pytest.mark.parametrize("name", QUESTIONS)
def test_every_question_passes_itself_and_fails_a_constant(name):
    question = QUESTIONS[name].function
    assert check(question, question, cases=2).passed
    assert not check(lambda *_: "nonsense", question, cases=1).passed


@pytest.mark.parametrize(
    ("name", "given", "answer"),
    [
        ("is_win", "55z", 1),
        ("is_win", "55z", np.True_),
        ("is_win", "56z", 0),
        ("is_win", "56z", None),
        ("shanten", READY, np.int8(0)),
        ("shanten", READY, 0.0),
        ("waits", READY, "41m"),
        ("waits", READY, {"4m", "1m"}),
        ("waits", READY, [3, 0]),
        ("waits", READY, np.array([0, 3])),
        ("waits", READY, np.array(MASK)),
        ("waits", READY, [int(chosen) for chosen in MASK]),
        ("waits", READY, pd.Series(MASK, NAMES)[::-1]),
        ("waits", READY, pd.Series(NAMES)[MASK]),
        ("waits", READY, pd.Series(range(34))[MASK]),
        ("waits", READY, pd.Series({"4m": 4, "1m": 4})),
        ("waits", READY, pd.Index(["1m", "4m"])),
        ("waits", "12m45z", None),
        ("useful_tiles", READY, json.loads('{"0": 4, "3": 4}')),
        ("useful_tiles", READY, [["1m", 4], [3, 4]]),
        ("useful_tiles", "1m", pd.Series([3], [0])),
        ("useful_tiles", READY, pd.DataFrame({"copies": [4, 4], "tile": ["4m", "1m"]})),
        ("decompositions", "123m55z", ["55z 123m"]),
        ("decompositions", "55z [123m]", [[[31, 31]]]),
        ("decompositions", "55z [123m]", [["123m", "55z"]]),
        ("decompositions", "56z", None),
        ("decompositions", "55z", ["55z (joker as 5z)"]),
        ("discards", "239m55z", pd.DataFrame(mahjong.discards("239m55z").rows)[::-1]),
        ("batch.is_win", ["55z", "56z"], pd.Series([False, True], [1, 0])),
        ("find_path", ROUND, 1),
        ("find_path", ROUND, [[0, 0], [1, 0], [1, 2], [0, 2]]),
        ("find_path", ROUND, [(1, 0), (1, 2)]),
        ("find_path", ROUND, np.array([[0, 0], [0, 0], [1, 0], [1, 1], [1, 2], [0, 2]])),
        ("find_path", ROUND, pd.DataFrame({"col": [0, 0, 2, 2], "row": [0, 1, 1, 0]})),
        ("find_path", (NESTED, (0, 0), (0, 3)), 0),
        ("find_path", (NESTED, (0, 0), (0, 3)), []),
        ("moves", NESTED, [INNER[::-1]]),
        ("moves", NESTED, np.array([[0, 1, 0, 2]])),
        ("moves", [[1, 2]], None),
        ("clear", NESTED, [INNER, OUTER]),
        ("clear", NESTED, True),
        ("clear", [[1, 2]], []),
        ("clear", [[0, 0]], []),
    ],
)
def test_a_right_answer_in_an_ordinary_form(name, given, answer):
    assert fault(name, given, answer) is None


@pytest.mark.parametrize(
    ("name", "given", "answer", "words"),
    [
        ("is_win", "56z", True, "this hand should not win"),
        ("is_win", "55z", None, "this hand should win"),
        ("is_win", "55z", 2, "expected True or False"),
        ("is_win", "55z", "false", "expected True or False"),
        ("shanten", READY, 1, "this hand's shanten is 0"),
        ("shanten", READY, 0.5, "whole number"),
        ("shanten", READY, float("nan"), "not the form"),
        ("waits", READY, ["1m"], "lacks the wait 4m"),
        ("waits", READY, ["1m", "4m", "4m"], "the wait 4m more than once"),
        ("waits", READY, [0, 3, 6], "the wait 7m, which should not be there"),
        ("waits", READY, pd.Series(MASK, NAMES[::-1]), "should not be there"),
        ("waits", READY, True, "expected a list"),
        ("useful_tiles", READY, {"1m": 4, "4m": 3}, "3 copies of 4m, not 4"),
        ("useful_tiles", READY, {"1m": 4, "4m": 4, 3: 4}, "listed twice"),
        ("decompositions", "111222333m55z", ["111m 222m 333m 55z"], "lacks the reading 123m"),
        ("discards", "11m", [("1m", 1, {"1m": 2})], "after discarding 1m, the shanten is 0"),
        ("batch.is_win", ["55z", "56z"], pd.Series([True, False], [1, 0]), "in row 0"),
        ("find_path", ([[1, 1]], (0, 0), (0, 1)), (), "as its two ends"),
        ("find_path", ROUND, [(0, 0), (0, 2)], "crosses (0, 1)"),
        ("find_path", ROUND, [(0, 0), (1, 2), (0, 2)], "jumps"),
        ("find_path", ROUND, [(0, 0), (1, 0), (1, 2)], "must run from"),
        ("find_path", ROUND, [(0, 0), (10**15, 0), (0, 2)], "jumps"),
        ("find_path", ([[1, 0]], (0, 0), (0, 0)), True, "does not link to itself"),
        ("find_path", ([[1, 1], [0, 0]], (0, 0), (0, 1)), [(1, 0), (1, 1)], "the best has 0 turns"),
        ("moves", NESTED, [INNER, OUTER], "((0, 0), (0, 3)), which should not be there"),
        ("clear", NESTED, [OUTER, INNER], "move 1"),
        ("clear", NESTED, [], "this board can be cleared"),
        ("clear", NESTED, {"moves": 2}, "not the form"),
    ],
)
def test_a_wrong_answer_is_told_in_the_puzzles_words(name, given, answer, words):
    assert words in fault(name, given, answer)


def test_the_cells_of_a_path_may_be_iterators():
    def lazily(*link):
        return [map(int, cell) for cell in lianliankan.find_path(*link).cells]

    assert check(lazily, lianliankan.find_path, inputs=[ROUND])


def test_a_reference_for_a_variant_overrules_the_referee():
    def ring(*link):
        return lianliankan.find_path(*link, rules=lianliankan.SHISEN_SHO)

    assert check(ring, lianliankan.find_path, reference=ring, cases=100)
    assert not check(ring, lianliankan.find_path, cases=100)


def test_every_public_question_is_described():
    modules = mahjong, mahjong.batch, lianliankan, lianliankan.batch
    public = [getattr(module, name) for module in modules for name in module.__all__]
    functions = {item for item in public if callable(item) and not isinstance(item, type)}
    described = {question.function for question in QUESTIONS.values()}
    assert functions - described == {mahjong.batch.tiles}  # It only names the tiles of a mask.
