"""The data of the clearing models: which other tiles stand on each way between two equal tiles."""

from collections import Counter, defaultdict, deque
from collections.abc import Collection, Iterator
from functools import cache

from meldpath.core.arguments import Deadline
from meldpath.core.board import Board, Cell, Move
from meldpath.core.board_cells import EMPTY
from meldpath.core.board_rules import Rules
from meldpath.core.errors import InputError
from meldpath.core.limits import MAX_ROUTES
from meldpath.models.board.cells import DIRECTIONS, Direction, ground

Blockers = frozenset[Cell]


def routes(board: Board, rules: Rules, deadline: Deadline) -> dict[Move, list[Blockers]]:
    """For each pair of equal tiles, the minimal sets of tiles whose going opens a path.

    A path is left out when another has no blocker that it lacks, for it is never the only way.
    """
    kinds = ground(board, rules)
    _refuse_if_far_too_many(board, kinds, rules, deadline)
    found: dict[Move, list[Blockers]] = defaultdict(list)
    looked_at = 0
    for a, mates in _later_mates(board):
        for cell, blockers in _walks(a, mates, kinds, rules):
            deadline.left()
            looked_at += 1
            if looked_at > MAX_ROUTES:
                raise _too_many()
            if cell in mates:
                found[a, cell].append(blockers)
    return {pair: _minimal(found[pair]) for pair in sorted(found)}


def lines(blockers: Blockers) -> list[list[Cell]]:
    """Splits a route's blockers into straight lines, which many other routes have too.

    >>> lines(frozenset({(0, 0), (0, 1), (0, 2), (1, 2), (2, 2)}))
    [[(0, 0), (0, 1), (0, 2)], [(1, 2), (2, 2)]]
    """
    in_row = Counter(row for row, _ in blockers)
    found: dict[tuple[str, int], list[Cell]] = defaultdict(list)
    for row, col in sorted(blockers):
        # Two tiles of a row are more often on the two upright legs of a path than side by side.
        line = ("row", row) if in_row[row] > 2 else ("column", col)
        found[line].append((row, col))
    return list(found.values())


def _too_many() -> InputError:
    return InputError(
        f"the clearing model would look at over {MAX_ROUTES:,} routes; "
        "lower max_turns, or use the native backend"
    )


def _refuse_if_far_too_many(
    board: Board, kinds: dict[Cell, int], rules: Rules, deadline: Deadline
) -> None:
    """Counts some of the walks a straight stretch at a time, which is far quicker than making them:
    those with up to two turns, all made on tiles. Such walks seldom stand in for one another.
    """

    @cache
    def ahead(cell: Cell, direction: Direction) -> int:
        """The steps to a wall or the edge."""
        steps = 0
        while _moved(cell, direction, steps + 1) in kinds:
            steps += 1
        return steps

    def count(start: Cell, direction: Direction, turns: int, aims: Aims) -> int:
        walks = ahead(start, direction)
        if turns == 2 or not rules.allows(turns + 1):
            return walks
        down, right = direction
        for steps in range(1, ahead(start, direction) + 1):
            corner = _moved(start, direction, steps)
            needed = aims.turns_needed(corner, direction)
            if kinds[corner] != EMPTY and turns + needed <= 2 and rules.allows(turns + needed):
                for side in ((right, down), (-right, -down)):
                    walks += count(corner, side, turns + 1, aims)
        return walks

    total = 0
    for a, mates in _later_mates(board):
        deadline.left()
        total += sum(count(a, direction, 0, Aims(mates)) for direction in DIRECTIONS)
        if total > MAX_ROUTES:
            raise _too_many()


def _moved(cell: Cell, direction: Direction, steps: int) -> Cell:
    return cell[0] + steps * direction[0], cell[1] + steps * direction[1]


class Aims:
    """The rows and the columns of the mates that a walk is looking for."""

    def __init__(self, mates: Collection[Cell]) -> None:
        self.rows = {row for row, _ in mates}
        self.columns = {col for _, col in mates}

    def turns_needed(self, corner: Cell, direction: Direction) -> int:
        """A turn that leads into no row or column of a mate must be followed by another."""
        (row, col), (down, _) = corner, direction
        aims_at_mate = row in self.rows if down else col in self.columns
        return 1 if aims_at_mate else 2


def _later_mates(board: Board) -> Iterator[tuple[Cell, set[Cell]]]:
    """Each tile with the equal ones after it, so that every pair comes up once."""
    for cells in board.tiles().values():
        for i in range(len(cells) - 1):
            yield cells[i], set(cells[i + 1 :])


def _walks(
    start: Cell, mates: Collection[Cell], kinds: dict[Cell, int], rules: Rules
) -> Iterator[tuple[Cell, Blockers]]:
    """Breadth first, and through tiles: where each walk has got to, and what it has crossed."""
    aims = Aims(mates)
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
        if rules.allows(turns + aims.turns_needed(cell, (down, right))):
            for side in ((right, down), (-right, -down)):
                queue.append((cell, side, turns + turn_cost, blockers))


def _minimal(sets: list[Blockers]) -> list[Blockers]:
    kept: list[Blockers] = []
    for blockers in sorted(sets, key=len):
        if not any(other <= blockers for other in kept):
            kept.append(blockers)
    return kept
