"""Any model as linear rules that hold under conditions. LP, MPS and DIMACS are written from these.

A constraint's own condition is put on every rule that it becomes. So where the condition is false
its helper variables are free, and no decomposition ever has to be negated.
"""

from meldpath.core.errors import InputError, quoted
from meldpath.lab import parts
from meldpath.lab.export.common import place_of
from meldpath.lab.parts import Linear, Literal, Model, Span, Sum, total
from meldpath.lab.read import explained
from meldpath.lab.rewriting.builder import Builder
from meldpath.lab.rewriting.clauses import impose

MAX_NUMBER = 10**15  # LP and MPS are read as doubles, which hold 15 digits.
MAX_INDICATORS = 500  # The widest variable whose values may get a Boolean each.

# CPMpy decomposes the other kinds. These mean more in CP-SAT than there: a circuit may skip nodes,
# a task of size 0 may not stand within another, and a reservoir's changes may vary.
_OURS = parts.Simple | parts.Circuit | parts.NoOverlap | parts.Reservoir


class LinearBuilder(Builder):
    """Each format has its own way to say a rule, and to say that a variable has some value."""

    file_format: str
    place = name = ""  # Of what is being written: for a message, and for the names in the file.

    def add_rule(self, expression: Sum, span: Span, only_if: tuple[Literal, ...]) -> None:
        """If all of `only_if` are true, the expression lies in the span."""
        raise NotImplementedError

    def indicator(self, variable: int, value: int) -> Literal:
        """A literal that is true just when the variable has this value, of those in its domain."""
        raise NotImplementedError

    def add_model(self, model: Model) -> None:
        for index, (name, domain) in enumerate(model.variables):
            self.place, self.name = f"the domain of variable {index}, {quoted(name)}", "domain"
            with explained(f"{self.place}: {self.file_format} cannot say"):
                require_exact(domain[0][0], domain[-1][1])
                if len(domain) > 1:  # The formats give a variable two bounds, and no holes.
                    self.require(Linear(parts.lone(index), domain))
        for index, constraint in enumerate(model.constraints):
            self.place, self.name = place_of(index, constraint), constraint.name or f"c{index}"
            with explained(f"{self.place}: {self.file_format} cannot say"):
                self.add_constraint(constraint)

    def add_constraint(self, constraint: parts.Constraint) -> None:
        if isinstance(constraint.statement, _OURS):
            impose(self, constraint)
            return
        try:
            from meldpath.lab.export.through_cpmpy import Decomposer
        except ModuleNotFoundError as error:
            needs = f"{self.place}: to write it in this format, pip install cpmpy"
            raise ImportError(needs) from error
        Decomposer(self).add(constraint)

    def add(self, linear: Linear, only_if: tuple[Literal, ...]) -> None:
        expression, spans = total([linear.sum]), linear.domain
        if len(spans) != 1 or not expression.terms:
            spans = parts.within(spans, *self.bounds(expression))
        if len(spans) > 1:
            self.require(*(~x for x in only_if), *(Linear(expression, (x,)) for x in spans))
        elif not spans:
            self.add_rule(parts.ZERO, (1, 1), only_if)
        elif expression.terms:
            self.add_rule(expression, spans[0], only_if)

    def new_variable(self, domain: parts.Domain, name: str = "") -> int:
        require_exact(domain[0][0], domain[-1][1])
        return super().new_variable(domain, name or f"{self.name}_helper")

    def new_truth(self, linear: Linear) -> Literal:
        """For x = v and x != v it is an indicator, if x is narrow and no Boolean."""
        sign, bound = parts.as_comparison(linear.domain)
        if sign in ("=", "!=") and len(linear.sum.terms) == 1:
            ((variable, factor),) = linear.sum.terms
            value, remainder = divmod(bound - linear.sum.constant, factor)
            domain = self.domain(variable)
            if remainder or not parts.within(domain, value, value):
                return self.truth(parts.ZERO.equals(int(sign == "=")))
            if domain != ((0, 1),) and domain[-1][1] - domain[0][0] < MAX_INDICATORS:
                is_equal = self.indicator(variable, value)
                return is_equal if sign == "=" else ~is_equal
        return super().new_truth(linear)

    def product(self, a: Sum, b: Sum) -> Sum:
        """Long multiplication: the narrower factor is split into bits, and each selects b or 0."""
        a, b = sorted([a, b], key=lambda factor: parts.size((self.bounds(factor),)))
        low, high = self.bounds(a)
        weights = [2**k for k in range((high - low).bit_length())]
        bits = [self.new_literal() for _ in weights]
        self.require(a.equals(total(bits, weights) + low))
        return total([b, *(self.times(bit, b) for bit in bits)], [low, *weights])


def require_exact(*numbers: float) -> None:
    for number in numbers:
        if abs(number) >= MAX_NUMBER:
            raise InputError(f"a number as large as {number:,}")
