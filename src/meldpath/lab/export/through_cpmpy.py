"""Restates a constraint in CPMpy, has that library decompose it, and reads the result back."""

import operator
from collections.abc import Iterable
from functools import reduce
from typing import Any

import cpmpy
from cpmpy.expressions.core import BoolVal, Comparison, Expression, Operator
from cpmpy.expressions.utils import get_bounds
from cpmpy.expressions.variables import NegBoolView
from cpmpy.transformations.decompose_global import decompose_in_tree

from meldpath.lab import parts
from meldpath.lab.export.linear import MAX_INDICATORS, LinearBuilder
from meldpath.lab.parts import HIGHEST, LOWEST, ZERO, Domain, Linear, Literal, Sum, total
from meldpath.lab.rewriting.clauses import impose

_SIGNS: dict[str, Domain] = {  # What each comparison asks of its left side less its right.
    "==": ((0, 0),),
    "!=": ((LOWEST, -1), (1, HIGHEST)),
    "<": ((LOWEST, -1),),
    "<=": ((LOWEST, 0),),
    ">": ((1, HIGHEST),),
    ">=": ((0, HIGHEST),),
}
_OPERATORS = {"product": operator.mul, "div": operator.floordiv, "mod": operator.mod}


def _all_different(constraint: Any) -> Any:
    """A count for each value is the stronger, but wide domains are cheaper pair by pair."""
    lows, highs = zip(*(item.get_bounds() for item in constraint.args))
    width = max(highs) - min(lows)
    return constraint.decompose_linear() if width < MAX_INDICATORS else constraint.decompose()


def _element(function: Any) -> Any:
    """A weighted sum of indicators, unless the items vary and it would be a sum of products."""
    varies = any(isinstance(item, Expression) for item in function.args[0])
    return function.decompose() if varies else function.decompose_linear()


# Where CPMpy has several decompositions, these choose.
_CHOICES = {
    "alldifferent": _all_different,
    "element": _element,
    "table": lambda table: table.decompose_linear(),
    "regular": lambda automaton: automaton.decompose_positive(),
    "mdd": lambda diagram: diagram.decompose_positive(),
}


def _always_holds(condition: Any) -> bool:
    """By the bounds alone. So the sign of a remainder costs no product, if it cannot be wrong."""
    if not isinstance(condition, Comparison):
        return False
    (low, high), (least, most) = map(get_bounds, condition.args)
    return not parts.gaps(_SIGNS[condition.name], int(low - most), int(high - least))


class Decomposer:
    """Adds the rules of one constraint to a linear model."""

    def __init__(self, builder: LinearBuilder) -> None:
        self.builder = builder
        self.ours: dict[str, Sum] = {}  # By the name of each of CPMpy's variables.

    def add(self, constraint: parts.Constraint) -> None:
        theirs = self.restated(constraint.statement)
        if theirs is None:
            impose(self.builder, constraint)
            return
        # CPMpy's product has a variable for each value of a factor; ours has one for each bit.
        for piece in decompose_in_tree([theirs], supported={"mul"}, decompose_custom=_CHOICES):
            self.require(piece, [~literal for literal in constraint.only_if])

    # From our parts to CPMpy's expressions.

    def restated(self, statement: parts.Statement) -> Any:
        """None if CPMpy would fail on it, as on an empty list or on a word of one letter."""
        match statement:
            case parts.AllDifferent(items) if len(items) > 1:
                return cpmpy.AllDifferent(self.each(items))
            case parts.Element(place, target, items):
                chosen = cpmpy.Element(list(map(self.plain, items)), self.one(place))
                return chosen == self.plain(target)
            case parts.Table(items, rows, forbidden) if rows:
                return (cpmpy.NegativeTable if forbidden else cpmpy.Table)(self.each(items), rows)
            case parts.Automaton(word, start, accepting, transitions) if len(word) > 1:
                ends = sorted({head for _, _, head in transitions} & set(accepting))
                if ends and any(tail == start for tail, _, _ in transitions):
                    return cpmpy.Regular(self.each(word), transitions, start, ends)
            case parts.Inverse(forward, backward) if forward:
                return cpmpy.Inverse(self.each(forward), self.each(backward))
            case parts.Cumulative(loads, capacity) if any(demand != ZERO for _, demand in loads):
                return self.cumulative(loads, self.one(capacity))
            case parts.Arithmetic("max" | "min" as name, target, arguments):
                extreme = cpmpy.Maximum if name == "max" else cpmpy.Minimum
                return extreme(self.each(arguments)) == self.plain(target)
            case parts.Arithmetic(name, target, arguments):
                result = reduce(_OPERATORS[name], self.each(arguments or [parts.ONE]))
                return result == self.plain(target)
        return None

    def cumulative(self, loads: Iterable[tuple[parts.Task, Sum]], capacity: Any) -> Any:
        starts, sizes, demands, present = [], [], [], []
        for task, demand in loads:
            if demand != ZERO:
                starts.append(self.one(task.interval.start))
                sizes.append(self.plain(task.interval.size))
                demands.append(self.plain(demand))
                present.append(cpmpy.all([self.one(total([x])) == 1 for x in task.only_if]))
        fits = cpmpy.CumulativeOptional(starts, sizes, None, demands, capacity, present)
        return (capacity >= 0) & fits

    def one(self, expression: Sum) -> Any:
        """A sum as one integer variable, which is what CPMpy's global constraints take best."""
        variable = cpmpy.intvar(*self.builder.bounds(expression))
        is_long = len(expression.terms) > 1
        self.ours[variable.name] = self.builder.variable_for(expression) if is_long else expression
        return variable

    def each(self, items: Iterable[Sum]) -> list[Any]:
        return [self.one(item) for item in items]

    def plain(self, expression: Sum) -> Any:
        """A constant stays a number."""
        return self.one(expression) if expression.terms else expression.constant

    # And back.

    def require(self, condition: Any, excuses: list[Literal]) -> None:
        if isinstance(condition, Operator) and condition.name == "and":
            for each in condition.args:
                self.require(each, excuses)
        elif isinstance(condition, Operator) and condition.name == "->":
            self.require(condition.args[1], [*excuses, ~self.literal(condition.args[0])])
        elif not _always_holds(condition):
            self.builder.require(*excuses, self.as_linear(condition))

    def as_linear(self, condition: Any) -> Linear:
        if isinstance(condition, Comparison):
            left, right = map(self.sum, condition.args)
            return Linear(left - right, _SIGNS[condition.name])
        if not isinstance(condition, Operator):
            return self.sum(condition).equals(1)
        literals = [self.literal(each) for each in condition.args]
        if condition.name in ("not", "->"):
            literals[0] = ~literals[0]
        return Linear(
            total(literals), ((len(literals) if condition.name == "and" else 1, HIGHEST),)
        )

    def literal(self, condition: Any) -> Literal:
        return self.builder.truth(self.as_linear(condition))

    def sum(self, expression: Any) -> Sum:
        if isinstance(expression, BoolVal) or not isinstance(expression, Expression):
            return Sum((), int(expression))
        if isinstance(expression, NegBoolView):
            return parts.ONE - self.sum(~expression)
        if hasattr(expression, "lb"):  # A variable; if it is new to us, the decomposition made it.
            if expression.name not in self.ours:
                low, high = expression.get_bounds()
                self.ours[expression.name] = self.builder.new_integer(int(low), int(high))
            return self.ours[expression.name]
        if expression.is_bool():
            return total([self.literal(expression)])
        if expression.name == "wsum":
            factors, terms = expression.args
            return total(map(self.sum, terms), map(int, factors))
        terms = [self.sum(term) for term in expression.args]
        if expression.name == "mul":
            return self.builder.product(*terms)
        return total(terms, {"sum": [1] * len(terms), "sub": [1, -1], "-": [-1]}[expression.name])
