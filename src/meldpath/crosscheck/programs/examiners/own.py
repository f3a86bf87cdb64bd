"""A judge problem of the user's own, and the examiner that it gets."""

import inspect
import os
import runpy
import sys
import traceback
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager, redirect_stdout
from functools import cached_property
from io import BufferedReader
from typing import Any

from meldpath.core.errors import InputError
from meldpath.crosscheck.functions.calling import copied
from meldpath.crosscheck.functions.families import by_family, read_family
from meldpath.crosscheck.problem import Problem
from meldpath.crosscheck.programs.examiner import Answer
from meldpath.crosscheck.programs.examiners.asked import Asked, QuestionExaminer
from meldpath.crosscheck.questions import Args, question_for

_MOST_INPUTS = 100_000  # Of one family. A generator of them may be endless.
_MOST_ILLEGAL_IN_A_ROW = 5000


class OwnExaminer(QuestionExaminer):
    reads_input = False
    fixed_lines = False

    def __init__(self, path: str, varied: bool = False) -> None:
        self.name = path
        self.problem = self._load()
        super().__init__(question_for(self.problem.question), self.problem.rules, varied)
        self.most_cases = None if self.problem.join else 1

    def _load(self) -> Problem:
        if not os.path.isfile(self.name):
            raise InputError(f"{self.name}: there is no such file")
        sys.path.append(os.path.dirname(os.path.abspath(self.name)))  # For the modules beside it.
        with self._users_code("the file"):
            names = runpy.run_path(self.name)
        problem = names.get("problem")
        if not isinstance(problem, Problem):
            raise InputError(f"{self.name} must set problem = crosscheck.Problem(...)")
        return problem

    @contextmanager
    def _users_code(self, what: str) -> Iterator[None]:
        """What it prints stays out of our output, and what it raises is named with its line."""
        try:
            with redirect_stdout(sys.stderr):
                yield
        except (Exception, SystemExit) as error:
            frames = traceback.extract_tb(error.__traceback__)
            lines = [f", line {frame.lineno}" for frame in frames if frame.filename == self.name]
            place = self.name + "".join(lines[-1:])
            raise InputError(f"{place}: {what} raised {type(error).__name__}: {error}") from None

    def _call(self, what: str, function: Callable[..., Any], *args: Any, **named: Any) -> str:
        with self._users_code(what):
            text = function(*args, **named)
        if not isinstance(text, str | int) or isinstance(text, bool):
            raise InputError(f"{self.name}: {what} must return text, not {type(text).__name__}")
        return str(text)

    @cached_property
    def _given_cases(self) -> list[Asked]:
        assert self.problem.inputs is not None
        cases = []
        with self._users_code("inputs="):
            for family, items in by_family(self.problem.inputs).items():
                read = read_family(self.question, self.rules, family, items, _MOST_INPUTS)
                cases += [Asked(case.args, family) for case in read]
        return cases

    def mixed_cases(self, seed: int) -> Iterator[Asked]:
        given = self.problem.inputs is not None
        cases: Iterable[Asked] = self._given_cases if given else super().mixed_cases(seed)
        illegal = 0
        for case in cases:
            illegal = 0 if self.is_legal(case.args) else illegal + 1
            if not illegal:
                yield case
            elif illegal == _MOST_ILLEGAL_IN_A_ROW and not given:
                raise InputError(
                    f"{self.name}: legal= refused {illegal:,} generated cases in a row; "
                    "give cases of your own with inputs="
                )

    def families(self) -> Sequence[str]:
        if self.problem.inputs is None:
            return super().families()
        return sorted({case.family for case in self._given_cases})

    def generate(self, seed: int, count: int, family: str | None = None) -> list[Asked]:
        if count > 1 and self.problem.join is None:
            raise InputError(f"{self.name} has no join=, so one input holds only one case")
        return super().generate(seed, count, family)

    def is_legal(self, args: Args) -> bool:
        with self._users_code("legal="):
            return self.problem.legal is None or bool(self.problem.legal(*copied(args)))

    def not_tested(self, cases: Sequence[Asked]) -> list[str]:
        if self.problem.inputs is None:
            return super().not_tested(cases)
        return ["any input but those of the problem's file"]

    def read(self, stream: BufferedReader, encoding: str | None = None) -> list[Asked]:
        raise InputError(f"{self.name} can write input but not read it; put the cases in inputs=")

    def write(self, cases: Sequence[Asked]) -> str:
        texts = [self._call("write=", self.problem.write, *copied(case.args)) for case in cases]
        text = self._call("join=", self.problem.join, texts) if self.problem.join else texts[0]
        return text if text.endswith("\n") else text + "\n"

    def right_answers(self, number: int, case: Asked) -> Iterator[Answer]:
        for place, line in enumerate(self._lines(self.rules, number, case), 1):
            yield Answer(number, place, case.line, line)

    def _lines(self, rules: Any, number: int, case: Asked) -> list[str]:
        with self._users_code(self.question.name):
            answer = self.question.answer(copied(case.args), rules)
        numbered = {"number": number} if self._numbers_its_cases else {}
        text = self._call("answer=", self.problem.answer, answer, **numbered)
        return [line.rstrip(" \t") for line in text.splitlines() or [""]]

    @cached_property
    def _numbers_its_cases(self) -> bool:
        answer = self.problem.answer
        return (
            inspect.isfunction(answer)
            and "number" in list(inspect.signature(answer).parameters)[1:]
        )

    def is_answer(self, line: str) -> bool:
        return True

    def is_right_under(self, rules: Any, case: Asked, answer: Answer) -> bool:
        place = answer.query or 1
        return self._lines(rules, answer.case, case)[place - 1 : place] == [answer.actual]
