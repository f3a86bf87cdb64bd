"""The parts of a model as plain values. `read` makes them, and the other tools use them.

A variable is known by its index. The meaning of each constraint is CP-SAT's.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import repeat
from typing import NamedTuple

LOWEST, HIGHEST = -(2**63), 2**63 - 1  # At the end of a domain, these mean "no bound".

Span = tuple[int, int]
Domain = tuple[Span, ...]  # In rising order, with both ends included.


class Variable(NamedTuple):
    name: str
    domain: Domain


@dataclass(frozen=True)
class Sum:
    """A linear expression. A lone variable is one too, and so is a constant."""

    terms: tuple[tuple[int, int], ...]  # Each is a variable, and its factor.
    constant: int = 0

    def __add__(self, other: "Sum | int") -> "Sum":
        return total([self, other])

    def __sub__(self, other: "Sum | int") -> "Sum":
        return total([self, other], [1, -1])

    def __le__(self, other: "Sum | int") -> "Linear":
        return Linear(self - other, ((LOWEST, 0),))

    def __lt__(self, other: "Sum | int") -> "Linear":
        return Linear(self - other, ((LOWEST, -1),))

    def equals(self, other: "Sum | int") -> "Linear":
        return Linear(self - other, ((0, 0),))

    def value(self, solution: Sequence[int]) -> int:
        return self.constant + sum(factor * solution[x] for x, factor in self.terms)


class Literal(NamedTuple):
    variable: int
    negated: bool = False

    def __invert__(self) -> "Literal":
        return Literal(self.variable, not self.negated)


class Linear(NamedTuple):
    sum: Sum
    domain: Domain

    def __invert__(self) -> "Linear":
        return Linear(self.sum, gaps(self.domain))


class Boolean(NamedTuple):
    operator: str  # "or", "and", "xor", "at_most_one" or "exactly_one".
    literals: tuple[Literal, ...]


class Arithmetic(NamedTuple):
    """target = operator(arguments). Division rounds towards zero, and mod is its remainder."""

    operator: str  # "max", "min", "product", "div" or "mod".
    target: Sum
    arguments: tuple[Sum, ...]


class AllDifferent(NamedTuple):
    items: tuple[Sum, ...]


class Element(NamedTuple):
    """target = items[place], counting from 0."""

    place: Sum
    target: Sum
    items: tuple[Sum, ...]


class Table(NamedTuple):
    items: tuple[Sum, ...]
    rows: tuple[tuple[int, ...], ...]
    forbidden: bool


class Automaton(NamedTuple):
    word: tuple[Sum, ...]
    start: int
    accepting: tuple[int, ...]
    transitions: tuple[tuple[int, int, int], ...]  # A state, a letter, and the next state.


class Arc(NamedTuple):
    tail: int
    head: int
    taken: Literal


class Circuit(NamedTuple):
    """One cycle through the nodes that do not take a loop; if `multiple`, tours from node 0."""

    arcs: tuple[Arc, ...]
    multiple: bool

    def nodes(self) -> list[int]:
        return sorted({node for arc in self.arcs for node in (arc.tail, arc.head)})

    def choices(self) -> list[list[int]]:
        """The places in `arcs` of those that leave each node, and then of those that enter it.
        Just one of each list is taken. The depot of a multiple circuit has no such lists.
        """
        leaving, entering = defaultdict(list), defaultdict(list)
        for place, arc in enumerate(self.arcs):
            leaving[arc.tail].append(place)
            entering[arc.head].append(place)
        stops = [node for node in self.nodes() if not (self.multiple and node == 0)]
        return [ways[node] for node in stops for ways in (leaving, entering)]


class Inverse(NamedTuple):
    forward: tuple[Sum, ...]
    backward: tuple[Sum, ...]


class Event(NamedTuple):
    time: Sum
    change: Sum
    only_if: tuple[Literal, ...]


class Reservoir(NamedTuple):
    """A level that starts at 0 stays from `least` to `most`."""

    events: tuple[Event, ...]
    least: int
    most: int


class Interval(NamedTuple):
    start: Sum
    size: Sum
    end: Sum


class Task(NamedTuple):
    """An interval as a scheduling constraint sees it: absent unless its literals are true."""

    interval: Interval
    only_if: tuple[Literal, ...]


class NoOverlap(NamedTuple):
    """Boxes in one dimension or in two. Each axis has a task for each box."""

    axes: tuple[tuple[Task, ...], ...]


class Cumulative(NamedTuple):
    loads: tuple[tuple[Task, Sum], ...]  # Each task, and its demand.
    capacity: Sum


Simple = Linear | Boolean | Interval  # These say only what `linears` says.
_Lookup = Element | Table | Automaton | Inverse
_Scheduling = NoOverlap | Cumulative | Reservoir
Statement = Simple | Arithmetic | AllDifferent | Circuit | _Lookup | _Scheduling


class Constraint(NamedTuple):
    kind: str  # CP-SAT's word for it, such as "linear" or "all_diff".
    name: str
    only_if: tuple[Literal, ...]
    statement: Statement


class Objective(NamedTuple):
    maximise: bool
    terms: tuple[tuple[int, float], ...]  # A whole factor is an int, and so is exact.
    constant: float


class Strategy(NamedTuple):
    """Advice on how to branch, in CP-SAT's words, such as CHOOSE_FIRST and SELECT_MIN_VALUE."""

    items: tuple[Sum, ...]
    variable_order: str
    value_order: str


class Model(NamedTuple):
    name: str
    variables: tuple[Variable, ...]
    constraints: tuple[Constraint, ...]
    objective: Objective | None
    assumptions: tuple[Literal, ...]
    hints: tuple[tuple[int, int], ...]  # A variable, and a value to try.
    strategies: tuple[Strategy, ...]


ZERO, ONE = Sum(()), Sum((), 1)


def lone(variable: int) -> Sum:
    return Sum(((variable, 1),))


def total(addends: Iterable[Sum | Literal | int], factors: Iterable[int] = repeat(1)) -> Sum:
    """Each times its factor, added up so that no variable stands twice. A true literal is 1."""
    collected: dict[int, int] = {}
    constant = 0
    for addend, times in zip(addends, factors):
        if isinstance(addend, Literal):
            addend = Sum(((addend.variable, -1),), 1) if addend.negated else lone(addend.variable)
        elif not isinstance(addend, Sum):
            addend = Sum((), addend)
        constant += times * addend.constant
        for variable, factor in addend.terms:
            collected[variable] = collected.get(variable, 0) + times * factor
    return Sum(tuple(term for term in collected.items() if term[1] != 0), constant)


def linears(statement: Statement) -> list[Linear]:
    """What a `Simple` statement says, as linear constraints. For any other, there are none."""
    match statement:
        case Boolean(operator, literals):
            counts: dict[str, Domain] = {
                "or": ((1, HIGHEST),),
                "and": ((len(literals), HIGHEST),),
                "xor": tuple((odd, odd) for odd in range(1, len(literals) + 1, 2)),
                "at_most_one": ((LOWEST, 1),),
                "exactly_one": ((1, 1),),
            }
            return [Linear(total(literals), counts[operator])]
        case Interval(start, size, end):
            return [(start + size).equals(end), Linear(size, ((0, HIGHEST),))]
    return [statement] if isinstance(statement, Linear) else []


def assumptions_enforced(model: Model) -> Model:
    """The model with its assumptions as one more constraint, which comes last."""
    if not model.assumptions:
        return model
    assumed = Constraint("bool_and", "assumptions", (), Boolean("and", model.assumptions))
    return model._replace(constraints=(*model.constraints, assumed), assumptions=())


def leaves(part: object) -> Iterator[Sum | Literal]:
    """Every expression and literal within a part, or within a list of parts, in order."""
    if isinstance(part, Sum | Literal):
        yield part
    elif isinstance(part, Table):
        yield from part.items  # Its rows are only numbers, and can be very many.
    elif isinstance(part, tuple | list):
        for member in part:
            yield from leaves(member)


def variables_in(part: object) -> list[int]:
    found: set[int] = set()
    for leaf in leaves(part):
        found.update([leaf.variable] if isinstance(leaf, Literal) else dict(leaf.terms))
    return sorted(found)


def size(domain: Domain) -> int:
    return sum(high - low + 1 for low, high in domain)


def within(domain: Domain, least: int, most: int) -> Domain:
    """The part of a domain that lies from `least` to `most`."""
    cut = [(max(low, least), min(high, most)) for low, high in domain]
    return tuple((low, high) for low, high in cut if low <= high)


def gaps(domain: Domain, least: int = LOWEST, most: int = HIGHEST) -> Domain:
    """The values from `least` to `most` that a domain lacks."""
    starts = [least] + [high + 1 for _, high in domain]
    ends = [low - 1 for low, _ in domain] + [most]
    return within(tuple(zip(starts, ends)), least, most)


def as_comparison(domain: Domain) -> tuple[str, int]:
    """A sign and a bound that say the same as being in the domain. If none do, the sign is "in"."""
    if len(domain) == 1:
        low, high = domain[0]
        if low == high:
            return "=", low
        if low == LOWEST and high != HIGHEST:
            return "<=", high
        if high == HIGHEST and low != LOWEST:
            return ">=", low
    missing = gaps(domain)
    return ("!=", missing[0][0]) if size(missing) == 1 else ("in", 0)
