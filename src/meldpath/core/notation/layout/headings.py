"""Takes off what stands above and beside a board's rows: titles, a size, a header and an index."""

import re
from collections import Counter
from collections.abc import Iterable
from itertools import chain
from typing import NamedTuple

from meldpath.core.errors import InputError, quoted
from meldpath.core.limits import check_shape
from meldpath.core.notation.cell_values import BLANK_WORDS, Marks
from meldpath.core.notation.decoding import NARROW
from meldpath.core.notation.layout.lines import CHARACTERS, Line

NUMBER_IN_CHINESE = r"[^\W\d_a-zA-Z]\d+[^\W\d_]"  # As in 第3关.
WORD = re.compile(rf"[^\W\d_]{{2}}|{NUMBER_IN_CHINESE}")

_SIZE = re.compile(r"\s*([0-9]{1,100})(?:\s*([xX×*])\s*|[\s,;、]+)([0-9]{1,100})[\s,;]*")
_CELL_NUMBER = re.compile(r"-?[0-9]+|[.#]")
_MOST_TITLE_LINES = 10


class Size(NamedTuple):
    height: int
    width: int
    certain: bool
    """Whether it has an x, and so can be nothing else."""


def size_in(text: str) -> Size | None:
    match = _SIZE.fullmatch(text[:1000].translate(NARROW))
    if not match:
        return None
    height, times, width = match.groups()
    return Size(int(height), int(width), certain=bool(times))


def all_cells(lines: Iterable[Line]) -> Iterable[str]:
    return chain.from_iterable(line.cells for line in lines)


def counts_up(cells: list[str], first: int = 0) -> bool:
    return all(cell == str(number) for number, cell in enumerate(cells, first))


def has_word(cells: Iterable[str]) -> bool:
    return any(map(WORD.search, cells))


def pairs_up(copies: Counter[str], marks: Marks) -> bool:
    """Whether the tiles come in pairs, as a game's do and a heading's words do not."""
    odd = [cell for cell, count in copies.items() if count % 2]
    return all(marks.is_sign(cell) or cell in marks.blank_words for cell in odd)


def is_padded(line: Line) -> bool:
    """A spreadsheet pads its title with empty cells."""
    return len(line.cells) > 1 and not any(line.cells[1:])


def without_titles(lines: list[Line], separator: str, marks: Marks) -> list[Line]:
    for _ in range(_MOST_TITLE_LINES):
        if len(lines) > 1 and _is_title(lines, separator, marks):
            lines = lines[1:]
    return lines


def _is_title(lines: list[Line], separator: str, marks: Marks) -> bool:
    """A title has words that are not tiles, and something sets it apart from the rows."""
    first, second, last = lines[0], lines[1], lines[-1]
    pieces = [first.text] if separator == CHARACTERS else set(first.cells) - BLANK_WORDS
    if not has_word(pieces):
        return False
    size = size_in(second.text) if len(lines) > 2 else None
    if size and (size.certain or (size.height, size.width) == (len(lines) - 2, len(last.cells))):
        return True
    width = len(last.cells)
    if width > 1 and all(map(_CELL_NUMBER.fullmatch, first.cells[:width])):
        return False  # A whole row, with a remark after it.

    below = set(all_cells(lines[1:]))
    words = [cell for cell in first.cells if marks.is_label(cell) or WORD.search(cell)]
    # A title cannot help sharing some of its letters with a board of letters.
    most_shared = len(words) // 2 if separator == CHARACTERS else 0
    if sum(word in below for word in words) > most_shared or pairs_up(Counter(words), marks):
        return False
    if without_header(lines, marks) is not lines:
        return False

    only_gap_is_below_it = last.number - second.number == len(lines) - 2
    if second.number > first.number + 1 and only_gap_is_below_it:
        return True
    if len(first.cells) != len(last.cells):
        return True
    may_head_a_size = size is not None and size.height == len(lines) - 2
    return (is_padded(first) or may_head_a_size) and not any(map(marks.is_label, below))


def take_size(lines: list[Line], separator: str, marks: Marks) -> tuple[list[Line], Size | None]:
    """The lines below the size, if the first line is one."""
    first, rest = lines[0], lines[1:]
    size = size_in(first.text)
    if not size:
        return lines, None

    as_long_as_a_row = not rest or len(first.cells) == len(rest[0].cells)
    if not size.certain and as_long_as_a_row and separator != CHARACTERS:
        if (size.height, size.width) == (len(rest), len(first.cells)):
            raise InputError(
                f"line {first.number}: {quoted(first.text.strip())} may be the size or the first "
                f"row; write it as {size.height}x{size.width}, "
                f"or put {size.height + 1}x{size.width} above it"
            )
        return lines, None
    try:
        check_shape(size.height, size.width)
    except InputError as error:
        if not size.certain and without_header(lines, marks) is not lines:
            return lines, None  # The header "0 1".
        raise InputError(f"line {first.number}, read as the size: {error}") from None
    if not rest:
        raise InputError(f"line {first.number} gives the size, but no row follows")
    return rest, size


def without_header(lines: list[Line], marks: Marks) -> list[Line]:
    """Drops the header and the index of a data frame, if both are there."""
    if len(lines) < 2 or len(lines[1].cells) < 2:
        return lines
    first, width = lines[0], len(lines[1].cells) - 1
    if len(first.cells) == width + 1:
        corner, *header = first.cells
    elif len(first.cells) == width and first.text.startswith(" "):
        corner, header = "", first.cells
    else:
        return lines
    if corner and not marks.is_label(corner):
        return lines

    index = [line.cells[0] for line in lines[1:]]
    are_numbered = counts_up(header) and counts_up(index)
    if corner or not are_numbered:
        if len(header) < 2 or len(index) < 2:
            return lines
        copies = Counter(all_cells(lines))

        def are_names(cells: list[str]) -> bool:
            return all(marks.is_label(cell) and copies[cell] == 1 for cell in cells)

        if corner:  # As in "(index)".
            are_both_there = are_numbered and are_names([corner])
        elif counts_up(index, 1):  # As R counts.
            are_both_there = are_names(header)
        else:
            are_both_there = all(counts_up(edge) or are_names(edge) for edge in (header, index))
        if not are_both_there:
            return lines
    return [line._replace(cells=line.cells[1:]) for line in lines[1:]]
