"""Reads back what `str(board)` writes, in any release. That text is stored data."""

import re
from dataclasses import replace
from itertools import repeat

from meldpath.core.limits import MAX_TOKEN
from meldpath.core.notation.cell_values import Style
from meldpath.core.notation.layout.lines import cut
from meldpath.core.notation.layout.table import SPACES, Line, Table

_CELL = r'(?:"(?:[^"]|"")++"|[^\s,"]++)'


def read_written(lines: list[tuple[int, str]], style: Style) -> Table | None:
    """None unless the lines are, letter for letter, a board as we write it."""
    size = style.size
    text = "\n".join(line for _, line in lines).strip("\n")
    lines = [(number, line) for number, line in lines if line]
    if not text.strip() or "\n\n" in text or (size and (style.header or style.index)):
        return None
    if size and re.fullmatch(rf"{_CELL}(?:[,\n]{_CELL})*+", text) and '"' in text:
        rows = cut(lines, ",")  # Some label needed quotes.
    elif re.fullmatch(r'[^,，、;；"]*' if size else r"(?:[1-9][0-9]*+|[.#]|[ \n]++)*+", text):
        rows = cut(lines, SPACES)
        if not _are_lined_up(rows, is_labelled=bool(size)):
            return None
    else:
        return None
    table = Table(rows, replace(style, allows_markup=True))
    # Only a board of three or more columns, with no label, is written without its size.
    fits = table.size == size if size else table.size.width > 2
    return table if fits and len({len(row.cells) for row in rows}) == 1 else None


def _are_lined_up(rows: list[Line], is_labelled: bool) -> bool:
    """Every cell is padded on the left to one width, and one space parts them."""
    first = rows[0]
    if not first.cells or any(len(row.text) != len(first.text) for row in rows):
        return False
    if is_labelled:  # One release padded for labels that had left the board, too.
        pad = (len(first.text) + 1) // len(first.cells) - 1
    else:
        pad = min(max(max(map(len, row.cells), default=0) for row in rows), MAX_TOKEN)
    padded = (" ".join(map(str.rjust, row.cells, repeat(pad))) for row in rows)
    return all(row.text.lstrip() == text.lstrip() for row, text in zip(rows, padded))
