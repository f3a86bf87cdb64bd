"""The chance to win in solo play, by a recursion that remembers the hands that it met last."""

from collections.abc import Callable, Sequence
from functools import lru_cache

from meldpath.core.arguments import Deadline
from meldpath.core.hand import Hand
from meldpath.core.hand_rules import Rules
from meldpath.core.tiles import Tile
from meldpath.solvers.dfs.shanten import shanten, useful_tiles

_REMEMBERED = 100_000

Odds = list[float]  # By the number of draws that are left.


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
    """After each discard, or none: the shanten, and the chance to reach the shanten `goal`. `wall`
    has the copies that the hand leaves, and `progress` is told the share of the work that is done.
    """
    in_wall = sum(wall)
    found: list[tuple[int, float]] = []

    @lru_cache(_REMEMBERED)
    def shanten_of(held: Hand) -> int:
        deadline.left()
        progress(len(found) / len(discards))
        distance = shanten(held, rules)
        assert distance is not None
        return distance

    @lru_cache(_REMEMBERED)
    def before_draw(held: Hand) -> Odds:
        if shanten_of(held) == goal:
            return [1.0] * (draws + 1)
        hits = []
        for tile in useful_tiles(held, rules):
            copies = min(wall[tile], wall[tile] + hand.counts[tile] - held.counts[tile])
            if copies > 0:
                hits.append((copies, after_draw(held, tile)))
        good = sum(copies for copies, _ in hits)
        odds = [0.0]
        for later in range(draws):  # The draws that will be left after this one.
            pool = max(good, in_wall - (draws - 1 - later))
            gain = sum(copies * (then[later] - odds[later]) for copies, then in hits)
            odds.append(odds[later] + gain / pool)
        return odds

    def after_draw(held: Hand, tile: Tile) -> Odds:
        nearer = shanten_of(held) - 1
        if nearer == goal:
            return [1.0] * (draws + 1)
        full = held.draw(tile, rules=rules)
        rests = [full.discard(thrown) for thrown in set(full.tiles)]
        options = [before_draw(rest) for rest in rests if shanten_of(rest) == nearer]
        return list(map(max, zip(*options)))

    for discard in discards:
        start = hand if discard is None else hand.discard(discard)
        is_in_reach = shanten_of(start) - goal <= draws
        found.append((shanten_of(start), before_draw(start)[draws] if is_in_reach else 0.0))
    return found
