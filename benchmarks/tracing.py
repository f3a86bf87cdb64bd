"""How many real models `trace` finishes, with its default choices. CP-SAT checks each answer."""

import statistics
import time
from importlib import import_module
from pathlib import Path

from benchmarks.timing import show

_SECONDS = 15


def real_models(baselines: Path | None, folder: Path) -> None:
    real = import_module("tests.lab.tracing.real_models")  # The tests have no type annotations.
    table: list[list[object]] = [["models", "finished", "median", "slowest", "not finished"]]
    for title, builders in real.SETS.items():
        times = {}
        for name, build in builders.items():
            model, start = build(), time.process_time()
            if real.finishes(model, _SECONDS):
                times[name] = time.process_time() - start
        median, slowest = statistics.median(times.values()), max(times.values())
        left = ", ".join(name for name in builders if name not in times)
        finished = f"{len(times)} of {len(builders)}"
        table.append([title, finished, f"{median:.2f} s", f"{slowest:.1f} s", left])
    show(f"trace, with {_SECONDS} s for each model; times include CP-SAT's check", table)
