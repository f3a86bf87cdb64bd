"""Reads a typed, saved or pasted board: as JSON, as rows in brackets, or as a row on each line.

Only what cannot be a row is dropped. What may be either is refused, and a size line such as
`3x4` settles it.
"""

import re
from contextlib import suppress
from typing import Literal

from meldpath.core.board_cells import Grid
from meldpath.core.errors import InputError, counted, quoted
from meldpath.core.limits import MAX_SIDE
from meldpath.core.notation.board_kinds import distinct, pack
from meldpath.core.notation.board_lists import read_lists
from meldpath.core.notation.cell_values import USUAL, Marks
from meldpath.core.notation.decoding import tidy
from meldpath.core.notation.layout.bars import undrawn
from meldpath.core.notation.layout.doubts import refuse_doubts
from meldpath.core.notation.layout.headings import (
    Size,
    take_size,
    without_header,
    without_titles,
)
from meldpath.core.notation.layout.json_rows import json_rows
from meldpath.core.notation.layout.lines import (
    BARS,
    CHARACTERS,
    TOO_LARGE,
    WHOLE_LINES,
    Line,
    cut,
    separator_of,
)
from meldpath.core.notation.layout.table import Table

Bars = Literal["drawing", "separators", "tiles"]

_FENCED = re.compile(r"\A(\s*+)```\w*+(\n.*)\n```\Z", re.DOTALL)  # As Markdown quotes code.
_MOST_LINES = 2 * MAX_SIDE + 100  # Double spacing, and a title.


def read_board(text: str, marks: Marks = USUAL) -> Grid:
    text = tidy(text).rstrip("\x1a \n")
    text = _FENCED.sub(r"\1\2", text) if text.endswith("```") else text
    if text.count("\n") > _MOST_LINES:
        raise InputError(TOO_LARGE)
    try:
        bars: Bars = "tiles" if "|" in marks.signs else "drawing"
        return _read_brackets(text, marks) or _read_lines(text, marks, bars)
    except InputError:
        if "|" in text and re.match(r"[0-9]+x[0-9]+\n", text):  # The size says what the bars are.
            for bars in ("separators", "tiles"):
                with suppress(InputError):
                    return _read_lines(text, marks, bars)
        raise


def _read_brackets(text: str, marks: Marks) -> Grid | None:
    if not any(bracket in text for bracket in "[{("):
        return None
    rows = json_rows(text)
    if rows is not None:
        return read_lists(rows, marks)
    from meldpath.core.notation.layout.code import read_code  # Its patterns are slow to compile.

    return read_code(text, marks)


def _read_lines(text: str, marks: Marks, bars: Bars) -> Grid:
    every_line = list(enumerate(text.split("\n"), 1))
    written = [(number, line) for number, line in every_line if line.strip(" ")]

    # Take off what is drawn round the cells.
    drawn = undrawn(written) if bars == "drawing" else None
    if drawn:
        written = drawn.lines

    # Cut the lines into cells.
    if bars == "separators" or (drawn and drawn.has_bars):
        separator = BARS
    else:
        separator = separator_of([line for _, line in written])
    whole = cut(written, separator)
    if not whole:
        raise InputError("the board is empty; give rows of cells, such as 1 0 1")

    # Drop what cannot be a row.
    lines, size = take_size(without_titles(whole, separator, marks), separator, marks)
    titles = [line for line in whole if line.number < lines[0].number]
    if separator == CHARACTERS:
        lines, separator = _without_separator(lines, size)
    if not size or (size.height, size.width) != (len(lines), len(lines[0].cells)):
        lines = without_header(lines, marks)

    # Number the cells. With no size to confirm the rows, refuse what may be read in two ways.
    if size:
        _match_size(lines, size)
    rows = [line.cells for line in lines]
    cells = distinct(rows)
    grid = pack(rows, lambda row: f"line {lines[row].number}", marks, cells)
    if not size:
        blanks = {number: line for number, line in every_line if not line.strip()}
        refuse_doubts(Table(lines, separator, marks, titles, blanks, drawn, cells))
    return grid


def _without_separator(lines: list[Line], size: Size | None) -> tuple[list[Line], str]:
    """The last line has none. So each character is a cell, unless something says otherwise."""
    texts = [(line.number, line.text) for line in lines]
    if size and size.width == 1:
        return cut(texts, WHOLE_LINES), WHOLE_LINES
    for line in lines:
        separator = separator_of([line.text.strip()])
        if separator != CHARACTERS:
            return cut(texts, separator), separator
        if not size and (len(line.cells) != len(lines[0].cells) or "-1" in line.text):
            raise InputError(
                f"line {line.number}: with no separator each character is a cell, and "
                f"{quoted(line.text.strip())} does not fit that; make the rows equally long, "
                f"with # for a wall, or put {len(lines)}x1 above a board of one column"
            )
    return lines, CHARACTERS


def _match_size(lines: list[Line], size: Size) -> None:
    stated = f"the first line, read as the size, says {size.height}x{size.width}"
    for line in lines:
        if len(line.cells) != size.width:
            raise InputError(
                f"line {line.number} has {counted(len(line.cells), 'cell')}, but {stated}"
            )
    if len(lines) != size.height:
        raise InputError(
            f"line {lines[-1].number}: the board ends after {counted(len(lines), 'row')}, "
            f"but {stated}"
        )
