"""Boards up to a statement's limits, on which the answer still depends on the details.

Each family is given the most rows and columns, as in inputs/board_families.py.
"""

from collections.abc import Iterator
from random import Random

from meldpath.core.board import Cell, Move
from meldpath.crosscheck.inputs.board_families import STEPS, Family, Puzzle, cells_along


def far_route(rng: Random, height: int, width: int) -> Puzzle:
    """A crowded board, on which each pair has one route of two turns: by a row or a column that
    may be anywhere, the last one included. Every third route is then blocked at one cell.
    """
    count = max(1, min(height, width) // 25)  # So few that they seldom open a way for each other.
    crowded = [0] + [1] * rng.choice([3, 255])
    tile_for_byte = bytes(crowded * (256 // len(crowded)))
    rows = [list(rng.randbytes(width).translate(tile_for_byte)) for _ in range(height)]
    routes = [_route_of_two_turns(rng, height, width) for _ in range(count)]
    for route in routes:
        for row, col in route:
            rows[row][col] = 0
    for route in routes:
        tiles = [route[0], route[-1]]
        if rng.random() < 1 / 3:
            tiles.append(rng.choice(route))
        for row, col in tiles:
            rows[row][col] = 1
    return Puzzle(rows, [(route[0], route[-1]) for route in routes])


def _route_of_two_turns(rng: Random, height: int, width: int) -> list[Cell]:
    by_a_row = rng.random() < 0.5
    height, width = (height, width) if by_a_row else (width, height)
    middle = rng.choice([0, height - 1, height - 1, rng.randrange(height), rng.randrange(height)])
    start, end = rng.sample(range(width), 2)
    top, bottom = rng.randrange(height), rng.randrange(height)
    cells = cells_along([(top, start), (middle, start), (middle, end), (bottom, end)])
    return cells if by_a_row else [(row, col) for col, row in cells]


def many_turns(rng: Random, height: int, width: int, most_turns: int | None = None) -> Puzzle:
    """A walled maze with one way between any two cells, and a pair that is many turns apart."""
    rows = [[1] * width for _ in range(height)]
    start = rng.randrange(1, height - 1, 2), rng.randrange(1, width - 1, 2)
    turns_to = dict(_dig(rng, rows, start))
    most = max(turns_to.values())
    if most_turns is not None:
        most = min(most, most_turns)
    wanted = rng.randint(most // 2, most)
    end = rng.choice([cell for cell, turns in turns_to.items() if turns == wanted])
    for row, col in (start, end):
        rows[row][col] = 1
    return Puzzle(rows, [(start, end), (end, start)])


def ruined_maze(rng: Random, most_rows: int, most_cols: int) -> Puzzle:
    """With some walls down, there are several ways, each of several turns."""
    height, width = rng.randint(5, most_rows), rng.randint(5, most_cols)
    rows, pairs = many_turns(rng, height, width)
    for _ in range(rng.randrange(height * width // 3)):
        cell = row, col = rng.randrange(1, height - 1), rng.randrange(1, width - 1)
        if cell not in pairs[0]:
            rows[row][col] = 0
    return Puzzle(rows, pairs)


def _dig(rng: Random, rows: list[list[int]], start: Cell) -> Iterator[tuple[Cell, int]]:
    """Opens corridors depth first, two cells at a time. Yields each new end, with its turns."""
    rows[start[0]][start[1]] = 0
    trail: list[tuple[Cell, Cell | None, int]] = [(start, None, 0)]
    while trail:
        (row, col), heading, turns = trail[-1]
        ways = [
            (down, right)
            for down, right in STEPS
            if _is_rock(rows, row + 2 * down, col + 2 * right)
        ]
        if not ways:
            trail.pop()
            continue
        down, right = way = rng.choice(ways)
        rows[row + down][col + right] = rows[row + 2 * down][col + 2 * right] = 0
        if heading not in (None, way):
            turns += 1
        cell = row + 2 * down, col + 2 * right
        trail.append((cell, way, turns))
        yield cell, turns


def _is_rock(rows: list[list[int]], row: int, col: int) -> bool:
    within_the_wall = 0 < row < len(rows) - 1 and 0 < col < len(rows[0]) - 1
    return within_the_wall and rows[row][col] == 1


def longest_line(rng: Random, height: int, width: int) -> Puzzle:
    """One row or one column, from end to end. The last cell but one may block the way."""
    is_row = rng.random() < 0.5
    line = [1] + [0] * ((width if is_row else height) - 2) + [1]
    line[-2] = rng.choice([0, 0, 1])
    last = (0, width - 1) if is_row else (height - 1, 0)
    pairs: list[Move] = [((0, 0), last), (last, (0, 0))]
    rng.shuffle(pairs)
    return Puzzle([line] if is_row else [[cell] for cell in line], pairs)


def rim(rng: Random, height: int, width: int) -> Puzzle:
    """The largest board, full but for two sides of its rim, with pairs in the corners."""
    rows = [[1] * width for _ in range(height)]
    corners = [(0, 0), (0, width - 1), (height - 1, width - 1), (height - 1, 0)]
    first = rng.randrange(4)
    start, bend, end, other = corners[first:] + corners[:first]
    for row, col in cells_along([start, bend, end])[1:-1]:
        rows[row][col] = 0
    return Puzzle(rows, [(start, end), (end, start), (start, other), (other, end)])


def smallest(rng: Random, height: int, width: int) -> Puzzle:
    rows, last = rng.choice([([[1, 1]], (0, 1)), ([[1], [1]], (1, 0))])
    return Puzzle(rows, [((0, 0), last)])


FAMILIES: dict[str, Family] = {
    "far-route": far_route,
    "many-turns": many_turns,
    "longest-line": longest_line,
    "rim": rim,
    "smallest": smallest,
}
