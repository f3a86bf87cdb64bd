"""Players' names for the ways of waiting."""

from meldpath.core.hand import Hand
from meldpath.core.hand_results import Decomposition
from meldpath.core.hand_rules import Rules
from meldpath.core.tiles import Group, Tile
from meldpath.mahjong.questions import decompositions

_NAMES = "two-sided", "closed", "edge", "dual pung", "single", "seven pairs", "thirteen orphans"


def wait_shapes(hand: Hand, wait: Tile, rules: Rules, backend: str = "auto") -> list[str]:
    """
    >>> wait_shapes(Hand("1233m"), Tile("3m"), Rules())
    ['edge', 'single']
    """
    # Called melds play no part in a shape, and may hold the other copies of the wait.
    won = Hand.from_counts(hand.counts).draw(wait)
    found = {
        _shape(reading, group, wait)
        for reading in decompositions(won, rules=rules, backend=backend)
        for group in reading.groups
        if wait in group.tiles
    }
    return sorted(found, key=_NAMES.index)


def _shape(reading: Decomposition, group: Group, wait: Tile) -> str:
    if reading.form != "standard":
        return reading.form.replace("_", " ")
    if group.kind != "chow":
        return "single" if group.kind == "pair" else "dual pung"
    if wait == group.tiles[1]:
        return "closed"
    return "edge" if (group.tile.rank, wait.rank) in ((1, 3), (7, 7)) else "two-sided"
