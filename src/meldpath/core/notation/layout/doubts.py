"""Refuses lines that can be read as more than one board. A size line settles each such doubt."""

import os
import re
from collections import Counter

from meldpath.core.errors import InputError, quoted
from meldpath.core.notation.cell_values import BLANK_WORDS
from meldpath.core.notation.layout.blanks import has_blank_cells, has_uneven_indent
from meldpath.core.notation.layout.decoration import DECORATION
from meldpath.core.notation.layout.headings import WORD, all_cells, counts_up, is_padded, pairs_up
from meldpath.core.notation.layout.lines import BARS, CHARACTERS, SPACES
from meldpath.core.notation.layout.table import Doubts, Table

_FILE_NAME = re.compile(r".*\w\.[A-Za-z][A-Za-z0-9]{1,3}|[-\w.:~ /\\]*[/\\]\w\w[-\w]*")
_LONGEST_PATH = 1000
_HEADER = "this may be a header of the columns; remove it"
_LONG_ENOUGH_TO_COUNT = 4  # Fewer numbers than this often count up by chance.


def refuse_doubts(table: Table) -> None:
    height, width = len(table.lines), len(table.lines[0].cells)
    for doubts in _DOUBTS:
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
        has_pairs = len(table.copies) < len(line.cells)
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
        may_be_short = len(row.cells) < len(title.cells)
    if may_be_short and row.number == title.number + 1:
        yield row.number, "this may be a short last row, and the line above no title; mend it"


def _title(table: Table) -> Doubts:
    """The first line holds text that is unlike anything below it."""
    first, below = table.lines[0], table.lines[1:]
    if not below:
        return
    if table.titles and is_padded(table.titles[0]) and not any(first.cells):
        yield first.number, "this may be a gap under the title, or a row of empty cells; remove it"

    labels = set(table.labels) - BLANK_WORDS
    words = [cell for cell in first.cells if cell in labels]
    labels_below = labels.intersection(all_cells(below))
    if 1 not in Counter(words).values() or labels_below.intersection(words):
        return
    has_word = any(map(WORD.search, words))
    names_columns = len(set(words)) == len(first.cells) > 1 and "".join(words).isascii()
    if has_word:
        is_unlike = is_padded(first) or not any(map(WORD.search, labels_below))
    else:
        is_unlike = names_columns and not labels_below and len(words) > 2
    is_heading = names_columns or (has_word and len(set(words)) == len(words) > 1)
    if is_unlike or (is_heading and table.pairs_up_below_first):
        yield first.number, f"{quoted(first.text.strip())} may be a title or a header; remove it"


def _header(table: Table) -> Doubts:
    """pandas numbers its columns from 0, and writes no index when so asked."""
    first, below = table.lines[0], table.lines[1:]
    if not below or len(first.cells) < 2 or not counts_up(first.cells):
        return
    if table.separator == SPACES:
        is_printed = "  " in first.text.strip()  # As pandas parts its columns.
        is_header = not table.pairs_up and (is_printed or table.pairs_up_below_first)
    else:
        is_header = not table.pairs_up or len(first.cells) >= _LONG_ENOUGH_TO_COUNT
    if is_header and table.separator != CHARACTERS:
        yield first.number, _HEADER


def _markdown(table: Table) -> Doubts:
    """Markdown needs a header, which may be the first row or not. Its shortest rule is |-|-|."""
    if table.separator != BARS or len(table.lines) < 2:
        return
    first, second = table.lines[:2]
    if table.copies["-"] == second.cells.count("-") == len(second.cells):
        yield second.number, "this may be a rule or a row of empty cells; write a rule as |---|"

    is_set_off = first.number + 1 in table.rules and second.number + 1 not in table.rules
    is_ruler = counts_up(first.cells, 1) or counts_up(first.cells[1:], 1)
    if is_set_off and (not any(first.cells) or (is_ruler and not table.pairs_up)):
        yield first.number, _HEADER


def _index(table: Table) -> Doubts:
    first, column = table.lines[0], table.column(0)
    if table.separator in (SPACES, CHARACTERS) or len(column) < 2:
        return
    is_long = len(column) >= _LONG_ENOUGH_TO_COUNT
    beside = (cell for line in table.lines for cell in line.cells[1:])
    if counts_up(column) and (is_long or (len(column) > 2 and pairs_up(beside, table.marks))):
        yield first.number, "the first column may be an index of row numbers; remove it"
    has_rulers = not column[0] and counts_up(column[1:], 1) and counts_up(first.cells[1:], 1)
    if is_long and has_rulers and len(first.cells) >= _LONG_ENOUGH_TO_COUNT:
        yield first.number, _HEADER


_DOUBTS = _file_name, _blanks, _short_row, _title, _header, _markdown, _index, *DECORATION
