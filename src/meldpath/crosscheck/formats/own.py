"""The format of a judge problem of the user's own, from a file that sets `problem`."""

import inspect
import os
import runpy
import sys
import traceback
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, redirect_stdout
from dataclasses import replace
from io import BufferedReader
from typing import Any

from meldpath.core.errors import InputError
from meldpath.crosscheck.formats.format import QuestionFormat
from meldpath.crosscheck.outcome import Line
from meldpath.crosscheck.problem import Problem
from meldpath.crosscheck.questions import Args, question_for
from meldpath.crosscheck.questions.given import copied, read_inputs

_MOST_INPUTS = 100_000  # Of one family. A generator of them may be endless.


class OwnFormat(QuestionFormat):
    is_ours = False

    def __init__(self, path: str, varied: bool = False, five_of_a_tile: bool = False) -> None:
        self.name = path
        self.problem = problem = self._load()
        self.most_cases = None if problem.join else 1
        question = question_for(problem.question)
        rules, given = question.checked(problem.rules), None
        if problem.inputs is not None:
            with self._users_code("inputs="):
                families = read_inputs(question, rules, problem.inputs, _MOST_INPUTS)
                given = {name: list(cases) for name, cases in families.items()}
        self.legal = problem.legal and self._guarded("legal=", problem.legal)
        if question.make is None:
            question = replace(question, function=self._guarded(question.name, problem.question))
        super().__init__(path, question, rules, varied, five_of_a_tile, given)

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

    def _guarded(self, what: str, function: Callable[..., Any]) -> Callable[..., Any]:
        def guarded(*args: Any, **named: Any) -> Any:
            with self._users_code(what):
                return function(*copied(args), **named)

        return guarded

    def _text(self, what: str, function: Callable[..., Any], *args: Any, **named: Any) -> str:
        text = self._guarded(what, function)(*args, **named)
        if not isinstance(text, str | int) or isinstance(text, bool):
            raise InputError(f"{self.name}: {what} must return text, not {type(text).__name__}")
        return str(text)

    def generate(self, seed: int, count: int, family: str | None = None) -> list[Args]:
        if count > 1 and self.problem.join is None:
            raise InputError(f"{self.name} has no join=, so one input holds only one case")
        return super().generate(seed, count, family)

    def read(self, stream: BufferedReader, encoding: str | None = None) -> list[Args]:
        raise InputError(f"{self.name} can write input but not read it; put the cases in inputs=")

    def write(self, cases: Sequence[Args]) -> str:
        texts = [self._text("write=", self.problem.write, *case) for case in cases]
        text = self._text("join=", self.problem.join, texts) if self.problem.join else texts[0]
        return text if text.endswith("\n") else text + "\n"

    def lines(self, number: int, case: Args) -> Iterator[Line]:
        write = self.problem.answer
        names = list(inspect.signature(write).parameters) if inspect.isfunction(write) else []
        numbered = {"number": number} if "number" in names[1:] else {}
        text = self._text("answer=", write, self.answer(case), **numbered)
        for line in text.splitlines() or [""]:
            yield Line(number, None, 0, case, line.rstrip(" \t"))
