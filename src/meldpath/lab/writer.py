"""Writes the parts of a model as mathematics, with nothing left out unless it says so."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import groupby
from typing import assert_never

from meldpath.lab import parts
from meldpath.lab.notation import PLAIN, Notation
from meldpath.lab.parts import HIGHEST, LOWEST, Domain, Literal, Model, Sum

SMALLEST_FAMILY = 4  # Fewer variables than this are written out, and not as a sum over a family.
_MOST_ITEMS = 40  # In one list, when lists are cut short.
_KEPT_ITEMS = 16
_UNBROKEN_ROW = 10  # A table's row of more numbers than this may break across lines.
_LONGEST_INDEXED = 60  # A subscript cannot break across lines, so a longer name gets none.

Terms = Sequence[tuple[int, float]]


class Writer:
    """With `short`, a long list ends in a count of the items that it leaves out.

    >>> from ortools.sat.python.cp_model import CpModel
    >>> from meldpath.lab.read import read
    >>> cp = CpModel()
    >>> x, on = cp.new_int_var(0, 9, "x"), cp.new_bool_var("on")
    >>> _ = cp.add(2 * x != 4).only_enforce_if(~on).with_name("not two")
    >>> Writer(read(cp)).constraint(0)
    'not two: not on => 2*x != 4'
    """

    def __init__(self, model: Model, notation: Notation = PLAIN, short: bool = True) -> None:
        self.model, self.notation, self.short = model, notation, short
        names = [split_name(v.name or f"v[{i}]") for i, v in enumerate(model.variables)]
        self.stems = [stem for stem, _ in names]
        self.family_size = Counter(self.stems)
        look_alikes = Counter(map(_look, names))
        self.names = []
        for i, (stem, index) in enumerate(names):
            written = self.stem(stem)
            if index:
                written = notation.indexed % (written, notation.name(index))
            if look_alikes[_look((stem, index))] > 1:
                written = notation.numbered % (written, i)
            self.names.append(written)

    def stem(self, stem: str) -> str:
        """A name that could pass for a number or a formula is put in quotes."""
        is_word = re.fullmatch(r"[^\W\d]\w*", stem) and stem not in ("true", "false")
        return self.notation.name(stem if is_word else f'"{stem}"')

    def constraint(self, index: int) -> str:
        constraint = self.model.constraints[index]
        written = self.conditional(constraint.only_if, self.statement(constraint.statement))
        if constraint.name:
            return self.notation.name(constraint.name + ":") + self.notation[" "] + written
        return written

    def conditional(self, literals: Sequence[Literal], written: str) -> str:
        if not literals:
            return written
        return f"{self.literals(literals, 'and')} {self.notation['=>']} {written}"

    def statement(self, statement: parts.Statement) -> str:
        match statement:
            case parts.Linear(total, domain):
                return self.relation(total.terms, domain)
            case parts.Boolean():
                return self.boolean(statement)
            case parts.Arithmetic(operator, target, arguments):
                return f"{self.sum(target)} = {self.call(operator, map(self.sum, arguments))}"
            case parts.AllDifferent(items):
                return self.call("AllDifferent", map(self.sum, items))
            case parts.Element(place, target, items):
                return f"{self.sum(target)} = {self.array(items)}[{self.sum(place)}]"
            case parts.Table(items, rows, forbidden):
                sign = self.notation["not in" if forbidden else "in"]
                columns = self.listed(map(self.sum, items))
                return f"({columns}) {sign} {self.set(map(self.row, rows))}"
            case parts.Automaton():
                return self.automaton(statement)
            case parts.Circuit(arcs, multiple):
                return self.call("MultipleCircuit" if multiple else "Circuit", map(self.arc, arcs))
            case parts.Inverse(forward, backward):
                return self.call("Inverse", [self.array(forward), self.array(backward)])
            case parts.Reservoir(events, least, most):
                level = self.call("Reservoir", map(self.event, events))
                return f"{least} {self.notation['<=']} {level} {self.notation['<=']} {most}"
            case parts.Interval(start, size, end):
                return self.call("Interval", map(self.sum, (start, size, end)))
            case parts.NoOverlap((tasks,)):
                return self.call("NoOverlap", map(self.task, tasks))
            case parts.NoOverlap(axes):
                boxes = (f"({self.task(x)}, {self.task(y)})" for x, y in zip(*axes))
                return self.call("NoOverlap2D", boxes)
            case parts.Cumulative(loads, capacity):
                peak = self.call(
                    "Cumulative", (f"({self.task(t)}, {self.sum(d)})" for t, d in loads)
                )
                return f"{peak} {self.notation['<=']} {self.sum(capacity)}"
        assert_never(statement)

    def boolean(self, statement: parts.Boolean) -> str:
        operator, literals = statement.operator, statement.literals
        if operator in ("exactly_one", "at_most_one"):
            counts = [f"({self.literal(x)})" if x.negated else self.literal(x) for x in literals]
            sign = "=" if operator == "exactly_one" else self.notation["<="]
            return f"{self.listed(counts, ' + ') or 0} {sign} 1"
        if not literals:
            return self.notation["true" if operator == "and" else "false"]
        return self.literals(literals, operator)

    def relation(self, terms: Terms, domain: Domain) -> str:
        sign, bound = parts.as_comparison(domain)
        if sign == "in":
            return f"{self.linear(terms)} {self.notation['in']} {self.values(domain)}"
        left = [(variable, factor) for variable, factor in terms if factor >= 0]
        right = [(variable, -factor) for variable, factor in terms if factor < 0]
        return f"{self.linear(left)} {self.notation[sign]} {self.linear(right, bound)}"

    def automaton(self, automaton: parts.Automaton) -> str:
        arguments = [
            self.array(automaton.word),
            self.labelled("from", str(automaton.start)),
            self.labelled("to", self.set(map(str, automaton.accepting))),
            self.labelled("by", self.set(map(self.row, automaton.transitions))),
        ]
        return self.call("Automaton", arguments)

    def row(self, numbers: Sequence[int]) -> str:
        between = ", " + (self.notation.gap if len(numbers) > _UNBROKEN_ROW else "")
        return f"({between.join(map(str, numbers))})"

    def arc(self, arc: parts.Arc) -> str:
        return f"{self.literal(arc.taken)}: {arc.tail} {self.notation['->']} {arc.head}"

    def event(self, event: parts.Event) -> str:
        change = self.sum(event.change) + self.labelled(" at", self.sum(event.time))
        return self.conditional(event.only_if, change)

    def task(self, task: parts.Task) -> str:
        return self.conditional(task.only_if, self.statement(task.interval))

    def literal(self, literal: Literal) -> str:
        name = self.names[literal.variable]
        return f"{self.notation['not']} {name}" if literal.negated else name

    def literals(self, literals: Iterable[Literal], operator: str) -> str:
        return self.listed(map(self.literal, literals), f" {self.notation[operator]} ")

    def sum(self, expression: Sum) -> str:
        return self.linear(expression.terms, expression.constant)

    def linear(self, terms: Terms, constant: float = 0) -> str:
        signed = []
        for factor, name in self.gathered(terms):
            if abs(factor) != 1:
                name = self.notation.times % (self.number(abs(factor)), name)
            signed.append(f"{'-' if factor < 0 else '+'} {name}")
        if constant or not signed:
            signed.append(f"{'-' if constant < 0 else '+'} {self.number(abs(constant))}")
        sign, _, first = signed[0].partition(" ")
        signed[0] = first if sign == "+" else sign + first
        return self.listed(signed, " ")

    def gathered(self, terms: Terms) -> list[tuple[float, str]]:
        """Each factor with what it multiplies. A whole family with one factor becomes one sum."""
        gathered = []
        for (stem, factor), run in groupby(sorted(terms), lambda t: (self.stems[t[0]], t[1])):
            members = [variable for variable, _ in run]
            if self.is_family(members):
                gathered.append((factor, self.notation.sum_of % self.stem(stem)))
            else:
                gathered += [(factor, self.names[variable]) for variable in members]
        return gathered

    def is_family(self, members: Sequence[int]) -> bool:
        """Whether these variables, which share a stem, are all that have it, once each."""
        whole = self.family_size[self.stems[members[0]]]
        return len(members) == len(set(members)) == whole >= SMALLEST_FAMILY

    def number(self, number: float) -> str:
        digits, _, exponent = repr(number).partition("e")
        return self.notation.power_of_ten % (digits, int(exponent)) if exponent else digits

    def values(self, domain: Domain) -> str:
        infinite = {LOWEST: "-" + self.notation["infinity"], HIGHEST: self.notation["infinity"]}
        spans = []
        for low, high in domain:
            first, last = infinite.get(low, str(low)), infinite.get(high, str(high))
            if low == high:
                spans.append(first)
            elif high - low <= (2 if len(domain) == 1 else 4):
                spans += map(str, range(low, high + 1))
            elif len(domain) == 1 or low == LOWEST:
                spans.append(f"{first}, {self.notation['...']}, {last}")
            else:  # Or {1, 3, ..., 9} would look like the odd numbers.
                spans.append(f"{first}, {low + 1}, {self.notation['...']}, {last}")
        return self.set(spans)

    def labelled(self, label: str, written: str) -> str:
        return self.notation.words % f"{label} " + written

    def call(self, function: str, arguments: Iterable[str]) -> str:
        return f"{self.notation.name(function)}({self.listed(arguments)})"

    def array(self, items: Iterable[Sum]) -> str:
        return f"[{self.listed(map(self.sum, items))}]"

    def set(self, members: Iterable[str]) -> str:
        return self.notation.set % self.listed(members)

    def listed(self, items: Iterable[str], between: str = ", ") -> str:
        shown = list(items)
        if self.short and len(shown) > _MOST_ITEMS:
            more = self.notation.words % f" ({len(shown) - _KEPT_ITEMS:,} more)"
            shown[_KEPT_ITEMS:] = [self.notation["..."] + more]
        return self.notation.joined(shown, between)


def split_name(name: str) -> tuple[str, str]:
    """A stem and an index, from any of the ways in which people write them.

    >>> [split_name(name) for name in ("pung[1m]", "pung_1m", "q3", "x_2_7", "x[2][7]")]
    [('pung', '1m'), ('pung', '1m'), ('q', '3'), ('x', '2,7'), ('x', '2,7')]
    """
    if len(name) > _LONGEST_INDEXED:
        return name, ""
    if match := re.fullmatch(r"([^][]+)((?:\[[^][]+\])+)", name):
        return match[1], match[2][1:-1].replace("][", ",")
    if match := re.fullmatch(r"([^\W\d]+?)_?(\d\w*)", name):
        return match[1], re.sub(r"(?<=\d)_(?=\d)", ",", match[2])
    return name, ""


def _look(name: tuple[str, str]) -> tuple[str, ...]:
    """Equal for names that a reader could not tell apart."""
    return tuple("".join(unicodedata.normalize("NFKC", part).split()) for part in name)
