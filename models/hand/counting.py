"""A lower bound on a hand's readings, from far fewer solutions than there are readings.

Once it is settled how many jokers serve each suit, the suits are read independently. So each such
*split* gives a product of four small counts.
"""

from ortools.sat.python.cp_model import CpSolver

from meldpath.core.hand import Hand
from meldpath.core.hand_rules import Rules
from meldpath.models.cpsat.solve import solutions, solve
from meldpath.models.hand.counts import HandModel

SUITS = "mpsz"
MOST_SPLITS = 12
MOST_IN_A_SUIT = 200


def surely_more_readings(hand: Hand, rules: Rules, limit: int) -> bool:
    """True is a proof that there are more than `limit`. False proves nothing."""
    model = HandModel(hand, rules=rules)
    cp = model.cp
    cp.add(model.form["standard"] == 1)
    groups = {s: [x for g, x in model.groups().items() if g.tile.suit == s] for s in SUITS}
    wild = model.wild if rules.wild else {}
    share = {s: cp.new_int_var(0, rules.size, f"share[{s}]") for s in SUITS}
    largest = cp.new_int_var(0, rules.size, "largest")
    for suit in SUITS:
        cp.add(share[suit] == sum(x for t, x in wild.items() if t.suit == suit))
    cp.add_max_equality(largest, share.values())
    cp.minimize(largest)  # The most even splits have the largest products.

    def readings_of(suit: str, found: CpSolver) -> int:
        """With the other suits read as they were found."""
        others = [x for other in SUITS if other != suit for x in groups[other]]
        fixed = cp.clone()
        for x in others:
            fixed.add(x == found.value(x))
        return len(solutions(fixed, groups[suit], limit=MOST_IN_A_SUIT))

    known: dict[tuple[str, int], int] = {}
    total = 0
    for _ in range(MOST_SPLITS):
        found = solve(cp)
        if found is None:
            break
        split = [found.value(share[suit]) for suit in SUITS]
        product = 1
        for suit, jokers in zip(SUITS, split):
            if (suit, jokers) not in known:
                known[suit, jokers] = readings_of(suit, found)
            product *= known[suit, jokers]
        total += product
        if total > limit:
            return True
        cp.add_forbidden_assignments(list(share.values()), [split])
    return False
