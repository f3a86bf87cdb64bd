"""Shows on a terminal how far a long run has come."""

import sys
import time
from typing import Any, Self

_QUIET_SECONDS = 1.0


class Progress:
    """A context manager. Its bar appears after a second, and only if standard error is a terminal.
    Until then it costs next to nothing, so that a quick call may have one too.
    """

    def __init__(self, **style: Any) -> None:
        """`style` is for tqdm."""
        self._style = style
        self._due = time.monotonic() + _QUIET_SECONDS
        self._done: float = 0
        self._bar: Any = None

    def reach(self, done: float) -> None:
        """Says how much has been done in all."""
        self._done = done
        if self._bar is not None:
            self._bar.update(done - self._bar.n)
        elif time.monotonic() >= self._due and sys.stderr and sys.stderr.isatty():
            from tqdm import tqdm

            self._bar = tqdm(initial=done, leave=False, **self._style)

    def advance(self, steps: float = 1) -> None:
        """Says how much more has been done."""
        self.reach(self._done + steps)

    def wipe(self, **style: Any) -> None:
        """Frees the line for other output. The next step draws the bar again, in any new style."""
        self._style |= style
        if self._bar is not None:
            self._bar.close()
            self._bar = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.wipe()
