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
    """The rows once `a` and `b` have gone. Every gravity is "left" on a turned or a cut board."""
    grid = [[0 if (r, c) in (a, b) else k for c, k in enumerate(row)] for r, row in enumerate(rows)]
    if not gravity:
        return tuple(map(tuple, grid))
    along_rows = {
        "left": _left,
        "right": _right,
        "to-middle-column": _halves(_right, _left),
        "from-middle-column": _halves(_left, _right),
    }
    if gravity in along_rows:
        return tuple(tuple(along_rows[gravity](row)) for row in grid)
    turned = {
        True: "right",
        "down": "right",
        "up": "left",
        "to-middle-row": "to-middle-column",
        "from-middle-row": "from-middle-column",
    }
    return tuple(zip(*(along_rows[turned[gravity]](column) for column in zip(*grid))))


def _left(line):
    line = list(line)
    for _, at in product(range(len(line)), range(1, len(line))):
        if line[at] > 0 and line[at - 1] == 0:
            line[at - 1], line[at] = line[at], 0
    return line


def _right(line):
    return _left(line[::-1])[::-1]


def _halves(first, second):
    return lambda line: first(line[: len(line) // 2]) + second(line[len(line) // 2 :])


@cache
def chance_to_lose(rows, rules):
    """For a player who takes each legal move with the same chance."""
    chances = [
        chance_to_lose(after(rows, *move, rules.gravity), rules) for move in moves(rows, rules)
    ]
    return sum(chances) / len(chances) if chances else float(max(map(max, rows)) > 0)


@cache
def clears(rows, rules):
    return max(map(max, rows)) <= 0 or any(
        clears(after(rows, a, b, rules.gravity), rules) for a, b in moves(rows, rules)
    )
