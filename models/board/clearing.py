"""Clearing a board as pairing and ordering."""

from __future__ import annotations

from typing import Any

from ortools.sat.python import cp_model
from ortools.sat.python.cp_model import CpModel, CpSolver, IntVar

from meldpath.core.arguments import Deadline
from meldpath.core.board import BoardLike, Cell, Move, as_board
from meldpath.core.board_results import Clearing
from meldpath.core.board_rules import CLASSIC, Rules, board_rules
from meldpath.core.rule_fields import require_honoured
from meldpath.lab.display import Displayed
from meldpath.lab.solve import solve
from meldpath.models.board.names import name
from meldpath.models.board.routes import routes

Rounds = tuple[tuple[Move, ...], ...]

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

    Parameters
    ----------
    board : Board, or its rows or text
    rules : lianliankan.Rules
    time_limit : float, optional
        Seconds for building the model. Each question has a limit of its own.

    Examples
    --------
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
        latest = (len(tiles) + 1) // 2
        self.time = {t: cp.new_int_var(1, latest, name("time", t)) for t in tiles}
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
            together = self.cp.add(self.time[a] == self.time[b]).with_name(name("together", a, b))
            together.only_enforce_if(match)
        for tile, matches in options.items():
            self.cp.add_exactly_one(matches).with_name(name("one_partner", tile))

    def add_routing(self) -> None:
        """A pair takes one route, or else does not match."""
        for pair, match in self.match.items():
            self.cp.add_exactly_one(*self.route[pair], ~match).with_name(name("one_route", *pair))

    def add_ordering(self) -> None:
        """Every tile on that route goes earlier."""
        for pair, ways in self.blockers.items():
            self.deadline.left()
            for route, way in zip(self.route[pair], ways):
                earlier = [self.before(tile, end) for tile in sorted(way) for end in pair]
                opened = self.cp.add_bool_and(earlier).with_name(name("open", *pair))
                opened.only_enforce_if(route)

    def before(self, s: Cell, t: Cell) -> IntVar:
        """One variable for "s goes before t", shared by all the routes that need it."""
        if (s, t) not in self.order:
            x = self.cp.new_bool_var(name("before", s, t))
            self.order[s, t] = x
            earlier = self.cp.add(self.time[s] < self.time[t]).with_name(name("earlier", s, t))
            earlier.only_enforce_if(x)
            if (t, s) in self.order:  # Implied by the times, but far quicker to see this way.
                self.cp.add_bool_or(~x, ~self.order[t, s]).with_name(name("not_both", s, t))
        return self.order[s, t]

    def add_strategy(self) -> None:
        """Branch as a player would: take a tile that can go soonest, and let it go then."""
        times = list(self.time.values())
        self.cp.add_decision_strategy(times, cp_model.CHOOSE_LOWEST_MIN, cp_model.SELECT_MIN_VALUE)

    def clear(self, *, time_limit: float | None = None) -> Clearing | None:
        """Moves that clear the board, or None if none do."""
        # CP-SAT's older propagator is the quicker one on many inequalities between two times.
        found = solve(self.cp, time_limit=time_limit, new_linear_propagation=False, **PARAMETERS)
        if found is None:
            return None
        moves = [pair for pair, match in self.match.items() if found.value(match)]
        moves.sort(key=lambda move: found.value(self.time[move[0]]))
        return Clearing(tuple(moves), self.board, self.rules)

    def fewest_rounds(self, *, time_limit: float | None = None) -> Rounds | None:
        """The rounds of a best clearing. The moves of a round are all legal when it starts.

        >>> ClearingModel([[1, 2, 2, 1, 3, 3]]).fewest_rounds()
        ((((0, 1), (0, 2)), ((0, 4), (0, 5))), (((0, 0), (0, 3)),))
        """
        best = solve(self.with_makespan(), time_limit=time_limit, **PARAMETERS)
        return None if best is None else self.rounds(best)

    def with_makespan(self) -> CpModel:
        """A copy of `cp` that minimises the time of the last tile."""
        cp = self.cp.clone()
        makespan = cp.new_int_var(0, len(self.time), "makespan")
        for tile, time in self.time.items():
            cp.add(time <= makespan).with_name(name("in_time", tile))
        cp.minimize(makespan)
        return cp

    def rounds(self, found: CpSolver) -> Rounds:
        """The moves of a solution, such as that of a SolveTimeout, grouped by their time."""
        moves_at: dict[int, list[Move]] = {}
        for (a, b), match in self.match.items():
            if found.value(match):
                moves_at.setdefault(found.value(self.time[a]), []).append((a, b))
        return tuple(tuple(moves_at[time]) for time in sorted(moves_at))
