"""Board questions from the rows that a game loop has in hand, beside the Python reader."""

import random
from collections.abc import Callable
from functools import partial
from itertools import product
from pathlib import Path
from typing import Any

import numpy as np

from benchmarks.timing import medians, require_equal, show
from meldpath.core.board import set_clean_reader
from meldpath.lianliankan import SHISEN_SHO, Board, Rules, deal, difficulty, find_path, moves, play
from meldpath.solvers._native import clean_grid

_GAMES = 20
_ROUNDS = 9
_FALLING = Rules(outside=True, gravity=True)

# Each takes the board, as rows or as an array, and a legal move.
_QUESTIONS: dict[str, Callable[..., Any]] = {
    "Board": lambda rows, a, b: Board(rows),
    "find_path": lambda rows, a, b: find_path(rows, a, b, rules=SHISEN_SHO),
    "moves": lambda rows, a, b: moves(rows, rules=SHISEN_SHO),
    "play": lambda rows, a, b: play(rows, a, b, rules=SHISEN_SHO),
    "play, gravity": lambda rows, a, b: play(rows, a, b, rules=_FALLING),
}


def calls(baselines: Path | None, folder: Path) -> None:
    positions = _positions()
    table = [["question", "Python reader", "ours", "speed"]]
    for form, convert in ("rows", list), ("an array", np.array):
        inputs = [(convert(rows), a, b) for rows, a, b in positions]
        for name, question in _QUESTIONS.items():
            in_python = partial(_answers, question, inputs, lambda rows: None)
            natively = partial(_answers, question, inputs, clean_grid)
            require_equal(in_python(), natively(), name)
            slow, fast = (
                1e6 * time / len(inputs) for time in medians([in_python, natively], _ROUNDS)
            )
            table.append(
                [f"{name}, from {form}", f"{slow:.1f} us", f"{fast:.1f} us", f"{slow / fast:.1f}x"]
            )
    show("Positions of games on 8x18", table)
    _many_turns()


def _many_turns() -> None:
    table = [["side", "filled", "3 turns", "5 turns", "any turns"]]
    for side, filled in product((250, 500, 1000), (0.01, 0.2)):
        cells = np.zeros(side * side, int)
        tiles = int(filled * side * side)
        cells[:tiles] = 1 + np.arange(tiles) // 4
        rows = np.random.default_rng(1).permutation(cells).reshape(side, side)
        sides = [partial(moves, rows, rules=Rules(max_turns=turns)) for turns in (3, 5, None)]
        table.append([str(side), f"{filled:.0%}", *(f"{time:.2f} s" for time in medians(sides, 3))])
    show("moves on a square, with four copies of each kind", table)


def random_play(baselines: Path | None, folder: Path) -> None:
    table = [["rules", "Python loop", "difficulty", "speed", "lost in the loop", "ours"]]
    for name, rules in (
        ("outside ring", SHISEN_SHO),
        ("and gravity", _FALLING),
        ("any turns", Rules(max_turns=None)),
    ):
        board = deal(8, 18, seed=1, rules=rules)
        sides = partial(_share_lost, board, rules), partial(difficulty, board, seed=1, rules=rules)
        slow, fast = medians(sides, 3)
        times = f"{1000 * slow:,.0f} ms", f"{1000 * fast:,.0f} ms", f"{slow / fast:.0f}x"
        table.append([name, *times, *(f"{side():.2f}" for side in sides)])
    show("A thousand random games of 8x18", table)


def _share_lost(board: Board, rules: Rules, games: int = 1000) -> float:
    rng, lost = random.Random(1), 0
    for _ in range(games):
        position = board
        while options := moves(position, rules=rules):
            position = play(position, *rng.choice(options), rules=rules)
        lost += bool(position.tiles())
    return lost / games


def _answers(question: Callable[..., Any], inputs: list[Any], reader: Any) -> list[Any]:
    set_clean_reader(reader)
    return [question(rows, a, b) for rows, a, b in inputs]


def _positions() -> list[Any]:
    """Each position of some random games, with the move that was played."""
    rng, positions = random.Random(0), []
    for seed in range(_GAMES):
        board = deal(8, 18, seed=seed, rules=SHISEN_SHO)
        options = moves(board, rules=SHISEN_SHO)
        while options:
            a, b = rng.choice(options)
            positions.append([board.rows, a, b])
            board = play(board, a, b, rules=SHISEN_SHO)
            options = moves(board, rules=SHISEN_SHO)
    return positions
