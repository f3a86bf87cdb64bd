"""Checks an answer against the rules alone, sharing nothing with the models or the solvers.

Each `..._fault` function returns what is wrong with the answer, or None when nothing is.
"""

from meldpath.core.referee.boards import clearing_fault, path_fault
from meldpath.core.referee.hands import decomposition_fault

__all__ = ["clearing_fault", "decomposition_fault", "path_fault"]
