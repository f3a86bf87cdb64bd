"""Doubts about cells that may be only the decoration round a board."""

import re
import string
import unicodedata

from meldpath.core.errors import quoted
from meldpath.core.notation.board_kinds import MARKUP
from meldpath.core.notation.cell_values import BLANK_WORDS
from meldpath.core.notation.layout.lines import BARS, CHARACTERS
from meldpath.core.notation.layout.table import Doubts, Table

_ASCII_NON_LETTERS = set(string.printable) - set(string.ascii_letters)


def _last_column(table: Table) -> Doubts:
    """A loop may print a separator after each cell."""
    height = len(table.lines)
    only_blanks = table.copies[""] == table.column(-1).count("") == height
    if height > 1 and only_blanks and table.has_zeros:
        yield table.top, "the separator that ends each line may be an empty column; remove it"


def _dashes(table: Table) -> Doubts:
    """Dashes that fill an edge, and stand nowhere else."""
    rows = table.lines[0].cells, table.lines[-1].cells
    columns = table.column(0), table.column(-1)
    for dash in table.marks.blank_words & {"-", "_", "·"}:
        for edges in rows, columns:
            filled = [edge for edge in edges if set(edge) == {dash}]
            if not filled or sum(map(len, filled)) != table.copies[dash]:
                continue
            is_ruled_off = edges is rows and len(filled) == 2
            if table.has_zeros or is_ruled_off:
                yield table.top, f"{quoted(dash)} may be a rule, a bullet or empty cells; remove it"


def _punctuation(table: Table) -> Doubts:
    """It may stand round a board of numbers: in a corner, or stuck to a row's first or last."""
    labels = set(table.labels) - BLANK_WORDS - {".", "#"} - table.marks.alike.keys()
    has_numbers = any(re.search("[0-9]", cell) for cell in table.copies.keys() - {"0"})
    if not labels or not has_numbers or not all(map(_is_punctuated, labels)):
        return
    plain = table.copies.keys() - labels - BLANK_WORDS - {""}
    inside = set()
    for line in table.lines:
        places = [at for at, cell in enumerate(line.cells) if cell in plain]
        if places:
            inside.update(line.cells[places[0] : places[-1]])
    corners = table.lines[0].cells[0], table.lines[-1].cells[-1]
    for label in table.labels:
        is_outside = label in labels and label not in inside
        if is_outside and (label in corners or re.search("[0-9]", label)):
            yield table.line_of(label), f"{quoted(label)} may be punctuation, or a tile; remove it"


def _is_punctuated(label: str) -> bool:
    """It has no letter, emoji or other picture."""
    others = set(MARKUP.sub("", label)) - _ASCII_NON_LETTERS
    return all(unicodedata.category(character).startswith("P") for character in others)


def _torn_cells(table: Table) -> Doubts:
    """Markup that opens in one cell and closes in another."""
    for label in table.labels:
        opened = len(re.findall(r"[\[{(]|<[A-Za-z]", label))
        closed = len(re.findall(r"[]})]|</", label))
        tile = re.sub("<[^<>]*>", "", label).strip(string.punctuation)
        if tile and opened != closed:
            yield table.line_of(label), f"{quoted(label)} may hold markup; remove that"
    if table.separator == CHARACTERS and re.search(r"</\w+>", table.lines[-1].text):
        yield table.lines[-1].number, "these tags are markup, and no tiles; remove them"


def _bars(table: Table) -> Doubts:
    """They may set off only an index or blocks of cells, or stand doubled in a frame."""
    if table.separator != BARS:
        return
    for cells in zip(*(line.cells for line in table.lines)):
        if all(" " in cell for cell in cells):
            yield table.top, f"{quoted(cells[0])} may be several cells; add bars"
    if table.has_zeros and not (any(table.column(0)) and any(table.column(-1))):
        yield table.top, "the bars at the edge may be a frame, or an empty column; remove them"


DECORATION = _last_column, _dashes, _punctuation, _torn_cells, _bars
