"""The subcommands about riichi scoring: `score` and `aims`."""

from argparse import SUPPRESS
from functools import partial
from typing import Any

from meldpath import mahjong
from meldpath.cli import flags
from meldpath.cli.arguments import Options, argument, command, together
from meldpath.cli.hand_input import HAND, hand_from
from meldpath.cli.hands import reading_as_json
from meldpath.cli.output import report
from meldpath.cli.rule_flags import flag_for
from meldpath.core.errors import InputError
from meldpath.core.hand_rules import PRESETS
from meldpath.core.situation import EXTRAS, require_riichi
from meldpath.drawing.columns import columns

# The presets are taken only so that they are refused by name.
_preset = partial(argument, dest="presets", action="append_const", help=SUPPRESS)
_PRESETS = [_preset(flag_for(name), const=rules) for name, (rules, _) in PRESETS.items()]
_ASKED = together(HAND, *_PRESETS, flags.TIME_LIMIT, rules_type=mahjong.Rules)

# Each is an argument of `score`, and is left to its default there unless it is given.
SITUATION_NAMES = "tile", "self_drawn", "riichi", "seat", "round", "indicators", "extra"
_flag = partial(argument, default=SUPPRESS)
_WINDS = together(
    _flag("--seat", metavar="WIND", help="1z to 4z; 1z, East, deals (default: 2z)"),
    _flag("--round", metavar="WIND", help="1z to 4z (default: 1z)"),
)
_INDICATORS = "the tiles that show the dora, as one word; repeated flags add up"
_EXTRA = f"one of {', '.join(EXTRAS)}; repeat the flag for several"
SITUATION = together(
    _WINDS,
    _flag("--tile", help="the tile of the hand that it won on; scoring needs it"),
    _flag("--self-drawn", action="store_true", help="it came from the wall"),
    _flag("--riichi", action="store_true", help="the winner had declared riichi"),
    _flag("--indicators", action="append", metavar="TILES", help=_INDICATORS),
    _flag("--extra", action="append", choices=EXTRAS, metavar="NAME", help=_EXTRA),
)
_EXAMPLE = '"234m406p789s11z {7777z}" --tile 4m --self-drawn --riichi --indicators 3m'


def win_from(options: Options) -> dict[str, Any]:
    """The hand and its situation, as `score` and `ScoreModel` take them."""
    require_riichi(options.rules)
    if "tile" not in options:
        raise InputError("scoring needs the tile that the hand won on, as in --tile 5m")
    return {"hand": hand_from(options), **options.given(*SITUATION_NAMES)}


@command(_EXAMPLE, _ASKED, SITUATION, flags.OUTPUT, flags.backend("cpsat"))
def score(options: Options) -> None:
    """What a riichi win is worth."""
    win = win_from(options)
    hand = win["hand"]
    found = mahjong.score(**win, **options.how)
    data: dict[str, Any] = {"hand": str(hand), "tile": str(mahjong.Tile(options.tile))}
    if found is None:
        wins = mahjong.is_win(hand)
        cause = "has a winning shape, but no yaku" if wins else "does not win"
        data |= {"wins": wins, "points": None}
        return report(options, f"{hand}: no score; it {cause}", data, hand._repr_svg_)

    data |= {"wins": True, "points": found.points, "payments": found.payments}
    data |= {"han": found.han, "fu": found.fu, "yaku": found.yaku}
    data["reading"] = reading_as_json(found.reading)
    table = columns([["yaku", "han"], *found.yaku.items()])
    text = f"{hand}: {found.summary}\n\n{table}\n\nreading: {found.reading}"
    report(options, text, data, found._repr_svg_)


@command("123456m89m1155p7z --seat 1z", _ASKED, _WINDS, flags.JSON)
def aims(options: Options) -> None:
    """How far a hand is from each yaku."""
    require_riichi(options.rules)
    hand = hand_from(options)
    found = mahjong.aims(hand, **options.given("seat", "round"), **options.how)
    readings = [{"reading": reading_as_json(aim.reading)} for aim in found.values()]
    data = [row | reading for row, reading in zip(found.rows, readings)]
    rows = [list(row.values()) for row in found.rows]
    text = columns([["yaku", "shanten", "nearest hand"], *rows])
    report(options, text, {"hand": str(hand), "aims": data})
