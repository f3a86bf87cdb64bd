"""Reads tiles and hands from the Python values that users hold them in."""

import re
from collections.abc import Iterable, Mapping, Sequence
from itertools import islice
from numbers import Real
from typing import Any, Protocol, SupportsIndex

from meldpath.core.arguments import one_of, whole_number
from meldpath.core.errors import InputError, counted, quoted
from meldpath.core.notation.hand_notations import NOTATIONS, read_hand_text, refuse_unmarked_kan
from meldpath.core.notation.hand_text import RED, Meld, Split, check_length
from meldpath.core.tiles import TILES, Group, Tile, called_meld, number_of, numbers_of

_WHOLE_SET = 4 * len(TILES)
_MOST_COPIES = 255  # What native code has room for. The rules allow fewer.
_COUNTS = r"[\s\[(]*+([0-9]{34}|[0-9]++(?:[\s,;]++[0-9]++){33})[\s,\])]*+"


class Held(Protocol):
    """A Hand, which is built on this module."""

    @property
    def counts(self) -> tuple[int, ...]: ...
    @property
    def melds(self) -> tuple[Group, ...]: ...
    @property
    def reds(self) -> tuple[Tile, ...]: ...


TilesLike = str | Iterable[Tile | str] | Iterable[SupportsIndex] | Held
"""Text, tiles, a mapping from tile to copies, 34 counts, or a Hand."""


def read_hand(value: Any, notation: str | None = None) -> tuple[list[int], list[Group], list[Tile]]:
    """The 34 concealed counts, the melds, and the red fives among the concealed tiles.

    Whether they make a hand is for Hand to say.
    """
    if notation is not None:
        one_of(notation, "notation", NOTATIONS)
    if _are_plain_counts(value):
        return list(value), [], []
    loose, melds = _split(value, notation)
    if notation is None and isinstance(value, str):
        refuse_unmarked_kan(value)
    if isinstance(value, str) and "\n" in value:
        _refuse_several_hands(value, notation)
    counts = [0] * len(TILES)
    for number in loose:
        counts[number % RED] += 1
    reds = [TILES[number - RED] for number in loose if number >= RED]
    return counts, list(map(called_meld, melds)), reds


def _refuse_several_hands(text: str, notation: str | None) -> None:
    lines = [line for line in text.split("\n") if line.strip()]
    try:
        sizes = [len(_split(line, notation)[0]) for line in lines]
    except InputError:
        return
    if len(lines) > 1 and all(size % 3 for size in sizes) and not is_column_of_tiles(sizes):
        raise InputError(
            f"each of these {len(lines)} lines is a hand; "
            "give one at a time, or put the parts of one hand on one line"
        )


def is_column_of_tiles(sizes: list[int]) -> bool:
    """Four or more lone tiles are one hand, though each would be a hand by itself."""
    return len(sizes) >= 4 and max(sizes) == 1


def as_tiles(tiles: TilesLike) -> list[Tile]:
    """Any number of tiles, sorted. Called tiles and red fives are like any others here."""
    loose, melds = _split(tiles, None)
    parts = [loose, *(meld.tiles for meld in melds)]
    return sorted(TILES[number % RED] for part in parts for number in part)


def concealed_reds(hand: Held) -> list[Tile]:
    reds = list(hand.reds)
    for meld in hand.melds:
        for five in meld.reds:
            reds.remove(five)
    return reds


def _are_plain_counts(value: Any) -> bool:
    """The usual spelling in a loop, which needs none of the slower checks below."""
    if type(value) not in (list, tuple, bytes) or len(value) != len(TILES):
        return False
    return set(map(type, value)) == {int} and min(value) >= 0 and max(value) <= _MOST_COPIES


def _split(value: Any, notation: str | None) -> Split:
    if isinstance(value, str):
        check_length(value)
        if counts := re.fullmatch(_COUNTS, value):
            numbers = counts[1] if counts[1].isdecimal() else re.findall("[0-9]+", counts[1])
            return _repeated(zip(TILES, map(int, numbers))), []
        return read_hand_text(value, notation)
    if isinstance(value, Tile):
        return [value.index], []
    if hasattr(value, "ndim"):
        value = _from_array(value)
    if hasattr(value, "counts") and hasattr(value, "melds"):
        melds = [Meld(numbers_of(meld.tiles, meld.reds), meld.concealed) for meld in value.melds]
        return numbers_of(value.tiles, concealed_reds(value)), melds
    if isinstance(value, Mapping):
        return _repeated(value.items()), []
    if not isinstance(value, Iterable):
        raise InputError(f"expected tiles as text or as a list, not {type(value).__name__}")

    items = list(islice(value, _WHOLE_SET + 1))
    if len(items) > _WHOLE_SET:
        raise InputError("the list is longer than a whole set of tiles")
    if isinstance(value, Sequence) and len(items) == len(TILES) and _are_numbers(items):
        return _repeated(zip(TILES, items)), []
    if isinstance(value, bytes | bytearray):
        raise InputError("bytes are read as 34 counts; decode them if they are text")
    return _joined(items, notation)


def _from_array(array: Any) -> list[Any] | dict[Any, Any]:
    """A pandas Series of numbers is read by its labels, unless they only count its rows."""
    if array.ndim != 1:
        raise InputError(f"tiles must have one dimension, not the shape {tuple(array.shape)}")
    items = array[: _WHOLE_SET + 1].tolist()
    if hasattr(array, "keys") and _are_numbers(items):
        labels = list(islice(array.keys(), len(items)))
        if len(set(labels)) < len(labels):
            raise InputError("the Series has a label twice; add up its copies first")
        if labels != list(range(len(items))):
            return dict(zip(labels, items))
    return [item.decode(errors="replace") if isinstance(item, bytes) else item for item in items]


def _are_numbers(items: list[Any]) -> bool:
    return all(isinstance(item, Real) for item in items)


def _repeated(copies: Iterable[tuple[Any, Any]]) -> list[int]:
    """Each tile's number, once for each of its copies."""
    indices = []
    for key, count in copies:
        if not isinstance(key, Tile | str):
            raise InputError(f"the key {quoted(key)} is not a tile; use Tile(index) for an index")
        tile = Tile(key)
        is_float = isinstance(count, Real) and not isinstance(count, SupportsIndex)
        if is_float and float(count).is_integer():
            count = int(count)
        indices += [number_of(key)] * whole_number(count, f"the count of {tile}", 0, _MOST_COPIES)
    return indices


def _joined(items: list[Any], notation: str | None) -> Split:
    loose: list[int] = []
    melds: list[Meld] = []
    for number, item in enumerate(items, 1):
        if not isinstance(item, Tile | str):
            raise InputError(
                f"item {number} of {counted(len(items), 'item')}, {quoted(item)}, is not a tile; "
                "use Tile(index) for an index, or give a list of 34 counts, as for Hand.from_counts"
            )
        more, called = _split(item, notation)
        loose += more
        melds += called
    return loose, melds
