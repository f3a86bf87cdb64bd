"""Numbers a grid of values. What a token means can depend on the others on its board."""

import re
import struct
from collections.abc import Callable, Collection, Iterable, Sequence
from itertools import chain, count, filterfalse
from typing import Any

from meldpath.core.board_cells import EMPTY, WALL, Grid
from meldpath.core.errors import InputError, counted, quoted
from meldpath.core.limits import MAX_KIND, check_shape
from meldpath.core.notation.cell_values import (
    BLANK_WORDS,
    CELL_RANGE,
    Style,
    Token,
    key_of,
    token_of,
)

Rows = Sequence[Sequence[Any]]
Place = Callable[[int], str]
"""Names a row in an error."""

# A tag, a bracket, a bar, a piece of a drawn box or matrix, an escaped line end, or a cell that is
# a rule or an ellipsis.
MARKUP = re.compile(r"</?[A-Za-z][^<>]*>|[][(){}<>|【】\u2500-\u257f⎛-⎭…]|\\n|^([-=._#])\1+$")
_OTHER_MARKS = {EMPTY, *".+*/=~^%&$@!?"}


def pack(rows: Rows, place: Place, style: Style, distinct: Iterable[Any] = ()) -> Grid:
    """Labels take the smallest kinds that no number uses, in order of first appearance.

    A caller that has the `distinct` values, in that order, saves a pass over the cells.
    """
    height, width = len(rows), len(rows[0]) if rows else 0
    for i, row in enumerate(rows):
        if len(row) != width:
            raise InputError(
                f"{place(i)} has {counted(len(row), 'cell')}, but {place(0)} has {width:,}; "
                "make the rows equally long, with 0 or . for an empty cell"
            )
    check_shape(height, width)

    meanings = _meanings(distinct or _distinct(rows), rows, place, style)
    labels: dict[Token, str] = {}  # The first spelling of each.
    for meaning in meanings.values():
        if isinstance(meaning, str):
            labels.setdefault(key_of(meaning), meaning)
    unused = filterfalse(set(meanings.values()).__contains__, count(1))
    kinds = dict(zip(labels, unused))

    packed = {
        value: struct.pack("i", kinds.get(key_of(meaning), meaning))
        for value, meaning in meanings.items()
    }
    cells = b"".join(b"".join(map(packed.__getitem__, row)) for row in rows)
    return Grid(height, width, cells, dict(zip(kinds.values(), labels.values())))


def _distinct(rows: Rows) -> Iterable[Any]:
    try:
        return dict.fromkeys(chain.from_iterable(rows))
    except TypeError:  # One of them is a list or the like, which `_meanings` will name.
        return chain.from_iterable(rows)


def _meanings(values: Iterable[Any], rows: Rows, place: Place, style: Style) -> dict[Any, Token]:
    tokens, meanings = {}, {}
    try:
        for value in values:
            tokens[value] = token_of(value)
        numeric = among_numbers(tokens.values(), style)
        # Beside another mark for an empty cell, or beside other symbols, a dash may be a tile.
        are_marks_taken = not _OTHER_MARKS.isdisjoint(tokens.values()) and not numeric
        for value, token in tokens.items():
            meanings[value] = _meaning(token, style, numeric, are_marks_taken)
        return meanings
    except InputError as error:
        cause = str(error)
    except TypeError:
        cause = f"{quoted(value)} is a {type(value).__name__}, not a number or a label"
    cells = ((i, j, cell) for i, row in enumerate(rows) for j, cell in enumerate(row, 1))
    row, column = next((i, j) for i, j, cell in cells if cell is value)
    raise InputError(f"{place(row)}, cell {column}: {cause}")


def among_numbers(tokens: Collection[Token], style: Style) -> bool:
    """Whether a board has a number, and no word.

    Markup beside numbered tiles is no word. With only 0 beside it, <b> is one.
    """
    texts = {key_of(token) for token in tokens} - style.signs.keys() - style.alike.keys()
    words = {text for text in texts if isinstance(text, str)} - BLANK_WORDS
    marked_up = set(filter(MARKUP.search, words))

    numbers = [token for token in tokens if isinstance(token, int)]
    wrapped_numbers = any(_is_numbers(MARKUP.sub(" ", word)) for word in marked_up)
    if wrapped_numbers or any(number > 0 for number in numbers):
        return words == marked_up
    return bool(numbers) and not words


def _is_numbers(text: str) -> bool:
    return bool(re.search(r"\d", text)) and not re.search(r"[^\W\d]", text)


def _meaning(token: Token, style: Style, numeric: bool, are_marks_taken: bool) -> Token:
    """EMPTY, WALL, a kind, or a label."""
    key = key_of(token)
    if key in style.signs:
        return style.signs[key]
    if key in style.alike:
        token = style.alike[key]
    elif numeric and key in style.blank_words:
        return EMPTY
    elif key in style.blank_among_words:
        if are_marks_taken:
            raise InputError(
                f"{quoted(token)} may be an empty cell or a tile; "
                f'name the one mark for an empty cell, as in empty="{key}" or empty="." (--empty)'
            )
        return EMPTY
    elif numeric and isinstance(key, str) and MARKUP.search(key) and not style.allows_markup:
        raise InputError(
            f"{quoted(token)} is markup, and among numbers that is never a tile; "
            "remove it, or name it as the mark for empty or wall"
        )

    if token in (EMPTY, WALL):  # Another mark has freed it to be a tile, but it cannot be a kind.
        return str(token)
    if isinstance(token, int) and not 0 < token <= MAX_KIND:
        raise InputError(f"{quoted(token)} is out of range; {CELL_RANGE}")
    return token
