"""What a search has seen so far, and so what it earns."""

from collections import Counter
from typing import Any

from meldpath.crosscheck.outcome import Outcome
from meldpath.crosscheck.questions import forms

A_FEW = 20
_MOST_PAST_A_FAILURE = 1000  # Attempts in one family, which may be endless.


class Tally:
    def __init__(self) -> None:
        self.cases = 0  # Up to the first failure.
        self.failure: Outcome | None = None  # The first.
        self.right: list[Outcome] = []  # The first few.
        self.timeouts = 0
        self.families: dict[str, bool] = {}
        self.expected, self.actual = Variety(), Variety()
        self._past_a_failure: Counter[str] = Counter()

    def add(self, family: str, outcome: Outcome) -> None:
        if self.failure is None:
            self.cases += len(outcome.cases)
            self.failure = outcome if outcome.failed else None
        if not outcome.failed and len(self.right) < A_FEW:
            self.right.append(outcome)
        self.timeouts += outcome.verdict == "timeout"
        self.families[family] = self.families.get(family, True) and not outcome.failed
        self._past_a_failure[family] += not self.families[family]

        self.expected.add(outcome.expected)
        self.actual.add(outcome.identity or outcome.actual)
        self.actual.varies |= outcome.verdict in ("crash", "timeout")

    def is_done_with(self, family: str) -> bool:
        """A failed family goes on only to show whether the subject's answer ever changes."""
        if self.families.get(family, True):
            return False
        has_had_enough = self._past_a_failure[family] > _MOST_PAST_A_FAILURE
        return self.actual.varies or has_had_enough

    @property
    def passed_by_luck(self) -> bool:
        """Whether one answer to every input happens to fit some families, and not all."""
        is_partly_right = self.failure is not None and any(self.families.values())
        return is_partly_right and not self.actual.varies

    def marks(self) -> dict[str, bool]:
        return dict.fromkeys(self.families, False) if self.passed_by_luck else self.families


class Variety:
    """Whether some answers differ."""

    def __init__(self) -> None:
        self.first: list[Any] = []
        self.varies = False

    def add(self, answer: Any) -> None:
        if not self.first:
            self.first.append(answer)
        elif not self.varies:
            try:
                self.varies = not forms.equal(self.first[0], answer)
            except forms.MALFORMED:
                self.varies = True
