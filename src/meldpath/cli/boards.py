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
from meldpath.cli.rule_flags import rule_flags, rules_from
from meldpath.cli.streams import Input
from meldpath.core.board import Board, Cell, Move, flat, name_of
from meldpath.core.board_results import outline
from meldpath.core.errors import InputError, counted, quoted
from meldpath.core.notation.decoding import read_text
from meldpath.core.referee.boards import ends_fault
from meldpath.drawing.boards import draw_board
from meldpath.drawing.terminal import board_text
from meldpath.lianliankan.game import dead_end, odd_kinds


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
    parent = ArgumentParser(add_help=False)
    parent.add_argument("board", nargs="?", default="-", metavar="BOARD_FILE", help=STANDARD_INPUT)
    return parent


def link(options: Namespace) -> int:
    board, rules = board_from(options), rules_from(options)
    a, b = _cell(board, options.r1, options.c1), _cell(board, options.r2, options.c2)
    path = lianliankan.find_path(board, a, b, rules=rules, backend=options.backend)
    grid = flat(board), board.width, board.labels
    if path is None:
        within = (
            "" if rules.max_turns is None else f" with at most {counted(rules.max_turns, 'turn')}"
        )
        reason = ends_fault(board, a, b) or f"no path joins them{within}"
        picture = partial(draw_board, *grid, marks=[a, b], origin=1)
        return report(options, f"NO: {reason}", {"linked": False, "reason": reason}, picture)
    points = " -> ".join(f"({row}, {col})" for row, col in _from_one(outline(path)))
    text = f"YES: {counted(path.turns, 'turn')}, {counted(path.steps, 'step')}: {points}\n"
    data = {"linked": True, "turns": path.turns, "steps": path.steps}
    data_of_cells = {"cells": _from_one(path.cells), "corners": _from_one(path.corners)}
    text += board_text(*grid, outline(path), [a, b])
    return report(options, text, data | data_of_cells, partial(path._repr_svg_, 1))


def moves(options: Namespace) -> int:
    board = board_from(options)
    found = lianliankan.moves(board, rules=rules_from(options), backend=options.backend)
    ends = sorted({cell for move in found[:1000] for cell in move})
    picture = partial(draw_board, flat(board), board.width, board.labels, marks=ends, origin=1)
    return report(
        options, _lines(found) or "no moves", {"moves": list(map(_from_one, found))}, picture
    )


def clear(options: Namespace) -> int:
    board, rules, backend = board_from(options), rules_from(options), options.backend
    clearing = lianliankan.clear(board, rules=rules, backend=backend, time_limit=options.time_limit)
    if clearing:
        text = f"cleared in {counted(len(clearing.moves), 'move')}\n{_lines(clearing.moves)}"
        data = {"solvable": True, "moves": list(map(_from_one, clearing.moves))}
        return report(options, text.rstrip(), data, partial(clearing._repr_svg_, 1))
    if odd := odd_kinds(board.tiles()):
        kind, count = next(iter(odd.items()))
        reason = (
            f"{quoted(name_of(board, kind))} has an odd count, {count}, and tiles leave in pairs"
        )
    elif dead_end(board, rules, backend) == "stuck":
        reason = "no move is left"
    else:
        reason = "moves are left, but every order of them gets stuck"
    data = {"solvable": False, "moves": None, "reason": reason}
    return report(options, f"impossible: {reason}", data, partial(board._repr_svg_, 1))


def board_from(options: Namespace) -> Board:
    with Input(options.board) as stream:
        return Board(read_text(stream))


def _cell(board: Board, row: int, col: int) -> Cell:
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
