"""A Lianliankan board."""

from __future__ import annotations

import operator
import os
from array import array
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from numbers import Integral
from types import MappingProxyType
from typing import Any, SupportsIndex, overload

from meldpath.core.board_cells import EMPTY, WALL, Grid
from meldpath.core.errors import InputError, naming, quoted
from meldpath.core.notation.board_lists import read_lists
from meldpath.core.notation.board_text import read_board
from meldpath.core.notation.board_writing import write_board
from meldpath.core.notation.cell_values import USUAL, Style, style_for
from meldpath.core.notation.files import chunks_of, open_input, read_bytes
from meldpath.core.pictured import Pictured

Cell = tuple[int, int]
Move = tuple[Cell, Cell]
Row = tuple[int, ...]
GridFields = tuple[int, int, bytes, dict[int, str]]  # A Grid will do, but is slower to make.

_MOST_CELLS_IN_REPR = 400


class _Caching:
    """Keeps what was worked out from the cells out of the fields, which `asdict` would copy."""

    __slots__ = ("_cache",)
    _cache: dict[object, Any]


@dataclass(frozen=True, slots=True, init=False, repr=False)
class Board(_Caching, Pictured):
    """A grid in which 0 is empty, -1 is a wall, and each positive number is a kind of tile.

    Parameters
    ----------
    rows : text, nested lists, an array, a DataFrame or a Board
        A cell is a number or a label. Each label gets the lowest kind that is not in use.
    empty, wall : a number, text or None, optional
        The one mark for such a cell, or None if there is none. The usual marks, which are 0 and
        "." for an empty cell and -1 and "#" for a wall, are then tiles.
    alike : lists of labels, optional
        Each list is one kind, for which its first label stands.
    header, index : bool, optional
        True drops the first row, or the first column, and False keeps it. If it is not given,
        text with an edge that might be either is refused.

    Examples
    --------
    >>> board = Board([["cat", 0, "cat"], [7, -1, 7]])
    >>> board.rows, board[1, 0], board[1][0], board.labels[1]
    (((1, 0, 1), (7, -1, 7)), 7, 7, 'cat')
    >>> Board([[0, -1, 0], ["rose", "lily", -1]], empty=-1, alike=[["rose", "lily"]]).rows
    ((1, 0, 1), (2, 2, 0))
    """

    height: int
    width: int
    _cells: bytes  # Row by row, as the 32-bit integers that native code reads.
    _labels: dict[int, str] = field(compare=False)

    def __init__(
        self,
        rows: Any,
        *,
        empty: Any = ...,
        wall: Any = ...,
        alike: Any = (),
        header: bool | None = None,
        index: bool | None = None,
    ) -> None:
        style = style_for(empty, wall, alike, header, index)
        clean = _clean_reader(rows) if style is USUAL else None
        self._fill(clean or _read(rows, style))

    def _fill(self, grid: GridFields) -> Board:
        height, width, cells, labels = grid
        assign = object.__setattr__
        assign(self, "height", height)
        assign(self, "width", width)
        assign(self, "_cells", cells)
        assign(self, "_labels", labels)
        assign(self, "_cache", {})
        return self

    @classmethod
    def parse(
        cls,
        text: str | bytes,
        *,
        empty: Any = ...,
        wall: Any = ...,
        alike: Any = (),
        header: bool | None = None,
        index: bool | None = None,
        encoding: str | None = None,
    ) -> Board:
        """A board from text, or from bytes in `encoding`. The other arguments are `Board`'s."""
        if not isinstance(text, str | bytes):
            cure = "; use Board.read for a file" if isinstance(text, os.PathLike) else ""
            raise InputError(f"expected a board's text, not {type(text).__name__}{cure}")
        grid, _ = read_board(text, style_for(empty, wall, alike, header, index), encoding)
        return cls(from_grid(grid))

    @classmethod
    def read(
        cls,
        path: str | os.PathLike[str],
        *,
        empty: Any = ...,
        wall: Any = ...,
        alike: Any = (),
        header: bool | None = None,
        index: bool | None = None,
        encoding: str | None = None,
    ) -> Board:
        """A board from a file. The other arguments are those of `parse`."""
        with open_input(path) as file, naming(os.fspath(path)):
            style = style_for(empty, wall, alike, header, index)
            grid, _ = read_board(read_bytes(chunks_of(file)), style, encoding)
        return cls(from_grid(grid))

    @property
    def rows(self) -> tuple[Row, ...]:
        """The kinds, row by row."""
        if "rows" not in self._cache:
            cells, width = flat(self), self.width
            starts = range(0, len(cells), width)
            self._cache["rows"] = tuple(tuple(cells[at : at + width]) for at in starts)
        rows: tuple[Row, ...] = self._cache["rows"]
        return rows

    @property
    def labels(self) -> Mapping[int, str]:
        """The text of each kind that was given as text."""
        return MappingProxyType(self._labels)

    @overload
    def __getitem__(self, at: Cell) -> int: ...
    @overload
    def __getitem__(self, at: SupportsIndex) -> Row: ...
    @overload
    def __getitem__(self, at: slice) -> tuple[Row, ...]: ...
    def __getitem__(self, at: Any) -> Any:
        """The kind in a cell. Given a row's number, it answers as `rows` does."""
        if isinstance(at, slice | Integral):
            return self.rows[at]
        row, col = cell_on(self, at)
        return flat(self)[row * self.width + col]

    def __iter__(self) -> Iterator[Row]:
        return iter(self.rows)

    def __len__(self) -> int:
        return self.height

    def tiles(self) -> dict[int, list[Cell]]:
        """The cells of each kind, in reading order."""
        cells: dict[int, list[Cell]] = {}
        for at, kind in enumerate(flat(self)):
            if kind > 0:
                cells.setdefault(kind, []).append(divmod(at, self.width))
        return cells

    def __str__(self) -> str:
        return write_board(self.rows, self._labels)

    def __repr__(self) -> str:
        if self.height * self.width > _MOST_CELLS_IN_REPR:
            return f"<Board of {self.height}x{self.width} cells>"
        return f"Board({[list(row) for row in self.rows]})"

    def __reduce__(self) -> tuple[Any, ...]:
        return from_grid, (_grid_of(self),)

    def _repr_svg_(self, origin: int = 0) -> str:
        from meldpath.drawing.boards import draw_board

        return draw_board(flat(self), self.width, self._labels, origin=origin)


BoardLike = Board | Iterable[Iterable[Any]] | str

_clean_reader: Callable[[Any], GridFields | None] = lambda rows: None  # noqa: E731


def set_clean_reader(reader: Callable[[Any], GridFields | None]) -> None:
    """Puts a fast reader before the Python one; `core` cannot import the native code itself.

    It takes rows that hold nothing but kinds, and gives None for anything else.
    """
    global _clean_reader
    _clean_reader = reader


def _read(rows: Any, style: Style) -> Grid:
    if isinstance(rows, Board):
        if style.signs is USUAL.signs and not (style.header or style.index):
            return _grid_of(rows)
        style = replace(style, blank_among_words=frozenset())
        labels = {kind: label for kind, label in rows.labels.items() if USUAL.is_label(label)}
        rows = [[labels.get(kind, kind) for kind in row] for row in rows]
    is_list = isinstance(rows, list | tuple) or getattr(rows, "ndim", None) == 1
    if is_list and len(rows) and all(isinstance(row, str) for row in rows):
        rows = "\n".join(rows)
    if isinstance(rows, str):
        grid, _ = read_board(rows, style)
        return grid
    return read_lists(rows, style)


def _grid_of(board: Board) -> Grid:
    return Grid(board.height, board.width, board._cells, board._labels)


def as_board(board: BoardLike) -> Board:
    if isinstance(board, Board):
        return board
    clean = _clean_reader(board)  # Board would try it too, after its other arguments.
    return from_grid(clean) if clean else Board(board)


def from_grid(grid: GridFields) -> Board:
    return Board.__new__(Board)._fill(grid)


def with_cells(board: Board, cells: Iterable[int]) -> Board:
    """A board of the same shape and labels."""
    return from_grid(Grid(board.height, board.width, array("i", cells).tobytes(), board._labels))


def flat(board: Board) -> Sequence[int]:
    return memoryview(board._cells).cast("i")


def tile_count(board: Board) -> int:
    cells = array("i", board._cells)
    return len(cells) - cells.count(EMPTY) - cells.count(WALL)


def name_of(board: Board, kind: int) -> str:
    return {EMPTY: ".", WALL: "#"}.get(kind) or board._labels.get(kind, str(kind))


def cell_on(board: Board, cell: Any) -> Cell:
    try:
        row, col = cell
        row, col = operator.index(row), operator.index(col)
    except (TypeError, ValueError):
        raise InputError(f"a cell is a (row, col) pair of integers, not {quoted(cell)}") from None
    if not (0 <= row < board.height and 0 <= col < board.width):
        raise InputError(
            f"the cell ({_short(row)}, {_short(col)}) is off the board; "
            f"rows run from 0 to {board.height - 1} and columns from 0 to {board.width - 1}"
        )
    return row, col


def _short(number: int) -> str:
    return quoted(number).strip('"')
