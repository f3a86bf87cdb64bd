"""Checks paths, moves and clearings."""

from collections.abc import Iterable, Sequence
from itertools import pairwise
from typing import Any

from meldpath.core.board import Board, BoardLike, Cell, as_board, cell_on, flat
from meldpath.core.board_rules import CLASSIC, Rules
from meldpath.core.errors import InputError, counted
from meldpath.core.sliding import without


def path_fault(
    board: BoardLike, a: Cell, b: Cell, path: Any, *, rules: Rules = CLASSIC
) -> str | None:
    """`path` is a Path, or every cell from `a` to `b`. It need not be the shortest."""
    board = as_board(board)
    a, b = cell_on(board, a), cell_on(board, b)
    try:
        cells = [(int(row), int(col)) for row, col in getattr(path, "cells", path)]
    except (TypeError, ValueError):
        return "a path is a list of (row, col) cells"
    if fault := ends_fault(board, a, b):
        return fault
    if cells[:1] != [a] or cells[-1] != b:
        return f"the path must run from {a} to {b}, with both ends included"
    for here, there in pairwise(cells):
        if abs(here[0] - there[0]) + abs(here[1] - there[1]) != 1:
            return f"the path jumps from {here} to {there}"
    for before, cell, after in zip(cells, cells[1:], cells[2:]):
        if not _is_open(board, cell, rules):
            return f"the path crosses {cell}, which is not an empty cell"
        if before == after:
            return f"the path reverses at {cell}"
    turns = len(corners_of(cells))
    if not rules.allows(turns):
        return f"the path has {counted(turns, 'turn')}, and the limit is {rules.max_turns}"
    return None


def clearing_fault(board: BoardLike, clearing: Any, *, rules: Rules = CLASSIC) -> str | None:
    """`clearing` is a Clearing, or its list of moves."""
    board = as_board(board)
    moves = getattr(clearing, "moves", clearing)
    try:
        pairs = [(cell_on(board, a), cell_on(board, b)) for a, b in moves]
    except InputError as error:
        return str(error)
    except (TypeError, ValueError):
        return "a clearing is a list of (a, b) moves"
    for number, (a, b) in enumerate(pairs, 1):
        if fault := move_fault(board, a, b, rules):
            return f"move {number}: {fault}"
        board = without(board, a, b, rules)
    left = sum(map(len, board.tiles().values()))
    return f"the moves leave {counted(left, 'tile')} on the board" if left else None


def ends_fault(board: Board, a: Cell, b: Cell) -> str | None:
    if a == b:
        return "a tile does not link to itself"
    if min(board[a], board[b]) <= 0:
        return "both cells must hold a tile"
    return None if board[a] == board[b] else "the two tiles differ"


def move_fault(board: Board, a: Cell, b: Cell, rules: Rules) -> str | None:
    blocked = "no path joins the two tiles within the limit on turns"
    return ends_fault(board, a, b) or (None if line_of_sight(board, a, b, rules) else blocked)


def corners_of(cells: Sequence[Cell]) -> tuple[Cell, ...]:
    triples = zip(cells, cells[1:], cells[2:])
    return tuple(cell for p, cell, q in triples if p[0] != q[0] and p[1] != q[1])


def line_of_sight(board: Board, a: Cell, b: Cell, rules: Rules) -> list[Cell] | None:
    """The ends and corners of a link, by its definition: with k turns a tile sees whatever is in
    a straight line from an empty cell that it sees with k - 1. A move comes without its path.
    """
    outlines = {a: [a]}
    corners: Iterable[Cell] = [a]
    turns = 0
    while corners and rules.allows(turns):
        seen = {}
        for corner in corners:
            for down, right in ((0, 1), (1, 0), (0, -1), (-1, 0)):
                cell = corner[0] + down, corner[1] + right
                while _is_open(board, cell, rules):
                    if cell not in outlines and cell not in seen:
                        seen[cell] = [*outlines[corner], cell]
                    cell = cell[0] + down, cell[1] + right
                if cell == b:
                    return [*outlines[corner], b]
        outlines |= seen
        corners, turns = seen, turns + 1
    return None


def _is_open(board: Board, cell: Cell, rules: Rules) -> bool:
    row, col = cell
    if 0 <= row < board.height and 0 <= col < board.width:
        return flat(board)[row * board.width + col] == 0
    return rules.outside and -1 <= row <= board.height and -1 <= col <= board.width
