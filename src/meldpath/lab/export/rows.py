"""A model as an integer programme: rows of the form sum <= bound, sum >= bound or sum = bound."""

from typing import NamedTuple

from meldpath.core.errors import InputError
from meldpath.lab import parts
from meldpath.lab.export.linear import LinearBuilder, require_exact
from meldpath.lab.parts import HIGHEST, LOWEST, Literal, Model, Span, Sum, total
from meldpath.lab.read import explained

# A solver takes 0.99999 for 1, so a greater factor on a condition could let a wrong solution by.
MAX_BIG_M = 50_000


class Row(NamedTuple):
    name: str
    terms: tuple[tuple[int, int], ...]
    sign: str
    bound: int


class Programme(LinearBuilder):
    file_format = "LP and MPS"

    def __init__(self, model: Model) -> None:
        super().__init__(model.variables)
        self.rows: list[Row] = []
        self.indicators: dict[int, dict[int, Literal]] = {}  # By variable, and then by value.
        self.add_model(model)
        for variable, indicators in self.indicators.items():
            name, least = self.variables[variable].name, min(indicators)
            above_least = total(indicators.values(), [value - least for value in indicators])
            self.add_row(f"{name}_once", total(indicators.values()), "=", 1)
            self.add_row(f"{name}_value", parts.lone(variable) - above_least, "=", least)

        self.maximise, terms, constant = model.objective or (False, (), 0)
        self.objective: dict[int, float] = {}
        for variable, factor in terms:
            self.objective[variable] = self.objective.get(variable, 0) + factor
        if constant:  # Readers disagree on how a constant is written.
            self.objective[self.new_variable(((1, 1),), "one")] = constant
        with explained(f"the objective: {self.file_format} cannot say"):
            require_exact(*self.objective.values())

        # Not every reader takes a file without a variable, a row or a term in the objective.
        if not self.variables:
            self.new_integer(0, 0, "unused")
        self.rows = self.rows or [Row("unused", ((0, 0),), "=", 0)]
        self.objective = self.objective or {0: 0}

    def indicator(self, variable: int, value: int) -> Literal:
        if variable not in self.indicators:
            name, domain = self.variables[variable]
            self.indicators[variable] = {
                v: self.new_literal(f"{name or f'v{variable}'}_is_{v}".replace("_-", "_minus_"))
                for low, high in domain
                for v in range(low, high + 1)
            }
        return self.indicators[variable][value]

    def add_rule(self, expression: Sum, span: Span, only_if: tuple[Literal, ...]) -> None:
        if only_if:
            self.add_conditional(expression, span, total(~literal for literal in only_if))
        elif span[0] == span[1]:
            self.add_row(self.name, expression, "=", span[0])
        else:
            for sign, bound in zip((">=", "<="), span):
                if bound not in (LOWEST, HIGHEST):
                    self.add_row(self.name, expression, sign, bound)

    def add_conditional(self, expression: Sum, span: Span, excuses: Sum) -> None:
        """The big-M rows: one false condition moves a bound just as far as the sum can go."""
        reach = self.bounds(expression)
        spans = parts.within((span,), *reach)
        if not spans:
            self.add_row(self.name, excuses, ">=", 1)
            return
        for sign, bound, furthest in zip((">=", "<="), spans[0], reach):
            big_m = bound - furthest
            if abs(big_m) > MAX_BIG_M:
                raise InputError(
                    f"this without a big-M of {abs(big_m):,}; past {MAX_BIG_M:,} "
                    "a solver's rounding could ignore it, so narrow the domains"
                )
            if big_m:
                self.add_row(self.name, total([expression, excuses], [1, big_m]), sign, bound)

    def add_row(self, name: str, expression: Sum, sign: str, bound: int) -> None:
        bound -= expression.constant
        require_exact(bound, *(factor for _, factor in expression.terms))
        self.rows.append(Row(name, expression.terms or ((0, 0),), sign, bound))
