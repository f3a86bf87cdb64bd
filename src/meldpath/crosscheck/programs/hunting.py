"""The search for an input on which a program fails, and then for a small one."""

import math
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import chain
from typing import Any

from meldpath.core.arguments import Deadline
from meldpath.core.errors import SolveTimeout
from meldpath.crosscheck.inputs.shrinking import shrink
from meldpath.crosscheck.programs.comparing import Outcome, compare
from meldpath.crosscheck.programs.examiner import Batch, Examiner
from meldpath.crosscheck.programs.running.building import Program
from meldpath.crosscheck.programs.running.runner import Run

_PARTS = 4  # Of a batch that is too much for a slow program.


@dataclass
class Hunt:
    examiner: Examiner[Any]
    program: Program
    time_limit: float
    """For one run of the program."""
    on_run: Callable[[int], object] = lambda cases: None
    outcomes: list[Outcome] = field(default_factory=list)
    """Of every run that was marked, in order."""
    searched: list[Batch] = field(default_factory=list)
    """The runs that count as the search."""
    most_at_once: dict[str, int] = field(default_factory=dict)
    """By a batch's name, for those on which the program has proved slow."""
    _seconds_per_case: dict[str, float] = field(default_factory=dict)
    _last_input: tuple[Sequence[Any], str] = (), ""

    def _input(self, cases: Sequence[Any]) -> str:
        """The last one is kept, since a large board takes longer to write than to solve."""
        if self._last_input[0] is not cases:
            self._last_input = cases, self.examiner.write(cases)
        return self._last_input[1]

    def run(self, cases: Sequence[Any], time_limit: float) -> Run:
        run = self.program.run(self._input(cases), time_limit)
        self.on_run(len(cases))
        return run

    def attempt(self, cases: Sequence[Any], time_limit: float | None = None) -> Outcome:
        run = self.run(cases, time_limit or self.time_limit)
        self.outcomes.append(compare(self.examiner, cases, run))
        return self.outcomes[-1]

    def attempt_within(
        self, deadline: Deadline, cases: Sequence[Any], time_limit: float | None = None
    ) -> Outcome:
        """A run that the deadline cuts short says nothing, so it raises SolveTimeout."""
        outcome = self.attempt(cases, min(time_limit or self.time_limit, deadline.left()))
        if outcome.verdict == "timeout":
            deadline.left()
        return outcome

    def start_up_seconds(self) -> float:
        return min((o.run.seconds for o in self.outcomes if not o.run.stopped), default=0.25)

    @property
    def cases_searched(self) -> int:
        return sum(len(batch.cases) for batch in self.searched)

    def untried(self) -> list[str]:
        tried = {batch.name for batch in self.searched}
        return [name for name in self.examiner.batch_names if name not in tried]

    def search(self, seed: int, most_cases: int | None, is_over: Callable[[], bool]) -> Outcome:
        """The first outcome that fails, or else the last."""
        for name, cases in self.examiner.batches(seed):
            if most_cases is not None:
                cases = cases[: most_cases - self.cases_searched]
            for outcome in self._runs_of(name, cases):
                self.searched.append(Batch(name, list(outcome.cases)))
                if outcome.verdict != "agree" or self.cases_searched == most_cases or is_over():
                    return outcome
        return outcome

    def _runs_of(self, name: str, cases: list[Any]) -> Iterator[Outcome]:
        """One run, unless the program is merely too slow for so many cases at once."""
        if name in self.most_at_once:
            yield from self._in_parts(cases, self.most_at_once[name])
            return
        whole = self.attempt(cases)
        seconds_due = self._seconds_per_case.get(name, math.inf) * len(cases)
        self._seconds_per_case[name] = whole.run.seconds / len(cases)
        if whole.verdict != "timeout" or len(cases) == 1 or seconds_due < self.time_limit / 10:
            yield whole
            return

        size = math.ceil(len(cases) / _PARTS)
        parts, tried = self._in_parts(cases, size), []
        for part in parts:
            tried.append(part)
            is_slow = sum(one.run.seconds for one in tried) > self.time_limit / 2
            if part.verdict != "agree" or is_slow:
                self.most_at_once[name] = size
                yield from chain(tried, parts)
                return
        yield whole  # The parts are quick, so it is their coming together that makes it hang.

    def _in_parts(self, cases: list[Any], size: int) -> Iterator[Outcome]:
        for at in range(0, len(cases), size):
            yield self.attempt(cases[at : at + size])

    def shrunk(self, failure: Outcome, seconds: float) -> Outcome:
        """A smaller input with the same verdict, found within that time."""
        if failure.verdict != "timeout":
            return self._ever_smaller(failure, Deadline(seconds), self.time_limit)[-1]
        if self.examiner.large_size(failure.cases):  # There may be no small input to find.
            seconds = min(seconds, 2.5 * self.time_limit)

        # Waiting out the whole limit at every step would take minutes. But under a shorter one
        # the program may only be slow, so the result has to fail under the whole limit too.
        deadline = Deadline(seconds)
        short_limit = min(self.time_limit, 0.2 + 4 * self.start_up_seconds())
        trail = self._ever_smaller(failure, Deadline(seconds / 2), short_limit)[1:]
        with suppress(SolveTimeout):
            while trail:
                outcome = self.attempt_within(deadline, trail[-1].cases)
                if outcome.verdict == "timeout":
                    return outcome
                trail = trail[: 2 * len(trail) // 3]
        return failure

    def _ever_smaller(self, failure: Outcome, deadline: Deadline, limit: float) -> list[Outcome]:
        """The failure, and each smaller one that shrinking finds."""
        trail = [failure]
        tried: set[int] = set()  # The hashes of inputs.

        def cannot_take(case: Any) -> bool:
            """The case may be beyond what the program is for, so the run is not kept."""
            self.attempt_within(deadline, [case], limit)
            return self.outcomes.pop().verdict != "agree"

        def fails(cases: list[Any]) -> bool:
            deadline.left()
            key = hash(self._input(cases))
            if key in tried:
                return False
            tried.add(key)
            outcome = self.attempt_within(deadline, cases, limit)
            if outcome.verdict == failure.verdict:
                trail.append(outcome)
            return outcome.verdict == failure.verdict

        with suppress(SolveTimeout):
            for cases in self._likeliest_small_inputs(failure):
                if fails(cases):
                    break
            shrink(list(trail[-1].cases), self.examiner.steps(cannot_take), fails)
        return trail

    def _likeliest_small_inputs(self, failure: Outcome) -> Iterator[list[Any]]:
        for fault in failure.faults[:1]:
            case = failure.case_of(fault)
            yield [self.examiner.alone(case, fault.query)]
            yield [case]
            yield list(failure.cases[: fault.case])
