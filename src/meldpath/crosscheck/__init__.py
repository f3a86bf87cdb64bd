"""Checks a solver against ours: `check`, the generators of inputs, and the referee.

Every check, of a function or of a program, is made of the same parts:

    questions/   what is asked: the inputs, the right answer, the judge and the shrinking
    formats/     cases and answers as text, for a program
    subjects/    what is checked: a function, or a program
    marking/     how a function's answer, model or graph is held against the right one
    pipeline.py  the search for a failure, its shrinking, and the report
"""

from meldpath.core.referee import clearing_fault, decomposition_fault, path_fault
from meldpath.crosscheck.checking import check
from meldpath.crosscheck.inputs.generators import boards, hands, links
from meldpath.crosscheck.problem import Problem
from meldpath.crosscheck.report import Report

__all__ = [
    "Problem",
    "Report",
    "boards",
    "check",
    "clearing_fault",
    "decomposition_fault",
    "hands",
    "links",
    "path_fault",
]
