"""The judge problems that ask for paths on a board."""

from array import array
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, ClassVar, NamedTuple

from meldpath import lianliankan
from meldpath.core.board import Board, Cell, with_cells
from meldpath.core.board_cells import EMPTY
from meldpath.core.board_results import Path
from meldpath.judges.source import Source


class Query(NamedTuple):
    a: Cell
    b: Cell
    rules: lianliankan.Rules
    line: int = 0

    def under(self, **rules: Any) -> "Query":
        """The query with some rules changed."""
        return self._replace(rules=replace(self.rules, **rules))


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
    """A pattern for a line of output, right or wrong."""
    largest: tuple[int, int]
    most_queries: int
    most_cases: int | None
    """None when the judge states no limit."""
    heading: str = ""
    """With one, a case's answers also end in a blank line."""
    kinds: bool = False
    """Whether tiles have numbers, and a query may join any two cells."""
    maze: bool = False
    """Whether a query joins two free cells, among walls, with its own limit on turns."""

    def output(self, number: int, case: BoardCase, backend: str = "auto") -> Iterator[str]:
        if self.heading:
            yield self.heading.format(number)
        for query_number, query in enumerate(case.queries, 1):
            yield self.line(query_number, self.turns(case.board, query, backend))
        if self.heading:
            yield ""

    def turns(self, board: Board, query: Query, backend: str = "auto") -> int | None:
        if self.maze and query.a == query.b:
            return 0 if board[query.a] == EMPTY else None
        path = self.path(board, query, backend)
        return None if path is None else path.turns

    def path(self, board: Board, query: Query, backend: str = "auto") -> Path | None:
        board = self.as_link(board, query)
        return lianliankan.find_path(board, query.a, query.b, rules=query.rules, backend=backend)

    def as_link(self, board: Board, query: Query) -> Board:
        """A walk through a maze is a link between two equal tiles put on its ends."""
        if not self.maze:
            return board
        return with_kinds(board, {end: 1 for end in (query.a, query.b) if board[end] == EMPTY})

    def ruled_out(self, board: Board, query: Query) -> str | None:
        """How a query departs from the statement. It is answered all the same."""
        free_ends = [board[query.a], board[query.b]].count(EMPTY)
        if self.maze:
            return "an end on a wall" if free_ends < 2 else None
        if self.kinds:
            return None
        if free_ends:
            return "an end with no piece"
        return "the same piece twice" if query.a == query.b else None


def with_kinds(board: Board, kinds: Mapping[Cell, int]) -> Board:
    """The board with a few cells changed."""
    cells = array("i", board._cells)
    for (row, col), kind in kinds.items():
        cells[row * board.width + col] = kind
    return with_cells(board, cells)


def ends_on(source: Source, board: Board, numbers: Sequence[int], x_first: bool) -> list[Cell]:
    """Two cells from four 1-based numbers. `x_first` says that the column comes first."""
    cells = []
    for pair in (numbers[:2], numbers[2:]):
        row, col = reversed(pair) if x_first else pair
        if not (1 <= row <= board.height and 1 <= col <= board.width):
            first = "the column comes first" if x_first else "the row comes first"
            raise source.error(
                f'the cell "{pair[0]} {pair[1]}" is off the board; rows run from 1 to '
                f"{board.height} and columns from 1 to {board.width}, and {first}"
            )
        cells.append((row - 1, col - 1))
    return cells


def ends_text(query: Query, x_first: bool) -> str:
    numbers = []
    for row, col in (query.a, query.b):
        numbers += [col + 1, row + 1] if x_first else [row + 1, col + 1]
    return " ".join(map(str, numbers))
