"""Start here: is a hand melds and a pair?

A meld is a pung (three equal tiles) or a chow (three in a row, of one numbered suit). A tile is a
number t. The three numbered suits are 0 to 8, 9 to 17 and 18 to 26, and the honours are 27 to 33.
"""

from ortools.sat.python.cp_model import CpModel, IntVar

from meldpath.core.hand import Hand
from meldpath.core.tiles import TILES


def hand_model(hand: Hand) -> tuple[CpModel, list[IntVar]]:
    """A model that has one solution for each way to split the hand, and its variables."""
    cp = CpModel()

    # How many of each group there are. A chow is named by its lowest tile, of rank 1 to 7.
    pung = {t: cp.new_int_var(0, 1, f"pung[{TILES[t]}]") for t in range(34)}
    pair = {t: cp.new_int_var(0, 1, f"pair[{TILES[t]}]") for t in range(34)}
    chow = {t: cp.new_int_var(0, 4, f"chow[{TILES[t]}]") for t in range(27) if t % 9 < 7}

    # There is one pair.
    cp.add(sum(pair.values()) == 1)

    # The balance: the groups use up each tile exactly.
    for t in range(34):
        chows = chow.get(t - 2, 0) + chow.get(t - 1, 0) + chow.get(t, 0)
        cp.add(3 * pung[t] + chows + 2 * pair[t] == hand.counts[t])

    return cp, [*pung.values(), *chow.values(), *pair.values()]
