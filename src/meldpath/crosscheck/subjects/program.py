"""A program, or the output that one saved, as the subject of a check."""

import math
from collections.abc import Callable, Sequence

from meldpath.core.arguments import Deadline
from meldpath.crosscheck.formats.comparing import compare
from meldpath.crosscheck.formats.format import Format
from meldpath.crosscheck.outcome import Outcome
from meldpath.crosscheck.questions import Args
from meldpath.crosscheck.report import Failure
from meldpath.crosscheck.running.runner import Run


class ProgramSubject:
    """`run` takes the input, the seconds of processor time, and the most by the clock."""

    def __init__(
        self,
        format: Format,
        run: Callable[[str, float, float], Run],
        time_limit: float,
        on_run: Callable[[int], object] = lambda cases: None,
    ) -> None:
        self.format, self.name, self.steps = format, format.name, format.steps
        self.run, self.time_limit, self.on_run = run, time_limit, on_run
        self.outcomes: list[Outcome] = []  # Of every run that counts, in order.
        self._known: dict[int, Outcome] = {}  # By the hash of the input.

    def is_legal(self, case: Args) -> bool:
        return self.format.legal is None or bool(self.format.legal(*case))

    def attempt(
        self, cases: Sequence[Args], limit: float, deadline: Deadline, counts: bool = True
    ) -> Outcome:
        text = self.format.write(cases)
        if hash((text, limit)) in self._known:  # Shrinking proposes many an input twice.
            return self._known[hash((text, limit))]
        outcome = self.outcome(cases, text, limit, deadline)
        if counts and (outcome.verdict != "timeout" or limit == self.time_limit):
            self.outcomes.append(outcome)
        if deadline.left() < math.inf:
            self._known[hash((text, limit))] = outcome
        return outcome

    def outcome(
        self, cases: Sequence[Args], text: str, limit: float, deadline: Deadline
    ) -> Outcome:
        run = self.run(text, limit, deadline.left())
        self.on_run(len(cases))
        if run.stopped == "time":
            deadline.left()  # A run that the deadline cut short says nothing.
        return compare(self.format, cases, run)

    def explain(self, outcome: Outcome) -> Failure:
        has_witness = outcome.verdict == "wrong-answer" and outcome.faults
        witness = self.format.witness(outcome.faults[0]) if has_witness else []
        return Failure(tuple(outcome.cases), outcome.expected, outcome.actual, "\n".join(witness))
