"""Boards, paths and games. A board is its cells row by row, its width and its labels.

`origin` is the number that the rulers give to the first row and column.
"""

from collections.abc import Iterable, Mapping, Sequence

from meldpath.drawing.grid import MOST_COLUMNS, MOST_ROWS, Cell, Grid, Slope, name_of
from meldpath.drawing.svg import ACCENT, INK, moved, note, picture, stroke

_MOST_CELLS_IN_WORDS = 200
_MOST_CORNERS_IN_WORDS = 20
_MOST_CORNERS_DRAWN = 2_000

_MARGIN = 8
_NOTE_HEIGHT = 20
_NOTE_WIDTH = 220  # A narrower picture would cut its note short.

_FRAME_CELLS = 11_000  # In all the frames of one picture: a whole game of 8 x 18 fits.
_CELLS_FOR_A_CAPTION = 5  # What a frame costs however small it is.
_PAGE_WIDTH = 960
_LEAST_FRAME_WIDTH = 70
_NARROW_GRID = 300
_NARROW_SCALE, _WIDE_SCALE = 0.8, 0.62


def draw_board(
    cells: Sequence[int],
    width: int,
    labels: Mapping[int, str],
    outline: Sequence[Cell] = (),
    *,
    marks: Sequence[Cell] = (),
    origin: int = 0,
) -> str:
    """`outline` is a path's ends and corners; `marks` are other cells to ring."""
    height = len(cells) // width
    grid = Grid(height, width, [*outline, *marks])
    content = grid.ground(origin) + grid.pieces(cells, labels)
    content += draw_link(grid, outline) + "".join(ring(grid, cell) for cell in marks)
    alt = f"A board of {height} rows and {width} columns"
    if outline:
        alt += f", with a path through {_path_in_words(outline, origin)}"
    elif len(cells) <= _MOST_CELLS_IN_WORDS:
        alt += f": {_rows_in_words(cells, width, labels)}"
    if not grid.cropped:
        return picture(grid.width, grid.height, content, alt)
    content += note(_MARGIN, grid.height + 6, f"Part of a {height}×{width} board")
    size = max(grid.width, _NOTE_WIDTH), grid.height + _NOTE_HEIGHT
    return picture(*size, content, alt + " (cropped)")


def draw_frames(
    frames: Iterable[tuple[Sequence[int], Sequence[Cell]]],
    count: int,
    width: int,
    labels: Mapping[int, str],
    *,
    ring_road: bool = False,
    slope: Slope | None = None,
    origin: int = 0,
) -> str:
    """A game: each frame is the board before a move, and that move's outline."""
    page = _Page()
    steps = []
    cells_drawn = 0
    for number, (cells, outline) in enumerate(frames, 1):
        height = len(cells) // width
        grid = Grid(height, width, outline)
        if ring_road and not grid.cropped:  # Every frame the same size, wherever its path goes.
            grid = Grid(height, width, [*outline, (-1, -1), (height, width)])
        content = grid.ground(origin) + grid.pieces(cells, labels, slope) + draw_link(grid, outline)
        page.add_frame(f"Move {number}", grid, content)
        steps.append(f"{_in_words(outline[0], origin)} with {_in_words(outline[-1], origin)}")
        cells_drawn += min(len(cells), MOST_ROWS * MOST_COLUMNS) + _CELLS_FOR_A_CAPTION
        if cells_drawn > _FRAME_CELLS:
            break
    if len(steps) < count:
        page.add_note(f"and {count - len(steps):,} more moves")
    alt = f"A clearing in {count} moves: " + "; ".join(steps)
    if slope:
        page.add_note(slope.words)
        alt += f". {slope.words}"
    return picture(round(page.width), round(page.height), "".join(page.parts), alt)


class _Page:
    """Sets frames from left to right, in rows, and then notes."""

    def __init__(self) -> None:
        self.parts: list[str] = []
        self.width = self.height = 0.0
        self._x = self._y = 0.0

    def add_frame(self, caption: str, grid: Grid, content: str) -> None:
        scale = _NARROW_SCALE if grid.width < _NARROW_GRID else _WIDE_SCALE
        if self._x > 0 and self._x + scale * grid.width > _PAGE_WIDTH:
            self._x, self._y = 0, self.height
        self.parts.append(note(self._x + _MARGIN, self._y + 14, caption))
        self.parts.append(moved(self._x, self._y + _NOTE_HEIGHT, content, scale))
        self._x += max(scale * grid.width, _LEAST_FRAME_WIDTH)
        self.width = max(self.width, self._x)
        self.height = max(self.height, self._y + _NOTE_HEIGHT + scale * grid.height + 2)

    def add_note(self, words: str) -> None:
        self.parts.append(note(_MARGIN, self.height + _MARGIN, words))
        self.width = max(self.width, _NOTE_WIDTH)
        self.height += _NOTE_HEIGHT + 4


def draw_link(grid: Grid, outline: Sequence[Cell], rings: bool = True) -> str:
    if not outline:
        return ""
    points = [_edge_of_tile(grid, outline[0], towards=outline[1])]
    for point in map(grid.centre, outline[1:-1]):
        if point != points[-1]:  # Corners on hidden lines fall together.
            points.append(point)
    points.append(_edge_of_tile(grid, outline[-1], towards=outline[-2]))
    d = "M" + "L".join(f"{x:g} {y:g}" for x, y in points[:_MOST_CORNERS_DRAWN])
    line = stroke(d, INK, 7) + stroke(d, ACCENT, 4)
    if rings:
        line += ring(grid, outline[0]) + ring(grid, outline[-1])
    return line


def _edge_of_tile(grid: Grid, tile: Cell, towards: Cell) -> tuple[float, float]:
    """A line stops here, to spare the tile's label."""
    x, y = grid.centre(tile)
    to_x, to_y = grid.centre(towards)
    half_tile = grid.size / 2
    share = (half_tile - 3) / max(abs(to_x - x) + abs(to_y - y), half_tile)
    return x + (to_x - x) * share, y + (to_y - y) * share


def ring(grid: Grid, cell: Cell) -> str:
    dark = grid.square(cell, 1.5, rx=6, fill="none", stroke=INK, stroke_width=5)
    return dark + grid.square(cell, 0.5, rx=6, fill="none", stroke=ACCENT, stroke_width=3)


def _in_words(cell: Cell, origin: int) -> str:
    return f"({cell[0] + origin}, {cell[1] + origin})"


def _path_in_words(outline: Sequence[Cell], origin: int) -> str:
    words = ", ".join(_in_words(cell, origin) for cell in outline[:_MOST_CORNERS_IN_WORDS])
    return f"{words} and on" if len(outline) > _MOST_CORNERS_IN_WORDS else words


def _rows_in_words(cells: Sequence[int], width: int, labels: Mapping[int, str]) -> str:
    names = [name_of(kind, labels, empty="empty", wall="wall") for kind in cells]
    return "; ".join(" ".join(names[at : at + width]) for at in range(0, len(cells), width))
