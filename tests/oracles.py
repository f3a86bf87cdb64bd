"""The rules by brute force. Nothing here calls a solver, a model or the referee."""

from collections import Counter
from functools import cache
from itertools import combinations, combinations_with_replacement, product

MELDS = [(t, t, t) for t in range(34)] + [(t, t + 1, t + 2) for t in range(27) if t % 9 < 7]
ORPHANS = [0, 8, 9, 17, 18, 26, *range(27, 34)]


def readings(counts, rules):
    """Each as a sorted list of tuples of tile indices."""
    held = Counter({t: n for t, n in enumerate(counts) if n})
    usable = [meld for meld in MELDS if Counter(meld) <= held]
    found = [
        sorted([*melds, (pair, pair)])
        for melds in combinations_with_replacement(usable, held.total() // 3)
        for pair in held
        if held[pair] >= 2 and Counter(sum(melds, (pair, pair))) == held
    ]
    allowed = {"distinct": {2}, "any": {2, 4}, "off": set()}[rules.seven_pairs]
    if held.total() == 14 and set(held.values()) <= allowed:
        found.append([(t, t) for t in held for _ in range(held[t] // 2)])
    if held.total() == 14 and rules.thirteen_orphans and list(held) == ORPHANS:
        found.append([(t,) * n for t, n in held.items()])
    return sorted(found)


def limits(hand, rules):
    called = Counter(tile.index for meld in hand.melds for tile in meld.tiles)
    return [4 - called[t] * rules.count_melded for t in range(34)]


def waits(hand, rules):
    drawable = [t for t, most in enumerate(limits(hand, rules)) if hand.counts[t] < most]
    return [
        t for t in drawable if readings([n + (u == t) for u, n in enumerate(hand.counts)], rules)
    ]


def short_shanten(hand, rules):
    """Tries every legal target, so only for five tiles or fewer."""
    most, held = limits(hand, rules), Counter(tile.index for tile in hand.tiles)
    targets = (
        Counter((*meld, t, t)) for meld in (MELDS if held.total() > 2 else [()]) for t in range(34)
    )
    return min((c - held).total() for c in targets if all(n <= most[t] for t, n in c.items())) - 1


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
