"""The chance to win in solo play, put to the C++."""

from collections.abc import Callable, Sequence

from meldpath.core.arguments import Deadline
from meldpath.core.hand import Hand
from meldpath.core.hand_rules import Rules
from meldpath.core.tiles import Tile
from meldpath.solvers import _native
from meldpath.solvers.native.hand import encoded

MEMO_BYTES = 2**29


def chances(
    hand: Hand,
    discards: Sequence[Tile | None],
    wall: list[int],
    draws: int,
    goal: int,
    rules: Rules,
    deadline: Deadline,
    progress: Callable[[float], object],
) -> list[tuple[int, float]]:
    """As in dfs/chance.py."""
    indices = [-1 if tile is None else tile.index for tile in discards]
    game = hand._packed, encoded(rules), indices, wall, draws, goal
    try:
        return _native.chances(*game, deadline.left(), MEMO_BYTES, progress)
    except TimeoutError:
        raise deadline.timeout() from None
