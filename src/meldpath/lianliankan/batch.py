"""Many queries on one board at once."""

from __future__ import annotations

from typing import TYPE_CHECKING

from meldpath.core.arguments import thread_count
from meldpath.core.board import BoardLike, as_board, cell_on
from meldpath.core.board_rules import CLASSIC, Rules, board_rules
from meldpath.core.errors import InputError
from meldpath.core.frames import in_order
from meldpath.lianliankan.engines import is_native, linker

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import ArrayLike, NDArray

__all__ = ["connects"]


def connects(
    board: BoardLike, queries: ArrayLike, *, rules: Rules = CLASSIC, threads: int | None = None
) -> NDArray[np.bool_]:
    """Whether each of many pairs of cells links.

    Parameters
    ----------
    board : Board or rows
        In its rows, 0 is an empty cell and -1 is a wall.
    queries : (N, 4) array
        Each row is r1, c1, r2, c2. A DataFrame's columns are numbered, or have these names.
    rules, threads
        A `lianliankan.Rules`, and the threads that share the rows; None uses every core.

    Returns
    -------
    array of bool
        One for each query.

    Examples
    --------
    >>> connects([[1, 2, 2, 1]], [[0, 1, 0, 2], [0, 0, 0, 3]]).tolist()
    [True, False]
    """
    import numpy as np

    from meldpath.core.arrays import table

    board, rules = as_board(board), board_rules(rules)
    threads = thread_count(threads)
    if hasattr(queries, "columns"):
        queries = in_order(queries, ("r1", "c1", "r2", "c2"), str)
    rows = table(queries, "queries", 4, np.int64)
    out = np.empty(len(rows), bool)
    answered = 0
    solver = linker("auto", rules)
    if is_native(solver):
        from meldpath.solvers.native.board import links

        answered = links(board, rules).batch_connects(rows, rules, threads, out)
    # What is left is a row that C++ refused, or every row when there is no C++.
    given = np.asarray(queries) if answered < len(rows) else rows
    for row in range(answered, len(rows)):
        try:
            a, b = cell_on(board, given[row, :2]), cell_on(board, given[row, 2:])
        except InputError as error:
            raise InputError(f"row {row}: {error}") from None
        out[row] = solver.find_path(board, a, b, rules) is not None
    return out
