"""Judges an answer about a board.

A cell may be a tuple, a list, or a mapping with "row" and "col"; moves may be in any order.
"""

import math
from collections import Counter
from collections.abc import Mapping
from itertools import pairwise
from typing import Any

from meldpath import lianliankan
from meldpath.core.board import Board, Cell, Move, as_board, flat
from meldpath.core.board_cells import WALL
from meldpath.core.board_rules import Rules
from meldpath.core.errors import counted
from meldpath.core.referee import clearing_fault, path_fault
from meldpath.core.referee.boards import after_move, corners_of, ends_fault, move_fault
from meldpath.crosscheck.inputs.board_families import cells_along
from meldpath.crosscheck.questions import forms
from meldpath.crosscheck.questions.forms import described, is_verdict, items_of, plain, whole
from meldpath.crosscheck.questions.question import Faults, Trial, witness_faults

LINKS = "these cells should link", "these cells should not link"
CLEARS = "this board can be cleared", "this board cannot be cleared"
HINTS = "some move keeps this board winnable", "no move keeps this board winnable"


def cell(value: Any) -> Cell:
    value = plain(value)
    if isinstance(value, Mapping):
        value = value["row"], value["col"]
    if not isinstance(value, list | tuple) or len(value) != 2:
        raise TypeError(f"a cell is a row and a column, not {described(value)}")
    return whole(value[0]), whole(value[1])


def move(value: Any) -> Move:
    """From two cells, or their four numbers."""
    value = plain(value)
    if isinstance(value, Mapping) and "a" in value:
        value = value["a"], value["b"]
    elif isinstance(value, Mapping):
        value = value["r1"], value["c1"], value["r2"], value["c2"]
    ends = items_of(value)
    if len(ends) == 4:
        ends = [ends[:2], ends[2:]]
    if len(ends) != 2:
        raise TypeError(f"a move is two cells, not {described(value)}")
    return cell(ends[0]), cell(ends[1])


def path_cells(board: Board, a: Cell, b: Cell, answer: Any) -> list[Cell]:
    """From a Path, its cells, or only its corners; with both ends or with neither."""
    points = list(map(cell, items_of(getattr(answer, "cells", answer))))
    if a not in points and b not in points:
        points = [a, *points, b]
    cells = points[:1]
    for (row, col), (to_row, to_col) in pairwise(points):
        length = abs(to_row - row) + abs(to_col - col)
        in_line = row == to_row or col == to_col
        if in_line and length <= board.height + board.width:
            cells += cells_along([(row, col), (to_row, to_col)])[1:]
        else:
            cells.append((to_row, to_col))  # The referee will say that the path jumps.
    return cells


def _none_if_empty(answer: Any) -> Any:
    return None if plain(answer) in ([], ()) else answer


def says_yes(answer: Any) -> bool:
    return forms.found(_none_if_empty(answer))


def path(trial: Trial) -> Faults:
    board, a, b = trial.args
    expected, actual = _none_if_empty(trial.expected), _none_if_empty(trial.actual)

    def refereed(answer: Any) -> str | None:
        return path_fault(board, a, b, path_cells(board, a, b, answer), rules=trial.rules)

    def cost(answer: Any) -> str:
        cells = path_cells(board, a, b, answer)
        return f"{counted(len(corners_of(cells)), 'turn')} and {counted(len(cells) - 1, 'step')}"

    yes, no = link_verdicts(trial)
    if actual is not trial.actual:
        yes += " (an empty list means no path, so give a straight one as its two ends)"
    yield from witness_faults(trial._replace(expected=expected, actual=actual), (yes, no), refereed)
    if not is_verdict(expected) and not is_verdict(actual) and cost(actual) != cost(expected):
        yield f"the path has {cost(actual)}, but the best has {cost(expected)}"


def link_verdicts(trial: Trial) -> tuple[str, str]:
    """With the reason, where the two ends alone give one."""
    yes, no = LINKS
    reason = None if says_yes(trial.expected) else ends_fault(*trial.args)
    return yes, f"{no}: {reason}" if reason else no


def moves(trial: Trial) -> Faults:
    def pairs(answer: Any) -> list[Move]:
        return sorted((min(a, b), max(a, b)) for a, b in map(move, items_of(answer)))

    yield forms.mismatch(pairs(trial.expected), pairs(trial.actual), "the move {}".format)


def clearing(trial: Trial) -> Faults:
    board = trial.args[0]

    def refereed(answer: Any) -> str | None:
        played = list(map(move, items_of(getattr(answer, "moves", answer))))
        return clearing_fault(board, played, rules=trial.rules)

    if board.tiles():  # Or else no moves are the way to clear it.
        expected, actual = _none_if_empty(trial.expected), _none_if_empty(trial.actual)
        trial = trial._replace(expected=expected, actual=actual)
    return witness_faults(trial, CLEARS, refereed)


def _unclearable(board: Board, rules: Rules) -> str | None:
    proof = lianliankan.clear(board, rules=rules)
    if proof is None or clearing_fault(board, proof, rules=rules):
        return "the board cannot be cleared"
    return None


def hint(trial: Trial) -> Faults:
    board, rules = trial.args[0], trial.rules

    def refereed(answer: Any) -> str | None:
        a, b = move(answer)
        fault = move_fault(board, a, b, rules)
        if fault is None and _unclearable(after_move(board, a, b, rules), rules):
            return "the move loses the game"
        return fault

    return witness_faults(trial._replace(actual=_none_if_empty(trial.actual)), HINTS, refereed)


def position(trial: Trial) -> Faults:
    expected, actual = as_board(trial.expected), as_board(trial.actual)
    if (actual.height, actual.width) != (expected.height, expected.width):
        yield f"the board should still be {expected.height}x{expected.width}"
    for at, (right, given) in enumerate(zip(flat(expected), flat(actual))):
        if right != given:
            yield f"the cell {divmod(at, actual.width)} should hold {right}, not {given}"


def _outline(board: Board) -> list[list[int]]:
    """Where the tiles and the walls are, whatever the kinds."""
    return [[WALL if kind == WALL else min(kind, 1) for kind in row] for row in board.rows]


def difficulty(trial: Trial) -> Faults:
    """Both shares may be sampled. By Hoeffding's inequality, two right ones differ by more than
    is allowed here about once in a billion times.
    """
    games = (*trial.args, 1000)[1]
    allowed = math.sqrt(21 / games)
    if not abs(float(trial.actual) - trial.expected) <= allowed:  # NaN is wrong too.
        yield f"the share of games lost should be within {allowed:.2f} of {trial.expected:.2f}"


def deal(trial: Trial) -> Faults:
    board = as_board(trial.actual)
    rows, cols, copies = (*trial.args, 4)[:3]
    sizes = [len(cells) for cells in board.tiles().values()]
    if (board.height, board.width) != (rows, cols) or sizes != [copies] * (rows * cols // copies):
        yield f"the board must be {rows}x{cols} and full, with {copies} copies of each kind"
    yield _unclearable(board, trial.rules)


def deal_to_shape(trial: Trial) -> Faults:
    shape, kinds = trial.args[:2]
    board = as_board(trial.actual)
    if _outline(board) != _outline(shape):
        yield "the tiles and the walls must be where the shape has them"
    sizes = [len(cells) for cells in board.tiles().values()]
    if len(sizes) != kinds or max(sizes) - min(sizes) > 2:
        yield f"the pairs must be shared evenly among {counted(kinds, 'kind')}"
    yield _unclearable(board, trial.rules)


def shuffle(trial: Trial) -> Faults:
    before, after = trial.args[0], as_board(trial.actual)
    if _outline(after) != _outline(before):
        yield "the tiles must stay on the same cells, and the walls where they were"
    if Counter(flat(after)) != Counter(flat(before)):
        yield "the board must keep the same tiles"
    yield _unclearable(after, trial.rules)
