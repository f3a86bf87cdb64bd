import pickle
from collections import deque
from functools import partial
from itertools import count, permutations

import numpy as np
import pandas as pd
import pytest

from meldpath import InputError, lianliankan, mahjong, models
from meldpath.crosscheck import Report, check
from meldpath.mahjong import STANDARD, Hand
from tests.helpers import HIDE_NATIVE, python


def test_a_wrong_answer_is_shrunk():
    report = check(lambda hand: mahjong.waits(hand)[:1], mahjong.waits, cases=50)
    assert len(report.failure.args[0].tiles) == 4
    assert not report
    with pytest.raises(AssertionError, match="expected:"):
        report.require()


@pytest.mark.parametrize("rules", [mahjong.THREE_PLAYER, mahjong.TAIWANESE, mahjong.Rules(size=62)])
def test_shrinking_keeps_to_the_rules(rules):
    def first_wait(hand):
        return mahjong.waits(hand, rules=rules)[:1]

    failure = check(first_wait, mahjong.waits, rules=rules, cases=30).failure
    assert failure.raised is None
    assert len(failure.args[0].tiles) < rules.size - 1


def test_an_exception_is_shrunk():
    def fragile(board):
        if board.width > 2:
            raise KeyError("<b>wide</b>")
        return lianliankan.moves(board)

    report = check(fragile, lianliankan.moves, cases=20)
    assert report.failure.args[0].rows == ((0, 0, 0),)
    assert "KeyError" in report.failure.reason
    assert "in fragile" in report.failure.reason
    assert "<b>" not in report._repr_html_()


def test_a_solver_for_whole_hands_gets_a_whole_counterexample():
    def whole_only(hand):
        return mahjong.waits(hand, rules=STANDARD) if len(hand.tiles) == 13 else ()

    assert len(check(whole_only, mahjong.waits, cases=50).failure.args[0].tiles) == 13


def test_a_tile_that_links_to_itself_is_caught():
    def careless(board, a, b):
        return board[a[0]][a[1]] > 0 if a == b else lianliankan.find_path(board, a, b)

    report = check(careless, lianliankan.find_path, cases=100)
    assert report.failure.args == (lianliankan.Board([[1]]), (0, 0), (0, 0))
    assert [name for name, passed in report.families if not passed] == ["same-cell"]


def test_rules_and_inputs():
    standard = partial(mahjong.waits, rules=STANDARD)
    assert not check(standard, mahjong.waits, cases=50)
    assert check(standard, mahjong.waits, rules=STANDARD, cases=50, seed=np.int64(3))
    assert check(standard, mahjong.waits, inputs=["23m55z", Hand("1m")]).cases == 2


def test_any_function_is_a_question():
    assert check(lambda a, b: [a // b, np.int64(a % b)], divmod, inputs=[(7, 2), (9, 3)])
    assert check(lambda text: sorted(set(text)), set, inputs=["abca", "b"])
    assert check(lambda text: set(text) or None, set, inputs=["", "b"])
    assert check(
        lambda n: pd.Series({"b": 0.1 + 0.2, "a": n}), lambda n: {"a": n, "b": 0.3}, inputs=[1]
    )
    failure = check(lambda text: [*text], set, inputs=["ab", "aba"]).failure
    assert (failure.args, failure.reason) == (("aba",), "your answer has 'a' more than once")


@pytest.mark.parametrize(
    ("expected", "actual", "is_right"),
    [
        (0.0, 0.1 + 0.2 - 0.3, True),
        (3, 0.1 * 3 * 10, True),
        (1e-15, 3e-15, False),
        (1e12, 10**12 + 1, False),
        (1e30, 1e30 + 1e15, True),
        (1.5, 10**400, False),
        ([1, 2], deque([1, 2]), True),
        ([1, 2], {2, 1}, True),
        ([(2, 1), (1, 2)], {(1, 2), (2, 1)}, True),
        ((1, 3, 0, 2), {0, 1, 2, 3}, False),
    ],
)
def test_what_counts_as_the_same_answer(expected, actual, is_right):
    assert check(lambda _: actual, lambda _: expected, inputs=[0]).passed == is_right


def test_a_function_may_change_its_arguments():
    def in_place(items):
        items.sort()
        return items

    inputs = [[2, 1]]
    assert check(lambda items: items, in_place, inputs=inputs).failure.args == ([2, 1],)
    assert check(in_place, sorted, inputs=inputs)
    assert inputs == [[2, 1]]


def attack(n, queens):
    if sorted(queens) != list(range(n)):
        return "each column needs one queen"
    diagonals = [{row + sign * col for row, col in enumerate(queens)} for sign in (1, -1)]
    return None if all(len(lines) == n for lines in diagonals) else "two queens share a diagonal"


def queens(n):
    return next((order for order in permutations(range(n)) if not attack(n, order)), None)


@pytest.mark.parametrize(
    ("function", "words"),
    [
        (lambda n: queens(n) and queens(n)[::-1], None),
        (lambda n: queens(n) or [], None),
        (lambda n: list(range(n)), "share a diagonal"),
        (lambda n: None, "this input has one"),
        (lambda n: True, "the referee cannot read"),
    ],
)
def test_a_referee_takes_any_right_answer(function, words):
    report = check(function, queens, inputs=range(1, 7), referee=attack)
    assert words in report.failure.reason if words else report.passed


def test_a_referee_says_whether_an_empty_list_is_an_answer():
    assert check(queens, lambda n: queens(n) or [], inputs=[0, 3, 4], referee=attack)
    assert not check(lambda n: None, queens, inputs=[0], referee=attack)


def test_the_score_is_the_share_of_families():
    families = {"small": [1, 2], "negative": count(-1, -1), "zero": [0], "large": [10**9]}
    report = check(lambda n: n, abs, inputs=families)
    assert (report.score, report.cases, report.failure.args) == (0.75, 3, (-1,))
    assert "3 of 4 families of inputs passed, but not: negative." in repr(report)
    assert check(abs, abs, inputs=families, cases=5).score == 1
    assert check(lambda n: n, abs, inputs=[1, -1]).score == 0


def test_ignored_inputs_are_neither_tried_nor_shrunk_to():
    def short(hand):
        return len(hand.tiles) < 7 or max(hand.counts) == 4

    report = check(lambda hand: mahjong.waits(hand)[:1], mahjong.waits, ignore=short, cases=50)
    assert len(report.failure.args[0].tiles) == 7
    assert report.notes[0].startswith("ignore= skipped")


def test_seconds_replace_the_number_of_cases():
    assert check(abs, abs, inputs=count(), seconds=0.05).notes[0].startswith("The 0.05 s ran out")
    assert check(mahjong.is_win, mahjong.is_win, seconds=0.05)
    assert check(mahjong.is_win, mahjong.is_win, seconds=60, cases=3).cases == 3


def test_the_notes_say_what_was_not_tested():
    report = check(lambda hand: False, mahjong.is_win, inputs=["12z", "13z"])
    assert report.passed
    assert "Every expected answer was the same, False" in repr(report)
    assert "Every expected answer" in report._repr_html_()
    assert check(mahjong.is_win, mahjong.is_win, inputs=["12z", "11z"]).notes == ()
    assert "called melds" in check(mahjong.is_win, mahjong.is_win, cases=20).notes[0]
    report = check(lambda board: bool(lianliankan.clear(board)), lianliankan.clear, cases=100)
    assert ["bare yes or no" in report.notes[0], "walls" in report.notes[1]] == [True, True]


@pytest.mark.parametrize(
    ("function", "question", "words"),
    [
        (lambda hand: models.HandModel(hand), mahjong.is_win, "you returned a model"),
        (lambda hand: (models.HandModel(hand).cp, []), mahjong.waits, "you returned a model"),
        (lambda *link: models.LinkGraph(*link).graph, lianliankan.find_path, "a model"),
        (lambda hand: (mahjong.is_win(hand), []), mahjong.is_win, "the tuple"),
        (lambda hand: (mahjong.shanten(hand), []), mahjong.shanten, "the tuple"),
        (lambda *link: (False, None), lianliankan.find_path, "the tuple"),
    ],
)
def test_a_mistaken_task_is_told_with_no_counterexample(function, question, words):
    report = check(function, question, cases=3)
    assert (words in report.failure.reason, report.score) == (True, 0)
    assert "input:" not in repr(report)
    assert "counterexample" not in report._repr_html_()
    assert repr(pickle.loads(pickle.dumps(report))) == repr(report)


@pytest.mark.parametrize(
    ("question", "how", "words"),
    [
        (mahjong.waits, {"inputs": []}, "no inputs"),
        (mahjong.waits, {"inputs": {}}, "no inputs"),
        (mahjong.waits, {"inputs": {"a": ["1m"], "b": []}}, 'no inputs of "b"'),
        (mahjong.waits, {"inputs": {"a": ["1m", "1x"]}}, 'input 2 of "a"'),
        (mahjong.waits, {"inputs": 3}, "a list of inputs"),
        (len, {"inputs": pd.DataFrame({"n": [1, 2]})}, "not DataFrame"),
        (mahjong.waits, {"ignore": lambda hand: True, "cases": 3}, "skipped every input"),
        (mahjong.waits, {"cases": 0}, "cases"),
        (mahjong.waits, {"rules": lianliankan.CLASSIC}, "needs rules like"),
        (mahjong.waits, {"time_limit": 0}, "time_limit"),
        (mahjong.waits, {"seconds": "1"}, "seconds"),
        (mahjong.waits, {"returns": "graph"}, "find_path"),
        (mahjong.waits, {"returns": "model", "referee": print}, "no answer for a referee"),
        (mahjong.waits, {"inputs": ["1m"], "referee": lambda hand, waits: True}, "as text"),
        ("waits", {}, "must be a function"),
        (abs, {}, "inputs="),
        (abs, {"inputs": [1], "rules": STANDARD}, "only for meldpath's"),
    ],
)
def test_a_check_that_could_not_work_is_refused(question, how, words):
    with pytest.raises(InputError, match=words):
        check(mahjong.waits, question, **how)


def test_a_report_stored_before_it_had_notes_and_families_opens():
    report = check(lambda hand: (), mahjong.waits, inputs=["1m"])
    for newer in ("notes", "families"):
        del vars(report)[newer]
    del vars(report.failure)["is_counterexample"]
    opened = pickle.loads(pickle.dumps(report))
    assert (opened.score, opened.notes, "Hand('1m')" in repr(opened)) == (0, (), True)
    assert Report("waits", 5, 0, None).score == 1


def test_a_check_writes_nothing_to_standard_error():
    done = python(
        HIDE_NATIVE + "import warnings\n"
        "from meldpath import crosscheck, mahjong\n"
        "from meldpath.classroom import Exercise\n"
        "def loops(hand):\n"
        "    warnings.warn('old')\n"
        "    while True: pass\n"
        "ready = lambda seed: [hand for hand in ['1m', '12m45z'] if mahjong.waits(hand)]\n"
        "print(Exercise('Waits', mahjong.waits, inputs=ready, time_limit=0.2).check(loops))"
    )
    assert (done.returncode, done.stderr, "no answer within" in done.stdout) == (0, "", True)


def test_a_constant_earns_nothing_where_the_right_answers_vary():
    def is_even(n):
        return n % 2 == 0

    families = {"even": [2, 4], "odd": [1, 3, 5]}
    constant = check(lambda n: True, is_even, inputs=families)
    assert (constant.score, "same for every input" in repr(constant)) == (0, True)
    assert check(lambda n: n < 5, is_even, inputs=families).score == 0.5  # It varies only at last.
    assert check(lambda hand: False, mahjong.is_win, cases=200).score == 0
    assert check(lambda n: 1 / n > 0, lambda n: True, inputs={"a": [1], "b": [0]}).score == 0.5
