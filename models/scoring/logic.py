"""Reification: a Boolean that is true just when some condition holds."""

from collections.abc import Iterable

from ortools.sat.python.cp_model import BoundedLinearExpression, CpModel, IntVar, LinearExpr

Condition = BoundedLinearExpression | IntVar | bool  # Such as `x + y >= 2`, a Boolean, or a fact.


class Logic:
    """Turns conditions into Booleans of `cp`, which can then be added up like any variables."""

    def __init__(self, cp: CpModel) -> None:
        self.cp = cp
        self.subject = "condition"  # What the Booleans that are made now are named after.

    def holds(self, condition: Condition) -> IntVar | bool:
        """1 if the condition holds, and else 0."""
        if not isinstance(condition, BoundedLinearExpression):
            return condition
        return self.named(f"{self.subject}_{len(self.cp.proto.variables)}", condition)

    def named(self, name: str, condition: Condition) -> IntVar:
        """A new Boolean that is tied to the condition."""
        x = self.cp.new_bool_var(name)
        self.tie(x, condition)
        return x

    def tie(self, x: IntVar, condition: Condition) -> None:
        """If x is true the condition holds, and if x is false its opposite does."""
        if not isinstance(condition, BoundedLinearExpression):
            self.cp.add(x == condition).with_name(f"is_{x}")
            return
        total = LinearExpr.weighted_sum(condition.vars, condition.coeffs) + condition.offset
        self.cp.add(condition).only_enforce_if(x).with_name(f"if_{x}")
        opposite = self.cp.add_linear_expression_in_domain(total, condition.bounds.complement())
        opposite.only_enforce_if(~x).with_name(f"unless_{x}")

    def count(self, conditions: Iterable[Condition]) -> LinearExpr | int:
        """How many of the conditions hold."""
        return sum(self.holds(condition) for condition in conditions)

    def any_of(self, conditions: Iterable[Condition]) -> Condition:
        """At least one of the conditions holds."""
        return self.count(conditions) >= 1

    def all_of(self, conditions: Iterable[Condition]) -> Condition:
        """Every one of the conditions holds."""
        conditions = list(conditions)
        return self.count(conditions) == len(conditions)
