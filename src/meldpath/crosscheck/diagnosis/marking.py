"""Shows that a search marks too much as visited, and where.

A sound search can only gain from a free cell. So take a board on which the program loses a path,
and block one free cell after another for as long as it still does. If what is left is the path and
a second route that runs into it, then the program let that route shut the path out.
"""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice, product
from typing import NamedTuple

from meldpath.core.board import Board, Cell, flat
from meldpath.core.board_cells import EMPTY, WALL
from meldpath.core.board_results import Path
from meldpath.core.errors import counted
from meldpath.crosscheck.diagnosis.boards import MARKING, Boards, as_seen
from meldpath.crosscheck.diagnosis.links import Link, ways_of
from meldpath.crosscheck.diagnosis.patterns import Account, accounts
from meldpath.crosscheck.diagnosis.record import Record, Reply, spread
from meldpath.crosscheck.formats.format import picture
from meldpath.judges.board_problems import with_kinds

_LONGEST_SIDE = 20
_CORRIDORS = 150
_BOARDS_TRIED = 12
_TOO_OPEN = (
    "the fault is in its search",
    "it answers the board above once every free cell that it does not need is blocked",
    ["Look for a search that tries every route, steps off the board, or outgrows its queue."],
)
_DEAD_END = (
    "a dead end can make it lose a path",
    "it finds that path once the dead end is blocked",
    ["Look for a count that is not undone, or a return that comes before every way is tried."],
)
_CURE = (
    "Cure: keep the fewest turns for each (cell, direction), and go on from there whenever a",
    "route arrives with fewer. Stop only when no route that is left can do better.",
)


class Sighting(NamedTuple):
    """What the blocking of cells has shown."""

    others: Account
    """The other mistakes, which were allowed for."""
    cause: str
    sentence: str
    lines: list[str]


class Fenced(NamedTuple):
    """A board whose outside ring, if the program uses it, is drawn in so that it can be blocked."""

    link: Link
    seen: Link
    """The query as the program's other mistakes make it."""

    def free_cells(self) -> set[Cell]:
        cells = product(range(self.link.board.height), range(self.link.board.width))
        free = {cell for cell in cells if self.link.board[cell] == EMPTY}
        return free - {*self.seen.path, *self.link.ends}

    def dead_ends(self) -> set[Cell]:
        """Free cells that branch off the path, and make no second route."""
        kept = {*self.seen.path}
        for cell in sorted(self.free_cells()):
            if sum(abs(cell[0] - row) + abs(cell[1] - col) == 1 for row, col in kept) == 1:
                kept.add(cell)
        return kept - {*self.seen.path}

    def with_only(self, free: set[Cell]) -> Link:
        """All else but the path is blocked."""
        blocked = dict.fromkeys(self.free_cells() - free, _blocker(self.link))
        return replace(self.link, board=with_kinds(self.link.board, blocked))


def watch_the_search(topic: Boards, record: Record, shown: Reply) -> Sighting | None:
    """Tries the board that is shown, and then small ones."""
    if record.trials[0].said == [None]:
        link = topic.describe(shown.case)
        if record.ask_alone(topic.case(Fenced(link, link).with_only(set()))).right:
            return Sighting((), *_TOO_OPEN)
    cured = _ask_corridors(topic, record)
    fitting = accounts(topic, [*topic.mistakes, MARKING], record.answers(), record.deadline)
    if any(MARKING not in account for account in fitting):
        return None
    others = fitting[0][:-1] if fitting else ()

    worse = [reply for reply in dict.fromkeys(record.replies()) if topic.excess(others, reply) == 1]
    worse.sort(key=lambda reply: len(flat(topic.describe(reply.case).board)))
    worse.sort(key=lambda reply: (reply != shown, reply not in cured))
    for _, fenced in islice(_fenced(topic, worse, others, two_routes=False), _BOARDS_TRIED):
        if _harmful_cells(topic, record, others, fenced):
            return Sighting(others, *_DEAD_END)
    for reply, fenced in islice(_fenced(topic, worse, others), _BOARDS_TRIED):
        harmful = _harmful_cells(topic, record, others, fenced)
        rival = _route_through(fenced.seen, harmful)
        if not rival:
            continue
        cause = MARKING.words
        if rival[-1] == fenced.seen.query.b or topic.cost(reply.said or "") < math.inf:
            cause += ", or stops at the first route that reaches the end"
        place, lines = _drawn(topic.describe(reply.case), fenced.seen, rival)
        more = len(harmful - {*rival})  # These sway the order of the search.
        opened = f"that route and {counted(more, 'more cell')} are" if more else "that route is"
        lines.append(f"With all else blocked it finds the path, but loses it once {opened} open.")
        board = "the board above" if reply == shown else "another board, drawn here"
        sentence = f"on {board}, the search must pass {place} twice"
        return Sighting(others, cause, sentence, [*lines, *_CURE])
    return None


def _ask_corridors(topic: Boards, record: Record) -> set[Reply]:
    """Asks boards again with one route left. Returns the wrong replies that came right so."""
    replies = record.replies()
    wrong = spread([reply for reply in replies if not reply.right], _CORRIDORS)
    bare = {reply: topic.case(one.with_only(set())) for reply, one in _fenced(topic, wrong, ())}
    some = _fenced(topic, spread(replies, 2 * _CORRIDORS), ())
    record.ask([*bare.values(), *(topic.case(one.with_only(one.dead_ends())) for _, one in some)])
    right = {reply.case for reply in record.replies() if reply.right}
    return {reply for reply, corridor in bare.items() if corridor in right}


def _blocker(link: Link) -> int:
    if link.problem.kinds:
        return min({1, 2, 3} - link.kinds)
    return WALL if link.problem.maze else 1


def _fenced(
    topic: Boards, replies: Sequence[Reply], others: Account, two_routes: bool = True
) -> Iterator[tuple[Reply, Fenced]]:
    """Those on small boards with a path, and with or without a second route to some cell."""
    for reply in replies:
        link = topic.describe(reply.case)
        seen = as_seen(link, others)
        if not seen or max(link.board.height, link.board.width) > _LONGEST_SIDE:
            continue
        if seen.query.rules.outside:
            board = _ringed(_ringed(link.board, EMPTY), _blocker(link))
            link, seen = (one.moved(board, *_shifted(one.ends, 2)) for one in (link, seen))
        if seen.path and seen.has_two_routes == two_routes:
            yield reply, Fenced(link, seen)


def _ringed(board: Board, kind: int) -> Board:
    edge = [kind] * board.width
    return Board([[kind, *row, kind] for row in (edge, *board.rows, edge)])


def _shifted(cells: Sequence[Cell], by: int) -> list[Cell]:
    return [(row + by, col + by) for row, col in cells]


def _harmful_cells(topic: Boards, record: Record, others: Account, fenced: Fenced) -> set[Cell]:
    """Free cells with which it loses the path, of which none can be spared; if there are such."""

    def excess(free: set[Cell]) -> int | None:
        return topic.excess(others, record.ask_alone(topic.case(fenced.with_only(free))))

    kept, before = fenced.free_cells(), None
    if excess(set()) != 0 or excess(kept) != 1:
        return set()
    while kept != before:
        before = kept
        for cell in sorted(before):
            if excess(kept - {cell}) == 1:
                kept = kept - {cell}
    return kept


def _route_through(seen: Link, cells: set[Cell]) -> list[Cell]:
    """A route that leaves the path, goes as far as it can among these cells, and comes back."""
    for fork in range(1, len(seen.path)):
        routes, left = [list(seen.path[:fork])], set(cells)
        for route in routes:
            reached = sorted(left.intersection(seen.steps_from(route[-1])))
            left.difference_update(reached)
            routes += [[*route, cell] for cell in reached]
        beside = set(seen.steps_from(routes[-1][-1]))
        ahead = [cell for cell in seen.path[fork:] if cell in beside]
        if left != cells and ahead:
            return [*routes[-1], ahead[-1]]
    return []


def _drawn(original: Link, fenced: Link, rival: Sequence[Cell]) -> tuple[str, list[str]]:
    """The place where the routes meet, and a picture of each, on the board as it was asked."""
    board = original.board
    back = (board.height - fenced.board.height) // 2
    path, rival = _shifted(fenced.path, back), _shifted(rival, back)
    row, col = meeting = rival[-1]
    lines = []
    for name, route in ("The best path", path), ("Another route", rival):
        so_far = Path(tuple(route[: route.index(meeting) + 1]), board, fenced.query.rules)
        way = ways_of(so_far.cells)[-1]
        lines.append(f"{name} gets there going {way}, after {counted(so_far.turns, 'turn')}:")
        drawn = picture(board, replace(so_far, cells=tuple(route)), [path[0], meeting, path[-1]])
        lines += [f"  {line}" for line in drawn]
    outside = " (just outside the board)" if min(original.margins(meeting)) < 0 else ""
    return f"row {row + 1}, column {col + 1}{outside}", lines
