"""Links, moves and games, from their definitions."""

from functools import cache
from itertools import combinations, product


def best_link(rows, a, b, rules):
    """The least (turns, steps) over every self-avoiding walk, or None."""
    height, width, ring = len(rows), len(rows[0]), int(rules.outside)
    if a == b or rows[a[0]][a[1]] <= 0 or rows[a[0]][a[1]] != rows[b[0]][b[1]]:
        return None
    free = {
        (r, c)
        for r, c in product(range(-ring, height + ring), range(-ring, width + ring))
        if not (0 <= r < height and 0 <= c < width and rows[r][c])
    }
    best = [(99 if rules.max_turns is None else rules.max_turns, 10**9)]

    def walk(cells, heading, turns):
        if (turns, len(cells) - 1) >= best[-1]:
            return
        if cells[-1] == b:
            best.append((turns, len(cells) - 1))
            return
        for step in ((0, 1), (1, 0), (0, -1), (-1, 0)):
            cell = cells[-1][0] + step[0], cells[-1][1] + step[1]
            if (cell == b or cell in free) and cell not in cells:
                walk([*cells, cell], step, turns + (heading not in (None, step)))

    walk([a], None, 0)
    return best[-1] if len(best) > 1 else None


def moves(rows, rules):
    cells = product(range(len(rows)), range(len(rows[0])))
    return [(a, b) for a, b in combinations(cells, 2) if best_link(rows, a, b, rules)]


def after(rows, a, b, gravity):
    grid = [[0 if (r, c) in (a, b) else k for c, k in enumerate(row)] for r, row in enumerate(rows)]
    for _, r, c in product(grid if gravity else (), range(len(grid) - 1), range(len(grid[0]))):
        if grid[r][c] > 0 and grid[r + 1][c] == 0:
            grid[r][c], grid[r + 1][c] = 0, grid[r][c]
    return tuple(map(tuple, grid))


@cache
def clears(rows, rules):
    return max(map(max, rows)) <= 0 or any(
        clears(after(rows, a, b, rules.gravity), rules) for a, b in moves(rows, rules)
    )
