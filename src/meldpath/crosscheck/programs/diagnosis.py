"""Names a fault only when a solver with that fault gives the very same output on every case run."""

from collections.abc import Sequence
from itertools import groupby
from typing import Any, NamedTuple

from meldpath.crosscheck.programs import board_mistakes, hand_mistakes
from meldpath.crosscheck.programs.comparing import Answer, Outcome
from meldpath.crosscheck.programs.hand_mistakes import Imitation
from meldpath.judges.problems import BoardProblem, HandProblem, Problem


class _Seen(NamedTuple):
    number: int
    case: Any
    answers: list[Answer]


def diagnose(problem: Problem, outcomes: Sequence[Outcome], same_cell: bool) -> str | None:
    """None also when several different faults fit, since naming one would be a guess."""
    seen = [
        _Seen(number, outcome.cases[number - 1], list(answers))
        for outcome in outcomes
        for number, answers in groupby(outcome.answers, lambda answer: answer.case)
    ]
    # Wrong answers first: they dismiss most candidates at once.
    seen.sort(key=lambda s: all(answer.actual == answer.expected for answer in s.answers))

    def fits(imitation: Imitation) -> bool:
        for i, (number, case, answers) in enumerate(seen):
            for answer, line in zip(answers, imitation(number, case)):
                if line != answer.actual and answer.matters(same_cell):
                    seen.insert(0, seen.pop(i))  # It is likely to dismiss the next one too.
                    return False
        return True

    if isinstance(problem, BoardProblem):
        tiers = board_mistakes.mistakes(problem)
    else:
        assert isinstance(problem, HandProblem)
        tiers = hand_mistakes.mistakes(problem)
    for tier in tiers:
        causes: list[str] = []
        for words, imitation in tier:
            if words not in causes and fits(imitation):
                causes.append(words)
            if len(causes) > 1:
                return None
        if causes:
            return causes[0]
    return None
