"""What the examiners of our own judge problems share: the format comes from `judges`."""

import re
from collections.abc import Sequence
from io import BufferedReader

from meldpath.core.notation.files import chunks_of, read_lines
from meldpath.crosscheck.programs.examiner import Case, Examiner
from meldpath.judges.problems import Problem
from meldpath.judges.source import Source


class JudgeExaminer(Examiner[Case]):
    def __init__(self, problem: Problem) -> None:
        self.format = problem
        self.name = problem.name
        self.most_cases = problem.most_cases

    def read(self, stream: BufferedReader, encoding: str | None = None) -> list[Case]:
        source = Source(read_lines(chunks_of(stream), encoding=encoding))
        return [self.whole(case) for case in self.format.read(source)]

    def whole(self, case: Case) -> Case:
        """A case as it is read may still be reading. This one can be kept."""
        return case

    def write(self, cases: Sequence[Case]) -> str:
        return self.format.write(cases)

    def is_answer(self, line: str) -> bool:
        return bool(re.fullmatch(self.format.shape, line))

    def not_tested(self, cases: Sequence[Case]) -> list[str]:
        return ["the judge's own limits on time and memory, and its compiler"]
