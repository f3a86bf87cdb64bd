"""The `graph` backend: each link question, put to the model that a student can open."""

from collections.abc import Iterator

from meldpath.core.board import Board, Cell, Move
from meldpath.core.board_results import Path
from meldpath.core.board_rules import Rules
from meldpath.models.board.link import LinkGraph

HONOURED = LinkGraph.honoured


def find_path(board: Board, a: Cell, b: Cell, rules: Rules) -> Path | None:
    return LinkGraph(board, a, b, rules=rules).find_path()


def moves(board: Board, rules: Rules) -> tuple[Move, ...]:
    return tuple(sorted(_each_move(board, rules)))


def has_move(board: Board, rules: Rules) -> bool:
    return any(_each_move(board, rules))


def _each_move(board: Board, rules: Rules) -> Iterator[Move]:
    for cells in board.tiles().values():
        for a in cells[:-1]:  # The last of a kind has no later mate.
            mates = LinkGraph(board, a, rules=rules).mates()
            yield from ((a, b) for b in mates if a < b)
