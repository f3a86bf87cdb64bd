"""How a task is put to a program, and how its answers are read."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Sequence
from io import BufferedReader
from itertools import islice
from typing import Any

from meldpath.core.arguments import one_of, whole_number
from meldpath.core.errors import InputError
from meldpath.crosscheck.outcome import Line
from meldpath.crosscheck.questions import Args
from meldpath.crosscheck.tasks.task import Task

_MOST_GENERATED = 10**6


class Format(ABC):
    task: Task
    most_cases: int | None = None
    """In one input, if there is a limit."""
    when_malformed = "does not have the form of an answer"
    is_ours = True
    """Whether we can read its input, and know how many lines even a wrong answer has."""

    @abstractmethod
    def read(self, stream: BufferedReader, encoding: str | None = None) -> list[Args]: ...

    @abstractmethod
    def write(self, cases: Sequence[Any]) -> str: ...

    @abstractmethod
    def lines(self, number: int, case: Any, answer: Any) -> Iterator[Line]:
        """The output for the question's answer to a case."""

    @abstractmethod
    def is_answer(self, text: str) -> bool:
        """Whether a line of output has the form of one, right or wrong."""

    def is_right(self, case: Any, line: Line) -> bool:
        return line.actual == line.expected

    def witness(self, case: Any, line: Line) -> list[str]:
        """Words and a picture that show a wrong line to be wrong."""
        return []

    def expected(self, cases: Sequence[Args]) -> list[Line]:
        lines: list[Line] = []
        for number, case in enumerate(cases, 1):
            lines += self.lines(number, case, self.task.answer(case))
        return lines

    def generate(self, seed: int, count: int, family: str | None = None) -> list[Any]:
        """The cases for one input."""
        most = self.most_cases or _MOST_GENERATED
        count = whole_number(count, f"the number of cases for {self.task.name}", 1, most)
        if family is not None:
            one_of(family, "the family", self.task.families())
        cases = list(islice(self.task.cases(seed, family), count))
        if not cases:
            raise InputError("the problem has no legal case")
        return cases

    def write_for_tests(self, cases: Sequence[Args]) -> str:
        """What `generate` prints."""
        return self.write(cases)


def text_of(lines: Iterable[Line]) -> str:
    return "".join(line.expected + "\n" for line in lines)
