"""The data of the clearing models: which other tiles stand on each way between two equal tiles."""

from collections import defaultdict, deque
from collections.abc import Collection, Iterator

from meldpath.core.arguments import Deadline
from meldpath.core.board import Board, Cell, Move
from meldpath.core.board_cells import EMPTY
from meldpath.core.board_rules import Rules
from meldpath.core.errors import InputError
from meldpath.core.limits import MAX_ROUTES
from meldpath.models.board.cells import Direction, ground

Blockers = frozenset[Cell]


def routes(board: Board, rules: Rules, deadline: Deadline) -> dict[Move, list[Blockers]]:
    """For each pair of equal tiles, the minimal sets of tiles whose going opens a path.

    A path is left out when another has no blocker that it lacks, for it is never the only way.
    """
    kinds = ground(board, rules)
    found: dict[Move, list[Blockers]] = defaultdict(list)
    looked_at = 0
    for a, mates in _later_mates(board):
        for cell, blockers in _walks(a, mates, kinds, rules):
            deadline.left()
            looked_at += 1
            if looked_at > MAX_ROUTES:
                raise InputError(
                    f"the clearing model would look at over {MAX_ROUTES:,} routes; "
                    "lower max_turns, or use the native backend"
                )
            if cell in mates:
                found[a, cell].append(blockers)
    return {pair: _minimal(found[pair]) for pair in sorted(found)}


def _later_mates(board: Board) -> Iterator[tuple[Cell, set[Cell]]]:
    """Each tile with the equal ones after it, so that every pair comes up once."""
    for cells in board.tiles().values():
        for i in range(len(cells) - 1):
            yield cells[i], set(cells[i + 1 :])


def _walks(
    start: Cell, mates: Collection[Cell], kinds: dict[Cell, int], rules: Rules
) -> Iterator[tuple[Cell, Blockers]]:
    """Breadth first, and through tiles: where each walk has got to, and what it has crossed."""
    mate_rows = {row for row, _ in mates}
    mate_columns = {col for _, col in mates}
    # With no limit turns are free, so that a walk is judged by its blockers alone.
    turn_cost = 0 if rules.max_turns is None else 1
    arrivals: dict[tuple[Cell, Direction], list[tuple[int, Blockers]]] = defaultdict(list)
    queue = deque((start, d, 0, Blockers()) for d in ((0, 1), (1, 0), (0, -1), (-1, 0)))
    while queue:
        (row, col), (down, right), turns, blockers = queue.popleft()
        row, col = row + down, col + right
        cell = row, col
        if cell == start or cell not in kinds:
            continue
        rivals = arrivals[cell, (down, right)]
        if any(fewer <= turns and others <= blockers for fewer, others in rivals):
            continue
        rivals.append((turns, blockers))
        yield cell, blockers

        if kinds[cell] != EMPTY:
            blockers |= {cell}
        queue.append((cell, (down, right), turns, blockers))
        # A turn that leads into no row or column of a mate must be followed by another.
        aims_at_mate = row in mate_rows if down else col in mate_columns
        turns_needed = 1 if aims_at_mate else 2
        if rules.allows(turns + turns_needed):
            for side in ((right, down), (-right, -down)):
                queue.append((cell, side, turns + turn_cost, blockers))


def _minimal(sets: list[Blockers]) -> list[Blockers]:
    kept: list[Blockers] = []
    for blockers in sorted(sets, key=len):
        if not any(other <= blockers for other in kept):
            kept.append(blockers)
    return kept
