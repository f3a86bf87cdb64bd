"""Drops what is no part of the grid. It goes by form alone, and never by which tiles there are."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import pairwise

from meldpath.core.board_cells import EMPTY
from meldpath.core.errors import InputError, counted, quoted
from meldpath.core.notation.cell_values import key_if_any
from meldpath.core.notation.layout.blanks import indent_of
from meldpath.core.notation.layout.lines import is_rule
from meldpath.core.notation.layout.table import WORD, Table


def trim(table: Table) -> bool:
    """With a size, each step is taken only while the table is too large.

    The result is whether a blank edge was dropped.
    """
    size, header, index = table.style.size, table.style.header, table.style.index
    height, width = (size.height + bool(header), size.width + bool(index)) if size else (0, 0)
    if table.size.height > height:
        _keep_longest_block(table)
        if "" in table.texts:
            _drop_padded_remarks(table)
    with_blanks = table.size
    if size or _marks_its_empty_cells(table):
        if table.size.height > height:
            filled = [at for at, row in enumerate(table.rows) if any(row.cells)] or [0]
            table.keep_rows(filled[0], filled[-1] + 1)
        if table.size.width > width:
            _drop_blank_columns(table)
    had_blanks = table.size != with_blanks
    if table.size != size or header or index:
        _drop_header_and_index(table, header, index)
    return had_blanks


def counts_from(cells: Sequence[str]) -> int | None:
    """Where names begin if they count up, as 1 2 3, col0 col1 and A B C do. A stands for 1."""
    numbers, patterns = [], set()
    for cell in cells:
        key = str(key_if_any(cell))
        if re.fullmatch("[A-Za-z]", key):
            numbers.append(ord(key.lower()) - ord("a") + 1)
            patterns.add(("a letter", str(key.islower())))
        elif numbered := re.fullmatch(r"(\D*+)([0-9]{1,9})(\D*+)", key):
            numbers.append(int(numbered[2]))
            patterns.add((numbered[1], numbered[3]))
        else:
            return None
        if len(patterns) > 1 or numbers[-1] != numbers[0] + len(numbers) - 1:
            return None
    return numbers[0] if numbers else None


def _keep_longest_block(table: Table) -> None:
    """Rows stand together, unless a gap follows every one. A rule may follow the first."""
    rules = {line.number for line in table.remarks if is_rule(line.text)}
    texts = {line.number for line in table.remarks} - rules
    gaps = [range(above.number + 1, row.number) for above, row in pairwise(table.rows)]
    is_double_spaced = all(gaps)
    starts = [0]
    for below, gap in enumerate(gaps, 1):
        is_underline = below == 1 and rules.issuperset(gap)
        if not texts.isdisjoint(gap) or (gap and not is_double_spaced and not is_underline):
            starts.append(below)
    blocks = [range(start, end) for start, end in pairwise([*starts, len(table.rows)])]
    longest = max(reversed(blocks), key=len)
    table.keep_rows(longest.start, longest.stop)


def _drop_padded_remarks(table: Table) -> None:
    """A spreadsheet pads a title with blanks. Where rows have them too, it needs several words."""
    has_marks = _marks_its_empty_cells(table)
    plain, padded = [], []
    for at, row in enumerate(table.rows):
        filled = list(filter(None, row.cells))
        is_padded = len(filled) == 1 < len(row.cells) and WORD.search(filled[0])
        if is_padded and (has_marks or " " in filled[0]):
            padded.append(at)
        elif filled:
            plain.append(at)
    if plain:
        start = max((at + 1 for at in padded if at < plain[0]), default=0)
        stop = min((at for at in padded if at > plain[-1]), default=len(table.rows))
        table.keep_rows(start, stop)


def _marks_its_empty_cells(table: Table) -> bool:
    """With 0 or the like, so that it has no use for blanks. A 0 that begins a count is no mark."""
    keys = {text: key for text in table.texts if (key := key_if_any(text)) not in ("", None)}
    marks = [text for text, key in keys.items() if table.style.signs.get(key) == EMPTY]
    marked = sum(table.texts[mark] for mark in marks)
    if not 0 < marked <= 2:
        return marked > 0
    rows = [row.cells for row in table.rows]
    for lines in rows, zip(*rows):
        edge = next(list(filter(None, line)) for line in lines if any(line))
        marked -= any(len(names) > 1 and counts_from(names) == 0 for names in (edge, edge[1:]))
    return marked > 0


def _drop_blank_columns(table: Table) -> None:
    width = table.size.width
    first = next((at for at in range(width) if any(table.column(at))), 0)
    last = next((at for at in reversed(range(width)) if any(table.column(at))), 0)
    if blanks := width - (last + 1 - first):
        table.dropped.append(counted(blanks, "blank column"))
        table.keep_columns(slice(first, last + 1))


def _drop_header_and_index(table: Table, header: bool | None, index: bool | None) -> None:
    """As told; or both, if they are a data frame's."""
    top = table.rows[0]
    remarks = {line.number: line for line in table.remarks}
    above = remarks.get(top.number - 1)
    if above and is_rule(above.text):
        above = remarks.get(top.number - 2)
    if above and len(above.cells) == len(top.cells) - 1 and header is not False:
        # A printed frame leaves its corner out.
        is_indented = indent_of(above.text) > indent_of(top.text)
        is_frame = index is not False and _is_frame(above.cells, table.column(0), is_indented)
        if is_frame or (header and (is_indented or counts_from(above.cells) is not None)):
            table.remarks.remove(above)
            table.rows.insert(0, above._replace(cells=["", *above.cells]))
            return table.drop_edges(True, is_frame or index)
    may_be_frame = False not in (header, index) and not top.cells[0]
    if may_be_frame and _is_frame(top.cells[1:], table.column(0)[1:]):
        return table.drop_edges(True, True)

    if header and above and counts_from(top.cells[1:]) not in (0, 1, 2):
        copies = Counter(cell for row in table.rows for cell in row.cells[1:] if cell)
        if any(copies[cell] > 1 for cell in top.cells[1:]) or top.cells[0] in copies:
            raise InputError(
                f"line {above.number}: {quoted(above.text.strip())} is dropped in any case, and "
                "the next line looks like no header; remove the former, or leave out header="
            )
    return table.drop_edges(header, index)


def _is_frame(names: list[str], index: list[str], is_indented: bool = False) -> bool:
    """Whether these name the columns and the rows, given that the corner is blank."""
    first_name, first_row = counts_from(names), counts_from(index)
    if first_row not in (0, 1) or min(len(names), len(index)) < 2:
        return first_name == first_row == 0
    if first_name in (0, 1):  # But 1 2 3 both ways may be tiles.
        return is_indented or names[0] != index[0] or first_row == 0
    return (is_indented or index[0] == "0") and all(name[:1].isalpha() for name in names)
