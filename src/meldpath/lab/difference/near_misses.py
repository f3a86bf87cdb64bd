"""Asks one model for solutions that break a single constraint of another, and keep the rest.

The rest still tie the helpers to the variables, whatever form those ties have.
"""

import re
from collections.abc import Iterator

from ortools.sat.python.cp_model import CpModel, IntVar

from meldpath.lab import parts
from meldpath.lab.difference.breaking import Breaker
from meldpath.lab.difference.helpers import equation
from meldpath.lab.difference.side import Side
from meldpath.lab.enumeration import Values
from meldpath.lab.read import INTERVALS, REFERENCES
from meldpath.lab.trials import QUICK, attempt


def near_misses(allower: Side, forbidder: Side, rounds: int, effort: float) -> Iterator[Values]:
    """Each breaks another constraint. Other values of the helpers may yet mend it."""
    cp, is_dropped = forbidder.switched()
    cp.add_exactly_one(is_dropped.values())
    first = _append(cp, allower.whole)
    breaker = Breaker(cp)
    appended = {x: parts.lone(first + x) for x in parts.variables_in(allower.sums)}
    for ours, theirs in zip(forbidder.sums, allower.sums):
        breaker.require(ours.equals(breaker.translated(theirs, appended)))

    equations: list[IntVar] = []
    others: list[IntVar] = []
    for group, literal in is_dropped.items():
        members = forbidder.constraints_of([group])
        failures = [failure for member in members for failure in breaker.failures(member)]
        breaker.require(~parts.Literal(literal.index), *failures)
        (equations if any(map(_may_define, members)) else others).append(literal)

    # To break what defines a helper is most often a false alarm, so those come last.
    for suspects in (others, equations):
        spent = 0.0
        for _ in range(min(rounds, len(suspects))):
            aimed = cp.clone()
            aimed.add_bool_or(suspects)
            is_found, solver = attempt(aimed, allower.deadline, effort, **QUICK)
            if not is_found:
                break
            yield forbidder.values_in(solver.solution)
            suspects = [literal for literal in suspects if not solver.value(literal)]
            spent += solver.deterministic_time
            if spent > effort:
                break


def _may_define(constraint: parts.Constraint) -> bool:
    is_function = isinstance(constraint.statement, parts.Arithmetic | parts.Element)
    return is_function or equation(constraint.statement) != parts.ZERO


def _append(cp: CpModel, other: CpModel) -> int:
    """Adds another model's variables and constraints, and returns the index of the first."""
    variables, constraints = len(cp.proto.variables), len(cp.proto.constraints)

    def shifted(match: re.Match[str]) -> str:
        field, number = match[1], int(match[2])
        step = variables if field in REFERENCES else constraints if field in INTERVALS else 0
        return f"{field}: {number + step if number >= 0 else number - step}"

    cp.proto.merge_text_format(re.sub(r"(\w+): (-?\d+)$", shifted, str(other.proto), flags=re.M))
    return variables
