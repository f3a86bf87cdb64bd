"""The board that a subcommand is given, and the flags that say how it is written."""

import re
from argparse import ArgumentTypeError, BooleanOptionalAction

from meldpath.cli import flags
from meldpath.cli.arguments import Argument, Options, argument, together
from meldpath.cli.rule_flags import rule_flags
from meldpath.cli.streams import reading, report_dropped
from meldpath.core.board import Board, Cell, from_grid
from meldpath.core.board_rules import Rules
from meldpath.core.errors import InputError
from meldpath.core.notation.board_text import read_board
from meldpath.core.notation.cell_values import style_for
from meldpath.core.notation.files import chunks_of, read_bytes


def _mark_flag(flag: str, usual: str) -> Argument:
    words = f"the one mark for such a cell, or none (default: {usual})"
    return argument(flag, type=_mark, default=..., metavar="MARK", help=words)


def _edge_flag(flag: str, edge: str) -> Argument:
    words = f"drop the board's first {edge}, or keep it (default: refuse it if in doubt)"
    return argument(flag, action=BooleanOptionalAction, help=words)


def _mark(text: str) -> str | None:
    return None if text.lower() == "none" else text


def _labels(text: str) -> list[str]:
    labels = re.split("[,，、]", text)
    if len(labels) < 2:
        raise ArgumentTypeError("give two or more labels with commas between, such as rose,lily")
    return labels


_ALIKE = "labels that are one kind; repeat the flag for each kind"
CELLS = together(
    _mark_flag("--empty", "0 and ."),
    _mark_flag("--wall", "-1 and #"),
    argument("--alike", type=_labels, action="append", default=[], metavar="A,B,...", help=_ALIKE),
    _edge_flag("--header", "row"),
    _edge_flag("--index", "column"),
    title="cells",
)
RULES = rule_flags(Rules)
_FILE = argument("board", nargs="?", default="-", metavar="BOARD_FILE", help=flags.STANDARD_INPUT)
BOARD = together(CELLS, flags.ENCODING, _FILE, RULES)


def board_from(options: Options) -> Board:
    style = style_for(options.empty, options.wall, options.alike, options.header, options.index)
    with reading(options.board) as stream:
        grid, dropped = read_board(read_bytes(chunks_of(stream)), style, options.encoding)
    report_dropped(dropped, options.board)
    return from_grid(grid)


def cell_from(board: Board, row: int, col: int) -> Cell:
    """From a row and a column that count from 1."""
    if not (1 <= row <= board.height and 1 <= col <= board.width):
        raise InputError(
            f"the cell ({row}, {col}) is off the board; "
            f"rows run from 1 to {board.height} and columns from 1 to {board.width}"
        )
    return row - 1, col - 1
