"""The hand questions for many concealed hands at once, as rows of an (N, 34) array of counts.

A contiguous uint8 array is read in place. `threads=None` uses every core.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from meldpath.core.arguments import thread_count
from meldpath.core.errors import InputError
from meldpath.core.hand import Hand, as_hand, full_hand, waiting_hand
from meldpath.core.hand_rules import RIICHI, Rules, hand_rules
from meldpath.mahjong.engines import engine, load_engine
from meldpath.solvers.choice import HAVE_NATIVE

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import ArrayLike, NDArray

__all__ = ["is_win", "shanten", "waits"]


def is_win(
    counts: ArrayLike, *, rules: Rules = RIICHI, threads: int | None = None
) -> NDArray[np.bool_]:
    """Whether each row of 3n+2 tiles wins."""
    return _answer("is_win", "bool", full_hand, counts, rules, threads)


def waits(
    counts: ArrayLike, *, rules: Rules = RIICHI, threads: int | None = None
) -> NDArray[np.uint64]:
    """The waits of each row of 3n+1 tiles, as a mask in which bit i is the tile of index i.

    >>> bin(waits([Hand("2345m").counts])[0])
    '0b10010'
    """
    return _answer("waits", "uint64", waiting_hand, counts, rules, threads)


def shanten(
    counts: ArrayLike, *, rules: Rules = RIICHI, threads: int | None = None
) -> NDArray[np.int8]:
    """The shanten of each row."""
    return _answer("shanten", "int8", as_hand, counts, rules, threads)


def _answer(
    question: str,
    dtype: str,
    sized: Callable[[Hand], Hand],
    counts: ArrayLike,
    rules: Rules,
    threads: int | None,
) -> NDArray[Any]:
    import numpy as np

    from meldpath.core.arrays import table

    rows = table(counts, "counts", 34, np.uint8)
    flags, threads = hand_rules(rules)._flags, thread_count(threads)
    out = np.empty(len(rows), dtype)
    answered = 0
    solver = engine("auto", rules)
    if HAVE_NATIVE and solver is load_engine("native"):
        from meldpath.solvers import _native

        answered = getattr(_native, f"batch_{question}")(rows, flags, threads, out)
    # What is left is a row that C++ refused, or every row when there is no C++.
    given = np.asarray(counts) if answered < len(rows) else rows
    for row in range(answered, len(rows)):
        try:
            hand = sized(Hand.from_counts(given[row].tolist()))
        except InputError as error:
            raise InputError(f"row {row}: {error}") from None
        answer = getattr(solver, question)(hand, rules)
        out[row] = sum(1 << tile.index for tile in answer) if question == "waits" else answer
    return out
