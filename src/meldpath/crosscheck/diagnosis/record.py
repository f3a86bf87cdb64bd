"""Everything that a program was asked and answered, and the asking of more."""

import time
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import groupby
from typing import Any, NamedTuple, TypeVar

from meldpath.core.arguments import Deadline
from meldpath.crosscheck.outcome import Outcome
from meldpath.crosscheck.subjects.program import ProgramSubject

T = TypeVar("T")

_REPEATS = 2
_TRIED_ALONE = 6  # Few, since a program may take a second to start.
_MOST_IN_A_RUN = 200
_MOST_ASKED_ALONE = 120  # Of one list, when each case needs a run of its own.
_MOST_FAILED_RUNS = 100
_MOST_WITH_NO_ANSWER = 16
_MOST_SECONDS_FAILING = 8  # A run that hangs takes its whole time limit.


@dataclass(frozen=True)
class Reply:
    """One thing that the program was asked, and its answer."""

    case: Any
    """A board has one query here."""
    said: str | None
    """None if the run crashed or hung, or its lines cannot be set against the cases."""
    right: bool
    number: int = field(compare=False)
    """Of its case in the run, which the right output may hold."""


class Trial(NamedTuple):
    """One run."""

    cases: Sequence[Any]
    replies: Sequence[Reply]

    @property
    def said(self) -> list[str | None]:
        return [reply.said for reply in self.replies]

    @property
    def is_silent(self) -> bool:
        """Whether it failed on several things at once, so that no one of them can be blamed."""
        return len(self.replies) > 1 and self.replies[0].said is None


class Upset(NamedTuple):
    """Something besides the case that an answer depends on."""

    sentence: str
    cure: str


CHANCE = Upset(
    "it gave different answers to the very same input",
    "Look for a variable that is never set, or a read past the end of an array.",
)
STATE = Upset(
    "earlier input matters: a case on which it failed came right when asked alone",
    "Look for state that is not reset, such as a flag, a queue or the board, or a short array.",
)


class Record:
    def __init__(self, subject: ProgramSubject, shown: Outcome, deadline: Deadline) -> None:
        self.subject, self.deadline = subject, deadline
        others = (outcome for outcome in subject.outcomes if outcome is not shown)
        self.trials = list(map(self._trial, [shown, *others]))  # The report shows the first.
        self.upset: Upset | None = None  # Once there is one, only what was asked alone counts.
        self._failed_runs, self._seconds_failing = 0, 0.0

    def _trial(self, outcome: Outcome) -> Trial:
        faults = {(line.case, line.query) for line in outcome.faults}
        lines = outcome.lines or self.subject.format.expected(outcome.cases)
        replies = []
        for place, (first, *rest) in groupby(lines, lambda line: (line.case, line.query)):
            if first.asked is not None and not first.excused:
                said = "\n".join(line.actual for line in (first, *rest)) if outcome.lines else None
                right = said is not None and place not in faults
                replies.append(Reply(first.asked, said, right, first.case))
        return Trial(outcome.cases, replies)

    def _counted_trials(self) -> list[Trial]:
        return [trial for trial in self.trials if len(trial.replies) == 1 or not self.upset]

    def silent_trials(self) -> list[Trial]:
        return [trial for trial in self._counted_trials() if trial.is_silent]

    def replies(self) -> list[Reply]:
        """Those that are the doing of their own case."""
        trials = [trial for trial in self._counted_trials() if not trial.is_silent]
        return [reply for trial in trials for reply in trial.replies]

    def answers(self) -> list[Reply]:
        """What a mistake must account for: each answer, and the shown run even if it had none."""
        shown = self.trials[0]
        return [
            reply
            for trial in self._counted_trials()
            for reply in trial.replies
            if reply.said is not None or trial is shown
        ]

    def attempt(self, cases: Sequence[Any]) -> Trial:
        """Raises SolveTimeout if the deadline cuts it short."""
        started, subject = time.monotonic(), self.subject
        text = subject.format.write(cases)
        trial = self._trial(subject.outcome(cases, text, subject.time_limit, self.deadline))
        self.trials.append(trial)
        if None in trial.said:
            self._failed_runs += 1
            self._seconds_failing += time.monotonic() - started
        return trial

    def ask_alone(self, case: Any) -> Reply:
        return self.attempt([case]).replies[0]

    def ask(self, cases: Sequence[Any]) -> None:
        """In as few runs as will do. One that fails is halved, to find a case to blame."""
        size = min(self.subject.format.most_cases or _MOST_IN_A_RUN, _MOST_IN_A_RUN)
        if size == 1 or self.upset:
            size, cases = 1, spread(cases, _MOST_ASKED_ALONE)
        waiting = [cases[at : at + size] for at in range(0, len(cases), size)]
        while waiting and self._can_bear_a_failure():
            trial = self.attempt(waiting.pop())
            if trial.is_silent:
                parts = trial.cases if len(trial.cases) > 1 else [r.case for r in trial.replies]
                half = len(parts) // 2
                waiting += [parts[:half], parts[half:]]

    def _can_bear_a_failure(self) -> bool:
        has_answered = any(None not in trial.said for trial in self.trials)
        most = _MOST_FAILED_RUNS if has_answered else _MOST_WITH_NO_ANSWER
        is_quick = self._seconds_failing < _MOST_SECONDS_FAILING
        return is_quick and self._failed_runs < most

    def test_the_shown_run(self) -> None:
        """A run with no answer is not repeated, since it may hang."""
        shown = self.trials[0]
        if None not in shown.said:
            if self._is_steady(shown):
                self.test_for_state([shown])
        elif 1 < len(shown.replies) <= _MOST_ASKED_ALONE:
            alone = (self.ask_alone(reply.case) for reply in shown.replies)
            self.upset = STATE if all(reply.right for reply in alone) else None

    def test_for_state(self, trials: Sequence[Trial]) -> None:
        of_several = [trial for trial in trials if len(trial.replies) > 1 and not trial.is_silent]
        wrong = [(trial, one) for trial in of_several for one in trial.replies if not one.right]
        for trial, reply in spread(wrong, _TRIED_ALONE):
            if self.ask_alone(reply.case).right:
                self.upset = STATE if self._is_steady(trial) else CHANCE
                return

    def _is_steady(self, trial: Trial) -> bool:
        if any(self.attempt(trial.cases).said != trial.said for _ in range(_REPEATS)):
            self.upset = CHANCE
        return self.upset != CHANCE


def spread(items: Sequence[T], most: int) -> Sequence[T]:
    """At most that many, from all through the list."""
    if len(items) <= most:
        return items
    return [items[i * len(items) // most] for i in range(most)]
