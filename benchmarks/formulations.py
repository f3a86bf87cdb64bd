"""Rival formulations of one question. Each time covers building the model and solving it."""

import math
import statistics
import time
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from itertools import combinations, islice
from pathlib import Path
from random import Random
from typing import Any

from benchmarks.clearing import shuffles, summary
from benchmarks.timing import require_equal, seconds, show
from meldpath import SolveTimeout, crosscheck, lianliankan, mahjong, models
from meldpath.core.board import Board, Cell
from meldpath.core.sliding import without
from meldpath.lianliankan import SHISEN_SHO

Link = tuple[Board, Cell, Cell]

_HAND_MODELS: dict[str, Callable[..., Any]] = {
    "counts": models.HandModel,
    "automaton": models.AutomatonModel,
    "table": models.TableModel,
    "ordered slots": models.SlotModel,
    "unordered slots": partial(models.SlotModel, break_symmetry=False),
}
_HANDS = 5
_HAND_SECONDS = 2
_LINKS = 10
_BOARD_SECONDS = 10


def hands(baselines: Path | None, folder: Path) -> None:
    table: list[list[object]] = [["tiles", *_HAND_MODELS]]
    for size in (14, 32, 62, 128):
        rules = replace(mahjong.STANDARD, size=size)
        near_wins = crosscheck.hands(1000, size=size - 1, rules=rules)
        ready = list(islice((h for h in near_wins if mahjong.waits(h, rules=rules)), _HANDS))
        row: list[object] = [size]
        for model in _HAND_MODELS.values():
            times = [seconds_for_waits(model, hand, rules) for hand in ready]
            row.append(median_and_timeouts(times))
        table.append(row)
    show(f"The waits of {_HANDS} ready hands: the median, with {_HAND_SECONDS} s for each", table)


def seconds_for_waits(model: Callable[..., Any], hand: mahjong.Hand, rules: mahjong.Rules) -> float:
    start = time.perf_counter()
    try:
        waits = model(hand, rules=rules).waits(time_limit=_HAND_SECONDS)
    except SolveTimeout:
        return math.inf
    taken = time.perf_counter() - start
    require_equal(waits, mahjong.waits(hand, rules=rules), f"the waits of {hand}")
    return taken


def median_and_timeouts(times: Sequence[float]) -> str:
    median, timeouts = statistics.median(times), times.count(math.inf)
    if median == math.inf:
        return f"{timeouts} timed out"
    return f"{1000 * median:,.0f} ms" + (f", {timeouts} timed out" if timeouts else "")


def links(baselines: Path | None, folder: Path) -> None:
    table = [["board", "native", "graph", "circuit", "graph / native", "circuit / graph"]]
    for rows, cols in ((4, 4), (6, 10), (8, 18)):
        asked = [half_played(rows, cols, seed) for seed in range(_LINKS)]
        expected = [length(native_path(*link)) for link in asked]
        times = []
        for find in (native_path, graph_path, circuit_path):
            require_equal([length(find(*link)) for link in asked], expected, find.__name__)
            times.append(statistics.median(seconds(partial(find, *link)) for link in asked))
        native, graph, circuit = times
        ratios = f"{graph / native:,.0f}x", f"{circuit / graph:,.0f}x"
        table.append([f"{rows}x{cols}", *(f"{1000 * t:,.3f} ms" for t in times), *ratios])
    show(f"A link on {_LINKS} half-played deals, outside ring: the median", table)


def half_played(rows: int, cols: int, seed: int) -> Link:
    """A deal with half of its tiles gone, and two equal tiles of the rest."""
    board = lianliankan.deal(rows, cols, seed=seed, rules=SHISEN_SHO)
    clearing = lianliankan.clear(board, rules=SHISEN_SHO)
    assert clearing is not None, "a deal clears"
    for a, b in clearing.moves[: len(clearing.moves) // 2]:
        board = without(board, a, b, SHISEN_SHO)
    pairs = [pair for cells in board.tiles().values() for pair in combinations(cells, 2)]
    return board, *Random(seed).choice(pairs)


def native_path(board: Board, a: Cell, b: Cell) -> lianliankan.Path | None:
    return lianliankan.find_path(board, a, b, rules=SHISEN_SHO, backend="native")


def graph_path(board: Board, a: Cell, b: Cell) -> lianliankan.Path | None:
    return models.LinkGraph(board, a, b, rules=SHISEN_SHO).find_path()


def circuit_path(board: Board, a: Cell, b: Cell) -> lianliankan.Path | None:
    return models.CircuitModel(board, a, b, rules=SHISEN_SHO).find_path()


def length(path: lianliankan.Path | None) -> tuple[int, int] | None:
    return None if path is None else (path.turns, path.steps)


def plans(baselines: Path | None, folder: Path) -> None:
    """How far the planning and the scheduling of a clearing go."""
    falling = replace(SHISEN_SHO, gravity="down")
    how = {"rules": falling, "backend": "cpsat", "time_limit": _BOARD_SECONDS}
    sizes = (4, 4, 30), (4, 6, 10), (6, 6, 3), (6, 8, 2)
    table = [summary(f"{r}x{c}", shuffles(count, r, c), **how) for r, c, count in sizes]
    headings: list[object] = ["shuffles", "decided", "impossible", "median", "worst"]
    show(f"GravityModel, outside ring, {_BOARD_SECONDS} s each", [headings, *table])

    table = [schedule(rows, cols) for rows, cols in ((4, 4), (6, 8), (6, 10), (6, 14), (8, 18))]
    headings = ["deal", "best rounds", "bound", "time"]
    show(f"fewest_rounds, outside ring, {_BOARD_SECONDS} s to solve", [headings, *table])


def schedule(rows: int, cols: int) -> list[object]:
    board = lianliankan.deal(rows, cols, seed=0, rules=SHISEN_SHO)
    start = time.perf_counter()
    best: float | None
    bound: float | None
    try:
        model = models.ClearingModel(board, rules=SHISEN_SHO)
        best = bound = len(model.fewest_rounds(time_limit=_BOARD_SECONDS) or ())
    except SolveTimeout as timeout:
        best, bound = timeout.best, timeout.bound
    found = ["none" if rounds is None else round(rounds) for rounds in (best, bound)]
    return [f"{rows}x{cols}", *found, f"{time.perf_counter() - start:,.2f} s"]
