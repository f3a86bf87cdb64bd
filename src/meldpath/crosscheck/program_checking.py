"""Checks a program, or its saved output.

A check has three stages: the verdict, a small input, and a diagnosis. A report is yielded after
each, so that what is known can be printed at once.
"""

import time
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace

from meldpath.core.board import Board
from meldpath.core.errors import InputError, counted
from meldpath.core.notation.decoding import to_text
from meldpath.crosscheck.formats.format import Format
from meldpath.crosscheck.formats.judged import JudgesFormat
from meldpath.crosscheck.outcome import Outcome
from meldpath.crosscheck.pipeline import Check
from meldpath.crosscheck.questions import Args
from meldpath.crosscheck.report import Report
from meldpath.crosscheck.running.building import build
from meldpath.crosscheck.running.runner import Run, has_byte_order_mark, runner
from meldpath.crosscheck.subjects.program import ProgramSubject
from meldpath.crosscheck.tasks.paths import SMALL
from meldpath.crosscheck.tasks.task import Batch
from meldpath.crosscheck.transcript import Transcript

SEARCH_SECONDS = 10
LONGEST_SEARCH_SECONDS = 25  # From the start of the build, while a sort of case is untried.
TIME_LIMIT = 5.0
SHRINKING_SECONDS = 20
DIAGNOSIS_SECONDS = 40
RUNS_TO_A_STAGE = 4  # Under a long time limit, a stage has room for this many runs.
WHOLE_SECONDS = 80  # With the defaults. The later stages are cut to fit.
SAVED_OUTPUT_SECONDS = 2  # For its diagnosis.

Stages = Iterator[tuple[Report, Transcript]]


@dataclass(frozen=True)
class Options:
    seed: int = 0
    seconds: float | None = None
    cases: int | None = None
    time_limit: float = TIME_LIMIT


def check_output(
    format: Format, cases: list[Args], output: bytes, encoding: str | None, options: Options
) -> Stages:
    """Saved output is a program that can be run only once, so nothing is shrunk."""
    saved = Run(to_text(output, encoding).removeprefix("\ufeff"))
    subject = ProgramSubject(format, lambda *_: saved, options.time_limit)
    check = Check(format.task, subject, options.seed)
    transcript, failure = _on_own_input(check, subject, cases)
    notes = [transcript.outcome.reason] if transcript.outcome.reason else []
    if has_byte_order_mark(output):
        notes.append(
            "The output's file begins with a byte-order mark, which is taken to be the work of an "
            "editor or a shell. If your program prints it, a judge will refuse the output."
        )
    report = check.report(failure, notes)
    yield report, transcript
    yield report, transcript
    if failure and failure.verdict == "wrong-answer":
        diagnosis = subject.diagnose(failure, options.seed, SAVED_OUTPUT_SECONDS, can_run=False)
        transcript = replace(transcript, diagnosis=diagnosis)
    yield report, transcript


def check_program(
    format: Format,
    command: Sequence[str],
    cases: list[Args],
    options: Options,
    on_run: Callable[[int], object] = lambda cases: None,
) -> Stages:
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
        check = Check(format.task, subject, options.seed)
        if cases:
            transcript, failure = _on_own_input(check, subject, cases)
        else:
            transcript, failure = _on_generated_input(check, subject, options, started)
        runs = [outcome.run for outcome in subject.outcomes if outcome.run]
        transcript = replace(transcript, heaviest=max(runs, key=lambda run: run.peak))
        notes = [
            f"The program is slow, so it got its {name} {size:,} at a time."
            for name, size in check.most_at_once.items()
            if failure is None
        ]
        if program.allowances:
            notes.append(f"Built as an old judge would: {'; '.join(program.allowances)}.")
        yield check.report(None, notes), transcript

        if failure:
            seconds = budget(SHRINKING_SECONDS, stages_left=2)
            if failure.verdict == "timeout" and _large_size(format, failure):
                seconds = min(seconds, 2.5 * options.time_limit)  # There may be no small input.
            failure = check.shrunk(failure, seconds)
            transcript = replace(transcript, outcome=failure)
            notes += filter(None, [failure.reason, _observation(subject, failure)])
        report = check.report(failure, notes)
        yield report, transcript

        if failure and any(run.read_input for run in runs):
            seconds = budget(DIAGNOSIS_SECONDS, stages_left=1)
            diagnosis = subject.diagnose(failure, options.seed, seconds, can_run=True)
            transcript = replace(transcript, diagnosis=diagnosis)
        yield report, transcript


def _on_own_input(
    check: Check, subject: ProgramSubject, cases: list[Args]
) -> tuple[Transcript, Outcome | None]:
    check.search({None: iter([Batch("input", cases, can_split=False)])}, lambda: False)
    (outcome,) = subject.outcomes
    not_tested = [] if outcome.failed else ["any input but this file"]
    transcript = Transcript(subject.format, outcome, not_tested, outcome.differences, cases)
    return transcript, check.tally.failure


def _on_generated_input(
    check: Check, subject: ProgramSubject, options: Options, started: float
) -> tuple[Transcript, Outcome | None]:
    format, task, built = subject.format, check.task, time.monotonic()

    def untried() -> list[str]:
        return [name for name in task.batch_names() if name not in check.tally.families]

    def is_over() -> bool:
        now = time.monotonic()
        if check.tally.failure:
            return True
        if options.seconds is not None:
            return now > built + options.seconds
        if options.cases is not None or now < built + SEARCH_SECONDS:
            return False
        return not untried() or now > started + LONGEST_SEARCH_SECONDS

    check.search({None: task.batches(options.seed, format.most_cases)}, is_over, options.cases)
    if not check.tally.cases:
        raise InputError("the problem has no legal case")
    if check.tally.failure:
        return Transcript(format, check.tally.failure), check.tally.failure

    agreed = [outcome.cases for outcome in subject.outcomes if not outcome.failed]
    most = max(map(len, agreed))
    gaps = [] if most == format.most_cases else [f"more than {counted(most, 'case')} in one input"]
    gaps += untried() + task.not_tested([case for cases in agreed for case in cases])
    if isinstance(format, JudgesFormat):
        gaps.append("the judge's own limits on time and memory, and its compiler")
    return Transcript(format, subject.outcomes[-1], gaps), None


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
