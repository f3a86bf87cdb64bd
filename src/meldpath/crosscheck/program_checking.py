"""Checks a program, or its saved output.

A check has three stages: the verdict, a small input, and a diagnosis. What is known is told after
each, since the next may take long.
"""

import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from meldpath.core.board import Board
from meldpath.core.errors import InputError, counted
from meldpath.core.notation.decoding import to_text
from meldpath.crosscheck.diagnosis.diagnosing import diagnose
from meldpath.crosscheck.formats.format import Format
from meldpath.crosscheck.formats.judged import SMALL, JudgesFormat
from meldpath.crosscheck.outcome import Outcome
from meldpath.crosscheck.pipeline import Check
from meldpath.crosscheck.questions import Args
from meldpath.crosscheck.running.building import build
from meldpath.crosscheck.running.runner import Run, has_byte_order_mark, runner
from meldpath.crosscheck.subjects.program import ProgramSubject
from meldpath.crosscheck.transcript import Transcript

SEARCH_SECONDS = 10
LONGEST_SEARCH_SECONDS = 25  # From the start of the build, while a sort of case is untried.
TIME_LIMIT = 5.0
SHRINKING_SECONDS = 20
DIAGNOSIS_SECONDS = 40
RUNS_TO_A_STAGE = 4  # Under a long time limit, a stage has room for this many runs.
WHOLE_SECONDS = 80  # With the defaults. The later stages are cut to fit.
SAVED_SECONDS = 2  # For the diagnosis of saved output.


@dataclass(frozen=True)
class Options:
    seed: int = 0
    seconds: float | None = None
    cases: int | None = None
    time_limit: float = TIME_LIMIT


Tell = Callable[[list[str], str], None]  # Takes lines to print, and the name of the next stage.


def check_output(
    format: Format, cases: list[Args], output: bytes, encoding: str | None, how: Options, tell: Tell
) -> Transcript:
    """Saved output is a program that can be run only once, so nothing is shrunk."""
    saved = Run(to_text(output, encoding).removeprefix("\ufeff"))
    subject = ProgramSubject(format, lambda *_: saved, how.time_limit)
    check = Check(subject, how.seed)
    transcript = _on_own_input(check, format, cases)
    notes = [transcript.outcome.reason] if transcript.outcome.reason else []
    if has_byte_order_mark(output):
        notes.append(
            "The output's file begins with a byte-order mark, which is taken to be the work of an "
            "editor or a shell. If your program prints it, a judge will refuse the output."
        )
    transcript.report = check.report(check.tally.failure, notes)
    tell(transcript.verdict_lines() + transcript.failure_lines(), "diagnosing")
    if transcript.outcome.verdict == "wrong-answer":
        shown = transcript.outcome
        transcript.diagnosis = diagnose(subject, shown, how.seed, SAVED_SECONDS, can_run=False)
    return transcript


def check_program(
    format: Format,
    command: Sequence[str],
    cases: list[Args],
    options: Options,
    tell: Tell,
    on_run: Callable[[int], object],
) -> Transcript:
    """On the given cases, or else on generated ones."""
    started = time.monotonic()

    def budget(usual: float, stages_left: int) -> float:
        seconds = max(usual, RUNS_TO_A_STAGE * options.time_limit)
        left = started + WHOLE_SECONDS - time.monotonic()
        has_the_defaults = options == Options(options.seed)
        return max(0, min(seconds, left / stages_left)) if has_the_defaults else seconds

    with runner() as opened:
        program = build(opened, command)
        subject = ProgramSubject(format, program.run, options.time_limit, on_run)
        check = Check(subject, options.seed)
        if cases:
            transcript = _on_own_input(check, format, cases)
        else:
            transcript = _on_generated_input(check, subject, options, started)
        failure = check.tally.failure
        runs = [outcome.run for outcome in subject.outcomes if outcome.run]
        transcript.heaviest = max(runs, key=lambda run: run.peak)
        notes = [
            f"The program is slow, so it got its {name} {size:,} at a time."
            for name, size in check.most_at_once.items()
            if failure is None
        ]
        if program.allowances:
            notes.append(f"Built as an old judge would: {'; '.join(program.allowances)}.")
        tell(transcript.verdict_lines(), "shrinking")

        if failure:
            seconds = budget(SHRINKING_SECONDS, stages_left=2)
            if failure.verdict == "timeout" and _large_size(format, failure):
                seconds = min(seconds, 2.5 * options.time_limit)  # There may be no small input.
            transcript.outcome = failure = check.shrunk(failure, seconds)
            notes += filter(None, [failure.reason, _observation(subject, failure)])
        transcript.report = check.report(failure, notes)
        tell(transcript.failure_lines(), "diagnosing")

        if failure and any(run.read_input for run in runs):
            seconds = budget(DIAGNOSIS_SECONDS, stages_left=1)
            transcript.diagnosis = diagnose(subject, failure, options.seed, seconds, can_run=True)
    return transcript


def _on_own_input(check: Check, format: Format, cases: list[Args]) -> Transcript:
    outcome = check.attempt(cases)
    check.tally.add("input", outcome)
    not_tested = [] if outcome.failed else ["any input but this file"]
    return Transcript(format, check.report(None), outcome, not_tested, outcome.differences)


def _on_generated_input(
    check: Check, subject: ProgramSubject, options: Options, started: float
) -> Transcript:
    format, built = subject.format, time.monotonic()

    def untried() -> list[str]:
        return [name for name in format.batch_names if name not in check.tally.families]

    def is_over() -> bool:
        now = time.monotonic()
        if check.tally.failure:
            return True
        if options.seconds is not None:
            return now > built + options.seconds
        if options.cases is not None or now < built + SEARCH_SECONDS:
            return False
        return not untried() or now > started + LONGEST_SEARCH_SECONDS

    check.search(format.batches(options.seed), is_over, options.cases)
    if not check.tally.cases:
        raise InputError("the problem has no legal case")
    if check.tally.failure:
        return Transcript(format, check.report(None), check.tally.failure)

    agreed = [outcome.cases for outcome in subject.outcomes if not outcome.failed]
    most = max(map(len, agreed))
    gaps = [] if most == format.most_cases else [f"more than {counted(most, 'case')} in one input"]
    gaps += untried() + format.not_tested([case for cases in agreed for case in cases])
    return Transcript(format, check.report(None), subject.outcomes[-1], gaps)


def _large_size(format: Format, outcome: Outcome) -> str | None:
    """Of a judge's board that is so large that a right program may just be slow on it."""
    for board, *_ in outcome.cases if isinstance(format, JudgesFormat) else ():
        if isinstance(board, Board) and max(board.height, board.width) > SMALL:
            return f"{board.height}x{board.width}"
    return None


def _observation(subject: ProgramSubject, smallest: Outcome) -> str | None:
    runs = [outcome.run for outcome in subject.outcomes if outcome.run]
    if not any(run.read_input for run in runs):
        if smallest.verdict == "crash":
            return "It ended before it had read any input."
        return "The program ignores its standard input. Is there a freopen, or an open() of a file?"
    if not any(run.output or run.failed for run in runs):
        return "It never prints anything. Does it write to a file, through a leftover freopen?"
    size = _large_size(subject.format, smallest)
    if smallest.verdict == "timeout" and size:
        cures = "--small-only checks the answers alone; --time-limit allows longer"
        return f"The board is {size}. {cures}."
    return None
