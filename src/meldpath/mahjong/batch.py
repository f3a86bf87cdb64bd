"""The hand questions for many hands at once.

`counts` is an (N, 34) array of concealed counts, or a list of hands in any spelling. A contiguous
uint8 array is read in place. A DataFrame's columns are numbered, or named for the tiles.
`rules` is a `mahjong.Rules`. `threads` share an array's rows; None uses every core.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from numbers import Number
from typing import TYPE_CHECKING, Any

from meldpath.core.arguments import thread_count, whole_number
from meldpath.core.errors import InputError, quoted
from meldpath.core.frames import in_order
from meldpath.core.hand import COPIES, Hand, HandLike
from meldpath.core.hand_rules import RIICHI, Rules, hand_rules
from meldpath.core.tiles import TILES, Tile, mask_of, tiles_of_mask
from meldpath.mahjong import efficiency, questions
from meldpath.mahjong.engines import engine
from meldpath.solvers.choice import HAVE_NATIVE

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import ArrayLike, NDArray

    Hands = ArrayLike | Iterable[HandLike]

__all__ = ["deal", "is_win", "shanten", "tiles", "useful_tiles", "waits"]

MAX_DEALS = 100_000_000
_DEALT_TOGETHER = 8_192  # So many hands fit in the processor's cache.


def deal(
    n: int, tiles: int = 13, seed: int | None = None, *, rules: Rules = RIICHI
) -> NDArray[np.uint8]:
    """Random hands, each drawn fairly from a full wall of its own.

    Parameters
    ----------
    n : int
        The number of hands.
    tiles : int, default 13
        The tiles in each, up to the size of a winning hand.
    seed : int, optional
        The same arguments with the same seed give the same hands.
    rules : Rules, default RIICHI
        The wall has four copies of each kind in their set.

    Returns
    -------
    (n, 34) array of uint8
        The counts, as the other functions here take them.

    Examples
    --------
    >>> hands = deal(1000, seed=1)
    >>> hands.shape, set(hands.sum(axis=1).tolist())
    ((1000, 34), {13})
    """
    import numpy as np

    kinds = [tile.index for tile in hand_rules(rules).kinds]
    n = whole_number(n, "the number of hands", 0, MAX_DEALS)
    tiles = whole_number(tiles, "tiles", 1, min(rules.size, COPIES * len(kinds)))
    if seed is not None:
        seed = whole_number(seed, "seed", -(2**63), 2**64) % 2**65  # numpy takes no negative one.
    rng = np.random.default_rng(seed)
    wall = np.repeat(np.array(kinds, np.uint8), COPIES)
    counts = np.zeros((n, len(TILES)), np.uint8)
    for first in range(0, n, _DEALT_TOGETHER):
        hands = counts[first : first + _DEALT_TOGETHER]
        sizes = range(len(wall), len(wall) - tiles, -1)
        picks = np.array([rng.integers(size, size=len(hands), dtype=np.uint32) for size in sizes])
        _take_picks(wall, picks, hands)
    return counts


def _take_picks(
    wall: NDArray[np.uint8], picks: NDArray[np.uint32], hands: NDArray[np.uint8]
) -> None:
    """A row of picks has a place in the wall for each hand. The hand takes the tile there, and the
    last tile of its wall fills the gap, as in a Fisher-Yates shuffle.
    """
    if HAVE_NATIVE:
        from meldpath.solvers import _native

        _native.take_picks(wall, picks, hands)
        return
    import numpy as np

    each, walls = np.arange(len(hands)), np.tile(wall, (len(hands), 1))
    for taken, places in enumerate(picks):
        hands[each, walls[each, places]] += 1
        walls[each, places] = walls[:, -1 - taken]


def is_win(
    counts: Hands, *, rules: Rules = RIICHI, threads: int | None = None
) -> NDArray[np.bool_]:
    """Whether each hand wins.

    Parameters
    ----------
    counts : (N, 34) array or list of hands
        Each has 3n+2 tiles.
    rules, threads
        As `help(mahjong.batch)` describes them.

    Returns
    -------
    array of bool
        One for each hand.

    Examples
    --------
    >>> is_win(["123m55z", "124m55z"]).tolist()
    [True, False]
    """
    return _answer(questions.is_win, "bool", counts, rules, threads)


def waits(
    counts: Hands, *, rules: Rules = RIICHI, threads: int | None = None
) -> NDArray[np.uint64]:
    """The tiles that would complete each hand.

    Parameters
    ----------
    counts : (N, 34) array or list of hands
        Each has 3n+1 tiles.
    rules, threads
        As `help(mahjong.batch)` describes them.

    Returns
    -------
    array of uint64
        Masks, in which bit i is the tile of index i. `tiles` names those of one mask.

    Examples
    --------
    >>> bin(waits([Hand("2345m").counts])[0])
    '0b10010'
    """
    return _answer(questions.waits, "uint64", counts, rules, threads)


def shanten(
    counts: Hands, *, rules: Rules = RIICHI, threads: int | None = None
) -> NDArray[np.int8]:
    """How far each hand is from a win.

    Parameters
    ----------
    counts : (N, 34) array or list of hands
        Each has 3n+1 or 3n+2 tiles.
    rules, threads
        As `help(mahjong.batch)` describes them.

    Returns
    -------
    array of int8
        -1 wins, and 0 is ready.

    Examples
    --------
    >>> shanten(["123m55z", "19m55z"]).tolist()
    [-1, 1]
    """
    return _answer(questions.shanten, "int8", counts, rules, threads)


def useful_tiles(
    counts: Hands, *, rules: Rules = RIICHI, threads: int | None = None
) -> NDArray[np.uint64]:
    """The draws that lower the shanten of each hand.

    Parameters
    ----------
    counts : (N, 34) array or list of hands
        Each has 3n+1 tiles.
    rules, threads
        As `help(mahjong.batch)` describes them.

    Returns
    -------
    array of uint64
        Masks, as from `waits`.

    Examples
    --------
    >>> bin(useful_tiles(["23m55z"])[0])
    '0b1001'
    """
    return _answer(efficiency.useful_tiles, "uint64", counts, rules, threads)


def tiles(mask: int | np.integer[Any]) -> tuple[Tile, ...]:
    """Names the tiles of one mask.

    Parameters
    ----------
    mask : int
        One answer of `waits` or `useful_tiles`.

    Returns
    -------
    tuple of Tile
        In order.

    Examples
    --------
    >>> tiles(useful_tiles(["23m55z"])[0])
    (Tile('1m'), Tile('4m'))
    """
    return tiles_of_mask(whole_number(mask, "a mask of tiles", 0, mask_of(TILES)))


def _answer(
    question: Callable[..., Any], dtype: str, hands: Any, rules: Rules, threads: int | None
) -> NDArray[Any]:
    import numpy as np

    from meldpath.core.arrays import table

    solver, threads = engine("auto", rules), thread_count(threads)
    if isinstance(hands, str | bytes | Mapping | Hand):
        raise InputError(f"a batch takes a list of hands, so put {quoted(hands)} in a list")
    if not _is_array(hands):
        hands = list(hands)
        if not hands or not isinstance(hands[0], Number):
            return np.array(_one_by_one(question, dtype, hands, rules, 0), dtype)

    if hasattr(hands, "columns"):
        hands = in_order(hands, TILES, Tile)
    rows = table(hands, "counts", len(TILES), np.uint8)
    out = np.empty(len(rows), dtype)
    answered = 0
    if hasattr(solver, "answer_rows"):
        answered = solver.answer_rows(question.__name__, rows, rules, threads, out)
    if answered < len(rows):  # What is left begins at a row that C++ refused, or there is no C++.
        rest = (row.tolist() for row in np.asarray(hands)[answered:])
        out[answered:] = _one_by_one(question, dtype, rest, rules, answered)
    return out


def _is_array(hands: Any) -> bool:
    """Whether it should be a table of counts, as against a sequence of hands."""
    if getattr(getattr(hands, "dtype", None), "kind", None) in ("O", "U", "T"):
        return bool(hands.ndim == 0)  # A column of text or of Hands, or rows of tiles' names.
    return hasattr(hands, "ndim") or not isinstance(hands, Iterable)


def _one_by_one(
    question: Callable[..., Any], dtype: str, hands: Iterable[Any], rules: Rules, first: int
) -> list[int]:
    answers = []
    for row, hand in enumerate(hands, first):
        try:
            answer = question(hand, rules=rules)
        except InputError as error:
            raise InputError(f"row {row}: {error}") from None
        answers.append(mask_of(answer) if dtype == "uint64" else answer)
    return answers
