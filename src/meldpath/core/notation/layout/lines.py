"""Finds what separates the cells of a typed or saved board, and cuts its lines there."""

import csv
import re
from sys import intern
from typing import NamedTuple

from meldpath.core.errors import InputError
from meldpath.core.limits import MAX_CELLS, MAX_LINE, MAX_SIDE

SPACES, CHARACTERS, BARS = " ", "", "|"
WHOLE_LINES = "\x1f"  # A separator that no text holds.
TOO_LARGE = f"the board is too large; the limits are {MAX_CELLS:,} cells and {MAX_SIDE:,} on a side"

# In order of precedence. A space counts only between two cells, not beside another separator.
_SEPARATORS = {
    ";": re.compile("[;；]"),
    ",": re.compile("[,，、]"),
    "\t": re.compile(r"\S *\t\s*\S"),
    SPACES: re.compile(r"[^\s,，、;；] +[^\s,，、;；]"),
}
_QUOTED = re.compile(r'(?<![^\s,，、;；|])"(?:[^"]|"")*+"(?![^\s,，、;；|])')
_SAMPLE_LINES, _SAMPLE_CHARACTERS = 50, 10_000
_LONGEST_EMOJI = 16  # In code points.


class Line(NamedTuple):
    number: int
    text: str
    cells: list[str]


def separator_of(lines: list[str]) -> str:
    """The last line decides, because a title above it may hold anything.

    If it holds several separators, the one on the most lines wins.
    """
    if not lines:
        return CHARACTERS
    sample = [
        _unquoted(line[:_SAMPLE_CHARACTERS]) for line in lines[-_SAMPLE_LINES:] if line.strip()
    ]

    def lines_with(separator: str) -> int:
        return sum(1 for line in sample if _SEPARATORS[separator].search(line))

    last = sample[-1] if sample else ""
    found = [separator for separator, pattern in _SEPARATORS.items() if pattern.search(last)]
    if found:
        return max(found, key=lines_with)
    if all("\t" in line for line in lines[-2:]):
        return "\t"  # A spreadsheet's last row, with one cell filled.
    if re.fullmatch(r'\s*".*"\s*', lines[-1]):
        return ","  # One column, in quotes.
    return CHARACTERS


def _unquoted(line: str) -> str:
    return _QUOTED.sub("q", line) if '"' in line else line


def cut(lines: list[tuple[int, str]], separator: str) -> list[Line]:
    longest = _LONGEST_EMOJI * MAX_SIDE if separator == CHARACTERS else MAX_LINE
    table, total = [], 0
    for number, text in lines:
        if len(text) > longest:
            raise InputError(f"line {number}: {TOO_LARGE}")
        try:
            cells = _characters(text) if separator == CHARACTERS else _cells(text, separator)
        except csv.Error as error:
            raise InputError(f"line {number}: {error}") from None
        total += len(cells)
        # A header and an index may yet be dropped.
        if len(cells) > MAX_SIDE + 1 or total > MAX_CELLS + 3 * MAX_SIDE:
            raise InputError(f"line {number}: {TOO_LARGE}")
        table.append(Line(number, text, list(map(intern, cells))))
    if separator == BARS:
        return table

    widths = {len(line.cells) for line in table if line.text.strip()}

    def is_row_of_tabs(line: Line) -> bool:
        return separator == "\t" and (not widths or len(line.cells) in widths)

    return [line for line in table if line.text.strip() or is_row_of_tabs(line)]


def _characters(text: str) -> list[str]:
    if text.isascii():
        return list(text.strip()[: MAX_SIDE + 2])
    import regex

    return list(regex.findall(r"\X", text.strip()))


def _cells(text: str, separator: str) -> list[str]:
    if separator in (",", ";") and not text.isascii():
        quoted_or_wide = f"({_QUOTED.pattern})|{_SEPARATORS[separator].pattern}"
        text = re.sub(quoted_or_wide, lambda match: match[1] or separator, text)
    if separator == SPACES:
        text = text.strip().replace("\t", " ")
    if '"' in text and _QUOTED.search(text):
        cells = next(csv.reader([text], delimiter=separator, skipinitialspace=True))
    else:
        cells = text.split(None if separator == SPACES else separator, MAX_SIDE + 1)
    return cells if separator == SPACES else list(map(str.strip, cells))
