"""Names for the variables and constraints of the board models, as `why` and `show` print them."""

from collections.abc import Iterable
from typing import TypeVar

from ortools.sat.python.cp_model import CpModel, IntVar

from meldpath.core.board import Cell

Index = TypeVar("Index", Cell, int)


def name(stem: str, *indices: Cell | int) -> str:
    """
    >>> name("match", (0, 1), (2, 3)), name("full", 4, (0, 1))
    ('match[0,1;2,3]', 'full[4;0,1]')
    """
    parts = [str(i) if isinstance(i, int) else f"{i[0]},{i[1]}" for i in indices]
    return f"{stem}[{';'.join(parts)}]"


def flags(cp: CpModel, stem: str, s: int, indices: Iterable[Index]) -> dict[Index, IntVar]:
    """A Boolean for each cell or kind, at move s."""
    return {i: cp.new_bool_var(name(stem, s, i)) for i in indices}
