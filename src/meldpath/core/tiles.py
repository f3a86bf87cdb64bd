"""The 34 kinds of mahjong tile, and the groups that they form."""

import operator
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cache
from itertools import permutations
from typing import Any, Literal, SupportsIndex, TypeVar

from meldpath.core.arguments import whole_number
from meldpath.core.errors import InputError, quoted
from meldpath.core.notation.hand_text import RED, WRITERS, Meld, read_tiles

T = TypeVar("T")


def number_of(tile: "int | str | Tile") -> int:
    """A tile's index, with RED added if it is spelled as a red five."""
    if not isinstance(tile, str):
        return Tile(tile).index
    loose, melds = read_tiles(tile)
    if len(loose) != 1 or melds:
        raise InputError(f"{quoted(tile)} is not one tile")
    return loose[0]


@dataclass(frozen=True, order=True, slots=True, init=False, repr=False)
class Tile:
    """One of the 34 kinds of tile. A red five is of the same kind as any other five.

    Parameters
    ----------
    tile : int, text or Tile
        An index from 0 to 33, in the order 1-9m, 1-9p, 1-9s, 1-7z; or any spelling of one tile.

    Examples
    --------
    >>> Tile("五筒"), Tile(13).index, str(Tile(33))
    (Tile('5p'), 13, '7z')
    """

    index: int

    def __init__(self, tile: "int | str | Tile") -> None:
        if isinstance(tile, str):
            tile = number_of(tile) % RED
        object.__setattr__(self, "index", whole_number(tile, "a tile's index", 0, 33))

    @property
    def suit(self) -> str:
        """One of m (characters), p (circles), s (bamboos) and z (honours)."""
        return "mpsz"[self.index // 9]

    @property
    def rank(self) -> int:
        """The number within the suit, from 1."""
        return self.index % 9 + 1

    def __hash__(self) -> int:
        return self.index

    def __index__(self) -> int:
        return self.index

    def __str__(self) -> str:
        return f"{self.rank}{self.suit}"

    def __repr__(self) -> str:
        return f"Tile('{self}')"


TILES = tuple(map(Tile, range(34)))
HONOURS = tuple(tile for tile in TILES if tile.suit == "z")
ORPHANS = tuple(tile for tile in TILES if tile.suit == "z" or tile.rank in (1, 9))
CHOW_STARTS = tuple(tile for tile in TILES if tile.suit != "z" and tile.rank <= 7)


class ByTile(dict[Tile, T]):
    """A dict from tiles that also answers to their text, as in `model.pung["1m"]`."""

    def __missing__(self, key: Tile | str | int) -> T:
        if isinstance(key, Tile):
            raise KeyError(key)
        return self[Tile(key)]

    def __contains__(self, key: object) -> bool:
        return super().__contains__(_as_key(key))

    def get(self, key: object, default: Any = None) -> Any:
        return super().get(_as_key(key), default)


def _as_key(key: Any) -> Any:
    """The tile that a key names. A key that names none is left to be not found."""
    try:
        return key if isinstance(key, Tile) else Tile(key)
    except InputError:
        return key


def spell(tiles: Iterable[Tile], style: str = "compact", reds: Iterable[Tile] = ()) -> str:
    return WRITERS[style](numbers_of(tiles, reds))


def numbers_of(tiles: Iterable[Tile], reds: Iterable[Tile]) -> list[int]:
    """The tiles as the readers and writers number them. Of several fives, the first are red."""
    numbers = [tile.index for tile in tiles]
    for five in reds:
        numbers[numbers.index(five.index)] += RED
    return numbers


def mask_of(tiles: Iterable[SupportsIndex]) -> int:
    """Bit i is set for the tile of index i."""
    return sum(1 << index for index in set(map(operator.index, tiles)))


def tiles_of_mask(mask: int) -> tuple[Tile, ...]:
    return tuple(tile for tile in TILES if mask >> tile.index & 1)


GroupKind = Literal["chow", "pung", "kan", "pair", "single", "knit"]
_OFFSETS = {
    "chow": (0, 1, 2),
    "pung": (0, 0, 0),
    "kan": (0, 0, 0, 0),
    "pair": (0, 0),
    "single": (0,),
    "knit": (0, 3, 6),
}
_PLACES = {"knit": 0, "pair": 2}  # In a reading. The other kinds come between.


@dataclass(frozen=True, slots=True, repr=False)
class Group:
    """A meld, a pair, a single tile, or one suit's part of a knit.

    Parameters
    ----------
    kind : "chow", "pung", "kan", "pair", "single" or "knit"
    tile : Tile
        The lowest of its tiles.
    called : bool, optional
        Whether it is one of a hand's `melds`, set aside from the concealed tiles.
    concealed : bool, optional
        Whether it is a kan that was set aside with no other player's tile. Equality ignores it.
    reds : tuple of Tile, optional
        One for each red five in it. Equality ignores them.

    Examples
    --------
    >>> Group("chow", Tile("3p"), called=True)
    <chow [345p]>
    """

    kind: GroupKind
    tile: Tile
    called: bool = False
    concealed: bool = field(default=False, compare=False)
    reds: tuple[Tile, ...] = field(default=(), compare=False)

    @property
    def tiles(self) -> tuple[Tile, ...]:
        """Its tiles, in order."""
        return tuple(TILES[index] for index in _indices(self.kind, self.tile.index))

    def __lt__(self, other: "Group") -> bool:
        return group_order(self) < group_order(other)

    def __str__(self) -> str:
        return spell_group(self)

    def __repr__(self) -> str:
        return f"<{self.kind} {self}>"


def _restore(group: Group, state: list[Any]) -> None:
    """A group that was pickled with its first three fields alone gets the others' defaults."""
    Group.__init__(group, *state)


# Set afterwards, since early releases of Python 3.11 replace one that the class defines.
Group.__setstate__ = _restore  # type: ignore[attr-defined]


def spell_group(group: Group, style: str = "compact") -> str:
    text = spell(group.tiles, style, group.reds)
    if group.concealed:
        return f"{{{text}}}"
    return f"[{text}]" if group.called else text


def group_order(group: Group) -> tuple[bool, int, tuple[int, ...]]:
    """A knit comes first, then concealed melds, pairs and called melds; each sort by its tiles."""
    return group.called, _PLACES.get(group.kind, 1), _indices(group.kind, group.tile.index)


@cache
def _indices(kind: GroupKind, lowest: int) -> tuple[int, ...]:
    return tuple(lowest + offset for offset in _OFFSETS[kind])


# A knit is 147, 258 and 369, each from a different suit. There are six.
KNITS = tuple(
    tuple(Group("knit", TILES[9 * suit + start]) for suit, start in enumerate(starts))
    for starts in permutations(range(3))
)


def called_meld(meld: Meld) -> Group:
    tiles = tuple(sorted(TILES[number % RED] for number in meld.tiles))
    reds = tuple(TILES[number - RED] for number in meld.tiles if number >= RED)
    are_alike = len(set(tiles)) == 1
    if are_alike and len(tiles) == 4:
        return Group("kan", tiles[0], called=True, concealed=meld.concealed, reds=reds)
    if meld.concealed:
        raise InputError(f"{{{spell(tiles)}}} is not a kan; a concealed kan is four of one tile")
    if are_alike and len(tiles) == 3:
        return Group("pung", tiles[0], called=True, reds=reds)
    if tiles and tiles[0] in CHOW_STARTS and tiles == Group("chow", tiles[0]).tiles:
        return Group("chow", tiles[0], called=True, reds=reds)
    raise InputError(
        f"[{spell(tiles)}] is not a chow, a pung or a kan; give each called meld its own brackets"
    )
