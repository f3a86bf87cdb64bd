"""Makes a failing input smaller, step by step, for as long as it still fails.

Each `smaller_...` function proposes legal inputs that are simpler than the one given, the boldest
first. Every proposal is strictly simpler, so shrinking ends.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import combinations
from typing import TypeVar

from meldpath.core.board import Board, Cell, flat, with_cells

T = TypeVar("T")
Tiles = tuple[int, ...]
Marked = tuple[Board, list[Cell]]  # A board, and the cells on it that queries name.


def shrink(value: T, steps: Sequence[Callable[[T], Iterable[T]]], fails: Callable[[T], bool]) -> T:
    """Uses each step until it gives nothing, and goes round until none of them does."""
    improved = True
    while improved:
        improved = False
        for step in steps:
            while better := next(([v] for v in step(value) if fails(v)), None):
                value, improved = better[0], True
    return value


def chunks(items: Sequence[T]) -> Iterator[Sequence[T]]:
    """The whole, its halves, its quarters, and so on down to single items; later ones first."""
    size = len(items)
    while size:
        yield from (items[at : at + size] for at in reversed(range(0, len(items), size)))
        size = (size + 1) // 2 if size > 1 else 0


def fewer(items: Sequence[T]) -> Iterator[list[T]]:
    """The list without a chunk, and never empty."""
    for gone in map(set, chunks(range(len(items)))):
        if len(gone) < len(items):
            yield [item for i, item in enumerate(items) if i not in gone]


def plainer_tiles(tiles: Tiles, allowed: Sequence[int]) -> Iterator[Tiles]:
    """As many tiles, but in order, or of fewer kinds, or lower."""
    if list(tiles) != sorted(tiles):
        yield tuple(sorted(tiles))
        return
    kinds = len(set(tiles))
    for meld in melds_in(tiles):
        rest = without_tiles(tiles, meld)
        for spare in [tile for tile in allowed if all(abs(tile - t) > 2 for t in rest)][:2]:
            candidate = tuple(sorted([*rest, spare, spare, spare]))
            if (len(set(candidate)), candidate) < (kinds, tiles):
                yield candidate


def fewer_tiles(tiles: Tiles) -> Iterator[Tiles]:
    """Three tiles fewer: melds first, as they keep a win a win."""
    others = sorted(set(combinations(sorted(tiles), 3)) - set(melds_in(tiles)))
    return (without_tiles(tiles, three) for three in [*melds_in(tiles), *others[:60]])


def melds_in(tiles: Tiles) -> list[Tiles]:
    kinds = sorted(set(tiles))
    found: list[Tiles] = [(t, t, t) for t in kinds if tiles.count(t) >= 3]
    return found + [
        (t, t + 1, t + 2) for t in kinds if t < 27 and t % 9 < 7 and {t + 1, t + 2} <= {*kinds}
    ]


def without_tiles(tiles: Tiles, gone: Tiles) -> Tiles:
    rest = list(tiles)
    for tile in gone:
        rest.remove(tile)
    return tuple(rest)


def fewer_lines(marked: Marked) -> Iterator[Marked]:
    for axis, length in enumerate((marked[0].height, marked[0].width)):
        free = sorted(set(range(length)) - {cell[axis] for cell in marked[1]})
        for gone in chunks(free):
            if len(gone) < length:
                yield without_lines(marked, axis, gone)


def without_lines(marked: Marked, axis: int, gone: Sequence[int]) -> Marked:
    """Drops rows (axis 0) or columns, none of which holds a marked cell."""
    board, cells = marked
    kept = sorted(set(range((board.height, board.width)[axis])) - set(gone))
    place = {line: i for i, line in enumerate(kept)}
    if axis == 0:
        return Board([board.rows[r] for r in kept]), [(place[r], c) for r, c in cells]
    return Board([[row[c] for c in kept] for row in board.rows]), [(r, place[c]) for r, c in cells]


def emptier(marked: Marked) -> Iterator[Marked]:
    board, cells = marked
    keep = {row * board.width + col for row, col in cells}
    filled = [at for at, kind in enumerate(flat(board)) if kind and at not in keep]
    for gone in map(set, chunks(filled)):
        yield with_cells(board, (0 if at in gone else k for at, k in enumerate(flat(board)))), cells


def lower_kinds(marked: Marked) -> Iterator[Marked]:
    board, cells = marked
    kinds = sorted({kind for kind in flat(board) if kind > 0})
    renamings = [{kind: i for i, kind in enumerate(kinds, 1)}]
    renamings += [{kind: low} for kind in kinds[:20] for low in (1, 2, 256, 65536) if low < kind]
    for new in renamings:
        if any(kind != to for kind, to in new.items()):
            yield with_cells(board, (new.get(kind, kind) for kind in flat(board))), cells


def nearer_ends(marked: Marked) -> Iterator[Marked]:
    """Slides a marked cell one step up or left, which may free its row or column."""
    board, cells = marked
    for row, col in sorted(set(cells)):
        for to in ((row - 1, col), (row, col - 1)):
            if min(to) >= 0 and to not in cells:
                grid = list(flat(board))
                grid[row * board.width + col], grid[to[0] * board.width + to[1]] = (
                    0,
                    board[row, col],
                )
                yield (
                    with_cells(board, grid),
                    [to if cell == (row, col) else cell for cell in cells],
                )


BOARD_STEPS = fewer_lines, emptier, lower_kinds, nearer_ends
