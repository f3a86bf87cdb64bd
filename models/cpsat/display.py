"""How a model shows itself in a notebook."""

from ortools.sat.python.cp_model import CpModel

from meldpath.core.errors import counted
from meldpath.models.cpsat.latex import typeset
from meldpath.models.cpsat.solve import last_solve


class Displayed:
    """Shows `cp` as it is now, with whatever constraints have been added."""

    cp: CpModel

    def __repr__(self) -> str:
        return f"<{type(self).__name__}: {summary(self.cp)}>"

    def _repr_latex_(self) -> str:
        return f"$$\n{typeset(self.cp, summary(self.cp), fold=True)}\n$$"


def summary(cp: CpModel) -> str:
    variables, constraints = len(cp.proto.variables), len(cp.proto.constraints)
    size = f"{counted(variables, 'variable')}, {counted(constraints, 'constraint')}"
    if not (last := last_solve.get(cp)):
        return f"{size}; not solved yet"
    effort = f"{last.branches:,} branches, {last.conflicts:,} conflicts"
    return f"{size}; last solve {last.status} in {1000 * last.seconds:,.0f} ms, {effort}"
