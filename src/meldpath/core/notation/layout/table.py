"""The lines that are taken for a board's rows, with the facts that the doubts look at."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from meldpath.core.notation.cell_values import Marks
from meldpath.core.notation.layout.headings import all_cells, pairs_up
from meldpath.core.notation.layout.lines import Line

Doubts = Iterator[tuple[int, str]]
"""The number of a line, and what it may be."""


@dataclass(frozen=True)
class Table:
    lines: list[Line]
    separator: str
    marks: Marks
    titles: list[Line]
    """The lines that were dropped from above."""
    blanks: dict[int, str]
    """The blank lines of the text, by number."""
    rules: frozenset[int]
    """The numbers of the lines that were the rules of a drawn table."""

    @cached_property
    def copies(self) -> Counter[str]:
        return Counter(all_cells(self.lines))

    @cached_property
    def labels(self) -> list[str]:
        return list(filter(self.marks.is_label, self.copies))

    @cached_property
    def pairs_up(self) -> bool:
        return pairs_up(all_cells(self.lines), self.marks)

    @cached_property
    def pairs_up_below_first(self) -> bool:
        return pairs_up(all_cells(self.lines[1:]), self.marks)

    @property
    def has_zeros(self) -> bool:
        """Whether it marks its empty cells in the usual way, and so needs no other."""
        return any(cell in self.copies and self.marks.is_sign(cell) for cell in ("0", "."))

    @property
    def top(self) -> int:
        return self.lines[0].number

    def line_of(self, cell: str) -> int:
        return next(line.number for line in self.lines if cell in line.cells)

    def column(self, index: int) -> list[str]:
        return [line.cells[index] for line in self.lines]
