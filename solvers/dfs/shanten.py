"""Shanten by search: try every target hand, suit by suit, and count the tiles that it lacks."""

from functools import lru_cache, reduce
from itertools import product

from meldpath.core.hand import Hand, copy_limits
from meldpath.core.hand_rules import Rules
from meldpath.core.tiles import ORPHANS, TILES, Tile

Counts = tuple[int, ...]
Costs = dict[tuple[int, int], int]  # From (melds, pairs) to the fewest tiles missing for them.


def shanten(hand: Hand, rules: Rules) -> int:
    counts, limits = hand.counts, copy_limits(hand, rules)
    suits = [costs(counts[at : at + 9], limits[at : at + 9], at < 27) for at in (0, 9, 18, 27)]
    missing = [reduce(together, suits)[sum(counts) // 3, 1]]
    if sum(counts) >= 13 and rules.seven_pairs != "off":
        # What each possible pair would keep of the hand. The best seven make the target.
        kept = [min(n, 2) for n in counts]
        kept += [n - 2 for n in counts if n > 2 and rules.seven_pairs == "any"]
        missing.append(14 - sum(sorted(kept)[-7:]))
    if sum(counts) >= 13 and rules.thirteen_orphans:
        held = [counts[tile] for tile in ORPHANS]
        missing.append(held.count(0) + (max(held) < 2))
    return min(missing) - 1


def useful_tiles(hand: Hand, rules: Rules) -> tuple[Tile, ...]:
    now, limits = shanten(hand, rules), copy_limits(hand, rules)
    # Unless they count, called tiles are left out, as they may be all four copies of a draw.
    base = hand if rules.count_melded else Hand.from_counts(hand.counts)
    drawable = [tile for tile in TILES if hand.counts[tile] < limits[tile]]
    return tuple(tile for tile in drawable if shanten(base.draw(tile), rules) < now)


@lru_cache(maxsize=100_000)
def costs(held: Counts, limits: Counts, runs: bool, owed: int = 0, owed_next: int = 0) -> Costs:
    """For the ranks from here up, where chows begun lower down are owed this rank and the next."""
    if not held:
        return {(0, 0): 0}
    best: Costs = {}
    most_chows = 2 if runs and len(held) >= 3 else 0  # Three equal chows are three pungs.
    for chows, pungs, pairs in product(range(most_chows + 1), (0, 1), (0, 1)):
        used = owed + chows + 3 * pungs + 2 * pairs
        if used <= limits[0]:
            here = {(chows + pungs, pairs): max(0, used - held[0])}
            above = costs(held[1:], limits[1:], runs, owed_next + chows, chows)
            for groups, cost in together(here, above).items():
                best[groups] = min(cost, best.get(groups, cost))
    return best


def together(left: Costs, right: Costs) -> Costs:
    best: Costs = {}
    for (melds, pairs), cost in left.items():
        for (more_melds, more_pairs), more in right.items():
            groups = melds + more_melds, pairs + more_pairs
            if groups[0] <= 4 and groups[1] <= 1 and cost + more < best.get(groups, 99):
                best[groups] = cost + more
    return best
