"""The lines that are taken for a board's rows, with the facts that the doubts look at."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import chain

from meldpath.core.notation.cell_values import BLANK_WORDS, Marks
from meldpath.core.notation.layout.bars import Drawn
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
    drawn: Drawn | None
    cells: list[str]
    """Each distinct cell, in order of first appearance."""

    @cached_property
    def labels(self) -> list[str]:
        return [
            cell for cell in self.cells if self.marks.is_label(cell) and cell not in BLANK_WORDS
        ]

    @cached_property
    def copies(self) -> Counter[str]:
        """Slow on a large board, so a doubt asks for it last."""
        return Counter(all_cells(self.lines))

    @cached_property
    def pairs_up(self) -> bool:
        return pairs_up(self.copies, self.marks)

    def pairs_up_without(self, cells: list[str]) -> bool:
        """Whether the other cells look like a game: there are tiles, and they come in pairs."""
        rest = self.copies - Counter(cells)
        return not all(map(self.marks.is_sign, rest)) and pairs_up(rest, self.marks)

    def lone(self, cells: Iterable[str]) -> set[str]:
        """The tiles among them that have no partner on the board."""
        lone = set(cells)
        seen: Counter[str] = Counter()
        for line in self.lines:  # On a large board, the first few lines hold all the partners.
            seen.update(line.cells)
            lone.difference_update(cell for cell in line.cells if seen[cell] > 1)
            if not lone:
                break
        return {cell for cell in lone if self.marks.needs_a_twin(cell)}

    def only_in(self, *edges: list[str]) -> set[str]:
        """Their cells that stand nowhere else."""
        inside = Counter(chain.from_iterable(edges))
        return {cell for cell, count in inside.items() if self.copies[cell] == count}

    @property
    def has_zeros(self) -> bool:
        """Whether it marks its empty cells in the usual way, and so needs no other."""
        return any(cell in self.cells and self.marks.is_sign(cell) for cell in ("0", "."))

    @property
    def top(self) -> int:
        return self.lines[0].number

    def line_of(self, cell: str) -> int:
        return next(line.number for line in self.lines if cell in line.cells)

    def column(self, index: int) -> list[str]:
        return [line.cells[index] for line in self.lines]
