"""How a model shows itself in a notebook."""

import copy
from typing import Any
from weakref import WeakKeyDictionary

from ortools.sat.python.cp_model import CpModel

from meldpath.core.errors import counted
from meldpath.lab.latex import array, model_rows
from meldpath.lab.notation import LATEX
from meldpath.lab.read import read
from meldpath.lab.writer import Writer

# For each model: a copy of its proto as it was last solved, and how that went.
_last_solve: "WeakKeyDictionary[CpModel, tuple[Any, str]]" = WeakKeyDictionary()


class Displayed:
    """Shows `cp` as it is now, with whatever constraints have been added."""

    cp: CpModel

    def __repr__(self) -> str:
        return f"<{type(self).__name__}: {summary(self.cp)}>"

    def _repr_latex_(self) -> str:
        return mathematics(self.cp)


def mathematics(cp: CpModel, fold: bool = True) -> str:
    rows = model_rows(Writer(read(cp), LATEX, short=fold), summary(cp))
    return f"$$\n{array(rows)}\n$$"


def size(cp: CpModel) -> str:
    variables, constraints = len(cp.proto.variables), len(cp.proto.constraints)
    return f"{counted(variables, 'variable')}, {counted(constraints, 'constraint')}"


def remember(cp: CpModel, status: str, seconds: float, branches: int, conflicts: int) -> None:
    effort = f"{1000 * seconds:,.0f} ms, {branches:,} branches, {conflicts:,} conflicts"
    _last_solve[cp] = copy.deepcopy(cp.proto), f"last solve {status} in {effort}"


def summary(cp: CpModel) -> str:
    proto, words = _last_solve.get(cp, (cp.proto, "not solved yet"))
    is_same = proto is cp.proto or str(proto) == str(cp.proto)
    return f"{size(cp)}; {words if is_same else 'changed since it was solved'}"
