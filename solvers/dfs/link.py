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
from meldpath.core.board_cells import EMPTY
from meldpath.core.board_results import Path, path_through
from meldpath.core.board_rules import Rules

HONOURED = frozenset({"max_turns", "outside", "gravity"})  # Gravity changes no link.

Direction = tuple[int, int]
Trail = tuple[Cell, "Trail | None"]  # The last corner, and the trail before it.

DIRECTIONS = (0, 1), (1, 0), (0, -1), (-1, 0)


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
        arrived = [walk for walk in ends if walk.cell == b]
        if arrived:
            shortest = min(arrived, key=lambda walk: walk.steps)
            return path_through(outline_of(shortest), board, rules)
    return None


def outline_of(walk: Walk) -> list[Cell]:
    """Its start, its corners and its end."""
    backwards = [walk.cell]
    trail: Trail | None = walk.trail
    while trail:
        corner, trail = trail
        backwards.append(corner)
    return backwards[::-1]


def moves(board: Board, rules: Rules) -> tuple[Move, ...]:
    return tuple(sorted(each_move(board, rules, Deadline())))


def has_move(board: Board, rules: Rules) -> bool:
    return any(each_move(board, rules, Deadline()))


def each_move(board: Board, rules: Rules, deadline: Deadline) -> Iterator[Move]:
    for cells in board.tiles().values():
        for a in cells[:-1]:  # The last of a kind has no later mate.
            hit: set[Cell] = set()
            for ends in rounds(board, a, rules, deadline):
                hit.update(walk.cell for walk in ends)
            for b in cells:
                if a < b and b in hit:
                    yield a, b


def rounds(
    board: Board, start: Cell, rules: Rules, deadline: Deadline, goal: Cell | None = None
) -> Iterator[list[Walk]]:
    """Round by round, the walks that end against a tile or a wall."""
    cells, height, width = flat(board), board.height, board.width
    ring = 1 if rules.outside else 0
    stacks: dict[int, list[Walk]] = defaultdict(list)  # By the fewest turns that a walk can end in.
    # Pruning marks a cell *with its direction*: arriving another way may save a turn later.
    best: dict[tuple[Cell, Direction], tuple[int, int]] = {}

    def push(walk: Walk) -> None:
        fewest = walk.turns + turns_needed(walk.cell, walk.direction, goal)
        if rules.allows(fewest):
            stacks[fewest].append(walk)

    for direction in DIRECTIONS:
        push(Walk(0, 0, start, direction, (start, None)))
    while stacks:
        this_round = min(stacks)
        stack = stacks[this_round]
        stack.sort(key=lambda walk: walk.steps, reverse=True)  # The shortest comes off first.
        ends = []
        while stack:
            walk = one_step_on(stack.pop())
            row, col = walk.cell
            if not (-ring <= row < height + ring and -ring <= col < width + ring):
                continue
            on_board = 0 <= row < height and 0 <= col < width
            if on_board and cells[row * width + col] != EMPTY:
                ends.append(walk)
                continue
            state = walk.cell, walk.direction
            cost = walk.turns, walk.steps
            if state in best and best[state] <= cost:
                continue
            best[state] = cost
            deadline.left()
            for turned in both_turns(walk):
                push(turned)
            push(walk)
        del stacks[this_round]
        yield ends


def one_step_on(walk: Walk) -> Walk:
    row, col = walk.cell
    down, right = walk.direction
    return Walk(walk.turns, walk.steps + 1, (row + down, col + right), walk.direction, walk.trail)


def both_turns(walk: Walk) -> list[Walk]:
    down, right = walk.direction
    trail = walk.cell, walk.trail
    sides = (right, down), (-right, -down)
    return [Walk(walk.turns + 1, walk.steps, walk.cell, side, trail) for side in sides]


def turns_needed(cell: Cell, direction: Direction, goal: Cell | None) -> int:
    """The fewest turns to the goal after one more step, were the board empty."""
    if goal is None:
        return 0
    down, right = goal[0] - cell[0], goal[1] - cell[1]
    is_ahead = down * direction[0] + right * direction[1] > 0
    is_in_line = down * direction[1] + right * direction[0] == 0
    if is_ahead:
        return 0 if is_in_line else 1
    return 3 if is_in_line else 2  # Straight behind, the walk must go round three corners.
