"""Tours through a graph. There is an item for each arc, which is 1 if the arc is taken.

A node is skipped by taking its loop, which is an arc from the node to itself.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from meldpath.lab.tracing.values import FALSE, NOTHING, TRUE, Items

DEPOT = 0


class Graph:
    """The arcs as (tail, head), and for each node the indices of those that leave and enter it."""

    def __init__(self, arcs: Sequence[tuple[int, int]]) -> None:
        self.arcs = arcs
        self.nodes = {node for arc in arcs for node in arc}
        self.leaving: dict[int, list[int]] = defaultdict(list)
        self.entering: dict[int, list[int]] = defaultdict(list)
        self.loops: dict[int, list[int]] = defaultdict(list)
        for i, (tail, head) in enumerate(arcs):
            self.leaving[tail].append(i)
            self.entering[head].append(i)
            if tail == head:
                self.loops[tail].append(i)


def circuit(items: Items, graph: Graph) -> Items:
    """One tour goes through every node that is not skipped. A shorter cycle is a *subtour*."""
    kept = list(items)
    if not _one_way_in_and_out(graph.nodes, graph, kept):
        return [NOTHING] * len(items)

    must_visit = {node for node in graph.nodes if not any(kept[i].max for i in graph.loops[node])}
    for path, is_closed in _paths(graph.nodes, graph, items):
        others = graph.nodes - set(path)
        if is_closed:  # This is the tour, so every other node is skipped.
            for i, (tail, head) in enumerate(graph.arcs):
                if tail in others and tail != head:
                    kept[i] &= FALSE
        elif others & must_visit:  # To close the path now would leave those nodes out.
            _forbid(path[-1], path[0], graph, kept)
    return kept


def routes(items: Items, graph: Graph) -> Items:
    """Any number of tours start from the depot. A cycle that misses the depot is a subtour."""
    kept = list(items)
    stops = graph.nodes - {DEPOT}
    if not _one_way_in_and_out(stops, graph, kept):
        return [NOTHING] * len(items)

    _forbid(DEPOT, DEPOT, graph, kept)
    for path, _ in _paths(stops, graph, items):
        _forbid(path[-1], path[0], graph, kept)
    return kept


def _one_way_in_and_out(nodes: set[int], graph: Graph, kept: Items) -> bool:
    """Narrows `kept`, as each node is left once and entered once. False if that cannot be."""
    for node in nodes:
        for ways in (graph.leaving[node], graph.entering[node]):
            possible = [i for i in ways if kept[i].max]
            taken = [i for i in possible if kept[i].min]
            if not possible or len(taken) > 1:
                return False
            if taken or len(possible) == 1:
                (chosen,) = taken or possible
                for i in possible:
                    kept[i] = TRUE if i == chosen else FALSE
    return True


def _paths(nodes: set[int], graph: Graph, items: Items) -> Iterator[tuple[list[int], bool]]:
    """Strings the taken arcs among these nodes into paths, and says of each if it is a cycle."""
    taken = [arc for arc, item in zip(graph.arcs, items) if item.min]
    after = {tail: head for tail, head in taken if tail != head and {tail, head} <= nodes}
    firsts = after.keys() - after.values()
    for first in [*firsts, *after]:  # What is left after the open paths lies on cycles.
        path = [first]
        while path[-1] in after:
            path.append(after.pop(path[-1]))
        if len(path) > 1:
            is_closed = path[-1] == first
            yield (path[:-1] if is_closed else path), is_closed


def _forbid(tail: int, head: int, graph: Graph, kept: Items) -> None:
    for i in graph.leaving[tail]:
        if graph.arcs[i] == (tail, head):
            kept[i] &= FALSE
