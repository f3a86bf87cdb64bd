"""The state graph of a link: the board once for each number of turns, with an arrow for a state."""

import math
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise

from meldpath.drawing.boards import ring
from meldpath.drawing.grid import Cell, Grid
from meldpath.drawing.svg import ACCENT, CHALK, INK, moved, note, picture, stroke, tag, text

State = tuple[Cell, tuple[int, int], int]

_MOST_LAYERS = 8
_PAGE_WIDTH = 1000
_SIZE = 46  # Of a cell.
_TILE_RADIUS = 0.45 * _SIZE
_TITLE_HEIGHT = 24
_KEY_LINE_HEIGHT = 22
_LETTER_WIDTH = 6.6
_STYLES: dict[str, tuple[str, dict[str, object]]] = {
    "path": ("M-8 -7L9 0L-8 7Z", {"fill": ACCENT, "stroke": INK, "stroke_width": 1.5}),
    "reached": ("M-5 -4.5L6 0L-5 4.5Z", {"fill": CHALK}),
    "unreached": ("M-4 -3L4 0L-4 3Z", {"fill": "none", "stroke": "#8fb0a4"}),
}


@dataclass
class StatePicture:
    """The part of a state graph that fits in a picture, over a board of this shape."""

    shape: tuple[int, int]
    states: Collection[State]
    reached: Collection[State]
    path: Sequence[State]
    """The states of the path that was found, in order."""
    start: Cell | None

    def __post_init__(self) -> None:
        on_path = [cell for cell, _, _ in self.path]
        self.ends = ([self.start] if self.start else []) + on_path[-1:]
        self.grid = Grid(*self.shape, self.ends + on_path, _SIZE)
        if not self.grid.cropped:
            # There is room for the states on the outside ring too.
            self.grid = Grid(*self.shape, [cell for cell, _, _ in self.states], _SIZE)
        self.layers: dict[int, list[State]] = {}
        for state in sorted(self.states):
            cell, _, turns = state
            if self.grid.shows(cell):
                self.layers.setdefault(turns, []).append(state)
        self.shown = sorted(self.layers)[:_MOST_LAYERS] or [0]
        self.contested = _contested(self.path, self.reached)

    def draw(self, cells: Sequence[int], labels: Mapping[int, str]) -> str:
        grid = self.grid
        rings = "".join(ring(grid, end) for end in self.ends)
        board = grid.ground() + grid.pieces(cells, labels) + rings

        across = max(1, min(len(self.shown), _PAGE_WIDTH // grid.width))
        layer_height = _TITLE_HEIGHT + grid.height
        parts = []
        for i, turns in enumerate(self.shown):
            row, col = divmod(i, across)
            title = text(grid.width / 2 + 8, -4, _counted(turns, "turn"), 14)
            layer = title + board + self.marks(turns)
            parts.append(moved(col * grid.width, _TITLE_HEIGHT + row * layer_height, layer))

        key = self.key()
        y = math.ceil(len(self.shown) / across) * layer_height + 8
        for sign, words in key:
            parts.append(moved(22, y, sign + note(18, 0, words)))
            y += _KEY_LINE_HEIGHT
        key_width = 50 + round(_LETTER_WIDTH * max(len(words) for _, words in key))
        return picture(max(across * grid.width, key_width), y, "".join(parts), self.description())

    def marks(self, layer: int) -> str:
        marks = [self.trail(layer)]
        for cell, _, turns in self.contested:
            if turns == layer and self.grid.shows(cell):
                marks.append(_circle(*self.grid.centre(cell)))
        marks += [self.arrow(state) for state in self.layers.get(layer, ())]
        return "".join(marks)

    def trail(self, layer: int) -> str:
        """The steps of the path that are taken in one layer. They stop short of the two tiles."""
        steps = []
        for cell, (down, right), turns in self.path:
            before = cell[0] - down, cell[1] - right
            if turns == layer and self.grid.shows(cell) and self.grid.shows(before):
                head = _TILE_RADIUS if before == self.start else 0
                tail = _TILE_RADIUS if cell == self.ends[-1] else 0
                length = _SIZE - head - tail
                x, y = self.grid.centre(before)
                steps.append(f"M{x + head * right:g} {y + head * down:g}")
                steps.append(f"l{length * right:g} {length * down:g}")
        return stroke("".join(steps), ACCENT, 3) if steps else ""

    def arrow(self, state: State) -> str:
        """It stands on the side by which it came in; on a tile, clear of the label."""
        off_path = "reached" if state in self.reached else "unreached"
        style = "path" if state in self.path else off_path
        cell, (down, right), _ = state
        x, y = self.grid.centre(cell)
        back = 19 if cell in self.ends else 12
        return _arrow(style, x - back * right, y - back * down, (down, right))

    def key(self) -> list[tuple[str, str]]:
        """Each sign that the picture uses, and what it means."""
        key = [(_arrow("reached"), "a state: in this cell, moving this way")]
        if len(self.reached) < len(self.states):
            key.append((_arrow("unreached"), "a state that no path from the start reaches"))
        if self.path:
            key.append((_arrow("path"), "the path found; each turn moves up one layer"))
        if self.contested:
            circle = _circle(0, 0, 9)
            key.append((circle, "one cell, two states: the white one must turn again to go on."))
            key.append(("", "If it came first and marked the cell, the path would be lost."))
        if self.grid.cropped or len(self.shown) < len(self.layers):
            height, width = self.shape
            words = f"cropped: part of {len(self.states):,} states on a {height}×{width} board"
            key.append(("", words))
        return key

    def description(self) -> str:
        size = f"{_counted(len(self.states), 'state')}, {len(self.reached)} of them reached"
        found = "no path"
        if self.path:
            _, _, turns = self.path[-1]
            steps = _counted(len(self.path), "step")
            found = f"the path found has {steps} and {_counted(turns, 'turn')}"
        return f"A state graph of {size}, in layers by turns; {found}"


def _contested(path: Sequence[State], reached: Collection[State]) -> list[State]:
    """Where the path goes straight through a cell that a rival enters from the side as cheaply."""
    contested = []
    for state, (_, _, turns_after) in pairwise(path):
        cell, (down, right), turns = state
        rivals = (cell, (right, down), turns), (cell, (-right, -down), turns)
        if turns_after == turns and any(rival in reached for rival in rivals):
            contested.append(state)
    return contested


def _counted(number: int, noun: str) -> str:
    return f"1 {noun}" if number == 1 else f"{number} {noun}s"


def _arrow(style: str, x: float = 0, y: float = 0, direction: tuple[int, int] = (0, 1)) -> str:
    shape, paint = _STYLES[style]
    angle = math.degrees(math.atan2(*direction))
    return tag("path", d=shape, transform=f"translate({x:g} {y:g}) rotate({angle:g})", **paint)


def _circle(x: float, y: float, radius: float = _SIZE / 2 - 1) -> str:
    dashes = {"stroke": "#8fd8ff", "stroke_width": 2.5, "stroke_dasharray": "4 5"}
    return tag("circle", cx=x, cy=y, r=radius, fill="none", **dashes)
