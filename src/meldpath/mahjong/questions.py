"""Does a hand win, in which ways, on which tiles, and how far off is it?"""

from meldpath.core.hand import HandLike, as_hand, full_hand, no_winning_hand, waiting_hand
from meldpath.core.hand_results import Decomposition
from meldpath.core.hand_rules import RIICHI, Rules
from meldpath.core.tiles import Tile
from meldpath.mahjong.engines import engine, native_first


@native_first
def is_win(hand: HandLike, *, rules: Rules = RIICHI, backend: str = "auto") -> bool:
    """Whether a hand of 3n+2 tiles wins.

    >>> is_win("1122m3344p5566s77z"), is_win("1122m3344p5566s77z", rules=Rules(seven_pairs="off"))
    (True, False)
    """
    return engine(backend, rules).is_win(full_hand(hand, rules), rules)


@native_first
def decompositions(
    hand: HandLike, *, rules: Rules = RIICHI, backend: str = "auto"
) -> tuple[Decomposition, ...]:
    """Every reading of a hand of 3n+2 tiles, each once: standard ones first, by their groups.
    A hand with more than 10,000 is refused.

    >>> decompositions("111222333m55z")
    (<standard: 111m 222m 333m 55z>, <standard: 123m 123m 123m 55z>)
    """
    return engine(backend, rules).decompositions(full_hand(hand, rules), rules)


@native_first
def waits(hand: HandLike, *, rules: Rules = RIICHI, backend: str = "auto") -> tuple[Tile, ...]:
    """The tiles that complete a hand of 3n+1 tiles, in order. A fifth copy is one only under
    `fifth_copy`.

    >>> waits("2345m"), waits("1111m")
    ((Tile('2m'), Tile('5m')), ())
    """
    return engine(backend, rules).waits(waiting_hand(hand, rules), rules)


@native_first
def shanten(hand: HandLike, *, rules: Rules = RIICHI, backend: str = "auto") -> int:
    """The tiles missing from the nearest legal winning hand, less one: -1 wins and 0 is ready.

    >>> shanten("123m456p789s1155z"), shanten("1111m456p789s111z")
    (0, 1)
    """
    solver, hand = engine(backend, rules), as_hand(hand, rules)
    distance = solver.shanten(hand, rules)
    if distance is None:
        raise no_winning_hand(hand, rules)
    return distance
