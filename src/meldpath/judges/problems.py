"""What the judge problems have in common: there are those about hands, and those about boards."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from typing import Any, ClassVar, NamedTuple, Protocol

from meldpath import lianliankan, mahjong
from meldpath.core.board import Board, Cell, flat, with_cells
from meldpath.core.board_results import Path
from meldpath.core.errors import InputError, quoted
from meldpath.core.hand import Hand
from meldpath.judges.source import Source


class Problem(Protocol):
    model: ClassVar[str]
    """The name of its model backend."""

    @property
    def name(self) -> str: ...
    @property
    def most_cases(self) -> int | None:
        """None when the judge states no limit."""

    @property
    def shape(self) -> str:
        """A pattern for a line of output, right or wrong."""

    def read(self, source: Source, /) -> Iterator[Any]: ...
    def write(self, cases: Sequence[Any], /) -> str: ...
    def output(self, number: int, case: Any, backend: str = "auto", /) -> Iterator[str]: ...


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
    most_cases: int | None

    @cached_property
    def _tiles(self) -> dict[str, int]:
        return {name.lower(): tile for tile, name in self.names.items()}

    def read(self, source: Source) -> Iterator[HandCase]:
        if self.counted:
            yield from (self._read_hand(source) for _ in source.counted_cases("hand"))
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
        guesses = [
            self._tiles.get(token[::-1].lower()),
            self._tiles.get(token.strip(",;.").lower()),
        ]
        with suppress(InputError):  # In our own spelling, 0m is a five.
            guesses.append(mahjong.Tile(token).index if token[:1] != "0" else None)
        for tile in guesses:
            if tile is not None and tile in self.names:
                return f'did you mean "{self.names[tile]}"?'
        names = list(self.names.values())
        suits = [f"{names[at]}-{names[at + 8]}" for at in (0, 9, 18)]
        return f"the tiles of {self.name} are {' '.join(suits + names[27:])}"

    def write(self, cases: Sequence[HandCase]) -> str:
        lines = [" ".join(self.names[tile] for tile in case.tiles) for case in cases]
        return "\n".join([str(len(lines)), *lines, ""] if self.counted else [*lines, "0", ""])

    def output(self, number: int, case: HandCase, backend: str = "auto") -> Iterator[str]:
        waits = {t.index for t in mahjong.waits(case.hand, rules=self.rules, backend=backend)}
        yield self.line(number, [name for tile, name in self.names.items() if tile in waits])


def suit_names(**letters: int) -> dict[int, str]:
    """From each suit's letter and the index of its first tile."""
    tiles = (
        (first + rank, rank + 1, letter) for letter, first in letters.items() for rank in range(9)
    )
    return {tile: f"{rank}{letter}" for tile, rank, letter in tiles if tile < 34}


class Query(NamedTuple):
    a: Cell
    b: Cell
    rules: lianliankan.Rules
    line: int = 0


class BoardCase(NamedTuple):
    board: Board
    queries: Iterable[Query]
    """As read, an iterator that must be used up before the next case: errors come in order."""
    line: int = 0


@dataclass(frozen=True)
class BoardProblem:
    model: ClassVar[str] = "graph"

    name: str
    rules: lianliankan.Rules
    read: Callable[[Source], Iterator[BoardCase]]
    write: Callable[[Sequence[BoardCase]], str]
    line: Callable[[int, int | None], str]
    """From a query's number and the turns of its path, or None."""
    shape: str
    largest: tuple[int, int]
    most_queries: int
    most_cases: int | None
    heading: str = ""
    """With one, a case's answers also end in a blank line."""
    kinds: bool = False
    """Whether tiles have numbers, and a query may join any two cells."""
    maze: bool = False
    """Whether a query joins two free cells, among walls, with its own limit on turns."""

    def output(self, number: int, case: BoardCase, backend: str = "auto") -> Iterator[str]:
        return self.lines(number, (self.turns(case.board, q, backend) for q in case.queries))

    def lines(self, number: int, answers: Iterable[int | None]) -> Iterator[str]:
        if self.heading:
            yield self.heading.format(number)
        yield from (self.line(i, turns) for i, turns in enumerate(answers, 1))
        if self.heading:
            yield ""

    def turns(self, board: Board, query: Query, backend: str = "auto") -> int | None:
        if self.maze and query.a == query.b:
            return 0
        path = self.path(board, query, backend)
        return None if path is None else path.turns

    def path(self, board: Board, query: Query, backend: str = "auto") -> Path | None:
        board = self.as_link(board, query)
        return lianliankan.find_path(board, query.a, query.b, rules=query.rules, backend=backend)

    def as_link(self, board: Board, query: Query) -> Board:
        """A walk through a maze is a link between two equal tiles put on its ends."""
        if not self.maze:
            return board
        cells = list(flat(board))
        for row, col in (query.a, query.b):
            cells[row * board.width + col] = board[row, col] or 1
        return with_cells(board, cells)


def ends_on(source: Source, board: Board, numbers: Sequence[int], x_first: bool) -> list[Cell]:
    """Two cells from four 1-based numbers. `x_first` says that the column comes first."""
    cells = []
    for pair in (numbers[:2], numbers[2:]):
        row, col = pair[:: -1 if x_first else 1]
        if not (1 <= row <= board.height and 1 <= col <= board.width):
            first = "the column comes first" if x_first else "the row comes first"
            raise source.error(
                f'the cell "{pair[0]} {pair[1]}" is off the board; rows run from 1 to '
                f"{board.height} and columns from 1 to {board.width}, and {first}"
            )
        cells.append((row - 1, col - 1))
    return cells


def ends_text(query: Query, x_first: bool) -> str:
    return " ".join(
        str(n + 1) for cell in (query.a, query.b) for n in cell[:: -1 if x_first else 1]
    )
