"""Restates a constraint in CPMpy, has that library decompose it, and reads the result back."""

from collections.abc import Iterable
from functools import reduce
from typing import Any

import cpmpy
from cpmpy.expressions.core import BoolVal, Comparison, Expression, Operator
from cpmpy.expressions.utils import get_bounds
from cpmpy.expressions.variables import NegBoolView
from cpmpy.transformations.decompose_global import decompose_in_tree

from meldpath.lab import parts
from meldpath.lab.export.linear import MAX_INDICATORS, LinearModel, equal, lone, negated
from meldpath.lab.parts import HIGHEST, LOWEST, Boolean, Domain, Linear, Literal, Sum

_SIGNS: dict[str, Domain] = {  # What each comparison asks of its left side less its right.
    "==": ((0, 0),),
    "!=": ((LOWEST, -1), (1, HIGHEST)),
    "<": ((LOWEST, -1),),
    "<=": ((LOWEST, 0),),
    ">": ((1, HIGHEST),),
    ">=": ((0, HIGHEST),),
}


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

    def __init__(self, linear: LinearModel) -> None:
        self.linear = linear
        self.ours: dict[str, Sum] = {}  # By the name of each of CPMpy's variables.

    def add(self, statement: parts.Statement) -> None:
        # CPMpy's product has a variable for each value of a factor; ours has one for each bit.
        pieces = decompose_in_tree(
            self.restated(statement), supported={"mul"}, decompose_custom=_CHOICES
        )
        for piece in pieces:
            self.require(piece, ())

    # From our parts to CPMpy's expressions.

    def restated(self, statement: parts.Statement) -> list[Any]:
        match statement:
            case parts.AllDifferent(items):
                return [cpmpy.AllDifferent(self.each(items))] if len(items) > 1 else []
            case parts.Element(index, items, target):
                chosen = cpmpy.Element([self.plain(item) for item in items], self.one(index))
                return [chosen == self.plain(target)]
            case parts.Table(items, rows, forbidden) if not (items and rows):
                return [BoolVal(forbidden or not items)]
            case parts.Table(items, rows, forbidden):
                return [(cpmpy.NegativeTable if forbidden else cpmpy.Table)(self.each(items), rows)]
            case parts.Automaton():
                return [self.automaton(statement)]
            case parts.Inverse(forward, backward):
                return [cpmpy.Inverse(self.each(forward), self.each(backward))] if forward else []
            case parts.Cumulative():
                return self.cumulative(statement)
            case parts.Arithmetic():
                return [self.arithmetic(statement) == self.plain(statement.target)]
        raise AssertionError(statement)

    def automaton(self, automaton: parts.Automaton) -> Any:
        if not automaton.word:
            return BoolVal(automaton.start in automaton.accepting)
        accepting = {head for _, _, head in automaton.transitions} & set(automaton.accepting)
        if not accepting or all(tail != automaton.start for tail, _, _ in automaton.transitions):
            return BoolVal(False)
        if len(automaton.word) == 1:  # CPMpy fails on a word of one letter.
            letters = [
                letter
                for tail, letter, head in automaton.transitions
                if tail == automaton.start and head in accepting
            ]
            return cpmpy.any([self.one(automaton.word[0]) == letter for letter in letters])
        word = self.each(automaton.word)
        return cpmpy.Regular(word, automaton.transitions, automaton.start, sorted(accepting))

    def cumulative(self, cumulative: parts.Cumulative) -> list[Any]:
        starts, sizes, demands, present = [], [], [], []
        for task, demand in zip(cumulative.tasks, cumulative.demands):
            if demand != Sum(()):
                starts.append(self.one(task.interval.start))
                sizes.append(self.plain(task.interval.size))
                demands.append(self.plain(demand))
                present.append(cpmpy.all([self.one(x.as_sum()) == 1 for x in task.only_if]))
        capacity = self.one(cumulative.capacity)
        if not starts:
            return [capacity >= 0]
        fits = cpmpy.CumulativeOptional(starts, sizes, None, demands, capacity, present)
        return [capacity >= 0, fits]

    def arithmetic(self, statement: parts.Arithmetic) -> Any:
        arguments = self.each(statement.arguments)
        match statement.operator:
            case "max":
                return cpmpy.Maximum(arguments)
            case "min":
                return cpmpy.Minimum(arguments)
            case "div":
                return arguments[0] // arguments[1]
            case "mod":
                return arguments[0] % arguments[1]
        return reduce(lambda a, b: a * b, arguments or [self.one(Sum((), 1))])

    def one(self, total: Sum) -> Any:
        """A sum as one integer variable, which is what CPMpy's global constraints take best."""
        variable = cpmpy.intvar(*self.linear.bounds(total))
        if len(total.terms) > 1:
            total = lone(self.linear.variable_for(total))
        self.ours[variable.name] = total
        return variable

    def each(self, items: Iterable[Sum]) -> list[Any]:
        return [self.one(item) for item in items]

    def plain(self, total: Sum) -> Any:
        """A constant stays a number."""
        return self.one(total) if total.terms else total.constant

    # And back.

    def require(self, condition: Any, only_if: tuple[Literal, ...]) -> None:
        if isinstance(condition, Operator) and condition.name == "and":
            for each in condition.args:
                self.require(each, only_if)
        elif isinstance(condition, Operator) and condition.name == "->":
            self.require(condition.args[1], (*only_if, self.literal(condition.args[0])))
        elif not _always_holds(condition):
            self.linear.require(self.as_linear(condition), only_if)

    def as_linear(self, condition: Any) -> Linear:
        if isinstance(condition, Comparison):
            difference = parts.total([self.sum(side) for side in condition.args], [1, -1])
            return Linear(difference, _SIGNS[condition.name])
        if not isinstance(condition, Operator):
            return equal(self.sum(condition), Sum((), 1))
        literals = [self.literal(each) for each in condition.args]
        if condition.name in ("not", "->"):
            literals[0] = negated(literals[0])
        return Boolean("and" if condition.name == "and" else "or", tuple(literals)).as_linear()

    def literal(self, condition: Any) -> Literal:
        return self.linear.truth(self.as_linear(condition))

    def sum(self, expression: Any) -> Sum:
        if isinstance(expression, BoolVal) or not isinstance(expression, Expression):
            return Sum((), int(expression))
        if isinstance(expression, NegBoolView):
            return parts.total([Sum((), 1), self.sum(~expression)], [1, -1])
        if hasattr(expression, "lb"):  # A variable; if it is new to us, the decomposition made it.
            if expression.name not in self.ours:
                low, high = expression.get_bounds()
                self.ours[expression.name] = lone(self.linear.new_variable(int(low), int(high)))
            return self.ours[expression.name]
        if expression.is_bool():
            return self.literal(expression).as_sum()
        if expression.name == "wsum":
            factors, terms = expression.args
            return parts.total([self.sum(term) for term in terms], [int(f) for f in factors])
        terms = [self.sum(term) for term in expression.args]
        if expression.name == "mul":
            return self.linear.product(*terms)
        return parts.total(terms, {"sum": None, "sub": [1, -1], "-": [-1]}[expression.name])
