"""Clearing and dealing whole boards. Only a hard board with gravity uses a second thread."""

import statistics
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np

from benchmarks.timing import compiled, medians, output_of, require_equal, show
from meldpath import InputError, SolveTimeout
from meldpath.core.board_rules import GRAVITIES
from meldpath.lianliankan import SHISEN_SHO, Board, Rules, clear, deal, moves
from meldpath.models import ClearingModel


def shuffles(count: int, rows: int = 8, cols: int = 18) -> list[Board]:
    return [deal(rows, cols, seed=seed, solvable=False) for seed in range(count)]


def summary(title: str, boards: Sequence[Board], **how: Any) -> list[object]:
    milliseconds, verdicts = [], []
    for board in boards:
        start = time.perf_counter()
        with suppress(SolveTimeout):
            verdicts.append(clear(board, **how) is not None)
        milliseconds.append(1000 * (time.perf_counter() - start))
    decided = f"{len(verdicts):,} of {len(boards):,}"
    median, worst = statistics.median(milliseconds), max(milliseconds)
    return [title, decided, verdicts.count(False), f"{median:,.2f} ms", f"{worst:,.0f} ms"]


_HEADINGS = ["deals", "decided", "impossible", "median", "worst"]


def _verdicts_of(program: list[str], given: Path) -> list[bool]:
    return [word == b"solvable" for word in output_of(program, given).split()]


def search(baselines: Path | None, folder: Path) -> None:
    boards = shuffles(1000) if baselines else shuffles(100, 4, 6)  # Plain DFS cannot do 8x18.

    def verdicts(backend: str) -> list[bool]:
        return [clear(board, rules=SHISEN_SHO, backend=backend) is not None for board in boards]

    theirs = partial(verdicts, "dfs")
    if baselines:
        given = folder / "deals"
        given.write_text("".join(f"8 18\n{board}\n" for board in boards))
        program = compiled(baselines, "pairing_clear", folder)
        theirs = partial(_verdicts_of, program, given)
    require_equal(verdicts("native"), theirs(), "clearing")
    slow, fast = medians([theirs, partial(verdicts, "native")], 3)
    title = f"{len(boards):,} shuffles of {boards[0].height}x{boards[0].width}"
    beside = "pairing_clear" if baselines else "dfs"
    show(
        title,
        [
            ["beside", "theirs", "ours", "speed"],
            [beside, f"{slow:.2f} s", f"{fast:.3f} s", f"{slow / fast:.1f}x"],
        ],
    )

    falling, random = Rules(outside=True, gravity=True), shuffles(1000)
    dealt = [deal(8, 18, seed=seed, rules=falling) for seed in range(300)]
    rows = [
        summary("shuffled", random, rules=SHISEN_SHO),
        summary("shuffled, gravity, 1 s each", random, rules=falling, time_limit=1),
        summary("from deal, gravity", dealt, rules=falling),
    ]
    show("Native clearing of 8x18, outside ring", [_HEADINGS, *rows])


def gravity(baselines: Path | None, folder: Path) -> None:
    how = {"rules": Rules(outside=True, gravity=True), "time_limit": 1}
    sizes = (9, 16, 2000), (10, 16, 300), (12, 16, 100)
    rows = [summary(f"{r}x{c}", shuffles(count, r, c), **how) for r, c, count in sizes]
    show("Shuffles with gravity and the outside ring, 1 s each", [_HEADINGS, *rows])

    rows = [summary("12x16, down", shuffles(60, 12, 16), **how)]
    boards, seconds_taken = shuffles(60), {}
    for way in GRAVITIES:
        start = time.perf_counter()
        rules = Rules(outside=True, gravity=way)
        rows.append(summary(f"8x18, {way}", boards, rules=rules, time_limit=1))
        seconds_taken[way] = time.perf_counter() - start
    slowest = max(seconds_taken, key=seconds_taken.__getitem__)
    show(f'Each direction of gravity, 1 s each; the slowest is "{slowest}"', [_HEADINGS, *rows])


def large(baselines: Path | None, folder: Path) -> None:
    """Boards on which the time could grow faster than the job does."""
    falling = Rules(gravity=True)
    jobs: dict[str, Callable[[], object]] = {}
    for rows, cols in (16, 24), (20, 30), (24, 34), (26, 40), (36, 50):
        jobs[f"deal({rows}, {cols}) with gravity"] = partial(
            deal, rows, cols, seed=1, rules=falling
        )
    for side in 400, 800, 1600, 3200:
        jobs[f"moves(np.eye({side}))"] = partial(moves, np.eye(side))
    jobs["ClearingModel on 30x30"] = partial(ClearingModel, shuffles(1, 30, 30)[0])

    table = [["work", "outcome", "time"]]
    for name, job in jobs.items():
        start, outcome = time.perf_counter(), "refused"
        with suppress(InputError):
            job()
            outcome = "answered"
        table.append([name, outcome, f"{time.perf_counter() - start:.2f} s"])
    show("Large boards", table)


def model(baselines: Path | None, folder: Path) -> None:
    how = {"rules": SHISEN_SHO, "backend": "cpsat", "time_limit": 10}
    sizes = (6, 10, 30), (6, 14, 10), (8, 18, 10)
    rows = [summary(f"{r}x{c}", shuffles(count, r, c), **how) for r, c, count in sizes]
    show("The CP-SAT clearing model, built and solved, 10 s each", [_HEADINGS, *rows])
