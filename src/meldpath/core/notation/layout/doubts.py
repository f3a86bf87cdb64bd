"""Refuses lines that can be read as more than one board. A size line with an x settles most.

Each doubt yields a message, with the line, the cause and a cure.
"""

import os
import re
import string
from collections import Counter
from collections.abc import Iterator
from itertools import chain
from unicodedata import category

from meldpath.core.errors import InputError, counted, quoted
from meldpath.core.notation.layout.blanks import has_blank_cells, has_uneven_indent
from meldpath.core.notation.layout.lines import is_rule
from meldpath.core.notation.layout.margins import Contents, margins
from meldpath.core.notation.layout.table import BARS, CHARACTERS, SPACES, WORD, Line, Table, size_in

_FILE_NAME = re.compile(r".*\w\.[A-Za-z][A-Za-z0-9]{1,3}|[-\w.:~ /\\]*[/\\]\w\w[-\w]*")
_PUNCTUATION = string.punctuation + "«»“”‘’•…（）【】：。"


def refuse_doubts(table: Table) -> None:
    contents, top, header = Contents(table), table.rows[0], table.style.header
    # Under a size line such words are tiles, so that cure needs a second step.
    words = sorted(table.style.blank_among_words.intersection(table.texts))
    also = f' and say empty="{words[0]}"' if words and contents.labels else ""

    bare_size = size_in(top.text, with_x=False)
    height, width = table.size
    fits = header is None and bare_size == (height - 1, width)
    nearly_fits = bare_size in [(height - 1, width), (height - 2, width)]  # Above a header.
    if fits or (nearly_fits and contents.odd and header is not False):
        raise InputError(
            f"line {top.number}: {quoted(top.text.strip())} may be the size or the first row; "
            f"write it as {bare_size}, or put {table.size} above it{also}"
        )
    # A bare size that fits is no remark, and shows that there is no margin.
    above = [line for line in table.remarks if line.number < top.number]
    sizes = [line for line in above if size_in(line.text, with_x=False) == table.size]
    table.remarks = [line for line in table.remarks if line not in sizes[:1]]

    cure = f"or put the board's size on a first line{also}"
    for doubt in _damaged_rows(contents):
        raise InputError(f"{doubt}; {cure} (as ROWSxCOLUMNS)")
    _refuse_only_titles(table)
    for doubt in chain(
        _file_name(contents),
        _blank_lines(table),
        _shifted_cells(table),
        _dashes(table),
        () if sizes else margins(contents),
        _punctuation(contents),
    ):
        raise InputError(f"{doubt}; {cure} (as read now, it is {table.size})")


def refuse_doubts_of_size(table: Table, had_blanks: bool) -> None:
    """A table that has the stated size is in doubt only if other lines might have given it too."""
    _refuse_only_titles(table)
    for doubt in margins(Contents(table)) if had_blanks else ():
        raise InputError(f"{doubt}; or remove the blank edges")


def _file_name(contents: Contents) -> Iterator[str]:
    row, *others = contents.table.rows
    name = row.text.strip()
    is_short_text = not others and contents.odd and len(name) < 1000 and WORD.search(name)
    if is_short_text and (_FILE_NAME.fullmatch(name) or os.path.isfile(name)):
        yield f"line {row.number}: {quoted(name)} looks like a file's name; use Board.read"


def _damaged_rows(contents: Contents) -> Iterator[str]:
    """A line that was dropped must be plainly unlike a row."""
    table = contents.table
    top, width = table.rows[0], table.size.width + bool(table.index)
    categories = set(map(category, "".join(contents.tile_of) + "0.-"))
    copies = table.texts + Counter(cell for line in table.remarks for cell in line.cells)
    beside_rows = {top.number - 1 - bool(table.header), table.rows[-1].number + 1}

    def is_like_a_cell(text: str) -> bool:
        return categories.issuperset(map(category, text))

    def may_be_a_row(line: Line) -> bool:
        cells = list(filter(None, line.cells))
        if line.cells and (not cells or is_rule(line.text)):
            return not table.texts.keys().isdisjoint(cells)
        is_comment = cells[:1] == ["#"] and any(map(str.isalpha, line.text)) and len(cells) > 1
        if not (WORD.search(line.text) or is_comment):
            return True
        cells = cells[is_comment:]
        known = [is_like_a_cell(c) and (copies[c] > 1 or table.style.is_sign(c)) for c in cells]
        if 2 * sum(known) > len(known):
            return True
        if table.separator == CHARACTERS:
            return is_like_a_cell(line.text.strip())
        is_close = line.number in beside_rows or len(line.cells) == width
        return is_like_a_cell(cells[0]) and is_close and not is_comment and len(line.cells) > 1

    lines = filter(may_be_a_row, table.remarks)
    for line in sorted(lines, key=lambda line: len(line.cells) == width):
        if len(line.cells) == width:
            doubt = f": {quoted(line.text.strip())} stands apart, but may be a row; close the gap"
        else:
            each = " (each character is one)" if table.separator == CHARACTERS else ""
            size = ", and it does not fit as the size" if size_in(line.text, with_x=False) else ""
            doubt = (
                f" has {counted(len(line.cells), 'cell')}{each}, but line {top.number} has "
                f"{width:,}{size}; make it as long, with 0 or . for an empty cell"
            )
        yield f"line {line.number}{doubt}, or remove it if it is no row"


def _refuse_only_titles(table: Table) -> None:
    """Titles that are as long as each other can outnumber the rows of a small board."""
    titles = [line for line in table.remarks if any(line.cells) and not is_rule(line.text)]
    are_all_unlike = max(table.texts.values()) == 1 and any(map(WORD.search, table.texts))
    if len(titles) >= len(table.rows) and are_all_unlike:
        doubt = "with no two cells alike, this may be a title; remove the titles"
        raise InputError(f"line {table.rows[0].number}: {doubt}")


def _blank_lines(table: Table) -> Iterator[str]:
    """A spreadsheet leaves them round a board. Under a header or beside an index they are cells."""
    top, bottom = table.rows[0], table.rows[-1]
    header = table.header if all(table.header) else []  # Or else it was a title.
    suspects = [
        (top, "this row", top.cells + table.index[:1], table.style.header),
        (bottom, "this row", bottom.cells + table.index[-1:], None),
        (top, "the first column", table.column(0) + header[:1], table.style.index),
        (top, "the last column", table.column(-1) + header[-1:], None),
    ]
    if not table.index and ("0" in table.texts or "." in table.texts):
        suspects += [(row, "this row", row.cells, None) for row in table.rows[1:-1]]
    for line, name, cells, is_dropped in suspects:
        if is_dropped is not False and not any(cells):
            yield (
                f"line {line.number}: {name} is blank, and may be no part of the board; "
                "remove it, or write . for each empty cell"
            )


def _shifted_cells(table: Table) -> Iterator[str]:
    texts = [row.text for row in table.rows]
    is_shifted = {CHARACTERS: has_uneven_indent, SPACES: has_blank_cells}.get(table.separator)
    if is_shifted and not table.index and is_shifted(texts):
        yield (
            f"line {table.rows[0].number}: the rows do not line up, so blanks may stand for cells; "
            "write 0 or . for each empty cell"
        )


def _dashes(table: Table) -> Iterator[str]:
    """They are empty cells, unless they only fill lines, as rules, bullets and separators do."""
    height, width = table.size
    for dash in sorted(table.style.blank_words.intersection("-_·", table.texts)):
        rows = [row for row in table.rows if set(row.cells) == {dash}]
        columns = [at for at in range(width) if all(row.cells[at] == dash for row in table.rows)]
        is_between_all = len(columns) > 1 and columns == list(range(1, width, 2))
        is_placed = rows or is_between_all or not {0, width - 1}.isdisjoint(columns)
        in_lines = len(rows) * width + len(columns) * (height - len(rows))
        is_minus = table.separator == CHARACTERS and any("-1" in row.text for row in table.rows)
        if is_minus or (is_placed and in_lines == table.texts[dash]):
            yield (
                f"line {(rows or table.rows)[0].number}: {quoted(dash)} may be a rule, a bullet, a "
                f'separator or a minus; remove it, or say empty="{dash}" if it marks an empty cell'
            )


def _punctuation(contents: Contents) -> Iterator[str]:
    """A symbol is a tile, unless it clings to other cells, fills a column or has no partner."""
    table = contents.table
    columns = zip(*(row.cells for row in table.rows)) if contents.labels else ()
    fillers = {cells[0] for cells in columns if len(set(cells)) == 1}
    for text, tile in contents.tile_of.items():
        inner = text.strip(_PUNCTUATION)
        if tile not in contents.labels:
            continue
        if not re.search(r"[^ -@[-`{-~]", inner):  # It has no letter, and no picture.
            is_doubtful = len(text) > 1 or text in fillers or tile in contents.odd
        elif inner != text:
            is_doubtful = inner in table.texts or tile in contents.odd
        else:  # Bars may part blocks of several cells.
            is_doubtful = table.separator == BARS and " " in text and tile in contents.odd
        if is_doubtful:
            number = next(row.number for row in table.rows if text in row.cells)
            yield f"line {number}: {quoted(text)} may hold punctuation or markup; remove that"
