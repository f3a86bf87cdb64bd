"""The subcommands about a board. Here cells count from 1, in JSON and in pictures too."""

from argparse import ArgumentParser, Namespace
from collections.abc import Iterable
from functools import partial

from meldpath import lianliankan
from meldpath.cli.arguments import (
    STANDARD_INPUT,
    Commands,
    add_command,
    backend_flag,
    output_flags,
    time_limit_flag,
)
from meldpath.cli.output import report
from meldpath.cli.reading_flags import cell_flags, encoding_flag
from meldpath.cli.rule_flags import rule_flags, rules_from
from meldpath.cli.streams import Input, report_dropped
from meldpath.core.arguments import Deadline
from meldpath.core.board import Board, Cell, Move, flat, from_grid, name_of
from meldpath.core.board_results import outline
from meldpath.core.errors import InputError, counted, quoted
from meldpath.core.notation.board_text import read_board
from meldpath.core.notation.cell_values import style_for
from meldpath.core.notation.files import chunks_of, read_bytes
from meldpath.core.referee.boards import ends_fault
from meldpath.drawing.boards import draw_board
from meldpath.drawing.terminal import board_text
from meldpath.lianliankan.game import dead_end
from meldpath.lianliankan.parity import odd_kinds, walled_off

_MOST_MOVES_DRAWN = 1000


def add_commands(commands: Commands) -> None:
    asked = [board_argument(), rule_flags(lianliankan.Rules), output_flags()]
    linked = [*asked, backend_flag("graph")]

    summary = "the path between two tiles"
    command = add_command(commands, "link", link, summary, "board.txt 1 1 3 4", linked)
    for name in ("r1", "c1", "r2", "c2"):
        command.add_argument(name, type=int, metavar=name.upper(), help="counted from 1")

    add_command(commands, "moves", moves, "every pair that links", "board.txt --outside", linked)

    summary = "an order of moves that empties a board"
    cleared = [*asked, backend_flag("cpsat"), time_limit_flag()]
    add_command(commands, "clear", clear, summary, "board.txt --outside", cleared)


def board_argument() -> ArgumentParser:
    """A parent parser. `board_from` reads what it has parsed."""
    parent = ArgumentParser(add_help=False, parents=[cell_flags(), encoding_flag()])
    parent.add_argument("board", nargs="?", default="-", metavar="BOARD_FILE", help=STANDARD_INPUT)
    return parent


def link(options: Namespace) -> int:
    board, rules = board_from(options), rules_from(options)
    a, b = cell_from(board, options.r1, options.c1), cell_from(board, options.r2, options.c2)
    path = lianliankan.find_path(board, a, b, rules=rules, backend=options.backend)
    if path is None:
        reason = ends_fault(board, a, b) or _no_path(rules)
        data = {"linked": False, "reason": reason}
        return report(options, f"NO: {reason}", data, partial(_marked, board, [a, b]))

    points = " -> ".join(f"({row}, {col})" for row, col in _from_one(outline(path)))
    verdict = f"YES: {counted(path.turns, 'turn')}, {counted(path.steps, 'step')}: {points}"
    drawn = board_text(flat(board), board.width, board.labels, outline(path), [a, b])
    data = {
        "linked": True,
        "turns": path.turns,
        "steps": path.steps,
        "cells": _from_one(path.cells),
        "corners": _from_one(path.corners),
    }
    return report(options, f"{verdict}\n{drawn}", data, partial(path._repr_svg_, origin=1))


def _no_path(rules: lianliankan.Rules) -> str:
    if rules.max_turns is None:
        return "no path joins them"
    return f"no path joins them with at most {counted(rules.max_turns, 'turn')}"


def moves(options: Namespace) -> int:
    board = board_from(options)
    found = lianliankan.moves(board, rules=rules_from(options), backend=options.backend)
    ends = sorted({cell for move in found[:_MOST_MOVES_DRAWN] for cell in move})
    data = {"moves": list(map(_from_one, found))}
    return report(options, _lines(found) or "no moves", data, partial(_marked, board, ends))


def clear(options: Namespace) -> int:
    board, rules, backend = board_from(options), rules_from(options), options.backend
    clearing = lianliankan.clear(board, rules=rules, backend=backend, time_limit=options.time_limit)
    if clearing is None:
        reason = _why_impossible(board, rules, backend)
        data = {"solvable": False, "moves": None, "reason": reason}
        return report(options, f"impossible: {reason}", data, partial(board._repr_svg_, origin=1))

    text = f"cleared in {counted(len(clearing.moves), 'move')}\n{_lines(clearing.moves)}"
    solution = {"solvable": True, "moves": list(map(_from_one, clearing.moves))}
    return report(options, text.rstrip(), solution, partial(clearing._repr_svg_, origin=1))


def _why_impossible(board: Board, rules: lianliankan.Rules, backend: str) -> str:
    for kind, count in odd_kinds(board.tiles()).items():
        return f"{quoted(name_of(board, kind))} has an odd count, {count}, and tiles leave in pairs"
    if dead_end(board, rules, backend) == "stuck":
        return "no move is left"
    cut_off = walled_off(board, rules, Deadline())
    if cut_off:
        tiles = f"{counted(len(cut_off), 'tile')} of {quoted(name_of(board, board[cut_off[0]]))}"
        return f"walls cut off {tiles}, at {_from_one(cut_off)[0]}, and tiles leave in pairs"
    return "moves are left, but every order of them gets stuck"


def board_from(options: Namespace) -> Board:
    style = style_for(options.empty, options.wall, options.alike, options.header, options.index)
    with Input(options.board) as stream:
        grid, dropped = read_board(read_bytes(chunks_of(stream)), style, options.encoding)
    report_dropped(dropped, options.board)
    return from_grid(grid)


def _marked(board: Board, cells: list[Cell]) -> str:
    return draw_board(flat(board), board.width, board.labels, marks=cells, origin=1)


def cell_from(board: Board, row: int, col: int) -> Cell:
    """From a row and a column that count from 1."""
    if not (1 <= row <= board.height and 1 <= col <= board.width):
        raise InputError(
            f"the cell ({row}, {col}) is off the board; "
            f"rows run from 1 to {board.height} and columns from 1 to {board.width}"
        )
    return row - 1, col - 1


def _from_one(cells: Iterable[Cell]) -> list[Cell]:
    return [(row + 1, col + 1) for row, col in cells]


def _lines(moves: Iterable[Move]) -> str:
    return "\n".join(" ".join(str(n + 1) for cell in move for n in cell) for move in moves)
