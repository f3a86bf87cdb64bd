"""Sets a program's output beside the right one, line by line, and gives a verdict."""

import signal
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal

from meldpath.core.errors import counted, quoted
from meldpath.core.notation.decoding import NARROW, tidy
from meldpath.crosscheck.programs.examiner import Answer, Examiner, Seen
from meldpath.crosscheck.programs.running.runner import MOST_ERRORS, MOST_MEMORY, Run

Verdict = Literal["agree", "wrong-answer", "bad-output", "crash", "timeout"]


@dataclass(frozen=True)
class Outcome:
    verdict: Verdict
    cases: Sequence[Any]
    expected: str
    run: Run
    note: str = ""
    differences: list[Answer] = field(default_factory=list)
    answers: list[Answer] = field(default_factory=list)
    """Every line, when the output had the right form."""

    @property
    def faults(self) -> list[Answer]:
        return [answer for answer in self.differences if not answer.excused]

    def case_of(self, answer: Answer) -> Any:
        return self.cases[answer.case - 1]

    def seen(self) -> Iterator[Seen]:
        faults = set(self.faults)
        for answer in self.answers:
            if not answer.excused:
                yield Seen(self.case_of(answer), answer, answer in faults)


def compare(examiner: Examiner[Any], cases: Sequence[Any], run: Run) -> Outcome:
    right = examiner.expected(cases)
    expected = text_of(right)
    if run.failed:
        verdict, cause = _trouble(run)
        return Outcome(verdict, cases, expected, run, cause)

    wanted, lines = _lines(expected), _lines(run.output)
    if run.output and not examiner.fixed_lines:  # An empty line may be an answer.
        wanted += [""] * (len(right) - len(wanted))
        lines += [""] * (len(right) - len(lines))
    answers = [answer._replace(actual=line) for answer, line in zip(right, lines)]
    differences = [a for a in answers if not examiner.is_right(cases[a.case - 1], a)]
    if len(lines) == len(wanted) and not differences:
        return Outcome("agree", cases, expected, run, answers=answers)

    note = _wrong_spelling(wanted, lines) or _wrong_form(examiner, wanted, lines, differences)
    if note:
        in_step = len(lines) <= len(wanted)  # Else the lines cannot be set against the queries.
        return Outcome("bad-output", cases, expected, run, note, differences if in_step else [])
    if len(lines) != len(wanted):  # After the first difference, the lines are out of step.
        note = _wrong_length(wanted, lines)
        return Outcome("wrong-answer", cases, expected, run, note, differences[:1])
    verdict = "agree" if all(answer.excused for answer in differences) else "wrong-answer"
    return Outcome(verdict, cases, expected, run, "", differences, answers)


def text_of(answers: Iterable[Answer]) -> str:
    return "".join(answer.expected + "\n" for answer in answers)


def _lines(text: str) -> list[str]:
    """Spaces at the end of a line, CRLF and blank lines at the very end are no fault."""
    text = text.rstrip("\x1a \t\r\n")
    return [line.rstrip(" \t\r") for line in text.split("\n")] if text else []


def _trouble(run: Run) -> tuple[Verdict, str]:
    if run.stopped == "time":
        return "timeout", f"The program was still running after {run.seconds:.1f} s."
    if run.stopped == "output":
        return "bad-output", "The output is endless, or far too long; only its start is kept."
    if run.stopped == "errors":
        return "bad-output", f"The program wrote over {MOST_ERRORS // 2**20} MB to standard error."
    if run.stopped == "memory":
        return "crash", f"The program was stopped at over {MOST_MEMORY // 2**30} GB of memory."
    if run.status < 0:
        number = -run.status
        return "crash", f"The program was killed by signal {number} ({signal.strsignal(number)})."
    return "crash", f"The program exited with status {run.status}."


def _wrong_spelling(wanted: list[str], lines: list[str]) -> str | None:
    """Faults that the eye misses, and that a judge does not."""
    if not lines:
        return "The program printed nothing."
    if lines[0].startswith("\ufeff"):
        return "The output begins with a byte-order mark, which a judge takes for text."
    text, right = "\n".join(lines), "\n".join(wanted)
    for character in sorted(set(text) - set(right)):
        if not character.isascii() and tidy(character).translate(NARROW) != character:
            number = text.count("\n", 0, text.index(character)) + 1
            name = f"U+{ord(character):04X} {unicodedata.name(character, '')}".strip()
            return f"Output line {number} holds {name}, which a judge does not take for ASCII."
    return None


def _wrong_form(
    examiner: Examiner[Any], wanted: list[str], lines: list[str], differences: list[Answer]
) -> str | None:
    in_step = len(lines) == len(wanted)
    well_formed = in_step and all(examiner.is_answer(answer.actual) for answer in differences)
    if well_formed and examiner.fixed_lines:
        return None
    if squeezed("".join(wanted)) == squeezed("".join(lines)):
        return "The answers are right, but the spaces, line breaks or blank lines are not."
    if [line.lower() for line in wanted] == [line.lower() for line in lines]:
        return "The answers are right, but for upper and lower case."
    for number, line in enumerate(lines, 1):
        if examiner.is_answer(line):
            continue
        if len(lines) > len(wanted):
            return (
                f"Output line {number}, {quoted(line)}, is not an answer. Is it a debug line or a "
                "prompt? Send those to standard error."
            )
        return f"Output line {number}, {quoted(line)}, {examiner.when_malformed}."
    return _wrong_length(wanted, lines) if examiner.fixed_lines else None


def _wrong_length(wanted: list[str], lines: list[str]) -> str:
    return f"The output has {counted(len(lines), 'line')}, and should have {len(wanted):,}."


def squeezed(text: str) -> str:
    return "".join(text.split())
