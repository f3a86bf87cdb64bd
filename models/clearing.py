"""Clearing a board as pairing and ordering. docs/clearing.md states the mathematics."""

from ortools.sat.python.cp_model import CpModel, IntVar

from meldpath.core.arguments import Deadline
from meldpath.core.board import BoardLike, Cell, as_board
from meldpath.core.board_results import Clearing
from meldpath.core.board_rules import CLASSIC, Rules, board_rules
from meldpath.core.errors import InputError
from meldpath.models.cpsat import solve
from meldpath.models.display import Displayed
from meldpath.models.routes import routes


class ClearingModel(Displayed):
    """Which tiles pair up (`match`), by which way (`route`), and when each goes (`time`).

    `time_limit` bounds the building of the model; `clear` has a limit of its own.

    >>> ClearingModel([[1, 2, 2, 1]]).clear().moves
    (((0, 1), (0, 2)), ((0, 0), (0, 3)))
    """

    def __init__(
        self, board: BoardLike, *, rules: Rules = CLASSIC, time_limit: float | None = None
    ) -> None:
        self.board, self.rules = as_board(board), board_rules(rules)
        if rules.gravity:
            raise InputError("the clearing model has no gravity; use the native or dfs backend")
        self.deadline = Deadline(time_limit)
        self.blockers = routes(self.board, rules, self.deadline)
        tiles = sorted(cell for cells in self.board.tiles().values() for cell in cells)

        cp = self.cp = CpModel()
        self.time = {t: cp.new_int_var(1, (len(tiles) + 1) // 2, name("time", t)) for t in tiles}
        self.match = {pair: cp.new_bool_var(name("match", *pair)) for pair in self.blockers}
        self.route = {
            pair: [cp.new_bool_var(name(f"route{k}", *pair)) for k in range(len(ways))]
            for pair, ways in self.blockers.items()
        }
        self.add_pairing()
        self.add_routing()
        self.add_ordering()

    def add_pairing(self) -> None:
        """Each tile has one partner, and they go together."""
        options: dict[Cell, list[IntVar]] = {tile: [] for tile in self.time}
        for (a, b), match in self.match.items():
            options[a].append(match)
            options[b].append(match)
            self.cp.add(self.time[a] == self.time[b]).only_enforce_if(match)
        for matches in options.values():
            self.cp.add_exactly_one(matches)

    def add_routing(self) -> None:
        """A pair that matches takes one route."""
        for pair, match in self.match.items():
            self.cp.add(sum(self.route[pair]) == match)

    def add_ordering(self) -> None:
        """Every tile on that route goes earlier."""
        for (a, b), ways in self.blockers.items():
            self.deadline.left()
            for tile in sorted(set().union(*ways)):
                crosses = self.cp.new_bool_var(name("crosses", a, b, tile))
                through = [x for x, way in zip(self.route[a, b], ways) if tile in way]
                self.cp.add(sum(through) == crosses)
                self.cp.add(self.time[tile] < self.time[a]).only_enforce_if(crosses)

    def clear(self, *, time_limit: float | None = None, **kw) -> Clearing | None:
        found = solve(self.cp, time_limit=time_limit, **kw)
        if found is None:
            return None
        moves = [pair for pair, match in self.match.items() if found.value(match)]
        moves.sort(key=lambda move: found.value(self.time[move[0]]))
        return Clearing(tuple(moves), self.board, self.rules)


def name(stem: str, *cells: Cell) -> str:
    return f"{stem}[{';'.join(f'{row},{col}' for row, col in cells)}]"
