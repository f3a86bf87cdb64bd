"""Board questions from the rows that a game loop has in hand.

MELDPATH_OLD_PYTHON may name the interpreter of another install, such as an earlier release, to
race against. Without it, the other side is this install with its Python reader.
"""

import hashlib
import json
import os
import random
import statistics
import sys
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np

from meldpath.lianliankan import SHISEN_SHO, Board, Rules, deal, find_path, moves, play

_GAMES = 20
_ROUNDS = 3  # Of both sides in turn.
_PASSES = 3  # Over the positions, of which the fastest counts.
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
    from benchmarks.timing import output_of, require_equal, show

    given = folder / "positions.json"
    given.write_text(json.dumps(_positions()))
    old = os.environ.get("MELDPATH_OLD_PYTHON")
    ours = [sys.executable, "-P", __file__]
    theirs = [old, "-P", __file__] if old else [*ours, "--python-reader"]
    their_runs, our_runs = [], []
    for _ in range(_ROUNDS):
        their_runs.append(json.loads(output_of(theirs, given)))
        our_runs.append(json.loads(output_of(ours, given)))

    table = [["question", "theirs", "ours", "speed"]]
    for name in our_runs[0]:
        require_equal(our_runs[0][name]["answers"], their_runs[0][name]["answers"], name)
        slow = statistics.median(run[name]["microseconds"] for run in their_runs)
        fast = statistics.median(run[name]["microseconds"] for run in our_runs)
        table.append([name, f"{slow:.1f} us", f"{fast:.1f} us", f"{slow / fast:.1f}x"])
    show(f"Positions of games on 8x18, beside {old or 'the Python reader'}", table)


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


def _one_side() -> None:
    """Runs in either install, so it uses only what every release has."""
    if "--python-reader" in sys.argv:
        from meldpath.core.board import set_clean_reader

        set_clean_reader(lambda rows: None)
    positions = json.load(sys.stdin)
    results = {}
    for form, convert in ("rows", list), ("an array", np.array):
        inputs = [(convert(rows), tuple(a), tuple(b)) for rows, a, b in positions]
        for name, question in _QUESTIONS.items():
            answers = repr([question(*arguments) for arguments in inputs])
            seconds = min(_cpu_seconds(question, inputs) for _ in range(_PASSES))
            results[f"{name}, from {form}"] = {
                "microseconds": 1e6 * seconds / len(inputs),
                "answers": hashlib.sha256(answers.encode()).hexdigest(),
            }
    json.dump(results, sys.stdout)


def _cpu_seconds(question: Callable[..., Any], inputs: list[Any]) -> float:
    start = time.process_time()
    for rows, a, b in inputs:
        question(rows, a, b)
    return time.process_time() - start


if __name__ == "__main__":
    _one_side()
