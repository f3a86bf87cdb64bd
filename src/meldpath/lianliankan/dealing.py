"""Deals and shuffles: which tiles there are, and the cells that they fill."""

from __future__ import annotations

from meldpath.core.arguments import Deadline, whole_number
from meldpath.core.board import Board, BoardLike, as_board, flat, name_of, tile_count
from meldpath.core.board_rules import CLASSIC, Rules, board_rules
from meldpath.core.errors import InputError, counted, quoted
from meldpath.core.limits import MAX_CELLS, MAX_SIDE, check_shape
from meldpath.lianliankan.arranging import clearable, shuffled
from meldpath.lianliankan.game import check_tile_count
from meldpath.lianliankan.parity import odd_kinds
from meldpath.lianliankan.random_play import random_from
from meldpath.lianliankan.tuning import difficulty_range, tuned

_USUAL_COPIES = 4


def deal(
    rows: int | None = None,
    cols: int | None = None,
    copies: int | None = None,
    seed: int | None = None,
    solvable: bool = True,
    *,
    shape: BoardLike | None = None,
    kinds: int | None = None,
    difficulty: tuple[float, float] | None = None,
    rules: Rules = CLASSIC,
    time_limit: float | None = None,
) -> Board:
    """Deals a new board.

    Parameters
    ----------
    rows, cols : int
        The size of a full board.
    copies : int, default 4
        The tiles of each kind.
    seed : int, optional
        It fixes the board, though an install without the native solvers gives another.
    solvable : bool, default True
        False gives a plain shuffle, which may or may not clear.
    shape : Board or rows, optional
        In place of `rows` and `cols`. The cells where it has a tile are filled; its walls stay.
    kinds : int, optional
        In place of `copies`. That many kinds share the pairs as evenly as they can.
    difficulty : (low, high), optional
        The range for the share of random games that are lost, which `difficulty` measures. If no
        such board is found, InputError says how near the search came.
    rules, time_limit
        As `help(lianliankan)` describes them.

    Returns
    -------
    Board
        One that is proved to clear under the rules.

    Examples
    --------
    >>> sorted(map(len, deal(4, 6, seed=1).tiles().values()))
    [4, 4, 4, 4, 4, 4]
    >>> deal(shape=[[1, 1, 0], [1, 1, -1]], kinds=1)
    Board([[1, 1, 0], [1, 1, -1]])
    """
    shape = _shape(rows, cols, shape)
    cells = tile_count(shape)
    counts = _counts(cells, copies, kinds)
    rules, deadline, rng = board_rules(rules), Deadline(time_limit), random_from(seed)
    wanted = None if difficulty is None else difficulty_range(difficulty)
    if wanted and not solvable:
        raise InputError("a plain shuffle cannot be given a difficulty; ask for one or the other")
    if solvable:
        check_tile_count(cells)
    tiles = [kind for kind, count in enumerate(counts, 1) for _ in range(count)]
    if not solvable:
        return shuffled(shape, tiles, rng)
    board = clearable(shape, tiles, rules, rng, deadline)
    return tuned(board, wanted, rules, rng, deadline) if wanted else board


def shuffle(
    board: BoardLike,
    seed: int | None = None,
    *,
    rules: Rules = CLASSIC,
    time_limit: float | None = None,
) -> Board:
    """Rearranges a board so that it clears. If no arrangement does, InputError says why.

    Parameters
    ----------
    board : Board or rows
        In its rows, 0 is an empty cell and -1 is a wall.
    seed : int, optional
        It fixes the board, though an install without the native solvers gives another.
    rules, time_limit
        As `help(lianliankan)` describes them.

    Returns
    -------
    Board
        The same tiles on the same cells, in another order.

    Examples
    --------
    >>> shuffle([[1, 2], [2, 1]], seed=1)
    Board([[2, 1], [2, 1]])
    """
    board = as_board(board)
    rules, deadline, rng = board_rules(rules), Deadline(time_limit), random_from(seed)
    odd = odd_kinds(board.tiles())
    if odd:
        kind, count = next(iter(odd.items()))
        raise InputError(
            f"no shuffle can clear: {quoted(name_of(board, kind))} has an odd count, {count}, "
            "and tiles leave in pairs"
        )
    check_tile_count(tile_count(board))
    tiles = sorted(kind for kind in flat(board) if kind > 0)
    return clearable(board, tiles, rules, rng, deadline) if tiles else board


def _shape(rows: int | None, cols: int | None, shape: BoardLike | None) -> Board:
    """A board with a tile in each cell to fill, and no labels."""
    if shape is None:
        if rows is None and cols is None:
            raise InputError("give the rows and the cols to fill, or a shape")
        height = whole_number(rows, "rows", 1, MAX_SIDE)
        width = whole_number(cols, "cols", 1, MAX_SIDE)
        check_shape(height, width)
        return Board([[1] * width] * height)
    if rows is not None or cols is not None:
        raise InputError("a shape has its own size; give either rows and cols, or a shape")
    try:
        board = Board(as_board(shape).rows)
    except InputError as error:
        raise InputError(f"the shape: {error}") from None
    if tile_count(board) == 0:
        raise InputError(
            "the shape has no cell to fill; mark each with a tile such as 1, since # is a wall"
        )
    return board


def _counts(cells: int, copies: int | None, kinds: int | None) -> list[int]:
    """How many tiles each kind has."""
    if copies is not None:
        copies = whole_number(copies, "copies", 2, MAX_CELLS)
        if copies % 2:
            raise InputError(f"copies must be even, as tiles leave in pairs; not {copies}")
    unfilled = f"{counted(cells, 'cell')} cannot be filled"
    if cells % 2:
        raise InputError(f"{unfilled}, as tiles leave in pairs; add a cell or take one away")

    if kinds is None:
        copies = copies or _USUAL_COPIES
        if cells % copies:
            raise InputError(
                f"{unfilled} with {copies} copies of each kind; "
                "change the size or the copies, or give the number of kinds"
            )
        return [copies] * (cells // copies)

    kinds = whole_number(kinds, "kinds", 1, MAX_CELLS)
    if copies is not None and copies * kinds != cells:
        raise InputError(
            f"{unfilled} with {copies} copies of {counted(kinds, 'kind')}; give just one of the two"
        )
    pairs_each, spare_pairs = divmod(cells // 2, kinds)
    if pairs_each == 0:
        raise InputError(f"{unfilled} with {kinds:,} kinds, as each needs a pair")
    return [2 * (pairs_each + 1)] * spare_pairs + [2 * pairs_each] * (kinds - spare_pairs)
