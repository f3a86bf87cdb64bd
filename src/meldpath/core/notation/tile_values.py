"""Reads tiles and hands from the Python values that users hold them in."""

from collections.abc import Iterable

from meldpath.core.errors import InputError, quoted
from meldpath.core.notation.hand_text import read_tiles
from meldpath.core.tiles import TILES, Group, Tile, called_meld

TilesLike = str | Iterable[Tile | str]


def read_hand(value: TilesLike, notation: str | None = None) -> tuple[list[int], list[Group]]:
    """The 34 concealed counts and the called melds. Whether they make a hand is for Hand to say."""
    loose, melds = split_tiles(value)
    return [loose.count(index) for index in range(34)], list(map(called_meld, melds))


def split_tiles(tiles: TilesLike | Tile) -> tuple[list[int], list[list[int]]]:
    """The indices of the loose tiles and of the bracketed ones, from text or a list."""
    if isinstance(tiles, str):
        return read_tiles(tiles)
    if isinstance(tiles, Tile):
        return [tiles.index], []
    if not isinstance(tiles, Iterable):
        raise InputError(f"expected tiles as text or as a list, not {type(tiles).__name__}")
    loose: list[int] = []
    melds: list[list[int]] = []
    for number, item in enumerate(tiles, 1):
        if not isinstance(item, Tile | str):
            raise InputError(
                f"item {number} of the list, {quoted(item)}, is not a tile; "
                "use Tile(index) for an index, or Hand.from_counts for 34 counts"
            )
        if number > 4 * len(TILES):
            raise InputError("the list is longer than a whole set of tiles")
        more, called = split_tiles(item)
        loose += more
        melds += called
    return loose, melds


def as_tiles(tiles: TilesLike) -> list[Tile]:
    """Any number of tiles, sorted. Brackets mean nothing here."""
    loose, melds = split_tiles(tiles)
    return sorted(TILES[index] for part in [loose, *melds] for index in part)
