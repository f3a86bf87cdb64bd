"""The board questions, put to the C++ bitsets."""

import math
from collections.abc import Callable

from meldpath.core.arguments import Deadline
from meldpath.core.board import Board, Cell, Move, from_grid, tile_count
from meldpath.core.board_results import Clearing, Path
from meldpath.core.board_rules import Rules
from meldpath.core.errors import InputError, SolveTimeout
from meldpath.core.limits import MAX_MOVES
from meldpath.solvers import _native

HONOURED = frozenset({"max_turns", "outside", "gravity"})

# A quick try is limited by work, not by time, so that it ends alike on every machine. Up to
# _QUICK_TILES it has about a twentieth of a second. The boards that seeds deal depend on both.
_QUICK_WORK = 5e6
_QUICK_TILES = 200

_PATHS = _native.PathMaker(Path)


def find_path(board: Board, a: Cell, b: Cell, rules: Rules) -> Path | None:
    return links(board, rules).find_path(a, b, rules, board, _PATHS)


def moves(board: Board, rules: Rules) -> tuple[Move, ...]:
    found = links(board, rules).moves(rules, MAX_MOVES)
    if found is None:
        raise InputError(f"the board has over {MAX_MOVES:,} moves; ask about single pairs instead")
    return tuple(found)


def has_move(board: Board, rules: Rules) -> bool:
    return links(board, rules).moves(rules, 0) is None


def without(board: Board, a: Cell, b: Cell, rules: Rules) -> Board:
    cells = _native.without(board._cells, board.height, board.width, a, b, rules)
    return from_grid((board.height, board.width, cells, board._labels))


def clear(board: Board, rules: Rules, deadline: Deadline) -> Clearing | None:
    if not rules.gravity:
        return _search(_native.clear, board, rules, deadline)
    if is_large(board):
        greedy = _search(_native.clear_greedily, board, rules, deadline)  # For a mended deal.
        if greedy is not None:
            return greedy
    try:
        return quick_try(board, rules, deadline)  # So that a dealt board always clears quickly.
    except SolveTimeout:
        return _search(_native.clear_hard, board, rules, deadline)


def quick_try(board: Board, rules: Rules, deadline: Deadline) -> Clearing | None:
    """As `clear`, but it also raises SolveTimeout after a fixed amount of work."""
    work = _QUICK_WORK * math.ceil(tile_count(board) / _QUICK_TILES) ** 2
    return _search(_native.clear, board, rules, deadline, work)


def is_large(board: Board) -> bool:
    return tile_count(board) > _QUICK_TILES


def mended(board: Board, rules: Rules, deadline: Deadline) -> Board | None:
    """A large board with gravity, with some tiles swapped so that `clear` needs no search."""
    try:
        cells = _native.mended(board._cells, board.height, board.width, rules, deadline.left())
    except TimeoutError:
        raise deadline.timeout() from None
    return None if cells is None else from_grid((board.height, board.width, cells, board._labels))


def _search(
    search: Callable[[bytes, int, int, Rules, float, float], list[Move] | None],
    board: Board,
    rules: Rules,
    deadline: Deadline,
    work: float = math.inf,
) -> Clearing | None:
    seconds = deadline.left()
    try:
        order = search(board._cells, board.height, board.width, rules, seconds, work)
    except TimeoutError:
        raise deadline.timeout() from None
    return None if order is None else Clearing(tuple(order), board, rules)


def play_at_random(
    board: Board, rules: Rules, games: int, seed: int, deadline: Deadline
) -> tuple[int, int]:
    """How many of the games are lost, and how many tiles they leave in all."""
    grid = board._cells, board.height, board.width
    try:
        return _native.play_at_random(*grid, rules, games, seed, deadline.left())
    except TimeoutError:
        raise deadline.timeout() from None


def links(board: Board, rules: Rules) -> _native.Links:
    """The board's bitsets, which are built once and then serve every query."""
    key = "links", rules.outside
    index: _native.Links | None = board._cache.get(key)
    if index is None:
        index = board._cache[key] = _native.Links(board._cells, board.height, board.width, rules)
    return index
