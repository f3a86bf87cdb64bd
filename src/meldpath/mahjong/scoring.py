"""What is a hand worth under riichi rules, and how far is it from each yaku?"""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

from meldpath.core.arguments import Deadline, one_of
from meldpath.core.hand import Hand, HandLike, as_hand
from meldpath.core.hand_rules import RIICHI, Rules
from meldpath.core.notation.tile_values import TilesLike
from meldpath.core.score_results import Aims, Score
from meldpath.core.situation import read_win, require_riichi
from meldpath.core.tiles import Tile
from meldpath.mahjong.engines import MODEL, native_first
from meldpath.solvers.choice import HAVE_NATIVE, choose


@native_first
def score(
    hand: HandLike,
    tile: Tile | str,
    *,
    self_drawn: bool = False,
    riichi: bool = False,
    seat: Tile | str = "2z",
    round: Tile | str = "1z",
    indicators: TilesLike = (),
    extra: Iterable[str] = (),
    rules: Rules = RIICHI,
    backend: str = "auto",
    time_limit: float | None = None,
) -> Score | None:
    """What a win is worth, under Tenhou's rules for four players.

    Parameters
    ----------
    hand : Hand or str
        All 14 tiles. Write a called meld as [123m], a concealed kan as {7777z}, a red five as 0p.
    tile : Tile or str
        The one of them that the hand won on.
    self_drawn, riichi : bool
        Whether that tile came from the wall, and whether the winner had declared riichi.
    seat, round : Tile or str
        The winner's wind and the round's, from 1z for East to 4z for North. East deals.
    indicators : tiles
        The tiles that show the dora, hidden ones included.
    extra : names
        What the tiles cannot show: double_riichi, ippatsu, rinshan, chankan, haitei, houtei,
        tenhou or chiihou. A situation that cannot occur is refused.
    rules, backend, time_limit
        As `help(mahjong)` describes them. Only RIICHI is scored, and there is no "dfs".

    Returns
    -------
    Score or None
        That of the best reading: by points, then han, then fu. None if the hand does not win, or
        has no yaku.

    Examples
    --------
    >>> won = score("11122233344455m", "5m")
    >>> won, won.reading
    (<32000 points, 13 han 60 fu: suuankou 13>, <standard: 111m 222m 333m 444m 55m>)
    >>> score("234m406p789s11z {7777z}", "4m", self_drawn=True, seat="1z").payments
    (3900, 3900, 3900)
    """
    one_of(backend, "the backend of score", ("auto", "native", MODEL))
    deadline = Deadline(time_limit)
    hand, won = read_win(hand, tile, self_drawn, riichi, seat, round, indicators, extra, rules)
    situation: dict[str, Any] = {
        "self_drawn": won.self_drawn,
        "riichi": won.riichi,
        "seat": won.seat,
        "round": won.round,
        "indicators": won.indicators,
        "extra": tuple(won.extra),
    }
    if backend == "native" or (backend == "auto" and HAVE_NATIVE):
        choose("native")  # If it is missing, this says how to get it.
        return _checked_score(hand, won.tile, **situation)

    from meldpath.models.scoring.score import ScoreModel

    return ScoreModel(hand, won.tile, **situation).score(time_limit=deadline.left())


def _refused(hand: Hand, tile: Tile, **situation: Any) -> Score | None:
    raise AssertionError(f"the native scorer refused {hand} on {tile}, with {situation}")


_checked_score = native_first(_refused, "score")


def aims(
    hand: HandLike,
    *,
    seat: Tile | str = "2z",
    round: Tile | str = "1z",
    rules: Rules = RIICHI,
    time_limit: float | None = None,
) -> Aims:
    """How far a hand is from each yaku that depends on the tiles and the winds alone.

    A better yaku that includes one counts for it, as chinitsu does for honitsu. Pungs are taken to
    be self-drawn, and a kan needs all four of its tiles.

    Parameters
    ----------
    hand : Hand or str
        13 or 14 tiles, with its melds.
    seat, round : Tile or str
        The player's wind and the round's, from 1z for East to 4z for North.
    rules, time_limit
        As `help(mahjong)` describes them. Only RIICHI has yaku.

    Returns
    -------
    dict
        From each yaku that the melds still allow, nearest first, to its `shanten` and the
        `reading` of a nearest hand that has it. Its `rows` suit a DataFrame.

    Examples
    --------
    >>> near = aims("123456m89m1155p7z")
    >>> [(name, aim.shanten) for name, aim in near.items()][:2]
    [('ittsu', 1), ('chun', 2)]
    """
    from meldpath.models.scoring.aim import AimModel

    require_riichi(rules)
    deadline, hand = Deadline(time_limit), as_hand(hand, rules)
    found = {}
    for name in AimModel.definitions:
        if aim := AimModel(hand, name, seat=seat, round=round).aim(time_limit=deadline.left()):
            found[name] = aim
    return Aims(sorted(found.items(), key=lambda item: item[1].shanten))
