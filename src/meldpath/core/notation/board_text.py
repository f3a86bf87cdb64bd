"""Reads a typed, saved or pasted board: as JSON, as rows in brackets, or as a row on each line.

Only what cannot be a row is dropped. What may be either is refused, and a size line such as
`3x4` settles it.
"""

import re
from contextlib import suppress

from meldpath.core.board_cells import Grid
from meldpath.core.errors import InputError, counted, quoted
from meldpath.core.limits import MAX_SIDE
from meldpath.core.notation.board_kinds import pack
from meldpath.core.notation.board_lists import read_lists
from meldpath.core.notation.cell_values import USUAL, Marks
from meldpath.core.notation.decoding import tidy
from meldpath.core.notation.layout.bars import undrawn
from meldpath.core.notation.layout.doubts import refuse_doubts
from meldpath.core.notation.layout.headings import (
    Size,
    size_in,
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

_EMPTY = "the board is empty; give rows of cells, such as 1 0 1"
_FENCED = re.compile(r"\A(\s*+)```\w*+(\n.*)\n```\Z", re.DOTALL)  # As Markdown quotes code.
_MOST_LINES = 2 * MAX_SIDE + 100  # Double spacing, and a title.


def read_board(text: str, marks: Marks = USUAL) -> Grid:
    text = tidy(text).rstrip("\x1a \n")
    text = _FENCED.sub(r"\1\2", text)
    if text.count("\n") > _MOST_LINES:
        raise InputError(TOO_LARGE)
    try:
        return _read_by_its_look(text, marks)
    except InputError:
        if "|" in text and re.match(r"[0-9]+x[0-9]+\n", text):  # Its size may say they are tiles.
            with suppress(InputError):
                return _read_lines(text, marks, bars_are_tiles=True)
        raise


def _read_by_its_look(text: str, marks: Marks) -> Grid:
    if any(bracket in text for bracket in "[{("):
        rows = json_rows(text)
        if rows is not None:
            return read_lists(rows, marks)
        # Imported late, because its patterns are slow to compile.
        from meldpath.core.notation.layout.code import read_code

        code = read_code(text, marks)
        if code is not None:
            above, grid = code
            _check_above_code(above, grid)
            return grid
    return _read_lines(text, marks, bars_are_tiles="|" in marks.signs)


def _check_above_code(above: str, grid: Grid) -> None:
    for number, line in enumerate(above.split("\n"), 1):
        size = size_in(line)
        if size and (size.height, size.width) == (grid.height, grid.width):
            continue
        if size or re.fullmatch(r"\s*[-0-9.#]+([\s,;]+[-0-9.#]+){2,}[\s,;]*", line[:1000]):
            raise InputError(
                f"line {number}: {quoted(line.strip())} is neither a row in brackets "
                f"nor the size, which is {grid.height}x{grid.width}"
            )


def _read_lines(text: str, marks: Marks, bars_are_tiles: bool) -> Grid:
    every_line = list(enumerate(text.split("\n"), 1))
    written = [(number, line) for number, line in every_line if line.strip(" ")]
    drawn = None if bars_are_tiles else undrawn(written)
    if drawn:
        written = drawn.lines
    if not written:
        raise InputError(_EMPTY)
    separator = BARS if drawn and drawn.has_bars else separator_of([line for _, line in written])
    whole = cut(written, separator)
    if not whole:
        raise InputError(_EMPTY)

    lines, size = take_size(without_titles(whole, separator, marks), separator, marks)
    above = [line for line in whole if line.number < lines[0].number]
    if separator == CHARACTERS:
        lines, separator = _without_separator(lines, size)
    if not size or (size.height, size.width) != (len(lines), len(lines[0].cells)):
        lines = without_header(lines, marks)

    if size:
        _match_size(lines, size)
    grid = pack([line.cells for line in lines], lambda row: f"line {lines[row].number}", marks)
    if not size:
        blanks = {number: line for number, line in every_line if not line.strip()}
        rules = drawn.rules if drawn else frozenset()
        refuse_doubts(Table(lines, separator, marks, above, blanks, rules))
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
