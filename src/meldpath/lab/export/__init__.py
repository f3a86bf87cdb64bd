"""Writes any model for other solvers, or for print. What a format cannot say is refused by name."""

from meldpath.core.arguments import one_of
from meldpath.core.errors import InputError, quoted
from meldpath.lab.display import size
from meldpath.lab.export import dimacs, lp, minizinc
from meldpath.lab.given import AnyModel, given
from meldpath.lab.latex import typeset
from meldpath.lab.parts import assumptions_enforced
from meldpath.lab.read import read

_WRITERS = {"minizinc": minizinc.write, "dimacs": dimacs.write, "lp": lp.write, "mps": lp.write_mps}


def export(cp: AnyModel, format: str) -> str:
    """The model as the text of a "minizinc", "dimacs", "lp", "mps" or "latex" file.

    >>> from ortools.sat.python.cp_model import CpModel
    >>> cp = CpModel()
    >>> _ = cp.add_all_different(cp.new_int_var(1, 2, name) for name in "xy")
    >>> print(export(cp, "minizinc"))
    include "all_different.mzn";
    var 1..2: x;
    var 1..2: y;
    constraint all_different([x, y]);
    solve satisfy;
    <BLANKLINE>
    """
    one_of(format, "format", [*_WRITERS, "latex"])
    cp = given(cp).cp
    model = read(cp)
    if format == "latex":  # A whole document, on a page that is as long as the model.
        return (
            "\\documentclass[border=1em]{standalone}\n\\usepackage{amsmath}\n\\begin{document}\n"
            f"${typeset(model, size(cp), fold=False)}$\n\\end{{document}}\n"
        )
    for index, variable in enumerate(model.variables):
        if not variable.domain:
            raise InputError(f"variable {index}, {quoted(variable.name)}, has an empty domain")
    if cp.validate():  # Such a model has no meaning to keep.
        raise InputError(f"CP-SAT refuses the model: {cp.validate()}")
    return "".join(line + "\n" for line in _WRITERS[format](assumptions_enforced(model)))
