"""Checks the readings of a hand."""

from __future__ import annotations

from collections import Counter

from meldpath.core.hand import Hand, HandLike, as_hand
from meldpath.core.hand_results import Decomposition
from meldpath.core.hand_rules import RIICHI, Rules, winning_forms
from meldpath.core.tiles import CHOW_STARTS, HONOURS, KNITS, ORPHANS, Group, spell


def decomposition_fault(
    hand: HandLike, reading: Decomposition, *, rules: Rules = RIICHI
) -> str | None:
    """Checks a reading of a hand from the rules alone.

    Parameters
    ----------
    hand : Hand or str
    reading : Decomposition
        It need not name the tiles that its jokers stand for.
    rules : mahjong.Rules

    Returns
    -------
    str or None
        The first fault, in words. None if there is none.

    Examples
    --------
    >>> from meldpath import mahjong
    >>> decomposition_fault("123m55z", mahjong.decompositions("123m55z")[0]) is None
    True
    """
    hand = as_hand(hand, rules)
    concealed = [group for group in reading.groups if not group.called]
    if any(group.kind == "chow" and group.tile not in CHOW_STARTS for group in concealed):
        return "a chow must be three ranks in a row of one numbered suit"
    if tuple(group for group in reading.groups if group.called) != hand.melds:
        return "the called melds are not those of the hand"
    if fault := _tiles_fault(hand, concealed, reading, rules):
        return fault
    if reading.form not in winning_forms(rules, len(hand.tiles) // 3):
        return f"the form {reading.form} does not win under these rules, with this many tiles"
    return _form_fault(reading.form, concealed, rules)


def _tiles_fault(
    hand: Hand, concealed: list[Group], reading: Decomposition, rules: Rules
) -> str | None:
    used = Counter(tile for group in concealed for tile in group.tiles)
    natural = Counter(tile for tile in hand.tiles if tile not in rules.wild)
    if used.total() != len(hand.tiles) or not natural <= used:
        return "the groups do not use each tile of the hand once"
    stood_for = tuple(sorted((used - natural).elements()))
    for tile in stood_for:
        if tile not in rules.kinds:
            return f"a joker cannot stand for {tile}, which is not in the set"
    if reading.jokers and reading.jokers != stood_for:
        return f"jokers stand for {spell(stood_for) or 'nothing'} here, not {spell(reading.jokers)}"
    return None


def _form_fault(form: str, groups: list[Group], rules: Rules) -> str | None:
    kinds = Counter(group.kind for group in groups)
    lowest = tuple(sorted(group.tile for group in groups))
    are_distinct = len(set(groups)) == len(groups)
    has_melds_and_a_pair = kinds["pair"] == 1 and kinds.keys() <= {"pung", "chow", "pair", "knit"}
    match form:
        case "standard":
            if kinds["knit"] or not has_melds_and_a_pair:
                return "a standard hand is pungs, chows and exactly one pair"
        case "seven_pairs":
            if kinds != {"pair": 7}:
                return "these are not seven pairs"
            if rules.seven_pairs == "distinct" and not are_distinct:
                return "the seven pairs must differ"
        case "thirteen_orphans":
            if lowest != ORPHANS or kinds != {"single": 12, "pair": 1}:
                return "these are not the thirteen orphans and a pair"
        case "knitted_straight":
            if tuple(group for group in groups if group.kind == "knit") not in KNITS:
                return "a knit is 147, 258 and 369, each from a different suit"
            if not has_melds_and_a_pair:
                return "beside its knit, a knitted straight has a meld and a pair"
        case "honours_and_knitted":
            if kinds != {"single": 14} or not are_distinct:
                return "these are not 14 different single tiles"
            knits = [{tile for part in knit for tile in part.tiles} for knit in KNITS]
            if not any(knit.union(HONOURS).issuperset(lowest) for knit in knits):
                return "the numbered tiles are not all from one knit"
        case _:
            raise NotImplementedError(f"the referee has not been told of the form {form}")
    return None
