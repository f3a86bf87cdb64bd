"""The C++ solvers. A packed hand is `Hand._packed`."""

from collections.abc import Callable
from typing import TypeAlias, TypeVar

import numpy as np
from numpy.typing import NDArray

from meldpath.core.board import Board
from meldpath.core.board_results import Path
from meldpath.core.board_rules import Rules as BoardRules
from meldpath.core.hand_rules import Rules
from meldpath.core.tiles import Tile
from meldpath.solvers.blueprints import Blueprint

_T = TypeVar("_T")
_Cell: TypeAlias = tuple[int, int]
_Counts: TypeAlias = NDArray[np.uint8]

class HandRules:
    def __init__(self, rules: Rules, blueprints: list[tuple[Blueprint, ...]], /) -> None: ...

# A hand that the rules do not allow raises ValueError.
def is_win(packed: bytes, rules: HandRules, /) -> bool: ...
def waits(packed: bytes, rules: HandRules, /) -> tuple[Tile, ...]: ...
def shanten(packed: bytes, rules: HandRules, /) -> int | None: ...
def useful_tiles(packed: bytes, rules: HandRules, /) -> tuple[Tile, ...]: ...
def readings(
    packed: bytes, rules: HandRules, most: int, /
) -> list[tuple[int, list[int], list[int], list[int]]]:
    """Each as its blueprint's number, its sets, its chows and its pairs."""

# Each gives a callable that answers a clean call of that question, and passes on any other.
def front_is_win(question: _T, /) -> _T: ...
def front_decompositions(question: _T, /) -> _T: ...
def front_waits(question: _T, /) -> _T: ...
def front_shanten(question: _T, /) -> _T: ...
def front_useful_tiles(question: _T, /) -> _T: ...
def front_discards(question: _T, /) -> _T: ...
def front_score(question: _T, /) -> _T: ...

# A batch fills `out`, and returns the first row that it refuses, or the number of rows.
def batch_is_win(
    counts: _Counts, rules: HandRules, threads: int, out: NDArray[np.bool_], /
) -> int: ...
def batch_waits(
    counts: _Counts, rules: HandRules, threads: int, out: NDArray[np.uint64], /
) -> int: ...
def batch_useful_tiles(
    counts: _Counts, rules: HandRules, threads: int, out: NDArray[np.uint64], /
) -> int: ...
def batch_shanten(
    counts: _Counts, rules: HandRules, threads: int, out: NDArray[np.int8], /
) -> int: ...
def clean_grid(rows: object, /) -> tuple[int, int, bytes, dict[int, str]] | None:
    """The fields of a Grid, from lists or an array that hold nothing but kinds."""

def without(
    cells: bytes, rows: int, columns: int, a: _Cell, b: _Cell, rules: BoardRules, /
) -> bytes:
    """The cells once two tiles have gone and the rest have slid."""

class PathMaker:
    def __init__(self, path: type[Path], /) -> None: ...

class Links:
    def __init__(self, cells: bytes, rows: int, columns: int, rules: BoardRules, /) -> None: ...
    def find_path(
        self, a: _Cell, b: _Cell, rules: BoardRules, board: Board, paths: PathMaker, /
    ) -> Path | None: ...
    def moves(self, rules: BoardRules, most: int, /) -> list[tuple[_Cell, _Cell]] | None:
        """None when there are more than `most`."""

    def batch_connects(
        self, queries: NDArray[np.int64], rules: BoardRules, threads: int, out: NDArray[np.bool_], /
    ) -> int: ...

def clear(
    cells: bytes, rows: int, columns: int, rules: BoardRules, seconds: float, work: float, /
) -> list[tuple[_Cell, _Cell]] | None:
    """Raises TimeoutError when the seconds or the units of work run out."""

def clear_hard(
    cells: bytes, rows: int, columns: int, rules: BoardRules, seconds: float, work: float, /
) -> list[tuple[_Cell, _Cell]] | None:
    """The same answer, by the search for hard boards with gravity."""

def clears_by_saturation(
    cells: bytes, rows: int, columns: int, rules: BoardRules, seconds: float, work: float, /
) -> bool:
    """The verdict of the second thread of `clear_hard`, for the tests."""

def clear_greedily(
    cells: bytes, rows: int, columns: int, rules: BoardRules, seconds: float, work: float, /
) -> list[tuple[_Cell, _Cell]] | None:
    """With gravity, by always taking the first legal pair. Here None proves nothing."""

def mended(
    cells: bytes, rows: int, columns: int, rules: BoardRules, seconds: float, /
) -> bytes | None:
    """The same tiles, with some swapped so that `clear_greedily` wins; None if it gave up."""

def play_at_random(
    cells: bytes,
    rows: int,
    columns: int,
    rules: BoardRules,
    games: int,
    seed: int,
    seconds: float,
    /,
) -> tuple[int, int]:
    """The games lost, and the tiles that they leave. Raises TimeoutError after the seconds."""

def judge(
    problem: str, read: Callable[[int], bytes], write: Callable[[bytes], object], /
) -> tuple[bytes, int, int, int] | None:
    """None when all was answered. Otherwise the bytes read but not answered, the lines and the
    cases answered, and the announced number of cases or -1.
    """

def chances(
    packed: bytes,
    rules: HandRules,
    discards: list[int],
    wall: list[int],
    draws: int,
    goal: int,
    seconds: float,
    memory: int,
    progress: Callable[[float], object],
    /,
) -> list[tuple[int, float]]:
    """The shanten and the chance after each discard, where -1 is none. Raises TimeoutError when
    the seconds run out.
    """

def take_picks(wall: _Counts, picks: NDArray[np.uint32], hands: _Counts, /) -> None: ...
def tabled_distances(shapes: _Counts, honours: bool, out: _Counts, /) -> None:
    """For each row of nine counts, its distances in the table, at 2 * melds + pairs."""
