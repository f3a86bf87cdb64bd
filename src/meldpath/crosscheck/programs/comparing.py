"""Sets a program's output beside the right one, line by line, and gives a verdict."""

import re
import signal
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple

from meldpath.core.errors import counted, quoted
from meldpath.crosscheck.programs.runner import MOST_ERRORS, MOST_MEMORY, Run
from meldpath.judges.problems import BoardProblem, Problem

Verdict = Literal["agree", "wrong-answer", "bad-output", "crash", "timeout"]


class Answer(NamedTuple):
    """A line of the right output. Cases and queries count from 1."""

    case: int
    query: int | None
    line: int
    """Of the input; 0 when the case was not read from a file."""
    expected: str
    unspecified: bool = False
    actual: str = ""

    def matters(self, same_cell: bool) -> bool:
        """An answer that the judge leaves unspecified can be wrong only on request."""
        return same_cell or not self.unspecified


@dataclass(frozen=True)
class Outcome:
    verdict: Verdict
    cases: Sequence[Any]
    expected: str
    run: Run
    differences: list[Answer] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    answers: list[Answer] = field(default_factory=list)
    """Every line, when the output had the right form."""


def right_answers(problem: Problem, cases: Sequence[Any]) -> list[Answer]:
    answers = []
    for number, case in enumerate(cases, 1):
        places = [Answer(number, None, case.line, "")]
        if isinstance(problem, BoardProblem):
            asked = [
                Answer(number, i, query.line, "", query.a == query.b and not problem.maze)
                for i, query in enumerate(case.queries, 1)
            ]
            places = [*places, *asked, *places] if problem.heading else asked
        answers += [at._replace(expected=s) for at, s in zip(places, problem.output(number, case))]
    return answers


def compare(problem: Problem, cases: Sequence[Any], run: Run, same_cell: bool) -> Outcome:
    right = right_answers(problem, cases)
    expected = "".join(answer.expected + "\n" for answer in right)
    if trouble := _trouble(run):
        return Outcome(trouble[0], cases, expected, run, notes=[trouble[1]])

    wanted, lines = _lines(expected), _lines(run.output)
    answers = [answer._replace(actual=line) for answer, line in zip(right, lines)]
    differences = [answer for answer in answers if answer.actual != answer.expected]
    shape = re.compile(problem.shape)
    if len(lines) != len(wanted) or not all(shape.fullmatch(d.actual) for d in differences):
        notes = [_why_bad(wanted, lines, shape)]
        in_step = len(lines) <= len(wanted)  # Else the lines cannot be set against the queries.
        return Outcome("bad-output", cases, expected, run, differences if in_step else [], notes)
    wrong = any(difference.matters(same_cell) for difference in differences)
    return Outcome(
        "wrong-answer" if wrong else "agree", cases, expected, run, differences, [], answers
    )


def _lines(text: str) -> list[str]:
    """Spaces at the end of a line, CRLF and blank lines at the very end are no fault."""
    text = text.rstrip("\x1a \t\r\n")
    return [line.rstrip(" \t\r") for line in text.split("\n")] if text else []


def _trouble(run: Run) -> tuple[Verdict, str] | None:
    if run.stopped == "time":
        return "timeout", f"The program was still running after {run.seconds:.1f} s."
    if run.stopped == "output":
        return "bad-output", "The output is endless, or far too long; only its start is kept."
    if run.stopped == "errors":
        return "bad-output", f"The program wrote over {MOST_ERRORS >> 20} MB to standard error."
    if run.stopped == "memory":
        return (
            "crash",
            f"The program was stopped when it took over {MOST_MEMORY >> 30} GB of memory.",
        )
    if run.status < 0:
        return (
            "crash",
            f"The program was killed by signal {-run.status} ({signal.strsignal(-run.status)}).",
        )
    return ("crash", f"The program exited with status {run.status}.") if run.status else None


def _why_bad(wanted: list[str], lines: list[str], shape: re.Pattern[str]) -> str:
    if not lines:
        return "The program printed nothing. Does it write to a file, through a leftover freopen?"
    if "".join(wanted).replace(" ", "") == "".join("".join(lines).split()):
        return "The answers are right, but the spaces, line breaks or blank lines are not."
    if [line.lower() for line in wanted] == [line.lower() for line in lines]:
        return "The answers are right, but for upper and lower case."
    strays = [(i, line) for i, line in enumerate(lines, 1) if not shape.fullmatch(line)]
    if not strays:
        return f"The output has {counted(len(lines), 'line')}, and should have {len(wanted):,}."
    number, line = strays[0]
    if len(lines) > len(wanted):
        return (
            f"Output line {number}, {quoted(line)}, is not an answer. Is it a debug line or a "
            "prompt? Send those to standard error."
        )
    return f"Output line {number}, {quoted(line)}, does not have the form of an answer."
