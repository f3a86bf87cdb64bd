"""DIMACS CNF. The library pindakaas encodes the model's linear rules as clauses."""

from collections.abc import Iterator
from typing import Any

from meldpath.core.errors import InputError
from meldpath.lab.export.common import notes
from meldpath.lab.export.linear import MAX_INDICATORS, LinearBuilder, require_exact
from meldpath.lab.parts import Literal, Model, Span, Sum, lone
from meldpath.lab.writer import Writer

MAX_DIRECT = 150  # The widest variable that gets a literal for each value; a wider one gets bits.
MAX_UNARY = 400  # The widest sum that is counted in unary.


def write(model: Model) -> Iterator[str]:
    try:
        import pindakaas
    except ImportError as error:
        raise ImportError("DIMACS needs two more packages: pip install cpmpy pindakaas") from error
    if model.objective:
        raise InputError("DIMACS cannot say an objective; clear it, or bound it by a constraint")
    encoding = _Encoding(model, pindakaas)
    comments = list(notes(model))
    for variable, name in enumerate(Writer(model).names):
        comments += encoding.meanings(variable, name.encode("ascii", "backslashreplace").decode())
    try:
        encoding.add_model(model)
    except pindakaas.Unsatisfiable:  # It writes an empty clause, which not every reader takes.
        yield f"c There is no solution, as {encoding.place} shows."
        yield from ("p cnf 1 2", "1 0", "-1 0")
        return
    yield from (f"c {comment}" for comment in comments)
    yield from encoding.cnf.to_dimacs().splitlines()


class _Encoding(LinearBuilder):
    """Each variable is its least value plus some `bits`. One of middling width is also among
    pindakaas's `integers`, which make literals for x = v and x >= v when they are asked for.
    """

    file_format = "DIMACS"

    def __init__(self, model: Model, pindakaas: Any) -> None:
        super().__init__(model.variables)
        self.cnf, self.encoders = pindakaas.CNF(), pindakaas.Encoder
        self.bits: dict[int, list[Any]] = {}
        self.integers: dict[int, Any] = {}
        for variable in range(len(model.variables)):
            self.encode(variable)

    def new_variable(self, domain: Any, name: str = "") -> int:
        variable = super().new_variable(domain, name)
        self.encode(variable)
        return variable

    def encode(self, variable: int) -> None:
        low, high = self.bounds(lone(variable))
        bits = self.bits[variable] = list(self.cnf.new_vars((high - low).bit_length() or 1))
        if 1 < high - low < MAX_INDICATORS:
            integer = self.cnf.int_var_from_binary_literals(range(low, high + 1), bits, low)
            integer.constrain(self.cnf)
            self.integers[variable] = integer
        elif high - low != 1:
            self.cnf.add_encoding(self.in_bits(variable) <= high - low, self.encoders.ADDER)

    def indicator(self, variable: int, value: int) -> Literal:
        boolean = super().new_variable(((0, 1),))  # It needs no bit of its own.
        self.bits[boolean] = [self.equals(variable, value)]
        return Literal(boolean)

    def equals(self, variable: int, value: int) -> Any:
        if variable in self.integers:
            return self.integers[variable].equals(self.cnf, value).lit()
        (bit,) = self.bits[variable]
        return ~bit if value == self.bounds(lone(variable))[0] else bit

    def meanings(self, variable: int, name: str) -> list[str]:
        """`7 means x = 3` for each value; or, in bits, `x = 10 + 1*[7] + 2*[8]`."""
        low, high = self.bounds(lone(variable))
        if high - low >= MAX_DIRECT:
            terms = [f" + {2**k}*[{int(bit)}]" for k, bit in enumerate(self.bits[variable])]
            return [f"{name} = {low}{''.join(terms)}"]
        literals = {value: self.equals(variable, value) for value in range(low, high + 1)}
        if high - low <= 1 and (low, high) != (0, 1):  # Only a Boolean's 0 is a negative literal.
            negative, literals[low] = literals[low], self.cnf.new_var()
            self.cnf.add_clause([~literals[low], negative])
            self.cnf.add_clause([literals[low], ~negative])
        return [f"{int(literal)} means {name} = {value}" for value, literal in literals.items()]

    def add_rule(self, expression: Sum, span: Span, only_if: tuple[Literal, ...]) -> None:
        conditions = [self.equals(x.variable, 0 if x.negated else 1) for x in only_if]
        least, most = self.bounds(expression)
        require_exact(least, most)
        low, high = max(span[0], least), min(span[1], most)
        if low > high:
            self.cnf.add_clause([~condition for condition in conditions])
            return
        # Counting in unary propagates best, but only adders keep a wide sum small.
        in_unary = most - least <= MAX_UNARY
        encoder = self.encoders.MIXED_RADIX if in_unary else self.encoders.ADDER
        total, constant = self.sum(expression, in_unary)
        if least < low == high < most:
            self.cnf.add_encoding(total == low - constant, encoder, conditions)
            return
        if low > least:
            self.cnf.add_encoding(total >= low - constant, encoder, conditions)
        if high < most:
            self.cnf.add_encoding(total <= high - constant, encoder, conditions)

    def sum(self, expression: Sum, in_unary: bool) -> tuple[Any, int]:
        """As one of pindakaas's expressions, and a constant."""
        terms, constant = [], expression.constant
        for variable, factor in expression.terms:
            if in_unary and variable in self.integers:
                terms.append(factor * self.in_unary(variable))
            else:
                terms.append(factor * self.in_bits(variable))
                constant += factor * self.bounds(lone(variable))[0]
        return sum(terms), constant

    def in_bits(self, variable: int) -> Any:
        """What it has above its least value."""
        return sum(2**k * bit for k, bit in enumerate(self.bits[variable]))

    def in_unary(self, variable: int) -> Any:
        """A copy for one rule alone. When pindakaas gives an integer more literals while it encodes
        a rule, it defines them only under that rule's condition, so no other rule may use them.
        """
        integer = self.integers[variable]
        values = range(integer.min(), integer.max() + 1)
        reached = [integer.at_least(self.cnf, value).lit() for value in values[1:]]
        return self.cnf.int_var_from_order_literals(values, reached)
