"""Says in one model that a constraint of another is broken, for every kind of constraint."""

import math
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import combinations, product
from typing import Any, assert_never

from ortools.sat.python import cp_model, cp_model_helper
from ortools.sat.python.cp_model import CpModel, Domain, IntVar, LinearExpr

from meldpath.lab import parts
from meldpath.lab.difference.facts import Facts
from meldpath.lab.parts import Literal, Span, Sum

Condition = Any  # A comparison of linear expressions, a Boolean variable, True or False.
Way = Sequence[Condition]  # Conditions that all hold.


def bounds(expression: Any) -> Span:
    """The least and the most that a linear expression can be."""
    if not isinstance(expression, LinearExpr):
        return expression, expression
    flat = cp_model_helper.FlatIntExpr(expression)
    ends = [(k * x.domain.min(), k * x.domain.max()) for x, k in zip(flat.vars, flat.coeffs)]
    return flat.offset + sum(map(min, ends)), flat.offset + sum(map(max, ends))


class Breaker:
    """Writes into `cp`. There `values` has an expression for each variable of the other model."""

    def __init__(self, cp: CpModel, values: Mapping[int, Any], facts: Facts | None = None) -> None:
        self.cp, self.values = cp, values
        self.facts = facts or Facts()  # What is known to hold in `cp`.

    def broken(self, constraint: parts.Constraint) -> IntVar:
        """A Boolean that can be true just when the constraint does not hold."""
        is_broken = self.any_of(self.ways(constraint.statement))
        self.require(is_broken, self.true(constraint.only_if))
        return is_broken

    def ways(self, statement: parts.Statement) -> Iterable[Way]:
        """The ways in which a statement can fail."""
        match statement:
            case parts.Linear(total, domain):
                return [[self.within(self.sum(total), Domain.from_intervals(domain).complement())]]
            case parts.Boolean():
                return self.ways(statement.as_linear())
            case parts.Interval():
                return [way for linear in statement.as_linears() for way in self.ways(linear)]
            case parts.Arithmetic(operator, target, arguments):
                result, is_defined = self.result(operator, arguments)
                return [[self.sum(target) != result], [is_defined == 0]]
            case parts.AllDifferent(items):
                return ([a == b] for a, b in combinations(map(self.sum, items), 2))
            case parts.Element(index, items, target):
                return self.element(self.sum(index), items, self.sum(target))
            case parts.Table(items, rows, forbidden):
                add = self.cp.add_allowed_assignments
                add = add if forbidden else self.cp.add_forbidden_assignments
                return [[self.under_literal(add(list(map(self.variable, items)), rows))]]
            case parts.Automaton():
                return self.automaton(statement)
            case parts.Circuit():
                return self.circuit(statement)
            case parts.Inverse(forward, backward):
                return [*self.inverse(forward, backward), *self.inverse(backward, forward)]
            case parts.Reservoir():
                return self.reservoir(statement)
            case parts.NoOverlap(tasks):
                return (self.overlap(a, b) for a, b in combinations(tasks, 2))
            case parts.NoOverlap2D(across, down):
                boxes = combinations(zip(across, down), 2)
                return (self.overlap(a[0], b[0]) + self.overlap(a[1], b[1]) for a, b in boxes)
            case parts.Cumulative():
                return self.cumulative(statement)
        assert_never(statement)

    def result(self, operator: str, arguments: Sequence[Sum]) -> tuple[IntVar, Any]:
        """A variable that equals the operator's result, and 1 unless that is a division by 0."""
        operands = list(map(self.sum, arguments))
        lows, highs = zip(*map(bounds, operands))
        sizes = [max(-low, high) for low, high in zip(lows, highs)]
        if operator in ("max", "min"):
            result = self.cp.new_int_var(min(lows), max(highs), "")
            add = self.cp.add_max_equality if operator == "max" else self.cp.add_min_equality
            add(result, operands)
            return result, 1
        reach = min(math.prod(sizes) if operator == "product" else sizes[0], cp_model.INT_MAX)
        result = self.cp.new_int_var(-reach, reach, "")
        if operator == "product":
            self.cp.add_multiplication_equality(result, operands)
            return result, 1
        usable = Domain(1, cp_model.INT_MAX) if operator == "mod" else Domain(0, 0).complement()
        is_defined = self.equivalent([(operands[1], usable)])
        divisors = Domain(-sizes[1], sizes[1] + 1).intersection_with(usable)
        divisor = self.cp.new_int_var_from_domain(divisors, "")
        self.require(is_defined, [divisor == operands[1]])
        divide = self.cp.add_modulo_equality if operator == "mod" else self.cp.add_division_equality
        divide(result, operands[0], divisor)
        return result, is_defined

    def element(self, index: Any, items: Sequence[Sum], target: Any) -> Iterator[Way]:
        yield [self.within(index, Domain(0, len(items) - 1).complement())]
        for place, item in enumerate(items):
            yield [index == place, target != self.sum(item)]

    def automaton(self, automaton: parts.Automaton) -> Iterator[Way]:
        """A letter is unknown; or, with a dead state for each missing transition, the word ends
        in a state that does not accept.
        """
        following = {(state, letter): to for state, letter, to in automaton.transitions}
        letters = sorted({letter for _, letter in following})
        word = list(map(self.variable, automaton.word))
        for letter in word:
            yield [self.within(letter, Domain.from_values(letters).complement())]
        states = {automaton.start, *following.values(), *(state for state, _ in following)}
        dead = max([*states, *automaton.accepting]) + 1
        states.add(dead)
        complete = [(*pair, following.get(pair, dead)) for pair in product(sorted(states), letters)]
        rejecting = sorted(states.difference(automaton.accepting))
        yield [
            self.under_literal(self.cp.add_automaton(word, automaton.start, rejecting, complete))
        ]

    def circuit(self, circuit: parts.Circuit) -> Iterator[Way]:
        """A node is not entered once and left once; or some nodes are cut off from the others."""
        leaving, entering, loops = (defaultdict[int, Any](int) for _ in range(3))
        for arc in circuit.arcs:
            taken = self.sum(arc.taken.as_sum())
            leaving[arc.tail] += taken
            entering[arc.head] += taken
            if arc.tail == arc.head:
                loops[arc.tail] += taken
        nodes = sorted({*leaving, *entering, *([0] if circuit.multiple else [])})
        visited = nodes[1:] if circuit.multiple else nodes
        for node in visited:
            yield [leaving[node] != 1]
            yield [entering[node] != 1]
        inside = {node: self.cp.new_bool_var("") for node in nodes}
        has_stop_inside = self.any_of([inside[node], loops[node] == 0] for node in visited)
        if circuit.multiple:
            has_stop_outside: Condition = inside[0] == 0
        else:
            has_stop_outside = self.any_of([inside[n] == 0, loops[n] == 0] for n in nodes)
        closed = [
            inside[arc.tail] + self.sum(arc.taken.as_sum()) - inside[arc.head] <= 1
            for arc in circuit.arcs
        ]
        yield [has_stop_inside, has_stop_outside, *closed]

    def inverse(self, forward: Sequence[Sum], backward: Sequence[Sum]) -> Iterator[Way]:
        for place, item in enumerate(forward):
            yield from self.element(self.sum(item), backward, place)

    def reservoir(self, reservoir: parts.Reservoir) -> Iterator[Way]:
        """At some moment the level is out of range."""
        now = self.moment(event.time for event in reservoir.events)
        level = 0
        for event in reservoir.events:
            has_come = now - self.sum(event.time), Domain(0, cp_model.INT_MAX)
            is_active = [(self.sum(literal.as_sum()), Domain(1, 1)) for literal in event.only_if]
            level += self.times(self.equivalent([has_come, *is_active]), self.sum(event.change))
        yield [self.within(level, Domain(reservoir.least, reservoir.most).complement())]

    def overlap(self, a: parts.Task, b: parts.Task) -> list[Condition]:
        return [
            *self.true(a.only_if + b.only_if),
            self.sum(a.interval.start) < self.sum(b.interval.end),
            self.sum(b.interval.start) < self.sum(a.interval.end),
        ]

    def cumulative(self, cumulative: parts.Cumulative) -> Iterator[Way]:
        """At some moment, some of the tasks that are running need more than there is."""
        now = self.moment(task.interval.start for task in cumulative.tasks)
        load = 0
        for task, demand in zip(cumulative.tasks, cumulative.demands):
            start, end = self.sum(task.interval.start), self.sum(task.interval.end)
            counts = self.all_of([*self.true(task.only_if), start <= now, now < end])
            load += self.times(counts, self.sum(demand))
        yield [load > self.sum(cumulative.capacity)]

    def sum(self, total: Sum) -> Any:
        terms = (factor * self.values[variable] for variable, factor in total.terms)
        return sum(terms) + total.constant

    def variable(self, total: Sum) -> IntVar:
        """Some constraints do not take sums."""
        expression = self.sum(total)
        variable = self.cp.new_int_var(*bounds(expression), "")
        self.cp.add(variable == expression)
        return variable

    def moment(self, times: Iterable[Sum]) -> IntVar:
        ends = [end for time in times for end in bounds(self.sum(time))] or [0]
        return self.cp.new_int_var(min(ends), max(ends), "")

    def times(self, boolean: IntVar, amount: Any) -> Any:
        low, high = bounds(amount)
        if low == high:
            return low * boolean
        result = self.cp.new_int_var(min(low, 0), max(high, 0), "")
        self.cp.add(result == amount).only_enforce_if(boolean)
        self.cp.add(result == 0).only_enforce_if(~boolean)
        return result

    def true(self, literals: Iterable[Literal]) -> list[Condition]:
        return [self.sum(literal.as_sum()) == 1 for literal in literals]

    def within(self, expression: Any, domain: Domain) -> Condition:
        if isinstance(expression, LinearExpr):
            return cp_model.BoundedLinearExpression(expression, domain)
        return domain.contains(expression)

    def equivalent(self, memberships: Sequence[tuple[Any, Domain]]) -> IntVar:
        """A Boolean that is true if each expression is in its domain, and only then."""
        holds = self.all_of([self.within(*membership) for membership in memberships])
        fails = self.any_of([self.within(x, domain.complement())] for x, domain in memberships)
        self.cp.add_exactly_one(holds, fails)
        return holds

    def under_literal(self, constraint: cp_model.Constraint) -> IntVar:
        literal = self.cp.new_bool_var("")
        constraint.only_enforce_if(literal)
        return literal

    def require(self, literal: IntVar, way: Way) -> None:
        for condition in way:
            if isinstance(condition, IntVar):
                self.cp.add_implication(literal, condition)
            else:
                self.cp.add(condition).only_enforce_if(literal)

    def all_of(self, way: Way) -> IntVar:
        literal = self.cp.new_bool_var("")
        self.require(literal, way)
        return literal

    def any_of(self, ways: Iterable[Way]) -> IntVar:
        possible = [way for way in ways if not any(map(self.facts.rule_out, way))]
        if len(possible) == 1:
            return self.all_of(possible[0])
        return self.under_literal(self.cp.add_bool_or([self.all_of(way) for way in possible]))
