"""Clearing a board as pairing and ordering. docs/clearing.md states the mathematics."""

from typing import Any

from ortools.sat.python import cp_model
from ortools.sat.python.cp_model import CHOOSE_LOWEST_MIN, SELECT_MIN_VALUE, CpModel, IntVar

from meldpath.core.arguments import Deadline
from meldpath.core.board import BoardLike, Cell, as_board
from meldpath.core.board_results import Clearing
from meldpath.core.board_rules import CLASSIC, Rules, board_rules
from meldpath.core.rule_fields import require_honoured
from meldpath.models.board.routes import routes
from meldpath.models.cpsat.display import Displayed
from meldpath.models.cpsat.solve import solve

# Follow the model's strategy, and skip the preparation, which costs more here than it saves.
PARAMETERS: dict[str, Any] = {
    "search_branching": cp_model.FIXED_SEARCH,
    "cp_model_presolve": False,
    "cp_model_probing_level": 0,
    "linearization_level": 0,
    "symmetry_level": 0,
}


class ClearingModel(Displayed):
    """Which tiles pair up (`match`), by which way (`route`), and when each goes (`time`).

    `time_limit` bounds the building of the model; `clear` has a limit of its own.

    >>> ClearingModel([[1, 2, 2, 1]]).clear().moves
    (((0, 1), (0, 2)), ((0, 0), (0, 3)))
    """

    honoured = frozenset({"max_turns", "outside"})

    def __init__(
        self, board: BoardLike, *, rules: Rules = CLASSIC, time_limit: float | None = None
    ) -> None:
        self.board, self.rules = as_board(board), board_rules(rules)
        require_honoured(type(self).__name__, rules, self.honoured)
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
        self.order: dict[tuple[Cell, Cell], IntVar] = {}
        self.add_pairing()
        self.add_routing()
        self.add_ordering()
        self.add_strategy()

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
        for pair, ways in self.blockers.items():
            self.deadline.left()
            for route, way in zip(self.route[pair], ways):
                earlier = [self.before(tile, end) for tile in sorted(way) for end in pair]
                self.cp.add_bool_and(earlier).only_enforce_if(route)

    def before(self, s: Cell, t: Cell) -> IntVar:
        """One variable for "s goes before t", shared by all the routes that need it."""
        if (s, t) not in self.order:
            x = self.order[s, t] = self.cp.new_bool_var(name("before", s, t))
            self.cp.add(self.time[s] < self.time[t]).only_enforce_if(x)
            if (t, s) in self.order:  # Implied by the times, but far quicker to see this way.
                self.cp.add_bool_or(~x, ~self.order[t, s])
        return self.order[s, t]

    def add_strategy(self) -> None:
        """Branch as a player would: take a tile that can go soonest, and let it go then."""
        self.cp.add_decision_strategy(list(self.time.values()), CHOOSE_LOWEST_MIN, SELECT_MIN_VALUE)

    def clear(self, *, time_limit: float | None = None) -> Clearing | None:
        found = solve(self.cp, time_limit=time_limit, **PARAMETERS)
        if found is None:
            return None
        moves = [pair for pair, match in self.match.items() if found.value(match)]
        moves.sort(key=lambda move: found.value(self.time[move[0]]))
        return Clearing(tuple(moves), self.board, self.rules)


def name(stem: str, *cells: Cell) -> str:
    return f"{stem}[{';'.join(f'{row},{col}' for row, col in cells)}]"
