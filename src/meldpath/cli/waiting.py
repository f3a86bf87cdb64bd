"""Shows on a terminal that a step with no count of its work is still going."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from threading import Event, Thread

from meldpath.core.progress import Progress

_TICK_SECONDS = 0.25


@contextmanager
def waiting(doing: str) -> Iterator[None]:
    """Counts the seconds, and wipes its line before anything else is printed."""
    start, done = time.monotonic(), Event()

    def tick() -> None:
        with Progress(bar_format=doing + ": {n:.0f} s") as progress:
            while not done.wait(_TICK_SECONDS):
                progress.reach(time.monotonic() - start)

    ticker = Thread(target=tick, daemon=True)
    ticker.start()
    try:
        yield
    finally:
        done.set()
        ticker.join()
