"""The subcommands about riichi scoring: `score` and `aims`."""

from argparse import SUPPRESS, ArgumentParser, Namespace
from typing import Any

from meldpath import mahjong
from meldpath.cli.arguments import Commands, add_command, json_flag, output_flags, time_limit_flag
from meldpath.cli.hands import hand_argument, hand_from
from meldpath.cli.output import report
from meldpath.cli.rule_flags import flag_for, rules_from
from meldpath.core.errors import InputError
from meldpath.core.hand_rules import PRESETS
from meldpath.core.situation import EXTRAS, require_riichi
from meldpath.drawing.columns import columns

_SITUATION = "tile", "self_drawn", "riichi", "seat", "round", "indicators", "extra"


def add_commands(commands: Commands) -> None:
    rules = ArgumentParser(add_help=False)
    rules.set_defaults(rules_type=mahjong.Rules)
    for name, (preset, _) in PRESETS.items():  # Taken only so that they are refused by name.
        hidden: dict[str, Any] = {"dest": "presets", "const": preset, "help": SUPPRESS}
        rules.add_argument(flag_for(name), action="append_const", **hidden)
    shared = [hand_argument(), rules, time_limit_flag()]

    example = '"234m406p789s11z {7777z}" --tile 4m --self-drawn --riichi --indicators 3m'
    parents = [*shared, situation_flags(), output_flags()]
    command = add_command(commands, "score", score, "what a riichi win is worth", example, parents)
    command.add_argument(
        "--backend",
        choices=["auto", "native", "cpsat"],
        default="auto",
        help="the solver (default: native, if built)",
    )
    parents = [*shared, _wind_flags(), json_flag()]
    summary = "how far a hand is from each yaku"
    add_command(commands, "aims", aims, summary, "123456m89m1155p7z --seat 1z", parents)


def _wind_flags() -> ArgumentParser:
    parent = ArgumentParser(add_help=False, argument_default=SUPPRESS)
    parent.add_argument("--seat", metavar="WIND", help="1z to 4z; 1z, East, deals (default: 2z)")
    parent.add_argument("--round", metavar="WIND", help="1z to 4z (default: 1z)")
    return parent


def situation_flags() -> ArgumentParser:
    """A parent parser. `situation_from` reads what it has parsed."""
    parent = ArgumentParser(add_help=False, argument_default=SUPPRESS, parents=[_wind_flags()])
    parent.add_argument("--tile", help="the tile of the hand that it won on; scoring needs it")
    parent.add_argument("--self-drawn", action="store_true", help="it came from the wall")
    parent.add_argument("--riichi", action="store_true", help="the winner had declared riichi")
    parent.add_argument(
        "--indicators",
        action="append",
        metavar="TILES",
        help="the tiles that show the dora, as one word; repeated flags add up",
    )
    parent.add_argument(
        "--extra",
        action="append",
        choices=EXTRAS,
        metavar="NAME",
        help=f"one of {', '.join(EXTRAS)}; repeat the flag for several",
    )
    return parent


def situation_from(options: Namespace) -> dict[str, Any]:
    """The arguments of `score` that were given as flags."""
    return {name: getattr(options, name) for name in _SITUATION if hasattr(options, name)}


def win_from(options: Namespace) -> dict[str, Any]:
    """The hand and its situation, as `score` and `ScoreModel` take them."""
    require_riichi(rules_from(options))
    if not hasattr(options, "tile"):
        raise InputError("scoring needs the tile that the hand won on, as in --tile 5m")
    return {"hand": hand_from(options), **situation_from(options)}


def score(options: Namespace) -> int:
    win = win_from(options)
    hand = win["hand"]
    found = mahjong.score(**win, backend=options.backend, time_limit=options.time_limit)
    data: dict[str, Any] = {"hand": str(hand), "tile": str(mahjong.Tile(options.tile))}
    if found is None:
        wins = mahjong.is_win(hand)
        cause = "has a winning shape, but no yaku" if wins else "does not win"
        data |= {"wins": wins, "points": None}
        return report(options, f"{hand}: no score; it {cause}", data, hand._repr_svg_)

    data |= {
        "wins": True,
        "points": found.points,
        "payments": found.payments,
        "han": found.han,
        "fu": found.fu,
        "yaku": found.yaku,
        "reading": _reading(found.reading),
    }
    table = columns([["yaku", "han"], *found.yaku.items()])
    text = f"{hand}: {found.summary}\n\n{table}\n\nreading: {found.reading}"
    return report(options, text, data, found._repr_svg_)


def aims(options: Namespace) -> int:
    require_riichi(rules_from(options))
    hand = hand_from(options)
    found = mahjong.aims(hand, **situation_from(options), time_limit=options.time_limit)
    data = [
        {"yaku": name, "shanten": aim.shanten, "reading": _reading(aim.reading)}
        for name, aim in found.items()
    ]
    rows = [list(row.values()) for row in found.rows]
    text = columns([["yaku", "shanten", "nearest hand"], *rows])
    return report(options, text, {"hand": str(hand), "aims": data})


def _reading(reading: mahjong.Decomposition) -> dict[str, Any]:
    return {"form": reading.form, "groups": list(map(str, reading.groups))}
