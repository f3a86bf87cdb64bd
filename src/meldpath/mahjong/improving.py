"""The draws that make a hand wider, though no nearer to a win."""

from __future__ import annotations

from meldpath.core.arguments import Deadline
from meldpath.core.counting_results import Improvement, Improvements
from meldpath.core.hand import HandLike, waiting_hand
from meldpath.core.hand_rules import RIICHI, Rules
from meldpath.core.notation.tile_values import TilesLike, as_tiles
from meldpath.core.wall import copies_left
from meldpath.mahjong.efficiency import discards, useful_tiles


def improvements(
    hand: HandLike,
    seen: TilesLike = (),
    *,
    rules: Rules = RIICHI,
    backend: str = "auto",
    time_limit: float | None = None,
) -> Improvements:
    """The draws that do not lower the shanten, but leave more copies of useful tiles.

    Parameters
    ----------
    hand : Hand, str or 34 counts
        It has 3n+1 tiles.
    seen : str or tiles
        Tiles that are out of play, such as the discards. The hand's own are not among them.
    rules, backend, time_limit
        As `help(mahjong)` describes them.

    Returns
    -------
    mapping from Tile to int
        Each such draw that has a copy left, with the copies of useful tiles after the best of
        `discards`. `.rows` is for pandas, and also names that discard.

    Examples
    --------
    >>> useful_tiles("13m55z"), improvements("13m55z")
    ({Tile('2m'): 4}, {Tile('4m'): 8})
    """
    deadline, hand = Deadline(time_limit), waiting_hand(hand, rules)
    seen = as_tiles(() if seen is None else seen)
    left = copies_left(hand, seen, rules)
    useful = useful_tiles(hand, seen, rules=rules, backend=backend, time_limit=time_limit)
    found = []
    for tile in rules.kinds:
        if tile in useful or not left[tile]:
            continue
        drawn = hand.draw(tile, rules=rules)
        seconds = None if time_limit is None else deadline.left()
        best = discards(drawn, seen, rules=rules, backend=backend, time_limit=seconds)[0]
        if best.copies > sum(useful.values()):
            found.append(Improvement(tile, left[tile], best.tile, best.copies))
    return Improvements(found)
