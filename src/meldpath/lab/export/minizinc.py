"""MiniZinc, in which a global constraint stays one. Its arrays, states and nodes count from 1."""

from collections.abc import Iterable, Iterator, Sequence

from meldpath.core.errors import InputError
from meldpath.lab import parts
from meldpath.lab.export import minizinc_words as words
from meldpath.lab.export.common import identifiers, notes, place_of, remark, renamings
from meldpath.lab.parts import Domain, Linear, Literal, Model, Sum, Task, total
from meldpath.lab.read import explained
from meldpath.lab.rewriting.builder import Builder, Condition
from meldpath.lab.rewriting.clauses import impose

MAX_TRANSITIONS = 5_000_000  # `regular` needs an entry for each state and each letter in range.

AND, OR = " /\\ ", " \\/ "


def write(model: Model) -> Iterator[str]:
    writer = _Writer(model)
    constraints = []
    for index, constraint in enumerate(model.constraints):
        with explained(f"{place_of(index, constraint)}: MiniZinc cannot say"):
            text = writer.constraint(constraint)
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


class _Writer(Builder):
    def __init__(self, model: Model) -> None:
        super().__init__(model.variables)
        self.model = model
        self.names = identifiers([x.name for x in model.variables], "v", words.RESERVED)
        self.includes: set[str] = set()
        self.clauses: list[str] = []

    def constraint(self, constraint: parts.Constraint) -> str:
        statement, only_if = constraint.statement, constraint.only_if
        if text := self.anywhere(statement):
            return f"{AND.join(map(self.condition, only_if))} -> ({text})" if only_if else text
        return (not only_if and self.global_for(statement)) or self.written_out(constraint)

    def anywhere(self, statement: parts.Statement) -> str | None:
        """What MiniZinc can say under a condition too."""
        match statement:
            case parts.Boolean("or", literals):
                return OR.join(map(self.condition, literals)) or "false"
            case parts.Boolean("and", literals):
                return AND.join(map(self.condition, literals)) or "true"
            case parts.Boolean("xor", literals):
                return f"xorall({_array(map(self.condition, literals))})"
            case parts.Arithmetic("max" | "min" as function, target, arguments):
                return f"{self.sum(target)} = {function}({self.sums(arguments)})"
            case parts.Arithmetic(operator, target, arguments):
                between = " * " if operator == "product" else f" {operator} "
                value = between.join(f"({self.sum(argument)})" for argument in arguments)
                return f"{self.sum(target)} = {value or 1}"
            case parts.AllDifferent(items) if items:
                return self.call("all_different", self.sums(items))
            case parts.Element(place, target, items):
                return f"{self.sum(target)} = {self.sums(items)}[{self.sum(place + 1)}]"
        return AND.join(map(self.condition, parts.linears(statement)))

    def global_for(self, statement: parts.Statement) -> str | None:
        """These globals have no reified form, in MiniZinc's library or in Gecode's."""
        match statement:
            case parts.Table(items, rows, forbidden=False) if rows:
                return self.call("table", self.sums(items), _matrix(rows))
            case parts.Inverse(forward, backward):
                return self.call("inverse", self.sums(forward, 1), self.sums(backward, 1))
            case parts.NoOverlap(axes) if len(axes[0]) > 1:
                if not any(task.only_if for axis in axes for task in axis):
                    starts = [self.sums(task.interval.start for task in axis) for axis in axes]
                    sizes = [self.sums(task.interval.size for task in axis) for axis in axes]
                    name = "disjunctive_strict" if len(axes) == 1 else "diffn"
                    return self.call(name, *starts, *sizes)
            case parts.Cumulative(loads, capacity) if loads:
                return self.cumulative(loads, self.sum(capacity))
            case parts.Automaton():
                return self.automaton(statement)
            case parts.Circuit(multiple=False):
                return self.circuit(statement)
        return None

    def written_out(self, constraint: parts.Constraint) -> str:
        """Its helpers are local, so that a solver neither prints them nor counts their values."""
        own = len(self.model.variables)
        Builder.__init__(self, self.model.variables)  # It forgets those of other constraints.
        self.clauses = []
        impose(self, constraint)
        text = "forall([\n  " + ",\n  ".join(self.clauses) + "])"
        helpers = enumerate(self.variables[own:], own)
        declared = "".join(f"  var {_set(x.domain)}: {self.name(i)};\n" for i, x in helpers)
        return f"let {{\n{declared}}} in {text}" if declared else text

    def require(self, *clause: Condition) -> None:
        self.clauses.append(OR.join(map(self.condition, clause)) or "false")

    def add(self, linear: Linear, only_if: tuple[Literal, ...]) -> None:
        self.require(*(~literal for literal in only_if), linear)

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

    def circuit(self, circuit: parts.Circuit) -> str:
        """Each node takes one arc out, and so has a successor."""
        number = {node: i + 1 for i, node in enumerate(circuit.nodes())}
        lines, successors = [], []
        for leaving in circuit.choices()[::2]:
            taken = [circuit.arcs[i].taken for i in leaving]
            lines.append(f"{self.sum(total(taken))} = 1")
            successors.append(total(taken, [number[circuit.arcs[i].head] for i in leaving]))
        has_loops = any(arc.tail == arc.head for arc in circuit.arcs)
        lines.append(self.call("subcircuit" if has_loops else "circuit", self.sums(successors)))
        return f"\n {AND}".join(lines)

    def cumulative(self, loads: Sequence[tuple[Task, Sum]], capacity: str) -> str:
        starts = self.sums(task.interval.start for task, _ in loads)
        sizes = _array(self.if_present(task, task.interval.size) for task, _ in loads)
        demands = _array(self.demand(*load) for load in loads)
        return f"{capacity} >= 0{AND}{self.call('cumulative', starts, sizes, demands, capacity)}"

    def demand(self, task: Task, demand: Sum) -> str:
        """Gecode charges the demand of a task of size 0, and CP-SAT does not."""
        size, written = task.interval.size, self.if_present(task, demand)
        if self.bounds(size)[0] > 0:
            return written
        return f"bool2int({self.sum(size)} > 0) * ({written})"

    def if_present(self, task: Task, amount: Sum) -> str:
        """An absent task has neither size nor demand, though its variables may be negative."""
        if not task.only_if:
            return self.sum(amount)
        present = AND.join(map(self.condition, task.only_if))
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

    def condition(self, condition: Condition) -> str:
        if isinstance(condition, Literal):
            return f"{self.name(condition.variable)} = {0 if condition.negated else 1}"
        expression, domain = condition
        sign, bound = parts.as_comparison(domain)
        if sign == "in":
            reachable = parts.within(domain, *self.bounds(expression))
            return f"({self.sum(expression)}) in {_set(reachable)}"
        return f"{self.sum(expression)} {sign} {bound}"

    def name(self, variable: int) -> str:
        helper = variable - len(self.names)
        return (
            self.names[variable] if helper < 0 else f"h{helper}_"
        )  # No other name ends like this.

    def sums(self, items: Iterable[Sum], plus: int = 0) -> str:
        return _array(self.sum(item + plus) for item in items)

    def sum(self, expression: Sum) -> str:
        return self.terms(expression.terms, expression.constant)

    def terms(self, terms: Sequence[tuple[int, float]], constant: float) -> str:
        written = [self.name(x) if k == 1 else f"{k} * {self.name(x)}" for x, k in terms]
        if constant or not written:
            written.append(str(constant))
        if len(written) > words.LONGEST_CHAIN:
            return f"sum({_array(written)})"
        return " + ".join(written).replace("+ -", "- ").replace("- 1 * ", "- ")
