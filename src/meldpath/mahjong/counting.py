"""How many hands there are at each shanten."""

from meldpath.core.arguments import whole_number
from meldpath.core.counting_results import Census, Count
from meldpath.core.errors import InputError
from meldpath.core.hand_rules import RIICHI, Rules, hand_rules
from meldpath.core.rule_fields import refusal, unhonoured


def census(tiles: int | None = None, *, rules: Rules = RIICHI) -> Census:
    """Counts every concealed hand by its shanten, exactly.

    Parameters
    ----------
    tiles : int, optional
        The tiles in a hand: 3n+1 or 3n+2, up to 17. By default, those of a winning hand.
    rules : Rules, default RIICHI
        Jokers, the knitted forms and a fifth copy are refused.

    Returns
    -------
    Census
        `.rows` has a dict for each `shanten`. Its `hands` are the distinct hands, its `deals`
        tell the four copies of a tile apart, and its `share` is the chance of such a deal.
        `.hands` and `.deals` are the totals.

    Examples
    --------
    >>> census(2).rows[0]
    {'shanten': -1, 'hands': 34, 'deals': 204, 'share': 0.022222222222222223}
    """
    from meldpath.models.hand import census as model

    lacking = unhonoured(hand_rules(rules), model.HONOURED)
    if lacking:
        raise refusal("the census", rules, lacking)
    most = min(rules.size, model.MOST_TILES)
    tiles = whole_number(
        rules.size if tiles is None else tiles,
        f"tiles, in a census with size={rules.size},",
        1,
        most,
    )
    if tiles % 3 == 0:
        raise InputError(f"a hand of {tiles} tiles has no shanten; give {tiles + 1} or {tiles + 2}")
    counts = model.count_hands(tiles, rules)
    if not counts:
        raise InputError(
            f"the set {rules.tiles} has no winning hand of {tiles // 3 * 3 + 2} tiles, so its "
            "hands have no shanten; give a larger set or fewer tiles"
        )
    return Census(tiles, rules, tuple(Count(shanten, *both) for shanten, both in counts.items()))
