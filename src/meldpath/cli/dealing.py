"""The subcommands for making levels: `deal` and `difficulty`."""

from functools import partial

from meldpath import lianliankan
from meldpath.cli import flags
from meldpath.cli.arguments import Options, argument, command, number, switch
from meldpath.cli.board_input import BOARD, CELLS, RULES, board_from
from meldpath.cli.output import report
from meldpath.core.errors import InputError, counted

_SHAPE = "in place of ROWS and COLS: fill the cells where it has a tile, and keep its walls"
_RANGE = "the range for the share of random games that are lost, such as 0.4 0.6"


@command(
    "8 18 --outside --seed 1 | meldpath clear --outside",
    RULES,
    CELLS,
    flags.ENCODING,
    flags.OUTPUT,
    flags.TIME_LIMIT,
    argument("rows", type=int, nargs="?", metavar="ROWS"),
    argument("cols", type=int, nargs="?", metavar="COLS"),
    argument("--shape", dest="board", metavar="BOARD_FILE", help=_SHAPE),
    number("--copies", "N", "of each kind (default: 4)"),
    number("--kinds", "N", "in place of --copies: share the pairs among N kinds"),
    switch("--unchecked", "a plain shuffle, which may be impossible to clear"),
    argument("--difficulty", type=float, nargs=2, metavar=("LOW", "HIGH"), help=_RANGE),
    number("--seed", "S", "(default: a new board each time)"),
)
def deal(options: Options) -> None:
    """A shuffled board that can be cleared."""
    if options.board is None and options.cols is None:
        raise InputError("give ROWS and COLS, or --shape")
    shape = None if options.board is None else board_from(options)
    wanted = options.given("rows", "cols", "copies", "kinds", "difficulty", "seed")
    board = lianliankan.deal(**wanted, solvable=not options.unchecked, shape=shape, **options.how)
    report(options, str(board), {"board": board.rows}, partial(board._repr_svg_, 1))


@command(
    "board.txt --outside --games 10000",
    BOARD,
    flags.JSON,
    flags.backend("dfs", "graph"),
    flags.TIME_LIMIT,
    number("--games", "N", "(default: 1000)", default=1000),
    number("--seed", "S", "(default: new games each time)"),
)
def difficulty(options: Options) -> None:
    """The share of games on a board that random play loses."""
    share = lianliankan.difficulty(board_from(options), options.games, options.seed, **options.how)
    lost = round(share * options.games)
    text = f"{share:g}: random play lost {lost:,} of {counted(options.games, 'game')}"
    report(options, text, {"difficulty": share, "lost": lost, "games": options.games})
