"""Checks a program or its saved output, and gathers what there is to say.

A check has three stages: the verdict, a small input, and a diagnosis. The same `Findings` is
yielded after each, so that what is known can be printed at once.
"""

import time
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any

from meldpath.core.errors import counted
from meldpath.core.notation.decoding import to_text
from meldpath.crosscheck.programs.comparing import Outcome, compare, squeezed
from meldpath.crosscheck.programs.diagnosis import Diagnosis, diagnose_output, diagnose_program
from meldpath.crosscheck.programs.examiner import FEW, Answer, Examiner
from meldpath.crosscheck.programs.hunting import Hunt
from meldpath.crosscheck.programs.running.building import build
from meldpath.crosscheck.programs.running.runner import Run, has_byte_order_mark, runner

SEARCH_SECONDS = 10
LONGEST_SEARCH_SECONDS = 25  # From the start of the build, while a sort of case is untried.
TIME_LIMIT = 5.0
SHRINKING_SECONDS = 20
DIAGNOSIS_SECONDS = 40
RUNS_TO_A_STAGE = 4  # Under a long time limit, a stage has room for this many runs.
WHOLE_SECONDS = 80  # With the defaults. The later stages are cut to fit.
SAVED_OUTPUT_SECONDS = 2  # For its diagnosis.


@dataclass(frozen=True)
class Options:
    seed: int = 0
    seconds: float | None = None
    cases: int | None = None
    time_limit: float = TIME_LIMIT


@dataclass
class Findings:
    examiner: Examiner[Any]
    seed: int
    outcome: Outcome
    """The smallest failure, or the last run that agreed."""
    cases: int
    differences: list[Answer] = field(default_factory=list)
    """On the user's own input."""
    answers: int = 0
    diagnosis: Diagnosis = field(default_factory=Diagnosis)
    notes: list[str] = field(default_factory=list)
    not_tested: list[str] = field(default_factory=list)
    heaviest: Run | None = None
    """The run that took the most memory. Saved output has none."""

    @property
    def agrees(self) -> bool:
        return self.outcome.verdict == "agree"


def check_output(
    examiner: Examiner[Any],
    cases: Sequence[Any],
    output: bytes,
    encoding: str | None,
    options: Options,
) -> Iterator[Findings]:
    text = to_text(output, encoding).removeprefix("\ufeff")
    found = _on_own_input(examiner, compare(examiner, cases, Run(text)), options)
    yield found
    if has_byte_order_mark(output):
        found.notes.append(
            "The output's file begins with a byte-order mark, which is taken to be the work of an "
            "editor or a shell. If your program prints it, a judge will refuse the output."
        )
    if found.outcome.note:
        found.notes.append(found.outcome.note)
    yield found
    if found.outcome.verdict == "wrong-answer":
        found.diagnosis = diagnose_output(examiner, found.outcome, SAVED_OUTPUT_SECONDS)
    yield found


def check_program(
    examiner: Examiner[Any],
    command: Sequence[str],
    cases: Sequence[Any] | None,
    options: Options,
    on_run: Callable[[int], object] = lambda cases: None,
) -> Iterator[Findings]:
    """On the given cases, or on generated ones."""
    started = time.monotonic()
    with runner() as opened:
        program = build(opened, command)
        hunt = Hunt(examiner, program, options.time_limit, on_run)
        if cases:
            found = _on_own_input(examiner, hunt.attempt(cases), options)
        else:
            found = _on_generated_input(hunt, options, started)
        found.heaviest = max((outcome.run for outcome in hunt.outcomes), key=lambda run: run.peak)
        if program.allowances:
            found.notes.append(f"Built as an old judge would: {'; '.join(program.allowances)}.")
        yield found

        if not found.agrees:
            seconds = _budget(SHRINKING_SECONDS, options, started, stages_left=2)
            found.outcome = hunt.shrunk(found.outcome, seconds)
            found.notes += filter(None, [found.outcome.note, _observation(hunt, found.outcome)])
        yield found

        if not found.agrees and any(outcome.run.read_input for outcome in hunt.outcomes):
            seconds = _budget(DIAGNOSIS_SECONDS, options, started, stages_left=1)
            found.diagnosis = diagnose_program(hunt, found.outcome, options.seed, seconds)
        yield found


def _budget(usual: float, options: Options, started: float, stages_left: int) -> float:
    seconds = max(usual, RUNS_TO_A_STAGE * options.time_limit)
    if options != Options(options.seed):
        return seconds
    left = started + WHOLE_SECONDS - time.monotonic()
    return max(0, min(seconds, left / stages_left))


def _on_own_input(examiner: Examiner[Any], outcome: Outcome, options: Options) -> Findings:
    found = Findings(examiner, options.seed, outcome, len(outcome.cases), outcome.differences)
    found.answers = sum(map(examiner.queries, outcome.cases))
    if found.agrees:
        found.not_tested = ["any input but this file"]
    return found


def _on_generated_input(hunt: Hunt, options: Options, started: float) -> Findings:
    built = time.monotonic()

    def is_over() -> bool:
        now = time.monotonic()
        if options.seconds is not None:
            return now > built + options.seconds
        if options.cases is not None or now < built + SEARCH_SECONDS:
            return False
        return not hunt.untried() or now > started + LONGEST_SEARCH_SECONDS

    outcome = hunt.search(options.seed, options.cases, is_over)
    found = Findings(hunt.examiner, options.seed, outcome, hunt.cases_searched)
    if found.agrees:
        for name, size in hunt.most_at_once.items():
            found.notes.append(f"The program is slow, so it got its {name} {size:,} at a time.")
        most = max(len(batch.cases) for batch in hunt.searched)
        if most != hunt.examiner.most_cases:
            found.not_tested.append(f"more than {counted(most, 'case')} in one input")
        cases = [case for batch in hunt.searched for case in batch.cases]
        found.not_tested += hunt.untried() + hunt.examiner.not_tested(cases)
    return found


def _observation(hunt: Hunt, smallest: Outcome) -> str | None:
    runs = [outcome.run for outcome in hunt.outcomes]
    if not any(run.read_input for run in runs):
        if smallest.verdict == "crash":
            return "It ended before it had read any input."
        return "The program ignores its standard input. Is there a freopen, or an open() of a file?"
    if not any(run.output or run.failed for run in runs):
        return "It never prints anything. Does it write to a file, through a leftover freopen?"
    size = hunt.examiner.large_size(smallest.cases)
    if smallest.verdict == "timeout":
        cures = "--small-only checks the answers alone; --time-limit allows longer"
        return f"The board is {size}. {cures}." if size else None
    if squeezed(smallest.expected) != squeezed(smallest.run.output):
        return _need_of_earlier_input(hunt, smallest.cases)
    return None


def _need_of_earlier_input(hunt: Hunt, cases: Sequence[Any]) -> str | None:
    """If the last query passes by itself, it is what came before it that does the harm."""
    queries = hunt.examiner.queries(cases[-1])
    if len(cases) == 1 and queries < 2:
        return None
    last = hunt.examiner.alone(cases[-1], queries)
    if hunt.attempt([last]).verdict != "agree":
        return None
    if len(cases) > FEW or queries > FEW:
        size = counted(len(cases), "case") if len(cases) > FEW else counted(queries, "query")
        return f"It takes {size} to fail. Look for an array too short, or state that builds up."
    earlier = "case" if len(cases) > 1 else "query"
    return (
        f"The fault needs an earlier {earlier}: alone, the last one passes. "
        "Look for state that is not reset."
    )
