"""Sets a program's output beside the right one, line by line, and gives a verdict."""

import signal
import unicodedata
from collections.abc import Sequence
from functools import partial

from meldpath.core.errors import counted, quoted
from meldpath.core.notation.decoding import NARROW, tidy
from meldpath.crosscheck.formats.format import Format, text_of
from meldpath.crosscheck.outcome import Line, Outcome, Verdict
from meldpath.crosscheck.questions import Args
from meldpath.crosscheck.running.runner import MOST_ERRORS, MOST_MEMORY, WALL_FACTOR, Run


def compare(format: Format, cases: Sequence[Args], run: Run) -> Outcome:
    right = format.expected(cases)
    expected = text_of(right)
    seconds = max(run.seconds, run.wall_seconds / WALL_FACTOR)
    outcome = partial(
        Outcome, cases=cases, expected=expected, actual=run.output, seconds=seconds, run=run
    )
    if run.failed:
        verdict, cause = _trouble(run)
        return outcome(verdict, reason=cause)

    wanted, texts = _lines(expected), _lines(run.output)
    if run.output and not format.is_ours:  # An empty line may be an answer.
        wanted += [""] * (len(right) - len(wanted))
        texts += [""] * (len(right) - len(texts))
    lines = [line._replace(actual=text) for line, text in zip(right, texts)]
    differences = [line for line in lines if not format.is_right(line)]
    if len(texts) == len(wanted) and not differences:
        return outcome("agree", lines=lines)

    reason = _wrong_spelling(wanted, texts) or _wrong_form(format, wanted, texts, differences)
    if reason:
        in_step = len(texts) <= len(wanted)  # Else the lines cannot be set against the queries.
        return outcome("bad-output", reason=reason, differences=differences if in_step else [])
    if len(texts) != len(wanted):  # After the first difference, the lines are out of step.
        reason = _wrong_length(wanted, texts)
        return outcome("wrong-answer", reason=reason, differences=differences[:1])
    verdict = "agree" if all(line.excused for line in differences) else "wrong-answer"
    return outcome(verdict, lines=lines, differences=differences)


def _lines(text: str) -> list[str]:
    """Spaces at the end of a line, CRLF and blank lines at the very end are no fault."""
    text = text.rstrip("\x1a \t\r\n")
    return [line.rstrip(" \t\r") for line in text.split("\n")] if text else []


def _trouble(run: Run) -> tuple[Verdict, str]:
    if run.stopped == "time":
        took = f"{run.seconds:.1f} s of processor time ({run.wall_seconds:.1f} s by the clock)"
        return "timeout", f"The program was still running after {took}."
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
    format: Format, wanted: list[str], lines: list[str], differences: list[Line]
) -> str | None:
    in_step = len(lines) == len(wanted)
    well_formed = in_step and all(format.is_answer(line.actual) for line in differences)
    if well_formed and format.is_ours:
        return None
    if _squeezed("".join(wanted)) == _squeezed("".join(lines)):
        return "The answers are right, but the spaces, line breaks or blank lines are not."
    if [line.lower() for line in wanted] == [line.lower() for line in lines]:
        return "The answers are right, but for upper and lower case."
    for number, line in enumerate(lines, 1):
        if format.is_answer(line):
            continue
        if len(lines) > len(wanted):
            return (
                f"Output line {number}, {quoted(line)}, is not an answer. Is it a debug line or a "
                "prompt? Send those to standard error."
            )
        return f"Output line {number}, {quoted(line)}, {format.when_malformed}."
    return _wrong_length(wanted, lines) if format.is_ours else None


def _wrong_length(wanted: list[str], lines: list[str]) -> str:
    return f"The output has {counted(len(lines), 'line')}, and should have {len(wanted):,}."


def _squeezed(text: str) -> str:
    return "".join(text.split())
