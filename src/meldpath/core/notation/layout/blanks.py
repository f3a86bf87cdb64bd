"""Tells blanks that only part or indent the cells from blanks that hold a column's place."""

import re
from collections import defaultdict
from unicodedata import east_asian_width

_CODE_INDENT = 4
_INK = defaultdict(lambda: "1", str.maketrans({" ": "0", "\t": "0"}))  # For str.translate.


def has_blank_cells(lines: list[str]) -> bool:
    """Whether space-separated cells stand in more columns than any one line fills.

    >>> has_blank_cells(["1   2", "  1 2"]), has_blank_cells([" 1 10", "10  1"])
    (True, False)
    """
    lines = _as_seen(lines)
    text = "\n".join(map(str.strip, lines))
    gap = first[0] if (first := re.search(" +", text)) else " "
    are_gaps_alike = gap + " " not in text and (gap == " " or " " not in text.replace(gap, ""))
    if are_gaps_alike and not has_uneven_indent(lines):
        return False
    # A program lines its columns up either by characters or by their width on a screen.
    columns = _columns(lines)
    if not all(map(str.isascii, lines)):
        columns = min(columns, _columns(list(map(_widened, lines))))
    return all(len(line.split()) < columns for line in lines)


def has_uneven_indent(lines: list[str]) -> bool:
    return len(set(map(indent_of, _as_seen(lines)))) > 1


def _as_seen(lines: list[str]) -> list[str]:
    """A string in triple quotes may begin on the line of its quotes, and so lack its indent."""
    indents = set(map(indent_of, lines[1:]))
    if len(indents) == 1 and min(indents) >= _CODE_INDENT and lines[0] == lines[0].strip():
        return [line.lstrip() for line in lines]
    return lines


def indent_of(line: str) -> int:
    return len(line) - len(line.lstrip())


def _columns(lines: list[str]) -> int:
    """The runs of places at which some line has ink."""
    inked = 0  # One bit for each place.
    for line in lines:
        inked |= int("0" + line.translate(_INK)[::-1], 2)
    starts = inked & ~(inked << 1)
    return starts.bit_count()


def _widened(line: str) -> str:
    return "".join("xx" if east_asian_width(character) in "WF" else character for character in line)
