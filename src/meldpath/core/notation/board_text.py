"""Reads a typed or saved board: tells its grid from the title, size line, header and index.

Only what cannot be a row is dropped. What may be either is refused, and a size line such as
`3x4` always settles it.
"""

import re
from collections import Counter
from itertools import chain, pairwise

from meldpath.core.board_cells import Grid, is_label, pack
from meldpath.core.errors import InputError, counted, quoted
from meldpath.core.limits import check_shape
from meldpath.core.notation.board_lines import (
    CHARACTERS,
    SPACES,
    WHOLE_LINES,
    Line,
    cut,
    numbered_lines,
    separator_of,
)
from meldpath.core.notation.board_lists import looks_like_lists, read_json
from meldpath.core.notation.decoding import NARROW, tidy

_SIZE = re.compile(r"\s*([0-9]{1,100})(?:\s*([xX×*])\s*|[\s,;、]+)([0-9]{1,100})[\s,;]*")
_WORD = re.compile(r"[^\W\d_]{2}|[^\W\d_a-zA-Z]\d+[^\W\d_]")
_MOST_TITLE_LINES = 10
_TITLED_LISTS = re.compile(r"(?:[^][{}\n]*+\n){1,10}+(?= *\[\s*\[)")


def read_board(text: str) -> Grid:
    text = tidy(text).rstrip("\x1a \n")
    if titled := _TITLED_LISTS.match(text):
        text = "\n" * titled[0].count("\n") + text[titled.end() :]
    if looks_like_lists(text):
        return read_json(text)
    lines = numbered_lines(text)
    if not lines:
        raise InputError("the board is empty; give rows of cells, such as 1 0 1")
    separator = separator_of([line for _, line in lines])
    table = cut(lines, separator)
    if not table:
        raise InputError("the board is empty; give rows of cells, such as 1 0 1")

    top = table[0]
    for _ in range(_MOST_TITLE_LINES):
        if len(table) > 1 and _is_title(table, separator):
            del table[0]
    size = _take_size(table, separator)
    if separator == CHARACTERS:
        table = _settle_characters(table, size)
    if not size or size != (len(table), len(table[0].cells)):
        table = _without_header(table)
    if size:
        _match_size(table, size)
    else:
        _refuse_doubts(table, separator, titled=top.number < table[0].number and _is_padded(top))
    return pack([line.cells for line in table], lambda row: f"line {table[row].number}")


def _size_in(line: Line) -> tuple[int, int, bool] | None:
    """The rows and columns that a line may state, and whether it can be nothing else."""
    match = _SIZE.fullmatch(line.text[:1000].translate(NARROW))
    return (int(match[1]), int(match[3]), bool(match[2])) if match else None


def _cells_below(table: list[Line]) -> set[str]:
    return set(chain.from_iterable(line.cells for line in table[1:]))


def _is_title(table: list[Line], separator: str) -> bool:
    first, second = table[:2]
    if not _WORD.search(first.text):
        return False
    size = _size_in(second)
    if size and (size[2] or size[0] == len(table) - 2) and len(table) > 2:
        return True
    below = _cells_below(table)
    words = [cell for cell in first.cells if is_label(cell) or _WORD.search(cell)]
    known = sum(word in below for word in words)
    if known > (len(words) // 2 if separator == CHARACTERS else 0):
        return False
    if second.number > first.number + 1 and table[-1].number - second.number == len(table) - 2:
        return True
    if len(first.cells) != len(table[-1].cells):
        return _without_header(table) is table
    return _is_padded(first) and not any(map(is_label, below))


def _is_padded(line: Line) -> bool:
    """A spreadsheet pads its title with empty cells."""
    return len(line.cells) > 1 and not any(line.cells[1:])


def _take_size(table: list[Line], separator: str) -> tuple[int, int] | None:
    first, stated = table[0], _size_in(table[0])
    if not stated:
        return None
    height, width, certain = stated
    below = len(table) - 1
    could_be_row = separator != CHARACTERS and len(first.cells) == len(table[min(below, 1)].cells)
    if could_be_row and not certain:
        if (height, width) == (below, len(first.cells)):
            raise InputError(
                f"line {first.number}: {quoted(first.text.strip())} may be the size or the first "
                f"row; write it as {height}x{width}, or put {height + 1}x{width} above it"
            )
        return None
    try:
        check_shape(height, width)
    except InputError as error:
        if not certain and _without_header(table) is not table:
            return None
        raise InputError(f"line {first.number}, read as the size: {error}") from None
    if not below:
        raise InputError(f"line {first.number} gives the size, but no row follows")
    del table[0]
    return height, width


def _match_size(table: list[Line], size: tuple[int, int]) -> None:
    height, width = size
    stated = f"the first line, read as the size, says {height}x{width}"
    for line in table:
        if len(line.cells) != width:
            raise InputError(
                f"line {line.number} has {counted(len(line.cells), 'cell')}, but {stated}"
            )
    if len(table) != height:
        raise InputError(
            f"line {table[-1].number}: the board ends after {counted(len(table), 'row')}, "
            f"but {stated}"
        )


def _settle_characters(table: list[Line], size: tuple[int, int] | None) -> list[Line]:
    """The last line has no separator: one cell to a character, unless something says otherwise."""
    if size and size[1] == 1:
        return cut([(line.number, line.text) for line in table], WHOLE_LINES)
    for line in table:
        if separator := separator_of([line.text.strip()]):
            return cut([(other.number, other.text) for other in table], separator)
        if not size and (len(line.cells) != len(table[0].cells) or "-1" in line.text):
            raise InputError(
                f"line {line.number}: with no separator each character is a cell, and "
                f"{quoted(line.text.strip())} does not fit that; make the rows equally long, "
                f"with # for a wall, or put {len(table)}x1 above a board of one column"
            )
    return table


def _counts_up(cells: list[str], first: int = 0) -> bool:
    return all(cell == str(number) for number, cell in enumerate(cells, first))


def _without_header(table: list[Line]) -> list[Line]:
    """Drops the header and the index that pandas writes or prints, if both are there."""
    if len(table) < 2 or len(table[1].cells) < 2:
        return table
    header, width = table[0].cells, len(table[1].cells) - 1
    if header[0] == "" and len(header) == width + 1:
        header = header[1:]
    elif len(header) != width or not table[0].text.startswith(" "):
        return table
    index = [line.cells[0] for line in table[1:]]
    if not (_counts_up(header) and _counts_up(index)):
        uses = Counter(chain.from_iterable(line.cells for line in table))
        for names in (header, index):
            if not _counts_up(names) and not all(is_label(n) and uses[n] == 1 for n in names):
                return table
        if len(header) < 2 or len(index) < 2:
            return table
    return [line._replace(cells=line.cells[1:]) for line in table[1:]]


def _refuse_doubts(table: list[Line], separator: str, titled: bool) -> None:
    first = table[0]
    height, width = len(table), len(first.cells)
    if any(len(line.cells) != width for line in table):
        return  # That is the plainer fault.

    def doubt(number: int, what: str) -> InputError:
        return InputError(
            f"line {number}: {what}; remove it, or put {height}x{width} above the grid to keep "
            "every row and column"
        )

    gaps = [a.number + 1 for a, b in pairwise(table) if b.number > a.number + 1]
    if 0 < len(gaps) < height - 1:
        raise doubt(gaps[0], "a blank line inside the grid may be an empty row or a second board")
    if height > 1 and _may_be_heading(table):
        raise doubt(first.number, f"{quoted(first.text.strip())} may be a title, a header or a row")
    if separator in (SPACES, CHARACTERS) or height < 2:
        return
    if titled and not any(first.cells):
        raise doubt(first.number, "this may be a gap under the title, or a row of empty cells")
    column = [line.cells[0] for line in table]
    ruler = not column[0] and _counts_up(column[1:], 1) and _counts_up(first.cells[1:], 1)
    if (width >= 4 and _counts_up(first.cells)) or (ruler and min(height, width) >= 4):
        raise doubt(first.number, "this may be a header of column numbers")
    if height >= 4 and _counts_up(column):
        raise doubt(first.number, "the first column may be an index of row numbers")
    if not any(line.cells[-1] for line in table):
        inner = set(chain.from_iterable(line.cells[:-1] for line in table))
        if "" not in inner and inner & {"0", "."}:
            raise doubt(first.number, "the separator that ends each line may be an empty column")


def _may_be_heading(table: list[Line]) -> bool:
    """Whether the first line holds text unlike anything below it."""
    cells = table[0].cells
    words = [cell for cell in cells if is_label(cell)]
    if not words or 1 not in Counter(words).values():
        return False
    labels = set(filter(is_label, _cells_below(table)))
    if labels.intersection(words):
        return False
    if any(map(_WORD.search, words)):
        return _is_padded(table[0]) or not any(map(_WORD.search, labels))
    return not labels and len(words) == len(cells) >= 3 and "".join(words).isascii()
