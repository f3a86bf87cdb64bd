"""Random boards and queries on which solvers go wrong. Two random cells almost never link.

A family makes a *puzzle*: rows of 0 and 1, or of other kinds where they matter, and pairs of cells.
They use the referee and never a solver, since a solver may be what is under test.
"""

from collections.abc import Callable
from functools import partial
from itertools import pairwise, product
from random import Random
from typing import NamedTuple

from meldpath.core.board import Board, Cell, Move
from meldpath.core.board_rules import CLASSIC, SHISEN_SHO, Rules
from meldpath.core.limits import MAX_KIND
from meldpath.core.referee.boards import line_of_sight


class Puzzle(NamedTuple):
    rows: list[list[int]]
    pairs: list[Move]


Family = Callable[[Random, int, int], Puzzle]  # Also given the most rows and columns.

STEPS = (0, 1), (1, 0), (0, -1), (-1, 0)


def scattered(rng: Random, height: int, width: int, fill: float) -> list[list[int]]:
    rows = [[0] * width for _ in range(height)]
    for at in rng.sample(range(height * width), round(fill * height * width)):
        rows[at // width][at % width] = 1
    return rows


def some_shape(rng: Random, most_rows: int, most_cols: int, least: int = 1) -> tuple[int, int]:
    while True:
        height, width = rng.randint(least, most_rows), rng.randint(least, most_cols)
        if height * width > 1:
            return height, width


def with_pairs(rng: Random, rows: list[list[int]], count: int) -> Puzzle:
    """Picks pairs of different tiles, after adding two tiles so that there are some."""
    width = len(rows[0])
    for at in rng.sample(range(len(rows) * width), 2):
        rows[at // width][at % width] = 1
    tiles = [(r, c) for r, row in enumerate(rows) for c, kind in enumerate(row) if kind]
    return Puzzle(rows, [(a, b) for a, b in (rng.sample(tiles, 2) for _ in range(count))])


def cells_along(corners: list[Cell]) -> list[Cell]:
    """Each corner is in the row or the column of the one before."""
    cells = corners[:1]
    for (row, col), (to_row, to_col) in pairwise(corners):
        down, right = (to_row > row) - (to_row < row), (to_col > col) - (to_col < col)
        length = abs(to_row - row) + abs(to_col - col)
        cells += [(row + i * down, col + i * right) for i in range(1, length + 1)]
    return cells


def random_walk(rng: Random, height: int, width: int, turns: int) -> list[Cell]:
    """The cells of straight legs with a turn after each. A leg that faces an edge has no length."""
    cells = [(rng.randrange(height), rng.randrange(width))]
    heading = rng.randrange(4)
    for _ in range(turns + 1):
        row, col = cells[-1]
        down, right = STEPS[heading]
        room = (width - 1 - col, height - 1 - row, col, row)[heading]
        length = rng.randint(min(1, room), room)
        cells += [(row + i * down, col + i * right) for i in range(1, length + 1)]
        heading = (heading + rng.choice([1, -1])) % 4
    return cells


def planted(rng: Random, most_rows: int, most_cols: int, turns: int) -> tuple[Puzzle, list[Cell]]:
    """One pair whose best path has exactly this many turns, and that path."""
    least_side = 2 + turns // 3 if turns else 1
    while True:
        height, width = some_shape(rng, most_rows, most_cols, least_side)
        rows = scattered(rng, height, width, rng.uniform(0.1 * min(turns, 7), 0.9))
        cells = random_walk(rng, height, width, turns)
        for row, col in cells:
            rows[row][col] = 0
        a, b = cells[0], cells[-1]
        rows[a[0]][a[1]] = rows[b[0]][b[1]] = 1
        points = line_of_sight(Board(rows), a, b, Rules(max_turns=turns)) if a != b else None
        if points and len(points) == turns + 2:
            return Puzzle(rows, [(a, b), (b, a)]), cells_along(points)


def exact_turns(rng: Random, most_rows: int, most_cols: int, turns: int) -> Puzzle:
    return planted(rng, most_rows, most_cols, turns)[0]


def near_miss(rng: Random, most_rows: int, most_cols: int) -> Puzzle:
    """A path with one tile dropped on it."""
    while True:
        puzzle, cells = planted(rng, most_rows, most_cols, rng.randrange(3))
        if len(cells) > 2:
            row, col = rng.choice(cells[1:-1])
            puzzle.rows[row][col] = 1
            return puzzle


def outside(rng: Random, most_rows: int, most_cols: int) -> Puzzle:
    """Pairs that link only round the outside."""
    while True:
        rows = scattered(rng, *some_shape(rng, most_rows, most_cols), rng.uniform(0.5, 1))
        pairs = with_pairs(rng, rows, 40).pairs
        board = Board(rows)
        linked = [pair for pair in pairs if line_of_sight(board, *pair, SHISEN_SHO)]
        only_outside = [pair for pair in linked if not line_of_sight(board, *pair, CLASSIC)]
        if only_outside:
            return Puzzle(rows, only_outside[:4])


def open_area(rng: Random, most_rows: int, most_cols: int) -> Puzzle:
    """Room enough that a cell is reached in several ways, of which only one may go on."""
    rows = scattered(rng, *some_shape(rng, most_rows, most_cols, 3), rng.uniform(0.1, 0.35))
    return with_pairs(rng, rows, rng.choice([3, 12, 49]))


def line(rng: Random, most_rows: int, most_cols: int) -> Puzzle:
    shape = rng.choice([(1, rng.randint(2, most_cols)), (rng.randint(2, most_rows), 1)])
    return with_pairs(rng, scattered(rng, *shape, rng.uniform(0, 0.7)), rng.randint(1, 6))


def bad_ends(rng: Random, most_rows: int, most_cols: int) -> Puzzle:
    """A clear path between ends that are empty or unequal."""
    puzzle, cells = planted(rng, most_rows, most_cols, rng.randrange(3))
    kinds = rng.choice([(0, 0), (0, 1), (1, 2), (1, 2)])
    for (row, col), kind in zip((cells[0], cells[-1]), kinds):
        puzzle.rows[row][col] = kind
    return puzzle


def big_numbers(rng: Random, most_rows: int, most_cols: int) -> Puzzle:
    """Kinds that a byte, a short or a float would confuse with each other or with 0."""
    step = rng.choice([1, 2**8, 2**16, 2**24])
    low = rng.choice([step, 1, MAX_KIND - step, rng.randint(1, MAX_KIND - step)])
    rows, pairs = open_area(rng, most_rows, most_cols)
    for row in rows:
        for col, kind in enumerate(row):
            if kind:
                row[col] = low + step if rng.random() < 0.3 else low
    return Puzzle(rows, pairs)


def classic(rng: Random, most_rows: int, most_cols: int) -> Puzzle:
    """Small enough to trace by hand: mostly empty, each tile at most twice, random queries."""
    height, width = some_shape(rng, min(most_rows, 9), min(most_cols, 9), 3)
    cells = list(product(range(height), range(width)))
    tiles = rng.sample(cells, 2 * rng.randint(1, (len(cells) - 1) // 4))
    rows = [[0] * width for _ in range(height)]
    for i, (row, col) in enumerate(tiles):
        rows[row][col] = 1 + i // 2
    pairs = list(zip(tiles[::2], tiles[1::2]))
    pairs += [(a, b) for a, b in (rng.sample(cells, 2) for _ in range(rng.randint(1, 25)))]
    rng.shuffle(pairs)
    return Puzzle(rows, pairs)


def large(rng: Random, most_rows: int, most_cols: int) -> Puzzle:
    """The largest board, nearly empty, with a tile in each corner and some that are walled in:
    a search that does not prune must try everything before it can say no.
    """
    rows = scattered(rng, most_rows, most_cols, rng.choice([0.0002, 0.002]))
    corners = [(row, col) for row in (0, most_rows - 1) for col in (0, most_cols - 1)]
    inner = [(rng.randrange(1, most_rows - 1), rng.randrange(1, most_cols - 1)) for _ in range(12)]
    walls = [(row + down, col + right) for row, col in inner[:4] for down, right in STEPS]
    for row, col in corners + inner + walls:
        rows[row][col] = 1
    ends = sorted(set(corners + inner))
    pairs = [(a, b) for a in corners for b in (inner[0], corners[-1]) if a != b]
    return Puzzle(rows, pairs + [(a, b) for a, b in (rng.sample(ends, 2) for _ in range(42))])


FAMILIES: dict[str, Family] = {
    "turns-0": partial(exact_turns, turns=0),
    "turns-1": partial(exact_turns, turns=1),
    "turns-2": partial(exact_turns, turns=2),
    "turns-3": partial(exact_turns, turns=3),
    "near-miss": near_miss,
    "outside": outside,
    "open-area": open_area,
    "line": line,
    "bad-ends": bad_ends,
    "big-numbers": big_numbers,
    "classic": classic,
    "large": large,
}
MIX = [name for name in FAMILIES if name != "large"] + ["open-area"] * 3


def random_puzzle(rng: Random, most_rows: int, most_cols: int, family: str | None = None) -> Puzzle:
    """From a family, or from a mix of all but `large`."""
    rows, pairs = FAMILIES[family or rng.choice(MIX)](rng, most_rows, most_cols)
    small = len(rows) * len(rows[0]) <= 100
    one_kind = max(map(max, rows)) == 1
    if small and one_kind and rng.random() < 0.7:
        ends = {cell for pair in pairs for cell in pair}  # Other tiles need not be of their kind.
        for row, col in product(range(len(rows)), range(len(rows[0]))):
            if rows[row][col] and (row, col) not in ends:
                rows[row][col] = rng.randint(1, 4)
    return Puzzle(rows, pairs)
