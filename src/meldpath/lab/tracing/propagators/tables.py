"""Constraints that look things up: tables, element, and the automaton."""

from collections import Counter
from collections.abc import Collection
from math import prod

from meldpath.lab.parts import Automaton
from meldpath.lab.tracing.values import NOTHING, Items, union, values_of

Rows = Collection[tuple[int, ...]]


def allowed_table(items: Items, rows: Rows) -> Items:
    """A value needs a row that is still possible."""
    possible = _possible(rows, items)
    return [values_of({row[i] for row in possible}) for i in range(len(items))]


def forbidden_table(items: Items, rows: Rows) -> Items:
    """A value goes when every way to fill in the other items is forbidden."""
    possible = set(_possible(rows, items))
    combinations = prod(item.size for item in items)
    kept = []
    for i, item in enumerate(items):
        ways = combinations // item.size
        forbidden = Counter(row[i] for row in possible)
        kept.append(item - {value for value in forbidden if forbidden[value] == ways})
    return kept


def _possible(rows: Rows, items: Items) -> Rows:
    for i, item in enumerate(items):
        values = item.plain()
        rows = [row for row in rows if row[i] in values]
    return rows


def element(items: Items) -> Items:
    """The items are the index, the target, and then the array: array[index] = target."""
    index, target, *array = items
    shared = {i: array[i] & target for i in index.between(0, len(array) - 1)}
    places = values_of(i for i in shared if shared[i])
    if places.size == 1:  # Until then, any one entry may turn out not to matter.
        array[places.min] = shared[places.min]
    return [places, union(shared.values()), *array]


def automaton(word: Items, machine: Automaton) -> Items:
    """Unrolls the automaton into a layered graph, with a layer of edges for each letter.

    The words that it accepts are the paths from the start, through every layer, to an accepting
    state. So a value has a support just when it labels an edge of such a path.
    """
    _, start, accepting, transitions = machine

    # Forwards: the edges that can be reached from the start.
    layers = []
    reached = {start}
    for letter in word:
        values = letter.plain()
        edges = [(a, label, b) for a, label, b in transitions if a in reached and label in values]
        layers.append(edges)
        reached = {b for _, _, b in edges}

    # Backwards: of those, the edges that lead on to an accepting state.
    kept = [NOTHING] * len(word)
    wanted = set(accepting)
    for i in reversed(range(len(word))):
        edges = [(a, label, b) for a, label, b in layers[i] if b in wanted]
        kept[i] = values_of({label for _, label, _ in edges})
        wanted = {a for a, _, _ in edges}
    return kept
