"""A widget in which to play a board."""

from collections.abc import Callable, Sequence
from typing import Any

from meldpath import lianliankan
from meldpath.core.board import Board, BoardLike, Cell, Move, as_board, flat, name_of, tile_count
from meldpath.core.board_results import outline, slope_of
from meldpath.core.board_rules import CLASSIC, Rules, board_rules
from meldpath.core.errors import InputError, counted
from meldpath.drawing.boards import draw_link, ring
from meldpath.drawing.grid import MOST_COLUMNS, MOST_ROWS, Grid
from meldpath.drawing.svg import picture, tag
from meldpath.widgets.panel import Panel, button, row

_SECONDS = 5
_TILE_SIZE, _SMALL_TILE_SIZE = 42, 26
_VERDICTS = {
    "cleared": "The board is cleared.",
    "winnable": "Yes, the board can still be won.",
    "stuck": "The board cannot be won: no move is left.",
    "lost": "The board cannot be won, though moves are left.",
}
_UNDO = "Press Undo to take a move back."


class BoardGame(Panel):
    """A widget in which to play a board: click two equal tiles to take them.

    Parameters
    ----------
    board : a Board, or anything that makes one. By default a fresh deal of 4 by 6.
    rules : what links two tiles, and whether the others slide.

    Examples
    --------
    >>> BoardGame([[1, 2, 2, 1]]).board.rows
    ((1, 2, 2, 1),)
    """

    def __init__(self, board: BoardLike | None = None, *, rules: Rules = CLASSIC) -> None:
        super().__init__()
        self._rules = board_rules(rules)
        board = lianliankan.deal(4, 6, rules=rules) if board is None else as_board(board)
        if board.height > MOST_ROWS - 2 or board.width > MOST_COLUMNS - 2:
            raise InputError(f"a board to play can be at most {MOST_ROWS - 2}x{MOST_COLUMNS - 2}")
        self._grid = self._grid_for(board, _TILE_SIZE)
        self._boards = [board]
        self._moves: list[Move] = []
        self._show("Choose two equal tiles.")

    @property
    def board(self) -> Board:
        """The position now."""
        return self._boards[-1]

    @property
    def moves(self) -> tuple[Move, ...]:
        """The pairs of cells that have been taken, in order."""
        return tuple(self._moves)

    @property
    def selected(self) -> Cell | None:
        """The cell that was clicked first and waits for its partner, or None."""
        return self._selected

    def _act(self, action: str, value: str) -> None:
        if action == "pick":
            self._pick(divmod(int(value), self.board.width))
        elif action == "undo" and self._moves:
            self._moves.pop()
            self._boards.pop()
            self._show("The last move is taken back.")
        elif action == "hint" and (move := self._ask(lianliankan.hint)):
            a, b = move
            link = draw_link(self._grid, self._outline(a, b))
            self._show(f"Try {a} with {b}.", tag("g", link, data_watch="hint"))
        elif action in ("hint", "status"):
            status = self._ask(lianliankan.status)
            can_undo = self._moves and status in ("stuck", "lost")
            self._show(f"{_VERDICTS[status]} {_UNDO}" if can_undo else _VERDICTS[status])

    def _ask(self, question: Callable[..., Any]) -> Any:
        return question(self.board, rules=self._rules, time_limit=_SECONDS)

    def _pick(self, cell: Cell) -> None:
        first = self._selected
        if first == cell or self.board[cell] <= 0:
            self._show("Choose two equal tiles.")
        elif first is None:
            self._show(f"{cell} is chosen; now its partner.", selected=cell)
        elif self._outline(first, cell):
            self._take(first, cell)
        else:
            self._show(f"{self._why_not(first, cell)}. Now {cell} is chosen.", selected=cell)

    def _why_not(self, a: Cell, b: Cell) -> str:
        if self.board[a] != self.board[b]:
            return f"{a} and {b} are different tiles"
        turns = self._rules.max_turns
        limit = "" if turns is None else f" with at most {counted(turns, 'turn')}"
        return f"{a} and {b} are equal, but every path{limit} is blocked"

    def _take(self, a: Cell, b: Cell) -> None:
        link = self._outline(a, b)
        self._boards.append(lianliankan.play(self.board, a, b, rules=self._rules))
        self._moves.append((a, b))
        left = tile_count(self.board)
        if left == 0:
            words = _VERDICTS["cleared"]
        elif lianliankan.moves(self.board, rules=self._rules):
            words = f"{counted(left, 'tile')} left."
        else:
            words = f"{counted(left, 'tile')} left, and no move. {_UNDO}"
        # Where tiles slide, the link would run between other tiles: `_last_move` shows it instead.
        self._show(words, "" if self._rules.gravity else draw_link(self._grid, link, rings=False))

    def _outline(self, a: Cell, b: Cell, board: Board | None = None) -> Sequence[Cell]:
        path = lianliankan.find_path(board or self.board, a, b, rules=self._rules)
        return outline(path) if path else ()

    def _grid_for(self, board: Board, tile_size: int) -> Grid:
        ring_road = [(-1, -1), (board.height, board.width)] if self._rules.outside else []
        return Grid(board.height, board.width, ring_road, tile_size)

    def _show(self, message: str, overlay: str = "", selected: Cell | None = None) -> None:
        board, grid = self.board, self._grid
        self.message, self._selected = message, selected
        slope = slope_of(board, self._rules)
        content = grid.ground() + grid.pieces(flat(board), board.labels, slope) + overlay
        if selected:
            content += ring(grid, selected)
        self._picture = picture(grid.width, grid.height, content, "The board")

        controls = row(
            button("hint", "Hint"), button("undo", "Undo"), button("status", "Can it still be won?")
        )
        tiles = sorted(cell for cells in board.tiles().values() for cell in cells)
        buttons = "".join(map(self._tile_button, tiles))
        drawn = f'<div class="board">{self._picture}{buttons}</div>'
        html = f'{controls}<div class="scrolls">{drawn}</div>'
        if slope:
            html += f"<p>{slope.words}</p>{self._last_move()}"
        self._html = html

    def _last_move(self) -> str:
        """The link, on the board as it was before the tiles slid."""
        if not self._moves:
            return ""
        before = self._boards[-2]
        grid = self._grid_for(before, _SMALL_TILE_SIZE)
        link = draw_link(grid, self._outline(*self._moves[-1], before))
        content = grid.ground() + grid.pieces(flat(before), before.labels) + link
        drawn = picture(grid.width, grid.height, content, "The last move")
        return f'<p>The last move, before the tiles slid:</p><div class="scrolls">{drawn}</div>'

    def _tile_button(self, cell: Cell) -> str:
        grid = self._grid
        x, y = grid.centre(cell)
        left, top = x - grid.size / 2, y - grid.size / 2
        style = f"left:{left}px;top:{top}px;width:{grid.size}px;height:{grid.size}px"
        label = f"{name_of(self.board, self.board[cell])} at row {cell[0]}, column {cell[1]}"
        pressed = str(cell == self._selected).lower()
        number = cell[0] * self.board.width + cell[1]
        return button("pick", label, number, " ", style=style, aria_pressed=pressed)
