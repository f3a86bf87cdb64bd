"""Deals boards that look shuffled and are proved to clear."""

import math
import random
from collections.abc import Iterator

from meldpath.core.arguments import Deadline, whole_number
from meldpath.core.board import Board, flat, with_cells
from meldpath.core.board_rules import CLASSIC, Rules, board_rules
from meldpath.core.errors import InputError, SolveTimeout, counted
from meldpath.core.limits import MAX_CELLS, MAX_SIDE, check_shape
from meldpath.core.sliding import without
from meldpath.lianliankan.game import check_tile_count
from meldpath.lianliankan.links import moves
from meldpath.solvers.choice import choose

_SHUFFLES = 50
_WORK = 5e6  # What `clear` may spend on a deal that is kept: about a twentieth of a second.


def deal(
    rows: int,
    cols: int,
    copies: int = 4,
    seed: int | None = None,
    solvable: bool = True,
    *,
    rules: Rules = CLASSIC,
    time_limit: float | None = None,
) -> Board:
    """A full board with `copies` of each kind, which clears under the rules unless `solvable` is
    False: then it is a plain shuffle, which may or may not. A seed fixes the board, but an
    install without the native solvers deals a different solvable one.

    >>> sorted(map(len, deal(4, 6, seed=1).tiles().values()))
    [4, 4, 4, 4, 4, 4]
    """
    rows, cols = whole_number(rows, "rows", 1, MAX_SIDE), whole_number(cols, "cols", 1, MAX_SIDE)
    check_shape(rows, cols)
    copies = whole_number(copies, "copies", 2, MAX_CELLS)
    if copies % 2:
        raise InputError(f"copies must be even, as tiles leave in pairs; not {copies}")
    if rows * cols % copies:
        raise InputError(
            f"{counted(rows * cols, 'cell')} cannot be filled with {copies} copies of each kind; "
            "change the size or the copies"
        )
    rules, deadline = board_rules(rules), Deadline(time_limit)
    rng = random.Random(None if seed is None else whole_number(seed, "seed", -(2**63), 2**64))
    if not solvable:
        return _shuffled(rows, cols, copies, rng)

    check_tile_count(rows * cols)
    if choose("auto") != "native":  # Plain DFS is too slow to judge a shuffle.
        return _repaired(_shuffled(rows, cols, copies, rng), rules, 3, rng, deadline)
    candidates = _candidates(rows, cols, copies, rules, rng, deadline)
    return next(board for board in candidates if _clears_quickly(board, rules, deadline))


def _shuffled(rows: int, cols: int, copies: int, rng: random.Random) -> Board:
    kinds = [1 + i // copies for i in range(rows * cols)]
    rng.shuffle(kinds)
    return Board([kinds[at : at + cols] for at in range(0, len(kinds), cols)])


def _candidates(
    rows: int, cols: int, copies: int, rules: Rules, rng: random.Random, deadline: Deadline
) -> Iterator[Board]:
    """Plain shuffles first. Under rules that few shuffles survive, ever easier repairs of one."""
    for _ in range(min(_SHUFFLES, 10**6 // (rows * cols) ** 2)):  # Large ones seldom clear quickly.
        yield _shuffled(rows, cols, copies, rng)
    choice = max(1.0, rows * cols / 150)
    while True:
        yield _repaired(_shuffled(rows, cols, copies, rng), rules, int(choice), rng, deadline)
        choice = min(1.4 * choice, rows * cols)


def _clears_quickly(board: Board, rules: Rules, deadline: Deadline) -> bool:
    from meldpath.solvers.native.board import clear

    # A budget of work, not of time, so that a seed gives one board on every machine.
    work = _WORK * math.ceil(board.height * board.width / 200) ** 2
    try:
        return clear(board, rules, deadline, work) is not None
    except SolveTimeout:
        deadline.left()
        return False


def _repaired(
    board: Board, rules: Rules, choice: int, rng: random.Random, deadline: Deadline
) -> Board:
    """Plays a random game. Whenever fewer than `choice` moves are left, it swaps two tiles that
    have not yet gone so as to make one. Earlier moves stay legal, so the game is the proof.
    """
    kinds = [0, *flat(board)]  # By tile number. A position holds the numbers.
    game, dead_ends = [with_cells(board, range(1, len(kinds)))], 0
    while any(tiles := flat(game[-1])):
        deadline.left()
        options = moves(with_cells(board, [kinds[n] for n in tiles]), rules=rules)
        if len(options) < choice + dead_ends:
            options = moves(with_cells(board, [min(n, 1) for n in tiles]), rules=rules)
        if not options:  # With no turn allowed, the last tiles can be stranded whatever they are.
            dead_ends += 1
            del game[max(1, len(game) - rng.randint(1, dead_ends)) :]
            continue
        a, b = rng.choice(options)
        first, second = game[-1][a], game[-1][b]
        if kinds[first] != kinds[second]:
            mate = rng.choice([n for n in tiles if n != first and kinds[n] == kinds[first]])
            kinds[mate], kinds[second] = kinds[second], kinds[mate]
        game.append(without(game[-1], a, b, rules))
    return with_cells(board, kinds[1:])
