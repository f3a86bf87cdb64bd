"""The textbook search for a link: walk on, carrying the direction and the turns, and prune.

A walk goes straight for as long as it can. Its turns are put off until every walk with fewer has
been tried, so the first round that reaches a tile has the fewest turns. The stack is a list,
because a walk can be far longer than Python's recursion limit.
"""

from collections.abc import Iterator

from meldpath.core.arguments import Deadline
from meldpath.core.board import Board, Cell, Move, flat
from meldpath.core.board_results import Path, path_through
from meldpath.core.board_rules import Rules

Direction = tuple[int, int]
Trail = tuple[Cell, "Trail | None"]  # The last corner, and the trail before it.
Walk = tuple[int, Cell, Direction, Trail]  # The steps so far come first.


def find_path(board: Board, a: Cell, b: Cell, rules: Rules) -> Path | None:
    if a == b or board[a] <= 0 or board[a] != board[b]:
        return None
    for ends in rounds(board, a, rules, Deadline(), goal=b):
        if arrived := [(steps, trail) for steps, cell, _, trail in ends if cell == b]:
            points = [b]
            trail: Trail | None = min(arrived, key=lambda end: end[0])[1]
            while trail:
                corner, trail = trail
                points.append(corner)
            return path_through(points[::-1], board, rules)
    return None


def moves(board: Board, rules: Rules) -> tuple[Move, ...]:
    return tuple(sorted(each_move(board, rules, Deadline())))


def each_move(board: Board, rules: Rules, deadline: Deadline) -> Iterator[Move]:
    for cells in board.tiles().values():
        for a in cells[:-1]:
            hit = {cell for ends in rounds(board, a, rules, deadline) for _, cell, _, _ in ends}
            yield from ((a, b) for b in cells if a < b and b in hit)


def rounds(
    board: Board, start: Cell, rules: Rules, deadline: Deadline, goal: Cell | None = None
) -> Iterator[list[Walk]]:
    """For 0, 1, 2... turns, the walks that end against a tile or a wall."""
    cells, height, width, ring = flat(board), board.height, board.width, rules.outside
    # Pruning marks a cell *with its direction*: arriving another way may save a turn later.
    best: dict[tuple[Cell, Direction], tuple[int, int]] = {}
    stack: list[Walk] = [(0, start, d, (start, None)) for d in ((0, 1), (1, 0), (0, -1), (-1, 0))]
    turns = 0
    while stack:
        ends: list[Walk] = []
        turned: list[Walk] = []
        while stack:
            steps, (row, col), direction, trail = stack.pop()
            down, right = direction
            steps, cell = steps + 1, (row := row + down, col := col + right)
            if not (-ring <= row < height + ring and -ring <= col < width + ring):
                continue
            if 0 <= row < height and 0 <= col < width and cells[row * width + col]:
                ends.append((steps, cell, direction, trail))
            elif (cell, direction) not in best or (turns, steps) < best[cell, direction]:
                best[cell, direction] = turns, steps
                if rules.allows(turns + turns_needed(cell, direction, goal)):
                    stack.append((steps, cell, direction, trail))
                for side in ((right, down), (-right, -down)):
                    if rules.allows(turns + 1 + turns_needed(cell, side, goal)):
                        turned.append((steps, cell, side, (cell, trail)))
                if len(best) % 4096 == 1:
                    deadline.left()
        yield ends
        stack, turns = sorted(turned, key=lambda walk: -walk[0]), turns + 1


def turns_needed(cell: Cell, direction: Direction, goal: Cell | None) -> int:
    """The fewest turns to the goal after one more step, were the board empty."""
    if goal is None:
        return 0
    down, right = goal[0] - cell[0], goal[1] - cell[1]
    ahead = down * direction[0] + right * direction[1]
    aside = down * direction[1] + right * direction[0]
    return (1 if aside else 0) if ahead > 0 else (2 if aside else 3)
