"""The search for an input on which a program fails, and then for a small one."""

import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import cycle
from random import Random
from typing import Any

from meldpath.crosscheck.inputs.shrinking import shrink
from meldpath.crosscheck.programs.comparing import Outcome, compare
from meldpath.crosscheck.programs.judge_cases import SMALL, Cases
from meldpath.crosscheck.programs.runner import Runner
from meldpath.crosscheck.programs.smaller_cases import steps
from meldpath.judges.problems import BoardCase, BoardProblem, Problem

_SHRINK_SECONDS = 60
_COMFORTABLE = 0.3  # A run of small cases that takes less than this is made longer next time.
_MEDIUM = 100


def large_board(cases: Sequence[Any]) -> str | None:
    """The size of the first board that is not small."""
    boards = (case.board for case in cases if isinstance(case, BoardCase))
    return next((f"{b.height}x{b.width}" for b in boards if max(b.height, b.width) > SMALL), None)


@dataclass
class Hunt:
    problem: Problem
    run: Runner
    time_limit: float
    """For one run of the program."""
    same_cell: bool = False
    progress: Callable[[int], object] = lambda cases: None
    outcomes: list[Outcome] = field(default_factory=list)
    """Of every run, in order."""

    def attempt(self, cases: Sequence[Any], time_limit: float | None = None) -> Outcome:
        run = self.run(self.problem.write(cases), time_limit or self.time_limit)
        self.outcomes.append(compare(self.problem, cases, run, self.same_cell))
        return self.outcomes[-1]

    def search(self, seed: int, seconds: float, small_only: bool) -> Outcome:
        """The first outcome that fails, or else the last."""
        end = time.monotonic() + seconds
        for cases in self._batches(Cases(self.problem, Random(seed), self.same_cell), small_only):
            outcome = self.attempt(cases)
            self.progress(len(cases))
            if outcome.verdict != "agree" or time.monotonic() > end:
                break
        return outcome

    def _batches(self, cases: Cases, small_only: bool) -> Iterator[list[Any]]:
        """Small cases first, as their faults are the easiest to read; ever more of them to a
        process while the program keeps up; and every so often a larger board.
        """
        boards = isinstance(self.problem, BoardProblem)
        most, count = self.problem.most_cases or (300 if boards else 2000), 4
        larger = cycle([(5, None, _MEDIUM), (1, "large", _MEDIUM), (20, None, 2 * SMALL)])
        done, due, gone_larger = 0, 1000, False
        while True:
            yield cases.take(count)
            done += count
            if self.outcomes[-1].run.seconds < max(_COMFORTABLE, 1.5 * self._quickest()):
                count = min(4 * count, most)
            elif not gone_larger:
                due = done  # A slow program would never get to the larger boards.
            if boards and not small_only and done >= due:
                yield from (cases.take(*next(larger)) for _ in range(2))
                due, gone_larger = done + 999, True

    def _quickest(self) -> float:
        """About what the program takes to start."""
        return min((o.run.seconds for o in self.outcomes if not o.run.stopped), default=0.25)

    def shrunk(self, failure: Outcome) -> Outcome:
        """A smaller input with the same verdict."""
        hangs = failure.verdict == "timeout"
        # Waiting out the whole limit at every step would take minutes.
        limit = min(self.time_limit, 0.2 + 4 * self._quickest()) if hangs else self.time_limit
        # A program that is only slow on a large board has no small input to be found.
        slow = hangs and large_board(failure.cases)
        end = time.monotonic() + (self.time_limit if slow else _SHRINK_SECONDS)
        best = failure
        tried: set[str] = set()

        def fails(cases: list[Any]) -> bool:
            nonlocal best
            if time.monotonic() > end:
                raise TimeoutError
            if (text := self.problem.write(cases)) in tried:
                return False
            tried.add(text)
            outcome = self.attempt(cases, limit)
            if outcome.verdict == failure.verdict:
                best = outcome
            return best is outcome

        with suppress(TimeoutError):
            wrong = [d.case for d in failure.differences if d.matters(self.same_cell)]
            if wrong and not fails([failure.cases[wrong[0] - 1]]):
                fails(list(failure.cases[: wrong[0]]))
            shrink(list(best.cases), steps(self.problem), fails)
        if hangs and best is not failure:  # It may only be slow, and pass within the whole limit.
            best = self.attempt(best.cases)
        return best if best.verdict == failure.verdict else failure

    def gather_evidence(self, seed: int) -> None:
        """More cases, so that a wrong rule is unlikely to fit by chance."""
        cases = Cases(self.problem, Random(f"evidence {seed}"), self.same_cell)
        wanted = 600 if isinstance(self.problem, BoardProblem) else 1500
        count, end = min(self.problem.most_cases or 300, 300), time.monotonic() + self.time_limit
        for _ in range(wanted // count):
            if not self.attempt(cases.take(count)).answers or time.monotonic() > end:
                break
