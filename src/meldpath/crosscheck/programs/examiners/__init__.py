"""An examiner for each sort of problem.

hands/ and boards/ are for our own judge problems, json_lines.py is for a Python question put to a
program in any language, and own.py is for a user's `Problem`.
"""

from typing import Any

from meldpath.crosscheck.programs.examiner import Examiner
from meldpath.crosscheck.programs.examiners.boards.examiner import BoardExaminer
from meldpath.crosscheck.programs.examiners.hands.examiner import HandExaminer
from meldpath.judges import problem_named
from meldpath.judges.board_problems import BoardProblem
from meldpath.judges.hand_problems import HandProblem


def judge_examiner(name: str, small_only: bool = False, same_cell: bool = False) -> Examiner[Any]:
    problem = problem_named(name)
    match problem:
        case HandProblem():
            return HandExaminer(problem)
        case BoardProblem():
            return BoardExaminer(problem, small_only, same_cell)
    raise NotImplementedError(f"{name} is a new sort of problem, and needs an examiner here")
