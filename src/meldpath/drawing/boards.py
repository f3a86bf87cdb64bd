"""Boards, paths and games. A board is its cells row by row, its width and its labels.

`origin` is the number that the rulers give to the first row and column.
"""

from collections.abc import Iterable, Mapping, Sequence
from itertools import islice

from meldpath.drawing.grid import Cell, Grid
from meldpath.drawing.svg import ACCENT, INK, moved, note, picture, stroke

_FRAME_CELLS = 11_000  # In all the frames of one picture: a whole game of 8 x 18 fits.
_PAGE_WIDTH = 960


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
        alt += f", with a path through {_in_words(outline, origin)}"
    elif len(cells) <= 200:
        names = [
            {0: "empty", -1: "wall"}.get(kind) or labels.get(kind, str(kind)) for kind in cells
        ]
        alt += ": " + "; ".join(
            " ".join(names[at : at + width]) for at in range(0, len(cells), width)
        )
    if not grid.cropped:
        return picture(grid.width, grid.height, content, alt)
    content += note(8, grid.height + 6, f"Part of a {height}×{width} board")
    return picture(max(grid.width, 220), grid.height + 20, content, alt + " (cropped)")


def draw_frames(
    frames: Iterable[tuple[Sequence[int], Sequence[Cell]]],
    count: int,
    width: int,
    labels: Mapping[int, str],
    *,
    ring_road: bool = False,
    origin: int = 0,
) -> str:
    """A game: each frame is the board before a move, and that move's outline."""
    parts, steps, spent = [], [], 0
    x = y = right = tallest = 0.0
    for number, (cells, outline) in enumerate(frames, 1):
        height = len(cells) // width
        grid = Grid(height, width, outline)
        if ring_road and not grid.cropped:  # Every frame the same size, wherever its path goes.
            grid = Grid(height, width, [*outline, (-1, -1), (height, width)])
        scale = 0.8 if grid.width < 300 else 0.62
        if x and x + scale * grid.width > _PAGE_WIDTH:
            x, y, tallest = 0, y + tallest, 0
        content = grid.ground(origin) + grid.pieces(cells, labels) + draw_link(grid, outline)
        parts += [note(x + 8, y + 14, f"Move {number}"), moved(x, y + 20, content, scale)]
        steps.append(_in_words([outline[0], outline[-1]], origin).replace("), ", ") with "))
        x, tallest = x + max(scale * grid.width, 70), max(tallest, scale * grid.height + 22)
        right = max(right, x)
        if (spent := spent + min(len(cells), 900) + 5) > _FRAME_CELLS:
            break
    if len(steps) < count:
        parts.append(note(8, y + tallest + 8, f"and {count - len(steps):,} more moves"))
        tallest += 24
    alt = f"A clearing in {count} moves: " + "; ".join(steps)
    return picture(round(right), round(y + tallest), "".join(parts), alt)


def draw_link(grid: Grid, outline: Sequence[Cell], rings: bool = True) -> str:
    if not outline:
        return ""
    points = list(map(grid.centre, outline))
    for end, inner in ((0, 1), (-1, -2)):  # Stop at the edge of each tile, and spare its label.
        (x, y), (to_x, to_y) = points[end], grid.centre(outline[inner])
        share = (grid.size / 2 - 3) / max(abs(to_x - x) + abs(to_y - y), grid.size / 2)
        points[end] = x + (to_x - x) * share, y + (to_y - y) * share
    turning = [p for p, before in zip(points, [None, *points]) if p != before]
    d = "M" + "L".join(f"{x:g} {y:g}" for x, y in turning[:2000])
    line = stroke(d, INK, 7) + stroke(d, ACCENT, 4)
    return line + (ring(grid, outline[0]) + ring(grid, outline[-1]) if rings else "")


def ring(grid: Grid, cell: Cell) -> str:
    dark = grid.square(cell, 1.5, rx=6, fill="none", stroke=INK, stroke_width=5)
    return dark + grid.square(cell, 0.5, rx=6, fill="none", stroke=ACCENT, stroke_width=3)


def _in_words(cells: Sequence[Cell], origin: int) -> str:
    words = [f"({row + origin}, {col + origin})" for row, col in islice(cells, 20)]
    return ", ".join(words) + (" and on" if len(cells) > 20 else "")
