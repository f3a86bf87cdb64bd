"""Which states of the link model are worth building."""

from collections.abc import Callable, Iterable, Iterator
from itertools import islice

from meldpath.core.board import Cell
from meldpath.core.errors import InputError
from meldpath.core.limits import MAX_STATES
from meldpath.models.board.cells import Direction

State = tuple[Cell, Direction, int]  # Where a path is, how it came in, and how often it has turned.

WHOLE_LAYERS = 3


def reachable(
    first: list[State], next_steps: Callable[[State], Iterable[State]]
) -> Iterator[State]:
    """Layer by layer. Past WHOLE_LAYERS turns, a layer leaves out each (cell, direction) that a
    lower one holds, as no best path uses it. So the layers end even with no limit on turns.
    """
    fewest_turns: dict[tuple[Cell, Direction], int] = {}
    seen: set[State] = set()
    layer = list(first)
    while layer:
        above: list[State] = []
        for state in layer:  # The layer grows as it is read.
            cell, direction, turns = state
            fewest = fewest_turns.setdefault((cell, direction), turns)
            if state in seen or (turns > fewest and turns > WHOLE_LAYERS):
                continue
            seen.add(state)
            yield state
            for after in next_steps(state):
                _, _, turns_after = after
                if turns_after == turns:
                    layer.append(after)
                else:
                    above.append(after)
        layer = above


def within_limit(states: Iterable[State]) -> list[State]:
    """Counts before networkx is given anything, so that a refusal is quick."""
    kept = list(islice(states, MAX_STATES + 1))
    if len(kept) > MAX_STATES:
        raise InputError(f"the graph would pass {MAX_STATES:,} states; use the native backend")
    return kept
