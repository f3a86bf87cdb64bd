"""The answers to questions about a board."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import TYPE_CHECKING

from meldpath.core.board import Board, Cell, Move, flat
from meldpath.core.board_rules import Rules
from meldpath.core.pictured import Pictured
from meldpath.core.referee.boards import corners_of, line_of_sight, pulled_to
from meldpath.core.sliding import without

if TYPE_CHECKING:
    from meldpath.drawing.grid import Slope


@dataclass(frozen=True, slots=True, repr=False)
class Path(Pictured):
    """A link. `cells` includes both ends; on the outside ring a row or column can be -1."""

    cells: tuple[Cell, ...]
    board: Board
    rules: Rules

    @property
    def corners(self) -> tuple[Cell, ...]:
        """The cells at which the path turns."""
        return corners_of(self.cells)

    @property
    def turns(self) -> int:
        """How often the path changes direction."""
        return len(self.corners)

    @property
    def steps(self) -> int:
        """Its length, in steps from one cell to the next."""
        return len(self.cells) - 1

    def __repr__(self) -> str:
        points = " -> ".join(map(str, outline(self)))
        return f"<Path {points}: turns={self.turns}, steps={self.steps}>"

    def _repr_svg_(self, origin: int = 0) -> str:
        from meldpath.drawing.boards import draw_board

        board = self.board
        return draw_board(flat(board), board.width, board.labels, outline(self), origin=origin)


def outline(path: Path) -> list[Cell]:
    """Both ends and the corners between them."""
    return [path.cells[0], *path.corners, path.cells[-1]]


def path_through(points: Sequence[Cell], board: Board, rules: Rules) -> Path:
    """The path with this outline."""
    cells = [points[0]]
    for (row, col), (to_row, to_col) in pairwise(points):
        length = abs(to_row - row) + abs(to_col - col)
        down, right = (to_row - row) // length, (to_col - col) // length
        cells += [(row + i * down, col + i * right) for i in range(1, length + 1)]
    return Path(tuple(cells), board, rules)


@dataclass(frozen=True, slots=True, repr=False)
class Clearing(Pictured):
    """Moves that empty a board, each in the coordinates at the time that it is played."""

    moves: tuple[Move, ...]
    board: Board
    rules: Rules

    def __repr__(self) -> str:
        return f"<Clearing {list(self.moves)}>"

    def _frames(self) -> Iterator[tuple[Sequence[int], list[Cell]]]:
        board = self.board
        for a, b in self.moves:
            yield flat(board), line_of_sight(board, a, b, self.rules) or [a, b]
            board = without(board, a, b, self.rules)

    def _repr_svg_(self, origin: int = 0) -> str:
        from meldpath.drawing.boards import draw_frames

        if not self.moves:
            return self.board._repr_svg_(origin)
        return draw_frames(
            self._frames(),
            len(self.moves),
            self.board.width,
            self.board.labels,
            ring_road=self.rules.outside,
            slope=slope_of(self.board, self.rules),
            origin=origin,
        )


def slope_of(board: Board, rules: Rules) -> "Slope | None":
    """The gravity of the rules, for a picture."""
    from meldpath.drawing.grid import Slope

    if not rules.gravity:
        return None
    way = str(rules.gravity).replace("-middle-", " the middle ")
    return Slope(f"Tiles slide {way}.", lambda cell: pulled_to(board, cell, rules))
