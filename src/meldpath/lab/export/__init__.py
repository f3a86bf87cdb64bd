"""Writes any model for other solvers, or for print. What a format cannot say is refused by name."""

from meldpath.core.arguments import one_of
from meldpath.core.errors import InputError, quoted
from meldpath.lab.display import size
from meldpath.lab.export import dimacs, document, lp, minizinc
from meldpath.lab.given import AnyModel, given, require_valid
from meldpath.lab.parts import assumptions_enforced
from meldpath.lab.read import read

_WRITERS = {"minizinc": minizinc.write, "dimacs": dimacs.write, "lp": lp.write, "mps": lp.write_mps}


def export(cp: AnyModel, format: str) -> str:
    """Writes a model as the text of a file, for another solver or for print.

    Parameters
    ----------
    cp : CpModel, anything with a `.cp`, CPMpy Model, or a pair (model, variables)
    format : {"minizinc", "dimacs", "lp", "mps", "latex"}
        "dimacs" takes no objective. "latex" is a whole document, whose first line names its engine.
        "dimacs" needs `pip install cpmpy pindakaas`; "lp" and "mps" need cpmpy for most global
        constraints.

    Returns
    -------
    str
        The file has the same solutions on the model's variables. If the format cannot say some
        constraint, an `InputError` names that constraint instead.

    Examples
    --------
    >>> from ortools.sat.python.cp_model import CpModel
    >>> cp = CpModel()
    >>> _ = cp.add_all_different(cp.new_int_var(1, 2, name) for name in "xy")
    >>> print(export(cp, "minizinc"), end="")
    include "all_different.mzn";
    var 1..2: x;
    var 1..2: y;
    constraint all_different([x, y]);
    solve satisfy;
    """
    one_of(format, "format", [*_WRITERS, "latex"])
    cp = given(cp).cp
    model = read(cp)
    if format == "latex":
        return "".join(line + "\n" for line in document.write(model, size(cp)))
    for index, variable in enumerate(model.variables):
        if not variable.domain:
            raise InputError(f"variable {index}, {quoted(variable.name)}, has an empty domain")
    require_valid(cp)  # Any other has no meaning to keep.
    return "".join(line + "\n" for line in _WRITERS[format](assumptions_enforced(model)))
