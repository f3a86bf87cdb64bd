"""The `cpsat` backend: each question, put to the model that a student can open."""

from meldpath.core.arguments import Deadline
from meldpath.core.hand import Hand
from meldpath.core.hand_results import Decomposition
from meldpath.core.hand_rules import Rules
from meldpath.core.tiles import Tile
from meldpath.models.hand.counts import HandModel
from meldpath.models.hand.shanten import ShantenModel


class ModelBackend:
    """All its solves share one deadline."""

    HONOURED = HandModel.honoured

    def __init__(self, deadline: Deadline) -> None:
        self.deadline = deadline

    def is_win(self, hand: Hand, rules: Rules) -> bool:
        return HandModel(hand, rules=rules).is_win(time_limit=self.deadline.left())

    def decompositions(self, hand: Hand, rules: Rules) -> tuple[Decomposition, ...]:
        return HandModel(hand, rules=rules).decompositions(time_limit=self.deadline.left())

    def waits(self, hand: Hand, rules: Rules) -> tuple[Tile, ...]:
        return HandModel(hand, rules=rules).waits(time_limit=self.deadline.left())

    def shanten(self, hand: Hand, rules: Rules) -> int | None:
        return ShantenModel(hand, rules=rules).shanten(time_limit=self.deadline.left())

    def useful_tiles(self, hand: Hand, rules: Rules) -> tuple[Tile, ...]:
        return ShantenModel(hand, rules=rules).useful_tiles(time_limit=self.deadline.left())
