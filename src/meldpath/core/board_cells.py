"""What the value in one cell means, and how a grid of such values becomes numbers."""

import operator
import re
import unicodedata
from array import array
from collections.abc import Callable, Sequence
from itertools import chain, count
from typing import Any, NamedTuple

from meldpath.core.errors import InputError, counted, quoted
from meldpath.core.limits import MAX_KIND, MAX_TOKEN, check_shape
from meldpath.core.notation.decoding import NARROW

EMPTY, WALL = 0, -1

_SIGNS = {"": EMPTY, ".": EMPTY, "#": WALL, "NaN": EMPTY, "nan": EMPTY}
_WHOLE = re.compile(r"([-+]?[0-9]+)(\.0*|,00?)?")
_OTHER_NUMBER = re.compile(r"[-+]?[0-9]*\.[0-9]+([eE][-+][0-9]+)?|[-+]?[0-9]+[eE][-+][0-9]+")
_SEVERAL_CELLS = re.compile(r"[-0-9.#]*([\s,;]+[-0-9.#]*)+")
_RANGE = f"a cell is 0 for empty, -1 for a wall, or a kind from 1 to {MAX_KIND:,}"


class Grid(NamedTuple):
    height: int
    width: int
    cells: bytes
    """Row by row, as 32-bit integers."""
    labels: dict[int, str]


def meaning(value: Any) -> int | str:
    """The number that a cell stands for, or its label."""
    if isinstance(value, str):
        if len(value) > MAX_TOKEN:
            raise InputError(f"{quoted(value)} is too long; the limit is {MAX_TOKEN} characters")
        text = value.strip().translate(NARROW)
        if text in _SIGNS:
            return _SIGNS[text]
        if whole := _WHOLE.fullmatch(text):
            return _in_range(int(whole[1]), value)
        if _SEVERAL_CELLS.fullmatch(text):
            raise InputError(
                f"{quoted(value)} looks like several cells; use one separator throughout"
            )
        if not _OTHER_NUMBER.fullmatch(text):
            return unicodedata.normalize("NFC", value.strip())
        value = float(text)
    if value is None or (isinstance(value, float) and value != value):
        return EMPTY
    if isinstance(value, float) and value.is_integer():
        return _in_range(int(value), value)
    try:
        return _in_range(operator.index(value), value)
    except TypeError:
        raise InputError(
            f"{quoted(value)} is neither a whole number nor a label; {_RANGE}"
        ) from None


def _in_range(number: int, value: object) -> int:
    if not WALL <= number <= MAX_KIND:
        raise InputError(f"{quoted(value)} is out of range; {_RANGE}")
    return number


def is_label(text: str) -> bool:
    try:
        return isinstance(meaning(text), str)
    except InputError:
        return False


def pack(rows: Sequence[Sequence[Any]], place: Callable[[int], str]) -> Grid:
    """Numbers a grid of values. `place(i)` names row i in an error.

    Labels take the smallest kinds that no number uses, in order of first appearance.
    """
    height, width = len(rows), len(rows[0]) if rows else 0
    for i, row in enumerate(rows):
        if len(row) != width:
            raise InputError(
                f"{place(i)} has {counted(len(row), 'cell')}, but {place(0)} has {width:,}; "
                "make the rows equally long, with 0 or . for an empty cell"
            )
    check_shape(height, width)
    try:
        cells = array("i", chain.from_iterable(rows))
        if min(cells) >= WALL:
            return Grid(height, width, cells.tobytes(), {})
    except (TypeError, OverflowError):
        pass

    meanings = _meanings(rows, place)
    used = set(meanings.values())
    unused = (kind for kind in count(1) if kind not in used)
    kinds: dict[str, int] = {}
    labels: dict[int, str] = {}
    for value, label in meanings.items():
        if isinstance(label, str):
            # An emoji is one kind in either style, and so is a letter in either width.
            key = re.sub("[\ufe0e\ufe0f]", "", label).translate(NARROW)
            if key not in kinds:
                kinds[key] = next(unused)
                labels[kinds[key]] = label
            meanings[value] = kinds[key]
    numbers: Any = map(meanings.__getitem__, chain.from_iterable(rows))
    return Grid(height, width, array("i", numbers).tobytes(), labels)


def _meanings(rows: Sequence[Sequence[Any]], place: Callable[[int], str]) -> dict[Any, int | str]:
    meanings: dict[Any, int | str] = {}
    for i, row in enumerate(rows):
        try:
            values = [value for value in dict.fromkeys(row) if value not in meanings]
        except TypeError:  # One of them is a list or the like, which `meaning` will name.
            values = list(row)
        for value in values:
            try:
                meanings[value] = meaning(value)
            except InputError as error:
                column = next(
                    j for j, other in enumerate(row, 1) if other is value or other == value
                )
                raise InputError(f"{place(i)}, cell {column}: {error}") from None
    return meanings
