"""Clearing a board as pairing and ordering."""

from __future__ import annotations

from contextlib import suppress
from functools import reduce
from typing import Any

from ortools.sat.python import cp_model
from ortools.sat.python.cp_model import CpModel, CpSolver, IntVar, LinearExprT

from meldpath.core.arguments import Deadline
from meldpath.core.board import BoardLike, Cell, Move, as_board
from meldpath.core.board_results import Clearing
from meldpath.core.board_rules import CLASSIC, Rules, board_rules
from meldpath.core.errors import SolveTimeout
from meldpath.core.rule_fields import require_honoured
from meldpath.lab.display import Displayed
from meldpath.lab.solve import solve
from meldpath.models.board.names import name
from meldpath.models.board.routes import Blockers, lines, routes

Rounds = tuple[tuple[Move, ...], ...]

PARAMETERS: dict[str, Any] = {
    # Follow the model's strategy, but with some chance in it, and start again often.
    "search_branching": cp_model.FIXED_SEARCH,
    "randomize_search": True,
    "search_random_variable_pool_size": 4,
    "default_restart_algorithms": "LUBY_RESTART",
    "restart_period": 10,
    # Skip the analysis of the model, which costs more here than it saves.
    "cp_model_presolve": False,
    "cp_model_probing_level": 0,
    "linearization_level": 0,
    "symmetry_level": 0,
    "use_sat_inprocessing": False,
    "auto_detect_greater_than_at_least_one_of": False,
    "transitive_precedences_work_limit": 0,
    # These are quicker on long chains of inequalities between two times.
    "new_linear_propagation": False,
    "use_new_integer_conflict_resolution": True,
}
# The strategy is good at finding a clearing, but CP-SAT's own search is better at refuting one.
FIRST_TRY = PARAMETERS | {
    "search_branching": cp_model.AUTOMATIC_SEARCH,
    "max_deterministic_time": 0.1,
}
SHORT_GAME = 24  # Rounds. That is enough for most deals of 8x18.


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
        self.latest = (len(tiles) + 1) // 2  # Time enough to take one pair at a time.
        self.time = {t: cp.new_int_var(1, self.latest, name("time", t)) for t in tiles}
        self.match = {pair: cp.new_bool_var(name("match", *pair)) for pair in self.blockers}
        self.route = {
            pair: [cp.new_bool_var(name(f"route{k}", *pair)) for k in range(len(ways))]
            for pair, ways in self.blockers.items()
        }
        self.maxima: dict[tuple[int, ...], IntVar] = {}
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
        self.add_other_two()

    def add_other_two(self) -> None:
        """Redundant: of a kind with four tiles, two match just when the other two do."""
        fours = [tiles for tiles in self.board.tiles().values() if len(tiles) == 4]
        for a, b, c, d in fours:
            for pair, rest in ((a, b), (c, d)), ((a, c), (b, d)), ((a, d), (b, c)):
                if pair in self.match and rest in self.match:
                    alike = self.match[pair] == self.match[rest]
                    self.cp.add(alike).with_name(name("other_two", *pair))

    def add_routing(self) -> None:
        """A pair takes one route, or else does not match."""
        for pair, match in self.match.items():
            self.cp.add_exactly_one(*self.route[pair], ~match).with_name(name("one_route", *pair))

    def add_ordering(self) -> None:
        """Every tile on that route goes earlier."""
        for (a, b), ways in self.blockers.items():
            self.deadline.left()
            for route, way in zip(self.route[a, b], ways):
                earlier = self.cp.add(self.gone(way) < self.time[a]).with_name(name("open", a, b))
                earlier.only_enforce_if(route)
        self.add_waiting()

    def add_waiting(self) -> None:
        """Redundant: a tile waits until some route opens, to a partner that it may still have.

        The ordering says nothing until a route is chosen. This bounds each time from the start.
        """
        cp, latest = self.cp, self.latest
        # No tile waits past the last time, even if a subclass lets it go without a partner.
        options: dict[Cell, list[LinearExprT]] = {tile: [latest - 1] for tile in self.time}
        for pair, ways in self.blockers.items():
            self.deadline.left()
            match, opens = self.match[pair], cp.new_int_var(0, latest, name("opens", *pair))
            cp.add_min_equality(opens, map(self.gone, ways)).with_name(name("first_route", *pair))
            for tile in pair:
                after = cp.add(opens < self.time[tile]).with_name(name("after", *pair, tile))
                after.only_enforce_if(match)
                options[tile].append(opens + latest * (1 - match))  # Too late, if ruled out.
        for tile, time in self.time.items():
            wait = cp.new_int_var(0, latest, name("wait", tile))
            cp.add_min_equality(wait, options[tile]).with_name(name("first_partner", tile))
            cp.add(wait < time).with_name(name("waits", tile))

    def gone(self, blockers: Blockers) -> IntVar | int:
        """When the last blocker goes. It is built tile by tile, so that routes share the parts."""
        parts = [reduce(self.last_of, [self.time[t] for t in line]) for line in lines(blockers)]
        return self.last_of(*parts) if parts else 0

    def last_of(self, *times: IntVar) -> IntVar:
        """A variable for the greatest of these times, which is made only once."""
        if len(times) == 1:
            return times[0]
        key = tuple(time.index for time in times)
        if key not in self.maxima:
            number = len(self.maxima)
            self.maxima[key] = self.cp.new_int_var(1, self.latest, name("last", number))
            self.cp.add_max_equality(self.maxima[key], times).with_name(name("last_of", number))
        return self.maxima[key]

    def before(self, s: Cell, t: Cell) -> IntVar:
        """A Boolean that makes s go before t, for constraints of your own."""
        if (s, t) not in self.order:
            self.order[s, t] = self.cp.new_bool_var(name("before", s, t))
            earlier = self.cp.add(self.time[s] < self.time[t]).with_name(name("earlier", s, t))
            earlier.only_enforce_if(self.order[s, t])
        return self.order[s, t]

    def add_strategy(self) -> None:
        """Try a short game first. Like a careful player, finish the kind that can end soonest."""
        cp = self.cp
        long_game = cp.new_bool_var("long_game")
        ends = []
        for kind, tiles in self.board.tiles().items():
            end = self.last_of(*(self.time[t] for t in tiles))
            cp.add(end <= SHORT_GAME).with_name(name("short", kind)).only_enforce_if(~long_game)
            ends.append(end)
        for choices in [long_game], ends, list(self.time.values()):
            cp.add_decision_strategy(choices, cp_model.CHOOSE_LOWEST_MIN, cp_model.SELECT_MIN_VALUE)

    def clear(self, *, time_limit: float | None = None) -> Clearing | None:
        """Moves that clear the board, or None if none do."""
        found = self._solution(Deadline(time_limit))
        if found is None:
            return None
        moves = [pair for pair, match in self.match.items() if found.value(match)]
        moves.sort(key=lambda move: found.value(self.time[move[0]]))
        return Clearing(tuple(moves), self.board, self.rules)

    def _solution(self, deadline: Deadline) -> CpSolver | None:
        if self.latest <= SHORT_GAME:  # On a larger board the first try would double the time.
            with suppress(SolveTimeout):
                return solve(self.cp, time_limit=deadline.left(), **FIRST_TRY)
        return solve(self.cp, time_limit=deadline.left(), **PARAMETERS)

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
