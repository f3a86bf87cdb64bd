"""The `export` subcommand."""

from argparse import Namespace

from meldpath import mahjong
from meldpath.cli.arguments import (
    Commands,
    add_command,
)
from meldpath.cli.hands import hand_argument, hand_from
from meldpath.cli.rule_flags import rule_flags, rules_from
from meldpath.cli.streams import say
from meldpath.core.hand_rules import PRESETS


def add_commands(commands: Commands) -> None:
    command = add_command(
        commands,
        "export",
        export,
        "the hand model, for other solvers",
        "11122233344455m --format mps",
        [hand_argument(), rule_flags(mahjong.Rules, PRESETS)],
    )
    command.add_argument(
        "--format", choices=["lp", "mps", "latex"], default="lp", help="(default: lp)"
    )


def export(options: Namespace) -> int:
    held = hand_from(options)
    from meldpath.models.cpsat.export import export
    from meldpath.models.hand.counts import HandModel

    say(export(HandModel(held, rules=rules_from(options)), options.format).rstrip())
    return 0
