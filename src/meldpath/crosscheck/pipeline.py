"""The one check: it searches for a failure, shrinks it, and reports."""

import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import chain
from typing import Any, Protocol

from meldpath.core.arguments import Deadline
from meldpath.core.errors import SolveTimeout
from meldpath.crosscheck.inputs.shrinking import Steps, fewer, shrink
from meldpath.crosscheck.outcome import Outcome
from meldpath.crosscheck.questions.question import Args, Fails
from meldpath.crosscheck.report import Failure, Report
from meldpath.crosscheck.tally import Tally

Batch = tuple[str, list[Args]]  # The name of a family, and the cases for one attempt.

_PARTS = 4  # Of a batch that is too much for a slow program.
_MOST_SECONDS_HANGING = 20  # nbgrader ends a cell after 30.


class Subject(Protocol):
    name: str
    time_limit: float
    """For one attempt."""

    def attempt(
        self, cases: Sequence[Args], limit: float, deadline: Deadline, counts: bool = True
    ) -> Outcome:
        """Raises SolveTimeout if the deadline cuts it short. An attempt that does not count is
        no evidence against the subject.
        """

    def is_legal(self, case: Args) -> bool: ...

    def steps(self, fails: Fails) -> Steps:
        """The ways to make a list of cases simpler, besides leaving some out."""

    def explain(self, outcome: Outcome) -> Failure:
        """Shows a failure to be one. This may be slow, so it is done only once."""


class Check:
    def __init__(self, subject: Subject, seed: Any = 0) -> None:
        self.subject, self.seed = subject, seed
        self.tally = Tally()
        self.most_at_once: dict[str, int] = {}  # For each family on which a program proved slow.
        self._seconds_per_case: dict[str, float] = {}
        self._quickest: float | None = None  # Of the attempts that ended: about the time to start.

    def search(
        self, batches: Iterable[Batch], is_over: Callable[[], bool], most_cases: int | None = None
    ) -> None:
        for family, cases in batches:
            if most_cases is not None:
                cases = cases[: most_cases - self.tally.cases]
            for outcome in self._attempts(family, cases):
                self.tally.add(family, outcome)
                if self.tally.cases == most_cases or is_over():
                    return
            if is_over():
                return

    def has_hung_enough(self) -> bool:
        after_one_more = (self.tally.timeouts + 1) * self.subject.time_limit
        return self.tally.timeouts > 0 and after_one_more > _MOST_SECONDS_HANGING

    def attempt(self, cases: Sequence[Args]) -> Outcome:
        outcome = self.subject.attempt(cases, self.subject.time_limit, Deadline())
        if outcome.verdict != "timeout":
            self._quickest = min(self._quickest or math.inf, outcome.seconds)
        return outcome

    def _attempts(self, family: str, cases: list[Args]) -> Iterator[Outcome]:
        """One, unless the subject is merely too slow for so many cases at once."""
        if not cases or self.tally.is_done_with(family):
            return
        if family in self.most_at_once:
            yield from self._in_parts(cases, self.most_at_once[family])
            return
        whole, limit = self.attempt(cases), self.subject.time_limit
        seconds_due = self._seconds_per_case.get(family, math.inf) * len(cases)
        self._seconds_per_case[family] = whole.seconds / len(cases)
        may_be_slow = len(cases) > 1 and seconds_due >= limit / 10
        if whole.verdict != "timeout" or not may_be_slow:
            yield whole
            return

        size = math.ceil(len(cases) / _PARTS)
        parts, tried = self._in_parts(cases, size), []
        for part in parts:
            tried.append(part)
            if part.failed or sum(one.seconds for one in tried) > limit / 2:
                self.most_at_once[family] = size
                yield from chain(tried, parts)
                return
        yield whole  # The parts are quick, so it is their coming together that makes it hang.

    def _in_parts(self, cases: list[Args], size: int) -> Iterator[Outcome]:
        for at in range(0, len(cases), size):
            yield self.attempt(cases[at : at + size])

    def shrunk(self, failure: Outcome, seconds: float) -> Outcome:
        """A smaller input that fails in the same way, found within that time."""
        deadline, limit = Deadline(seconds), self.subject.time_limit
        if failure.verdict != "timeout":
            return self._ever_smaller(failure, deadline, limit)[-1]

        # Waiting out the whole limit at every step would take minutes. But under a shorter one
        # the subject may only be slow, so the result has to fail under the whole limit too.
        short_limit = min(limit, 0.2 + 4 * (self._quickest or 0.25))
        trail = self._ever_smaller(failure, Deadline(seconds / 2), short_limit)[1:]
        with suppress(SolveTimeout):
            while trail:
                outcome = self.subject.attempt(trail[-1].cases, limit, deadline)
                if outcome.verdict == "timeout":
                    return outcome
                trail = trail[: 2 * len(trail) // 3]
        return failure

    def _ever_smaller(self, failure: Outcome, deadline: Deadline, limit: float) -> list[Outcome]:
        """The failure, and each smaller one that shrinking finds."""
        trail = [failure]

        def attempt(cases: list[Args], counts: bool = True) -> Outcome | None:
            deadline.left()
            try:
                if not all(map(self.subject.is_legal, cases)):
                    return None
                return self.subject.attempt(cases, limit, deadline, counts)
            except SolveTimeout:
                raise
            except Exception:
                return None  # A user's reference need not take an input that we made up.

        def cannot_take(case: Args) -> bool:
            """The case may be beyond what the subject is for, so the attempt does not count."""
            outcome = attempt([case], counts=False)
            return outcome is None or outcome.failed

        def fails(cases: list[Args]) -> bool:
            outcome = attempt(cases)
            if outcome is None or not outcome.is_like(failure):
                return False
            trail.append(outcome)
            return True

        with suppress(SolveTimeout):
            for cases in _likeliest_small_inputs(failure):
                if fails(cases):
                    break
            shrink(list(trail[-1].cases), [fewer, *self.subject.steps(cannot_take)], fails)
        return trail

    def report(self, failure: Outcome | None, notes: Sequence[str] = ()) -> Report:
        explained = None if failure is None else self.subject.explain(failure)
        families = tuple(self.tally.marks().items())
        return Report(
            self.subject.name, self.tally.cases, self.seed, explained, tuple(notes), families
        )


def _likeliest_small_inputs(failure: Outcome) -> Iterator[list[Args]]:
    for fault in failure.faults[:1]:
        if fault.asked is not None:
            yield [fault.asked]
        yield [failure.cases[fault.case - 1]]
        yield list(failure.cases[: fault.case])
