"""Rewrites the constraints that ortools 9.15 gets wrong, on a copy, as ones that it gets right.

Every variable and constraint keeps its index. The helpers come last, and the user's variables fix
their values, so they repeat no solution.
"""

from collections import defaultdict
from collections.abc import Callable, Sequence
from itertools import pairwise
from typing import Any

from ortools.sat.python.cp_model import INT_MAX, CpModel, Domain

Proto = Any  # A message of CP-SAT's own.


def mended(cp: CpModel) -> CpModel:
    """A model with the same solutions. It is `cp` itself if that needs no mending."""
    mends = [(i, mend) for i, c in enumerate(cp.proto.constraints) if (mend := _mend_for(c))]
    if not mends or cp.validate():  # CP-SAT is to refuse an invalid model as it was written.
        return cp
    copy = cp.clone()
    for index, mend in mends:
        mend(copy, cp.proto.constraints[index])
        copy.proto.constraints[index].parse_text_format("bool_and {}")  # It now asks for nothing.
    return copy


def _mend_for(constraint: Proto) -> Callable[[CpModel, Proto], None] | None:
    if constraint.has_linear():  # By far the commonest.
        return None
    if constraint.has_int_div() or constraint.has_int_mod():
        body = constraint.int_div if constraint.has_int_div() else constraint.int_mod
        has_sum = any(len(argument.vars) > 1 for argument in body.exprs)
        return _division if constraint.enforcement_literal or has_sum else None
    if constraint.has_int_prod():
        return _product if constraint.enforcement_literal else None
    if constraint.has_element():
        return _element if _is_tangled(constraint.element) else None
    if constraint.has_circuit() or (constraint.has_routes() and constraint.enforcement_literal):
        return _circuit
    if constraint.has_cumulative():
        return _cumulative if any(demand.vars for demand in constraint.cumulative.demands) else None
    if constraint.has_no_overlap_2d():
        return _boxes
    return _reservoir if constraint.has_reservoir() else None


def _division(cp: CpModel, constraint: Proto) -> None:
    """It loses solutions under a condition, and crashes if the divisor is a sum that can be 0."""
    is_modulo = constraint.has_int_mod()
    body = constraint.int_mod if is_modulo else constraint.int_div
    is_on = all_of(cp, constraint.enforcement_literal)
    dividend, divisor = (_sum(cp, argument) for argument in body.exprs)
    allowed = Domain(1, INT_MAX) if is_modulo else Domain(0, 0).complement()
    divisor = _either(cp, is_on, divisor, 1, _around(cp, body.exprs[1]).intersection_with(allowed))
    result = cp.new_int_var_from_domain(_around(cp, body.exprs[0]), "")
    (cp.add_modulo_equality if is_modulo else cp.add_division_equality)(result, dividend, divisor)
    cp.add(_sum(cp, body.target) == result).only_enforce_if(is_on)


def _product(cp: CpModel, constraint: Proto) -> None:
    """Under a condition, the presolve can loop for ever."""
    body = constraint.int_prod
    is_on = all_of(cp, constraint.enforcement_literal)
    result = cp.new_int_var_from_domain(_around(cp, body.target), "")
    cp.add_multiplication_equality(result, [is_on, *(_sum(cp, factor) for factor in body.exprs)])
    cp.add(_sum(cp, body.target) == result).only_enforce_if(is_on)


def _is_tangled(element: Proto) -> bool:
    items = {variable for item in element.exprs for variable in item.vars}
    # Without items it is in an older form, and asking for its index would give it one.
    return bool(items and items & {*element.linear_index.vars, *element.linear_target.vars})


def _element(cp: CpModel, constraint: Proto) -> None:
    """With its index or its target among its items, the presolve can abort the process."""
    body = constraint.element
    is_on = all_of(cp, constraint.enforcement_literal)
    index, target = _sum(cp, body.linear_index), _sum(cp, body.linear_target)
    cp.add_linear_constraint(index, 0, len(body.exprs) - 1).only_enforce_if(is_on)
    for place, item in enumerate(body.exprs):
        cp.add(target == _sum(cp, item)).only_enforce_if(is_on, _equal(cp, index, place))


def _circuit(cp: CpModel, constraint: Proto) -> None:
    """Under a condition it can allow a subtour, so it takes a spare tour when it is off. Its
    presolve can abort the process unless the degree of each node is also stated.
    """
    body = constraint.circuit if constraint.has_circuit() else constraint.routes
    condition = list(constraint.enforcement_literal)
    taken = [all_of(cp, [x, *condition]) if condition else _literal(cp, x) for x in body.literals]
    arcs = list(zip(body.tails, body.heads, taken))
    if condition:
        is_on = all_of(cp, condition)
        nodes = sorted({*body.tails, *body.heads})
        spare = nodes[-1] + 1
        arcs.append((spare, spare, is_on))
        arcs += [(tail, head, ~is_on) for tail, head in pairwise([*nodes, spare, nodes[0]])]
    if constraint.has_routes():
        cp.add_multiple_circuit(arcs)
        return
    cp.add_circuit(arcs)
    leaving, entering = defaultdict(list), defaultdict(list)
    for tail, head, literal in arcs:
        leaving[tail].append(literal)
        entering[head].append(literal)
    for literals in [*leaving.values(), *entering.values()]:
        cp.add_exactly_one(literals)


def _cumulative(cp: CpModel, constraint: Proto) -> None:
    """It can lose the solutions in which a demand is 0. So such a task is made absent."""
    tasks = list(constraint.cumulative.intervals)
    for place, demand in enumerate(constraint.cumulative.demands):
        if demand.vars:
            is_idle = _equal(cp, _sum(cp, demand), 0)
            is_present = all_of(cp, [*_presence(cp, tasks[place]), ~is_idle.index])
            tasks[place] = _optional(cp, tasks[place], is_present)
    copy = cp.proto.constraints.add()
    copy.copy_from(constraint)
    copy.cumulative.intervals.clear()
    copy.cumulative.intervals.extend(tasks)


def _boxes(cp: CpModel, constraint: Proto) -> None:
    """It loses solutions unless the two sides of a box are present under the same literal."""
    across, down = [], []
    for x, y in zip(constraint.no_overlap_2d.x_intervals, constraint.no_overlap_2d.y_intervals):
        if _presence(cp, x) != _presence(cp, y):
            is_present = all_of(cp, _presence(cp, x) + _presence(cp, y))
            x, y = _optional(cp, x, is_present), _optional(cp, y, is_present)
        across.append(x)
        down.append(y)
    copy = cp.proto.constraints.add()
    copy.enforcement_literal.extend(constraint.enforcement_literal)
    copy.no_overlap_2d.x_intervals.extend(across)
    copy.no_overlap_2d.y_intervals.extend(down)


def _reservoir(cp: CpModel, constraint: Proto) -> None:
    """It can abort the process, or lose solutions. So add up the level at each event."""
    body = constraint.reservoir
    is_on = all_of(cp, constraint.enforcement_literal)
    times = [_sum(cp, time) for time in body.time_exprs]
    active = [_literal(cp, literal) for literal in body.active_literals] or [True] * len(times)
    for now, is_event in zip(times, active):
        level: Any = 0
        for time, change, is_active in zip(times, body.level_changes, active):
            counts = cp.new_bool_var("")
            cp.add_implication(counts, is_active)
            cp.add(time <= now).only_enforce_if(counts)
            cp.add(time > now).only_enforce_if(~counts, is_active)
            if change.vars:
                level += _either(cp, counts, _sum(cp, change), 0, _around(cp, change))
            else:
                level += change.offset * counts
        within = cp.add_linear_constraint(level, body.min_level, body.max_level)
        within.only_enforce_if(is_on, is_event)


def _presence(cp: CpModel, interval: int) -> list[int]:
    return list(cp.proto.constraints[interval].enforcement_literal)


def _optional(cp: CpModel, interval: int, is_present: Any) -> int:
    """The index of a new interval, which is like this one but for its literal."""
    copy = cp.proto.constraints.add()
    copy.interval.copy_from(cp.proto.constraints[interval].interval)
    copy.enforcement_literal.append(is_present.index)
    return len(cp.proto.constraints) - 1


def _equal(cp: CpModel, expression: Any, value: int) -> Any:
    is_equal = cp.new_bool_var("")
    cp.add(expression == value).only_enforce_if(is_equal)
    cp.add(expression != value).only_enforce_if(~is_equal)
    return is_equal


def _literal(cp: CpModel, reference: int) -> Any:
    variable = cp.get_bool_var_from_proto_index(max(reference, ~reference))
    return variable if reference >= 0 else ~variable


def all_of(cp: CpModel, references: Sequence[int]) -> Any:
    literals = [_literal(cp, reference) for reference in references]
    conjunction = cp.new_bool_var("")
    cp.add_bool_and(literals).only_enforce_if(conjunction)
    cp.add_bool_and(conjunction).only_enforce_if(literals)
    return conjunction


def _either(cp: CpModel, condition: Any, then: Any, otherwise: int, domain: Domain) -> Any:
    chosen = cp.new_int_var_from_domain(domain, "")
    cp.add(chosen == then).only_enforce_if(condition)
    cp.add(chosen == otherwise).only_enforce_if(~condition)
    return chosen


def _sum(cp: CpModel, expression: Proto) -> Any:
    variables = map(cp.get_int_var_from_proto_index, expression.vars)
    return sum(factor * x for factor, x in zip(expression.coeffs, variables)) + expression.offset


def _around(cp: CpModel, expression: Proto) -> Domain:
    """A range that holds 0, 1, every value of the expression, and their opposites."""
    sizes = [max(map(abs, cp.proto.variables[x].domain)) for x in expression.vars]
    terms = [abs(factor) * size for factor, size in zip(expression.coeffs, sizes)]
    reach = max(1, sum(terms) + abs(expression.offset))
    return Domain(-reach, reach)
