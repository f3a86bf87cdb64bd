"""Tours through a graph. There is an item for each arc, which is 1 if the arc is taken.

A node is skipped by taking its loop, which is an arc from the node to itself.
"""

from collections.abc import Iterable, Iterator

from meldpath.lab.parts import Circuit
from meldpath.lab.tracing.values import FALSE, NOTHING, TRUE, Items

DEPOT = 0


def circuit(items: Items, graph: Circuit, choices: list[list[int]]) -> Items:
    """One tour goes through every node that is not skipped, and a shorter cycle is a *subtour*.

    In a multiple circuit any number of tours start from the depot, and a subtour is one that misses
    it. `choices` lists the arcs into each node and those out of it, of which just one is taken.
    """
    kept = list(items)
    if not _take_one_of_each(choices, kept):
        return [NOTHING] * len(items)

    arcs = [(tail, head) for tail, head, _ in graph.arcs]
    moves = [(a, b) for (a, b), item in zip(arcs, items) if item.min and a != b]
    if graph.multiple:
        paths = _paths(move for move in moves if DEPOT not in move)
        forbidden = {(DEPOT, DEPOT), *((path[-1], path[0]) for path, _ in paths)}
    else:
        skippable = {a for (a, b), item in zip(arcs, kept) if a == b and item.max}
        must_visit = {tail for tail, _ in arcs} - skippable
        forbidden = set()
        for path, is_closed in _paths(moves):
            if is_closed:  # This is the tour, so every other node is skipped.
                forbidden |= {(a, b) for a, b in arcs if a not in path and a != b}
            elif must_visit - set(path):  # To close the path now would leave those nodes out.
                forbidden.add((path[-1], path[0]))
    return [item & FALSE if arc in forbidden else item for arc, item in zip(arcs, kept)]


def _take_one_of_each(choices: list[list[int]], kept: Items) -> bool:
    """Narrows `kept`, as each node is left once and entered once. False if that cannot be."""
    for ways in choices:
        possible = [i for i in ways if kept[i].max]
        taken = [i for i in possible if kept[i].min]
        if not possible or len(taken) > 1:
            return False
        if taken or len(possible) == 1:
            (chosen,) = taken or possible
            for i in possible:
                kept[i] = TRUE if i == chosen else FALSE
    return True


def _paths(moves: Iterable[tuple[int, int]]) -> Iterator[tuple[list[int], bool]]:
    """Strings the arcs into paths, and says of each if it is a cycle."""
    after = dict(moves)
    firsts = after.keys() - after.values()
    for first in [*firsts, *after]:  # What is left after the open paths lies on cycles.
        path = [first]
        while path[-1] in after:
            path.append(after.pop(path[-1]))
        if len(path) > 1:
            is_closed = path[-1] == first
            yield (path[:-1] if is_closed else path), is_closed
