"""Compares a function with a reference on one input, and shrinks an input on which it fails."""

import time
import traceback
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple

from meldpath.core.errors import SolveTimeout
from meldpath.crosscheck.functions.calling import OutOfTime, call, call_within, place
from meldpath.crosscheck.inputs.shrinking import shrink
from meldpath.crosscheck.questions.forms import brief
from meldpath.crosscheck.questions.question import (
    Args,
    Function,
    Marker,
    Question,
    Trial,
    WrongKind,
)
from meldpath.crosscheck.report import Failure

_SHRINKING_SECONDS = 20

Verdict = Literal["right", "wrong", "raised", "wrong kind", "slow"]


class Outcome(NamedTuple):
    verdict: Verdict
    args: Args
    expected: Any
    actual: Any
    reason: str = ""
    evidence: Callable[[], str] | None = None

    @property
    def failed(self) -> bool:
        return self.verdict != "right"

    def failure(self) -> Failure:
        try:
            evidence = self.evidence() if self.evidence else ""
        except SolveTimeout:
            evidence = ""  # The verdict stands without it.
        return Failure(self.args, self.expected, self.actual, f"{self.reason}\n{evidence}".strip())


@dataclass(frozen=True)
class Comparison:
    question: Question
    rules: Any
    function: Function
    reference: Function
    mark: Marker
    variant: bool = False
    """The reference is a user's, and may have other rules."""
    time_limit: float | None = None
    ignore: Function | None = None

    def ignores(self, args: Args) -> bool:
        return self.ignore is not None and bool(self.ignore(*args))

    def outcome(self, args: Args) -> Outcome:
        """What the reference raises is raised."""
        try:
            expected = call(self.reference, args)
        except Exception as error:
            error.add_note(f"The reference raised this, on the arguments {brief(args)}.")
            raise
        try:
            returned = call_within(self.time_limit, self.function, args)
        except OutOfTime as error:
            return Outcome("slow", args, expected, error, str(error))
        except (Exception, SystemExit) as error:
            where = place(traceback.extract_tb(error.__traceback__))
            reason = f"{type(error).__name__}: {error}{where}"
            return Outcome("raised", args, expected, error, reason)
        return self._marked(Trial(args, self.rules, expected, returned, self.variant))

    def _marked(self, trial: Trial) -> Outcome:
        args, expected = trial.args, trial.expected
        try:
            actual, fault, evidence = self.mark(trial)
        except WrongKind as error:
            return Outcome("wrong kind", args, expected, TypeError(str(error)), str(error))
        except SolveTimeout:
            reason = f"your model was not solved within {self.time_limit:g} s"
            return Outcome("slow", args, expected, OutOfTime(reason), reason)
        return Outcome("wrong" if fault else "right", args, expected, actual, fault or "", evidence)

    def shrunk(self, first: Outcome) -> Outcome:
        """The failure stays of its kind: a wrong answer, or an exception of the same type."""
        if first.verdict not in ("wrong", "raised"):
            return first  # Each try at a slow input would cost the whole time limit.
        smallest = first
        end = time.monotonic() + _SHRINKING_SECONDS

        def attempt(args: Args) -> Outcome | None:
            nonlocal end
            try:
                if time.monotonic() > end or self.ignores(args):
                    return None
                outcome = self.outcome(args)
            except Exception:
                return None  # The reference does not take this input.
            if outcome.verdict == "slow":
                end = 0
            return outcome

        def fails_at_all(args: Args) -> bool:
            outcome = attempt(args)
            return outcome is not None and outcome.failed

        def fails_alike(args: Args) -> bool:
            nonlocal smallest
            outcome = attempt(args)
            if outcome is None or outcome.verdict != first.verdict:
                return False
            if first.verdict == "raised" and type(outcome.actual) is not type(first.actual):
                return False
            smallest = outcome
            return True

        shrink(first.args, self.question.steps(self.rules, fails_at_all), fails_alike)
        return smallest
