"""What a check has seen so far, and so what it has not tested."""

from collections import deque
from collections.abc import Iterator
from typing import Any

from meldpath.core.errors import counted
from meldpath.crosscheck.functions.comparing import Outcome
from meldpath.crosscheck.questions import Case, forms

A_FEW = 20


class Tally:
    def __init__(self) -> None:
        self.cases = 0  # Up to the first failure.
        self.ignored = 0
        self.families: dict[str, bool] = {}
        self.right: list[Outcome] = []  # The first few.
        self.first_failure: Outcome | None = None
        self.skipped: deque[Case] = deque(maxlen=1000)  # Of the families that had failed.
        self.first_answer: Outcome | None = None
        self.was_slow = False
        self.expected_varies = False
        self.actual_varies = False
        self.witness_expected = False
        self.witness_given = False

    def has_failed(self, family: str) -> bool:
        return not self.families.get(family, True)

    def add(self, family: str, outcome: Outcome) -> None:
        self.families[family] = not outcome.failed
        self.compare(outcome)
        if self.first_failure is None:
            self.cases += 1
        if outcome.failed:
            self.first_failure = self.first_failure or outcome
            return
        if len(self.right) < A_FEW:
            self.right.append(outcome)
        self.witness_expected |= hasattr(outcome.expected, "board")
        self.witness_given |= not forms.is_verdict(outcome.actual)

    def compare(self, outcome: Outcome) -> None:
        """Sets an answer beside the first one."""
        self.was_slow |= outcome.verdict == "slow"
        if outcome.verdict in ("right", "wrong"):
            first = self.first_answer = self.first_answer or outcome
            self.expected_varies = self.expected_varies or _differ(first.expected, outcome.expected)
            self.actual_varies = self.actual_varies or _differ(first.actual, outcome.actual)

    def notes(self) -> Iterator[str]:
        if self.ignored:
            yield f"ignore= skipped {counted(self.ignored, 'input')}."
        if self.first_failure or not self.right:
            return
        if not (self.expected_varies and self.actual_varies):
            answer = self.right[0].actual if self.expected_varies else self.right[0].expected
            yield (
                f"Every expected answer was the same, {forms.brief(answer)}, "
                "so a function that ignores its input could pass."
            )

    @property
    def only_verdicts(self) -> bool:
        """Whether True was all that stood for a path or a clearing."""
        return self.witness_expected and not self.witness_given


def _differ(one: Any, other: Any) -> bool:
    try:
        return not forms.equal(one, other)
    except forms.MALFORMED:
        return True
