"""Refuses lines that can be read as more than one board. A size line settles each such doubt."""

import os
import re

from meldpath.core.errors import InputError, quoted
from meldpath.core.notation.layout.blanks import has_blank_cells, has_uneven_indent
from meldpath.core.notation.layout.headings import WORD
from meldpath.core.notation.layout.lines import BARS, CHARACTERS, SPACES
from meldpath.core.notation.layout.margins import margins
from meldpath.core.notation.layout.punctuation import markup, punctuation
from meldpath.core.notation.layout.table import Doubts, Table

_FILE_NAME = re.compile(r".*\w\.[A-Za-z][A-Za-z0-9]{1,3}|[-\w.:~ /\\]*[/\\]\w\w[-\w]*")
_LONGEST_PATH = 1000


def refuse_doubts(table: Table) -> None:
    height, width = len(table.lines), len(table.lines[0].cells)
    for doubts in _file_name, _blanks, _short_row, _bars, punctuation, markup, margins:
        for number, doubt in doubts(table):
            raise InputError(
                f"line {number}: {doubt}, or put {height}x{width} above the grid to keep "
                "every row and column as it is read now"
            )


def _file_name(table: Table) -> Doubts:
    line = table.lines[0]
    name = line.text.strip()
    if len(table.lines) > 1 or table.titles or len(name) > _LONGEST_PATH or not WORD.search(name):
        return
    if table.separator == CHARACTERS:
        has_pairs = table.pairs_up
    else:
        has_pairs = len(table.cells) < len(line.cells)
    if not has_pairs and (_FILE_NAME.fullmatch(name) or os.path.isfile(name)):
        yield line.number, f"{quoted(name)} looks like a file's name; read it with Board.read"


def _blanks(table: Table) -> Doubts:
    lines, first, last = table.lines, table.lines[0], table.lines[-1]
    skipped = table.blanks.keys() - {line.number for line in lines}
    gaps = [line.number + 1 for line in lines[:-1] if line.number + 1 in skipped]
    if 0 < len(gaps) < len(lines) - 1:  # With one after every row, it is double spacing.
        yield gaps[0], "this blank line may be an empty row, or part two boards; remove it"

    texts = [line.text for line in lines]
    if table.separator == CHARACTERS:
        is_shifted = has_uneven_indent(texts)
    elif table.separator == SPACES:
        is_shifted = has_blank_cells(texts)
    else:
        return
    cure = "write 0 or . for each empty cell"
    if is_shifted:
        yield first.number, f"the rows do not line up, so blanks may stand for cells; {cure}"
    row_length = max(map(len, texts))
    for number, blank in table.blanks.items():
        if number < last.number and len(blank) == row_length:
            yield number, f"these blanks may be a row; {cure}"


def _short_row(table: Table) -> Doubts:
    """One row of labels is too little to show that the line above it was a title."""
    row = table.lines[0]
    if len(table.lines) > 1 or not table.titles or not table.labels:
        return
    title = table.titles[-1]
    if table.separator == CHARACTERS:
        may_be_short = not table.pairs_up or len(table.titles) > 1
    else:
        # A sentence has a capital and then small words. Tiles are named in one style.
        is_prose = "." not in title.cells and not _styles(title.cells) <= _styles(row.cells)
        may_be_short = len(row.cells) < len(title.cells) and not is_prose
    if may_be_short and row.number == title.number + 1:
        yield row.number, "this may be a short last row, and the line above no title; mend it"


def _styles(cells: list[str]) -> set[bool]:
    """For the words among the cells, whether they begin with a capital."""
    return {cell[0].isupper() for cell in cells if WORD.search(cell)}


def _bars(table: Table) -> Doubts:
    """They may set off only an index or blocks of cells. Markdown's shortest rule is |-|-|."""
    if table.separator != BARS:
        return
    for cells in zip(*(line.cells for line in table.lines)):
        if all(" " in cell for cell in cells):
            yield table.top, f"{quoted(cells[0])} may be several cells; add bars"
    for line in table.lines[1:2]:
        if set(line.cells) == {"-"} and table.only_in(line.cells):
            yield line.number, "this may be a rule or a row of empty cells; write a rule as |---|"
