"""Works out a model's helper variables from its other ones, wherever its constraints say how."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any

from ortools.sat.python.cp_model import Domain

from meldpath.lab import parts
from meldpath.lab.difference.breaking import Breaker, bounds
from meldpath.lab.parts import Constraint, Literal, Sum


def define(breaker: Breaker, values: dict[int, Any], constraints: Sequence[Constraint]) -> None:
    """Adds to `values` an expression for each helper that it can.

    A definition holds for any values of the other variables, so it rules out none of them. One
    that is a poor guess can cost a proof, but cannot make a wrong one.
    """
    unknown = [set(parts.variables_in(each)).difference(values) for each in constraints]
    users: dict[int, list[int]] = defaultdict(list)
    switched: dict[Literal, list[parts.Linear]] = defaultdict(list)
    choices: dict[int, list[set[int]]] = defaultdict(list)  # Booleans of which just one is true.
    for index, constraint in enumerate(constraints):
        for variable in unknown[index]:
            users[variable].append(index)
        if len(constraint.only_if) == 1:
            switched[constraint.only_if[0]] += _linears(constraint.statement)
        elif _is_choice(constraint):
            choice = set(unknown[index])
            for variable in choice:
                choices[variable].append(choice)

    def definitions(constraint: Constraint, missing: set[int]) -> dict[int, Any]:
        variable = min(missing)
        if constraint.only_if:
            literal = constraint.only_if[0]
            is_switch = missing == {literal.variable}
            return {variable: _switch(breaker, literal, switched[literal])} if is_switch else {}
        if len(missing) == 1:
            return {variable: _solved(breaker, constraint.statement, variable)}
        for choice in choices[variable]:
            if missing <= choice:
                return _chosen(breaker, constraint.statement, choice.difference(values))
        return {}

    waiting = dict.fromkeys(range(len(constraints)))  # A set that keeps its order.
    while waiting:
        batch, waiting = waiting, {}
        for index in batch:
            found = definitions(constraints[index], unknown[index]) if unknown[index] else {}
            for variable, value in found.items():
                if value is not None:
                    values[variable] = value
                    for user in users[variable]:
                        unknown[user].remove(variable)
                        waiting[user] = None


def equation(statement: parts.Statement) -> tuple[Sum, int] | None:
    """A sum, and the one value that the statement allows it."""
    for linear in _linears(statement):
        if parts.size(linear.domain) == 1:
            return parts.total([linear.sum]), linear.domain[0][0]
    return None


def _is_choice(constraint: Constraint) -> bool:
    total, value = equation(constraint.statement) or (Sum(()), 0)
    is_count = all(factor == 1 for _, factor in total.terms)
    return is_count and value - total.constant == 1 and not constraint.only_if


def _chosen(breaker: Breaker, statement: parts.Statement, booleans: set[int]) -> dict[int, Any]:
    """In x = 1*a + 2*b + 3*c, where just one of a, b and c is true, b says whether x is 2."""
    total, value = equation(statement) or (Sum(()), 0)
    factors = {x: dict(total.terms).get(x, 0) for x in sorted(booleans)}
    if len(set(factors.values())) < len(booleans):
        return {}
    known = Sum(tuple(term for term in total.terms if term[0] not in booleans), total.constant)
    rest = value - breaker.sum(known)
    return {x: breaker.equivalent([(rest, Domain(k, k))]) for x, k in factors.items()}


def _linears(statement: parts.Statement) -> list[parts.Linear]:
    if isinstance(statement, parts.Boolean):
        return [statement.as_linear()]
    if isinstance(statement, parts.Interval):
        return list(statement.as_linears())
    return [statement] if isinstance(statement, parts.Linear) else []


def _switch(breaker: Breaker, literal: Literal, demands: Sequence[parts.Linear]) -> Any:
    """A literal that switches some conditions on is taken to be true whenever they hold."""
    if not demands or not all(x in breaker.values for x in parts.variables_in(tuple(demands))):
        return None
    memberships = [(breaker.sum(each.sum), Domain.from_intervals(each.domain)) for each in demands]
    holds = breaker.equivalent(memberships)
    return 1 - holds if literal.negated else holds


def _solved(breaker: Breaker, statement: parts.Statement, variable: int) -> Any:
    """The variable's value, if the statement is an equation that can be solved for it."""
    total, value = equation(statement) or (Sum(()), 0)
    if _occurs(total, variable):
        return _isolated(breaker, total, variable, value)
    match statement:
        case parts.Arithmetic(operator, target, arguments) if _occurs(target, variable):
            if variable not in parts.variables_in(arguments):
                return _isolated(breaker, target, variable, breaker.result(operator, arguments)[0])
        case parts.Element(index, items, target) if _occurs(target, variable):
            if variable not in parts.variables_in((index, items)):
                return _isolated(breaker, target, variable, _item(breaker, index, items))
    return None


def _occurs(total: Sum, variable: int) -> bool:
    return variable in dict(parts.total([total]).terms)


def _isolated(breaker: Breaker, total: Sum, variable: int, value: Any) -> Any:
    """The variable, given that `total` has this value. It is rounded down if need be."""
    others = dict(parts.total([total]).terms)
    factor = others.pop(variable)
    multiple = value - breaker.sum(Sum(tuple(others.items()), total.constant))
    if factor < 0:
        factor, multiple = -factor, -multiple
    if factor == 1 and len(others) <= 1:
        return multiple  # A longer sum gets a variable, or a chain of them would grow and grow.
    low, high = bounds(multiple)
    result = breaker.cp.new_int_var(low // factor, high // factor, "")
    breaker.cp.add_linear_constraint(multiple - factor * result, 0, factor - 1)
    return result


def _item(breaker: Breaker, index: Sum, items: Sequence[Sum]) -> Any:
    """items[index], or any value if the index is out of range."""
    expressions = list(map(breaker.sum, items))
    ends = [end for expression in expressions for end in bounds(expression)]
    result = breaker.cp.new_int_var(min(ends), max(ends), "")
    for place, expression in enumerate(expressions):
        is_chosen = breaker.equivalent([(breaker.sum(index), Domain(place, place))])
        breaker.require(is_chosen, [result == expression])
    return result
