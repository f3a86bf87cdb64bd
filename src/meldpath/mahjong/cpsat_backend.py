"""The `cpsat` backend: each question, put to the model that a student can open."""

from meldpath.core.hand import Hand
from meldpath.core.hand_results import Decomposition
from meldpath.core.hand_rules import USUAL_SIZE, Rules
from meldpath.core.tiles import Tile
from meldpath.models.hand.counts import HandModel
from meldpath.models.hand.shanten import ShantenModel
from meldpath.solvers.dfs import hand as dfs

HONOURED = HandModel.honoured


def is_win(hand: Hand, rules: Rules) -> bool:
    return HandModel(hand, rules=rules).is_win()


def decompositions(hand: Hand, rules: Rules) -> tuple[Decomposition, ...]:
    if rules.wild or rules.size > USUAL_SIZE:
        # Only for its quick refusal of too many readings, which CP-SAT takes seconds to count.
        dfs.decompositions(hand, rules)
    return HandModel(hand, rules=rules).decompositions()


def waits(hand: Hand, rules: Rules) -> tuple[Tile, ...]:
    return HandModel(hand, rules=rules).waits()


def shanten(hand: Hand, rules: Rules) -> int | None:
    return ShantenModel(hand, rules=rules).shanten()


def useful_tiles(hand: Hand, rules: Rules) -> tuple[Tile, ...]:
    return ShantenModel(hand, rules=rules).useful_tiles()
