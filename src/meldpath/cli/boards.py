"""The subcommands about a board. Here cells count from 1, in JSON and in pictures too."""

from argparse import Namespace
from collections.abc import Iterable
from functools import partial
from typing import Any

from meldpath import lianliankan
from meldpath.cli.output import report
from meldpath.cli.streams import Input
from meldpath.core.board import Board, Cell, Move, flat, name_of
from meldpath.core.board_results import outline
from meldpath.core.decoding import read_text
from meldpath.core.errors import InputError, counted, quoted
from meldpath.core.referee import ends_fault
from meldpath.drawing.boards import draw_board
from meldpath.drawing.terminal import board_text
from meldpath.lianliankan.game import dead_end, odd_kinds


def link(options: Namespace) -> int:
    board, rules = _board(options), _rules(options)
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
    board = _board(options)
    found = lianliankan.moves(board, rules=_rules(options), backend=options.backend)
    ends = sorted({cell for move in found[:1000] for cell in move})
    picture = partial(draw_board, flat(board), board.width, board.labels, marks=ends, origin=1)
    return report(
        options, _lines(found) or "no moves", {"moves": list(map(_from_one, found))}, picture
    )


def clear(options: Namespace) -> int:
    board, rules, backend = _board(options), _rules(options), options.backend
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


def deal(options: Namespace) -> int:
    size = options.rows, options.cols, options.copies
    how: dict[str, Any] = {"rules": _rules(options), "time_limit": options.time_limit}
    board = lianliankan.deal(*size, options.seed, not options.unchecked, **how)
    return report(options, str(board), {"board": board.rows}, partial(board._repr_svg_, 1))


def _board(options: Namespace) -> Board:
    with Input(options.board) as stream:
        return Board(read_text(stream))


def _rules(options: Namespace) -> lianliankan.Rules:
    gravity = getattr(options, "gravity", False)
    return lianliankan.Rules(max_turns=options.max_turns, outside=options.outside, gravity=gravity)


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
