"""Says what is wrong with a program, from evidence alone.

A known mistake is named only when a solver that makes it gives the very same answers. That fails
on a program with a second quirk, so experiments also report what they see, one cause at a time.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

from meldpath.core.arguments import Deadline
from meldpath.core.errors import SolveTimeout, counted
from meldpath.crosscheck.programs.comparing import Outcome
from meldpath.crosscheck.programs.examiner import Examiner, Lab, Mistake, Seen, spread
from meldpath.crosscheck.programs.hunting import Hunt

_FEWEST_WRONG = 2  # Nearly any single wrong answer fits some mistake.
_TRIED_ALONE = 5  # Few, since a program may take a second to start.
_REPEATS = 2
_SHARE_FOR_MISTAKES = 1 / 8  # Of the time: once to gather evidence, and once to match it.


@dataclass
class Diagnosis:
    experiments: list[str] = field(default_factory=list)
    mistake: str | None = None
    answers: int = 0
    """How many the mistake accounts for, right and wrong."""
    out_of_time: bool = False
    shorter_limit: float | None = None
    """For one run of an experiment, if it had less than the program's own time limit."""

    @property
    def words(self) -> str | None:
        return self.mistake or "; ".join(self.experiments) or None


def diagnose_output(examiner: Examiner[Any], outcome: Outcome, seconds: float) -> Diagnosis:
    found, deadline = Diagnosis(), Deadline(seconds)
    lab = Lab(_seen([outcome]), deadline, run=None)
    _record(found, examiner.experiments(lab))
    _match_mistakes(found, examiner.mistakes(lab), lab.seen, deadline)
    return found


def diagnose_program(hunt: Hunt, failure: Outcome, seed: int, seconds: float) -> Diagnosis:
    found, whole = Diagnosis(), Deadline(seconds)
    for_runs = Deadline(seconds * (1 - _SHARE_FOR_MISTAKES))
    if failure.verdict == "wrong-answer":
        _gather_evidence(hunt, seed, Deadline(seconds * _SHARE_FOR_MISTAKES))
    # Only a program that is known to hang gets less than its time. Another may just be slow.
    ample = 1 + 8 * hunt.start_up_seconds()
    if failure.verdict == "timeout" and ample < hunt.time_limit:
        found.shorter_limit = ample
    run = _probe_runner(hunt, found.shorter_limit or hunt.time_limit, for_runs)
    lab = Lab(_seen(hunt.outcomes), for_runs, run)
    _record(found, _experiments(hunt, failure, lab))
    if failure.verdict == "wrong-answer":
        with suppress(SolveTimeout):
            deadline = Deadline(min(whole.left(), seconds * _SHARE_FOR_MISTAKES))
            _match_mistakes(found, hunt.examiner.mistakes(lab), lab.seen, deadline)
    return found


def _gather_evidence(hunt: Hunt, seed: int, deadline: Deadline) -> None:
    with suppress(SolveTimeout):
        for cases in hunt.examiner.evidence(seed):
            if not cases or not hunt.attempt_within(deadline, cases).answers:
                break


def _seen(outcomes: Sequence[Outcome]) -> list[Seen]:
    """Wrong answers first, and of those the latest, which are the smallest."""
    seen = [answer for outcome in reversed(outcomes) for answer in outcome.seen()]
    return sorted(seen, key=lambda answer: not answer.wrong)


def _record(found: Diagnosis, experiments: Iterator[str]) -> None:
    """What was seen before the time ran out still holds."""
    try:
        for result in experiments:
            found.experiments.append(result)
    except SolveTimeout:
        found.out_of_time = True


def _probe_runner(
    hunt: Hunt, limit: float, deadline: Deadline
) -> Callable[[Sequence[Any]], str | None]:
    def output(cases: Sequence[Any]) -> str | None:
        run = hunt.run(cases, min(limit, deadline.left()))
        deadline.left()
        return None if run.failed else run.output

    return output


def _experiments(hunt: Hunt, failure: Outcome, lab: Lab) -> Iterator[str]:
    """First for chance, and then for state that is left over, since each would spoil the rest."""
    if failure.verdict != "timeout":
        again = (hunt.attempt_within(lab.deadline, failure.cases) for _ in range(_REPEATS))
        if any(outcome.verdict == "agree" for outcome in again):
            yield "right on the very same input when it is run again, so chance plays a part"
            return
    wrong = [seen for seen in lab.seen if seen.wrong]
    small = [seen for seen in wrong if not hunt.examiner.large_size([seen.case])]
    sample = spread(small, _TRIED_ALONE) or wrong[:1]
    alone = [hunt.examiner.alone(seen.case, seen.answer.query) for seen in sample]
    verdicts = [hunt.attempt_within(lab.deadline, [case]).verdict for case in alone]
    cured = verdicts.count("agree")
    if cured:
        lab.keeps_state = True
        how_often = "whenever" if cured == len(alone) else "at times when"
        yield (
            f"right {how_often} it is asked one thing in a run, so earlier input matters "
            f"({cured} of {counted(len(alone), 'wrong answer')} came right)"
        )
    if cured < _TRIED_ALONE:
        yield from hunt.examiner.experiments(lab)


def _match_mistakes(
    found: Diagnosis, tiers: Iterator[Iterable[Mistake]], seen: list[Seen], deadline: Deadline
) -> None:
    """None is named when several fit, since that would be a guess."""
    if sum(answer.wrong for answer in seen) < _FEWEST_WRONG:
        return
    order = list(seen)

    def fits(mistake: Mistake) -> bool:
        for i, (case, answer, _) in enumerate(order):
            deadline.left()
            if not mistake.fits(case, answer):
                order.insert(0, order.pop(i))  # It is likely to dismiss the next one too.
                return False
        return True

    try:
        for tier in tiers:
            causes: list[str] = []
            for mistake in tier:
                if mistake.words not in causes and fits(mistake):
                    causes.append(mistake.words)
                if len(causes) > 1:
                    return
            if causes:
                found.mistake, found.answers = causes[0], len(seen)
                return
    except SolveTimeout:
        found.out_of_time = found.out_of_time or not found.experiments
