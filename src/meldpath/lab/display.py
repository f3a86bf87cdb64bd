"""How a model shows itself in a notebook."""

from ortools.sat.python.cp_model import CpModel

from meldpath.core.errors import counted
from meldpath.lab.latex import array, model_rows
from meldpath.lab.notation import LATEX
from meldpath.lab.read import read
from meldpath.lab.search import last_solve
from meldpath.lab.writer import Writer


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


def summary(cp: CpModel) -> str:
    last = last_solve.get(cp)
    if last is None:
        return f"{size(cp)}; not solved yet"
    if not last.is_of(cp):
        return f"{size(cp)}; changed since it was solved"
    effort = f"{last.branches:,} branches, {last.conflicts:,} conflicts"
    return f"{size(cp)}; last solve {last.status} in {1000 * last.seconds:,.0f} ms, {effort}"
