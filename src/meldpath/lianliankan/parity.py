"""Boards that are plainly lost, because tiles leave in pairs and some cannot pair off."""

import re
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Callable, Hashable
from typing import Generic, NamedTuple, TypeVar

from meldpath.core.arguments import Deadline
from meldpath.core.board import Board, Cell, flat
from meldpath.core.board_cells import WALL
from meldpath.core.board_rules import Rules

T = TypeVar("T", bound=Hashable)


class Groups(Generic[T]):
    """Disjoint sets. Each item starts in a group of its own."""

    def __init__(self) -> None:
        self._parent: dict[T, T] = {}

    def leader(self, item: T) -> T:
        while item in self._parent:
            parent = self._parent[item]
            self._parent[item] = self._parent.get(parent, parent)  # Halves the way for next time.
            item = parent
        return item

    def join(self, first: T, second: T) -> None:
        first, second = self.leader(first), self.leader(second)
        if first != second:
            self._parent[second] = first


class Run(NamedTuple):
    """The cells of a row from one wall to the next."""

    row: int
    start: int
    stop: int


_RING = Run(-1, 0, 0)


def odd_kinds(tiles: dict[int, list[Cell]]) -> dict[int, int]:
    """The kinds that cannot pair off, with their counts."""
    return {kind: len(cells) for kind, cells in tiles.items() if len(cells) % 2}


def odd_group(cells: list[Cell], group_of: Callable[[Cell], T]) -> list[Cell]:
    """The cells of the smallest group that holds an odd number of these, if there is one."""
    groups: dict[T, list[Cell]] = defaultdict(list)
    for cell in cells:
        groups[group_of(cell)].append(cell)
    return min((group for group in groups.values() if len(group) % 2), key=len, default=[])


def walled_off(board: Board, rules: Rules, deadline: Deadline) -> list[Cell]:
    """An odd number of equal tiles that walls part from all their mates, if there are such.

    Neither a path nor a sliding tile crosses a wall, so this holds under every gravity.
    """
    if WALL not in flat(board):
        return []
    region_of = _regions(board, rules, deadline)
    for cells in board.tiles().values():
        stranded = odd_group(cells, region_of)
        if stranded:
            return stranded
    return []


def _regions(board: Board, rules: Rules, deadline: Deadline) -> Callable[[Cell], Run]:
    """Joins the runs that touch, and names each region by one of its runs."""
    regions: Groups[Run] = Groups()
    rows: list[list[Run]] = []
    for row in range(board.height):
        deadline.left()
        runs = _runs(board, row)
        for run in runs:
            at_edge = row in (0, board.height - 1) or run.start == 0 or run.stop == board.width
            if rules.outside and at_edge:
                regions.join(_RING, run)
        if rows:
            _join_touching(rows[-1], runs, regions)
        rows.append(runs)

    def region_of(cell: Cell) -> Run:
        row, col = cell
        begun = bisect_right(rows[row], col, key=lambda run: run.start)
        return regions.leader(rows[row][begun - 1])

    return region_of


def _runs(board: Board, row: int) -> list[Run]:
    kinds = flat(board)[row * board.width : (row + 1) * board.width]
    is_wall = bytes(kind == WALL for kind in kinds)
    return [Run(row, *stretch.span()) for stretch in re.finditer(b"\0+", is_wall)]


def _join_touching(above: list[Run], below: list[Run], regions: Groups[Run]) -> None:
    i = j = 0
    while i < len(above) and j < len(below):
        upper, lower = above[i], below[j]
        if upper.start < lower.stop and lower.start < upper.stop:
            regions.join(upper, lower)
        if upper.stop < lower.stop:
            i += 1
        else:
            j += 1
