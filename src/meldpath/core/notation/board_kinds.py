"""Numbers a grid of values. What a token means can depend on the others on its board."""

import re
from array import array
from collections.abc import Callable, Collection, Sequence
from itertools import chain, count
from typing import Any

from meldpath.core.board_cells import EMPTY, WALL, Grid
from meldpath.core.errors import InputError, counted, quoted
from meldpath.core.limits import MAX_KIND, check_shape
from meldpath.core.notation.cell_values import (
    BLANK_WORDS,
    CELL_RANGE,
    Marks,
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
_SYMBOLS = frozenset("+*/=~^%&$@!?")


def pack(rows: Rows, place: Place, marks: Marks) -> Grid:
    """Labels take the smallest kinds that no number uses, in order of first appearance."""
    height, width = len(rows), len(rows[0]) if rows else 0
    for i, row in enumerate(rows):
        if len(row) != width:
            raise InputError(
                f"{place(i)} has {counted(len(row), 'cell')}, but {place(0)} has {width:,}; "
                "make the rows equally long, with 0 or . for an empty cell"
            )
    check_shape(height, width)

    tokens = _tokens(_distinct(rows), rows, place)
    numeric = among_numbers(tokens.values(), marks)
    # Beside another mark for an empty cell, or beside other symbols, a dash may be a tile.
    are_marks_taken = not numeric and any(
        token in (EMPTY, ".") or token in _SYMBOLS for token in tokens.values()
    )
    meanings = {}
    for value, token in tokens.items():
        try:
            meanings[value] = _meaning(token, marks, numeric, are_marks_taken)
        except InputError as error:
            raise InputError(f"{_first_place(value, rows, place)}: {error}") from None

    kinds, labels = _numbered(meanings)
    cells = array("i", map(kinds.__getitem__, chain.from_iterable(rows)))
    return Grid(height, width, cells.tobytes(), labels)


def among_numbers(tokens: Collection[Token], marks: Marks) -> bool:
    """Whether a board has a number, and no word.

    Markup beside numbered tiles is no word. With only 0 beside it, <b> is one.
    """
    texts = {key_of(token) for token in tokens} - marks.signs.keys() - marks.alike.keys()
    words = {text for text in texts if isinstance(text, str)} - BLANK_WORDS
    marked_up = set(filter(MARKUP.search, words))

    numbers = [token for token in tokens if isinstance(token, int)]
    wrapped_numbers = any(_is_numbers(MARKUP.sub(" ", word)) for word in marked_up)
    if wrapped_numbers or any(number > 0 for number in numbers):
        return words == marked_up
    return bool(numbers) and not words


def _is_numbers(text: str) -> bool:
    return bool(re.search(r"\d", text)) and not re.search(r"[^\W\d]", text)


def _meaning(token: Token, marks: Marks, numeric: bool, are_marks_taken: bool) -> Token:
    """EMPTY, WALL, a kind, or a label."""
    key = key_of(token)
    if key in marks.signs:
        return marks.signs[key]
    if key in marks.alike:
        token = marks.alike[key]
    elif numeric and key in marks.blank_words:
        return EMPTY
    elif key in marks.blank_among_words:
        if are_marks_taken:
            raise InputError(
                f"{quoted(token)} may be an empty cell or a tile; "
                f'name the one mark for an empty cell, as in empty="{key}" or empty="." (--empty)'
            )
        return EMPTY
    elif numeric and isinstance(key, str) and MARKUP.search(key) and not marks.allows_markup:
        raise InputError(
            f"{quoted(token)} is markup, and among numbers that is never a tile; "
            "remove it, or name it as the mark for empty or wall"
        )

    if token in (EMPTY, WALL):  # Another mark has freed it to be a tile, but it cannot be a kind.
        return str(token)
    if isinstance(token, int) and not 0 < token <= MAX_KIND:
        raise InputError(f"{quoted(token)} is out of range; {CELL_RANGE}")
    return token


def _numbered(meanings: dict[Any, Token]) -> tuple[dict[Any, int], dict[int, str]]:
    """The kind of each value, and the label of each kind that has one."""
    used = set(meanings.values())
    unused = (kind for kind in count(1) if kind not in used)
    kind_of_key: dict[Token, int] = {}
    kinds, labels = {}, {}
    for value, meaning in meanings.items():
        if isinstance(meaning, int):
            kinds[value] = meaning
            continue
        key = key_of(meaning)
        if key not in kind_of_key:
            kind_of_key[key] = next(unused)
            labels[kind_of_key[key]] = meaning
        kinds[value] = kind_of_key[key]
    return kinds, labels


def _distinct(rows: Rows) -> list[Any]:
    """The values, in order of first appearance."""
    try:
        return list(dict.fromkeys(chain.from_iterable(rows)))
    except TypeError:  # One of them is a list or the like, which `_tokens` will name.
        return list(chain.from_iterable(rows))


def _tokens(values: list[Any], rows: Rows, place: Place) -> dict[Any, Token]:
    tokens = {}
    for value in values:
        try:
            tokens[value] = token_of(value)
        except InputError as error:
            raise InputError(f"{_first_place(value, rows, place)}: {error}") from None
        except TypeError:
            cause = f"{quoted(value)} is a {type(value).__name__}, not a number or a label"
            raise InputError(f"{_first_place(value, rows, place)}: {cause}") from None
    return tokens


def _first_place(value: Any, rows: Rows, place: Place) -> str:
    return next(
        f"{place(i)}, cell {column}"
        for i, row in enumerate(rows)
        for column, other in enumerate(row, 1)
        if other is value
    )
