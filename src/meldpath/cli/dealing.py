"""The `deal` subcommand."""

from argparse import Namespace
from functools import partial
from typing import Any

from meldpath import lianliankan
from meldpath.cli.arguments import (
    Commands,
    add_command,
    output_flags,
    time_limit_flag,
)
from meldpath.cli.output import report
from meldpath.cli.rule_flags import rule_flags, rules_from


def add_commands(commands: Commands) -> None:
    command = add_command(
        commands,
        "deal",
        deal,
        "a shuffled board that can be cleared",
        "8 18 --outside --seed 1 | meldpath clear --outside",
        [rule_flags(lianliankan.Rules), output_flags(), time_limit_flag()],
    )
    command.add_argument("rows", type=int, metavar="ROWS")
    command.add_argument("cols", type=int, metavar="COLS")
    command.add_argument(
        "--copies", type=int, default=4, metavar="N", help="of each kind (default: 4)"
    )
    command.add_argument(
        "--unchecked", action="store_true", help="a plain shuffle, which may be impossible to clear"
    )
    command.add_argument("--seed", type=int, metavar="S", help="(default: a new board each time)")


def deal(options: Namespace) -> int:
    size = options.rows, options.cols, options.copies
    how: dict[str, Any] = {"rules": rules_from(options), "time_limit": options.time_limit}
    board = lianliankan.deal(*size, options.seed, not options.unchecked, **how)
    return report(options, str(board), {"board": board.rows}, partial(board._repr_svg_, 1))
