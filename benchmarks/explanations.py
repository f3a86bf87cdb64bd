"""`why` beside CPMpy's `mus`, on the tests' zoo of textbook models with each made infeasible."""

import math
import time
from collections.abc import Callable
from functools import partial
from importlib import import_module
from itertools import combinations
from pathlib import Path
from typing import Any

import cpmpy
import numpy
from cpmpy.tools.explain import mus
from ortools.sat.python.cp_model import CpModel

from benchmarks.timing import show
from meldpath import models
from meldpath.lab import parts
from meldpath.lab.read import read


def why_and_mus(baselines: Path | None, folder: Path) -> None:
    """Each gets a model in its own form. The time of `why` covers its advice and its text."""
    headings = ["model", "why", "mus", "mus / why", "in processor time", "conflicts' sizes"]
    table, totals = [headings], numpy.zeros((2, 2))
    for name, entry in import_module("tests.lab.zoo").ZOO.items():
        model = infeasible(entry)
        constraints = as_cpmpy(model) if isinstance(model, CpModel) else model.constraints
        ours, lines = timed(partial(explained, model))
        theirs, core = timed(partial(mus, constraints))
        totals += [ours, theirs]
        table.append([name, *compared(ours, theirs), f"{len(lines)} and {len(core)}"])
    table.append(["total", *compared(*totals), ""])
    show("A minimal conflict of each model of the zoo", table)


def explained(model: Any) -> list[str]:
    conflict = models.why(model)
    assert conflict is not None, "the model was made infeasible"
    repr(conflict)
    return conflict.lines()


def timed(action: Callable[[], Any]) -> tuple[Any, Any]:
    """The seconds on the clock and on the processors, of which `mus` uses all; and the result."""
    start = numpy.array([time.perf_counter(), time.process_time()])
    result = action()
    return [time.perf_counter(), time.process_time()] - start, result


def compared(ours: Any, theirs: Any) -> list[str]:
    return [f"{ours[0]:.2f} s", f"{theirs[0]:.2f} s", *(f"{ratio:.1f}x" for ratio in theirs / ours)]


def infeasible(entry: Any) -> Any:
    """Asks for better than the optimum, or for a first variable that no solution has."""
    model, variables = entry.build()
    if entry.optimum is not None:
        if isinstance(model, CpModel):
            goal = read(model).objective
            assert goal is not None
            terms = (k * model.get_int_var_from_proto_index(x) for x, k in goal.terms)
            value, maximise = sum(terms) + goal.constant, goal.maximise
        else:
            value, maximise = model.objective_, not model.objective_is_min
        model.add(value > entry.optimum if maximise else value < entry.optimum)
    else:
        for (taken,) in models.solutions(model, variables[:1]):
            model.add(variables[0] != taken)
    return model


def as_cpmpy(cp: CpModel) -> list[Any]:
    """The same constraints, one for one, with CPMpy's global constraints where it has them."""
    model = read(cp)
    translator = Translator(model)
    constraints = [translator.constraint(each) for each in model.constraints]
    for variable, x in zip(model.variables, translator.variables):
        if len(variable.domain) > 1:
            constraints.append(
                cpmpy.InDomain(x, [v for a, b in variable.domain for v in range(a, b + 1)])
            )
    return constraints


class Translator:
    def __init__(self, model: parts.Model) -> None:
        ends = [(variable.domain[0][0], variable.domain[-1][1]) for variable in model.variables]
        self.variables = [cpmpy.boolvar() if e == (0, 1) else cpmpy.intvar(*e) for e in ends]

    def sum(self, total: parts.Sum) -> Any:
        terms = [k * self.variables[x] if k != 1 else self.variables[x] for x, k in total.terms]
        if not terms:
            return total.constant
        return (cpmpy.sum(terms) if len(terms) > 1 else terms[0]) + total.constant

    def sums(self, totals: tuple[parts.Sum, ...]) -> list[Any]:
        return list(map(self.sum, totals))

    def literal(self, literal: parts.Literal) -> Any:
        x = self.variables[literal.variable]
        x = x if x.is_bool() else x == 1
        return ~x if literal.negated else x

    def all(self, literals: tuple[parts.Literal, ...]) -> Any:
        return cpmpy.all(list(map(self.literal, literals))) if literals else cpmpy.BoolVal(True)

    def constraint(self, constraint: parts.Constraint) -> Any:
        statement = self.statement(constraint.statement)
        return self.all(constraint.only_if).implies(statement) if constraint.only_if else statement

    def statement(self, statement: parts.Statement) -> Any:
        match statement:
            case parts.Linear(total, domain):
                return self.within(self.sum(total), domain)
            case parts.Boolean("xor", literals):
                return cpmpy.Xor(list(map(self.literal, literals)))
            case parts.Boolean() | parts.Interval():
                return self.statement(parts.linears(statement)[0])
            case parts.AllDifferent(items):
                return cpmpy.AllDifferent(self.sums(items))
            case parts.Arithmetic(operator, target, arguments):
                return self.function(operator, self.sums(arguments)) == self.sum(target)
            case parts.Element(index, target, items):
                return cpmpy.Element(self.sums(items), self.sum(index)) == self.sum(target)
            case parts.Table(items, rows, False):
                return cpmpy.Table(self.sums(items), [list(row) for row in rows])
            case parts.Automaton(word, start, accepting, transitions):
                return cpmpy.Regular(self.sums(word), list(transitions), start, list(accepting))
            case parts.Inverse(forward, backward):
                return cpmpy.Inverse(self.sums(forward), self.sums(backward))
            case parts.Circuit():
                return self.circuit(statement)
            case parts.Reservoir(events, least, most):
                now = [self.sum(event.time) for event in events]
                changes = [self.sum(event.change) for event in events]
                levels = [cpmpy.sum([k * (t <= at) for k, t in zip(changes, now)]) for at in now]
                return cpmpy.all([self.within(level, ((least, most),)) for level in levels])
            case parts.NoOverlap((tasks,)) if not any(task.only_if for task in tasks):
                return cpmpy.NoOverlap(*self.spans(tasks))
            case parts.NoOverlap((tasks,)):
                return cpmpy.all([self.apart(a, b) for a, b in combinations(tasks, 2)])
            case parts.NoOverlap((across, down)):
                pairs = combinations(zip(across, down), 2)
                return cpmpy.all(
                    [self.apart(a[0], b[0]) | self.apart(a[1], b[1]) for a, b in pairs]
                )
            case parts.Cumulative(loads, capacity):
                tasks, demands = zip(*loads)
                return cpmpy.Cumulative(*self.spans(tasks), self.sums(demands), self.sum(capacity))
        raise SystemExit(f"the benchmark cannot put this into CPMpy: {statement}")

    def within(self, x: Any, domain: parts.Domain) -> Any:
        missing = parts.gaps(domain, parts.LOWEST, parts.HIGHEST)
        if parts.size(domain) == 1:
            return x == domain[0][0]
        if parts.size(missing) == 1:
            return x != missing[0][0]
        ((low, high),) = domain
        return cpmpy.all([x >= low] * (low > parts.LOWEST) + [x <= high] * (high < parts.HIGHEST))

    def function(self, operator: str, operands: list[Any]) -> Any:
        if operator in ("max", "min"):
            return getattr(cpmpy, operator)(operands)
        if operator == "product":
            return math.prod(operands)
        return operands[0] // operands[1] if operator == "div" else operands[0] % operands[1]

    def spans(self, tasks: tuple[parts.Task, ...]) -> list[list[Any]]:
        intervals = [task.interval for task in tasks]
        return [
            [self.sum(getattr(i, part)) for i in intervals] for part in ("start", "size", "end")
        ]

    def apart(self, a: parts.Task, b: parts.Task) -> Any:
        (start_a, start_b), _, (end_a, end_b) = self.spans((a, b))
        return self.all(a.only_if + b.only_if).implies((end_a <= start_b) | (end_b <= start_a))

    def circuit(self, circuit: parts.Circuit) -> Any:
        """Each stop is entered once and left once, and its rank rises along the tour."""
        nodes = sorted({arc.tail for arc in circuit.arcs})
        rank = cpmpy.intvar(0, len(nodes), shape=len(nodes))
        taken = {(arc.tail, arc.head): self.literal(arc.taken) for arc in circuit.arcs}
        rules = [x.implies(rank[tail] < rank[head]) for (tail, head), x in taken.items() if head]
        for node in nodes[1:] if circuit.multiple else nodes:
            for end in (0, 1):
                rules.append(cpmpy.sum([x for arc, x in taken.items() if arc[end] == node]) == 1)
        return cpmpy.all(rules)
