"""A set of whole numbers that is kept as ranges, so that a wide one costs no more than a narrow."""

from bisect import bisect_left
from collections.abc import Iterable, Iterator, Set
from functools import lru_cache
from itertools import chain
from math import inf
from typing import Any

from meldpath.lab import parts

MOST_LISTED = 1_000  # A set with more values than this is wide, and is never listed one by one.
MOST_PAIRS = 400  # Of ranges, that one addition of two sets may look at.


class Values(Set[int]):
    """A set that never changes. `min`, `max` and `size` cost nothing to read.

    >>> hours = span(0, 10**9) - span(10, 19)
    >>> hours, 12 in hours, hours.between(8, 21)
    ({0..9, 20..1000000000}, False, {8, 9, 20, 21})
    """

    __slots__ = ("max", "min", "size", "spans")

    def __init__(self, spans: parts.Domain) -> None:
        self.spans = spans
        self.min, self.max = (spans[0][0], spans[-1][1]) if spans else (0, -1)
        self.size = self.max - self.min + 1 if len(spans) < 2 else parts.size(spans)

    def __repr__(self) -> str:
        written = (
            f"{low}..{high}" if high > low + 1 else ", ".join(map(str, range(low, high + 1)))
            for low, high in self.spans
        )
        return "{" + ", ".join(written) + "}"

    def __len__(self) -> int:
        return self.size

    def __bool__(self) -> bool:
        return self.size > 0

    def __iter__(self) -> Iterator[int]:
        return chain.from_iterable([range(low, high + 1) for low, high in self.spans])

    def __contains__(self, value: Any) -> bool:
        after = bisect_left(self.spans, (value, inf))
        return after > 0 and bool(value <= self.spans[after - 1][1])

    def __eq__(self, other: object) -> bool:
        return self.spans == other.spans if isinstance(other, Values) else super().__eq__(other)

    def __and__(self, other: Iterable[Any]) -> "Values":
        theirs = values_of(other)
        if len(theirs.spans) <= 1:
            return self.between(theirs.min, theirs.max)
        common = []
        i = j = 0
        while i < len(self.spans) and j < len(theirs.spans):
            (low, high), (their_low, their_high) = self.spans[i], theirs.spans[j]
            if low <= their_high and their_low <= high:
                common.append((max(low, their_low), min(high, their_high)))
            i, j = (i + 1, j) if high < their_high else (i, j + 1)
        spans = tuple(common)
        return self if spans == self.spans else Values(spans)

    def __sub__(self, other: Iterable[Any]) -> "Values":
        return self & Values(parts.gaps(values_of(other).spans, self.min, self.max))

    def __or__(self, other: Iterable[Any]) -> "Values":
        return joined(self.spans + values_of(other).spans)

    @classmethod
    def _from_iterable(cls, values: Iterable[Any]) -> Any:
        return values_of(values)

    def between(self, least: int, most: int) -> "Values":
        """The values from `least` to `most`."""
        if least <= self.min and self.max <= most:
            return self
        if len(self.spans) == 1:
            return span(max(least, self.min), min(most, self.max))
        return Values(parts.within(self.spans, least, most))

    def at_least(self, least: int) -> "Values":
        """The values from `least` up."""
        return self.between(least, self.max)

    def at_most(self, most: int) -> "Values":
        """The values up to `most`."""
        return self.between(self.min, most)

    def outside(self, least: int, most: int) -> "Values":
        """Without the values from `least` to `most`."""
        if least > most or most < self.min or self.max < least:
            return self
        below = parts.within(self.spans, self.min, least - 1)
        above = parts.within(self.spans, most + 1, self.max)
        return self if below + above == self.spans else Values(below + above)

    def filled(self) -> "Values":
        """With every value between the two ends."""
        return span(self.min, self.max)

    def plus(self, other: "Values") -> "Values":
        """Each value plus each of the other's. To save work, it may fill the holes of one side."""
        few, many = (self, other) if len(self.spans) < len(other.spans) else (other, self)
        if len(few.spans) * len(many.spans) > MOST_PAIRS and few.size > 1:
            many = many.filled()
        return joined([(a + c, b + d) for a, b in few.spans for c, d in many.spans])

    def minus(self, other: "Values") -> "Values":
        """Each value less each of the other's, in the manner of `plus`."""
        return self.plus(other.times(-1))

    def times(self, factor: int) -> "Values":
        """Each value times the factor. Of a wide set, the numbers between those stay in too."""
        if factor == 1:
            return self
        if factor == -1:
            return Values(tuple([(-high, -low) for low, high in reversed(self.spans)]))
        if self.size <= MOST_LISTED:
            return values_of([factor * value for value in self])
        ends = factor * self.min, factor * self.max
        return span(min(ends), max(ends))

    def over(self, factor: int) -> "Values":
        """The numbers that, times the factor, are in the set."""
        if factor < 0:
            return self.times(-1).over(-factor)
        if factor == 1:
            return self
        quotients = [(-(-low // factor), high // factor) for low, high in self.spans]
        return joined([(low, high) for low, high in quotients if low <= high])

    def plain(self) -> Set[int]:
        """As one of Python's own sets, unless it is wide."""
        return frozenset(iter(self)) if self.size <= MOST_LISTED else self


@lru_cache(maxsize=2**14)  # The many steps of a trace then share the common ones.
def span(least: int, most: int) -> Values:
    """Every number from `least` to `most`."""
    return Values(((least, most),) if least <= most else ())


def joined(spans: Iterable[parts.Span]) -> Values:
    """The numbers in any of these ranges, which may overlap."""
    merged: list[parts.Span] = []
    for low, high in sorted(spans):
        if not merged or low > merged[-1][1] + 1:
            merged.append((low, high))
        elif high > merged[-1][1]:
            merged[-1] = merged[-1][0], high
    return span(*merged[0]) if len(merged) == 1 else Values(tuple(merged))


def union(sets: Iterable[Values]) -> Values:
    """The numbers in any of these sets."""
    return joined([each for values in sets for each in values.spans])


def values_of(numbers: Iterable[int]) -> Values:
    """These numbers."""
    return numbers if type(numbers) is Values else joined([(n, n) for n in numbers])


NOTHING, FALSE, TRUE, EITHER = span(0, -1), span(0, 0), span(1, 1), span(0, 1)

Items = list[Values]  # What a propagator is given, and what it returns.
Domains = list[Values]  # By the index of the variable.
