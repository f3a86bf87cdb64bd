import re
from functools import partial

import networkx as nx
import pytest
from ortools.sat.python.cp_model import CpModel

from meldpath import InputError, lianliankan, mahjong, models
from meldpath.classroom import Exercise, exercises
from meldpath.crosscheck.questions.given import by_family
from tests.classroom.mutants import defined
from tests.classroom.test_marking import on_every_seed, rejects

ONLY_IN_THE_STRAIGHT = 'model.cp.add(model.chow[f"{rank}{suit}"] <= 2 * straight[suit])'
ONLY_ENOUGH_ROUNDS = (
    "last = cp.new_int_var(0, 99, ''); cp.minimize(last); cp.add(4 * last >= len(tasks)); "
    "[cp.add(time <= last) for time in model.time.values()]"
)
# Slips that students make, and that no mutation of test_marking.py stands for.
SLIPS = [
    ("all_pungs", "for t in range(34):", "for t in range(27):"),
    ("jokers", "def add_copy_limit", "def unused"),
    ("jokers", "rules=mahjong.STANDARD", "rules=mahjong.RIICHI"),
    ("jokers", "natural = 0", "self.cp.add(self.pung[t] <= 1); natural = 0"),
    ("closed_waits", "model.chow[t.index - 1]", "sum(model.chow.values())"),
    ("closed_waits", "rules=mahjong.STANDARD", "rules=mahjong.Rules(fifth_copy=True)"),
    ("readings", "return set(", "return list("),
    ("round_chows", "9 * suit + (rank - i) % 9", "(t - i) % 27"),
    ("pairs_distance", "max(0, 2 - hand.counts[t])", "(2 - hand.counts[t])"),
    ("useful", "found[t] = left", "found[t] = 4"),
    ("three_turns", "board[cell] == 0", "board[cell] <= 0"),
    ("three_turns", "board[cell] == 0", "board[cell] >= 0"),
    ("three_turns", "board[cell] == 0", "board[cell] in (0, board[a])"),
    ("three_turns", "board[a] <= 0", "board[a] == 0"),
    ("three_turns", "board[a] <= 0", "board[a] < 0"),
    ("left_turns", "(-right, down)", "(right, -down)"),
    ("left_turns", "(board, a, b).graph", "([[max(k, 0) for k in r] for r in board], a, b).graph"),
    ("left_turns", "(board, a, b).graph", "(board, a).graph"),
    ("one_row", "i < k < j < m", "i < k < j"),
    ("falling_tiles", "moves(board, rules=rules)", "moves(board, rules=rules)[:1]"),
    ("falling_tiles", "    return search(board)", "    return search(board) is not None"),
    ("falling_tiles", "gravity=True", "gravity=False"),
    ("falling_tiles", "moves(board, rules=rules)", "moves(board, rules=rules)[:2]"),
    ("no_search", "chows = left[t] % 3", "chows = 0 if left[t] == 3 else left[t]"),
    ("pure_straight", ">= straight[suit])", ">= straight[suit]); " + ONLY_IN_THE_STRAIGHT),
    ("mend_melds", "new_int_var(0, most, ", "new_int_var(0, 1000, "),
    ("mend_melds", "new_int_var(0, most // 3, ", "new_int_var(0, 1000, "),
    ("two_players", "cp.add_cumulative(tasks, [1] * len(tasks), 4)", ONLY_ENOUGH_ROUNDS),
    ("pure_straight", ">= straight[suit]", "== straight[suit]"),
    ("pure_straight", 'chow[f"{rank}{suit}"]', 'chow[f"{rank}m"]'),
    ("mend_melds", "new_int_var(0, most, ", "new_int_var(0, 4, "),
    ("mend_melds", "new_int_var(0, most, ", "new_int_var(0, 2, "),
    ("prune_sum", "in of_the_others", "in range(min(of_the_others), max(of_the_others) + 1)"),
    ("prune_sum", "domains[:i] + domains[i + 1 :]", "[d for d in domains if d != domains[i]]"),
    ("spaced_pairs", "gap + 1", "gap"),
    ("spaced_pairs", "(left + right)", "(left); cp.add_all_different(right)"),
    ("some_melds", "meld.count(r)", "int(r in meld)"),
    ("no_melds", "[0, 1, 2], transitions", "[0, 1], transitions"),
    ("no_melds", "in (1, 2)]", "in (1, 2, 4)]"),
    ("no_melds", "in (1, 2)]", "in (1,)]"),
    ("staircases", "== turns", "== turns + 1"),
    ("left_circuit", "here[0] + right, here[1] - down", "here[0] - right, here[1] + down"),
    ("round_trip", "board[cell] == 0", "board[cell] <= 0"),
    ("round_trip", "board[cell] == 0", "board[cell] >= 0"),
    ("two_players", "len(tasks), 4", "len(tasks), 2"),
    ("two_players", "len(tasks), 4", "len(tasks), 6"),
    ("clear_piles", "[0, *pile]", "[0, *sorted(pile)]"),
    ("clear_piles", "sum(take) == 2", "sum(take) >= 2"),
    ("knapsack", "(0, most, ", "(0, 1000, "),
    ("mend_magic", "n * (n * n + 1) // 2", "5 * n"),
    ("mend_magic", "falling, rising]", "falling]"),
    ("colouring", "highest + 1", "colour[v - 1] + 1"),
    ("set_cover", ">= 1", "== 1"),
    ("sudoku", "side = isqrt(n)", "side = 2"),
    ("roster", "(2, day, 3)]", "(2, day, 3), (4, day, 2)]"),
    ("roster", "(2, night, 6)", "(2, night, 4)"),
    ("warehouses", "capacities[w] * rented", "len(shops) * rented"),
    ("jugs", "wanted in state", "wanted == state[1]"),
    ("job_shop", "horizon = sum(", "horizon = 100; ("),
    ("project", "zip(needs, capacities)", "zip(needs[:1], capacities)"),
    ("project", "start[a] + lengths[a]", "start[a] + lengths[b]"),
    ("mend_link", "(cell, d, cost) not in seen", "all(cell != s[0] for s in seen)"),
    ("mend_link", "board[cell] == 0", "board[cell] <= 0"),
    ("mend_link", "0 <= cell[0] < board.height", "cell[0] < board.height"),
]


@pytest.mark.parametrize("name", exercises.__all__)
def test_the_solution_passes_as_it_is_shown(name):
    exercise = getattr(exercises, name)
    report = exercise.check(defined(repr(exercise.solution())))
    report.require()
    assert not any("the same" in note for note in report.notes)
    assert len(repr(exercise.hint())) > 30


@pytest.mark.parametrize(("name", "right", "wrong"), SLIPS)
def test_a_slip_fails_on_any_seed(name, right, wrong):
    exercise = getattr(exercises, name)
    source = repr(exercise.solution())
    assert right in source
    assert any(
        map(rejects(exercise, defined(source.replace(right, wrong))), on_every_seed(exercise))
    )


@pytest.mark.parametrize("name", ["left_circuit", "two_players"])
@pytest.mark.parametrize("rule", ["outside=True", "max_turns=1", "max_turns=3"])
def test_a_model_of_other_rules_fails_on_any_seed(name, rule):
    exercise = getattr(exercises, name)
    source = repr(exercise.solution()).replace("import models", "import lianliankan, models")
    source = re.sub(r"(Model\(board.*)\)", rf"\1, rules=lianliankan.Rules({rule}))", source)
    function = defined(source)
    verdicts = map(rejects(exercise, function), on_every_seed(exercise))
    assert True in verdicts
    assert False in verdicts  # So it did not merely raise.


def test_two_loops_are_no_round_trip():
    def two_neighbours_each(board):
        room = nx.grid_2d_graph(board.height, board.width)
        room.remove_nodes_from([cell for cell in room if board[cell]])
        cp = CpModel()
        used = {frozenset(edge): cp.new_bool_var("") for edge in room.edges}
        cp.add(nx.is_connected(room))
        for cell in room:
            cp.add(sum(x for edge, x in used.items() if cell in edge) == 2)
        return cp

    verdicts = map(
        rejects(exercises.round_trip, two_neighbours_each), on_every_seed(exercises.round_trip)
    )
    assert set(verdicts) == {True, False}


def test_an_edge_may_go_several_steps():
    def leaping(board, a, b):
        graph = exercises.three_turns.worked(board, a, b)
        for state in set(graph) - {"source", "target"}:
            for after in list(graph[state]):
                ahead = [s for s in graph[after] if s != "target" and s[1:] == state[1:]]
                graph.add_edges_from((state, s) for s in ahead)
        return graph

    exercise = exercises.three_turns
    assert not any(map(rejects(exercise, leaping), on_every_seed(exercise)))


def test_a_model_of_fourteen_tiles_is_shown_its_slip_on_fourteen():
    slip = "cp.add(sum(pung) == 4); cp.add(sum(pair[27:]) == 0); return cp"
    source = repr(exercises.all_pungs.solution()).replace("return cp", slip)
    (hand,) = exercises.all_pungs.check(defined(source)).failure.args
    assert len(hand.tiles) == 14


def test_a_slip_is_drawn_and_told():
    source = repr(exercises.jokers.solution()).replace("mahjong.TILES, 4", "mahjong.TILES, 1")
    hard = Exercise(
        "Hard jokers",
        mahjong.is_win,
        returns="model",
        reference=exercises.jokers.reference,
        inputs=by_family(exercises.jokers.inputs(0))["hard jokers"],
    )
    report = hard.check(defined(source))
    assert report.failure.reason.startswith("your model has no solution, but this hand should win")
    assert "wild[" in report.failure.reason
    assert "<img" in report._repr_html_()


def raises(hand):
    raise NotImplementedError


def empty(hand):
    """To do."""


@pytest.mark.parametrize("untouched", [raises, empty, lambda hand: ..., None])
def test_not_attempted_goes_on_but_cannot_be_required(untouched):
    report = exercises.useful.check(untouched)
    assert ("not attempted" in repr(report), report.passed, report.score) == (True, False, 0)
    with pytest.raises(AssertionError, match="not attempted"):
        report.require()


def test_our_own_answer_does_not_pass_for_a_model():
    exercise = Exercise("Any win", mahjong.is_win, returns="model", cases=10)
    assert exercise.check(lambda hand: models.HandModel(hand).cp)
    assert "return the CpModel" in exercise.check(mahjong.is_win).failure.reason

    three = lianliankan.Rules(max_turns=3)
    report = exercises.three_turns.check(lambda *link: models.LinkGraph(*link, rules=three).graph)
    assert ("unchanged" in report.failure.reason, report.score) == (True, 0)

    def told(*link):
        return nx.DiGraph([("source", "target")] * bool(lianliankan.find_path(*link, rules=three)))

    assert not exercises.three_turns.check(told)


def test_a_private_seed_gives_other_inputs():
    def seen(seed):
        return exercises.useful.inputs(seed)["seeded"]

    def by_heart(hand):
        return mahjong.useful_tiles(hand) if hand in known else {}

    known = [*seen(1), *exercises.useful.inputs(1)["fixed"]]
    assert exercises.useful.check(by_heart, seed=1)
    assert not exercises.useful.check(by_heart, seed=2)


def test_families_are_read_afresh_for_each_check():
    exercise = Exercise("Size", abs, inputs={"up": iter([1, 2]), "down": iter([-1])})
    assert [exercise.check(lambda n: n).score for _ in range(2)] == [0.5, 0.5]
    assert exercise in {exercise}


@pytest.mark.parametrize(
    "how", [{}, {"inputs": [1], "returns": "graph"}, {"inputs": [1], "time_limit": -1}]
)
def test_a_teachers_slip_is_refused_at_once(how):
    with pytest.raises(InputError):
        Exercise("Size", abs, **how)


@pytest.mark.parametrize("name", ["pure_straight", "round_trip", "clear_piles", "left_circuit"])
@pytest.mark.parametrize("holds", [True, False])
def test_a_constant_model_earns_nothing(name, holds):
    cp = CpModel()
    cp.add(holds)
    assert getattr(exercises, name).check(lambda *_: cp).score == 0


def slipped(name, right, wrong):
    exercise = getattr(exercises, name)
    source = repr(exercise.solution())
    assert right in source
    return partial(exercise.check, defined(source.replace(right, wrong)))


@pytest.mark.parametrize("name", exercises.__all__)
def test_the_seed_changes_only_the_family_that_is_tried_last(name):
    one, other = map(getattr(exercises, name).inputs, (1, 2))
    assert [family for family in one if repr(one[family]) != repr(other[family])] == ["seeded"]


def test_a_wrong_answer_gets_one_mark_on_every_seed():
    wrong = slipped("clear_piles", "sum(take) == 2", "sum(take) >= 2")
    reports = [wrong(seed=seed) for seed in range(4)]
    assert len({(report.score, repr(report)) for report in reports}) == 1
    assert reports[0].score < 1


def test_the_students_own_constraint_leads_a_conflict():
    report = slipped("two_players", "len(tasks), 4", "len(tasks), 3")()
    assert report.failure.reason.splitlines()[2].startswith("  Cumulative(")
    assert ".hint()" in repr(report)


def test_a_distance_is_told_in_the_units_of_its_table():
    failure = slipped("pairs_distance", "sum(pair) == 7", "sum(pair) == 6")().failure
    assert f"gives a shanten of {failure.actual} (" in failure.reason
    assert f"should give a shanten of {failure.expected} (" in failure.reason


def test_a_wrong_solution_has_names_and_a_list_says_that_it_is_cut():
    report = slipped("mend_melds", "chows == counts[r]", "chows <= counts[r]")()
    assert "0 for every variable, from pung[0] to chow[6]" in report.failure.reason
    many = slipped("mend_melds", "cp.add(3 * pung[r] + chows == counts[r])", "pass")()
    assert "actual:   more than 2, of which these are some: [(" in repr(many)
