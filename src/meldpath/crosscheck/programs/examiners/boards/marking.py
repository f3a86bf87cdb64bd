"""The many searches that mark too little: a cell as visited, where they should mark a state.

Which paths such a search loses depends on its every detail, so each detail is a field here.
"""

from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import permutations, product
from typing import NamedTuple

from meldpath.core.board import Board, Cell
from meldpath.core.board_cells import EMPTY
from meldpath.judges.board_problems import Query

Direction = tuple[int, int]


class State(NamedTuple):
    cell: Cell
    heading: Direction | None
    turns: int


@dataclass(frozen=True)
class Marking:
    directions: tuple[Direction, ...]
    frontier: str  # "queue", "stack", or "deque": straight steps go to the front.
    by_direction: bool  # It marks (cell, direction), but not the turns.
    marks_on_push: bool
    improves: bool  # It enters a marked cell again, but only with strictly fewer turns.
    checks_late: bool  # It marks first, and only then sees that there are too many turns.
    prunes: bool  # With no turn left, it must be in line with the goal.

    def turns(self, board: Board, query: Query) -> int | None:
        marks: dict[tuple[Cell, Direction | None], int] = {}

        def mark(state: State) -> bool:
            """Says whether the search goes on from there."""
            key = state.cell, state.heading if self.by_direction else None
            if key in marks and not (self.improves and state.turns < marks[key]):
                return False
            marks[key] = state.turns
            return True

        best = None
        todo = deque([State(query.a, None, 0)])
        while todo:
            state = todo.pop() if self.frontier == "stack" else todo.popleft()
            if not self.marks_on_push and not mark(state):
                continue
            if self._is_hopeless(state, query):
                continue
            if state.cell == query.b:
                best = state.turns if best is None else min(best, state.turns)
                if self.improves and query.rules.max_turns is None:
                    continue
                break
            for after in self._steps(board, query, state):
                if not self.checks_late and self._is_hopeless(after, query):
                    continue
                if self.marks_on_push and not mark(after):
                    continue
                if self.frontier == "deque" and after.turns == state.turns:
                    todo.appendleft(after)
                else:
                    todo.append(after)
        return best

    def _steps(self, board: Board, query: Query, state: State) -> Iterator[State]:
        for direction in self.directions:
            row, col = cell = state.cell[0] + direction[0], state.cell[1] + direction[1]
            if 0 <= row < board.height and 0 <= col < board.width:
                is_open = board.rows[row][col] == EMPTY or cell == query.b
            else:
                on_ring = -1 <= row <= board.height and -1 <= col <= board.width
                is_open = on_ring and query.rules.outside
            if is_open:
                straight = state.heading in (None, direction)
                yield State(cell, direction, state.turns if straight else state.turns + 1)

    def _is_hopeless(self, state: State, query: Query) -> bool:
        out_of_line = state.cell[0] != query.b[0] and state.cell[1] != query.b[1]
        needed = state.turns + 1 if self.prunes and out_of_line else state.turns
        return not query.rules.allows(needed)


def markings(by_direction: bool) -> Iterator[Marking]:
    orders = permutations([(0, 1), (1, 0), (0, -1), (-1, 0)])
    for order, frontier in product(orders, ("queue", "stack", "deque")):
        for switches in product((False, True), repeat=4):
            yield Marking(order, frontier, by_direction, *switches)
