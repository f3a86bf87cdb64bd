import inspect
import textwrap

import networkx as nx
import pytest

from meldpath import lianliankan, mahjong, models
from meldpath.classroom import Exercise, exercises

# A plausible slip in each worked solution.
SLIPS = {
    "all_pungs": ("cp.add(sum(pair) == 1)", "pass"),
    "jokers": ("def add_copy_limit", "def unused"),
    "closed_waits": ("t.index - 1", "min(t.index - 1, t.index - t.rank + 6)"),
    "readings": ("return set(", "return list("),
    "no_search": (" or t % 9 > 6", ""),
    "round_chows": ("9 * suit + (rank - i) % 9", "(t - i) % 27"),
    "pairs_distance": ("max(0, 2 - hand.counts[t])", "(2 - hand.counts[t])"),
    "useful": ("4 - hand.counts[t.index]", "4 * (hand.counts[t.index] < 4)"),
    "three_turns": ("<= 3", "<= 2"),
    "left_turns": ("(-right, down)", "(right, -down)"),
    "one_row": ("i < k < j < m", "i < k < j"),
    "falling_tiles": ("moves(board, rules=rules)", "moves(board, rules=rules)[:1]"),
    "mend_waits": ("tiles.count(t) < 4 and ", ""),
    "mend_link": ("(cell, d, cost) not in seen", "all(cell != s[0] for s in seen)"),
}


def defined(source):
    """As if pasted into an empty notebook."""
    names = {}
    exec(textwrap.dedent(source), names)
    return next(value for value in names.values() if inspect.isfunction(value))


@pytest.mark.parametrize("name", exercises.__all__)
def test_the_solution_passes_and_a_slip_is_drawn(name):
    exercise = getattr(exercises, name)
    source = repr(exercise.solution())
    exercise.require(defined(source))
    assert SLIPS[name][0] in source
    report = exercise.check(defined(source.replace(*SLIPS[name])))
    assert report.failure.raised is None
    assert "<svg" in report._repr_html_()
    assert len(repr(exercise.hint())) > 30


def raises(hand):
    raise NotImplementedError


def empty(hand):
    """To do."""


@pytest.mark.parametrize("untouched", [raises, empty, lambda hand: ..., None])
def test_not_attempted_goes_on_but_cannot_be_required(untouched):
    report = exercises.jokers.check(untouched)
    assert ("not attempted" in repr(report), report.passed) == (True, False)
    with pytest.raises(AssertionError, match="not attempted"):
        report.require()


def test_our_own_answer_does_not_pass_for_a_model():
    exercise = Exercise("Any win", mahjong.is_win, returns="model", cases=20)
    assert exercise.check(lambda hand: models.HandModel(hand).cp)
    assert "return the CpModel" in exercise.check(mahjong.is_win).failure.reason

    three = lianliankan.Rules(max_turns=3)
    assert not exercises.three_turns.check(lambda *link: models.LinkGraph(*link, rules=three).graph)

    def told(*link):
        return nx.DiGraph([("source", "target")] * bool(lianliankan.find_path(*link, rules=three)))

    assert not exercises.three_turns.check(told)


def test_a_private_seed_gives_other_inputs():
    def seen(seed):
        hands = []
        exercises.no_search.check(lambda hand: hands.append(hand), seed=seed)
        return hands[0]

    assert seen(1) == seen(1) != seen(2)
