"""The data of the clearing model: which other tiles stand on each way between two equal tiles."""

from collections import defaultdict, deque

from meldpath.core.arguments import Deadline
from meldpath.core.board import Board, Cell, Move
from meldpath.core.board_rules import Rules
from meldpath.core.errors import InputError
from meldpath.core.limits import MAX_ROUTES

Blockers = frozenset[Cell]
Heading = tuple[int, int]


def routes(board: Board, rules: Rules, deadline: Deadline) -> dict[Move, list[Blockers]]:
    """For each pair of equal tiles, the minimal sets of tiles whose going opens a path.

    A path is left out when another has no blocker that it lacks, for it is never the only way.
    """
    ring = int(rules.outside)
    ground = {
        (row, col): 0
        for row in range(-ring, board.height + ring)
        for col in range(-ring, board.width + ring)
    }
    ground |= {(r, c): kind for r, row in enumerate(board.rows) for c, kind in enumerate(row)}
    found: dict[Move, list[Blockers]] = defaultdict(list)
    budget = MAX_ROUTES
    for a, *mates in (cs[i:] for cs in board.tiles().values() for i in range(len(cs) - 1)):
        mate_lines = {row for row, _ in mates}, {col for _, col in mates}
        kept: dict[tuple[Cell, Heading], list[tuple[int, Blockers]]] = defaultdict(list)
        queue = deque((a, d, 0, Blockers()) for d in ((0, 1), (1, 0), (0, -1), (-1, 0)))
        while queue:
            (row, col), (down, right), turns, blockers = queue.popleft()
            cell = row + down, col + right
            if cell == a or ground.get(cell, -1) < 0:
                continue
            rivals = kept[cell, (down, right)]
            if any(fewer <= turns and others <= blockers for fewer, others in rivals):
                continue
            rivals.append((turns, blockers))
            deadline.left()
            if (budget := budget - 1) < 0:
                raise InputError(
                    f"the clearing model would look at over {MAX_ROUTES:,} routes; "
                    "lower max_turns, or use the native backend"
                )
            if ground[cell] == ground[a] and a < cell:
                found[a, cell].append(blockers)
            blockers |= {cell} if ground[cell] else set()
            queue.append((cell, (down, right), turns, blockers))
            # The last turn is of use only into the row or the column of a mate.
            aims = cell[0] in mate_lines[0] if down else cell[1] in mate_lines[1]
            if rules.allows(turns + (1 if aims else 2)):
                cost = turns if rules.max_turns is None else turns + 1
                queue += ((cell, d, cost, blockers) for d in ((right, down), (-right, -down)))
    return {pair: _minimal(sets) for pair, sets in sorted(found.items())}


def _minimal(sets: list[Blockers]) -> list[Blockers]:
    kept: list[Blockers] = []
    for blockers in sorted(sets, key=len):
        if not any(other <= blockers for other in kept):
            kept.append(blockers)
    return kept
