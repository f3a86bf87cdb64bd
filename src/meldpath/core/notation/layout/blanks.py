"""Tells blanks that only part or indent the cells from blanks that hold a column's place."""

import re
from unicodedata import east_asian_width

_CODE_INDENT = 4


def has_blank_cells(lines: list[str]) -> bool:
    """Whether space-separated cells stand in more columns than any one line fills.

    >>> has_blank_cells(["1   2", "  1 2"]), has_blank_cells([" 1 10", "10  1"])
    (True, False)
    """
    lines = _as_seen(lines)
    gaps = {gap for line in lines for gap in re.findall(" +", line.strip())}
    if len(gaps) <= 1 and not has_uneven_indent(lines):
        return False
    most_cells = max(len(line.split()) for line in lines)
    # A program lines its columns up either by characters or by their width on a screen.
    return _columns(lines) > most_cells and _columns(list(map(_widened, lines))) > most_cells


def has_uneven_indent(lines: list[str]) -> bool:
    return len(set(map(_indent, _as_seen(lines)))) > 1


def _as_seen(lines: list[str]) -> list[str]:
    """A string in triple quotes may begin on the line of its quotes, and so lack its indent."""
    indents = set(map(_indent, lines[1:]))
    if len(indents) == 1 and min(indents) >= _CODE_INDENT and lines[0] == lines[0].strip():
        return [line.lstrip() for line in lines]
    return lines


def _indent(line: str) -> int:
    return len(line) - len(line.lstrip())


def _columns(lines: list[str]) -> int:
    """The runs of places at which some line has ink."""
    inked = {at for line in lines for at, character in enumerate(line) if character not in " \t"}
    return sum(at - 1 not in inked for at in inked)


def _widened(line: str) -> str:
    return "".join("xx" if east_asian_width(character) in "WF" else character for character in line)
