"""Finds a row or a column at the edge that may be no part of the board.

A game's tiles come in pairs and stand anywhere. A margin gives itself away by what it holds: text
with no partner, numbers that count up, or one filler from end to end.
"""

import re
from collections import Counter

from meldpath.core.errors import quoted
from meldpath.core.notation.layout.headings import counts_up, has_word, is_padded
from meldpath.core.notation.layout.lines import BARS, CHARACTERS, SPACES
from meldpath.core.notation.layout.table import Doubts, Table

_HEADER = "this may be a header of the columns; remove it"
_LONG_ENOUGH_TO_COUNT = 4  # Fewer numbers than this often count up by chance.


def margins(table: Table) -> Doubts:
    has_rows_below = len(table.lines) > 1
    if has_rows_below and table.labels:
        yield from _title(table)
        yield from _footer(table)
    if has_rows_below and table.separator != CHARACTERS:
        yield from _row_names(table)
        yield from _header(table)
        yield from _index(table)
    yield from _blank_edge(table)
    yield from _dashes(table)


# Text with no partner.


def _title(table: Table) -> Doubts:
    first = table.lines[0]
    own, others = _labels_in_and_outside(first.cells, table)
    lone = _lone(first.cells, table)
    if own.isdisjoint(lone):
        return

    if has_word(own):
        is_unlike = is_padded(first) or not has_word(others)
    else:  # The names of columns, such as A B C, above numbers.
        is_unlike = not others and len(own) == len(first.cells) > 2 and "".join(own).isascii()
    fewest_lone = 2 if has_word(table.labels) else 3
    spoils_the_pairs = len(lone) >= fewest_lone and _is_all_that_is_odd(first.cells, table)
    if (is_unlike and own.isdisjoint(others)) or spoils_the_pairs:
        yield first.number, f"{quoted(first.text.strip())} may be a title or a header; remove it"


def _footer(table: Table) -> Doubts:
    """This is rarer than a title, and so takes more evidence."""
    last = table.lines[-1]
    own, others = _labels_in_and_outside(last.cells, table)
    lone_words = [cell for cell in _lone(last.cells, table) if cell in own and has_word([cell])]
    fewest_lone = 3 if has_word(others) else 2
    if len(lone_words) >= fewest_lone and _is_all_that_is_odd(last.cells, table):
        yield last.number, f"{quoted(last.text.strip())} may be a remark, and no row; remove it"


def _row_names(table: Table) -> Doubts:
    """As in `Row 0:`, `A`, `1.`, or a comment after each row."""
    if len(table.lines[0].cells) < 2:
        return
    for column in table.column(0), table.column(1), table.column(-1):
        if len(set(column)) == len(column) and _are_names(column, table):
            yield table.top, f"{quoted(column[0])} may be the name of its row; remove the names"

    for length in (1, 2):
        names = [" ".join(line.cells[:length]) for line in table.lines]
        word = re.match(r"[^\W\d]{2,} ?(?=[01]$)", names[0])
        if word and table.is_only_in(table.lines[0].cells[0], table.column(0)):
            numbers = [name.removeprefix(word[0]) for name in names]
            if counts_up(numbers, int(numbers[0])) and not table.pairs_up:
                yield table.top, f"{quoted(names[0])} may be the name of its row; remove the names"


def _are_names(column: list[str], table: Table) -> bool:
    """They alone end in some punctuation, or they alone are labels among numbers."""
    names = set(column)
    ending = column[0][-1:]
    if ending in tuple(":=.)]") and len(column[0]) > 1:
        are_set_apart = names == {cell for cell in table.cells if cell[1:].endswith(ending)}
    else:
        lettered = {label for label in table.labels if re.search("[A-Za-z]", label)}
        are_set_apart = names == lettered and _has_numbers(table)
    return are_set_apart and _lone(column, table) == names


def _labels_in_and_outside(cells: list[str], table: Table) -> tuple[set[str], set[str]]:
    inside = Counter(cells)
    outside = {label for label in table.labels if table.copies[label] > inside[label]}
    return inside.keys() & table.labels, outside


def _lone(cells: list[str], table: Table) -> set[str]:
    return {cell for cell in cells if table.copies[cell] == 1 and not table.marks.is_sign(cell)}


def _is_all_that_is_odd(cells: list[str], table: Table) -> bool:
    """A line with an empty cell in it is plainly a row."""
    return {"", "."}.isdisjoint(cells) and table.pairs_up_without(cells)


def _has_numbers(table: Table) -> bool:
    return any(re.fullmatch("[0-9]*[1-9][0-9]*", cell) for cell in table.cells)


# Numbers that count up.


def _header(table: Table) -> Doubts:
    first, second = table.lines[:2]
    is_long = len(first.cells) >= _LONG_ENOUGH_TO_COUNT

    # pandas numbers its columns from 0, and writes no index when so asked.
    if len(first.cells) > 1 and counts_up(first.cells):
        if table.separator == SPACES:
            is_printed = "  " in first.text.strip()  # As pandas parts its columns.
            is_header = not table.pairs_up and (is_printed or table.pairs_up_without(first.cells))
        else:
            is_header = is_long or not table.pairs_up
        if is_header:
            yield first.number, _HEADER

    # Markdown needs a header, which may be the first row or not.
    rules = table.drawn.rules if table.drawn and table.separator == BARS else frozenset()
    if first.number + 1 in rules and second.number + 1 not in rules:
        is_ruler = counts_up(first.cells, 1) or counts_up(first.cells[1:], 1)
        if not any(first.cells) or (is_ruler and not table.pairs_up):
            yield first.number, _HEADER


def _index(table: Table) -> Doubts:
    row, column = table.lines[0].cells, table.column(0)
    is_numbered = table.separator != SPACES and len(column) > 2 and counts_up(column)
    if is_numbered and (len(column) >= _LONG_ENOUGH_TO_COUNT or table.pairs_up_without(column)):
        yield table.top, "the first column may be an index of row numbers; remove it"

    # People count both from 1, with a blank or a caption in the corner.
    corner, shorter_side = row[0], min(len(row), len(column))
    if shorter_side > 2 and counts_up(row[1:], 1) and counts_up(column[1:], 1):
        has_caption = corner in table.labels and table.copies[corner] == 1
        if has_caption or (not corner and shorter_side >= _LONG_ENOUGH_TO_COUNT):
            yield table.top, _HEADER


# One filler from end to end.


def _blank_edge(table: Table) -> Doubts:
    """A board that writes 0 for an empty cell has no use for blanks, and the other way round."""
    first, left, right = table.lines[0], table.column(0), table.column(-1)
    has_rows_below = len(table.lines) > 1
    if has_rows_below and table.titles and is_padded(table.titles[0]) and not any(first.cells):
        yield table.top, "this may be a gap under the title, or a row of empty cells; remove it"

    bars = "the bars at the edge may be a frame, or an empty column"
    if not table.has_zeros:
        if table.drawn and table.drawn.frame_may_be_blanks:
            yield table.top, f"{bars}; write 0 or . for each empty cell"
    elif table.separator == BARS and not (any(left) and any(right)):
        yield table.top, f"{bars}; remove them"
    elif has_rows_below and not any(right) and table.is_only_in("", right):
        yield table.top, "the separator that ends each line may be an empty column; remove it"


def _dashes(table: Table) -> Doubts:
    """Dashes that fill an edge, and stand nowhere else."""
    for dash in sorted(table.marks.blank_words.intersection("-_·", table.cells)):
        rows = table.lines[0].cells, table.lines[-1].cells
        columns = table.column(0), table.column(-1)
        for edges in rows, columns:
            filled = [edge for edge in edges if set(edge) == {dash}]
            is_ruled_off = edges is rows and len(filled) == 2
            if table.is_only_in(dash, *filled) and (table.has_zeros or is_ruled_off):
                yield table.top, f"{quoted(dash)} may be a rule, a bullet or empty cells; remove it"
