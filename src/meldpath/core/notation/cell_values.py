"""What the value in one cell stands for: a number, a label, an empty cell or a wall."""

import operator
import re
import sys
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from meldpath.core.board_cells import EMPTY, WALL
from meldpath.core.errors import InputError, quoted
from meldpath.core.limits import MAX_KIND, MAX_TOKEN
from meldpath.core.notation.decoding import NARROW, tidy, to_text
from meldpath.core.tiles import Tile

Token = int | str
"""A cell's whole number or its text. A cell that holds nothing is the empty text."""

CELL_RANGE = f"a cell is 0 for empty, -1 for a wall, or a kind from 1 to {MAX_KIND:,}"

# These are empty, unless the user names another mark. Among words, nan is the south wind.
BLANK_WORDS = frozenset(["nan", "None", "null", "NULL", "NA", "N/A", "#N/A", "-", "_", "·"])

_NOTHING = "", "NaN", "<NA>"
_WHOLE = re.compile(r"([-+]?[0-9]+)(\.0*|,00?)?")
_OTHER_NUMBER = re.compile(r"[-+]?[0-9]*\.[0-9]+([eE][-+][0-9]+)?|[-+]?[0-9]+[eE][-+][0-9]+")
_SEVERAL_CELLS = re.compile(r"[-0-9.#]*+(?:[\s,;]++[-0-9.#]*+)++")


def token_of(value: Any) -> Token:
    """
    >>> token_of("2.0"), token_of(None), token_of(" cat "), token_of(Tile(0))
    (2, '', 'cat', '1m')
    """
    if isinstance(value, str):
        return _token_of_text(str(value))
    if getattr(value, "shape", None) == () and getattr(value.dtype, "kind", "") in tuple("biuf"):
        value = value.item()  # A number of numpy's.
    if isinstance(value, bytes):
        return _token_of_text(to_text(value))
    if isinstance(value, Tile):
        return str(value)
    is_nan = isinstance(value, float) and value != value
    if is_nan or value is None or value is getattr(sys.modules.get("pandas"), "NA", None):
        return ""
    if isinstance(value, float) and value.is_integer():
        return int(value)
    try:
        return int(operator.index(value))
    except TypeError:
        cause = f"{quoted(value)} is neither a whole number nor a label"
        raise InputError(f"{cause}; {CELL_RANGE}") from None


def _token_of_text(text: str) -> Token:
    if len(text) > MAX_TOKEN:
        raise InputError(f"{quoted(text)} is too long; the limit is {MAX_TOKEN} characters")
    if text.isdecimal() and text.isascii():
        return int(text)
    text = tidy(text)  # So a cell in a list is what it would be in a file.
    narrow = text.strip().translate(NARROW)
    if narrow in _NOTHING:
        return ""
    if whole := _WHOLE.fullmatch(narrow):
        return int(whole[1])
    if _OTHER_NUMBER.fullmatch(narrow):
        return token_of(float(narrow))
    if _SEVERAL_CELLS.fullmatch(narrow):
        raise InputError(f"{quoted(text)} looks like several cells; use one separator throughout")
    return unicodedata.normalize("NFC", text.strip())


def key_of(token: Token) -> Token:
    """What two tokens share if they are one kind: an emoji in either style, or either width."""
    if isinstance(token, int) or token.isascii():
        return token
    return re.sub("[\ufe0e\ufe0f]", "", token).translate(NARROW)


class Size(NamedTuple):
    height: int
    width: int

    def __str__(self) -> str:
        return f"{self.height}x{self.width}"


@dataclass(frozen=True)
class Style:
    """What is known of how one board is written. Its tokens are named by `key_of`."""

    signs: dict[Token, int]
    """The tokens for EMPTY and WALL."""
    alike: dict[Token, Token]
    """For each token that shares a kind, the one that stands for that kind."""
    blank_words: frozenset[str]
    """Those that are empty on a board of numbers."""
    blank_among_words: frozenset[str]
    allows_markup: bool = False
    """Among numbers. Only in stored text, since one release wrote such labels."""
    header: bool | None = None
    index: bool | None = None
    """Whether to drop the first row and the first column. None if the user has not said."""
    size: Size | None = None
    """What a size line with an x says."""

    def is_sign(self, text: str) -> bool:
        return key_if_any(text) in self.signs

    def is_label(self, text: str) -> bool:
        key = key_if_any(text)
        return isinstance(key, str) and key not in self.signs


def key_if_any(text: str) -> Token | None:
    try:
        return key_of(token_of(text))
    except InputError:
        return None


_SIGNS: dict[Token, int] = {"": EMPTY, 0: EMPTY, ".": EMPTY, -1: WALL, "#": WALL}
USUAL = Style(_SIGNS, {}, BLANK_WORDS, BLANK_WORDS - {"nan"})


def style_for(empty: Any, wall: Any, alike: Any, header: Any, index: Any) -> Style:
    """From the arguments of `Board`, in which `...` stands for the usual marks."""
    is_usual = empty is ... and wall is ... and isinstance(alike, tuple | list) and not alike
    style = USUAL if is_usual else _with_marks(empty, wall, alike)
    if header is None and index is None:
        return style
    for name, given in ("header", header), ("index", index):
        if not isinstance(given, bool | None):  # pandas' header=0 drops a row, so 0 is not False.
            raise InputError(f"{name} must be True, False or None, not {quoted(given)}")
    return replace(style, header=header, index=index)


def _with_marks(empty: Any, wall: Any, alike: Any) -> Style:
    usual: dict[Token, int] = {"": EMPTY}
    named: dict[Token, int] = {}
    for name, mark, sign in ("empty", empty, EMPTY), ("wall", wall, WALL):
        if mark is ...:
            usual |= {key: sign for key in _SIGNS if _SIGNS[key] == sign}
        elif mark is not None:
            key = key_of(_argument(mark, f"{name} must be one mark"))
            if named.setdefault(key, sign) != sign:
                raise InputError(f"{quoted(mark)} cannot mark both an empty cell and a wall")
    signs = usual | named
    blank_words = BLANK_WORDS if empty is ... else frozenset()
    return Style(signs, _shared_kinds(alike, signs), blank_words, blank_words - {"nan"})


def _shared_kinds(alike: Any, signs: dict[Token, int]) -> dict[Token, Token]:
    need = 'alike must be lists of labels, such as [["rose", "lily"]]'
    standing_for: dict[Token, Token] = {}
    for labels in _listed(() if alike is None else alike, need):
        tokens = [_argument(label, need) for label in _listed(labels, need)]
        for token in tokens:
            if key_of(token) in signs:
                raise InputError(f"alike: {quoted(token)} marks an empty cell or a wall")
            if standing_for.setdefault(key_of(token), tokens[0]) != tokens[0]:
                raise InputError(f"alike: {quoted(token)} is in two lists; make them one")
    return standing_for


def _listed(values: Any, need: str) -> Iterable[Any]:
    if isinstance(values, str | bytes | dict) or not isinstance(values, Iterable):
        raise InputError(f"{need}, not {quoted(values)}")
    return values


def _argument(value: Any, need: str) -> Token:
    try:
        return token_of(value)
    except InputError:
        raise InputError(f"{need}, not {quoted(value)}") from None
