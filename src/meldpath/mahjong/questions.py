"""Does a hand win, in which ways, on which tiles, and how far off is it?"""

from __future__ import annotations

from meldpath.core.hand import HandLike, as_hand, full_hand, no_winning_hand, waiting_hand
from meldpath.core.hand_results import Decomposition
from meldpath.core.hand_rules import RIICHI, Rules
from meldpath.core.tiles import Tile
from meldpath.mahjong.engines import engine, native_first


@native_first
def is_win(
    hand: HandLike, *, rules: Rules = RIICHI, backend: str = "auto", time_limit: float | None = None
) -> bool:
    """Whether a hand wins.

    Parameters
    ----------
    hand : Hand, str or 34 counts
        It has 3n+2 tiles, such as 14.
    rules, backend, time_limit
        As `help(mahjong)` describes them.

    Returns
    -------
    bool
        True if the tiles split into melds and a pair, or take a special form of the rules.

    Examples
    --------
    >>> is_win("1122m3344p5566s77z"), is_win("1122m3344p5566s77z", rules=Rules(seven_pairs="off"))
    (True, False)
    """
    return engine(backend, rules, time_limit).is_win(full_hand(hand, rules), rules)


@native_first
def decompositions(
    hand: HandLike, *, rules: Rules = RIICHI, backend: str = "auto", time_limit: float | None = None
) -> tuple[Decomposition, ...]:
    """Every reading of a hand: each way to split it into the groups of a win.

    Parameters
    ----------
    hand : Hand, str or 34 counts
        It has 3n+2 tiles. One with more than 10,000 readings is refused.
    rules, backend, time_limit
        As `help(mahjong)` describes them.

    Returns
    -------
    tuple of Decomposition
        Each reading once, standard ones first. It is empty if the hand does not win.

    Examples
    --------
    >>> decompositions("111222333m55z")
    (<standard: 111m 222m 333m 55z>, <standard: 123m 123m 123m 55z>)
    """
    return engine(backend, rules, time_limit).decompositions(full_hand(hand, rules), rules)


@native_first
def waits(
    hand: HandLike, *, rules: Rules = RIICHI, backend: str = "auto", time_limit: float | None = None
) -> tuple[Tile, ...]:
    """The tiles that would complete a hand.

    Parameters
    ----------
    hand : Hand, str or 34 counts
        It has 3n+1 tiles, such as 13.
    rules, backend, time_limit
        As `help(mahjong)` describes them.

    Returns
    -------
    tuple of Tile
        In order. A fifth copy of a tile is a wait only under the rule `fifth_copy`.

    Examples
    --------
    >>> waits("2345m"), waits("1111m")
    ((Tile('2m'), Tile('5m')), ())
    """
    return engine(backend, rules, time_limit).waits(waiting_hand(hand, rules), rules)


@native_first
def shanten(
    hand: HandLike, *, rules: Rules = RIICHI, backend: str = "auto", time_limit: float | None = None
) -> int:
    """How far a hand is from a win.

    Parameters
    ----------
    hand : Hand, str or 34 counts
        It has 3n+1 or 3n+2 tiles.
    rules, backend, time_limit
        As `help(mahjong)` describes them.

    Returns
    -------
    int
        The tiles missing from the nearest legal winning hand, less one: -1 wins, 0 is ready.

    Examples
    --------
    >>> shanten("123m456p789s1155z"), shanten("1111m456p789s111z")
    (0, 1)
    """
    solver, hand = engine(backend, rules, time_limit), as_hand(hand, rules)
    distance = solver.shanten(hand, rules)
    if distance is None:
        raise no_winning_hand(hand, rules)
    return distance
