"""Which tiles bring a hand nearer to a win, and which to throw."""

from __future__ import annotations

from collections.abc import Iterable, Mapping

from meldpath.core.hand import (
    HandLike,
    full_hand,
    no_winning_hand,
    waiting_hand,
)
from meldpath.core.hand_results import Discard, Discards, UsefulTiles
from meldpath.core.hand_rules import RIICHI, Rules
from meldpath.core.notation.tile_values import TilesLike
from meldpath.core.tiles import Tile
from meldpath.core.wall import copies_left
from meldpath.mahjong.engines import engine, native_first


@native_first
def useful_tiles(
    hand: HandLike,
    seen: TilesLike = (),
    *,
    rules: Rules = RIICHI,
    backend: str = "auto",
    time_limit: float | None = None,
) -> Mapping[Tile, int]:
    """The draws that bring a hand nearer to a win.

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
        Each tile that lowers the shanten, with its copies that are not in the hand, its melds or
        `seen`. A tile with none left stays, with 0.

    Examples
    --------
    >>> useful_tiles("23m55z", seen="111m")
    {Tile('1m'): 1, Tile('4m'): 4}
    """
    solver, hand = engine(backend, rules, time_limit), waiting_hand(hand, rules)
    left = copies_left(hand, seen, rules)
    useful = solver.useful_tiles(hand, rules)
    if not useful:
        raise no_winning_hand(hand, rules)
    return _with_copies(useful, left)


@native_first
def discards(
    hand: HandLike,
    seen: TilesLike = (),
    *,
    rules: Rules = RIICHI,
    backend: str = "auto",
    time_limit: float | None = None,
) -> Discards:
    """What each discard would leave.

    Parameters
    ----------
    hand : Hand, str or 34 counts
        It has 3n+2 tiles.
    seen : str or tiles
        Tiles that are out of play, such as the discards. The hand's own are not among them.
    rules, backend, time_limit
        As `help(mahjong)` describes them.

    Returns
    -------
    sequence of Discard
        The lowest shanten first, then the most copies of useful tiles. `.rows` is for pandas.

    Examples
    --------
    >>> best = discards("239m55z")[0]
    >>> best.tile, best.shanten, best.copies
    (Tile('9m'), 0, 8)
    """
    solver, hand = engine(backend, rules, time_limit), full_hand(hand, rules)
    left = copies_left(hand, seen, rules)  # The discard itself does not come back.
    options = []
    for tile in set(hand.tiles):
        rest = hand.discard(tile)
        distance = solver.shanten(rest, rules)
        if distance is None:
            raise no_winning_hand(hand, rules)
        useful = _with_copies(solver.useful_tiles(rest, rules), left)
        options.append(Discard(tile, distance, useful))
    return Discards(sorted(options, key=lambda d: (d.shanten, -d.copies, d.tile)))


def _with_copies(tiles: Iterable[Tile], left: list[int]) -> UsefulTiles:
    return UsefulTiles({tile: left[tile] for tile in tiles})
