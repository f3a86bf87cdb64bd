"""A model as an integer programme: rows of the form sum <= bound, sum >= bound or sum = bound."""

from dataclasses import dataclass

from meldpath.core.errors import InputError, quoted
from meldpath.lab import parts
from meldpath.lab.export.common import refusal
from meldpath.lab.parts import HIGHEST, LOWEST, Linear, Literal, Model, Sum, Term, Variable

# A solver takes 0.99999 for 1, so a greater factor on a condition could let a wrong solution by.
MAX_BIG_M = 50_000
MAX_NUMBER = 10**15  # These formats are read as doubles, which hold 15 digits.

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
        self.variables = list(model.variables)
        self.rows: list[Row] = []
        self.add_constraints(model)
        self.add_holes(model)
        self.maximise = model.objective is not None and model.objective.maximise
        self.objective: dict[int, float] = {}
        if model.objective:
            self.add_objective(model.objective)
        # Not every reader takes a file without a variable, a row or a term in the objective.
        if not self.variables:
            self.new_variable("unused", 0, 0)
        self.rows = self.rows or [Row("unused", ((0, 0),), "=", 0)]
        self.objective = self.objective or {0: 0}

    def add_constraints(self, model: Model) -> None:
        for index, constraint in enumerate(model.constraints):
            statement = constraint.statement
            if isinstance(statement, parts.Boolean):
                statement = statement.as_linear()
            if not isinstance(statement, Linear):
                raise refusal(_FORMATS, index, constraint, f"{constraint.kind}; try minizinc")
            try:
                self.add(constraint.name or f"c{index}", statement, constraint.only_if)
            except InputError as error:
                raise refusal(_FORMATS, index, constraint, str(error)) from None

    def add_holes(self, model: Model) -> None:
        """A column has only two bounds, so the holes in a domain need rows."""
        for index, variable in enumerate(model.variables):
            try:
                _require_exact(variable.domain[0][0], variable.domain[-1][1])
                if len(variable.domain) > 1:
                    self.add("domain", Linear(Sum(((index, 1),)), variable.domain), ())
            except InputError as error:
                place = f"the domain of variable {index}, {quoted(variable.name)}"
                raise InputError(f"{place}: {_FORMATS} cannot say {error}") from None

    def add_objective(self, objective: parts.Objective) -> None:
        for variable, factor in objective.terms:
            self.objective[variable] = self.objective.get(variable, 0) + factor
        if objective.constant:  # Readers disagree on how a constant is written.
            self.objective[self.new_variable("one", 1, 1)] = objective.constant
        try:
            _require_exact(*self.objective.values())
        except InputError as error:
            raise InputError(f"the objective: {_FORMATS} cannot say {error}") from None

    def new_variable(self, name: str, low: int, high: int) -> int:
        self.variables.append(Variable(name, ((low, high),)))
        return len(self.variables) - 1

    def add(self, name: str, linear: Linear, only_if: tuple[Literal, ...]) -> None:
        # This is 0 when the constraint is in force, and 1 or more when it is not.
        excuses = parts.total([Literal(x.variable, not x.negated).as_sum() for x in only_if])
        if len(linear.domain) == 1 and not only_if:
            self.add_range(name, linear.sum, *linear.domain[0])
            return
        spans = parts.within(linear.domain, *linear.sum.bounds(self.variables))
        if len(spans) == 1:
            self.add_range_unless(name, linear.sum, spans[0], excuses)
            return
        # The sum lies in one of several spans: a new variable for each says that it is that one.
        choices = [self.new_variable(f"{name}_span{k}", 0, 1) for k in range(len(spans))]
        chosen = Sum(tuple((choice, 1) for choice in choices))
        self.add_row(name, parts.total([chosen, excuses]), ">=", 1)
        for choice, span in zip(choices, spans):
            self.add_range_unless(name, linear.sum, span, Literal(choice, negated=True).as_sum())

    def add_range(self, name: str, expression: Sum, low: int, high: int) -> None:
        if low == high:
            self.add_row(name, expression, "=", low)
            return
        if low != LOWEST:
            self.add_row(name, expression, ">=", low)
        if high != HIGHEST:
            self.add_row(name, expression, "<=", high)

    def add_range_unless(self, name: str, expression: Sum, span: parts.Span, excuses: Sum) -> None:
        """The big-M rows: one excuse moves a bound just as far as the expression can go."""
        reach = expression.bounds(self.variables)
        for sign, bound, furthest in zip((">=", "<="), span, reach):
            big_m = bound - furthest
            if excuses.terms and abs(big_m) > MAX_BIG_M:
                raise InputError(
                    f"a condition or a hole over a range of {abs(big_m):,}; past {MAX_BIG_M:,} "
                    "a solver's rounding could ignore it, so narrow the domains"
                )
            if big_m:
                self.add_row(name, parts.total([expression, excuses], [1, big_m]), sign, bound)

    def add_row(self, name: str, expression: Sum, sign: str, bound: int) -> None:
        expression = parts.total([expression])
        bound -= expression.constant
        _require_exact(bound, *(factor for _, factor in expression.terms))
        self.rows.append(Row(name, expression.terms or ((0, 0),), sign, bound))


def _require_exact(*numbers: float) -> None:
    for number in numbers:
        if abs(number) >= MAX_NUMBER:
            raise InputError(f"a number as large as {number:,}")
