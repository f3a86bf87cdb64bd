"""A question as one check puts it: under some rules, and on some inputs."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import islice
from typing import Any, NamedTuple

from meldpath.core.errors import InputError
from meldpath.crosscheck.inputs.hand_variants import FIFTH_COPY, holdable
from meldpath.crosscheck.inputs.shrinking import fewer
from meldpath.crosscheck.questions.question import Args, Case, Fails, Function, Question, Step

Steps = list[Callable[[list[Args]], Iterable[list[Args]]]]

FEW = 8  # Cases that are worth shrinking one by one.
_MOST_IN_A_RUN = 2000  # Where the format sets no limit.
_MOST_ILLEGAL_IN_A_ROW = 5000
_SAMPLE_OF_FAMILIES = 400


class Batch(NamedTuple):
    """The cases for one attempt."""

    family: str
    cases: list[Args]
    can_split: bool = True


@dataclass
class Task:
    name: str
    question: Question
    rules: Any = None
    given: Mapping[str, Iterable[Args]] | None = None
    """A user's inputs by family, in place of seeded ones."""
    legal: Function | None = None
    varied: bool = False
    """Whether seeded inputs have called melds and short hands, or walls."""
    five_of_a_tile: bool = False
    """Whether seeded hands hold a fifth copy, where the rules have one."""

    def answer(self, case: Args) -> Any:
        return self.question.answer(case, self.rules)

    def is_legal(self, case: Args) -> bool:
        return self.legal is None or bool(self.legal(*case))

    def mix(self, seed: Any, family: str | None = None) -> Iterator[Case]:
        """All the inputs or those of one family, legal or not."""
        if self.given is None:
            is_asked_for = self.five_of_a_tile or family == FIFTH_COPY
            rules = self.rules if is_asked_for else holdable(self.rules)
            cases = self.question.seeded(rules, seed, self.varied)
        else:
            cases = (Case(name, args) for name, some in self.given.items() for args in some)
        return (case for case in cases if family in (None, case.family))

    def cases(self, seed: Any, family: str | None = None) -> Iterator[Args]:
        illegal = 0
        for _, case in self.mix(seed, family):
            illegal = 0 if self.is_legal(case) else illegal + 1
            if not illegal:
                yield case
            elif illegal == _MOST_ILLEGAL_IN_A_ROW and self.given is None:
                raise InputError(
                    f"{self.name}: legal= refused {illegal:,} generated cases in a row; "
                    "give cases of your own with inputs="
                )

    def families(self) -> Sequence[str]:
        if self.given is not None:
            return sorted(self.given)
        sample = islice(self.question.seeded(self.rules, 0, self.varied), _SAMPLE_OF_FAMILIES)
        return sorted({case.family for case in sample})

    def batches(self, seed: Any, most: int | None) -> Iterator[Batch]:
        """For a program, at most so many cases in each. They depend on the seed alone."""
        cases = self.cases(seed)
        for size in growing(most or _MOST_IN_A_RUN):
            batch = list(islice(cases, size))
            if not batch:
                return
            yield Batch("cases", batch)

    def batch_names(self) -> Sequence[str]:
        """What a search should have tried before it says that a program agrees."""
        return ["cases"]

    def not_tested(self, cases: Sequence[Args]) -> list[str]:
        """What these cases leave out, each with the flag that adds it."""
        if self.given is not None:
            return ["any input but those of the problem's file"]
        gaps = []
        sides = [max(case[0].height, case[0].width) for case in cases if hasattr(case[0], "width")]
        if sides:
            gaps.append(f"boards larger than {max(sides)}x{max(sides)}")
        if holdable(self.rules) != self.rules and not self.five_of_a_tile:
            gaps.append("hands that hold five of a tile (--five-of-a-tile)")
        if not self.varied:
            gaps.append("walls (--walls)" if sides else "called melds and short hands (--melds)")
        return gaps

    def steps(self, fails: Fails) -> Steps:
        """The ways to make the cases of one attempt simpler."""
        return [fewer, *(partial(_in_each, s) for s in self.question.steps(self.rules, fails))]

    def alone(self, case: Args, query: int | None) -> Args:
        """The case with only one of its queries, if it can have several."""
        return case


def growing(most: int) -> Iterator[int]:
    """Sizes of batches. A first fault is easiest to read, and soonest found, among few cases."""
    size = 4
    while True:
        yield min(size, most)
        size = min(4 * size, most)


def _in_each(step: Step, cases: list[Args]) -> Iterator[list[Args]]:
    if len(cases) <= FEW:
        for i, case in enumerate(cases):
            for smaller in step(case):
                yield [*cases[:i], smaller, *cases[i + 1 :]]
