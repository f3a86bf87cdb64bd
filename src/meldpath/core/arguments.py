"""Checks on the plain arguments of public functions."""

import math
import operator
import os
import time
from collections.abc import Collection
from numbers import Real
from typing import Any, TypeVar

from meldpath.core.errors import InputError, SolveTimeout, quoted
from meldpath.core.limits import MAX_THREADS

T = TypeVar("T")


def whole_number(value: Any, name: str, low: int, high: int) -> int:
    if not isinstance(value, bool):
        try:
            if low <= operator.index(value) <= high:
                return operator.index(value)
        except TypeError:
            pass
    raise InputError(f"{name} must be a whole number from {low:,} to {high:,}, not {quoted(value)}")


def one_of(value: T, name: str, choices: Collection[T]) -> T:
    for choice in choices:
        if choice == value:
            return choice
    raise InputError(f"{name} must be one of {', '.join(map(str, choices))}; not {quoted(value)}")


def thread_count(threads: int | None) -> int:
    if threads is None:
        return os.cpu_count() or 1
    return whole_number(threads, "threads", 1, MAX_THREADS)


class Deadline:
    """One time limit, shared by the steps of a search."""

    def __init__(self, time_limit: float | None = None) -> None:
        seconds: Any = math.inf if time_limit is None else time_limit
        if not (isinstance(seconds, Real) and float(seconds) >= 0):
            raise InputError(f"a time limit must be 0 or more seconds, not {quoted(time_limit)}")
        self._end: float = time.monotonic() + float(seconds)

    def left(self) -> float:
        """The seconds that remain. Raises SolveTimeout when there are none."""
        left = self._end - time.monotonic()
        if left <= 0:
            raise self.timeout()
        return left

    def timeout(self) -> SolveTimeout:
        return SolveTimeout("out of time before an answer was proved; allow a longer time limit")
