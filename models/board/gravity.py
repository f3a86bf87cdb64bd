"""Clearing with sliding tiles, as planning."""

from __future__ import annotations

from itertools import pairwise
from typing import Any

from ortools.sat.python.cp_model import CHOOSE_FIRST, FIXED_SEARCH, SELECT_MAX_VALUE, CpModel

from meldpath.core.arguments import Deadline
from meldpath.core.board import Board, BoardLike, Cell, as_board
from meldpath.core.board_results import Clearing
from meldpath.core.board_rules import Rules, board_rules
from meldpath.core.errors import InputError
from meldpath.core.rule_fields import require_honoured
from meldpath.core.sliding import lanes
from meldpath.lab.display import Displayed
from meldpath.lab.solve import solve
from meldpath.models.board.any_link import AnyLink
from meldpath.models.board.cells import ground
from meldpath.models.board.names import flags, name

FALLING = Rules(gravity="down")
MAX_CONSTRAINTS = 300_000
# Follow the model's strategy, and skip the preparation, which costs more here than it saves.
PARAMETERS: dict[str, Any] = {
    "search_branching": FIXED_SEARCH,
    "cp_model_presolve": False,
    "cp_model_probing_level": 0,
    "linearization_level": 0,
    "symmetry_level": 0,
}


class GravityModel(Displayed):
    """Before move s, which tiles are `left` and which cells are `full`; and which two tiles the
    move `take`s, from which two cells, its `end`s. A tile is named by the cell that it starts in.

    Parameters
    ----------
    board : Board, or its rows or text
    rules : lianliankan.Rules
    time_limit : float, optional
        Seconds for building the model. Each question has a limit of its own.

    Examples
    --------
    >>> GravityModel([[1, -1, 1], [2, 0, 2]], rules=Rules(gravity="down", max_turns=0)).clear()
    <Clearing [((1, 0), (1, 2)), ((1, 0), (1, 2))]>
    """

    honoured = frozenset({"max_turns", "outside", "gravity"})

    def __init__(
        self, board: BoardLike, *, rules: Rules = FALLING, time_limit: float | None = None
    ) -> None:
        self.board, self.rules = as_board(board), board_rules(rules)
        require_honoured(type(self).__name__, rules, self.honoured)
        deadline = Deadline(time_limit)
        self.tiles_of = self.board.tiles()
        self.tiles = sorted(tile for tiles in self.tiles_of.values() for tile in tiles)
        check_size(self.board, len(self.tiles))
        self.moves = range((len(self.tiles) + 1) // 2)
        self.lanes = lanes(self.board, rules)
        self.cells = list(ground(self.board, rules))

        cp = self.cp = CpModel()
        self.left = [flags(cp, "left", s, self.tiles) for s in range(len(self.moves) + 1)]
        self.take = [flags(cp, "take", s, self.tiles) for s in self.moves]
        self.kind = [flags(cp, "kind", s, self.tiles_of) for s in self.moves]
        self.full = [flags(cp, "full", s, self.cells) for s in self.moves]
        self.end = [flags(cp, "end", s, self.cells) for s in self.moves]
        self.add_start_and_goal()
        for s in self.moves:
            deadline.left()
            self.add_move(s)
            for lane in self.lanes_before(s):
                self.add_sliding(s, lane)
                self.add_ends(s, lane)
            self.add_link(s)
        self.add_strategy()

    def add_start_and_goal(self) -> None:
        """At first every tile is left, and at last none. So each kind has its share of moves."""
        self.cp.add_bool_and(self.left[0].values()).with_name("start")
        self.cp.add_bool_and(~x for x in self.left[-1].values()).with_name("goal")
        for kind, tiles in self.tiles_of.items():
            moves = sum(chosen[kind] for chosen in self.kind)
            self.cp.add(2 * moves == len(tiles)).with_name(name("share", kind))

    def add_move(self, s: int) -> None:
        """A move takes two tiles of one kind. Those go, and the rest stay."""
        self.cp.add_exactly_one(self.kind[s].values()).with_name(name("one_kind", s))
        for kind, tiles in self.tiles_of.items():
            taken = sum(self.take[s][t] for t in tiles)
            self.cp.add(taken == 2 * self.kind[s][kind]).with_name(name("two_tiles", s, kind))
        for t in self.tiles:
            stays = self.left[s][t] - self.take[s][t]
            self.cp.add(self.left[s + 1][t] == stays).with_name(name("stays", s, t))

    def add_sliding(self, s: int, lane: list[Cell]) -> None:
        """The tiles that are left fill a lane from its first cell."""
        left, full = self.left[s], self.full[s]
        filled = sum(full[cell] for cell in lane) == sum(left.get(t, 0) for t in lane)
        self.cp.add(filled).with_name(name("filled", s, lane[0]))
        for ahead, cell in pairwise(lane):
            self.cp.add_implication(full[cell], full[ahead]).with_name(name("rests", s, cell))

    def add_ends(self, s: int, lane: list[Cell]) -> None:
        """The ends are where the taken tiles stand. A tile's place is the number left ahead."""
        left, take, end = self.left[s], self.take[s], self.end[s]
        tiles = [cell for cell in lane if cell in take]
        as_many = sum(end[cell] for cell in lane) == sum(take[t] for t in tiles)
        self.cp.add(as_many).with_name(name("ends", s, lane[0]))
        for i, t in enumerate(tiles):
            place = self.cp.new_int_var(0, i, name("place", s, t))
            self.cp.add(place == sum(left[u] for u in tiles[:i])).with_name(name("ahead", s, t))
            for j, cell in enumerate(lane[: i + 1]):
                elsewhere = self.cp.add(place != j).with_name(name("stands", s, t, cell))
                elsewhere.only_enforce_if(take[t], ~end[cell])

    def lanes_before(self, s: int) -> list[list[Cell]]:
        """A cell that does not slide is a lane by itself. None slides before the first move."""
        sliding = self.lanes if s > 0 else []
        still = set(self.cells).difference(*sliding)
        return sliding + [[cell] for cell in sorted(still)]

    def add_link(self, s: int) -> None:
        """A path through cells that are not full joins the two ends."""
        AnyLink(self.cp, s, self.end[s], self.full[s], self.rules)

    def add_strategy(self) -> None:
        """Branch as a player would: choose the first move, then the second, and so on."""
        choices = [x for take in self.take for x in take.values()]
        self.cp.add_decision_strategy(choices, CHOOSE_FIRST, SELECT_MAX_VALUE)

    def clear(self, *, time_limit: float | None = None) -> Clearing | None:
        """Moves that clear the board, or None if none do."""
        found = solve(self.cp, time_limit=time_limit, **PARAMETERS)
        if found is None:
            return None
        moves = []
        for end in self.end:
            a, b = (cell for cell, x in end.items() if found.value(x))
            moves.append((a, b))
        return Clearing(tuple(moves), self.board, self.rules)


def check_size(board: Board, tiles: int) -> None:
    """Each move has about five constraints for a cell, and half a lane of them for a tile."""
    per_move = 5 * board.height * board.width + tiles * max(board.height, board.width) // 2
    if max(1, tiles // 2) * per_move > MAX_CONSTRAINTS:
        raise InputError(
            f"the gravity model would pass {MAX_CONSTRAINTS:,} constraints; use the native backend"
        )
