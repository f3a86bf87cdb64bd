"""Players' names for the ways of waiting."""

from typing import get_args

from meldpath.core.hand import Hand
from meldpath.core.hand_results import Decomposition, TooManyReadings
from meldpath.core.hand_rules import Form, Rules
from meldpath.core.tiles import Group, Tile
from meldpath.mahjong.questions import decompositions

_SHAPES = "two-sided", "closed", "edge", "dual pung", "single"
_NAMES = *_SHAPES, *(form.replace("_", " ") for form in get_args(Form))


def wait_shapes(hand: Hand, wait: Tile, rules: Rules, backend: str = "auto") -> list[str]:
    """
    >>> wait_shapes(Hand("1233m"), Tile("3m"), Rules())
    ['edge', 'single']
    """
    if wait in rules.wild:
        return ["joker"]
    won = hand.draw(wait, rules=rules)
    try:
        readings = decompositions(won, rules=rules, backend=backend)
    except TooManyReadings:
        return ["too many ways to list"]
    found = {
        _shape(reading, group, wait)
        for reading in readings
        for group in reading.groups
        if wait in group.tiles and not group.called
    }
    return sorted(found, key=_NAMES.index)


def _shape(reading: Decomposition, group: Group, wait: Tile) -> str:
    if reading.form != "standard":
        return reading.form.replace("_", " ")
    if group.kind != "chow":
        return "single" if group.kind == "pair" else "dual pung"
    if wait == group.tiles[1]:
        return "closed"
    is_edge = (group.tile.rank, wait.rank) in ((1, 3), (7, 7))
    return "edge" if is_edge else "two-sided"
