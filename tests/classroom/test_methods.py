"""The exercises on how solvers work, on scoring, and on counting and chance."""

from fractions import Fraction

import pytest

from meldpath.classroom import exercises
from meldpath.course import methods
from tests.classroom.mutants import defined
from tests.classroom.test_marking import on_every_seed, rejects

# Slips that the lessons warn of, and that no mutation of test_marking.py stands for.
SLIPS = [
    ("knapsack_bound", "total + value * room // weight", "total"),
    ("knapsack_bound", "item[1] / item[0]", "item[1]"),
    ("dominance", "i < j", "i > j"),
    ("bin_packing", "<= capacity * used[b]", "<= sum(sizes) * used[b]"),
    ("order_encoding", "v + gap", "v + abs(gap)"),
    ("refutation", "add_bool_and", "add_bool_or"),
    ("neighbourhood", "<= changes", "== changes"),
    ("matching", " or place(owner[value], asked)", ""),
    ("all_different", "[*domains[:i], {value}, *domains[i + 1 :]]", "domains"),
    ("timetable", "load[time] - own", "load[time]"),
    ("timetable", "load[time] += demand", "load[time] = demand"),
    ("timetable", "range(max(each), min(each) + size)", "range(min(each), min(each) + size)"),
    ("score_table", "0, 99", "0, 100"),
    ("five_families", "TILES[27:31], TILES[31:34]", "TILES[27:34]"),
    ("five_families", "open_han=1", "open_han=2"),
    ("count_packings", "ways.update(taken)", "ways |= Counter(taken)"),
    ("two_steps", "seconds_left - 1", "seconds_left"),
    ("roll_again", "max(face, value)", "max(face, Fraction(sum(faces), len(faces)))"),
]


@pytest.mark.parametrize(("name", "right", "wrong"), SLIPS)
def test_a_slip_fails_on_any_seed(name, right, wrong):
    exercise = getattr(exercises, name)
    source = repr(exercise.solution())
    assert right in source
    slipped = defined(source.replace(right, wrong))
    assert any(map(rejects(exercise, slipped), on_every_seed(exercise)))


def test_a_propagator_may_be_stronger_than_the_timetable():
    assert exercises.timetable.check(lambda *tasks: methods.possible_starts(*tasks))


@pytest.mark.parametrize(
    ("kept", "fault"),
    [
        ([{1}, {0, 1, 2, 3}], "too little: with task 1 at 1, the load at time 1 is at least 2"),
        ([{1}, {3}], "too much: there is a schedule with task 1 at 0"),
        ([{1}, {0, 3, 9}], "task 1 has gained"),
        ([{1}], "a set of starts for each task"),
        ([[1], [0, 3]], "a set of starts for each task"),
    ],
)
def test_a_wrong_timetable_is_told_why(kept, fault):
    assert fault in methods.timetable_fault([{1}, {0, 1, 2, 3}], [2, 1], [1, 1], 1, kept)


def test_the_references_agree_with_the_rules():
    assert methods.best_average([1, 2, 3, 4, 5, 6], 3) == Fraction(14, 3)
    assert methods.chance_of_two_steps(1, 1, 2, 2) == Fraction(1, 2)
    assert methods.scores_between(7700, 7700) == [(3, 60, 7700), (4, 30, 7700)]
    assert methods.points_with_five_families("123m456p789s333z55z", "1m") == 2600  # 2 han 40 fu.
