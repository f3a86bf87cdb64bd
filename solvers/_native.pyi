"""The C++ solvers. A packed hand is `Hand._packed`, and `rules` is `Rules._flags`."""

from collections.abc import Callable
from typing import TypeAlias, TypeVar

import numpy as np
from numpy.typing import NDArray

_T = TypeVar("_T")
_Cell: TypeAlias = tuple[int, int]
_Counts: TypeAlias = NDArray[np.uint8]

# A hand of the wrong size raises ValueError. `tiles` supplies the 34 objects to choose from.
def shanten(packed: bytes, rules: int, /) -> int: ...
def waits(packed: bytes, rules: int, tiles: tuple[_T, ...], /) -> tuple[_T, ...]: ...
def useful_tiles(packed: bytes, rules: int, tiles: tuple[_T, ...], /) -> tuple[_T, ...]: ...
def shortcut(question: _T, hand_type: type, rules: object, tiles: tuple[object, ...], /) -> _T:
    """`question` is the Python function `waits` or `shanten`, and `rules` its default."""

def readings(
    packed: bytes, rules: int, /
) -> tuple[list[tuple[int, list[int], list[int]]], bool, bool]:
    """Each standard (pair, pungs, chows); whether it is seven pairs; and thirteen orphans."""

# A batch fills `out`, and returns the first row that it refuses, or the number of rows.
def batch_is_win(counts: _Counts, rules: int, threads: int, out: NDArray[np.bool_], /) -> int: ...
def batch_waits(counts: _Counts, rules: int, threads: int, out: NDArray[np.uint64], /) -> int: ...
def batch_shanten(counts: _Counts, rules: int, threads: int, out: NDArray[np.int8], /) -> int: ...

class Links:
    def __init__(self, cells: bytes, rows: int, columns: int, outside: bool, /) -> None: ...
    def find_path(self, a: _Cell, b: _Cell, max_turns: int, /) -> list[_Cell]:
        """Both ends and the corners; empty when there is no path."""

    def moves(self, max_turns: int, most: int, /) -> list[tuple[_Cell, _Cell]] | None:
        """None when there are more than `most`."""

    def batch_connects(
        self, queries: NDArray[np.int64], max_turns: int, threads: int, out: NDArray[np.bool_], /
    ) -> int: ...

def clear(
    cells: bytes,
    rows: int,
    columns: int,
    max_turns: int,
    outside: bool,
    gravity: bool,
    seconds: float,
    work: float,
    /,
) -> list[tuple[_Cell, _Cell]] | None:
    """Raises TimeoutError when the seconds or the units of work run out."""

def judge(
    problem: str, read: Callable[[int], bytes], write: Callable[[bytes], object], /
) -> tuple[bytes, int, int, int] | None:
    """None when all was answered. Otherwise the bytes read but not answered, the lines and the
    cases answered, and the announced number of cases or -1.
    """
