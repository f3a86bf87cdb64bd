"""How hard a board is for a player who does not look ahead."""

from __future__ import annotations

from random import Random
from typing import NamedTuple

from meldpath.core.arguments import Deadline, whole_number
from meldpath.core.board import Board, BoardLike, as_board, tile_count
from meldpath.core.board_rules import CLASSIC, Rules
from meldpath.core.progress import Progress
from meldpath.core.sliding import without
from meldpath.lianliankan.engines import Linker, is_native, linker
from meldpath.lianliankan.game import check_tile_count

_MOST_GAMES = 10**9
# Progress is shown between batches. The time of a game grows with the square of its tiles.
_BATCH_WORK = 20_000_000
_LARGEST_BATCH = 10_000


def difficulty(
    board: BoardLike,
    games: int = 1000,
    seed: int | None = None,
    *,
    rules: Rules = CLASSIC,
    backend: str = "auto",
    time_limit: float | None = None,
) -> float:
    """The share of games lost by a player who takes a uniformly random legal move each time.

    Parameters
    ----------
    board : Board or rows
        In its rows, 0 is an empty cell and -1 is a wall.
    games : int, default 1000
        How many to play. The standard error is at most 0.5 / sqrt(games).
    seed : int, optional
        It fixes the games, though each backend plays its own.
    rules, backend, time_limit
        As `help(lianliankan)` describes them.

    Returns
    -------
    float
        From 0, if every game cleared the board, to 1, if none did.

    Examples
    --------
    One of the two first moves here leaves the other tiles crossed.

    >>> round(difficulty([[1, 2, 1], [2, 1, 1]], games=10_000, seed=1), 1)
    0.5
    """
    board, solver = as_board(board), linker(backend, rules)
    games = whole_number(games, "games", 1, _MOST_GAMES)
    rng, deadline, tiles = random_from(seed), Deadline(time_limit), tile_count(board)
    check_tile_count(tiles)
    batch = min(1 + _BATCH_WORK // (1 + tiles**2), _LARGEST_BATCH) if is_native(solver) else 1
    tally = Tally()
    with Progress(total=games, unit=" games") as progress:
        while tally.games < games:
            count = min(batch, games - tally.games)
            tally = tally.plus(random_games(board, count, rules, solver, rng, deadline))
            progress.reach(tally.games)
    return tally.share_lost


def random_from(seed: int | None) -> Random:
    return Random(None if seed is None else whole_number(seed, "seed", -(2**63), 2**64))


class Tally(NamedTuple):
    """How some games on one board ended."""

    games: int = 0
    lost: int = 0
    tiles_left: int = 0
    """In all the games together."""

    @property
    def share_lost(self) -> float:
        return self.lost / self.games

    def plus(self, other: Tally) -> Tally:
        return Tally(*(ours + theirs for ours, theirs in zip(self, other)))


def random_games(
    board: Board, games: int, rules: Rules, solver: Linker, rng: Random, deadline: Deadline
) -> Tally:
    if is_native(solver):
        from meldpath.solvers.native.board import play_at_random

        return Tally(games, *play_at_random(board, rules, games, rng.getrandbits(64), deadline))
    left = [tile_count(_dead_end(board, rules, solver, rng, deadline)) for _ in range(games)]
    return Tally(games, games - left.count(0), sum(left))


def _dead_end(board: Board, rules: Rules, solver: Linker, rng: Random, deadline: Deadline) -> Board:
    """The position in which one random game has no move left."""
    while True:
        deadline.left()
        options = solver.moves(board, rules)
        if not options:
            return board
        board = without(board, *rng.choice(options), rules)
