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
    """A symbol is a tile, unless it stands as punctuation does."""
    labels = set(table.labels) - {".", "#"} - table.marks.alike.keys()
    symbols = set(filter(_is_punctuated, labels))
    if not symbols:
        return
    doubtful = _separating(symbols, table)
    has_numbers = any(re.search("[0-9]", cell) for cell in table.cells if cell not in ("0", "-1"))
    if has_numbers and symbols == labels:
        outer = symbols - _between_cells(symbols, table)
        stuck_to_numbers = {symbol for symbol in symbols if re.search("[0-9]", symbol)}
        doubtful |= stuck_to_numbers & (outer | table.lone(symbols))
        doubtful |= _wrapping(outer, table)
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

    Tiles may happen to do so too, but they have partners, and seldom keep to whole columns.
    """
    rows = [line.cells for line in table.lines]
    fringe = outer | {""}  # Beside a bar or a comma, the other rows get a blank cell.
    if any(map(fringe.isdisjoint, rows)):
        return set()
    columns = [list(column) for column in zip(*rows) if fringe.issuperset(column)]
    filled = [column for column in columns if len(set(column)) == 1 and len(column) > 1]
    doubtful = outer & table.only_in(*filled)
    if columns or len(rows) == 2:  # Two rows stay equal if it opens one and closes the other.
        doubtful |= table.lone(outer)
    return doubtful


def _separating(symbols: set[str], table: Table) -> set[str]:
    """A separator that we do not know cuts each line into equal parts: 1 & 0 & 1, or 12/21."""
    first = table.lines[0].cells
    symbol = next((cell for cell in first[1:] if cell in symbols), None)
    if symbol is None or first[0] in symbols:
        return set()
    step = first.index(symbol) + 1
    cuts = list(range(step - 1, len(first) - 1, step))
    for line in table.lines:
        if [at for at, cell in enumerate(line.cells) if cell == symbol] != cuts:
            return set()
    if len(table.lines) == 1:  # It may part the rows.
        is_regular = step > 2 and len(first) % step == step - 1
    else:
        is_regular = step == 2 and len(cuts) > 1
    return {symbol} if is_regular else set()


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
