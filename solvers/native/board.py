"""The board questions, put to the C++ bitsets."""

import math
from typing import Any

from meldpath.core.arguments import Deadline
from meldpath.core.board import Board, Cell, Move
from meldpath.core.board_results import Clearing, Path, path_through
from meldpath.core.board_rules import Rules
from meldpath.core.errors import InputError
from meldpath.core.limits import MAX_CELLS, MAX_MOVES
from meldpath.core.sliding import open_lanes
from meldpath.solvers import _native

HONOURED = frozenset({"max_turns", "outside", "gravity"})


def find_path(board: Board, a: Cell, b: Cell, rules: Rules) -> Path | None:
    points = links(board, rules).find_path(a, b, turn_limit(rules))
    return path_through(points, board, rules) if points else None


def moves(board: Board, rules: Rules) -> tuple[Move, ...]:
    found = links(board, rules).moves(turn_limit(rules), MAX_MOVES)
    if found is None:
        raise InputError(f"the board has over {MAX_MOVES:,} moves; ask about single pairs instead")
    return tuple(found)


def clear(
    board: Board, rules: Rules, deadline: Deadline, work: float = math.inf
) -> Clearing | None:
    """A limit on `work` stops the search at the same point on every machine."""
    lanes = [(lane[0], lane[-1]) for lane in open_lanes(board.height, board.width, rules)]
    game: Any = board._cells, board.height, board.width, turn_limit(rules), rules.outside, lanes
    try:
        order = _native.clear(*game, deadline.left(), work)
    except TimeoutError:
        raise deadline.timeout() from None
    return None if order is None else Clearing(tuple(order), board, rules)


def links(board: Board, rules: Rules) -> _native.Links:
    """The board's bitsets, which are built once and then serve every query."""
    key = "links", rules.outside
    if key not in board._cache:
        board._cache[key] = _native.Links(board._cells, board.height, board.width, rules.outside)
    index: _native.Links = board._cache[key]
    return index


def turn_limit(rules: Rules) -> int:
    return 4 * MAX_CELLS if rules.max_turns is None else rules.max_turns
