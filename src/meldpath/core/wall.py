"""The tiles that a player might still draw."""

from meldpath.core.arguments import whole_number
from meldpath.core.errors import InputError, counted
from meldpath.core.hand import COPIES, Hand, check_in_set, melded_counts
from meldpath.core.hand_rules import Rules
from meldpath.core.notation.tile_values import TilesLike, as_tiles
from meldpath.core.tiles import TILES

GOALS = ("win", "ready")  # What a player may draw until.


def copies_left(hand: Hand, seen: TilesLike, rules: Rules) -> list[int]:
    """Of a set's four, and never below 0, even where the rules allow a fifth copy."""
    left = [COPIES - held - called for held, called in zip(hand.counts, melded_counts(hand))]
    if len(rules.kinds) < len(TILES):
        left = [copies if tile in rules.kinds else 0 for tile, copies in zip(TILES, left)]
    is_nothing = seen is None or (isinstance(seen, tuple) and not seen)  # Spares the reader.
    seen = [] if is_nothing else as_tiles(seen)
    check_in_set(seen, rules, "seen")
    for tile in seen:
        left[tile] -= 1
        if left[tile] < 0 and not rules.fifth_copy:
            raise InputError(
                f"a fifth copy of {tile} among the hand and the seen tiles; "
                "list as seen only the tiles outside the hand and its melds"
            )
    return [copies if copies > 0 else 0 for copies in left]


def draws_from(wall: list[int], draws: int) -> int:
    """Refuses more draws than the wall has tiles."""
    draws = whole_number(draws, "draws", 0, COPIES * len(TILES))
    if draws > sum(wall):
        raise InputError(
            f"the wall has only {counted(sum(wall), 'tile')} beside those held and seen, "
            f"so there cannot be {counted(draws, 'draw')}"
        )
    return draws
