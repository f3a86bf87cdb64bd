"""The `cpsat` backend: clearing, put to the model that a student can open."""

from meldpath.core.arguments import Deadline
from meldpath.core.board import Board
from meldpath.core.board_results import Clearing
from meldpath.core.board_rules import Rules
from meldpath.models.board.clearing import ClearingModel
from meldpath.models.board.gravity import GravityModel

HONOURED = GravityModel.honoured


def clear(board: Board, rules: Rules, deadline: Deadline) -> Clearing | None:
    formulation = GravityModel if rules.gravity else ClearingModel
    model = formulation(board, rules=rules, time_limit=deadline.left())
    return model.clear(time_limit=deadline.left())
