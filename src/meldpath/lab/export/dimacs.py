"""DIMACS CNF. The model is restated in CPMpy, and that library and pindakaas encode it."""

from collections.abc import Iterable, Iterator
from functools import partial
from typing import Any

from meldpath.core.errors import InputError, quoted
from meldpath.lab import parts
from meldpath.lab.export.common import notes, refusal
from meldpath.lab.parts import Domain, Literal, Model, Sum
from meldpath.lab.writer import Writer

MAX_DIRECT = 150  # The widest variable that gets a literal for each value; a wider one gets bits.
MAX_NUMBER = 2**31 - 1  # CPMpy works out bounds in machine integers.


def write(model: Model) -> Iterator[str]:
    try:
        import pindakaas
        from cpmpy.solvers.pindakaas import CPM_pindakaas
    except ImportError as error:
        raise ImportError("DIMACS needs two more packages: pip install cpmpy pindakaas") from error
    if model.objective:
        raise InputError("DIMACS cannot say an objective; clear it, or bound it by a constraint")
    restated = _Restated(model)
    encoder = CPM_pindakaas()
    cnf = encoder.pdk_solver = pindakaas.CNF()
    # The default lists every partial sum, which for SlotModel is millions of clauses.
    cnf.add_encoding = partial(cnf.add_encoding, encoder=pindakaas.Encoder.ADDER)
    comments, constraints = list(notes(model)), restated.constraints()
    for name, variable in zip(Writer(model).names, restated.variables):
        in_ascii = name.encode("ascii", "backslashreplace").decode()
        meanings, domain_constraints = _encode(encoder, variable, in_ascii)
        comments += meanings
        constraints += domain_constraints
    encoder.add(constraints)
    yield from (f"c {comment}" for comment in comments)
    if encoder.unsatisfiable:  # The encoder stops at a contradiction, and does not write it down.
        contradiction = cnf.new_var()
        cnf.add_clause([contradiction])
        cnf.add_clause([~contradiction])
    yield from cnf.to_dimacs().splitlines()


def _encode(encoder: Any, variable: Any, name: str) -> tuple[list[str], list[Any]]:
    """Gives a variable its literals, and says what they mean: `7 means x = 3`; or, in bits,
    `x = 10 + 1*[7] + 2*[8]`. Left to itself, the library would choose among three encodings.
    """
    from cpmpy.transformations.int2bool import IntVarEncDirect, IntVarEncLog

    def number(boolean: Any) -> int:
        return int(encoder.solver_var(boolean))

    if variable.is_bool():
        literal = number(variable)
        return [f"{literal} means {name} = 1", f"{-literal} means {name} = 0"], []
    is_narrow = variable.ub - variable.lb < MAX_DIRECT
    encoding = IntVarEncDirect(variable) if is_narrow else IntVarEncLog(variable)
    encoder.ivarmap[variable.name] = encoding
    terms, lowest = encoding.encode_term()
    if is_narrow:
        meanings = [f"{number(literal)} means {name} = {lowest + step}" for step, literal in terms]
    else:
        bits = "".join(f" + {weight}*[{number(literal)}]" for weight, literal in terms)
        meanings = [f"{name} = {lowest}{bits}"]
    return meanings, encoding.encode_domain_constraint()


class _Restated:
    """The model as CPMpy's variables and expressions."""

    def __init__(self, model: Model) -> None:
        import cpmpy

        self.cpmpy, self.model = cpmpy, model
        self.variables = []
        self.definitions: list[Any] = []  # Of the variables that stand for sums.
        for index, variable in enumerate(model.variables):
            low, high = variable.domain[0][0], variable.domain[-1][1]
            if max(-low, high) > MAX_NUMBER:
                place = f"variable {index}, {quoted(variable.name)}"
                raise InputError(f"{place}: DIMACS is written for values up to {MAX_NUMBER:,}")
            if (low, high) == (0, 1):
                self.variables.append(cpmpy.boolvar(name=f"x{index}"))
            else:
                self.variables.append(cpmpy.intvar(low, high, name=f"x{index}"))

    def constraints(self) -> list[Any]:
        restated = [
            self.linear(Sum(((index, 1),)), variable.domain)
            for index, variable in enumerate(self.model.variables)
        ]
        for index, constraint in enumerate(self.model.constraints):
            if constraint.only_if and constraint.kind == "automaton":  # CPMpy loses solutions.
                raise refusal("DIMACS", index, constraint, "automaton under a condition")
            try:
                statement = self.statement(constraint.statement)
            except InputError as error:
                raise refusal("DIMACS", index, constraint, str(error)) from None
            if constraint.only_if:
                statement = self.all(map(self.literal, constraint.only_if)).implies(statement)
            restated.append(statement)
        return restated + self.definitions

    def statement(self, statement: parts.Statement) -> Any:
        cpmpy = self.cpmpy
        match statement:
            case parts.Linear(total, domain):
                return self.linear(total, domain)
            case parts.Boolean("or", literals):
                return self.any(map(self.literal, literals))
            case parts.Boolean("and", literals):
                return self.all(map(self.literal, literals))
            case parts.Boolean():
                return self.statement(statement.as_linear())
            case parts.Arithmetic():
                return self.arithmetic(statement)
            case parts.AllDifferent(items):
                return cpmpy.AllDifferent(self.each(items)) if items else self.all([])
            case parts.Element(index, items, target):
                return cpmpy.Element(self.each(items), self.one(index)) == self.one(target)
            case parts.Table(_, (), forbidden):
                return cpmpy.BoolVal(forbidden)
            case parts.Table(items, rows, forbidden):
                table = cpmpy.NegativeTable if forbidden else cpmpy.Table
                return table(self.each(items), [list(row) for row in rows])
            case parts.Automaton(word, start, accepting, transitions):
                states = {state for tail, _, head in transitions for state in (tail, head)}
                reachable = [state for state in accepting if state in states]
                if start not in states or not reachable:
                    return self.any([])
                return cpmpy.Regular(self.each(word), list(transitions), start, reachable)
            case parts.Inverse(forward, backward):
                return cpmpy.Inverse(self.each(forward), self.each(backward))
            case parts.Interval():
                return self.all(map(self.statement, statement.as_linears()))
        raise InputError  # The refusal names its kind.

    def arithmetic(self, statement: parts.Arithmetic) -> Any:
        if statement.operator == "product" and len(statement.arguments) != 2:
            raise InputError("int_prod, unless it has two factors")
        arguments = self.each(statement.arguments)
        functions = {
            "max": self.cpmpy.Maximum,
            "min": self.cpmpy.Minimum,
            "product": lambda pair: pair[0] * pair[1],
            "div": lambda pair: pair[0] // pair[1],
            "mod": lambda pair: pair[0] % pair[1],
        }
        return functions[statement.operator](arguments) == self.one(statement.target)

    def linear(self, total: Sum, domain: Domain) -> Any:
        least, most = self.bounds(total)
        allowed = parts.within(domain, least, most)
        if allowed in ((), ((least, most),)):
            return self.cpmpy.BoolVal(bool(allowed))
        value = self.sum(total)
        low, high = allowed[0][0], allowed[-1][1]
        if low == high:
            return value == low
        conditions = []
        if low > least:
            conditions.append(value >= low)
        if high < most:
            conditions.append(value <= high)
        for first, last in parts.gaps(allowed, low, high):
            conditions.append(value != first if first == last else (value < first) | (value > last))
        return self.all(conditions)

    def bounds(self, total: Sum) -> parts.Span:
        least, most = total.bounds(self.model.variables)
        if max(-least, most) > MAX_NUMBER:
            raise InputError(f"a sum that can pass {MAX_NUMBER:,}")
        return least, most

    def sum(self, total: Sum) -> Any:
        terms = [factor * self.variables[variable] for variable, factor in total.terms]
        return self.cpmpy.sum(terms) + total.constant

    def one(self, total: Sum) -> Any:
        """A sum as one integer variable, which is what CPMpy's globals take best."""
        if len(total.terms) == 1 and total.terms[0][1] == 1 and total.constant == 0:
            variable = self.variables[total.terms[0][0]]
            if not variable.is_bool():
                return variable
        variable = self.cpmpy.intvar(*self.bounds(total))
        self.definitions.append(variable == self.sum(total))
        return variable

    def each(self, items: Iterable[Sum]) -> list[Any]:
        return [self.one(item) for item in items]

    def literal(self, literal: Literal) -> Any:
        variable = self.variables[literal.variable]
        is_true = variable if variable.is_bool() else variable == 1
        return ~is_true if literal.negated else is_true

    def all(self, conditions: Iterable[Any]) -> Any:
        return self.cpmpy.all([*conditions] or [self.cpmpy.BoolVal(True)])

    def any(self, conditions: Iterable[Any]) -> Any:
        return self.cpmpy.any([*conditions] or [self.cpmpy.BoolVal(False)])
