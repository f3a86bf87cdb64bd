"""Rewrites the constraints that ortools 9.15 gets wrong, on a copy, as ones that it gets right.

Every variable and constraint keeps its index. The helpers come last, and the user's variables fix
their values, so they repeat no solution.
"""

from collections.abc import Iterable
from itertools import pairwise
from typing import Any

from ortools.sat.python.cp_model import CpModel

from meldpath.lab import parts
from meldpath.lab.parts import Arc, Literal
from meldpath.lab.read import Reader
from meldpath.lab.rewriting.clauses import clauses, impose
from meldpath.lab.rewriting.into_cp import CpBuilder, references


def mended(cp: CpModel) -> CpModel:
    """A model with the same solutions. It is `cp` itself if that needs no mending."""
    faulty = [i for i, constraint in enumerate(cp.proto.constraints) if _is_faulty(constraint)]
    if not faulty or cp.validate():  # CP-SAT is to refuse an invalid model as it was written.
        return cp
    reader, builder = Reader(cp), CpBuilder(cp.clone())
    for index in faulty:
        _mend(builder, reader, index)
    return builder.cp


def _is_faulty(constraint: Any) -> bool:
    """It looks at the proto, since to read every constraint would slow every solve."""
    if constraint.has_linear():  # By far the commonest.
        return False
    is_conditional = len(constraint.enforcement_literal) > 0
    if constraint.has_int_div() or constraint.has_int_mod():
        # It loses solutions under a condition, and crashes if the divisor is a sum that can be 0.
        body = constraint.int_div if constraint.has_int_div() else constraint.int_mod
        return is_conditional or any(len(argument.vars) > 1 for argument in body.exprs)
    if constraint.has_int_prod() or constraint.has_routes():
        return is_conditional
    if constraint.has_element():
        # With its index or its target among its items, the presolve can abort the process.
        # Without items it is in an older form, and asking for its index would give it one.
        body = constraint.element
        items = {variable for item in body.exprs for variable in item.vars}
        return bool(items and items & {*body.linear_index.vars, *body.linear_target.vars})
    if constraint.has_cumulative():
        return any(demand.vars for demand in constraint.cumulative.demands)
    # A reservoir can abort the process, or lose solutions.
    return any(
        [constraint.has_reservoir(), constraint.has_circuit(), constraint.has_no_overlap_2d()]
    )


def _mend(builder: CpBuilder, reader: Reader, index: int) -> None:
    constraint, proto = reader.constraint(index), builder.cp.proto.constraints[index]
    match constraint.statement:
        case parts.Cumulative(loads, capacity):
            demands = [(task.only_if, demand) for task, demand in loads]
            if capacity.terms:
                demands.append(((), _fix_capacity(builder, proto.cumulative, constraint.statement)))
            # It can lose the solutions in which a demand is 0. So such a task is made absent.
            for place, (only_if, demand) in enumerate(demands):
                if demand.terms:
                    is_present = builder.all_of([*only_if, ~demand.equals(0)])
                    _make_optional(builder, proto.cumulative.intervals, place, is_present)
            builder.new_constraint().copy_from(proto)  # It must come after its intervals.
        case parts.NoOverlap(axes) if _has_loose_boxes(axes, constraint.only_if):
            for clause in clauses(builder, constraint.statement):  # Each pair is kept apart.
                builder.require(*(~x for x in constraint.only_if), *map(builder.truth, clause))
        case parts.NoOverlap(axes):
            # It loses solutions unless the two sides of a box are present under the same literal.
            for place, (across, down) in enumerate(zip(*axes)):
                if across.only_if != down.only_if:
                    is_present = builder.all_of(across.only_if + down.only_if)
                    _make_optional(builder, proto.no_overlap_2d.x_intervals, place, is_present)
                    _make_optional(builder, proto.no_overlap_2d.y_intervals, place, is_present)
            builder.new_constraint().copy_from(proto)
        case parts.Circuit() as circuit:
            _add_circuit(builder, circuit, constraint.only_if)
        case parts.Arithmetic("product", target, factors):
            # Under a condition, the presolve can loop for ever. So that becomes one more factor.
            is_on = builder.all_of(constraint.only_if)
            sides = [builder.times(is_on, target), parts.total([is_on]), *factors]
            builder.cp.add_multiplication_equality(*map(builder.expression, sides))
        case _:
            impose(builder, constraint)
    proto.parse_text_format("bool_and {}")  # It now asks for nothing.


def _fix_capacity(builder: CpBuilder, body: Any, cumulative: parts.Cumulative) -> parts.Sum:
    """It loses solutions if the capacity varies as well as a demand. So the capacity stays at its
    most, and one more task takes up the difference all of the time. This returns its demand.
    """
    intervals = [task.interval for task, _ in cumulative.loads]
    times = [time for x in intervals for end in (x.start, x.end) for time in builder.bounds(end)]
    first, last = min(times), max(times) + 1
    most = max(0, builder.bounds(cumulative.capacity)[1])
    spare = builder.variable_for(parts.Sum((), most) - cumulative.capacity)
    body.intervals.append(builder.cp.new_interval_var(first, last - first, last, "").index)
    body.demands.add().parse_text_format(f"vars: {spare.terms[0][0]} coeffs: 1")
    body.capacity.parse_text_format(f"offset: {most}")
    return spare


def _has_loose_boxes(axes: Iterable[Iterable[parts.Task]], only_if: Iterable[Literal]) -> bool:
    """It loses solutions if the size of a box can vary and a box can be absent."""
    tasks = [task for axis in axes for task in axis]
    can_be_absent = bool(only_if) or any(task.only_if for task in tasks)
    return can_be_absent and any(task.interval.size.terms for task in tasks)


def _make_optional(builder: CpBuilder, intervals: Any, place: int, is_present: Literal) -> None:
    """Puts a new interval in this place, which is like the old one but for its literal."""
    constraints = builder.cp.proto.constraints
    builder.new_constraint([is_present]).interval.copy_from(constraints[intervals[place]].interval)
    intervals[place] = len(constraints) - 1


def _add_circuit(builder: CpBuilder, circuit: parts.Circuit, only_if: Iterable[Literal]) -> None:
    if (
        only_if
    ):  # Under a condition it can allow a subtour, so it takes a spare tour when it is off.
        is_on, nodes = builder.all_of(only_if), circuit.nodes()
        spare = nodes[-1] + 1
        arcs = [Arc(tail, head, builder.all_of([x, is_on])) for tail, head, x in circuit.arcs]
        arcs.append(Arc(spare, spare, is_on))
        arcs += [Arc(tail, head, ~is_on) for tail, head in pairwise([*nodes, spare, nodes[0]])]
        circuit = circuit._replace(arcs=tuple(arcs))
    constraint = builder.new_constraint()
    body = constraint.routes if circuit.multiple else constraint.circuit
    body.tails.extend([arc.tail for arc in circuit.arcs])
    body.heads.extend([arc.head for arc in circuit.arcs])
    taken = references(arc.taken for arc in circuit.arcs)
    body.literals.extend(taken)
    for choice in circuit.choices():  # Or else its presolve can abort the process.
        builder.new_constraint().exactly_one.literals.extend([taken[i] for i in choice])
