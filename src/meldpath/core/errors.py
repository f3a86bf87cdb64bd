"""The two errors that callers are meant to catch, and help with the wording of messages."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager

TYPE_CHECKING = False  # Importing typing would slow every `meldpath judge`.
if TYPE_CHECKING:
    from typing import Any


class InputError(ValueError):
    """The input is wrong, ambiguous or past a limit. The message names the place and the cause."""


class SolveTimeout(TimeoutError):
    """The search was stopped, as a rule by its time limit, before it had proved an answer.

    From `models.solve`, `solver` holds the best solution found and `best` is its objective value;
    both are None if there was none. No solution is better than `bound`. From `classroom.trace`,
    `trace` has the steps so far. From `models.why`, `conflict` is the smallest one so far, or None.
    """

    solver: Any = None
    best: float | None = None
    bound: float | None = None
    trace: Any = None
    conflict: Any = None

    def __reduce__(self) -> tuple[Any, ...]:
        """What refers to a model cannot be pickled, so a copy keeps only the numbers."""
        return type(self), self.args, {"best": self.best, "bound": self.bound}


@contextmanager
def naming(place: str) -> Iterator[None]:
    """An InputError that is raised within begins with the place, if there is one."""
    try:
        yield
    except InputError as error:
        raise InputError(f"{place}: {error}") if place else error from None


def quoted(text: object, most: int = 40) -> str:
    """A user's text as a message shows it: in quotes, short, and with control codes spelled out."""
    if isinstance(text, int) and text.bit_length() > 4 * most:
        return "a huge number"
    shown = str(text)
    if len(shown) > most:
        shown = shown[:most] + "..."
    return f'"{spelled_out(shown)}"'


def spelled_out(text: str) -> str:
    """With each character that cannot be seen written as its escape."""
    return "".join(c if c.isprintable() else ascii(c)[1:-1] for c in text)


def counted(number: int, noun: str) -> str:
    """
    >>> counted(1, "tile"), counted(2000, "query")
    ('1 tile', '2,000 queries')
    """
    plural = noun[:-1] + "ies" if noun.endswith("y") else noun + "s"
    return f"{number:,} {noun if number == 1 else plural}"
