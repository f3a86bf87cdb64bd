"""What each kind of constraint means, as clauses of linear conditions.

A constraint holds just when all of its clauses do. So to impose it is to require each clause, and
to break it is to make one clause fail. That works because the model's own variables fix each
helper. The one exception is a circuit, whose ranks are the solver's to choose.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import combinations
from typing import assert_never

from meldpath.lab import parts
from meldpath.lab.parts import HIGHEST, ZERO, Linear, Literal, Sum, Task, total
from meldpath.lab.rewriting.builder import Builder, Clause, Condition


def impose(builder: Builder, constraint: parts.Constraint) -> None:
    for clause in clauses(builder, constraint.statement):
        builder.require(*(~literal for literal in constraint.only_if), *clause)


def clauses(builder: Builder, statement: parts.Statement) -> Iterable[Clause]:
    match statement:
        case Linear() | parts.Boolean() | parts.Interval():
            return [[linear] for linear in parts.linears(statement)]
        case parts.Arithmetic(operator, target, arguments):
            equation = target.equals(builder.result(operator, arguments))
            is_division = operator in ("div", "mod")
            return (
                [[equation], [is_usable(operator, arguments[1])]] if is_division else [[equation]]
            )
        case parts.AllDifferent(items):
            return ([~a.equals(b)] for a, b in combinations(items, 2))
        case parts.Element(place, target, items):
            return _element(builder, place, target, items)
        case parts.Inverse(forward, backward):  # Each list points back to the other.
            pointers = [(x, Sum((), i), backward) for i, x in enumerate(forward)]
            pointers += [(x, Sum((), i), forward) for i, x in enumerate(backward)]
            return (clause for pointer in pointers for clause in _element(builder, *pointer))
        case parts.Table(items, rows, forbidden):
            matches = ([x.equals(value) for x, value in zip(items, row)] for row in rows)
            if forbidden:
                return ([~cell for cell in cells] for cells in matches)
            return [[builder.all_of(cells) for cells in matches]]
        case parts.Automaton():
            return [_accepted(builder, statement)]
        case parts.Circuit():
            return [*degrees(statement), *_ranks(builder, statement)]
        case parts.NoOverlap(axes):
            return (_apart(one, other) for one, other in combinations(zip(*axes), 2))
        case parts.Cumulative(loads, capacity):  # The load is greatest when some task starts.
            starts = builder.moments([task.interval.start for task, _ in loads])
            return [[capacity >= ZERO], *([_load(builder, loads, x) <= capacity] for x in starts)]
        case parts.Reservoir(events, least, most):
            times = builder.moments([event.time for event in events])
            return [[Linear(_level(builder, events, now), ((least, most),))] for now in times]
    assert_never(statement)


def is_usable(operator: str, divisor: Sum) -> Linear:
    """A divisor is not 0, and that of a modulo is positive."""
    return Linear(divisor, ((1, HIGHEST),) if operator == "mod" else parts.gaps(((0, 0),)))


def _element(builder: Builder, place: Sum, target: Sum, items: Sequence[Sum]) -> Iterator[Clause]:
    yield [Linear(place, ((0, len(items) - 1),))]
    for i, item in enumerate(items):
        yield [~builder.truth(place.equals(i)), target.equals(item)]


def _accepted(builder: Builder, automaton: parts.Automaton) -> Clause:
    """Letter by letter, each state gets a literal that says whether the word has led to it."""
    is_at = {automaton.start: builder.all_of([])}
    for letter in automaton.word:
        ways_in: dict[int, list[Literal]] = defaultdict(list)
        for state, label, following in automaton.transitions:
            if state in is_at:
                ways_in[following].append(builder.all_of([is_at[state], letter.equals(label)]))
        is_at = {state: ~builder.all_of(~way for way in ways) for state, ways in ways_in.items()}
    return [is_at[state] for state in automaton.accepting if state in is_at]


def degrees(circuit: parts.Circuit) -> list[Clause]:
    """Each node is left once and entered once."""
    taken = [arc.taken for arc in circuit.arcs]
    return [[total(taken[i] for i in choice).equals(1)] for choice in circuit.choices()]


def _ranks(builder: Builder, circuit: parts.Circuit) -> Iterator[Clause]:
    """Miller, Tucker and Zemlin: a rank rises along each arc, except into the node that is first.
    So every cycle passes through that node.
    """
    nodes = circuit.nodes()
    optional = {arc.tail for arc in circuit.arcs if arc.tail == arc.head}
    first = 0 if circuit.multiple else next((n for n in nodes if n not in optional), None)
    is_first = {}
    if first is None:  # Any node may be skipped, so the solver chooses one.
        is_first = {node: builder.new_literal() for node in nodes}
        yield [total(is_first.values()) <= 1]
    rank = {node: builder.new_integer(0, len(nodes) - 1, f"rank_{node}") for node in nodes}
    for tail, head, taken in circuit.arcs:
        if head not in (tail, first):
            excuses = [~taken, is_first[head]] if is_first else [~taken]
            yield [*excuses, rank[tail] < rank[head]]


def _apart(one: Sequence[Task], other: Sequence[Task]) -> Clause:
    """Either box is absent, or along some axis one ends before the other starts."""
    ways: list[Condition] = [~literal for task in (*one, *other) for literal in task.only_if]
    for (a, _), (b, _) in zip(one, other):
        ways += [a.end <= b.start, b.end <= a.start]
    return ways


def _load(builder: Builder, loads: Iterable[tuple[Task, Sum]], now: Sum) -> Sum:
    return total(
        builder.times(builder.all_of([*only_if, start <= now, now < end]), demand)
        for ((start, _, end), only_if), demand in loads
    )


def _level(builder: Builder, events: Iterable[parts.Event], now: Sum) -> Sum:
    return total(
        builder.times(builder.all_of([*only_if, time <= now]), change)
        for time, change, only_if in events
    )
