"""Builds a model from linear constraints under conditions, with helper variables as need be."""

from collections.abc import Iterable, Sequence

from meldpath.lab import parts
from meldpath.lab.parts import ZERO, Linear, Literal, Span, Sum, Variable, total

Condition = Linear | Literal  # `~condition` is its opposite.
Clause = Sequence[Condition]  # At least one of them holds.

NEVER = Linear(ZERO, ())


class Builder:
    """`variables` are the model's, and after them the helpers. Each target has its own `add`."""

    def __init__(self, variables: Sequence[Variable]) -> None:
        self.variables = list(variables)
        self._truths: dict[Linear, Literal] = {}

    def add(self, linear: Linear, only_if: tuple[Literal, ...]) -> None:
        raise NotImplementedError

    def require(self, *clause: Condition) -> None:
        """At least one of the conditions must hold."""
        only_if = [~condition for condition in clause if isinstance(condition, Literal)]
        *others, last = [x for x in clause if isinstance(x, Linear)] or [NEVER]
        for linear in others:  # A new Boolean chooses it. The last must hold if none is chosen.
            is_chosen = self.new_literal()
            self.add(linear, (is_chosen,))
            only_if.append(~is_chosen)
        self.add(last, tuple(only_if))

    def domain(self, variable: int) -> parts.Domain:
        return self.variables[variable].domain

    def bounds(self, expression: Sum) -> Span:
        """The least and the most that it can be, from its variables' domains alone."""
        least = most = expression.constant
        for variable, factor in expression.terms:
            domain = self.domain(variable)
            ends = factor * domain[0][0], factor * domain[-1][1]
            least += min(ends)
            most += max(ends)
        return least, most

    def new_variable(self, domain: parts.Domain, name: str = "") -> int:
        self.variables.append(Variable(name, domain))
        return len(self.variables) - 1

    def new_integer(self, least: int, most: int, name: str = "") -> Sum:
        return parts.lone(self.new_variable(((least, most),), name))

    def new_literal(self, name: str = "") -> Literal:
        return Literal(self.new_variable(((0, 1),), name))

    def moments(self, times: Sequence[Sum]) -> Sequence[Sum]:
        """Where to check something that must hold at all times, and changes only at these."""
        return times

    # The rest define a helper by other variables. That forbids nothing and repeats no solution, so
    # it needs no condition, and constraints can share it.

    def truth(self, condition: Condition) -> Literal:
        """A literal that is true just when the condition holds."""
        if isinstance(condition, Literal):
            return condition
        if condition not in self._truths:
            self._truths[condition] = self.new_truth(condition)
        return self._truths[condition]

    def new_truth(self, linear: Linear) -> Literal:
        terms = linear.sum.terms
        if len(terms) == 1 and self.domain(terms[0][0]) == ((0, 1),):
            ends = linear.sum.constant, linear.sum.constant + terms[0][1]
            if_false, if_true = (bool(parts.within(linear.domain, end, end)) for end in ends)
            if if_false != if_true:
                return Literal(terms[0][0], negated=if_false)
        holds = self.new_literal()
        self.add(linear, (holds,))
        self.add(~linear, (~holds,))
        return holds

    def all_of(self, conditions: Iterable[Condition]) -> Literal:
        literals = [self.truth(condition) for condition in conditions]
        if len(literals) == 1:
            return literals[0]
        holds = self.new_literal()
        self.require(holds, *(~literal for literal in literals))
        for literal in literals:
            self.require(~holds, literal)
        return holds

    def times(self, literal: Literal, amount: Sum) -> Sum:
        """The amount if the literal is true, and else 0."""
        least, most = self.bounds(amount)
        if least == most:
            return total([literal], [least])
        result = self.new_integer(min(least, 0), max(most, 0))
        self.add(result.equals(amount), (literal,))
        self.add(result.equals(0), (~literal,))
        return result

    def variable_for(self, expression: Sum, domain: parts.Domain | None = None) -> Sum:
        """One variable that equals the expression, whose values must all be in `domain`."""
        variable = parts.lone(self.new_variable(domain or (self.bounds(expression),)))
        self.add(variable.equals(expression), ())
        return variable

    def result(self, operator: str, arguments: Sequence[Sum]) -> Sum:
        """What an arithmetic operator gives. Only a target that has the operator can say it."""
        raise NotImplementedError
