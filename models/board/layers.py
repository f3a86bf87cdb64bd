"""Which states of the link model are worth building."""

from collections.abc import Callable, Iterable, Iterator
from itertools import islice

from meldpath.core.board import Cell
from meldpath.core.errors import InputError
from meldpath.core.limits import MAX_STATES

Direction = tuple[int, int]
State = tuple[Cell, Direction, int]  # Where a path is, how it came in, and how often it has turned.

WHOLE_LAYERS = 3


def reachable(
    first: list[State], next_steps: Callable[[State], Iterable[State]]
) -> Iterator[State]:
    """Layer by layer. Past WHOLE_LAYERS turns, a layer leaves out each (cell, direction) that a
    lower one holds, as no best path uses it. So the layers end even with no limit on turns.
    """
    lowest: dict[tuple[Cell, Direction], int] = {}
    layer, seen = list(first), set()
    while layer:
        above: list[State] = []
        for state in layer:
            cell, direction, turns = state
            repeats = lowest.setdefault((cell, direction), turns) < turns
            if state not in seen and not (repeats and turns > WHOLE_LAYERS):
                seen.add(state)
                yield state
                for after in next_steps(state):
                    (layer if after[2] == turns else above).append(after)
        layer = above


def within_limit(states: Iterable[State]) -> list[State]:
    """Counts before networkx is given anything, so that a refusal is quick."""
    kept = list(islice(states, MAX_STATES + 1))
    if len(kept) > MAX_STATES:
        raise InputError(f"the graph would pass {MAX_STATES:,} states; use the native backend")
    return kept
