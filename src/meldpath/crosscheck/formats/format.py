"""How cases are made for a program and put to it, and how its answers are read."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from io import BufferedReader
from itertools import islice
from typing import Any

from meldpath.core.arguments import one_of, whole_number
from meldpath.core.board import Board, Cell, flat
from meldpath.core.board_results import Path, outline
from meldpath.core.errors import InputError
from meldpath.core.progress import Progress
from meldpath.crosscheck.inputs.hand_variants import FIFTH_COPY, holdable
from meldpath.crosscheck.inputs.shrinking import Steps, in_each
from meldpath.crosscheck.outcome import Line
from meldpath.crosscheck.pipeline import Batch
from meldpath.crosscheck.questions.question import Args, Case, Fails, Function, Question
from meldpath.drawing.terminal import board_text

_MOST_GENERATED = 10**6
_MOST_IN_A_RUN = 2000  # Where the format sets no limit.
_MOST_ILLEGAL_IN_A_ROW = 5000
_SAMPLE_OF_FAMILIES = 400


class Format(ABC):
    name: str
    most_cases: int | None = None
    """In one input, if there is a limit."""
    legal: Function | None = None
    """From a case's arguments to whether it may be asked."""
    when_malformed = "does not have the form of an answer"
    is_ours = True
    """Whether we can read its input, and know how many lines even a wrong answer has."""
    batch_names: Sequence[str] = ("cases",)
    """What a search should have tried before it says that a program agrees."""

    @abstractmethod
    def families(self) -> Sequence[str]: ...

    @abstractmethod
    def cases(self, seed: Any, family: str | None = None) -> Iterator[Any]: ...

    @abstractmethod
    def not_tested(self, cases: Sequence[Args]) -> list[str]:
        """What these cases leave out, each with the flag that adds it."""

    @abstractmethod
    def steps(self, fails: Fails) -> Steps:
        """The ways to make a list of cases simpler, besides leaving some out."""

    @abstractmethod
    def read(self, stream: BufferedReader, encoding: str | None = None) -> list[Args]: ...

    @abstractmethod
    def write(self, cases: Sequence[Any]) -> str: ...

    @abstractmethod
    def lines(self, number: int, case: Any) -> Iterator[Line]:
        """The right output for a case."""

    def is_answer(self, text: str) -> bool:
        """Whether a line of output has the form of one, right or wrong."""
        return True

    def is_right(self, line: Line) -> bool:
        return line.actual == line.expected

    def witness(self, line: Line) -> list[str]:
        """Words and a picture that show a wrong line to be wrong."""
        return []

    def expected(self, cases: Sequence[Args]) -> list[Line]:
        lines: list[Line] = []
        with Progress(desc="answering", total=len(cases), unit=" cases") as progress:
            for number, case in enumerate(cases, 1):
                lines += self.lines(number, case)
                progress.reach(number)
        return lines

    def batches(self, seed: Any) -> Iterator[Batch]:
        """The cases for one run after another. They depend on the seed alone."""
        cases, sizes = self.cases(seed), growing(self.most_cases or _MOST_IN_A_RUN)
        while batch := list(islice(cases, next(sizes))):
            yield "cases", batch

    def small_cases(self, seed: Any) -> Iterator[Any]:
        return self.cases(seed)

    def generate(self, seed: int, count: int, family: str | None = None) -> list[Any]:
        """The cases for one input."""
        most = self.most_cases or _MOST_GENERATED
        count = whole_number(count, f"the number of cases for {self.name}", 1, most)
        if family is not None:
            one_of(family, "the family", self.families())
        cases = []
        with Progress(desc="generating", total=count, unit=" cases") as progress:
            for case in islice(self.cases(seed, family), count):
                cases.append(case)
                progress.reach(len(cases))
        if not cases:
            raise InputError("the problem has no legal case")
        return cases

    def write_for_tests(self, cases: Sequence[Args]) -> str:
        """What `generate` prints."""
        return self.write(cases)


@dataclass
class QuestionFormat(Format):
    """Its cases, their shrinking and their answers are those of a Python question."""

    name: str
    question: Question
    rules: Any
    varied: bool = False
    """Whether seeded inputs have called melds and short hands, or walls."""
    five_of_a_tile: bool = False
    """Whether seeded hands hold a fifth copy, where the rules have one."""
    given: Mapping[str, Sequence[Args]] | None = None
    """A user's inputs by family, in place of seeded ones."""

    def answer(self, case: Args) -> Any:
        return self.question.answer(case, self.rules)

    def families(self) -> Sequence[str]:
        if self.given is not None:
            return sorted(self.given)
        sample = islice(self.question.seeded(self.rules, 0, self.varied), _SAMPLE_OF_FAMILIES)
        return sorted({case.family for case in sample})

    def cases(self, seed: Any, family: str | None = None) -> Iterator[Args]:
        if self.given is None:
            is_asked_for = self.five_of_a_tile or family == FIFTH_COPY
            rules = self.rules if is_asked_for else holdable(self.rules)
            mix = self.question.seeded(rules, seed, self.varied)
        else:
            mix = (Case(name, args) for name, some in self.given.items() for args in some)
        illegal = 0
        for args in (case.args for case in mix if family in (None, case.family)):
            illegal = illegal + 1 if self.legal and not self.legal(*args) else 0
            if not illegal:
                yield args
            elif illegal == _MOST_ILLEGAL_IN_A_ROW and self.given is None:
                raise InputError(
                    f"{self.name}: legal= refused {illegal:,} generated cases in a row; "
                    "give cases of your own with inputs="
                )

    def not_tested(self, cases: Sequence[Args]) -> list[str]:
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
        return in_each(*self.question.steps(self.rules, fails))


def growing(most: int) -> Iterator[int]:
    """Sizes of batches. A first fault is easiest to read, and soonest found, among few cases."""
    size = 4
    while True:
        yield min(size, most)
        size = min(4 * size, most)


def picture(board: Board, path: Path | None, marks: Sequence[Cell]) -> list[str]:
    corners = outline(path) if path else []
    return board_text(flat(board), board.width, {}, corners, marks).splitlines()


def text_of(lines: Iterable[Line]) -> str:
    return "".join(line.expected + "\n" for line in lines)
