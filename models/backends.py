"""The `cpsat` and `graph` backends: each question, put to the model that a student can open."""

from meldpath import models
from meldpath.core.arguments import Deadline
from meldpath.core.board import Board, Cell, Move
from meldpath.core.board_results import Clearing, Path
from meldpath.core.board_rules import Rules as BoardRules
from meldpath.core.hand import Hand
from meldpath.core.hand_results import Decomposition
from meldpath.core.hand_rules import Rules
from meldpath.core.tiles import Tile


def is_win(hand: Hand, rules: Rules) -> bool:
    return models.HandModel(hand, rules=rules).is_win()


def decompositions(hand: Hand, rules: Rules) -> tuple[Decomposition, ...]:
    return models.HandModel(hand, rules=rules).decompositions()


def waits(hand: Hand, rules: Rules) -> tuple[Tile, ...]:
    return models.HandModel(hand, rules=rules).waits()


def shanten(hand: Hand, rules: Rules) -> int:
    distance = models.ShantenModel(hand, rules=rules).shanten()
    assert distance is not None, "some winning hand is always legal"
    return distance


def useful_tiles(hand: Hand, rules: Rules) -> tuple[Tile, ...]:
    return models.ShantenModel(hand, rules=rules).useful_tiles()


def find_path(board: Board, a: Cell, b: Cell, rules: BoardRules) -> Path | None:
    return models.LinkGraph(board, a, b, rules=rules).find_path()


def moves(board: Board, rules: BoardRules) -> tuple[Move, ...]:
    starts = sorted(a for cells in board.tiles().values() for a in cells[:-1])
    return tuple(
        (a, b) for a in starts for b in models.LinkGraph(board, a, rules=rules).mates() if a < b
    )


def clear(board: Board, rules: BoardRules, deadline: Deadline) -> Clearing | None:
    model = models.ClearingModel(board, rules=rules, time_limit=deadline.left())
    return model.clear(time_limit=deadline.left())
