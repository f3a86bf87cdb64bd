"""What `compare` returns: its rows, whether they agree, and a table of them."""

import math
from collections.abc import Sequence
from itertools import permutations
from typing import Any

from meldpath.core.errors import counted
from meldpath.drawing import html
from meldpath.drawing.columns import columns
from meldpath.lab.comparing.plot import plot

Row = dict[str, Any]

_HEADINGS = (
    *("input", "formulation", "answer", "variables", "constraints"),
    *("build ms", "solve ms", "branches", "conflicts", ""),
)
_LONGEST_INPUT = 40


class Comparison:
    """`rows` has one flat dict for each run. `agree` is whether no two of them contradict each
    other, and `disagreements` lists the inputs on which some do.
    """

    def __init__(self, runs: Sequence[Sequence[Row]]) -> None:
        self._runs = runs  # For each input, a row for each formulation.
        self.rows = [row for rows in runs for row in rows]
        self.disagreements = [rows[0]["input"] for rows in runs if _is_disputed(rows)]
        self.agree = not self.disagreements

    def __repr__(self) -> str:
        return f"{columns([_HEADINGS, *self._table()])}\n{self._verdict()}"

    def _repr_html_(self) -> str:
        table = html.captioned(self._verdict(), html.table(_HEADINGS, self._table()))
        return table + html.image(self._plot())

    def _plot(self) -> str:
        return plot(self._runs, [_short(rows[0]["input"]) for rows in self._runs])

    def _table(self) -> list[list[str]]:
        lines = []
        for rows in self._runs:
            remark = "<- disagreement" if _is_disputed(rows) else ""
            for row in rows:
                counts = [_number(row[key]) for key in ("variables", "constraints")]
                times = [_number(row[key], 1000) for key in ("build_seconds", "seconds")]
                effort = [_number(row[key]) for key in ("branches", "conflicts")]
                label = _short(row["input"]) if row is rows[0] else ""
                start = [label, str(row["formulation"]), _answer(row)]
                remarks = f"{remark} {row['note']}".strip()
                lines.append([*start, *counts, *times, *effort, remarks])
        return lines

    def _verdict(self) -> str:
        for rows in self._runs:
            if _is_disputed(rows):
                answers = "; ".join(f"{row['formulation']}: {_answer(row)}" for row in rows)
                where = counted(len(self.disagreements), "input")
                first = _short(rows[0]["input"])
                return f"The formulations disagree on {where}. On {first}, {answers}."
        unanswered = sum(row["answer"] is None for row in self.rows)
        if unanswered:
            return f"No answers disagree, but {counted(unanswered, 'run')} gave none."
        return "The formulations agree on every input."


def _is_disputed(rows: Sequence[Row]) -> bool:
    return any(_contradicts(one, other) for one, other in permutations(rows, 2))


def _contradicts(one: Row, other: Row) -> bool:
    """Even a run that timed out has proved something, if it found a solution or a bound."""
    if one["status"] == "infeasible":
        return other["status"] == "feasible" or other["best"] is not None
    if one["best"] is None or other["best"] is None:
        return False
    most, least = max(_range(one)), min(_range(other))
    # Fractional objectives are rounded, so they need only be close.
    is_fractional = isinstance(one["best"], float) or isinstance(other["best"], float)
    return most < least and not (is_fractional and math.isclose(most, least, rel_tol=1e-6))


def _range(row: Row) -> list[float]:
    """The ends of the range in which a run has shown the optimum to lie."""
    return [row["best"]] if row["status"] == "optimal" else [row["best"], row["bound"]]


def _answer(row: Row) -> str:
    if row["status"] == "optimal":
        return f"optimum {_value(row['best'])}"
    if row["best"] is not None:
        return f"timeout (best {_value(row['best'])}, bound {_value(row['bound'])})"
    return str(row["status"])


def _value(value: float) -> str:
    return str(value) if isinstance(value, int) else f"{value:.12g}"


def _number(value: float | None, scale: int = 1) -> str:
    if value is None:
        return ""
    return f"{value:,}" if scale == 1 else f"{value * scale:,.1f}"


def _short(label: object) -> str:
    words = " ".join(str(label).split())
    return words if len(words) <= _LONGEST_INPUT else words[: _LONGEST_INPUT - 3] + "..."
