"""How a hand was won: all that its score depends on, beside its tiles."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Any

from meldpath.core.arguments import one_of
from meldpath.core.errors import InputError, counted, naming, quoted
from meldpath.core.hand import COPIES, Hand, HandLike, as_hand
from meldpath.core.hand_rules import PRESETS, RIICHI, USUAL_SIZE, Rules, hand_rules
from meldpath.core.notation.tile_values import as_tiles, concealed_reds
from meldpath.core.rule_fields import refusal, unhonoured
from meldpath.core.tiles import HONOURS, Tile, number_of

WINDS, DRAGONS = HONOURS[:4], HONOURS[4:]
EAST = WINDS[0]
MOST_INDICATORS = 5  # One, and one for each kan. Riichi turns up as many hidden ones.

# Where the winning tile came from, each with whether such a tile is self-drawn.
SOURCES = {
    "rinshan": True,
    "chankan": False,
    "haitei": True,
    "houtei": False,
    "tenhou": True,
    "chiihou": True,
}
EXTRAS = ("double_riichi", "ippatsu", *SOURCES)


@dataclass(frozen=True, slots=True)
class Situation:
    """`read_win` makes one, and has checked that it can occur."""

    tile: Tile
    self_drawn: bool
    riichi: bool
    """True for a double riichi too."""
    seat: Tile
    round: Tile
    indicators: tuple[Tile, ...]
    extra: frozenset[str]


def read_win(
    hand: HandLike,
    tile: Tile | str,
    self_drawn: bool,
    riichi: bool,
    seat: Tile | str,
    round: Tile | str,
    indicators: Any,
    extra: Iterable[str] | str,
    rules: Rules,
) -> tuple[Hand, Situation]:
    """Reads the arguments of `score`, and refuses a win that cannot occur."""
    require_riichi(rules)
    hand = whole_hand(hand, [USUAL_SIZE])
    names = extra if isinstance(extra, Iterable) and not isinstance(extra, str) else [extra]
    events = frozenset(one_of(name, "each of extra", EXTRAS) for name in names)
    situation = Situation(
        _winning_tile(hand, tile),
        one_of(self_drawn, "self_drawn", (True, False)),
        one_of(riichi, "riichi", (True, False)) or "double_riichi" in events,
        wind(seat, "seat"),
        wind(round, "round"),
        _indicators(indicators),
        events,
    )
    for check in _impossible_tiles, _impossible_riichi, _impossible_source:
        for cause in check(hand, situation):
            raise InputError(cause)
    return hand, situation


def require_riichi(rules: Rules) -> None:
    """Other rules have other ways to score, and none is passed off as another."""
    for name, (preset, _) in PRESETS.items():
        if hand_rules(rules) == preset:
            raise InputError(f"there is no {name.upper()} scoring; only RIICHI, for four players")
    if lacking := unhonoured(rules, ()):
        raise refusal("riichi scoring", rules, lacking)


def whole_hand(hand: HandLike, sizes: list[int]) -> Hand:
    """Some yaku are about every group, so no meld may be left out."""
    hand = as_hand(hand, RIICHI)
    size = sum(hand.counts) + 3 * len(hand.melds)
    if size not in sizes:
        cure = "add the winning tile" if size == USUAL_SIZE - 1 else "write its melds, as in [123m]"
        wanted = " or ".join(map(str, sizes))
        raise InputError(
            f"{hand} has {counted(size, 'tile')}, counting a kan as three, "
            f"but needs {wanted}; {cure}"
        )
    return hand


def is_closed(hand: Hand) -> bool:
    """Whether it has called nothing from another player."""
    return all(meld.concealed for meld in hand.melds)


def every_tile(hand: Hand) -> Counter[Tile]:
    """The concealed tiles and those of the melds."""
    return Counter([*hand.tiles, *(tile for meld in hand.melds for tile in meld.tiles)])


def wind(tile: Tile | str, name: str) -> Tile:
    cure = "1z for East, 2z for South, 3z for West or 4z for North"
    try:
        return one_of(Tile(tile), name, WINDS)
    except InputError:
        raise InputError(f"{name} must be a wind, not {quoted(tile)}; give {cure}") from None


def _winning_tile(hand: Hand, given: Tile | str) -> Tile:
    with naming("the winning tile"):
        tile = Tile(given)
    if not hand.counts[tile]:
        raise InputError(f"the winning tile, {tile}, is not among the concealed tiles of {hand}")
    if number_of(given) != tile.index and tile not in concealed_reds(hand):
        raise InputError(
            f"the winning tile is a red {tile}, but {hand} has no such concealed tile; "
            f"write it in the hand as 0{tile.suit}"
        )
    return tile


def _indicators(tiles: Any) -> tuple[Tile, ...]:
    with naming("indicators"):
        return tuple(as_tiles(tiles))


def _impossible_tiles(hand: Hand, won: Situation) -> Iterator[str]:
    most = MOST_INDICATORS * (2 if won.riichi else 1)
    if len(won.indicators) > most:
        yield (
            f"there are {len(won.indicators):,} indicators, but at most {MOST_INDICATORS} can "
            "show, and as many hidden ones after riichi"
        )
    visible = every_tile(hand) + Counter(won.indicators)
    for tile, copies in visible.items():
        if copies > COPIES:
            yield f"{hand} and the indicators hold {copies} copies of {tile}; a set has only four"
    for five, copies in Counter(hand.reds).items():
        if copies > 1:
            yield f"{hand} has {copies} red {five}; a set has one red five in each suit"
    if "chankan" in won.extra and visible[won.tile] > 1:
        yield f"chankan robs the fourth {won.tile}, so no other can be in the hand or an indicator"


def _impossible_riichi(hand: Hand, won: Situation) -> Iterator[str]:
    if won.riichi and not is_closed(hand):
        yield (
            f"riichi needs a closed hand, but {hand} has called a meld; "
            "write a concealed kan as {7777z}"
        )
    if "ippatsu" not in won.extra:
        return
    if not won.riichi:
        yield "ippatsu is a win within one turn of riichi, so it needs riichi"
    if "rinshan" in won.extra:
        yield "ippatsu cannot go with rinshan: the kan ends ippatsu"
    if "houtei" in won.extra:
        yield "ippatsu cannot go with houtei: riichi is allowed only with a draw still to come"
    if "double_riichi" in won.extra and (hand.melds or won.extra & {"chankan", "haitei"}):
        yield (
            "double_riichi with ippatsu wins by the second draw, before any meld is made, "
            "so it cannot go with a kan, chankan or haitei"
        )


def _impossible_source(hand: Hand, won: Situation) -> Iterator[str]:
    sources = [name for name in SOURCES if name in won.extra]
    if len(sources) > 1:
        yield f"{' and '.join(sources)} each say where the winning tile came from; give one"
    for name in sources:
        if SOURCES[name] != won.self_drawn:
            yield f"{name} needs a tile that is {'' if SOURCES[name] else 'not '}self-drawn"
        if name == "rinshan" and not any(meld.kind == "kan" for meld in hand.melds):
            yield f"rinshan is a win on the draw after a kan, but {hand} has no kan"
        if name in ("tenhou", "chiihou") and (hand.melds or won.riichi):
            yield f"{name} is a win on the first draw, before any meld or riichi"
        if name == "tenhou" and won.seat != EAST:
            yield "tenhou is for the dealer, whose seat is 1z; for the others it is chiihou"
        if name == "chiihou" and won.seat == EAST:
            yield "chiihou is not for the dealer, whose seat is 1z; for the dealer it is tenhou"
