"""Every exercise must reject every mutant of its worked solution, whatever the seed."""

import os
import weakref
from functools import cache
from random import Random

import pytest

from meldpath.classroom import exercises
from meldpath.course import classics
from meldpath.crosscheck.questions import question_for
from meldpath.crosscheck.questions.given import by_family
from meldpath.crosscheck.subjects.function import FunctionSubject, Request
from tests.classroom.equivalents import EQUIVALENT
from tests.classroom.mutants import defined, model_mutants, mutate, source_mutants

EVERY_MUTANT = bool(os.environ.get("MELDPATH_EVERY_MUTANT"))
# These models take their shape from the input, so "constraint 24" is another constraint on each.
# Only the mutants of their source are the same slip on every input.
SHAPED_BY_THE_INPUT = "clear_piles", "left_circuit", "round_trip", "two_players"
SHAPED_BY_THE_INPUT += "bin_packing", "five_families"
MODELLING = [
    name
    for name in exercises.__all__
    if getattr(exercises, name).returns in ("model", "optimum", "solutions")
    and name not in SHAPED_BY_THE_INPUT
    and getattr(exercises, name).worked.__module__ != classics.__name__  # Shaped likewise.
]


@cache
def families(exercise, seed):
    assert exercise.inputs is not None, "seeded inputs alone may miss a slip; give it inputs="
    asked = question_for(exercise.question)
    inputs = exercise.inputs(seed) if callable(exercise.inputs) else exercise.inputs
    rules = asked.checked(exercise.rules)
    return {
        family: [asked.read(item, rules) for item in list(items)[: exercise.cases]]
        for family, items in by_family(inputs).items()
    }


def inputs(exercise, seed):
    return [args for family in families(exercise, seed).values() for args in family]


def on_every_seed(exercise):
    """In no order, so that an input which tells comes up soon."""
    again = {repr(args) for args in inputs(exercise, 2)} & {repr(a) for a in inputs(exercise, 3)}
    common = [args for args in inputs(exercise, 1) if repr(args) in again]
    return Random(0).sample(common, len(common))


def rejects(exercise, function):
    """The exercise's own marking, without the shrinking and the evidence."""
    subject = FunctionSubject(function, exercise._marker(), exercise.time_limit)

    def is_rejected(args):
        return subject.ask(Request(args, exercise.time_limit)).failed

    weakref.finalize(is_rejected, subject.close)
    return is_rejected


@pytest.mark.parametrize("name", exercises.__all__)
def test_each_mutant_of_the_source_fails_or_is_known_to_be_right(name):
    exercise = getattr(exercises, name)
    mutants, equivalent = source_mutants(exercise.worked), EQUIVALENT.get(name, {})
    assert mutants
    assert set(equivalent) <= set(mutants), "equivalents.py lists a mutant that is gone"
    tried, survivors = on_every_seed(exercise), set()
    for change, source in mutants.items():
        if change in equivalent:
            continue
        telling = next(filter(rejects(exercise, defined(source)), tried), None)
        if telling is None:
            survivors.add(change)
        else:
            tried.insert(0, telling)
    assert not survivors, "\n".join(["add an input, or list it in equivalents.py:", *survivors])


@pytest.mark.skipif(not EVERY_MUTANT, reason="takes minutes; set MELDPATH_EVERY_MUTANT=1")
@pytest.mark.parametrize("name", EQUIVALENT)
def test_the_mutants_that_are_listed_as_right_pass(name):
    exercise = getattr(exercises, name)
    mutants = source_mutants(exercise.worked)
    for change in EQUIVALENT[name]:
        assert exercise.check(defined(mutants[change]), seed=4), change


@pytest.mark.skipif(not EVERY_MUTANT, reason="takes minutes; set MELDPATH_EVERY_MUTANT=1")
@pytest.mark.parametrize("name", MODELLING)
def test_no_single_constraint_or_bound_is_tested_only_by_luck(name):
    exercise = getattr(exercises, name)

    def model_of(returned):
        model = returned[0] if isinstance(returned, tuple) else returned
        return getattr(model, "cp", model)

    def caught(changes, args):
        returned = exercise.worked(*args)
        cp = model_of(returned)
        original = cp.clone()

        def among(changes):
            """Changes of one kind that are harmless together are each harmless alone."""
            cp.proto.copy_from(original.proto)
            mutate(cp, changes)
            if not changes or not rejects(exercise, lambda *_: returned)(args):
                return []
            half = len(changes) // 2
            return among(changes[:half]) + among(changes[half:]) if half else changes

        return among(changes)

    fixed = on_every_seed(exercise)
    seeded = [args for args in inputs(exercise, 4) if args not in fixed]
    largest = max((model_of(exercise.worked(*a)) for a in fixed), key=lambda cp: len(str(cp.proto)))
    for alive in model_mutants(largest):
        for args in fixed:
            dead = caught(alive, args) if alive else []
            alive = [change for change in alive if change not in dead]
        print(f"{name}: no fixed input tells these from the solution: {alive}")
        for args in seeded if alive else ():
            assert not caught(alive, args), f"only a seeded input tells: {args}"
