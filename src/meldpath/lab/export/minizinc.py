"""MiniZinc, in which a global constraint stays one. Its arrays, states and nodes count from 1."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import combinations
from typing import assert_never

from meldpath.core.errors import InputError
from meldpath.lab import parts
from meldpath.lab.export import minizinc_words as words
from meldpath.lab.export.common import identifiers, notes, place_of, refusing, remark, renamings
from meldpath.lab.export.decompose import decompose
from meldpath.lab.export.linear import LinearModel
from meldpath.lab.parts import HIGHEST, LOWEST, Domain, Literal, Model, Sum, Task
from meldpath.lab.writer import as_comparison

MAX_TRANSITIONS = 5_000_000  # `regular` needs an entry for each state and each letter in range.

# Their globals have no reified form, in MiniZinc's library or in Gecode's.
_NEVER_CONDITIONAL = parts.Automaton | parts.Circuit | parts.Inverse | parts.Cumulative

AND, OR = " /\\ ", " \\/ "


def write(model: Model) -> Iterator[str]:
    writer = _Writer(model, identifiers([v.name for v in model.variables], "v", words.RESERVED))
    constraints = []
    for index, constraint in enumerate(model.constraints):
        with refusing(place_of(index, constraint), "MiniZinc"):
            text = writer.constraint(index, constraint)
        comment = f"  % {remark(constraint.name)}" if constraint.name else ""
        constraints.append(f"constraint {text};{comment}")

    yield from (f"% {note}" for note in notes(model, has_strategies=True))
    yield from (f"% {note}" for note in renamings(model, writer.names))
    # Debian's Gecode cannot take "globals.mzn" whole.
    yield from (f'include "{name}.mzn";' for name in sorted(writer.includes))
    for name, variable in zip(writer.names, model.variables):
        yield f"var {_set(variable.domain)}: {name};"
    yield from constraints
    yield f"solve {writer.search()}{writer.goal()};"


def _set(domain: Domain) -> str:
    spans = [f"{{{low}}}" if low == high else f"{low}..{high}" for low, high in domain]
    return " union ".join(spans) or "{}"


def _array(items: Iterable[object]) -> str:
    return f"[{', '.join(map(str, items))}]"


def _matrix(rows: Iterable[Iterable[int]]) -> str:
    return "[| " + "\n  | ".join(", ".join(map(str, row)) for row in rows) + " |]"


class _Writer:
    def __init__(self, model: Model, names: list[str]) -> None:
        self.model, self.names = model, names
        self.includes: set[str] = set()

    def constraint(self, index: int, constraint: parts.Constraint) -> str:
        statement, only_if = constraint.statement, constraint.only_if
        if constraint.kind == "routes" or (only_if and isinstance(statement, _NEVER_CONDITIONAL)):
            linear = LinearModel(self.model.variables)
            linear.begin(place_of(index, constraint), "", only_if)
            decompose(linear, statement)
            return self.decomposed(linear)
        return self.conditional(only_if, self.statement(statement, bool(only_if)))

    def decomposed(self, linear: LinearModel) -> str:
        """The helpers are local, so that a solver neither prints them nor counts their values."""
        helpers = linear.variables[len(self.names) :]
        local = [f"h{k}_" for k in range(len(helpers))]  # No other name ends like this.
        inner = _Writer(replace(self.model, variables=tuple(linear.variables)), self.names + local)
        lines = []
        for variable, indicators in linear.indicators.items():
            for value, indicator in indicators.items():
                lines.append(
                    f"{inner.names[indicator]} = bool2int({inner.names[variable]} = {value})"
                )
        for rule in linear.rules:
            lines.append(inner.conditional(rule.only_if, inner.linear(rule.sum, (rule.span,))))
        declared = "".join(f"  var {_set(x.domain)}: {name};\n" for name, x in zip(local, helpers))
        return f"let {{\n{declared}}} in forall([\n  " + ",\n  ".join(lines) + "])"

    def statement(self, statement: parts.Statement, is_conditional: bool) -> str:
        match statement:
            case parts.Linear(total, domain):
                return self.linear(total, domain)
            case parts.Boolean("or", literals):
                return OR.join(map(self.literal, literals)) or "false"
            case parts.Boolean("and", literals):
                return AND.join(map(self.literal, literals)) or "true"
            case parts.Boolean("xor", literals):
                return f"xorall({_array(map(self.literal, literals))})"
            case parts.Boolean():
                return self.statement(statement.as_linear(), is_conditional)
            case parts.Arithmetic("max" | "min" as function, target, arguments):
                return f"{self.sum(target)} = {function}({self.sums(arguments)})"
            case parts.Arithmetic(operator, target, arguments):
                between = " * " if operator == "product" else f" {operator} "
                value = between.join(f"({self.sum(argument)})" for argument in arguments)
                return f"{self.sum(target)} = {value or 1}"
            case parts.AllDifferent(items):
                return self.call("all_different", self.sums(items)) if items else "true"
            case parts.Element(index, items, target):
                return f"{self.sum(target)} = {self.sums(items)}[{self.sum(index, plus=1)}]"
            case parts.Table():
                return self.table(statement, is_conditional)
            case parts.Inverse(forward, backward):
                return self.call("inverse", self.sums(forward, 1), self.sums(backward, 1))
            case parts.Reservoir():
                return self.reservoir(statement)
            case parts.Interval():
                return AND.join(self.linear(x.sum, x.domain) for x in statement.as_linears())
            case parts.NoOverlap(tasks):
                return self.no_overlap([tasks], "disjunctive_strict", is_conditional)
            case parts.NoOverlap2D(across, down):
                return self.no_overlap([across, down], "diffn", is_conditional)
            case parts.Cumulative():
                return self.cumulative(statement)
            case parts.Automaton():
                return self.automaton(statement)
            case parts.Circuit(arcs):
                return self.circuit(arcs)
        assert_never(statement)

    def linear(self, total: Sum, domain: Domain) -> str:
        comparison = as_comparison(domain)
        if comparison:
            sign, bound = comparison
            return f"{self.sum(total)} {sign} {bound}"
        least, most = total.bounds(self.model.variables)
        if domain and (domain[0][0] == LOWEST or domain[-1][1] == HIGHEST):
            domain = parts.within(domain, least, most)
        return f"({self.sum(total)}) in {_set(domain)}"

    def table(self, table: parts.Table, is_conditional: bool) -> str:
        if table.rows and not table.forbidden and not is_conditional:
            return self.call("table", self.sums(table.items), _matrix(table.rows))
        # There is no forbidden table, and only a narrow one can stand under a condition.
        columns = [self.sum(item) for item in table.items]
        rows = [AND.join(f"{x} = {value}" for x, value in zip(columns, row)) for row in table.rows]
        some_row = f"exists({_array(rows)})" if rows else "false"
        return f"not {some_row}" if table.forbidden else some_row

    def automaton(self, automaton: parts.Automaton) -> str:
        states = {automaton.start: 1}
        for tail, _, head in automaton.transitions:
            states.setdefault(tail, len(states) + 1)
            states.setdefault(head, len(states) + 1)
        letters = [letter for _, letter, _ in automaton.transitions] or [0]
        shift, width = 1 - min(letters), max(letters) - min(letters) + 1
        if len(states) * width > MAX_TRANSITIONS:
            raise InputError(f"an automaton of {len(states):,} states by {width:,} letters")
        following = [[0] * width for _ in states]  # State 0 rejects.
        for tail, letter, head in automaton.transitions:
            following[states[tail] - 1][letter + shift - 1] = states[head]
        accepting = ", ".join(str(states[q]) for q in automaton.accepting if q in states)
        word = self.sums(automaton.word, shift)
        return self.call(
            "regular", word, len(states), width, _matrix(following), 1, f"{{{accepting}}}"
        )

    def circuit(self, arcs: Sequence[parts.Arc]) -> str:
        """Each node takes one arc out, and so has a successor."""
        nodes = sorted({node for arc in arcs for node in (arc.tail, arc.head)})
        number = {node: i + 1 for i, node in enumerate(nodes)}
        leaving: dict[int, list[parts.Arc]] = {node: [] for node in nodes}
        for arc in arcs:
            leaving[arc.tail].append(arc)
        lines, successors = [], []
        for choices in leaving.values():
            taken = [arc.taken.as_sum() for arc in choices]
            lines.append(f"{self.sum(parts.total(taken))} = 1")
            successors.append(parts.total(taken, [number[arc.head] for arc in choices]))
        has_loops = any(arc.tail == arc.head for arc in arcs)
        lines.append(self.call("subcircuit" if has_loops else "circuit", self.sums(successors)))
        return f"\n {AND}".join(lines)

    def reservoir(self, reservoir: parts.Reservoir) -> str:
        """MiniZinc has no such global. The level can only be wrong just after some event."""
        levels = []
        for now in reservoir.events:
            changes = []
            for event in reservoir.events:
                is_past = f"{self.sum(event.time)} <= {self.sum(now.time)}"
                counts = AND.join([*map(self.literal, event.only_if), is_past])
                changes.append(f"({self.sum(event.change)}) * bool2int({counts})")
            levels.append(f"sum({_array(changes)}) in {reservoir.least}..{reservoir.most}")
        return f"\n {AND}".join(levels) or "true"

    def no_overlap(self, axes: Sequence[Sequence[Task]], name: str, is_conditional: bool) -> str:
        boxes = list(zip(*axes))
        if len(boxes) < 2:
            return "true"
        if not is_conditional and not any(task.only_if for box in boxes for task in box):
            starts = [self.sums(task.interval.start for task in axis) for axis in axes]
            sizes = [self.sums(task.interval.size for task in axis) for axis in axes]
            return self.call(name, *starts, *sizes)
        # The globals take no condition, on the whole or on a box, so each pair is kept apart.
        pairs = []
        for one, other in combinations(boxes, 2):
            ways = []
            for a, b in zip(one, other):
                ways.append(f"{self.sum(a.interval.end)} <= {self.sum(b.interval.start)}")
                ways.append(f"{self.sum(b.interval.end)} <= {self.sum(a.interval.start)}")
            present = [literal for task in one + other for literal in task.only_if]
            pairs.append(f"({self.conditional(present, OR.join(ways))})")
        return f"\n {AND}".join(pairs)

    def cumulative(self, cumulative: parts.Cumulative) -> str:
        tasks, capacity = cumulative.tasks, self.sum(cumulative.capacity)
        if not tasks:
            return f"{capacity} >= 0"
        starts = self.sums(task.interval.start for task in tasks)
        sizes = _array(self.if_present(task, task.interval.size) for task in tasks)
        demands = _array(map(self.demand, tasks, cumulative.demands))
        return f"{capacity} >= 0{AND}{self.call('cumulative', starts, sizes, demands, capacity)}"

    def demand(self, task: Task, demand: Sum) -> str:
        """Gecode charges the demand of a task of size 0, and CP-SAT does not."""
        size, written = task.interval.size, self.if_present(task, demand)
        if size.bounds(self.model.variables)[0] > 0:
            return written
        return f"bool2int({self.sum(size)} > 0) * ({written})"

    def if_present(self, task: Task, amount: Sum) -> str:
        """An absent task has neither size nor demand, though its variables may be negative."""
        if not task.only_if:
            return self.sum(amount)
        present = AND.join(map(self.literal, task.only_if))
        return f"bool2int({present}) * max(0, {self.sum(amount)})"

    def search(self) -> str:
        searches = [
            f"int_search({self.sums(strategy.items)}, {words.ORDERS[strategy.variable_order]}, "
            f"{words.ORDERS[strategy.value_order]})"
            for strategy in self.model.strategies
        ]
        return f":: seq_search({_array(searches)}) " if searches else ""

    def goal(self) -> str:
        objective = self.model.objective
        if objective is None:
            return "satisfy"
        verb = "maximize" if objective.maximise else "minimize"
        return f"{verb} {self.terms(objective.terms, objective.constant)}"

    def call(self, name: str, *arguments: object) -> str:
        self.includes.add(name)
        return f"{name}({', '.join(map(str, arguments))})"

    def conditional(self, literals: Sequence[Literal], text: str) -> str:
        return f"{AND.join(map(self.literal, literals))} -> ({text})" if literals else text

    def literal(self, literal: Literal) -> str:
        return f"{self.names[literal.variable]} = {0 if literal.negated else 1}"

    def sums(self, items: Iterable[Sum], plus: int = 0) -> str:
        return _array(self.sum(item, plus) for item in items)

    def sum(self, expression: Sum, plus: int = 0) -> str:
        return self.terms(expression.terms, expression.constant + plus)

    def terms(self, terms: Sequence[tuple[int, float]], constant: float) -> str:
        written = [
            self.names[variable] if factor == 1 else f"{factor} * {self.names[variable]}"
            for variable, factor in terms
        ]
        if constant or not written:
            written.append(str(constant))
        if len(written) > words.LONGEST_CHAIN:
            return f"sum({_array(written)})"
        return " + ".join(written).replace("+ -", "- ").replace("- 1 * ", "- ")
