"""Turns each kind of constraint into linear rules.

CPMpy's decompositions do most kinds. The three here mean more in CP-SAT than in CPMpy: a circuit
may skip nodes, a task of size 0 may not stand within another, and a reservoir's changes may vary.
"""

from collections import defaultdict
from itertools import combinations

from meldpath.lab import parts
from meldpath.lab.export.common import place_of, place_of_variable, refusing
from meldpath.lab.export.linear import LinearModel, before, lone, negated, require_exact
from meldpath.lab.parts import Boolean, Linear, Literal, Model, Task


def linearised(model: Model, file_format: str) -> LinearModel:
    linear = LinearModel(model.variables)
    for index, variable in enumerate(model.variables):
        linear.begin(place_of_variable(index, variable), "domain", ())
        with refusing(linear.place, file_format):
            require_exact(*linear.bounds(lone(index)))
        if len(variable.domain) > 1:  # The formats give a variable two bounds, and no holes.
            linear.require(Linear(lone(index), variable.domain))
    for index, constraint in enumerate(model.constraints):
        linear.begin(
            place_of(index, constraint), constraint.name or f"c{index}", constraint.only_if
        )
        with refusing(linear.place, file_format):
            decompose(linear, constraint.statement)
    return linear


def decompose(linear: LinearModel, statement: parts.Statement) -> None:
    match statement:
        case Linear():
            linear.require(statement)
        case Boolean():
            linear.require(statement.as_linear())
        case parts.Interval():
            for each in statement.as_linears():
                linear.require(each)
        case parts.Circuit():
            _circuit(linear, statement)
        case parts.NoOverlap(tasks):
            _keep_apart(linear, list(zip(tasks)))
        case parts.NoOverlap2D(across, down):
            _keep_apart(linear, list(zip(across, down)))
        case parts.Reservoir():
            _reservoir(linear, statement)
        case _:
            try:
                from meldpath.lab.export.through_cpmpy import Decomposer
            except ModuleNotFoundError as error:
                needs = f"{linear.place}: to write it in this format, pip install cpmpy"
                raise ImportError(needs) from error
            Decomposer(linear).add(statement)


def _circuit(linear: LinearModel, circuit: parts.Circuit) -> None:
    """Miller, Tucker and Zemlin: a rank rises along each arc, except into the node that is first.
    So every cycle passes through that node.
    """
    leaving: dict[int, list[Literal]] = defaultdict(list)
    entering: dict[int, list[Literal]] = defaultdict(list)
    for arc in circuit.arcs:
        leaving[arc.tail].append(arc.taken)
        entering[arc.head].append(arc.taken)
    nodes = sorted({*leaving, *entering})
    for node in nodes:
        if not (circuit.multiple and node == 0):
            linear.require(Boolean("exactly_one", tuple(leaving[node])).as_linear())
            linear.require(Boolean("exactly_one", tuple(entering[node])).as_linear())

    optional = {arc.tail for arc in circuit.arcs if arc.tail == arc.head}
    first = 0 if circuit.multiple else next((n for n in nodes if n not in optional), None)
    is_first = {}
    if first is None:  # Any node may be skipped, so the solver chooses one.
        is_first = {node: linear.new_literal() for node in nodes}
        linear.require(Boolean("at_most_one", tuple(is_first.values())).as_linear())
    rank = {node: linear.new_variable(0, len(nodes) - 1, f"rank_{node}") for node in nodes}
    for arc in circuit.arcs:
        if arc.head not in (arc.tail, first):
            only_if = [arc.taken, negated(is_first[arc.head])] if is_first else [arc.taken]
            linear.require(before(lone(rank[arc.tail]), lone(rank[arc.head]), gap=1), only_if)


def _keep_apart(linear: LinearModel, boxes: list[tuple[Task, ...]]) -> None:
    """Of each two boxes that are present, one ends before the other starts along some axis."""
    for one, other in combinations(boxes, 2):
        ways = []
        for a, b in zip(one, other):
            ways.append(before(a.interval.end, b.interval.start))
            ways.append(before(b.interval.end, a.interval.start))
        linear.require_any(ways, [literal for task in one + other for literal in task.only_if])


def _reservoir(linear: LinearModel, reservoir: parts.Reservoir) -> None:
    """The level can only be wrong just after some event."""
    for now in reservoir.events:
        changes = []
        for event in reservoir.events:
            counts = linear.truth(before(event.time, now.time))
            if event.only_if:
                counts = linear.truth(Boolean("and", (counts, *event.only_if)).as_linear())
            changes.append(linear.product(event.change, counts.as_sum()))
        linear.require(Linear(parts.total(changes), ((reservoir.least, reservoir.most),)))
