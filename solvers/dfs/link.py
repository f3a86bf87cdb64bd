"""The textbook search for a link: walk on, carrying the direction and the turns, and prune.

A walk that needs more turns is put off to a later round, so the first round that reaches a tile
has the fewest turns. The stack is a list, because a walk can be far longer than Python's
recursion limit.
"""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from meldpath.core.arguments import Deadline
from meldpath.core.board import Board, Cell, Move, flat
from meldpath.core.board_results import Path, path_through
from meldpath.core.board_rules import Rules

HONOURED = frozenset({"max_turns", "outside", "gravity"})  # Gravity changes no link.

Direction = tuple[int, int]
Trail = tuple[Cell, "Trail | None"]  # The last corner, and the trail before it.


class Walk(NamedTuple):
    turns: int
    steps: int
    cell: Cell
    direction: Direction
    trail: Trail


def find_path(board: Board, a: Cell, b: Cell, rules: Rules) -> Path | None:
    if a == b or board[a] <= 0 or board[a] != board[b]:
        return None
    for ends in rounds(board, a, rules, Deadline(), goal=b):
        if arrived := [walk for walk in ends if walk.cell == b]:
            points = [b]
            trail: Trail | None = min(arrived, key=lambda walk: walk.steps).trail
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
            hit = {walk.cell for ends in rounds(board, a, rules, deadline) for walk in ends}
            yield from ((a, b) for b in cells if a < b and b in hit)


def rounds(
    board: Board, start: Cell, rules: Rules, deadline: Deadline, goal: Cell | None = None
) -> Iterator[list[Walk]]:
    """Round by round, the walks that end against a tile or a wall."""
    cells, height, width, ring = flat(board), board.height, board.width, rules.outside
    stacks: dict[int, list[Walk]] = defaultdict(list)  # By the fewest turns that a walk can end in.
    # Pruning marks a cell *with its direction*: arriving another way may save a turn later.
    best: dict[tuple[Cell, Direction], tuple[int, int]] = {}

    def push(walk: Walk) -> None:
        if rules.allows(fewest := walk.turns + turns_needed(walk.cell, walk.direction, goal)):
            stacks[fewest].append(walk)

    for direction in ((0, 1), (1, 0), (0, -1), (-1, 0)):
        push(Walk(0, 0, start, direction, (start, None)))
    while stacks:
        stack, ends = stacks[now := min(stacks)], []
        stack.sort(key=lambda walk: -walk.steps)
        while stack:
            turns, steps, (row, col), (down, right), trail = stack.pop()
            steps, cell = steps + 1, (row := row + down, col := col + right)
            walk, state = Walk(turns, steps, cell, (down, right), trail), (cell, (down, right))
            if not (-ring <= row < height + ring and -ring <= col < width + ring):
                continue
            if 0 <= row < height and 0 <= col < width and cells[row * width + col]:
                ends.append(walk)
            elif state not in best or (turns, steps) < best[state]:
                best[state] = turns, steps
                deadline.left()
                for side in ((right, down), (-right, -down)):
                    push(Walk(turns + 1, steps, cell, side, (cell, trail)))
                push(walk)
        del stacks[now]
        yield ends


def turns_needed(cell: Cell, direction: Direction, goal: Cell | None) -> int:
    """The fewest turns to the goal after one more step, were the board empty."""
    if goal is None:
        return 0
    down, right = goal[0] - cell[0], goal[1] - cell[1]
    ahead = down * direction[0] + right * direction[1]
    aside = down * direction[1] + right * direction[0]
    return (1 if aside else 0) if ahead > 0 else (2 if aside else 3)
