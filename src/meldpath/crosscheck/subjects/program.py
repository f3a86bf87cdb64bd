"""A program, or the output that one saved, as the subject of a check."""

import math
from collections.abc import Callable, Sequence
from copy import copy
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import groupby
from typing import Any, Self

from meldpath.core.arguments import Deadline
from meldpath.crosscheck.diagnosis import Asked, Diagnosis, Reply, Trial, diagnose
from meldpath.crosscheck.formats.comparing import compare
from meldpath.crosscheck.formats.format import Format
from meldpath.crosscheck.formats.judged import JudgesFormat, PathsFormat
from meldpath.crosscheck.outcome import Line, Outcome
from meldpath.crosscheck.questions import Args
from meldpath.crosscheck.report import Failure
from meldpath.crosscheck.running.runner import Run
from meldpath.crosscheck.tasks.paths import PathsTask


@dataclass
class ProgramSubject:
    format: Format
    run: Callable[[str, float, float], Run]
    """From the input, the seconds of processor time, and the most by the clock."""
    time_limit: float
    on_run: Callable[[int], object] = lambda cases: None
    outcomes: list[Outcome] = field(default_factory=list)
    """Of every run that counts, in order."""
    _known: dict[int, Outcome] = field(default_factory=dict)  # By the hash of the input.

    def attempt(
        self, cases: Sequence[Args], limit: float, deadline: Deadline, counts: bool = True
    ) -> Outcome:
        text = self.format.write(cases)
        if hash((text, limit)) in self._known:  # Shrinking proposes many an input twice.
            return self._known[hash((text, limit))]
        outcome = self._outcome(cases, text, limit, deadline)
        if counts and (outcome.verdict != "timeout" or limit == self.time_limit):
            self.outcomes.append(outcome)
        if deadline.left() < math.inf:
            self._known[hash((text, limit))] = outcome
        return outcome

    def _outcome(
        self, cases: Sequence[Args], text: str, limit: float, deadline: Deadline
    ) -> Outcome:
        run = self.run(text, limit, deadline.left())
        self.on_run(len(cases))
        if run.stopped == "time":
            deadline.left()  # A run that the deadline cut short says nothing.
        return compare(self.format, cases, run)

    def explain(self, outcome: Outcome) -> Failure:
        witness = []
        if outcome.verdict == "wrong-answer" and outcome.faults:
            fault = outcome.faults[0]
            witness = self.format.witness(outcome.cases[fault.case - 1], fault)
        return Failure(tuple(outcome.cases), outcome.expected, outcome.actual, "\n".join(witness))

    def diagnose(self, shown: Outcome, seed: int, seconds: float, can_run: bool) -> Diagnosis:
        format, task = self.format, self.format.task

        def run(cases: Sequence[Args], deadline: Deadline) -> Trial:
            return self._trial(self._outcome(cases, format.write(cases), self.time_limit, deadline))

        if isinstance(format, JudgesFormat):
            problem = format.problem
        else:
            problem = Asked(task.name if format.is_ours else "", task.rules, self._is_right_under)
        more = task.small(seed + 1) if isinstance(task, PathsTask) else task.cases(seed + 1)
        trials = list(map(self._trial, self.outcomes))
        rerun = run if can_run else None
        return diagnose(
            problem, trials, self._trial(shown), seconds, rerun, more, format.most_cases
        )

    def _trial(self, outcome: Outcome) -> Trial:
        """A run as the diagnosis reads it, with one reply for each thing that was asked."""
        faults = set(outcome.faults)
        has_queries = isinstance(self.format, PathsFormat)
        lines = outcome.lines or self.format.expected(outcome.cases)
        replies = []
        for (number, query), some in groupby(lines, partial(_asked_in, has_queries)):
            own = list(some)
            if own[0].excused or (has_queries and query is None):
                continue
            case = self.format.task.alone(outcome.cases[number - 1], query)
            said = _Said(own) if outcome.lines else None
            replies.append(Reply(case, said, said is not None and faults.isdisjoint(own)))
        return Trial(outcome.cases, replies)

    def _is_right_under(self, rules: Any, reply: Reply) -> bool:
        assert isinstance(reply.said, _Said)
        format, given = copy(self.format), reply.said.lines
        format.task = replace(format.task, rules=rules)
        right = list(format.lines(given[0].case, reply.case, format.task.answer(reply.case)))
        return len(right) == len(given) and all(
            format.is_right(reply.case, line._replace(actual=own.actual))
            for line, own in zip(right, given)
        )


class _Said(str):
    """Some output. Its lines know their case's number, which the right output may hold."""

    lines: list[Line]

    def __new__(cls, lines: list[Line]) -> Self:
        said = super().__new__(cls, "\n".join(line.actual for line in lines))
        said.lines = lines
        return said


def _asked_in(has_queries: bool, line: Line) -> tuple[int, int | None]:
    return line.case, line.query if has_queries else None
