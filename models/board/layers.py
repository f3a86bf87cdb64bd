"""Which states of the link model are worth building. A layer is those of one number of turns."""

from collections import defaultdict
from collections.abc import Iterable, Iterator

from meldpath.core.board import Cell
from meldpath.core.errors import InputError
from meldpath.core.limits import MAX_STATES
from meldpath.models.board.cells import Direction

State = tuple[Cell, Direction, int]

WHOLE_LAYERS = 3


class Layers:
    """Takes states in, and hands each out once, layer by layer. It always keeps those given."""

    def __init__(self, given: Iterable[State] = ()) -> None:
        self.seen: dict[State, None] = {}  # A set that keeps its order.
        self.layers: dict[int, list[State]] = defaultdict(list)
        self.fewest_turns: dict[tuple[Cell, Direction], int] = {}
        for state in given:
            self.keep(state)

    def admit(self, state: State) -> bool:
        """Past WHOLE_LAYERS turns, refuses a cell and direction that a lower layer has already,
        as no best path uses it. So the layers end even with no limit on turns.
        """
        cell, direction, turns = state
        if state not in self.seen:
            if turns > max(WHOLE_LAYERS, self.fewest_turns.get((cell, direction), turns)):
                return False
            self.fewest_turns[cell, direction] = turns
            self.keep(state)
        return True

    def keep(self, state: State) -> None:
        if len(self.seen) == MAX_STATES:
            raise InputError(f"the graph would pass {MAX_STATES:,} states; use the native backend")
        self.seen[state] = None
        self.layers[state[2]].append(state)

    def __iter__(self) -> Iterator[State]:
        turns = 0
        while turns in self.layers:
            yield from self.layers[turns]  # The layer grows as it is read.
            turns += 1
