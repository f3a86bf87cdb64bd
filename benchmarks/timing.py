"""Alternating runs, so that a busy moment on the machine hurts both sides alike."""

import statistics
import subprocess
import time
from collections.abc import Callable, Sequence
from pathlib import Path

from meldpath.drawing.columns import columns


def medians(contenders: Sequence[Callable[[], object]], rounds: int) -> list[float]:
    times = [[seconds(contender) for contender in contenders] for _ in range(rounds)]
    return [statistics.median(column) for column in zip(*times)]


def seconds(action: Callable[[], object]) -> float:
    start = time.perf_counter()
    action()
    return time.perf_counter() - start


def output_of(command: Sequence[str], given: Path) -> bytes:
    with given.open("rb") as stdin:
        return subprocess.run(command, stdin=stdin, stdout=subprocess.PIPE, check=True).stdout


def compiled(baselines: Path, name: str, folder: Path) -> list[str]:
    program = folder / name
    subprocess.run(["g++", "-O2", "-w", "-o", program, baselines / f"{name}.cpp"], check=True)
    return [str(program)]


def require_equal(ours: object, theirs: object, what: str) -> None:
    if ours != theirs:
        raise SystemExit(f"{what}: the two sides give different answers")


def show(title: str, rows: Sequence[Sequence[object]]) -> None:
    print(f"\n{title}\n{columns(rows)}", flush=True)
