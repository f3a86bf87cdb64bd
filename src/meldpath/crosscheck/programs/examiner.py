"""What checking needs to know about a problem. Each sort of problem has its own in examiners/."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from io import BufferedReader
from itertools import islice
from typing import Any, Generic, NamedTuple, TypeVar

from meldpath.core.arguments import Deadline, one_of, whole_number
from meldpath.core.errors import InputError
from meldpath.crosscheck.inputs.shrinking import fewer

Case = TypeVar("Case")
Step = Callable[[Case], Iterable[Case]]  # Proposes simpler values, the boldest first.

FEW = 8  # Cases that are worth shrinking one by one.
_MOST_GENERATED = 10**6
_MOST_IN_A_RUN = 2000  # Where the statement sets no limit.


class Answer(NamedTuple):
    """A line of the right output, beside the program's. Cases and queries count from 1."""

    case: int
    query: int | None
    line: int
    """Of the input; 0 when the case was not read from a file."""
    expected: str
    actual: str = ""
    unspecified: str = ""
    """What is asked that the statement leaves open or rules out, if anything."""
    excused: bool = False
    """Whether any answer will do."""


class Seen(NamedTuple):
    """An answer that the program gave."""

    case: Any
    answer: Answer
    wrong: bool


class Batch(NamedTuple):
    """The cases for one run."""

    name: str
    cases: list[Any]


class Mistake(NamedTuple):
    words: str
    fits: Callable[[Any, Answer], bool]
    """From a case and an answer: whether a solver with this mistake would have given it."""


@dataclass
class Lab:
    """What an experiment has to work with."""

    seen: list[Seen]
    """The wrong ones first."""
    deadline: Deadline
    run: Callable[[Sequence[Any]], str | None] | None
    """The program's output for some cases, or None if it fails. Saved output has no program."""
    keeps_state: bool = False
    """Whether one case is known to affect the next, so that each needs a run of its own."""
    fails_the_basics: bool = False
    """Whether it is known to be wrong on cases that need no search."""


class Examiner(ABC, Generic[Case]):
    """Sets a problem's cases, marks the answers, and knows what tends to go wrong."""

    name: str
    most_cases: int | None = None
    """In one input, if there is a limit."""
    batch_names: tuple[str, ...] = ("cases",)
    """What a search should have tried before it says that the program agrees."""
    when_malformed = "does not have the form of an answer"
    reads_input = True
    fixed_lines = True
    """Whether even a wrong answer has as many lines as the right one."""

    # The cases.

    @abstractmethod
    def cases(self, seed: int, family: str | None = None) -> Iterator[Case]:
        """From one family, or else a mix."""

    @abstractmethod
    def families(self) -> Sequence[str]: ...

    def generate(self, seed: int, count: int, family: str | None = None) -> list[Case]:
        most = self.most_cases or _MOST_GENERATED
        count = whole_number(count, f"the number of cases for {self.name}", 1, most)
        if family is not None:
            one_of(family, "the family", self.families())
        return _some(take(self.cases(seed, family), count))

    def batches(self, seed: int) -> Iterator[Batch]:
        """For a search. They depend on the seed alone, and never on the program."""
        cases = self.cases(seed)
        sizes = growing(self.most_cases or _MOST_IN_A_RUN)
        batch = _some(take(cases, next(sizes)))
        while batch:
            yield Batch("cases", batch)
            batch = take(cases, next(sizes))

    def evidence(self, seed: int) -> Iterator[list[Case]]:
        """More cases, so that a known mistake is unlikely to fit by chance."""
        cases = self.cases(seed + 1)
        size = min(self.most_cases or 300, 300)
        for _ in range(min(600 // size, 20)):
            yield take(cases, size)

    def not_tested(self, cases: Sequence[Case]) -> list[str]:
        """What these generated cases leave out."""
        return []

    # The format.

    @abstractmethod
    def read(self, stream: BufferedReader, encoding: str | None = None) -> list[Case]: ...

    @abstractmethod
    def write(self, cases: Sequence[Case]) -> str: ...

    def write_for_tests(self, cases: Sequence[Case]) -> str:
        """What `generate` prints."""
        return self.write(cases)

    # The marking.

    @abstractmethod
    def right_answers(self, number: int, case: Case) -> Iterator[Answer]: ...

    def expected(self, cases: Sequence[Case]) -> list[Answer]:
        numbered = enumerate(cases, 1)
        return [answer for number, case in numbered for answer in self.right_answers(number, case)]

    @abstractmethod
    def is_answer(self, line: str) -> bool:
        """Whether a line of output has the form of one, right or wrong."""

    def is_right(self, case: Case, answer: Answer) -> bool:
        return answer.actual == answer.expected

    def witness(self, case: Case, answer: Answer) -> list[str]:
        """Lines that show a wrong answer to be wrong."""
        return []

    # Shrinking.

    @abstractmethod
    def case_steps(self, fails: Callable[[Case], bool]) -> Sequence[Step[Case]]:
        """The ways to make one case simpler. Each keeps it legal."""

    def steps(self, fails: Callable[[Case], bool]) -> list[Step[list[Case]]]:
        return [fewer, *(partial(in_each, step) for step in self.case_steps(fails))]

    def queries(self, case: Case) -> int:
        return 1

    def alone(self, case: Case, query: int | None) -> Case:
        """The case with only one of its queries."""
        return case

    def large_size(self, cases: Sequence[Case]) -> str | None:
        """The size, in words, of a case so large that a right program may just be slow on it."""
        return None

    # Diagnosis.

    def mistakes(self, lab: Lab) -> Iterator[Iterable[Mistake]]:
        """The known ones, in tiers. A tier is tried only if nothing in those before it fits."""
        return iter(())

    def experiments(self, lab: Lab) -> Iterator[str]:
        """Each result says what was seen."""
        return iter(())


def _some(cases: list[Case]) -> list[Case]:
    if not cases:
        raise InputError("the problem has no legal case")
    return cases


def growing(most: int) -> Iterator[int]:
    """Sizes of batches. A first fault is easiest to read, and soonest found, among few cases."""
    size = 4
    while True:
        yield min(size, most)
        size = min(4 * size, most)


def take(cases: Iterator[Case], count: int) -> list[Case]:
    return list(islice(cases, count))


def spread(items: list[Case], most: int) -> list[Case]:
    """At most that many, from all through the list."""
    if len(items) <= most:
        return items
    return [items[i * len(items) // most] for i in range(most)]


def in_each(step: Step[Case], cases: list[Case]) -> Iterator[list[Case]]:
    if len(cases) <= FEW:
        for i, case in enumerate(cases):
            for smaller in step(case):
                yield [*cases[:i], smaller, *cases[i + 1 :]]
