"""Arranges tiles so that they look shuffled and are proved to clear.

A *shape* is a board whose tiles mark the cells to fill. The board that a seed gives depends on
each use of `rng` here, and users keep their seeds.
"""

import itertools
import math
from collections.abc import Callable, Sequence
from random import Random

from meldpath.core.arguments import Deadline
from meldpath.core.board import Board, Cell, Move, flat, with_cells
from meldpath.core.board_cells import EMPTY, WALL
from meldpath.core.board_rules import Rules
from meldpath.core.errors import InputError, SolveTimeout, counted
from meldpath.core.progress import Progress
from meldpath.core.sliding import lanes, without
from meldpath.lianliankan.engines import clearer, linker
from meldpath.lianliankan.links import moves
from meldpath.lianliankan.parity import Groups, odd_group, walled_off
from meldpath.solvers.choice import HAVE_NATIVE

_MOST_SHUFFLES = 50
_TILES_TO_SHUFFLE = 1_000  # Large shuffles seldom clear quickly, so fewer are tried, then none.
_TILES_PER_CHOICE = 150
_CHOICE_GROWTH = 1.4
_CHOICE_WITHOUT_NATIVE = 3
# A rectangle is tried until it is dealt. A shape may hold many traps, so its tries are limited.
_MOST_REPAIRS = 30
_MOST_DEAD_ENDS = 100


def shuffled(shape: Board, tiles: list[int], rng: Random) -> Board:
    order = list(tiles)
    rng.shuffle(order)
    next_tile = iter(order)
    return with_cells(shape, (next(next_tile) if mark > 0 else mark for mark in flat(shape)))


def clearable(
    shape: Board, tiles: list[int], rules: Rules, rng: Random, deadline: Deadline
) -> Board:
    """Each kind has an even count. Raises InputError if no arrangement clears."""
    clearer("auto", rules)  # It refuses a rule that no backend has.
    is_rectangle = len(tiles) == shape.height * shape.width  # It clears under any rules.
    plan = () if is_rectangle else _plan(shape, rules, deadline)
    limits = (math.inf, math.inf) if is_rectangle else (_MOST_REPAIRS, _MOST_DEAD_ENDS)
    with Progress(desc="dealing", unit=" steps") as progress:
        steps = itertools.count(1)

        def step() -> None:
            deadline.left()
            progress.reach(next(steps))

        board = _found(shape, tiles, rules, rng, deadline, step, *limits)
    if board is not None:
        return board
    game = _Game(shuffled(shape, tiles, rng), rules, rng)
    for a, b in plan:
        game.play(a, b)
    return game.start()


def _plan(shape: Board, rules: Rules, deadline: Deadline) -> Sequence[Move]:
    """Moves that clear the shape when all its tiles are alike. Pairs of any kinds can be laid
    along them, so a shape can be dealt just when there are such moves.
    """
    alike = _all_alike(shape)
    cause, stranded = "walls cut", walled_off(alike, rules, deadline)
    if not stranded:
        cause, stranded = "the limit on turns cuts", _out_of_reach(alike, rules)
    if stranded:
        row, col = stranded[0]
        raise InputError(
            f"no tiles on these cells can clear: {cause} off {counted(len(stranded), 'cell')} at "
            f"row {row + 1}, column {col + 1} (counting from 1), and tiles leave in pairs"
        )
    clearing = clearer("auto", rules).clear(alike, rules, deadline)
    if clearing is None:
        raise InputError(
            "no tiles on these cells can clear: even with all alike, "
            "every order of moves gets stuck; allow more turns, or change the cells"
        )
    return clearing.moves


def _out_of_reach(alike: Board, rules: Rules) -> list[Cell]:
    """An odd number of tiles that can never link to the others, wherever they slide.

    A search would learn that only by trying every order of the other moves. Here each cell that
    may ever hold a tile is given one. If such a tile blocks a path, it links to both ends, so
    the groups are those of a board with nothing but walls.
    """
    groups: Groups[Cell] = Groups()
    cells = list(flat(alike))
    for lane in lanes(alike, rules):
        places = [place for place, cell in enumerate(lane) if alike[cell] > 0]
        furthest = max(places, default=-1)
        for row, col in lane[: furthest + 1]:
            cells[row * alike.width + col] = 1
            groups.join(lane[0], (row, col))
    for a, b in moves(with_cells(alike, cells), rules=rules):
        groups.join(a, b)
    return odd_group(alike.tiles()[1], groups.leader)


def _found(
    shape: Board,
    tiles: list[int],
    rules: Rules,
    rng: Random,
    deadline: Deadline,
    step: Callable[[], None],
    most_repairs: float,
    most_dead_ends: float,
) -> Board | None:
    """Plain shuffles first. Under rules that few shuffles survive, ever easier repairs of one."""
    searches = _TILES_TO_SHUFFLE**2 // len(tiles) ** 2
    if HAVE_NATIVE:
        for _ in range(min(_MOST_SHUFFLES, searches)):
            step()
            board = shuffled(shape, tiles, rng)
            if clears_quickly(board, rules, deadline):
                return board
        choice = max(1.0, len(tiles) / _TILES_PER_CHOICE)
    else:  # Plain DFS is too slow to judge a board.
        choice = _CHOICE_WITHOUT_NATIVE
    repairs = 0
    while repairs < most_repairs:
        game = _Game(shuffled(shape, tiles, rng), rules, rng)
        if not game.play_out(int(choice), most_dead_ends, step):
            break
        accepted = _accepted(game.start(), rules, deadline, is_overdue=repairs >= searches)
        if accepted is not None:
            return accepted
        choice = min(_CHOICE_GROWTH * choice, len(tiles))
        repairs += 1
    return None


def _accepted(board: Board, rules: Rules, deadline: Deadline, is_overdue: bool) -> Board | None:
    """The board is known to clear, but `clear` should find the way quickly too. On a large board
    with gravity a search seldom does, so after a few such searches the board is mended instead.
    """
    if not HAVE_NATIVE:
        return board
    from meldpath.solvers.native.board import is_large, mended

    if is_overdue and rules.gravity and is_large(board):
        return mended(board, rules, deadline)
    return board if clears_quickly(board, rules, deadline) else None


def clears_quickly(board: Board, rules: Rules, deadline: Deadline) -> bool:
    from meldpath.solvers.native.board import quick_try

    try:
        return quick_try(board, rules, deadline) is not None
    except SolveTimeout:
        deadline.left()  # It raises again if it was the time that ran out.
        return False


def _all_alike(board: Board) -> Board:
    return with_cells(board, [min(kind, 1) for kind in flat(board)])


class _Game:
    """A game that repairs its board as it goes. When a move's tiles differ, it swaps the kinds of
    two tiles that have not yet gone. Earlier moves stay legal, so the game is the proof.
    """

    def __init__(self, board: Board, rules: Rules, rng: Random) -> None:
        self._rules, self._rng = rules, rng
        self._without = getattr(linker("auto", rules), "without", without)  # Native is faster.
        # A position holds the tiles' numbers, so that a swap changes every position at once.
        numbers = [at if kind > 0 else kind for at, kind in enumerate(flat(board), 1)]
        self._kind_of = {EMPTY: EMPTY, WALL: WALL} | dict(zip(numbers, flat(board)))
        self._positions = [with_cells(board, numbers)]

    def start(self) -> Board:
        return self._board_at(self._positions[0])

    def play(self, a: Cell, b: Cell) -> None:
        position, kind_of = self._positions[-1], self._kind_of
        first, second = position[a], position[b]
        if kind_of[first] != kind_of[second]:
            mates = [n for n in flat(position) if n != first and kind_of[n] == kind_of[first]]
            mate = self._rng.choice(mates)
            kind_of[mate], kind_of[second] = kind_of[second], kind_of[mate]
        self._positions.append(self._without(position, a, b, self._rules))

    def play_out(self, choice: int, most_dead_ends: float, step: Callable[[], None]) -> bool:
        """Plays at random, and says whether it reached the end. While fewer than `choice` moves
        are legal, it plays any two tiles that a path joins.
        """
        dead_ends = 0
        while max(flat(self._positions[-1])) > 0:
            step()
            position = self._positions[-1]
            options = moves(self._board_at(position), rules=self._rules)
            if len(options) < choice + dead_ends:
                options = moves(_all_alike(position), rules=self._rules)
            if options:
                self.play(*self._rng.choice(options))
                continue
            # With few turns allowed, the last tiles can be stranded whatever they are.
            dead_ends += 1
            if dead_ends > most_dead_ends:
                return False
            taken_back = self._rng.randint(1, dead_ends)
            del self._positions[max(1, len(self._positions) - taken_back) :]
        return True

    def _board_at(self, position: Board) -> Board:
        return with_cells(position, [self._kind_of[number] for number in flat(position)])
