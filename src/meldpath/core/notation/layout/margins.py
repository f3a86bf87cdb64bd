"""Finds a row or a column at the edge that may be no part of the board.

A game's tiles come in pairs and stand anywhere. A margin gives itself away by what it holds: text
with no partner, numbers that count up, or one filler from end to end.
"""

import re

from meldpath.core.errors import quoted
from meldpath.core.notation.layout.headings import (
    NUMBER_IN_CHINESE,
    WORD,
    counts_up,
    has_word,
    is_padded,
)
from meldpath.core.notation.layout.lines import BARS, CHARACTERS, SPACES, Line
from meldpath.core.notation.layout.table import Doubts, Table

_HEADER = "this may be a header of the columns; remove it"
_SENTENCE = re.compile(r"\W*[A-Z][a-z]+ [a-z]{2}")  # Tiles are named in one style.
_LONG_ENOUGH_TO_COUNT = 4  # Fewer numbers than this often count up by chance.


def margins(table: Table) -> Doubts:
    has_rows_below = len(table.lines) > 1
    if has_rows_below and table.labels:
        yield from _remarks(table)
    if table.separator != CHARACTERS:
        yield from _names(table)
    if has_rows_below and table.separator != CHARACTERS:
        yield from _header(table)
        yield from _index(table)
    yield from _blank_edge(table)
    yield from _dashes(table)


# Text with no partner.


def _remarks(table: Table) -> Doubts:
    first, last = table.lines[0], table.lines[-1]
    # A few lone letters are weaker evidence than lone words.
    has_words = has_word(table.labels)
    fewest_lone = 2 if has_words or re.search(NUMBER_IN_CHINESE, first.text) else 3
    if _is_unlike_the_rest(first, table) or _spoils_the_pairs(first, table, fewest_lone):
        yield first.number, f"{quoted(first.text.strip())} may be a title or a header; remove it"

    # A footer is rarer than a title, and so takes more evidence.
    is_sentence = _SENTENCE.match(last.text) and _is_unlike_the_rest(last, table)
    is_all_words = all(map(WORD.search, last.cells))
    if is_sentence or (is_all_words and _spoils_the_pairs(last, table, fewest_lone=3)):
        yield last.number, f"{quoted(last.text.strip())} may be a remark, and no row; remove it"
    if has_words and _is_column_of_notes(table.column(-1), table):
        yield first.number, f"{quoted(first.cells[-1])} may head a column of notes; remove it"


def _is_unlike_the_rest(line: Line, table: Table) -> bool:
    """Its labels stand nowhere else, and are of another sort than any that do."""
    own = set(line.cells).intersection(table.labels)
    others = set(table.labels) - own
    if not own or not table.lone(own) or not own <= table.only_in(line.cells):
        return False
    if has_word(own):
        return is_padded(line) or not has_word(others) or bool(_SENTENCE.match(line.text))
    # The names of columns, such as A B C, above numbers.
    return not others and len(own) == len(line.cells) > 2 and "".join(own).isascii()


def _spoils_the_pairs(line: Line, table: Table, fewest_lone: int) -> bool:
    """It has cells with no partner, and the other lines make a game."""
    is_full = {"", "."}.isdisjoint(line.cells)  # With an empty cell it is plainly a row.
    if not is_full or set(line.cells).isdisjoint(table.labels):
        return False
    return len(table.lone(line.cells)) >= fewest_lone and table.pairs_up_without(line.cells)


def _is_column_of_notes(column: list[str], table: Table) -> bool:
    """Under a lone heading it has words that stand nowhere else, and the rest make a game."""
    if len(column) < 3 or not table.lone(column[:1]) or not all(map(WORD.search, column)):
        return False
    return table.only_in(column) == set(column) and table.pairs_up_without(column)


def _names(table: Table) -> Doubts:
    """Of the rows, as in `Row 0`, `A` or `1.`, before or after each; or of the columns."""
    rows = [line.cells for line in table.lines]
    if not table.labels and not rows[0][0].endswith("."):
        return
    if _are_counted(rows[0], table):
        yield table.top, _HEADER
    for edge in slice(0, 1), slice(1, 2), slice(0, 2), slice(-1, None), slice(-2, None):
        names = [" ".join(row[edge]) for row in rows]
        if len(rows[0]) > 1 and (_are_counted(names, table) or _are_set_apart(names, table)):
            yield table.top, f"{quoted(names[0])} may be the name of its row; remove the names"


def _are_counted(names: list[str], table: Table) -> bool:
    """They are one word with a number that counts up, and the word stands nowhere else."""
    first = re.fullmatch(r"(([^\W\d]{2,}) ?)([01])", names[0])
    if not first or len(names) < 2:
        return False
    stem, word, start = first.groups()
    if not counts_up([name.removeprefix(stem) for name in names], int(start)):
        return False
    uses = sum(table.copies[label] for label in table.labels if label.startswith(word))
    return uses == len(names)


def _are_set_apart(names: list[str], table: Table) -> bool:
    """They alone end in some punctuation, or they alone are labels among numbers."""
    ending = names[0][1:][-1:]
    if ending in tuple(":=.)]"):
        alike = {cell for cell in table.cells if cell[1:].endswith(ending)}
    elif len(names) > 1 and any(re.fullmatch("0*[1-9][0-9]*", cell) for cell in table.cells):
        alike = {label for label in table.labels if re.search("[A-Za-z]", label)}
    else:
        return False
    return alike == set(names) and table.lone(names) == alike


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
    if table.drawn and table.drawn.frame_may_be_blanks and not table.has_zeros:
        yield table.top, f"{bars}; write 0 or . for each empty cell"
    if table.separator == BARS and table.has_zeros and not (any(left) and any(right)):
        yield table.top, f"{bars}; remove them"

    is_code = all(line.text.rstrip().endswith('",') for line in table.lines)
    is_odd = has_rows_below and table.has_zeros and not any(right) and "" in table.only_in(right)
    if is_code or is_odd:
        yield table.top, "the separator that ends each line may be an empty column; remove it"


def _dashes(table: Table) -> Doubts:
    """Dashes that fill an edge, and stand nowhere else."""
    for dash in sorted(table.marks.blank_words.intersection("-_·", table.cells)):
        rows = table.lines[0].cells, table.lines[-1].cells
        columns = table.column(0), table.column(-1)
        for edges in rows, columns:
            filled = [edge for edge in edges if set(edge) == {dash}]
            is_ruled_off = edges is rows and len(filled) == 2
            if dash in table.only_in(*filled) and (table.has_zeros or is_ruled_off):
                yield table.top, f"{quoted(dash)} may be a rule, a bullet or empty cells; remove it"
