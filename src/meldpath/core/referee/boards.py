"""Checks paths, moves and clearings."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from itertools import pairwise
from typing import Any

from meldpath.core.board import Board, BoardLike, Cell, as_board, cell_on, flat, with_cells
from meldpath.core.board_cells import EMPTY
from meldpath.core.board_rules import CLASSIC, Rules
from meldpath.core.errors import InputError, counted


def path_fault(
    board: BoardLike, a: Cell, b: Cell, path: Any, *, rules: Rules = CLASSIC
) -> str | None:
    """Checks a path from the rules alone. It need not be the shortest.

    Parameters
    ----------
    board : Board or rows
    a, b : (row, col)
        The two tiles.
    path : Path or list of cells
        Every cell from `a` to `b`.
    rules : lianliankan.Rules

    Returns
    -------
    str or None
        The first fault, in words. None if there is none.

    Examples
    --------
    >>> path_fault([[1, 0, 1]], (0, 0), (0, 2), [(0, 0), (0, 1), (0, 2)]) is None
    True
    """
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
    """Checks from the rules alone that some moves empty a board.

    Parameters
    ----------
    board : Board or rows
    clearing : Clearing or list of moves
        Each move is two cells, as they are at the time of that move.
    rules : lianliankan.Rules

    Returns
    -------
    str or None
        The first fault, in words. None if there is none.

    Examples
    --------
    >>> clearing_fault([[1, 2, 2, 1]], [((0, 1), (0, 2)), ((0, 0), (0, 3))]) is None
    True
    """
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
        board = after_move(board, a, b, rules)
    left = sum(kind > 0 for kind in flat(board))
    return f"the moves leave {counted(left, 'tile')} on the board" if left else None


def ends_fault(board: Board, a: Cell, b: Cell) -> str | None:
    if a == b:
        return "a tile does not link to itself"
    if min(board[a], board[b]) <= 0:
        return "both cells must hold a tile"
    return None if board[a] == board[b] else "the two tiles differ"


def move_fault(board: Board, a: Cell, b: Cell, rules: Rules) -> str | None:
    fault = ends_fault(board, a, b)
    if fault is None and line_of_sight(board, a, b, rules) is None:
        return "no path joins the two tiles within the limit on turns"
    return fault


def after_move(board: Board, a: Cell, b: Cell, rules: Rules) -> Board:
    """Takes the two tiles away, then lets any tile take one step until none can."""
    width = board.width
    cells = list(flat(board))
    for row, col in (a, b):
        cells[row * width + col] = EMPTY
    unchecked = [divmod(at, width) for at in range(len(cells))] if rules.gravity else []
    while unchecked:
        row, col = unchecked.pop()
        if not _is_on(board, (row, col)) or cells[row * width + col] <= 0:
            continue
        to_row, to_col = pulled_to(board, (row, col), rules)
        if _is_on(board, (to_row, to_col)) and cells[to_row * width + to_col] == EMPTY:
            cells[to_row * width + to_col] = cells[row * width + col]
            cells[row * width + col] = EMPTY
            behind = 2 * row - to_row, 2 * col - to_col
            unchecked += [behind, (to_row, to_col)]
    return with_cells(board, cells)


def pulled_to(board: Board, cell: Cell, rules: Rules) -> Cell:
    """The next cell in the direction of gravity. A tile at the middle is pulled nowhere."""
    row, col = cell
    lower_half, right_half = board.height // 2, board.width // 2  # Where each begins.
    match rules.gravity:
        case "down":
            return row + 1, col
        case "up":
            return row - 1, col
        case "left":
            return row, col - 1
        case "right":
            return row, col + 1
        case "to-middle-row" if row < lower_half:
            return min(row + 1, lower_half - 1), col
        case "to-middle-row":
            return max(row - 1, lower_half), col
        case "to-middle-column" if col < right_half:
            return row, min(col + 1, right_half - 1)
        case "to-middle-column":
            return row, max(col - 1, right_half)
        case "from-middle-row":
            return (row - 1 if row < lower_half else row + 1), col
        case "from-middle-column":
            return row, (col - 1 if col < right_half else col + 1)
    raise NotImplementedError(f"the referee has not been told of gravity={rules.gravity!r}")


def corners_of(cells: Sequence[Cell]) -> tuple[Cell, ...]:
    corners = []
    for before, cell, after in zip(cells, cells[1:], cells[2:]):
        if before[0] != after[0] and before[1] != after[1]:
            corners.append(cell)
    return tuple(corners)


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


def _is_on(board: Board, cell: Cell) -> bool:
    return 0 <= cell[0] < board.height and 0 <= cell[1] < board.width


def _is_open(board: Board, cell: Cell, rules: Rules) -> bool:
    row, col = cell
    if _is_on(board, cell):
        return flat(board)[row * board.width + col] == EMPTY
    return rules.outside and -1 <= row <= board.height and -1 <= col <= board.width
