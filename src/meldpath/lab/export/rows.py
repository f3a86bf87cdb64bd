"""A model as an integer programme: rows of the form sum <= bound, sum >= bound or sum = bound."""

from dataclasses import dataclass

from meldpath.core.errors import InputError
from meldpath.lab import parts
from meldpath.lab.export.common import refusing
from meldpath.lab.export.decompose import linearised
from meldpath.lab.export.linear import Rule, negated, require_exact
from meldpath.lab.parts import HIGHEST, LOWEST, Model, Sum, Term

# A solver takes 0.99999 for 1, so a greater factor on a condition could let a wrong solution by.
MAX_BIG_M = 50_000

_FORMATS = "LP and MPS"


@dataclass(frozen=True)
class Row:
    name: str
    terms: tuple[Term, ...]
    sign: str
    bound: int


class Programme:
    """`variables` are the model's, and after them any that the rows need."""

    def __init__(self, model: Model) -> None:
        self.linear = linearised(model, _FORMATS)
        self.variables = self.linear.variables
        self.rows: list[Row] = []
        for rule in self.linear.rules:
            with refusing(rule.place, _FORMATS):
                self.add_rule(rule)
        for variable, indicators in self.linear.indicators.items():
            self.add_indicators(variable, indicators)
        self.maximise = model.objective is not None and model.objective.maximise
        self.objective: dict[int, float] = {}
        if model.objective:
            with refusing("the objective", _FORMATS):
                self.add_objective(model.objective)
        # Not every reader takes a file without a variable, a row or a term in the objective.
        if not self.variables:
            self.linear.new_variable(0, 0, "unused")
        self.rows = self.rows or [Row("unused", ((0, 0),), "=", 0)]
        self.objective = self.objective or {0: 0}

    def add_objective(self, objective: parts.Objective) -> None:
        for variable, factor in objective.terms:
            self.objective[variable] = self.objective.get(variable, 0) + factor
        if objective.constant:  # Readers disagree on how a constant is written.
            self.objective[self.linear.new_variable(1, 1, "one")] = objective.constant
        require_exact(*self.objective.values())

    def add_indicators(self, variable: int, indicators: dict[int, int]) -> None:
        """One of them is 1, and the variable has that one's value."""
        name, least = self.variables[variable].name, min(indicators)
        self.add_row(f"{name}_once", Sum(tuple((x, 1) for x in indicators.values())), "=", 1)
        steps = [(indicator, least - value) for value, indicator in indicators.items()]
        self.add_row(f"{name}_value", Sum(((variable, 1), *steps)), "=", least)

    def add_rule(self, rule: Rule) -> None:
        low, high = rule.span
        if rule.only_if:
            self.add_conditional(rule)
        elif low == high:
            self.add_row(rule.name, rule.sum, "=", low)
        else:
            if low != LOWEST:
                self.add_row(rule.name, rule.sum, ">=", low)
            if high != HIGHEST:
                self.add_row(rule.name, rule.sum, "<=", high)

    def add_conditional(self, rule: Rule) -> None:
        """The big-M rows: one false condition moves a bound just as far as the sum can go."""
        excuses = parts.total([negated(literal).as_sum() for literal in rule.only_if])
        reach = self.linear.bounds(rule.sum)
        spans = parts.within((rule.span,), *reach)
        if not spans:
            self.add_row(rule.name, excuses, ">=", 1)
            return
        for sign, bound, furthest in zip((">=", "<="), spans[0], reach):
            big_m = bound - furthest
            if abs(big_m) > MAX_BIG_M:
                raise InputError(
                    f"this without a big-M of {abs(big_m):,}; past {MAX_BIG_M:,} "
                    "a solver's rounding could ignore it, so narrow the domains"
                )
            if big_m:
                self.add_row(rule.name, parts.total([rule.sum, excuses], [1, big_m]), sign, bound)

    def add_row(self, name: str, expression: Sum, sign: str, bound: int) -> None:
        expression = parts.total([expression])
        bound -= expression.constant
        require_exact(bound, *(factor for _, factor in expression.terms))
        self.rows.append(Row(name, expression.terms or ((0, 0),), sign, bound))
