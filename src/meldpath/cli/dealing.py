"""The subcommands for making levels: `deal` and `difficulty`."""

from argparse import Namespace
from functools import partial

from meldpath import lianliankan
from meldpath.cli.arguments import (
    Commands,
    add_command,
    backend_flag,
    json_flag,
    output_flags,
    time_limit_flag,
)
from meldpath.cli.boards import board_argument, board_from
from meldpath.cli.output import report
from meldpath.cli.reading_flags import cell_flags, encoding_flag
from meldpath.cli.rule_flags import rule_flags, rules_from
from meldpath.core.errors import InputError, counted


def add_commands(commands: Commands) -> None:
    reading = [cell_flags(), encoding_flag()]
    command = add_command(
        commands,
        "deal",
        deal,
        "a shuffled board that can be cleared",
        "8 18 --outside --seed 1 | meldpath clear --outside",
        [rule_flags(lianliankan.Rules), *reading, output_flags(), time_limit_flag()],
    )
    command.add_argument("rows", type=int, nargs="?", metavar="ROWS")
    command.add_argument("cols", type=int, nargs="?", metavar="COLS")
    command.add_argument(
        "--shape",
        dest="board",
        metavar="BOARD_FILE",
        help="in place of ROWS and COLS: fill the cells where it has a tile, and keep its walls",
    )
    command.add_argument("--copies", type=int, metavar="N", help="of each kind (default: 4)")
    command.add_argument(
        "--kinds", type=int, metavar="N", help="in place of --copies: share the pairs among N kinds"
    )
    command.add_argument(
        "--unchecked", action="store_true", help="a plain shuffle, which may be impossible to clear"
    )
    command.add_argument(
        "--difficulty",
        type=float,
        nargs=2,
        metavar=("LOW", "HIGH"),
        help="the range for the share of random games that are lost, such as 0.4 0.6",
    )
    command.add_argument("--seed", type=int, metavar="S", help="(default: a new board each time)")

    asked = [board_argument(), rule_flags(lianliankan.Rules), json_flag()]
    command = add_command(
        commands,
        "difficulty",
        difficulty,
        "the share of games on a board that random play loses",
        "board.txt --outside --games 10000",
        [*asked, backend_flag("graph"), time_limit_flag()],
    )
    command.add_argument("--games", type=int, default=1000, metavar="N", help="(default: 1000)")
    command.add_argument("--seed", type=int, metavar="S", help="(default: new games each time)")


def deal(options: Namespace) -> int:
    if options.board is None and options.cols is None:
        raise InputError("give ROWS and COLS, or --shape")
    board = lianliankan.deal(
        options.rows,
        options.cols,
        options.copies,
        options.seed,
        solvable=not options.unchecked,
        shape=None if options.board is None else board_from(options),
        kinds=options.kinds,
        difficulty=options.difficulty,
        rules=rules_from(options),
        time_limit=options.time_limit,
    )
    return report(options, str(board), {"board": board.rows}, partial(board._repr_svg_, 1))


def difficulty(options: Namespace) -> int:
    share = lianliankan.difficulty(
        board_from(options),
        options.games,
        options.seed,
        rules=rules_from(options),
        backend=options.backend,
        time_limit=options.time_limit,
    )
    lost = round(share * options.games)
    text = f"{share:g}: random play lost {lost:,} of {counted(options.games, 'game')}"
    return report(options, text, {"difficulty": share, "lost": lost, "games": options.games})
