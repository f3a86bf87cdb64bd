"""Adds to a CpModel in the terms of `parts`."""

import math
from collections.abc import Iterable, Sequence
from typing import Any

from ortools.sat.python.cp_model import CpModel

from meldpath.core.errors import InputError
from meldpath.lab import parts
from meldpath.lab.parts import HIGHEST, LOWEST, Linear, Literal, Sum
from meldpath.lab.read import as_domain
from meldpath.lab.rewriting.builder import Builder
from meldpath.lab.rewriting.clauses import is_usable


class CpBuilder(Builder):
    def __init__(self, cp: CpModel) -> None:
        super().__init__([])  # The variables stay in the proto, since few of them may be needed.
        self.cp = cp
        self._domains: dict[int, parts.Domain] = {}

    def domain(self, variable: int) -> parts.Domain:
        if variable not in self._domains:
            self._domains[variable] = as_domain(list(self.cp.proto.variables[variable].domain))
        return self._domains[variable]

    def new_variable(self, domain: parts.Domain, name: str = "") -> int:
        self.cp.proto.variables.add().domain.extend(_fitting(sum(domain, ())))
        self._domains[len(self.cp.proto.variables) - 1] = domain
        return len(self.cp.proto.variables) - 1

    def add(self, linear: Linear, only_if: tuple[Literal, ...]) -> None:
        expression = linear.sum
        reach = _fitting(self.bounds(expression))
        spans = parts.within(linear.domain, *reach)
        if not spans:
            self.new_constraint().bool_or.literals.extend(references(~x for x in only_if))
        elif spans != (reach,):
            body = self.new_constraint(only_if).linear
            body.vars.extend([variable for variable, _ in expression.terms])
            body.coeffs.extend(_fitting(factor for _, factor in expression.terms))
            body.domain.extend(_fitting(end - expression.constant for x in spans for end in x))

    def new_constraint(self, only_if: Iterable[Literal] = ()) -> Any:
        constraint = self.cp.proto.constraints.add()
        constraint.enforcement_literal.extend(references(only_if))
        return constraint

    def expression(self, expression: Sum) -> Any:
        """As one of CP-SAT's own."""
        variable = self.cp.get_int_var_from_proto_index
        _fitting([expression.constant, *dict(expression.terms).values()])
        return sum(factor * variable(x) for x, factor in expression.terms) + expression.constant

    def result(self, operator: str, arguments: Sequence[Sum]) -> Sum:
        """A divisor that cannot be used counts as 1."""
        lows, highs = zip(*map(self.bounds, arguments))
        sizes = [max(-low, high, 1) for low, high in zip(lows, highs)]
        reach = math.prod(sizes) if operator == "product" else sizes[0]
        is_extreme = operator in ("max", "min")
        result = self.new_integer(*(min(lows), max(highs)) if is_extreme else (-reach, reach))
        if operator in ("div", "mod"):
            usable = is_usable(operator, arguments[1])
            divisor = self.times(self.truth(usable), arguments[1] - 1) + 1
            divisors = parts.within(usable.domain, min(lows[1], 1), sizes[1])
            arguments = [arguments[0], self.variable_for(divisor, divisors)]
        add: Any = {
            "max": self.cp.add_max_equality,
            "min": self.cp.add_min_equality,
            "product": self.cp.add_multiplication_equality,
            "div": self.cp.add_division_equality,
            "mod": self.cp.add_modulo_equality,
        }[operator]
        add(*map(self.expression, [result, *arguments]))
        return result

    def rule_out(self, expressions: Iterable[Sum], values: Iterable[int]) -> None:
        """They may not all have these values."""
        self.require(*(~self.truth(x.equals(value)) for x, value in zip(expressions, values)))


def references(literals: Iterable[Literal]) -> list[int]:
    return [~variable if negated else variable for variable, negated in literals]


def _fitting(numbers: Iterable[int]) -> tuple[int, ...]:
    numbers = tuple(numbers)
    if not all(LOWEST <= number <= HIGHEST for number in numbers):
        raise InputError("CP-SAT refuses the model: its numbers may overflow")
    return numbers
