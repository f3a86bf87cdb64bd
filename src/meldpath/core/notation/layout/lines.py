"""Cuts the lines of a typed or saved board into cells."""

import csv
import re
from collections import Counter
from itertools import islice
from sys import intern

from meldpath.core.errors import InputError
from meldpath.core.limits import MAX_LINE, MAX_SIDE
from meldpath.core.notation.cell_values import Size, Style
from meldpath.core.notation.layout.table import (
    BARS,
    CHARACTERS,
    SPACES,
    TOO_LARGE,
    WORD,
    Line,
    Table,
    cut_by,
)

# A line is parted by the first of these that it holds.
_SEPARATORS = {
    BARS: re.compile("[|│┃║｜]"),
    ";": re.compile("[;；]"),
    ",": re.compile("[,，、]"),
    "\t": re.compile(r"\S *+\t\s*+\S|^(?=.*\t)\s*+\S*+\s*+$"),
    SPACES: re.compile(r"\S ++\S"),
}
_QUOTED = re.compile(r'(?<![^\s,，、;；|])"(?:[^"]|"")*+"(?![^\s,，、;；|])')
_STROKE = re.compile(r"--|==|__|\*\*|###|[+:]-|[─━═]")
_SAMPLE = 50  # Lines at each end, which decide the separator and the width.


def read_lines(lines: list[tuple[int, str]], style: Style) -> Table:
    """The rows are the lines with the commonest separator and width. The others are remarks."""
    separators = [name for name in _SEPARATORS if name != BARS or BARS not in style.signs]
    separator, width = _commonest_form([text for _, text in lines], separators, style.size)
    if separator == CHARACTERS and style.size and style.size.width == 1:
        separator, width = ",", 1

    table = Table([], style, separator)
    for line in cut([(number, text) for number, text in lines if text], separator):
        if separator == CHARACTERS:
            is_row = " " not in line.cells
        else:
            is_row = not is_rule(line.text) or all(map(style.is_sign, line.cells))
        if is_row and len(line.cells) == width:
            table.rows.append(line)
        else:
            table.remarks.append(line)
    if not (table.rows and width):
        raise InputError("the board is empty; give rows of cells, such as 1 0 1")
    length = len(table.rows[0].text)  # So many spaces may be a row of empty cells.
    table.remarks = [
        line for line in table.remarks if line.text.strip() or line.text == " " * length
    ]

    # A drawn table has a bar on each side, and pads its blank cells. A saved one does neither.
    has_frame = separator == BARS and width > 2 and not any(table.column(0) + table.column(-1))
    if has_frame and not any(re.search(r"\|\||^ \|.*\| $", row.text) for row in table.rows):
        table.keep_columns(slice(1, -1))
        if width == 3 and not all(re.fullmatch(r"\s*. +\S* +.\s*", row.text) for row in table.rows):
            inside = [
                (n, _SEPARATORS[BARS].sub(" ", text)) for n, text in lines if not is_rule(text)
            ]
            return read_lines(inside, style)  # Something else parts the cells.
    return table


def is_rule(text: str) -> bool:
    return bool(re.fullmatch(r"[-=_+*#:|\s\u2500-\u257f]+", text) and _STROKE.search(text))


def _commonest_form(texts: list[str], separators: list[str], size: Size | None) -> tuple[str, int]:
    """A tie goes to a lone line with no word, then to the one nearest the middle, or the later."""
    texts = [text for text in texts if text.strip(" ")]
    texts = texts if len(texts) <= 2 * _SAMPLE else texts[:_SAMPLE] + texts[-_SAMPLE:]
    texts = [text for text in texts if not re.match(r"\s*# ?[^\W\d]{2}", text)] or texts
    forms = []
    for text in texts:
        unquoted = _QUOTED.sub("q", text[:10_000])
        separator = next((s for s in separators if _SEPARATORS[s].search(unquoted)), CHARACTERS)
        if unquoted.strip() == "q" != text.strip():  # One column, in quotes.
            separator = ","
        forms.append((separator, len(_cells(text, separator))))
    lines_with = Counter(forms)

    def rank(at: int) -> tuple[bool, int, bool, int, int]:
        count, width = lines_with[forms[at]], forms[at][1]
        is_lone_row = count == 1 and (size == (1, width) or not WORD.search(texts[at][:1000]))
        return not is_rule(texts[at]), count, is_lone_row, -abs(2 * at + 1 - len(texts)), at

    return forms[max(range(len(texts)), key=rank)] if texts else (SPACES, 0)


def cut(lines: list[tuple[int, str]], separator: str) -> list[Line]:
    return cut_by(lambda text: _cells(text, separator), lines)


def _cells(text: str, separator: str) -> list[str]:
    if len(text) > MAX_LINE:
        raise InputError(TOO_LARGE)
    if separator == CHARACTERS:
        return _characters(text.strip())
    if separator == SPACES:
        text = text.strip().replace("\t", " ")
    elif separator != "\t" and not text.isascii():  # It has other spellings.
        quoted_or_separator = f"({_QUOTED.pattern})|{_SEPARATORS[separator].pattern}"
        text = re.sub(quoted_or_separator, lambda match: match[1] or separator, text)
    if '"' in text and _QUOTED.search(text):
        try:
            cells = next(csv.reader([text], delimiter=separator, skipinitialspace=True))
        except csv.Error as error:
            raise InputError(f"a cell cannot be read: {error}") from None
    else:
        cells = text.split(None if separator == SPACES else separator, MAX_SIDE + 1)
        if separator == SPACES or (" " not in text and text.isprintable()):  # Nothing to strip.
            return list(map(intern, cells))
    return list(map(intern, map(str.strip, cells)))


def _characters(text: str) -> list[str]:
    if text.isascii():
        return list(text[: MAX_SIDE + 2])
    import regex

    return [intern(found[0]) for found in islice(regex.finditer(r"\X", text), MAX_SIDE + 2)]
