"""What the examiners of a Python question share: its inputs, its shrinking and its rules."""

from abc import abstractmethod
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import combinations, islice
from typing import Any, NamedTuple

from meldpath.core.board import Board
from meldpath.core.errors import InputError
from meldpath.core.hand import Hand
from meldpath.core.rule_fields import descriptions
from meldpath.crosscheck.programs.examiner import Answer, Examiner, Lab, Mistake, Step
from meldpath.crosscheck.questions import Args, Question

_SAMPLE_OF_FAMILIES = 400
_RULES_OF_THE_INPUT = "size", "tiles"  # They say which hands there are; a program just reads one.


class Asked(NamedTuple):
    args: Args
    family: str = ""
    """None is known for a case that was read or shrunk."""
    line: int = 0


class QuestionExaminer(Examiner[Asked]):
    def __init__(self, question: Question, rules: Any, varied: bool) -> None:
        self.question, self.varied = question, varied
        self.rules = question.checked(rules)

    def mixed_cases(self, seed: int) -> Iterator[Asked]:
        for family, args in self.question.seeded(self.rules, seed, self.varied):
            yield Asked(args, family)

    def cases(self, seed: int, family: str | None = None) -> Iterator[Asked]:
        return (case for case in self.mixed_cases(seed) if family in (None, case.family))

    def families(self) -> Sequence[str]:
        return sorted({case.family for case in islice(self.mixed_cases(0), _SAMPLE_OF_FAMILIES)})

    def not_tested(self, cases: Sequence[Asked]) -> list[str]:
        subjects = [case.args[0] for case in cases]
        if isinstance(subjects[0], Board):
            side = max(max(board.height, board.width) for board in subjects)
            too_large = f"boards larger than {side}x{side}"
            return [too_large] if self.varied else [too_large, "walls (--walls)"]
        if isinstance(subjects[0], Hand) and not self.varied:
            return ["called melds and short hands (--melds)"]
        return []

    def is_legal(self, args: Args) -> bool:
        return True

    def case_steps(self, fails: Callable[[Asked], bool]) -> Sequence[Step[Asked]]:
        def legal_ones(step: Step[Args], case: Asked) -> Iterator[Asked]:
            return map(Asked, filter(self.is_legal, step(case.args)))

        def cannot_take(args: Args) -> bool:
            return not self.is_legal(args) or fails(Asked(args))

        return [partial(legal_ones, step) for step in self.question.steps(self.rules, cannot_take)]

    @abstractmethod
    def is_right_under(self, rules: Any, case: Asked, answer: Answer) -> bool: ...

    def mistakes(self, lab: Lab) -> Iterator[Iterable[Mistake]]:
        """Other rules than those asked for: with one changed, and then with two."""
        if self.rules is None:
            return
        changes = [
            (name, value)
            for name, rule in descriptions(type(self.rules)).items()
            for value in dict.fromkeys(rule.samples)
            if value != getattr(self.rules, name) and name not in _RULES_OF_THE_INPUT
        ]
        for count in (1, 2):
            together = (dict(some) for some in combinations(changes, count))
            yield (self._following(changed) for changed in together if len(changed) == count)

    def _following(self, changed: dict[str, Any]) -> Mistake:
        def fits(case: Asked, answer: Answer) -> bool:
            try:
                return self.is_right_under(replace(self.rules, **changed), case, answer)
            except InputError:  # Those rules do not go together, or with this input.
                return False

        settings = ", ".join(f"{name}={value!r}" for name, value in changed.items())
        return Mistake(f"it follows other rules, with {settings}", fits)

    def experiments(self, lab: Lab) -> Iterator[str]:
        tried = Counter(case.family for case, _, _ in lab.seen if case.family)
        wrong = Counter(case.family for case, _, is_wrong in lab.seen if case.family and is_wrong)
        if wrong.total() >= 3 and len(wrong) <= len(tried) / 3:
            in_those = sum(tried[family] for family in wrong)
            yield (
                f"wrong only in the family {' or '.join(sorted(wrong))} (on {wrong.total()} of "
                f"{in_those} such cases, and right on {tried.total() - in_those:,} others)"
            )
