"""Finds what separates the cells of a typed or saved board, and cuts its lines there."""

import csv
import re
from sys import intern
from typing import NamedTuple

from meldpath.core.errors import InputError
from meldpath.core.limits import MAX_CELLS, MAX_LINE, MAX_SIDE

SPACES, CHARACTERS = " ", ""
WHOLE_LINES = "\x1f"  # A separator that no text holds.

# In order of precedence. A space counts only between two cells, not beside another separator.
_SEPARATORS = {
    ";": re.compile("[;；]"),
    ",": re.compile("[,，、]"),
    "\t": re.compile(r"\S *\t\s*\S"),
    SPACES: re.compile(r"[^\s,，、;；] +[^\s,，、;；]"),
}
_QUOTED = re.compile(r'(?<![^\s,，、;；])"(?:[^"]|"")*+"(?![^\s,，、;；])')
_TOO_LARGE = (
    f"the board is too large; the limits are {MAX_CELLS:,} cells and {MAX_SIDE:,} on a side"
)


class Line(NamedTuple):
    number: int
    text: str
    cells: list[str]


def numbered_lines(text: str) -> list[tuple[int, str]]:
    if text.count("\n") > 2 * MAX_SIDE + 100:
        raise InputError(_TOO_LARGE)
    return [(n, line) for n, line in enumerate(text.split("\n"), 1) if line.strip(" ")]


def separator_of(lines: list[str]) -> str:
    """The last line decides, because a title above it may hold anything."""
    sample = [_QUOTED.sub("q", line[:10_000]) for line in lines[-50:] if line.strip()]
    found = [mark for mark, pattern in _SEPARATORS.items() if sample and pattern.search(sample[-1])]
    if found:
        return max(found, key=lambda mark: sum(bool(_SEPARATORS[mark].search(s)) for s in sample))
    if all("\t" in line for line in lines[-2:]):
        return "\t"  # A spreadsheet's last row, with one cell filled.
    return "," if re.fullmatch(r'\s*".*"\s*', lines[-1]) else CHARACTERS


def cut(lines: list[tuple[int, str]], separator: str) -> list[Line]:
    table, total = [], 0
    for number, text in lines:
        try:
            if len(text) > (MAX_LINE if separator else 16 * MAX_SIDE):
                raise InputError(_TOO_LARGE)
            cells = _cells(text, separator)
            total += len(cells)
            if len(cells) > MAX_SIDE + 1 or total > MAX_CELLS + 3 * MAX_SIDE:
                raise InputError(_TOO_LARGE)
        except (InputError, csv.Error) as error:
            raise InputError(f"line {number}: {error}") from None
        table.append(Line(number, text, list(map(intern, cells))))
    # White space alone is a blank line, unless it is the tabs of a whole row of empty cells.
    widths = {len(line.cells) for line in table if line.text.strip()}
    return [
        line
        for line in table
        if line.text.strip() or (separator == "\t" and (not widths or len(line.cells) in widths))
    ]


def _cells(text: str, separator: str) -> list[str]:
    if separator == CHARACTERS:
        if text.isascii():
            return list(text.strip()[: MAX_SIDE + 2])
        import regex

        return list(regex.findall(r"\X", text.strip()))
    if not text.isascii() and separator in ",;":
        text = re.sub(
            f"({_QUOTED.pattern})|{_SEPARATORS[separator].pattern}",
            lambda m: m[1] or separator,
            text,
        )
    if separator == SPACES:
        text = text.strip().replace("\t", " ")
    if '"' in text and _QUOTED.search(text):
        cells = next(csv.reader([text], delimiter=separator, skipinitialspace=True))
    else:
        cells = text.split(None if separator == SPACES else separator, MAX_SIDE + 1)
    return cells if separator == SPACES else list(map(str.strip, cells))
