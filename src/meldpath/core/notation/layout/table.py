"""What the readers of a board's text hand to one another."""

import re
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property
from itertools import chain
from typing import Any, NamedTuple

from meldpath.core.errors import InputError
from meldpath.core.limits import MAX_CELLS, MAX_SIDE
from meldpath.core.notation.cell_values import Size, Style
from meldpath.core.notation.decoding import NARROW

SPACES, CHARACTERS, BARS = " ", "", "|"
TOO_LARGE = f"the board is too large; the limits are {MAX_CELLS:,} cells and {MAX_SIDE:,} on a side"

# Two letters, or a number between two that are not Latin, as in 第3关.
WORD = re.compile(r"[^\W\d_]{2}|[^\W\d_a-zA-Z]\d+[^\W\d_]")
_SIZE = re.compile(r"\s*+([0-9]{1,100})(?:\s*+([xX×*])\s*+|[\s,;、]++)([0-9]{1,100})[\s,;]*+")


def size_in(text: str, with_x: bool) -> Size | None:
    """From a line such as 3x4, or else from a bare one such as 3 4."""
    match = _SIZE.fullmatch(text[:1000].translate(NARROW))
    return Size(int(match[1]), int(match[3])) if match and bool(match[2]) == with_x else None


class Line(NamedTuple):
    number: int
    text: str
    cells: list[Any]


@dataclass
class Table:
    rows: list[Line]
    style: Style
    separator: str = SPACES
    remarks: list[Line] = field(default_factory=list)
    """The lines that were dropped as titles, footers or rules."""
    dropped: list[str] = field(default_factory=list)
    """What else was dropped, in words."""
    header: list[Any] = field(default_factory=list)
    index: list[Any] = field(default_factory=list)
    """The cells of those two, if they were dropped."""

    @property
    def size(self) -> Size:
        return Size(len(self.rows), len(self.rows[0].cells))

    @cached_property
    def texts(self) -> Counter[Any]:
        """How many cells hold each text, in order of first appearance."""
        return Counter(chain.from_iterable(row.cells for row in self.rows))

    def column(self, index: int) -> list[Any]:
        return [row.cells[index] for row in self.rows]

    def drop_edges(self, header: bool | None, index: bool | None) -> None:
        if (header and len(self.rows) < 2) or (index and self.size.width < 2):
            raise InputError("without its header or its index, nothing is left of the board")
        if header:
            self.header = self.rows[0].cells[bool(index) :]
            self.dropped.append(f"the header on line {self.rows[0].number}")
            self._keep(self.rows[1:])
        if index:
            self.index = self.column(0)
            self.keep_columns(slice(1, None))
            self.dropped.append("the index column")

    def keep_rows(self, start: int, stop: int) -> None:
        if others := self.rows[:start] + self.rows[stop:]:
            self.remarks += others
            self._keep(self.rows[start:stop])

    def keep_columns(self, kept: slice) -> None:
        self._keep([row._replace(cells=row.cells[kept]) for row in self.rows])

    def _keep(self, rows: list[Line]) -> None:
        self.rows = rows
        vars(self).pop("texts", None)  # To be counted again.


def cut_by(cells_of: Callable[[str], list[str]], lines: list[tuple[int, str]]) -> list[Line]:
    """Stops at the limits, with room for a header and an index that may yet be dropped."""
    result, total = [], 0
    for number, text in lines:
        cells = cells_of(text)
        total += len(cells)
        if len(cells) > MAX_SIDE + 1 or total > MAX_CELLS + 3 * MAX_SIDE:
            raise InputError(TOO_LARGE)
        result.append(Line(number, text, cells))
    return result
