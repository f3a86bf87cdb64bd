"""The yaku: the patterns that make a hand worth something. A table at the end gives their han.

Each definition is as wide as its words. So a hand of one suit is also one of "one suit and
honours", and the table says that the better yaku then replaces the lesser.
"""

from collections.abc import Callable
from typing import Any, NamedTuple

from meldpath.core.situation import DRAGONS, WINDS
from meldpath.core.tiles import HONOURS, ORPHANS, TILES, Tile
from meldpath.models.scoring.facts import Reading, Win
from meldpath.models.scoring.logic import Condition

SUITS = TILES[0:9], TILES[9:18], TILES[18:27]
SAME_RANKS = list(zip(*SUITS))  # (1m, 1p, 1s), (2m, 2p, 2s) and so on.
TERMINALS = [*SAME_RANKS[0], *SAME_RANKS[8]]
SIMPLES = [t for t in TILES if t not in ORPHANS]
GREENS = [Tile(name) for name in ("2s", "3s", "4s", "6s", "8s", "6z")]


def pinfu(hand: Win) -> Condition:
    """Four chows, a pair that earns no fu, and a two-sided wait."""
    return hand.all_of([hand.pungs() == 0, hand.value_pairs() == 0, hand.wait("two-sided") == 1])


def tanyao(hand: Reading) -> Condition:
    """No ones, nines or honours."""
    return hand.only(SIMPLES)


def iipeikou(hand: Reading) -> Condition:
    """The same chow twice."""
    return hand.any_of(chows >= 2 for chows in hand.chow.values())


def ryanpeikou(hand: Reading) -> Condition:
    """Two chows twice each, or one chow four times."""
    twice = hand.count(chows >= 2 for chows in hand.chow.values())
    four_times = hand.count(chows == 4 for chows in hand.chow.values())
    return twice + four_times == 2


def sanshoku(hand: Reading) -> Condition:
    """The same chow in all three suits."""
    return hand.any_of(hand.all_of(hand.chow[t] >= 1 for t in same) for same in SAME_RANKS[:7])


def sanshoku_doukou(hand: Reading) -> Condition:
    """The same pung in all three suits."""
    return hand.any_of(hand.pungs(same) == 3 for same in SAME_RANKS)


def ittsu(hand: Reading) -> Condition:
    """123, 456 and 789 of one suit."""
    return hand.any_of(hand.all_of(hand.chow[t] >= 1 for t in suit[::3]) for suit in SUITS)


def chanta(hand: Reading) -> Condition:
    """A one, a nine or an honour in every group."""
    return hand.each_group_has(ORPHANS)


def junchan(hand: Reading) -> Condition:
    """A one or a nine in every group."""
    return hand.each_group_has(TERMINALS)


def honroutou(hand: Reading) -> Condition:
    """Only ones, nines and honours."""
    return hand.only(ORPHANS)


def toitoi(hand: Reading) -> Condition:
    """Four pungs."""
    return hand.pungs() == 4


def sanankou(hand: Reading) -> Condition:
    """Three concealed pungs."""
    return hand.concealed_pungs() >= 3


def sankantsu(hand: Reading) -> Condition:
    """Three kans."""
    return hand.kans() >= 3


def chiitoitsu(hand: Reading) -> Condition:
    """Seven different pairs."""
    return hand.has_form("seven_pairs")


def shousangen(hand: Reading) -> Condition:
    """Pungs of two dragons, and at least a pair of the third."""
    return hand.all_of([hand.pungs(DRAGONS) >= 2, hand.pungs(DRAGONS) + hand.pairs(DRAGONS) == 3])


def honitsu(hand: Reading) -> Condition:
    """One suit and honours."""
    return hand.any_of(hand.only(suit + HONOURS) for suit in SUITS)


def chinitsu(hand: Reading) -> Condition:
    """One suit."""
    return hand.any_of(hand.only(suit) for suit in SUITS)


def kokushi(hand: Reading) -> Condition:
    """The thirteen orphans."""
    return hand.has_form("thirteen_orphans")


def chuuren(hand: Reading) -> Condition:
    """1112345678999 and one more of the same suit, with not even a concealed kan."""
    if hand.melds:
        return False

    def gates(suit: tuple[Tile, ...]) -> Condition:
        enough = [hand.copies[t] >= (3 if t in TERMINALS else 1) for t in suit]
        return hand.all_of([hand.only(suit), *enough])

    return hand.any_of(gates(suit) for suit in SUITS)


def suuankou(hand: Reading) -> Condition:
    """Four concealed pungs."""
    return hand.concealed_pungs() == 4


def daisangen(hand: Reading) -> Condition:
    """Pungs of all three dragons."""
    return hand.pungs(DRAGONS) == 3


def shousuushii(hand: Reading) -> Condition:
    """Pungs of three winds, and at least a pair of the fourth."""
    return hand.all_of([hand.pungs(WINDS) >= 3, hand.pungs(WINDS) + hand.pairs(WINDS) == 4])


def daisuushii(hand: Reading) -> Condition:
    """Pungs of all four winds."""
    return hand.pungs(WINDS) == 4


def ryuuiisou(hand: Reading) -> Condition:
    """Only tiles that are all green."""
    return hand.only(GREENS)


def suukantsu(hand: Reading) -> Condition:
    """Four kans."""
    return hand.kans() == 4


def tsuuiisou(hand: Reading) -> Condition:
    """Only honours."""
    return hand.only(HONOURS)


def chinroutou(hand: Reading) -> Condition:
    """Only ones and nines."""
    return hand.only(TERMINALS)


def event(name: str) -> Callable[[Win], Condition]:
    """A yaku that the tiles cannot show, so that the caller names it in `extra`."""
    return lambda hand: name in hand.extra


class Yaku(NamedTuple):
    """A definition, and its han in a closed hand and in an open one, where 0 is "not at all"."""

    definition: Callable[[Any], Condition]
    han: int
    open_han: int
    replaced_by: tuple[str, ...] = ()


YAKUMAN = 13

# These depend on how the hand was won.
OF_THE_WIN = {
    "tsumo": Yaku(lambda hand: hand.self_drawn, 1, 0),
    "riichi": Yaku(lambda hand: hand.riichi, 1, 0, ("double_riichi",)),
    "double_riichi": Yaku(event("double_riichi"), 2, 0),
    "ippatsu": Yaku(event("ippatsu"), 1, 0),
    "chankan": Yaku(event("chankan"), 1, 1),
    "rinshan": Yaku(event("rinshan"), 1, 1),
    "haitei": Yaku(event("haitei"), 1, 1),
    "houtei": Yaku(event("houtei"), 1, 1),
    "pinfu": Yaku(pinfu, 1, 0),
}
OF_THE_FIRST_DRAW = {
    "tenhou": Yaku(event("tenhou"), YAKUMAN, 0),
    "chiihou": Yaku(event("chiihou"), YAKUMAN, 0),
}
# These depend on the tiles and the winds alone, so a hand can aim for them.
OF_THE_TILES = {
    "tanyao": Yaku(tanyao, 1, 1),
    "iipeikou": Yaku(iipeikou, 1, 0, ("ryanpeikou",)),
    "haku": Yaku(lambda hand: hand.pung["5z"] == 1, 1, 1),
    "hatsu": Yaku(lambda hand: hand.pung["6z"] == 1, 1, 1),
    "chun": Yaku(lambda hand: hand.pung["7z"] == 1, 1, 1),
    "jikaze": Yaku(lambda hand: hand.pung[hand.seat] == 1, 1, 1),
    "bakaze": Yaku(lambda hand: hand.pung[hand.round] == 1, 1, 1),
    "sanshoku": Yaku(sanshoku, 2, 1),
    "ittsu": Yaku(ittsu, 2, 1),
    "chanta": Yaku(chanta, 2, 1, ("junchan", "honroutou")),
    "honroutou": Yaku(honroutou, 2, 2),
    "toitoi": Yaku(toitoi, 2, 2),
    "sanankou": Yaku(sanankou, 2, 2),
    "sankantsu": Yaku(sankantsu, 2, 2),
    "sanshoku_doukou": Yaku(sanshoku_doukou, 2, 2),
    "chiitoitsu": Yaku(chiitoitsu, 2, 0),
    "shousangen": Yaku(shousangen, 2, 2),
    "honitsu": Yaku(honitsu, 3, 2, ("chinitsu",)),
    "junchan": Yaku(junchan, 3, 2),
    "ryanpeikou": Yaku(ryanpeikou, 3, 0),
    "chinitsu": Yaku(chinitsu, 6, 5),
    "kokushi": Yaku(kokushi, YAKUMAN, 0),
    "chuuren": Yaku(chuuren, YAKUMAN, 0),
    "suuankou": Yaku(suuankou, YAKUMAN, 0),
    "daisangen": Yaku(daisangen, YAKUMAN, YAKUMAN),
    "shousuushii": Yaku(shousuushii, YAKUMAN, YAKUMAN, ("daisuushii",)),
    "daisuushii": Yaku(daisuushii, YAKUMAN, YAKUMAN),
    "ryuuiisou": Yaku(ryuuiisou, YAKUMAN, YAKUMAN),
    "suukantsu": Yaku(suukantsu, YAKUMAN, YAKUMAN),
    "tsuuiisou": Yaku(tsuuiisou, YAKUMAN, YAKUMAN),
    "chinroutou": Yaku(chinroutou, YAKUMAN, YAKUMAN),
}
