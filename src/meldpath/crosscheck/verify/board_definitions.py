"""Each board question's answer, worked out by the referee alone."""

from collections.abc import Iterator, Sequence
from functools import cache
from itertools import combinations
from typing import Any

from meldpath.core.board import Board, Cell, Move
from meldpath.core.board_rules import Rules
from meldpath.core.referee.boards import after_move, move_fault


def links(board: Board, a: Cell, b: Cell, *, rules: Rules) -> bool:
    return move_fault(board, a, b, rules) is None


def connects(board: Board, queries: Any, *, rules: Rules) -> list[bool]:
    return [links(board, (r1, c1), (r2, c2), rules=rules) for r1, c1, r2, c2 in queries.tolist()]


def moves(board: Board, *, rules: Rules) -> list[Move]:
    pairs = (pair for cells in board.tiles().values() for pair in combinations(cells, 2))
    return [(a, b) for a, b in pairs if links(board, a, b, rules=rules)]


def play(board: Board, a: Cell, b: Cell, *, rules: Rules) -> Board:
    fault = move_fault(board, a, b, rules)
    if fault:
        raise ValueError(fault)
    return after_move(board, a, b, rules)


def clears(board: Board, *, rules: Rules) -> bool:
    """Tries every order of moves."""

    @cache
    def search(board: Board) -> bool:
        if not board.tiles():
            return True
        return any(search(after_move(board, a, b, rules)) for a, b in moves(board, rules=rules))

    return search(board)


def difficulty(board: Board, *sampling: int, rules: Rules) -> float:
    """The exact chance that random play loses, which needs no number of games and no seed."""

    @cache
    def chance(board: Board) -> float:
        after = [chance(after_move(board, a, b, rules)) for a, b in moves(board, rules=rules)]
        return sum(after) / len(after) if after else float(bool(board.tiles()))

    return chance(board)


def rounds_fault(board: Board, rounds: Sequence[Sequence[Move]], rules: Rules) -> str | None:
    """The moves of a round are all legal when it starts, and no fewer rounds clear the board."""
    reachable = {board}
    for number, played in enumerate(rounds, 1):
        if any(not position.tiles() for position in reachable):
            return f"the board can be cleared before round {number}"
        if not all(links(board, a, b, rules=rules) for a, b in played):
            return f"a move of round {number} is not legal when it starts"
        for a, b in played:
            board = after_move(board, a, b, rules)
        reachable = {
            after
            for position in reachable
            for after in _after_some(position, moves(position, rules=rules), rules)
        }
    return None


def _after_some(board: Board, legal: Sequence[Move], rules: Rules) -> Iterator[Board]:
    """After each choice of these moves in which no two share a tile."""
    yield board
    for i, (a, b) in enumerate(legal):
        if board[a] and board[b]:
            yield from _after_some(after_move(board, a, b, rules), legal[i + 1 :], rules)


def has_hint(board: Board, *, rules: Rules) -> bool:
    return status(board, rules=rules) == "winnable"


def status(board: Board, *, rules: Rules) -> str:
    if not board.tiles():
        return "cleared"
    if not moves(board, rules=rules):
        return "stuck"
    return "winnable" if clears(board, rules=rules) else "lost"
