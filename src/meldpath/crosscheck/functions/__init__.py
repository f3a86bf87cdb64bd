"""Checks a Python function against our solvers, or against a reference."""

from meldpath.crosscheck.functions.checking import check

__all__ = ["check"]
