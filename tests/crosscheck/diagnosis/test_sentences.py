"""Holds each sentence of a diagnosis against every answer that a planted program really gave."""

import os
import re
import subprocess
from itertools import combinations

import pytest

from meldpath.crosscheck.running.building import Program
from tests.crosscheck.diagnosis.claims import Hand, Maze
from tests.crosscheck.programs.checking import FAULTY, check

SOURCES = {"hdu1728": "maze_options.cpp", "hdu4431": "hands.cpp"}
# Each fault, and words that a diagnosis of that fault alone must have.
FAULTS = {
    "hdu1728": {
        "marks-cells": "it marks too much as visited",
        "marks-ways": "it marks too much as visited",
        "swaps": "it swaps the row and the column of each cell in a query",
        "one-more": "it allows too many turns",
        "one-fewer": "it allows one turn too few",
        "same-cell": 'it says "no" when the two ends are the same cell',
        "never-up": "exactly when the best path has a step up",
        "faces-right": "first step is not right",
        "last-row": "only when the best path touches the last row",
        "crashes": "no usable answer exactly when the board has more rows than columns",
        "stale": "earlier input matters",
    },
    "hdu4431": {
        "fifth-copy": "it takes a fifth copy of a tile as a wait",
        "no-789": "it misses the run 7-8-9",
        "no-orphans": "it misses thirteen orphans",
        "quad-pairs": "it counts four equal tiles as two of seven pairs",
        "honour-runs": "it lets honours form runs",
        "first-pair": "it tries only the first possible pair",
        "five-waits-at-most": "exactly when the hand has 6 or more waits",
        "stale-honours": "earlier input matters",
    },
}
SINGLES = [(problem, fault) for problem in FAULTS for fault in FAULTS[problem]]
PAIRS = [
    (problem, "+".join(pair))
    for problem in FAULTS
    for pair in combinations(FAULTS[problem], 2)
    if pair != ("one-more", "one-fewer")
]
TOO_TANGLED = "swaps+never-up", "swaps+faces-right", "swaps+last-row", "one-more+last-row"
if not os.environ.get("MELDPATH_ALL_FAULTS"):
    PAIRS = PAIRS[1::11]


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    folder = tmp_path_factory.mktemp("planted")
    for problem, source in SOURCES.items():
        subprocess.run(["c++", "-std=c++17", FAULTY / source, "-o", folder / problem], check=True)
    return folder


class Checked:
    """A check of a planted program, with each run that it made: the cases, and what was said."""

    def __init__(self, built, problem, faults, monkeypatch):
        self.problem, self.faults, self.program = problem, faults.split("+"), built / problem
        self.read = Maze.read if problem == "hdu1728" else Hand.read
        self.texts, self.runs = [], []
        real_run = Program.run

        def spy(program, text, *limits, **more):
            run = real_run(program, text, *limits, **more)
            cases = list(self.read(text))
            said = [None] * len(cases) if run.failed else run.output.splitlines()
            self.texts.append(text)
            self.runs.append(list(zip(cases, said, strict=True)))
            return run

        monkeypatch.setattr(Program, "run", spy)
        small = ["--small-only"] * (problem == "hdu1728")
        self.report = check(problem, *small, "--cases", 2000, "--", self.program, faults)
        assert self.report["input"] in self.texts

    def hold_every_sentence(self):
        sentences = self.report["experiments"]
        if self.report["diagnosis"] not in (None, "; ".join(sentences)):
            sentences = [self.report["diagnosis"], *sentences]
        for sentence in sentences:
            self.hold(sentence, self.runs)
        return sentences

    def hold(self, sentence, runs):
        def scoped(rest, wanted):
            self.hold(rest, [list(filter(wanted, run)) for run in runs])

        answers = [answer for run in runs for answer in run]
        if rest := after("when it is asked one thing in a run, ", sentence):
            self.hold(rest, [run for run in runs if len(run) == 1])
        elif rest := after("where no two routes meet, ", sentence):
            scoped(rest, lambda answer: not answer[0].has_two_routes)
        elif sentence.startswith("earlier input matters"):
            alone = {run[0][0] for run in runs if len(run) == 1 and not is_wrong(run[0])}
            assert any(is_wrong(answer) and answer[0] in alone for answer in answers)
            assert any("stale" in fault for fault in self.faults)
        elif sentence.startswith("it is right ("):
            assert not any(map(is_wrong, answers))
        elif match := re.fullmatch(r"every wrong answer (.*) \(all [\d,]+\)", sentence):
            wrong = [(case, said) for case, said in answers if said not in (None, case.expected)]
            assert {case.symptom(said) for case, said in wrong} == {match[1]}
        elif match := re.match(r"it (fails|gives no usable answer) (.*?when\w*) (.*) \(", sentence):
            fails = is_wrong if match[1] == "fails" else lambda answer: answer[1] is None
            hold_a_pattern(runs, fails, match[2], match[3].split(", and "))
        elif match := re.search(r"on (.*), the search must pass row (\d+), column (\d+)", sentence):
            self.hold_a_meeting(match[1], (int(match[2]) - 1, int(match[3]) - 1), answers)
        else:
            self.hold_mistakes(sentence.split("; and "), runs)

    def hold_a_meeting(self, board, cell, answers):
        assert any("marks" in fault for fault in self.faults)
        if board == "the board above":
            (shown,) = self.read(self.report["input"])
            assert (shown, "no") in answers
            if "swaps" in self.faults:
                shown = shown.swapped
            assert any(cell in path for path in shown.best[1])
            assert len(shown.beside(cell)) >= (2 if cell == shown.b else 3)
            assert any(said == "yes" and case.free < shown.free for case, said in answers)

    def hold_mistakes(self, names, runs):
        """They were planted, and a program with those alone gives the same answers."""
        planted = {FAULTS[self.problem][fault]: fault for fault in self.faults}
        names = [name.replace("one turn too many", "too many turns") for name in names]
        faults = [planted[name.split(", or stops at")[0]] for name in names]
        for text, run in zip(self.texts, self.runs):
            if run in runs and run[0][1] is not None:
                command = [self.program, "+".join(faults)]
                again = subprocess.check_output(command, input=text, text=True)
                for (case, said), line in zip(run, again.splitlines()):
                    if "swaps" in faults:
                        case = case.swapped
                        if not {case.a, case.b} <= case.free:
                            continue  # The report sets these aside.
                    is_lost = said == "no" and any("marks" in fault for fault in faults)
                    assert said == line or (is_lost and case.has_two_routes)


def after(start, sentence):
    return sentence.removeprefix(start) if sentence.startswith(start) else None


def is_wrong(answer):
    case, said = answer
    return said != case.expected


def hold_a_pattern(runs, fails, when, traits):
    def could_have(answer):
        return all(True in answer[0].has(trait) for trait in traits)

    for run in runs:
        if when != "whenever":
            blamed = any if run and run[0][1] is None else all  # A crash has one culprit or more.
            assert blamed(map(could_have, filter(fails, run)))
        if when != "only when":
            for answer in run:
                assert fails(answer) or any(False in answer[0].has(trait) for trait in traits)


@pytest.mark.parametrize(("problem", "fault"), SINGLES)
def test_one_fault_is_told_and_nothing_false(built, problem, fault, monkeypatch):
    sentences = Checked(built, problem, fault, monkeypatch).hold_every_sentence()
    assert FAULTS[problem][fault] in "; ".join(sentences)


@pytest.mark.parametrize(("problem", "faults"), PAIRS)
def test_nothing_false_is_told_of_two_faults(built, problem, faults, monkeypatch):
    sentences = Checked(built, problem, faults, monkeypatch).hold_every_sentence()
    assert sentences or faults in TOO_TANGLED


def test_a_false_sentence_would_be_caught(built, monkeypatch):
    checked = Checked(built, "hdu1728", "one-more+same-cell", monkeypatch)
    for sentence in (
        "it fails only when there is a path (",
        "it fails whenever the board is not square (",
        "every wrong answer misses the best path (all 9)",
        "it allows one turn too many",
    ):
        with pytest.raises(AssertionError):
            checked.hold(sentence, checked.runs)
