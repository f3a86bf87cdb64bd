"""The parts of a model as plain values. `read` makes them, and the other tools use them.

A variable is known by its index. The meaning of each constraint is CP-SAT's.
"""

import typing
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, fields, is_dataclass, replace

LOWEST, HIGHEST = -(2**63), 2**63 - 1  # At the end of a domain, these mean "no bound".

Span = tuple[int, int]
Domain = tuple[Span, ...]  # In rising order, with both ends included.
Term = tuple[int, int]  # A variable, and its factor.


@dataclass(frozen=True)
class Variable:
    name: str
    domain: Domain


@dataclass(frozen=True)
class Sum:
    """A linear expression. A lone variable is one too, and so is a constant."""

    terms: tuple[Term, ...]
    constant: int = 0

    def bounds(self, variables: Sequence[Variable]) -> Span:
        """The least and the most that it can be, from its variables' domains alone."""
        least = most = self.constant
        for variable, factor in self.terms:
            domain = variables[variable].domain
            ends = factor * domain[0][0], factor * domain[-1][1]
            least += min(ends)
            most += max(ends)
        return least, most


@dataclass(frozen=True)
class Literal:
    variable: int
    negated: bool = False

    def as_sum(self) -> Sum:
        """1 when it is true, and 0 when it is false."""
        if self.negated:
            return Sum(((self.variable, -1),), 1)
        return Sum(((self.variable, 1),))


@dataclass(frozen=True)
class Linear:
    sum: Sum
    domain: Domain


@dataclass(frozen=True)
class Boolean:
    operator: typing.Literal["or", "and", "xor", "at_most_one", "exactly_one"]
    literals: tuple[Literal, ...]

    def as_linear(self) -> Linear:
        """The same constraint, as a count of the literals that are true."""
        n = len(self.literals)
        counts: dict[str, Domain] = {
            "or": ((1, HIGHEST),),
            "and": ((n, HIGHEST),),
            "xor": tuple((odd, odd) for odd in range(1, n + 1, 2)),
            "at_most_one": ((LOWEST, 1),),
            "exactly_one": ((1, 1),),
        }
        return Linear(total([x.as_sum() for x in self.literals]), counts[self.operator])


@dataclass(frozen=True)
class Arithmetic:
    """target = operator(arguments). Division rounds towards zero, and mod is its remainder."""

    operator: typing.Literal["max", "min", "product", "div", "mod"]
    target: Sum
    arguments: tuple[Sum, ...]


@dataclass(frozen=True)
class AllDifferent:
    items: tuple[Sum, ...]


@dataclass(frozen=True)
class Element:
    """items[index] = target, counting from 0."""

    index: Sum
    items: tuple[Sum, ...]
    target: Sum


@dataclass(frozen=True)
class Table:
    items: tuple[Sum, ...]
    rows: tuple[tuple[int, ...], ...]
    forbidden: bool


@dataclass(frozen=True)
class Automaton:
    word: tuple[Sum, ...]
    start: int
    accepting: tuple[int, ...]
    transitions: tuple[tuple[int, int, int], ...]  # A state, a letter, and the next state.


@dataclass(frozen=True)
class Arc:
    tail: int
    head: int
    taken: Literal


@dataclass(frozen=True)
class Circuit:
    """One cycle through the nodes that do not take a loop; if `multiple`, tours from node 0."""

    arcs: tuple[Arc, ...]
    multiple: bool


@dataclass(frozen=True)
class Inverse:
    forward: tuple[Sum, ...]
    backward: tuple[Sum, ...]


@dataclass(frozen=True)
class Event:
    time: Sum
    change: Sum
    only_if: tuple[Literal, ...]


@dataclass(frozen=True)
class Reservoir:
    """A level that starts at 0 stays from `least` to `most`."""

    events: tuple[Event, ...]
    least: int
    most: int


@dataclass(frozen=True)
class Interval:
    start: Sum
    size: Sum
    end: Sum

    def as_linears(self) -> tuple[Linear, Linear]:
        """start + size = end, and the size is not negative."""
        overshoot = total([self.start, self.size, self.end], [1, 1, -1])
        return Linear(overshoot, ((0, 0),)), Linear(self.size, ((0, HIGHEST),))


@dataclass(frozen=True)
class Task:
    """An interval as a scheduling constraint sees it: absent unless its literals are true."""

    interval: Interval
    only_if: tuple[Literal, ...]


@dataclass(frozen=True)
class NoOverlap:
    tasks: tuple[Task, ...]


@dataclass(frozen=True)
class NoOverlap2D:
    across: tuple[Task, ...]
    down: tuple[Task, ...]


@dataclass(frozen=True)
class Cumulative:
    tasks: tuple[Task, ...]
    demands: tuple[Sum, ...]
    capacity: Sum


Statement = (
    Linear
    | Boolean
    | Arithmetic
    | AllDifferent
    | Element
    | Table
    | Automaton
    | Circuit
    | Inverse
    | Reservoir
    | Interval
    | NoOverlap
    | NoOverlap2D
    | Cumulative
)


@dataclass(frozen=True)
class Constraint:
    kind: str  # CP-SAT's word for it, such as "linear" or "all_diff".
    name: str
    only_if: tuple[Literal, ...]
    statement: Statement


@dataclass(frozen=True)
class Objective:
    maximise: bool
    terms: tuple[tuple[int, float], ...]  # A whole factor is an int, and so is exact.
    constant: float

    def is_whole(self) -> bool:
        return all(number % 1 == 0 for _, number in [*self.terms, (0, self.constant)])


@dataclass(frozen=True)
class Strategy:
    """Advice on how to branch, in CP-SAT's words, such as CHOOSE_FIRST and SELECT_MIN_VALUE."""

    items: tuple[Sum, ...]
    variable_order: str
    value_order: str


@dataclass(frozen=True)
class Model:
    name: str
    variables: tuple[Variable, ...]
    constraints: tuple[Constraint, ...]
    objective: Objective | None
    assumptions: tuple[Literal, ...]
    hints: tuple[tuple[int, int], ...]  # A variable, and a value to try.
    strategies: tuple[Strategy, ...]


def total(sums: Sequence[Sum], factors: Sequence[int] | None = None) -> Sum:
    """The sums, each times its factor, added up so that no variable stands twice."""
    collected: dict[int, int] = {}
    constant = 0
    for part, times in zip(sums, factors or [1] * len(sums)):
        constant += times * part.constant
        for variable, factor in part.terms:
            collected[variable] = collected.get(variable, 0) + times * factor
    return Sum(tuple(term for term in collected.items() if term[1] != 0), constant)


def assumptions_enforced(model: Model) -> Model:
    """The model with its assumptions as one more constraint, which comes last."""
    if not model.assumptions:
        return model
    assumed = Constraint("bool_and", "assumptions", (), Boolean("and", model.assumptions))
    return replace(model, constraints=(*model.constraints, assumed), assumptions=())


def leaves(part: object) -> Iterator[Sum | Literal]:
    """Every expression and literal within a part."""
    if isinstance(part, Sum | Literal):
        yield part
    elif isinstance(part, Table):
        yield from part.items  # Its rows are only numbers, and can be very many.
    elif isinstance(part, tuple):
        for member in part:
            yield from leaves(member)
    elif is_dataclass(part):
        for field in fields(part):
            yield from leaves(getattr(part, field.name))


def variables_in(part: object) -> list[int]:
    found: set[int] = set()
    for leaf in leaves(part):
        expression = leaf.as_sum() if isinstance(leaf, Literal) else leaf
        found.update(variable for variable, _ in expression.terms)
    return sorted(found)


def size(domain: Domain) -> int:
    return sum(high - low + 1 for low, high in domain)


def values(domain: Domain) -> list[int]:
    return [value for low, high in domain for value in range(low, high + 1)]


def domain_of(values: Iterable[int]) -> Domain:
    spans: list[Span] = []
    for value in sorted(values):
        low = spans.pop()[0] if spans and spans[-1][1] == value - 1 else value
        spans.append((low, value))
    return tuple(spans)


def within(domain: Domain, least: int, most: int) -> Domain:
    """The part of a domain that lies from `least` to `most`."""
    cut = [(max(low, least), min(high, most)) for low, high in domain]
    return tuple((low, high) for low, high in cut if low <= high)


def gaps(domain: Domain, least: int, most: int) -> Domain:
    """The values from `least` to `most` that a domain lacks."""
    starts = [least] + [high + 1 for _, high in domain]
    ends = [low - 1 for low, _ in domain] + [most]
    return within(tuple(zip(starts, ends)), least, most)
