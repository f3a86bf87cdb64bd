"""Finds labels that may be only punctuation or markup."""

import re
import string
import unicodedata

from meldpath.core.errors import quoted
from meldpath.core.notation.board_kinds import MARKUP
from meldpath.core.notation.cell_values import BLANK_WORDS
from meldpath.core.notation.layout.lines import CHARACTERS
from meldpath.core.notation.layout.table import Doubts, Table

_ASCII_NON_LETTERS = set(string.printable) - set(string.ascii_letters)


def punctuation(table: Table) -> Doubts:
    """Among numbers a symbol is a tile, unless it stands as punctuation does."""
    symbols = set(table.labels) - {".", "#"} - table.marks.alike.keys()
    if not symbols or not all(map(_is_punctuated, symbols)):
        return
    if not any(re.search("[0-9]", cell) for cell in table.cells if cell != "0"):
        return

    outer = symbols - _between_cells(symbols, table)
    stuck_to_numbers = {symbol for symbol in outer if re.search("[0-9]", symbol)}
    doubtful = stuck_to_numbers | _wrapping(outer, table) | _separating(table)
    for label in table.labels:
        if label in doubtful:
            yield table.line_of(label), f"{quoted(label)} may be punctuation, or a tile; remove it"


def _is_punctuated(label: str) -> bool:
    """It has no letter, emoji or other picture."""
    others = set(MARKUP.sub("", label)) - _ASCII_NON_LETTERS
    return all(unicodedata.category(character).startswith("P") for character in others)


def _between_cells(symbols: set[str], table: Table) -> set[str]:
    """What stands, in some row, between two cells that are no symbols."""
    plain = set(table.cells) - symbols - BLANK_WORDS - {""}
    between = set()
    for line in table.lines:
        places = [at for at, cell in enumerate(line.cells) if cell in plain]
        if places:
            between.update(line.cells[places[0] : places[-1]])
    return between


def _wrapping(outer: set[str], table: Table) -> set[str]:
    """Punctuation round a board touches every row, or else the rows would differ in length.

    Tiles may happen to do so too, but they come in pairs and seldom fill a column.
    """
    if any(outer.isdisjoint(line.cells) for line in table.lines):
        return set()
    odd = {symbol for symbol in outer if table.copies[symbol] % 2}
    if len(table.lines) == 1:
        return odd
    columns = zip(*(line.cells for line in table.lines))
    return odd | outer.intersection(column[0] for column in columns if len(set(column)) == 1)


def _separating(table: Table) -> set[str]:
    """A separator that we do not know fills every second column, as in 1 & 0 & 1."""
    height, width = len(table.lines), len(table.lines[0].cells)
    fillers = {cell for line in table.lines for cell in line.cells[1::2]}
    is_regular = height > 1 and width > 3 and width % 2 == 1 and len(fillers) == 1
    return fillers if is_regular else set()


def markup(table: Table) -> Doubts:
    """A bracket or a tag that opens in one cell and closes in another, or quotes round a mark."""
    for label in table.labels:
        opened = len(re.findall(r"[\[{(]|<[A-Za-z]", label))
        closed = len(re.findall(r"[]})]|</", label))
        tile = re.sub("<[^<>]*>", "", label).strip(string.punctuation)
        is_quoted = len(label) > 1 and label[0] == label[-1] == "'"
        if (tile and opened != closed) or (is_quoted and table.marks.is_sign(label[1:-1])):
            yield table.line_of(label), f"{quoted(label)} may hold markup; remove that"
    if table.separator == CHARACTERS and re.search(r"</\w+>", table.lines[-1].text):
        yield table.lines[-1].number, "these tags are markup, and no tiles; remove them"
