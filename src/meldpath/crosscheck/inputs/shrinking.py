"""Makes a failing input smaller, step by step, for as long as it still fails.

Each *step* proposes legal inputs that are simpler than the one given, the boldest
first. Every proposal is strictly simpler, so shrinking ends.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from itertools import combinations
from typing import Any, TypeVar

from meldpath.core.board import Board, Cell, flat, with_cells
from meldpath.core.board_cells import EMPTY
from meldpath.core.tiles import CHOW_STARTS

T = TypeVar("T")
Tiles = tuple[int, ...]
Steps = list[Callable[[Any], Iterable[Any]]]
Marked = tuple[Board, list[Cell]]  # A board, and the cells on it that queries name.

FEW = 8  # Cases that are worth shrinking one by one.

# When three tiles that are no meld go, they are among the lowest tiles, and few choices are tried.
_MOST_TILES = 14
_MOST_TRIPLES = 60


def shrink(value: T, steps: Sequence[Callable[[T], Iterable[T]]], fails: Callable[[T], bool]) -> T:
    """Uses each step until it gives nothing, and goes round until none of them does."""
    improved = True
    while improved:
        improved = False
        for step in steps:
            while True:
                better = next(filter(fails, step(value)), None)
                if better is None:
                    break
                value = better
                improved = True
    return value


def chunks(items: Sequence[T]) -> Iterator[Sequence[T]]:
    """The whole, its halves, its quarters, and so on down to single items; later ones first."""
    size = len(items)
    while size:
        for at in reversed(range(0, len(items), size)):
            yield items[at : at + size]
        size = (size + 1) // 2 if size > 1 else 0


def fewer(items: Sequence[T]) -> Iterator[list[T]]:
    """The list without a chunk, and never empty."""
    for gone in map(set, chunks(range(len(items)))):
        if len(gone) < len(items):
            yield [item for i, item in enumerate(items) if i not in gone]


def in_each(*steps: Callable[[Any], Iterable[Any]]) -> Steps:
    """From steps for a case, to steps for a list of cases."""

    def in_one(step: Callable[[T], Iterable[T]], cases: list[T]) -> Iterator[list[T]]:
        for i, case in enumerate(cases if len(cases) <= FEW else ()):
            for smaller in step(case):
                yield [*cases[:i], smaller, *cases[i + 1 :]]

    return [partial(in_one, step) for step in steps]


def plainer_tiles(tiles: Tiles, allowed: Sequence[int]) -> Iterator[Tiles]:
    """As many tiles, but in order, or of fewer kinds, or lower."""
    if list(tiles) != sorted(tiles):
        yield tuple(sorted(tiles))
        return
    kinds = len(set(tiles))
    for meld in melds_in(tiles):
        rest = without_tiles(tiles, meld)
        far_from_the_rest = [tile for tile in allowed if all(abs(tile - t) > 2 for t in rest)]
        for spare in far_from_the_rest[:2]:
            candidate = tuple(sorted([*rest, spare, spare, spare]))
            if (len(set(candidate)), candidate) < (kinds, tiles):
                yield candidate


def fewer_tiles(tiles: Tiles) -> Iterator[Tiles]:
    """Three tiles fewer: melds first, as they keep a win a win."""
    melds = melds_in(tiles)
    others = sorted(set(combinations(sorted(tiles)[:_MOST_TILES], 3)) - set(melds))
    return (without_tiles(tiles, three) for three in melds + others[:_MOST_TRIPLES])


def melds_in(tiles: Tiles) -> list[Tiles]:
    kinds = set(tiles)
    pungs = [(t, t, t) for t in sorted(kinds) if tiles.count(t) >= 3]
    chows = [(t.index, t.index + 1, t.index + 2) for t in CHOW_STARTS]
    return [*pungs, *filter(kinds.issuperset, chows)]


def without_tiles(tiles: Tiles, gone: Tiles) -> Tiles:
    rest = list(tiles)
    for tile in gone:
        rest.remove(tile)
    return tuple(rest)


def fewer_lines(marked: Marked) -> Iterator[Marked]:
    """Bold cuts on both axes, before the fine ones on either: each run on a large board is slow."""
    cuts = []
    for axis, length in enumerate((marked[0].height, marked[0].width)):
        free = sorted(set(range(length)) - {cell[axis] for cell in marked[1]})
        cuts += [(len(gone) / length, axis, gone) for gone in chunks(free) if len(gone) < length]
    for _, axis, gone in sorted(cuts, key=lambda cut: -cut[0]):
        yield without_lines(marked, axis, gone)


def without_lines(marked: Marked, axis: int, gone: Sequence[int]) -> Marked:
    """Drops rows (axis 0) or columns, none of which holds a marked cell."""
    board, cells = marked
    kept = sorted(set(range((board.height, board.width)[axis])) - set(gone))
    place = {line: i for i, line in enumerate(kept)}
    if axis == 0:
        smaller = Board([board.rows[row] for row in kept])
        return smaller, [(place[row], col) for row, col in cells]
    smaller = Board([[row[col] for col in kept] for row in board.rows])
    return smaller, [(row, place[col]) for row, col in cells]


def emptied(board: Board, places: Iterable[int]) -> Board:
    """A place counts the cells in reading order."""
    grid = list(flat(board))
    for at in places:
        grid[at] = EMPTY
    return with_cells(board, grid)


def emptier(marked: Marked) -> Iterator[Marked]:
    board, cells = marked
    keep = {row * board.width + col for row, col in cells}
    filled = [at for at, kind in enumerate(flat(board)) if kind and at not in keep]
    for gone in chunks(filled):
        yield emptied(board, gone), cells


def lower_kinds(marked: Marked) -> Iterator[Marked]:
    board, cells = marked
    kinds = sorted({kind for kind in flat(board) if kind > 0})
    renamings = [{kind: i for i, kind in enumerate(kinds, 1)}]
    for kind in kinds[:20]:
        # A fault may need a kind that overflows a byte or a short.
        renamings += [{kind: low} for low in (1, 2, 2**8, 2**16) if low < kind]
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
                grid[row * board.width + col] = EMPTY
                grid[to[0] * board.width + to[1]] = board[row, col]
                moved = [to if cell == (row, col) else cell for cell in cells]
                yield with_cells(board, grid), moved


BOARD_STEPS = fewer_lines, emptier, lower_kinds, nearer_ends
