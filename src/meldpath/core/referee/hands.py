"""Checks the readings of a hand."""

from collections import Counter

from meldpath.core.hand import HandLike, as_hand
from meldpath.core.hand_results import Decomposition
from meldpath.core.hand_rules import RIICHI, Rules
from meldpath.core.tiles import CHOW_STARTS, ORPHANS


def decomposition_fault(
    hand: HandLike, reading: Decomposition, *, rules: Rules = RIICHI
) -> str | None:
    hand = as_hand(hand)
    concealed = [group for group in reading.groups if not group.called]
    if any(group.kind == "chow" and group.tile not in CHOW_STARTS for group in concealed):
        return "a chow must be three ranks in a row of one numbered suit"
    if tuple(group for group in reading.groups if group.called) != hand.melds:
        return "the called melds are not those of the hand"
    if sorted(tile for group in concealed for tile in group.tiles) != list(hand.tiles):
        return "the groups do not use each tile of the hand once"

    kinds = Counter(group.kind for group in concealed)
    tiles = tuple(sorted(group.tile for group in concealed))
    if reading.form == "standard":
        melds_and_pair = kinds["pair"] == 1 and kinds.keys() <= {"pung", "chow", "pair"}
        return None if melds_and_pair else "a standard hand is pungs, chows and exactly one pair"
    if reading.form == "seven_pairs" and rules.seven_pairs != "off":
        if rules.seven_pairs == "distinct" and len(set(tiles)) < len(tiles):
            return "the seven pairs must differ"
        return None if kinds == {"pair": 7} else "these are not seven pairs"
    if reading.form == "thirteen_orphans" and rules.thirteen_orphans:
        orphans = tiles == ORPHANS and kinds == {"single": 12, "pair": 1}
        return None if orphans else "these are not the thirteen orphans and a pair"
    return f"the form {reading.form} does not win under these rules"
