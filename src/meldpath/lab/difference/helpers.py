"""Works out a model's helper variables from its other ones, wherever its constraints say how."""

from collections import defaultdict
from collections.abc import Sequence

from meldpath.lab import parts
from meldpath.lab.difference.breaking import Breaker
from meldpath.lab.parts import ZERO, Constraint, Linear, Literal, Sum, total

Definitions = dict[int, Sum]  # For variables of the other model, expressions in the breaker's.


def define(breaker: Breaker, values: Definitions, constraints: Sequence[Constraint]) -> None:
    """Adds to `values` an expression for each helper that it can.

    A definition holds for any values of the other variables, so it rules out none of them. One
    that is a poor guess can cost a proof, but cannot make a wrong one.
    """
    unknown = [set(parts.variables_in(each)).difference(values) for each in constraints]
    users: dict[int, list[int]] = defaultdict(list)
    switched: dict[Literal, list[Linear]] = defaultdict(list)
    choices: dict[int, list[set[int]]] = defaultdict(list)  # Booleans of which just one is true.
    for index, (_, _, only_if, statement) in enumerate(constraints):
        for variable in unknown[index]:
            users[variable].append(index)
        zero = equation(statement)
        if len(only_if) == 1:
            switched[only_if[0]] += parts.linears(statement)
        elif not only_if and zero.constant == -1 and all(k == 1 for _, k in zero.terms):
            choice = set(unknown[index])
            for variable in choice:
                choices[variable].append(choice)

    def definitions(constraint: Constraint, missing: set[int]) -> Definitions:
        if constraint.only_if:
            literal = constraint.only_if[0]
            is_switch = missing == {literal.variable}
            return _switch(breaker, values, literal, switched[literal]) if is_switch else {}
        if len(missing) == 1:
            return _solved(breaker, values, constraint.statement, min(missing))
        for choice in choices[min(missing)]:
            if missing <= choice:
                return _chosen(breaker, values, constraint.statement, choice.difference(values))
        return {}

    waiting = dict.fromkeys(range(len(constraints)))  # A set that keeps its order.
    while waiting:
        batch, waiting = waiting, {}
        for index in batch:
            found = definitions(constraints[index], unknown[index]) if unknown[index] else {}
            values |= found
            for variable in found:
                for user in users[variable]:
                    unknown[user].remove(variable)
                    waiting[user] = None


def equation(statement: parts.Statement) -> Sum:
    """A sum that the statement makes 0. If it is no equation, that is ZERO itself."""
    for expression, domain in parts.linears(statement):
        if parts.size(domain) == 1:
            return expression - domain[0][0]
    return ZERO


def _switch(
    breaker: Breaker, values: Definitions, literal: Literal, demands: list[Linear]
) -> Definitions:
    """A literal that switches some conditions on is taken to be true whenever they hold."""
    if not demands or not all(x in values for x in parts.variables_in(demands)):
        return {}
    holds = breaker.all_of(breaker.translated(tuple(demands), values))
    return {literal.variable: total([~holds if literal.negated else holds])}


def _chosen(
    breaker: Breaker, values: Definitions, statement: parts.Statement, booleans: set[int]
) -> Definitions:
    """In x = 1*a + 2*b + 3*c, where just one of a, b and c is true, b says whether x is 2."""
    zero = equation(statement)
    factors = {x: dict(zero.terms).get(x, 0) for x in sorted(booleans)}
    if len(set(factors.values())) < len(booleans):
        return {}
    rest = breaker.translated(zero - Sum(tuple(factors.items())), values)
    return {x: total([breaker.truth(rest.equals(-k))]) for x, k in factors.items()}


def _solved(
    breaker: Breaker, values: Definitions, statement: parts.Statement, variable: int
) -> Definitions:
    """The variable's value, rounded down if need be, if the statement can be solved for it."""
    side, value = equation(statement), ZERO
    if isinstance(statement, parts.Arithmetic | parts.Element):
        function = statement._replace(target=ZERO)
        if variable not in parts.variables_in(function):
            side, value = statement.target, _value(breaker, breaker.translated(function, values))
    factor = dict(total([side]).terms).get(variable)
    if factor is None:
        return {}
    multiple = value - breaker.translated(side - Sum(((variable, factor),)), values)
    if factor < 0:
        factor, multiple = -factor, ZERO - multiple
    if factor == 1 and len(multiple.terms) <= 1:
        return {variable: multiple}  # A longer sum gets a variable, or a chain would grow and grow.
    low, high = breaker.bounds(multiple)
    result = breaker.new_integer(low // factor, high // factor)
    breaker.require(Linear(total([multiple, result], [1, -factor]), ((0, factor - 1),)))
    return {variable: result}


def _value(breaker: Breaker, function: parts.Arithmetic | parts.Element) -> Sum:
    """An element whose place is out of range may have any value."""
    if isinstance(function, parts.Arithmetic):
        return breaker.result(function.operator, function.arguments)
    ends = [end for item in function.items for end in breaker.bounds(item)]
    result = breaker.new_integer(min(ends), max(ends))
    for i, item in enumerate(function.items):
        breaker.require(~breaker.truth(function.place.equals(i)), result.equals(item))
    return result
