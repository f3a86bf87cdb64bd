"""Checks a solver against ours: `check`, the generators of inputs, and the referee."""

from meldpath.core.referee import clearing_fault, decomposition_fault, path_fault
from meldpath.crosscheck.functions.checking import check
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
