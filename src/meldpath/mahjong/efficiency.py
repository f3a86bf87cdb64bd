"""Which tiles bring a hand nearer to a win, and which to throw."""

from collections.abc import Iterable, Mapping

from meldpath.core.errors import InputError
from meldpath.core.hand import Hand, HandLike, full_hand, melded_counts, waiting_hand
from meldpath.core.hand_results import Discard, Discards, UsefulTiles
from meldpath.core.hand_rules import RIICHI, Rules, hand_rules
from meldpath.core.notation.tile_values import TilesLike, as_tiles
from meldpath.core.tiles import Tile
from meldpath.mahjong.engines import engine


def useful_tiles(
    hand: HandLike, seen: TilesLike = (), *, rules: Rules = RIICHI, backend: str = "auto"
) -> Mapping[Tile, int]:
    """Each tile that lowers the shanten of a hand of 3n+1 tiles, with the copies of it that are
    not in the hand, its melds or `seen`. A tile with none left stays, with 0.

    >>> useful_tiles("23m55z", seen="111m")
    {Tile('1m'): 1, Tile('4m'): 4}
    """
    hand = waiting_hand(hand)
    left = copies_left(hand, seen)
    return _with_copies(engine(backend, rules).useful_tiles(hand, hand_rules(rules)), left)


def discards(
    hand: HandLike, seen: TilesLike = (), *, rules: Rules = RIICHI, backend: str = "auto"
) -> tuple[Discard, ...]:
    """Each discard from a hand of 3n+2 tiles: the lowest shanten first, then the most copies.

    >>> best = discards("239m55z")[0]
    >>> best.tile, best.shanten, best.copies
    (Tile('9m'), 0, 8)
    """
    hand, rules, solver = full_hand(hand), hand_rules(rules), engine(backend, rules)
    left = copies_left(hand, seen)  # The discard itself does not come back.
    options = []
    for tile in set(hand.tiles):
        rest = hand.discard(tile)
        useful = _with_copies(solver.useful_tiles(rest, rules), left)
        options.append(Discard(tile, solver.shanten(rest, rules), useful))
    return Discards(sorted(options, key=lambda d: (d.shanten, -d.copies, d.tile)))


def copies_left(hand: Hand, seen: TilesLike) -> list[int]:
    left = [4 - held - called for held, called in zip(hand.counts, melded_counts(hand))]
    for tile in as_tiles(() if seen is None else seen):
        left[tile] -= 1
        if left[tile] < 0:
            raise InputError(
                f"a fifth copy of {tile} among the hand and the seen tiles; "
                "list as seen only the tiles outside the hand and its melds"
            )
    return left


def _with_copies(tiles: Iterable[Tile], left: list[int]) -> UsefulTiles:
    return UsefulTiles({tile: left[tile] for tile in tiles})
