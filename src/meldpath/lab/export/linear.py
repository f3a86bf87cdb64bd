"""Any model as linear rules that hold under conditions. LP, MPS and DIMACS are written from these.

A constraint's own condition is put on every rule that it becomes. So where the condition is false
its helper variables are free, and no decomposition ever has to be negated.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from meldpath.core.errors import InputError
from meldpath.lab import parts
from meldpath.lab.parts import HIGHEST, LOWEST, Linear, Literal, Span, Sum, Variable

MAX_NUMBER = 10**15  # LP and MPS are read as doubles, which hold 15 digits.
MAX_INDICATORS = 500  # The widest variable whose values may get a Boolean each.


@dataclass(frozen=True)
class Rule:
    """If all of `only_if` are true, the sum lies in the span. `place` is where it comes from."""

    place: str
    name: str
    only_if: tuple[Literal, ...]
    sum: Sum
    span: Span


class LinearModel:
    """`variables` are the model's, and after them the helpers.

    `indicators[x][v]` is a Boolean that is 1 just when x = v. No rule says so, since each format
    has its own best way to say it.
    """

    def __init__(self, variables: Sequence[Variable]) -> None:
        self.variables = list(variables)
        self.rules: list[Rule] = []
        self.indicators: dict[int, dict[int, int]] = {}
        self._truths: dict[Linear, Literal] = {}
        self._equals: dict[Sum, int] = {}
        self.begin("", "", ())

    def begin(self, place: str, name: str, only_if: tuple[Literal, ...]) -> None:
        """What is required from now on belongs to this constraint, and has its condition."""
        self.place, self.name, self.only_if = place, name, only_if

    def require(self, linear: Linear, only_if: Iterable[Literal] = ()) -> None:
        self._add(linear, (*self.only_if, *only_if))

    def require_any(self, linears: Iterable[Linear], only_if: Iterable[Literal] = ()) -> None:
        self._add_any(list(linears), (*self.only_if, *only_if))

    def bounds(self, total: Sum) -> Span:
        return total.bounds(self.variables)

    def new_variable(self, low: int, high: int, name: str = "") -> int:
        require_exact(low, high)
        self.variables.append(Variable(name or f"{self.name}_helper", ((low, high),)))
        return len(self.variables) - 1

    def new_literal(self) -> Literal:
        return Literal(self.new_variable(0, 1))

    # The next four define a helper by other variables. That forbids nothing, so it needs no
    # condition, and constraints can share it.

    def variable_for(self, total: Sum) -> int:
        if total not in self._equals:
            self._equals[total] = self.new_variable(*self.bounds(total))
            self._add(equal(lone(self._equals[total]), total), ())
        return self._equals[total]

    def truth(self, linear: Linear) -> Literal:
        """A literal that is true just when the constraint holds."""
        if linear not in self._truths:
            self._truths[linear] = self._indicator(linear) or self._new_truth(linear)
        return self._truths[linear]

    def _new_truth(self, linear: Linear) -> Literal:
        holds = self.new_literal()
        self._add(linear, (holds,))
        self._add(Linear(linear.sum, parts.gaps(linear.domain, LOWEST, HIGHEST)), (negated(holds),))
        return holds

    def product(self, a: Sum, b: Sum) -> Sum:
        """Long multiplication: the narrower factor is split into bits, and each selects b or 0."""
        a, b = sorted([a, b], key=lambda factor: parts.size((self.bounds(factor),)))
        (low, high), (least, most) = self.bounds(a), self.bounds(b)
        weights = [2**k for k in range((high - low).bit_length())]
        bits = [self.new_literal() for _ in weights]
        self._add(
            equal(a, parts.total([Sum((), low), *map(Literal.as_sum, bits)], [1, *weights])), ()
        )
        selected = [lone(self.new_variable(min(least, 0), max(most, 0))) for _ in bits]
        for bit, part in zip(bits, selected):
            self._add(equal(part, b), (bit,))
            self._add(equal(part, Sum(())), (negated(bit),))
        return parts.total([b, *selected], [low, *weights])

    def _indicator(self, linear: Linear) -> Literal | None:
        """The literal for x = v or x != v, if that is all that the constraint says."""
        if len(linear.sum.terms) != 1:
            return None
        ((variable, factor),) = linear.sum.terms
        name, domain = self.variables[variable].name, self.variables[variable].domain
        excluded = parts.gaps(linear.domain, LOWEST, HIGHEST)
        is_negated = parts.size(excluded) == 1
        singled_out = excluded if is_negated else linear.domain
        if parts.size(singled_out) != 1 or domain[-1][1] - domain[0][0] >= MAX_INDICATORS:
            return None
        value, remainder = divmod(singled_out[0][0] - linear.sum.constant, factor)
        if remainder or not parts.within(domain, value, value):
            return self.truth(Linear(Sum(()), ((0, 0),) if is_negated else ()))
        if domain == ((0, 1),):
            return Literal(variable, negated=is_negated == bool(value))
        if variable not in self.indicators:
            stem = name or f"v{variable}"
            self.indicators[variable] = {
                v: self.new_variable(0, 1, f"{stem}_is_{v}".replace("_-", "_minus_"))
                for v in parts.values(domain)
            }
        return Literal(self.indicators[variable][value], is_negated)

    def _add(self, linear: Linear, only_if: tuple[Literal, ...]) -> None:
        total, spans = parts.total([linear.sum]), linear.domain
        if len(spans) != 1 or not total.terms:
            spans = parts.within(spans, *self.bounds(total))
        if len(spans) > 1:
            self._add_any([Linear(total, (span,)) for span in spans], only_if)
        elif not spans:
            self.rules.append(Rule(self.place, self.name, only_if, Sum(()), (1, 1)))
        elif total.terms:
            self.rules.append(Rule(self.place, self.name, only_if, total, spans[0]))

    def _add_any(self, linears: Sequence[Linear], only_if: tuple[Literal, ...]) -> None:
        """A new Boolean for each says that it is the one that holds."""
        if len(linears) == 2:  # One Boolean and its negation will do.
            first = self.new_literal()
            self._add(linears[0], (*only_if, first))
            self._add(linears[1], (*only_if, negated(first)))
            return
        choices = tuple(self.new_literal() for _ in linears)
        self._add(parts.Boolean("or", choices).as_linear(), only_if)
        for choice, linear in zip(choices, linears):
            self._add(linear, (choice,))


def lone(variable: int) -> Sum:
    return Sum(((variable, 1),))


def negated(literal: Literal) -> Literal:
    return Literal(literal.variable, not literal.negated)


def equal(a: Sum, b: Sum) -> Linear:
    return Linear(parts.total([a, b], [1, -1]), ((0, 0),))


def before(a: Sum, b: Sum, gap: int = 0) -> Linear:
    """a + gap <= b"""
    return Linear(parts.total([b, a], [1, -1]), ((gap, HIGHEST),))


def require_exact(*numbers: float) -> None:
    for number in numbers:
        if abs(number) >= MAX_NUMBER:
            raise InputError(f"a number as large as {number:,}")
