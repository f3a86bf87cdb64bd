"""The subcommands about a board. Here cells count from 1, in JSON and in pictures too."""

from collections.abc import Iterable
from functools import partial

from meldpath import lianliankan
from meldpath.cli import flags
from meldpath.cli.arguments import Options, command, number
from meldpath.cli.board_input import BOARD, board_from, cell_from
from meldpath.cli.output import report
from meldpath.core.arguments import Deadline
from meldpath.core.board import Board, Cell, Move, flat, name_of
from meldpath.core.board_results import outline
from meldpath.core.errors import counted, quoted
from meldpath.core.referee.boards import ends_fault
from meldpath.drawing.boards import draw_board
from meldpath.drawing.terminal import board_text
from meldpath.lianliankan.game import dead_end
from meldpath.lianliankan.parity import odd_kinds, walled_off

_MOST_MOVES_DRAWN = 1000
_ENDS = [number(name, name.upper(), "counted from 1") for name in ("r1", "c1", "r2", "c2")]


@command("board.txt 1 1 3 4", BOARD, flags.OUTPUT, flags.backend("dfs", "graph"), *_ENDS)
def link(options: Options) -> None:
    """The path between two tiles."""
    board = board_from(options)
    a, b = cell_from(board, options.r1, options.c1), cell_from(board, options.r2, options.c2)
    path = lianliankan.find_path(board, a, b, **options.how)
    if path is None:
        turns = options.rules.max_turns
        limit = "" if turns is None else f" with at most {counted(turns, 'turn')}"
        reason = ends_fault(board, a, b) or f"no path joins them{limit}"
        data = {"linked": False, "reason": reason}
        return report(options, f"NO: {reason}", data, partial(_marked, board, [a, b]))

    points = " -> ".join(f"({row}, {col})" for row, col in _from_one(outline(path)))
    verdict = f"YES: {counted(path.turns, 'turn')}, {counted(path.steps, 'step')}: {points}"
    drawn = board_text(flat(board), board.width, board.labels, outline(path), [a, b])
    data = {"linked": True, "turns": path.turns, "steps": path.steps}
    data |= {"cells": _from_one(path.cells), "corners": _from_one(path.corners)}
    report(options, f"{verdict}\n{drawn}", data, partial(path._repr_svg_, origin=1))


@command("board.txt --outside", BOARD, flags.OUTPUT, flags.backend("dfs", "graph"))
def moves(options: Options) -> None:
    """Every pair that links."""
    board = board_from(options)
    found = lianliankan.moves(board, **options.how)
    ends = sorted({cell for move in found[:_MOST_MOVES_DRAWN] for cell in move})
    data = {"moves": list(map(_from_one, found))}
    report(options, _lines(found) or "no moves", data, partial(_marked, board, ends))


@command(
    "board.txt --outside", BOARD, flags.OUTPUT, flags.backend("dfs", "cpsat"), flags.TIME_LIMIT
)
def clear(options: Options) -> None:
    """An order of moves that empties a board."""
    board = board_from(options)
    clearing = lianliankan.clear(board, **options.how)
    if clearing is None:
        reason = _why_impossible(board, options.rules, options.backend)
        data = {"solvable": False, "moves": None, "reason": reason}
        return report(options, f"impossible: {reason}", data, partial(board._repr_svg_, origin=1))

    text = f"cleared in {counted(len(clearing.moves), 'move')}\n{_lines(clearing.moves)}"
    solution = {"solvable": True, "moves": list(map(_from_one, clearing.moves))}
    report(options, text.rstrip(), solution, partial(clearing._repr_svg_, origin=1))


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


def _marked(board: Board, cells: list[Cell]) -> str:
    return draw_board(flat(board), board.width, board.labels, marks=cells, origin=1)


def _from_one(cells: Iterable[Cell]) -> list[Cell]:
    return [(row + 1, col + 1) for row, col in cells]


def _lines(moves: Iterable[Move]) -> str:
    return "\n".join(" ".join(str(n + 1) for cell in move for n in cell) for move in moves)
