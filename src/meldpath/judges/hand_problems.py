"""The judge problems that ask for the waits of 13 tiles."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from typing import ClassVar, NamedTuple

from meldpath import mahjong
from meldpath.core.errors import InputError, quoted
from meldpath.core.hand import Hand
from meldpath.judges.source import Source


class HandCase(NamedTuple):
    tiles: tuple[int, ...]
    """Indices, in the order of the input."""
    line: int = 0

    @property
    def hand(self) -> Hand:
        counts = [0] * 34
        for tile in self.tiles:
            counts[tile] += 1
        return Hand.from_counts(counts)


@dataclass(frozen=True)
class HandProblem:
    model: ClassVar[str] = "cpsat"

    name: str
    names: Mapping[int, str]
    """The judge's name for each tile that it has, in the order of its output."""
    rules: mahjong.Rules
    counted: bool
    """Whether a count comes first; otherwise a 0 comes last."""
    line: Callable[[int, list[str]], str]
    """From a case's number and the names of its waits."""
    shape: str
    """A pattern for a line of output, right or wrong."""
    most_cases: int | None
    """None when the judge states no limit."""

    @cached_property
    def _tiles(self) -> dict[str, int]:
        return {name.lower(): tile for tile, name in self.names.items()}

    def read(self, source: Source) -> Iterator[HandCase]:
        if self.counted:
            for _ in source.counted_cases("hand"):
                yield self._read_hand(source)
            return
        while source.has_more() and source.peek() != "0":
            yield self._read_hand(source, last="0")
        if source.peek():
            source.record(1, "the closing 0")
            source.close("0")

    def _read_hand(self, source: Source, last: str = "") -> HandCase:
        tiles: list[int] = []
        for at, token in enumerate(source.record(13, "a hand", "tile", last=last)):
            tile = self._tiles.get(token.lower())
            if token == last:
                raise source.error(f"a hand is 13 tiles, but this one has {at}")
            if tile is None:
                raise source.error(f"{quoted(token)} is not a tile; {self._cure(token)}", at)
            if tiles.count(tile) == 4:
                raise source.error(f"a fifth copy of {quoted(token)}; a set has only four", at)
            tiles.append(tile)
        return HandCase(tuple(tiles), source.line)

    def _cure(self, token: str) -> str:
        backwards, unpunctuated = token[::-1], token.strip(",;.")
        guesses = [self._tiles.get(backwards.lower()), self._tiles.get(unpunctuated.lower())]
        if not token.startswith("0"):  # In our own spelling, 0m is a five.
            with suppress(InputError):
                guesses.append(mahjong.Tile(token).index)
        for tile in guesses:
            if tile is not None and tile in self.names:
                return f'did you mean "{self.names[tile]}"?'
        names = list(self.names.values())
        suits = [f"{names[at]}-{names[at + 8]}" for at in (0, 9, 18)]
        return f"the tiles of {self.name} are {' '.join(suits + names[27:])}"

    def write(self, cases: Sequence[HandCase]) -> str:
        lines = [" ".join(self.names[tile] for tile in case.tiles) for case in cases]
        if self.counted:
            return "\n".join([str(len(lines)), *lines, ""])
        return "\n".join([*lines, "0", ""])

    def output(self, number: int, case: HandCase, backend: str = "auto") -> Iterator[str]:
        waits = {t.index for t in mahjong.waits(case.hand, rules=self.rules, backend=backend)}
        yield self.line(number, [name for tile, name in self.names.items() if tile in waits])

    def listed(self, line: str) -> list[int]:
        """The tiles that a line of output names."""
        return [self._tiles[word] for word in line.lower().split() if word in self._tiles]


def suit_names(**letters: int) -> dict[int, str]:
    """From each suit's letter and the index of its first tile."""
    names = {}
    for letter, first in letters.items():
        for rank, tile in enumerate(mahjong.TILES[first : first + 9], 1):
            names[tile.index] = f"{rank}{letter}"
    return names
