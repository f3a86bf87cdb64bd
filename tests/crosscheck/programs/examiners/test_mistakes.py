"""Diagnoses saved output, which takes one run of the program and no shrinking."""

import subprocess

import pytest

from meldpath.crosscheck.programs.comparing import compare
from meldpath.crosscheck.programs.diagnosis import diagnose_output
from meldpath.crosscheck.programs.examiners import judge_examiner
from meldpath.crosscheck.programs.running.runner import Run


def diagnosis(programs, problem, faults):
    examiner = judge_examiner(problem, small_only=True)
    cases = examiner.generate(0, 400 if problem == "hdu4431" else 150)
    given = examiner.write(cases)
    output = subprocess.check_output([programs / problem, faults], input=given, text=True)
    return diagnose_output(examiner, compare(examiner, cases, Run(output)), 120)


@pytest.mark.parametrize(
    ("problem", "fault", "words"),
    [
        ("hdu4431", "quad-pairs", "quad"),
        ("hdu4431", "runs-across-suits", "from one suit into the next"),
        ("hdu4431", "honour-runs", "honours form runs"),
        ("hdu4431", "no-789", "7-8-9"),
        ("hdu4431", "greedy-pungs", "greedily"),
        ("hdu4431", "first-pair", "first possible pair"),
        ("hdu4431", "no-seven-pairs", "seven pairs is missing"),
        ("hdu4431", "no-orphans", "thirteen orphans is missing"),
        ("hdu1175", "marks-dfs", "marks cells"),
        ("hdu1175", "one-turn", "one too low"),
        ("hdu1175", "unequal", "not checked to be equal"),
        ("hdu1175", "empty-ends", "empty cells"),
    ],
)
def test_a_known_mistake_is_named(programs, problem, fault, words):
    assert words in diagnosis(programs, problem, fault).mistake


def test_four_faults_at_once_fit_no_mistake_and_are_each_seen(programs):
    found = diagnosis(programs, "hdu4431", "no-789+fifth-copy+no-orphans+honour-runs")
    assert found.mistake is None
    assert len(found.experiments) == 4
    for words in ("honours form runs", "7-8-9", "fifth copy", "thirteen orphans is missing"):
        assert words in found.words
