"""A Lianliankan board."""

import operator
import os
from array import array
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from types import MappingProxyType
from typing import Any

from meldpath.core.board_cells import EMPTY, WALL, Grid
from meldpath.core.errors import InputError, quoted
from meldpath.core.notation.board_lists import read_lists
from meldpath.core.notation.board_text import read_board
from meldpath.core.notation.decoding import decode, open_input, read_text

Cell = tuple[int, int]
Move = tuple[Cell, Cell]


class _Caching:
    """Keeps what was worked out from the cells out of the fields, which `asdict` would copy."""

    __slots__ = ("_cache",)
    _cache: dict[object, Any]


@dataclass(frozen=True, slots=True, init=False, repr=False)
class Board(_Caching):
    """A grid in which 0 is empty, -1 is a wall, and each positive number is a kind of tile.

    It is made from nested lists or an array, whose cells may also be labels.

    >>> board = Board([["cat", 0, "cat"], [7, -1, 7]])
    >>> board.rows, board[1, 0], board.labels[1]
    (((1, 0, 1), (7, -1, 7)), 7, 'cat')
    """

    height: int
    width: int
    _cells: bytes  # Row by row, as the 32-bit integers that native code reads.
    _labels: dict[int, str] = field(compare=False)

    def __init__(self, rows: Iterable[Iterable[Any]] | str) -> None:
        if isinstance(rows, list | tuple) and rows and all(isinstance(row, str) for row in rows):
            rows = "\n".join(rows)
        self._fill(read_board(rows) if isinstance(rows, str) else read_lists(rows))

    def _fill(self, grid: Grid) -> "Board":
        for name, value in zip(("height", "width", "_cells", "_labels", "_cache"), (*grid, {})):
            object.__setattr__(self, name, value)
        return self

    @classmethod
    def parse(cls, text: str | bytes) -> "Board":
        """Reads any of the spellings in docs/input.md."""
        if not isinstance(text, str | bytes):
            raise InputError(f"expected a board's text, not {type(text).__name__}")
        return cls(decode(text) if isinstance(text, bytes) else text)

    @classmethod
    def read(cls, path: str | os.PathLike[str]) -> "Board":
        """Reads a file in any of the spellings and encodings in docs/input.md."""
        with open_input(path) as file:
            try:
                return cls(read_text(file))
            except InputError as error:
                raise InputError(f"{os.fspath(path)}: {error}") from None

    @property
    def rows(self) -> tuple[tuple[int, ...], ...]:
        if "rows" not in self._cache:
            cells, width = flat(self), self.width
            starts = range(0, len(cells), width)
            self._cache["rows"] = tuple(tuple(cells[at : at + width]) for at in starts)
        rows: tuple[tuple[int, ...], ...] = self._cache["rows"]
        return rows

    @property
    def labels(self) -> Mapping[int, str]:
        """The text of each kind that was given as text."""
        return MappingProxyType(self._labels)

    def __getitem__(self, cell: Cell) -> int:
        row, col = cell_on(self, cell)
        return flat(self)[row * self.width + col]

    __iter__ = None  # Or Python would iterate by calling board[0], board[1] and so on.

    def tiles(self) -> dict[int, list[Cell]]:
        """The cells of each kind, in reading order."""
        cells: dict[int, list[Cell]] = {}
        for at, kind in enumerate(flat(self)):
            if kind > 0:
                cells.setdefault(kind, []).append(divmod(at, self.width))
        return cells

    def __str__(self) -> str:
        names = {kind: name_of(self, kind) for kind in set(flat(self))}
        separator = " "
        for kind, label in self._labels.items():
            if any(c.isspace() or c in ',，、;；"' for c in label):
                names[kind], separator = '"' + label.replace('"', '""') + '"', ","
        pad = max(map(len, names.values())) if separator == " " else 0
        lines = [separator.join(names[kind].rjust(pad) for kind in row) for row in self.rows]
        # Without a size, a narrow or labelled first row could be taken for a heading.
        size = [f"{self.height}x{self.width}"] if self.width <= 2 or self._labels else []
        return "\n".join(size + lines)

    def __repr__(self) -> str:
        if self.height * self.width > 400:
            return f"<Board of {self.height}x{self.width} cells>"
        return f"Board({[list(row) for row in self.rows]})"

    def __reduce__(self) -> tuple[Any, ...]:
        return from_grid, (Grid(self.height, self.width, self._cells, self._labels),)

    def _repr_svg_(self, origin: int = 0) -> str:
        from meldpath.drawing.boards import draw_board

        return draw_board(flat(self), self.width, self._labels, origin=origin)


BoardLike = Board | Iterable[Iterable[Any]] | str


def as_board(board: BoardLike) -> Board:
    return board if isinstance(board, Board) else Board(board)


def from_grid(grid: Grid) -> Board:
    return Board.__new__(Board)._fill(grid)


def with_cells(board: Board, cells: Iterable[int]) -> Board:
    """A board of the same shape and labels."""
    return from_grid(Grid(board.height, board.width, array("i", cells).tobytes(), board._labels))


def flat(board: Board) -> Sequence[int]:
    return memoryview(board._cells).cast("i")


def name_of(board: Board, kind: int) -> str:
    return {EMPTY: ".", WALL: "#"}.get(kind) or board._labels.get(kind, str(kind))


def cell_on(board: Board, cell: Any) -> Cell:
    try:
        row, col = map(operator.index, cell)
    except (TypeError, ValueError):
        raise InputError(f"a cell is a (row, col) pair of integers, not {quoted(cell)}") from None
    if not (0 <= row < board.height and 0 <= col < board.width):
        raise InputError(
            f"the cell ({row}, {col}) is off the board; "
            f"rows run from 0 to {board.height - 1} and columns from 0 to {board.width - 1}"
        )
    return row, col
