"""Writes the hand model for other solvers, and for print."""

import math
import re

from ortools.linear_solver.python import model_builder

from meldpath.models.cpsat.display import summary
from meldpath.models.cpsat.latex import typeset
from meldpath.models.cpsat.read import read
from meldpath.models.hand.counts import HandModel


def export(model: HandModel, file_format: str) -> str:
    """ "lp", "mps", or "latex": a whole document, on a page that is as long as the model."""
    if file_format == "latex":
        heading = f"{model.hand}: {summary(model.cp).partition(';')[0]}"
        return (
            "\\documentclass[border=1em]{standalone}\n\\usepackage{amsmath}\n\\begin{document}\n"
            f"${typeset(read(model.cp), heading, fold=False)}$\n\\end{{document}}\n"
        )
    # CpModel.export_to_file would write binary protobuf, whatever the file is called.
    mip = model_builder.Model()  # type: ignore[no-untyped-call]
    mip.name = "hand"
    variables = [
        mip.new_int_var(min(v.domain), max(v.domain), re.sub(r"\[(.*)]", r"_\1", v.name))
        for v in model.cp.proto.variables
    ]
    for constraint in model.cp.proto.constraints:
        assert constraint.has_linear(), "the hand model is linear throughout"
        row = constraint.linear
        low, high = (math.copysign(math.inf, n) if abs(n) > 2**62 else n for n in list(row.domain))
        terms = [variables[i] * factor for i, factor in zip(row.vars, row.coeffs)]
        mip.add_linear_constraint(sum(terms), low, high)
    return str(mip.export_to_lp_string() if file_format == "lp" else mip.export_to_mps_string())
