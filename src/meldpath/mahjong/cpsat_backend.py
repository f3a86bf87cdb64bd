"""The `cpsat` backend: each question, put to the model that a student can open."""

from meldpath.core.hand import COPIES, Hand
from meldpath.core.hand_results import MAX_READINGS, Decomposition, too_many_readings
from meldpath.core.hand_rules import USUAL_SIZE, Rules
from meldpath.core.tiles import Tile
from meldpath.models.hand.counting import surely_more_readings
from meldpath.models.hand.counts import HandModel
from meldpath.models.hand.shanten import ShantenModel

HONOURED = HandModel.honoured


def is_win(hand: Hand, rules: Rules) -> bool:
    return HandModel(hand, rules=rules).is_win()


def decompositions(hand: Hand, rules: Rules) -> tuple[Decomposition, ...]:
    # CP-SAT takes seconds to list as many readings as the limit, which only some hands come near.
    jokers = sum(hand.counts[t] for t in rules.wild)
    may_have_many = jokers > COPIES or len(hand.tiles) > USUAL_SIZE
    if may_have_many and surely_more_readings(hand, rules, MAX_READINGS):
        raise too_many_readings(hand)
    return HandModel(hand, rules=rules).decompositions()


def waits(hand: Hand, rules: Rules) -> tuple[Tile, ...]:
    return HandModel(hand, rules=rules).waits()


def shanten(hand: Hand, rules: Rules) -> int | None:
    return ShantenModel(hand, rules=rules).shanten()


def useful_tiles(hand: Hand, rules: Rules) -> tuple[Tile, ...]:
    return ShantenModel(hand, rules=rules).useful_tiles()
