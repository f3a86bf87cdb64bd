"""The many searches that mark too little: a cell as visited, where they should mark a state.

Which paths such a search loses depends on its every detail, so each detail is a field here.
"""

from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import permutations, product

from meldpath.core.board import Board, Cell
from meldpath.judges.problems import Query

Direction = tuple[int, int]


@dataclass(frozen=True)
class Marking:
    directions: tuple[Direction, ...]
    frontier: str  # "queue", "stack", or "deque": straight steps go to the front.
    marks_on_push: bool
    by_direction: bool  # It marks (cell, direction), but not the turns.
    improves: bool  # It enters a marked cell again, but only with strictly fewer turns.
    checks_late: bool  # It marks first, and only then sees that there are too many turns.
    prunes: bool  # With no turn left, it must be in line with the goal.

    def turns(self, board: Board, query: Query) -> int | None:
        a, b, rules, _ = query
        rows, ring = board.rows, int(rules.outside)
        marks: dict[tuple[Cell, Direction | None], int] = {}

        def mark(cell: Cell, direction: Direction | None, turns: int) -> bool:
            key = cell, direction if self.by_direction else None
            if key in marks and not (self.improves and turns < marks[key]):
                return False
            marks[key] = turns
            return True

        def hopeless(cell: Cell, turns: int) -> bool:
            astray = self.prunes and cell[0] != b[0] and cell[1] != b[1]
            return not rules.allows(turns + astray)

        best = None
        todo: deque[tuple[Cell, Direction | None, int]] = deque([(a, None, 0)])
        while todo:
            cell, heading, turns = todo.pop() if self.frontier == "stack" else todo.popleft()
            if (not self.marks_on_push and not mark(cell, heading, turns)) or hopeless(cell, turns):
                continue
            if cell == b:
                best = turns if best is None else min(best, turns)
                if self.improves and rules.max_turns is None:
                    continue
                break
            for direction in self.directions:
                row, col = after = cell[0] + direction[0], cell[1] + direction[1]
                cost = turns + (heading not in (None, direction))
                inside = 0 <= row < board.height and 0 <= col < board.width
                near = -ring <= row < board.height + ring and -ring <= col < board.width + ring
                if not near or (inside and rows[row][col] and after != b):
                    continue
                if not self.checks_late and hopeless(after, cost):
                    continue
                if not self.marks_on_push or mark(after, direction, cost):
                    first = self.frontier == "deque" and cost == turns
                    (todo.appendleft if first else todo.append)((after, direction, cost))
        return best


def markings() -> Iterator[Marking]:
    orders = permutations([(0, 1), (1, 0), (0, -1), (-1, 0)])
    for order, frontier in product(orders, ("queue", "stack", "deque")):
        yield from (Marking(order, frontier, *flags) for flags in product((False, True), repeat=5))
