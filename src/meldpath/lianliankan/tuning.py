"""Makes a deal as hard as was asked for, by hill climbing: swap some tiles, play the board at
random, and keep the swaps if they brought it nearer.
"""

from __future__ import annotations

import math
from random import Random
from typing import Any, NamedTuple

from meldpath.core.arguments import Deadline
from meldpath.core.board import Board, Cell, Move, flat, with_cells
from meldpath.core.board_rules import Rules
from meldpath.core.errors import InputError, quoted
from meldpath.core.progress import Progress
from meldpath.lianliankan.arranging import clears_quickly
from meldpath.lianliankan.engines import is_native, linker
from meldpath.lianliankan.random_play import Tally, random_games

_NARROWEST = 0.02  # Half the width takes four times the games to confirm.
_FIRST_GAMES = 50
_FEWEST_TO_CONFIRM = 1600
_SURE = 4  # Standard errors. Chance alone strays that far to one side once in 30,000 times.
_NEARLY_ALL = 0.95
_MOST_TRIES = 1500
_TILES_PER_SWAP = 16


class Range(NamedTuple):
    low: float
    high: float

    def __str__(self) -> str:
        return f"from {self.low:g} to {self.high:g}"

    def miss(self, share: float) -> float:
        """How far a share lies outside."""
        return max(self.low - share, share - self.high, 0)

    def middle(self) -> Range:
        """Without the outer quarters, so that a user who measures again also lands in the range.
        No measurement can pass 0 or 1, so those ends stay.
        """
        quarter = (self.high - self.low) / 4
        low = self.low + quarter if self.low > 0 else 0
        high = self.high - quarter if self.high < 1 else 1
        return Range(low, high)


def difficulty_range(value: Any) -> Range:
    try:
        low, high = value
        is_range = 0 <= low <= high <= 1
    except (TypeError, ValueError):
        is_range = False
    if not is_range:
        raise InputError(
            "difficulty must be a range (low, high) of shares from 0 to 1, such as (0.4, 0.6); "
            f"not {quoted(value)}"
        )
    wanted = Range(float(low), float(high))
    if round(wanted.high - wanted.low, 9) < _NARROWEST:
        raise InputError(
            f"a difficulty {wanted} is too narrow a range to confirm by playing; "
            f"make it at least {_NARROWEST} wide"
        )
    return wanted


def tuned(board: Board, wanted: Range, rules: Rules, rng: Random, deadline: Deadline) -> Board:
    """Rearranges a board that clears into another that does. Raises InputError if it finds none."""
    if not rules.gravity and all(len(cells) == 2 for cells in board.tiles().values()):
        if wanted.low == 0:
            return board
        raise InputError(
            f"no deal has a difficulty {wanted}: with two copies of each kind and no gravity, "
            "no move can spoil a board that clears; add copies or gravity"
        )
    return _Climb(wanted, rules, rng, deadline).starting_at(board)


class _Climb:
    def __init__(self, wanted: Range, rules: Rules, rng: Random, deadline: Deadline) -> None:
        self._wanted, self._aim = wanted, wanted.middle()
        self._rules, self._rng, self._deadline = rules, rng, deadline
        self._solver = linker("auto", rules)

    def starting_at(self, board: Board) -> Board:
        tally = self._measured(board)
        with Progress(total=_MOST_TRIES, unit=" boards") as progress:
            for tries in range(_MOST_TRIES):
                if self._is_confirmed(tally):
                    return board
                other = self._changed(board, tally)
                its_tally = self._measured(other)
                is_nearer = self._badness(its_tally) <= self._badness(tally)
                if is_nearer and self._clears(other, its_tally):
                    board, tally = other, its_tally
                else:  # More games, or a board that was lucky once would never be beaten.
                    tally = tally.plus(self._played(board, _FIRST_GAMES))
                progress.reach(tries)
        raise InputError(
            f"no deal with a difficulty {self._wanted} was found in {_MOST_TRIES:,} tries, which "
            f"ended at {tally.share_lost:.2f}; widen the range, or change the size, the copies or "
            "the rules"
        )

    def _played(self, board: Board, games: int) -> Tally:
        return random_games(board, games, self._rules, self._solver, self._rng, self._deadline)

    def _measured(self, board: Board) -> Tally:
        """Doubles the games for as long as the board looks right but is not confirmed."""
        tally = self._played(board, _FIRST_GAMES)
        while self._aim.miss(tally.share_lost) <= _error(tally) and not self._is_confirmed(tally):
            tally = tally.plus(self._played(board, tally.games))
        return tally

    def _is_confirmed(self, tally: Tally) -> bool:
        share, doubt = tally.share_lost, _SURE * _error(tally)
        least, most = max(share - doubt, 0), min(share + doubt, 1)
        is_inside = self._wanted.low <= least and most <= self._wanted.high
        is_central = self._aim.miss(share) <= _error(tally)
        return tally.games >= _FEWEST_TO_CONFIRM and is_inside and is_central

    def _badness(self, tally: Tally) -> tuple[float, float]:
        """Where nearly all games are lost, the tiles left tell which board is the easier."""
        if tally.share_lost > max(_NEARLY_ALL, self._aim.high):
            return 1, tally.tiles_left / tally.games
        return self._aim.miss(tally.share_lost), 0

    def _clears(self, board: Board, tally: Tally) -> bool:
        if tally.lost < tally.games:
            return True
        return is_native(self._solver) and clears_quickly(board, self._rules, self._deadline)

    def _changed(self, board: Board, tally: Tally) -> Board:
        """The further the board is from its aim, the more swaps may be made."""
        rng, tiles = self._rng, board.tiles()
        cells = [cell for equal in tiles.values() for cell in equal]
        most_swaps = 2 + int(self._aim.miss(tally.share_lost) * len(cells) / _TILES_PER_SWAP)
        make_easier = tally.share_lost > self._aim.high and rng.random() < 0.5
        kinds = list(flat(board))
        for _ in range(rng.randint(1, most_swaps)):
            a, b = rng.sample(cells, 2)
            if make_easier:
                a, b = _uniting_swap(board, tiles, rng) or (a, b)
            first, second = (row * board.width + col for row, col in (a, b))
            kinds[first], kinds[second] = kinds[second], kinds[first]
        return with_cells(board, kinds)


def _error(tally: Tally) -> float:
    """The standard error of the share lost. As in Agresti and Coull's interval, some wins and
    losses are added, so that games which all end alike still leave a doubt.
    """
    games = tally.games + _SURE**2
    share = (tally.lost + _SURE**2 / 2) / games
    return math.sqrt(share * (1 - share) / games)


def _uniting_swap(board: Board, tiles: dict[int, list[Cell]], rng: Random) -> Move | None:
    """Two cells whose swap puts a tile beside a mate, and parts no equal neighbours."""

    def is_alone(cell: Cell) -> bool:
        return all(board[other] != board[cell] for other in _tiles_beside(board, cell))

    for equal in rng.sample(list(tiles.values()), len(tiles)):
        tile, mate = rng.sample(equal, 2)
        places = [cell for cell in _tiles_beside(board, mate) if is_alone(cell)]
        if places and is_alone(tile) and is_alone(mate):
            return tile, rng.choice(places)
    return None


def _tiles_beside(board: Board, cell: Cell) -> list[Cell]:
    row, col = cell
    beside = (row - 1, col), (row + 1, col), (row, col - 1), (row, col + 1)
    return [
        (row, col)
        for row, col in beside
        if 0 <= row < board.height and 0 <= col < board.width and board[row, col] > 0
    ]
