from functools import partial

import pytest

from meldpath import InputError, crosscheck, lianliankan, mahjong
from meldpath.crosscheck import check
from meldpath.crosscheck.functions.questions import QUESTIONS
from meldpath.mahjong import STANDARD, Hand


@pytest.mark.parametrize("name", QUESTIONS)
def test_every_question_passes_itself_and_fails_a_constant(name):
    question = QUESTIONS[name].function
    assert check(question, question, cases=5).passed
    assert not check(lambda *_: None, question, cases=30).passed


def test_answers_in_other_forms():
    def texts(hand):
        return {str(tile) for tile in mahjong.waits(hand)}

    def backwards(board):
        return ([list(b), list(a)] for a, b in reversed(lianliankan.moves(board)))

    def cells(board, a, b):
        path = lianliankan.find_path(board, b, a, backend="dfs")
        return path and path.cells[::-1]

    check(texts, mahjong.waits).require()
    check(backwards, lianliankan.moves).require()
    check(cells, lianliankan.find_path).require()


def test_a_wrong_answer_is_shrunk():
    report = check(lambda hand: mahjong.waits(hand)[:1], mahjong.waits)
    assert len(report.failure.args[0].tiles) == 4
    assert not report
    with pytest.raises(AssertionError, match="expected:"):
        report.require()


def test_an_exception_is_shrunk():
    def fragile(board):
        if board.width > 2:
            raise KeyError("<b>wide</b>")
        return lianliankan.moves(board)

    report = check(fragile, lianliankan.moves)
    assert report.failure.args[0].rows == ((0, 0, 0),)
    assert "KeyError" in report.failure.reason
    assert "<b>" not in report._repr_html_()


def test_a_solver_for_whole_hands_gets_a_whole_counterexample():
    def whole_only(hand):
        return mahjong.waits(hand, rules=STANDARD) if len(hand.tiles) == 13 else ()

    assert len(check(whole_only, mahjong.waits).failure.args[0].tiles) == 13


def test_paths_and_clearings_go_to_the_referee():
    def jumps(board, a, b):
        return lianliankan.find_path(board, a, b) and [a, b]

    def backwards(board):
        clearing = lianliankan.clear(board)
        return clearing and clearing.moves[::-1]

    assert "jumps" in check(jumps, lianliankan.find_path).failure.reason
    assert "move 1" in check(backwards, lianliankan.clear).failure.reason
    detour = [(0, 0), (1, 0), (1, 1), (0, 1)]
    inputs = [([[1, 1], [0, 0]], (0, 0), (0, 1))]
    assert not check(lambda *_: detour, lianliankan.find_path, inputs=inputs)


def test_rules_and_references():
    standard = partial(mahjong.waits, rules=STANDARD)
    assert not check(standard, mahjong.waits)
    assert check(standard, mahjong.waits, rules=STANDARD)
    assert check(standard, mahjong.waits, inputs=["23m55z", Hand("1m")]).cases == 2
    ring = partial(lianliankan.find_path, rules=lianliankan.SHISEN_SHO)
    assert check(ring, lianliankan.find_path, reference=ring)


@pytest.mark.parametrize("how", [{"inputs": []}, {"cases": 0}, {"rules": lianliankan.CLASSIC}])
def test_a_check_that_could_not_fail_is_refused(how):
    with pytest.raises(InputError):
        check(mahjong.waits, mahjong.waits, **how)


def test_generators_are_seeded():
    for generator in (crosscheck.hands, crosscheck.links, crosscheck.boards):
        assert (
            list(generator(9, seed=1)) == list(generator(9, seed=1)) != list(generator(9, seed=2))
        )
