"""A lower bound on a hand's readings, from far fewer solutions than there are readings.

Once it is settled how many jokers serve each suit, the suits are read independently. So each such
*split* gives a product of four small counts.
"""

from collections import Counter
from collections.abc import Iterator

from meldpath.core.hand import Hand
from meldpath.core.hand_rules import Form, Rules
from meldpath.lab.solve import solutions, solve
from meldpath.models.hand.counts import HandModel

SUITS = "mpsz"
PAIRS: dict[Form, int] = {"standard": 1, "seven_pairs": 7}  # The other forms tie suits together.
FEW = 150
MOST_IN_A_SUIT = FEW, 10 * FEW  # A quick count, and then a closer one.

Ways = Counter[tuple[int, int]]  # How many readings take so many jokers and so many pairs.


def surely_more_readings(hand: Hand, rules: Rules, limit: int) -> bool:
    """True is a proof that there are more than `limit`. False proves nothing."""
    model = HandModel(hand, rules=rules)
    first = solutions(model.cp, model.groups(), limit=FEW)
    if len(first) < FEW:
        return len(first) > limit
    return any(bound > limit for bound in lower_bounds(model))


def lower_bounds(model: HandModel) -> Iterator[int]:
    """A rising bound on the readings, as more suits and shares of the jokers are counted."""
    jokers = sum(model.hand.counts[t] for t in model.rules.wild)
    # The most even splits have the largest products.
    shares = sorted(range(jokers + 1), key=lambda share: abs(share - jokers / len(SUITS)))
    ways = {form: {suit: Ways() for suit in SUITS} for form in PAIRS}
    uncounted = [(form, suit, share) for share in shares for form in PAIRS for suit in SUITS]
    for most in MOST_IN_A_SUIT:
        cut_short = []
        for form, suit, share in uncounted:
            pairs, count = read_suit(model, form, suit, share, most)
            ways[form][suit][share, pairs] = count
            if count == most:
                cut_short.append((form, suit, share))
            yield sum(together(ways[form])[jokers, PAIRS[form]] for form in PAIRS)
        uncounted = cut_short


def read_suit(model: HandModel, form: Form, suit: str, share: int, most: int) -> tuple[int, int]:
    """The pairs that a suit has with this share of the jokers, and its readings up to `most`."""
    cp = model.cp.clone()
    cp.add(model.form[form] == 1)
    if model.rules.wild:
        cp.add(sum(x for t, x in model.wild.items() if t.suit == suit) == share)
    found = solve(cp)
    if found is None:
        return 0, 0
    inside = []
    for group, x in model.groups().items():
        if group.tile.suit == suit:
            inside.append(x)
        else:  # The other suits stay as they were found.
            cp.add(x == found.value(x))
    pairs = sum(found.value(x) for t, x in model.pair.items() if t.suit == suit)
    return pairs, len(solutions(cp, inside, limit=most))


def together(suits: dict[str, Ways]) -> Ways:
    """The jokers and the pairs of the suits add up, and their readings multiply."""
    total = Ways({(0, 0): 1})
    for suit in suits.values():
        before, total = total, Ways()
        for (jokers, pairs), count in before.items():
            for (more_jokers, more_pairs), times in suit.items():
                total[jokers + more_jokers, pairs + more_pairs] += count * times
    return total
