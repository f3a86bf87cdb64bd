"""A widget in which to play a board."""

from collections.abc import Sequence

from meldpath import lianliankan
from meldpath.classroom.panel import Panel, button, row
from meldpath.core.board import Board, BoardLike, Cell, Move, as_board, flat, name_of
from meldpath.core.board_results import outline
from meldpath.core.board_rules import CLASSIC, Rules, board_rules
from meldpath.core.errors import InputError, counted
from meldpath.drawing.boards import draw_link, ring
from meldpath.drawing.grid import MOST_COLUMNS, MOST_ROWS, Grid
from meldpath.drawing.svg import picture

_SECONDS = 5
_VERDICTS = {
    "cleared": "The board is cleared.",
    "winnable": "Yes: the board can still be won.",
    "stuck": "No: no move is left.",
    "lost": "No: moves are left, but the game is already lost.",
}


class BoardGame(Panel):
    """Click two tiles to take them. `.board` is the position, `.moves` the moves so far, and
    `.selected` the cell that was clicked first, or None.
    """

    def __init__(self, board: BoardLike | None = None, *, rules: Rules = CLASSIC) -> None:
        super().__init__()
        self._rules = board_rules(rules)
        board = lianliankan.deal(4, 6, rules=rules) if board is None else as_board(board)
        if board.height > MOST_ROWS - 2 or board.width > MOST_COLUMNS - 2:
            raise InputError(f"a board to play can be at most {MOST_ROWS - 2}x{MOST_COLUMNS - 2}")
        around = [(-1, -1), (board.height, board.width)] if rules.outside else []
        self._grid = Grid(board.height, board.width, around, 42)
        self._boards = [board]
        self._moves: list[Move] = []
        self._show("Choose two equal tiles.")

    @property
    def board(self) -> Board:
        return self._boards[-1]

    @property
    def moves(self) -> tuple[Move, ...]:
        return tuple(self._moves)

    @property
    def selected(self) -> Cell | None:
        return self._selected

    def _act(self, action: str, value: str) -> None:
        if action == "pick":
            self._pick(divmod(int(value), self.board.width))
        elif action == "undo" and self._moves:
            del self._moves[-1], self._boards[-1]
            self._show("The last move is taken back.")
        elif action == "hint" and (
            move := lianliankan.hint(self.board, rules=self._rules, time_limit=_SECONDS)
        ):
            self._show(
                f"Try {move[0]} with {move[1]}.", draw_link(self._grid, self._outline(*move))
            )
        elif action in ("hint", "status"):
            self._show(
                _VERDICTS[lianliankan.status(self.board, rules=self._rules, time_limit=_SECONDS)]
            )

    def _pick(self, cell: Cell) -> None:
        first = self._selected
        if first == cell or self.board[cell] <= 0:
            self._show("Choose two equal tiles.")
        elif first is None:
            self._show(f"{cell} is chosen; now its partner.", selected=cell)
        elif points := self._outline(first, cell):
            self._boards.append(lianliankan.play(self.board, first, cell, rules=self._rules))
            self._moves.append((first, cell))
            left = sum(map(len, self.board.tiles().values()))
            stuck = not lianliankan.moves(self.board, rules=self._rules)
            words = (
                f"{counted(left, 'tile')} left{', and no move' * stuck}."
                if left
                else _VERDICTS["cleared"]
            )
            self._show(words, draw_link(self._grid, points, rings=False))
        else:
            self._show(f"{first} and {cell} do not link; {cell} is chosen.", selected=cell)

    def _outline(self, a: Cell, b: Cell) -> Sequence[Cell]:
        path = lianliankan.find_path(self.board, a, b, rules=self._rules)
        return outline(path) if path else ()

    def _show(self, message: str, overlay: str = "", selected: Cell | None = None) -> None:
        board, grid = self.board, self._grid
        self.message, self._selected = message, selected
        content = grid.ground() + grid.pieces(flat(board), board.labels) + overlay
        content += ring(grid, selected) if selected else ""
        self._picture = picture(grid.width, grid.height, content, "The board")
        tiles = sorted(cell for cells in board.tiles().values() for cell in cells)
        self._html = (
            row(
                button("hint", "Hint"),
                button("undo", "Undo"),
                button("status", "Can it still be won?"),
            )
            + f'<div class="board">{self._picture}{"".join(map(self._tile_button, tiles))}</div>'
        )

    def _tile_button(self, cell: Cell) -> str:
        grid, (x, y) = self._grid, self._grid.centre(cell)
        box = {
            "left": (x - grid.size / 2) / grid.width,
            "top": (y - grid.size / 2) / grid.height,
            "width": grid.size / grid.width,
            "height": grid.size / grid.height,
        }
        style = ";".join(f"{side}:{share:.2%}" for side, share in box.items())
        label = f"{name_of(self.board, self.board[cell])} at row {cell[0]}, column {cell[1]}"
        pressed = str(cell == self._selected).lower()
        return button(
            "pick",
            label,
            cell[0] * self.board.width + cell[1],
            "",
            style=style,
            aria_pressed=pressed,
        )

    def _still(self) -> str:
        return self._picture
