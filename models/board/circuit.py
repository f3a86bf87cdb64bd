"""A Lianliankan link as a circuit in CP-SAT."""

from __future__ import annotations

from ortools.sat.python.cp_model import CpModel, IntVar, LinearExprT

from meldpath.core.board import BoardLike, Cell, as_board, cell_on
from meldpath.core.board_cells import EMPTY
from meldpath.core.board_results import Path
from meldpath.core.board_rules import CLASSIC, Rules, board_rules
from meldpath.core.errors import InputError
from meldpath.core.rule_fields import require_honoured
from meldpath.lab.display import Displayed
from meldpath.lab.solve import solve
from meldpath.models.board.cells import DIRECTIONS, ground
from meldpath.models.board.names import name

MAX_CELLS = 10_000


class CircuitModel(Displayed):
    """The steps that a path takes (`step`), the cells that it leaves out (`skip`), and its `turn`s.

    Parameters
    ----------
    board : Board, or its rows or text
    a, b : (row, col)
    rules : lianliankan.Rules

    Examples
    --------
    >>> CircuitModel([[1, 2, 1], [0, 0, 0]], (0, 0), (0, 2)).find_path()
    <Path (0, 0) -> (1, 0) -> (1, 2) -> (0, 2): turns=2, steps=4>
    """

    honoured = frozenset({"max_turns", "outside", "gravity"})  # Gravity changes no link.

    def __init__(self, board: BoardLike, a: Cell, b: Cell, *, rules: Rules = CLASSIC) -> None:
        self.board, self.rules = as_board(board), board_rules(rules)
        require_honoured(type(self).__name__, rules, self.honoured)
        self.a, self.b = cell_on(self.board, a), cell_on(self.board, b)
        if self.board.height * self.board.width > MAX_CELLS:
            raise InputError(f"a circuit takes {MAX_CELLS:,} cells at most; use the native backend")
        kinds = ground(self.board, rules)
        self.empty = [c for c in kinds if kinds[c] == EMPTY and c not in (self.a, self.b)]

        cp = self.cp = CpModel()
        self.step: dict[tuple[Cell, Cell], IntVar] = {}
        can_enter = {*self.empty, self.b}
        for here in [self.a, *self.empty]:
            for down, right in DIRECTIONS:
                there = here[0] + down, here[1] + right
                if there in can_enter:
                    self.step[here, there] = cp.new_bool_var(name("step", here, there))
        self.skip = {cell: cp.new_bool_var(name("skip", cell)) for cell in self.empty}
        self.turn = {cell: cp.new_bool_var(name("turn", cell)) for cell in self.empty}
        self.add_equal_tiles()
        self.add_circuit()
        self.add_turns()
        self.add_turn_limit()
        self.add_objective()

    def add_equal_tiles(self) -> None:
        """This is known before any search, so it adds a constraint only to say no."""
        kind = self.board[self.a]
        if self.a == self.b or kind <= 0 or self.board[self.b] != kind:
            self.cp.add_bool_or([]).with_name("two_equal_tiles")

    def add_circuit(self) -> None:
        """A way back from b to a closes the path into one circuit. A cell off it loops alone."""
        node = {cell: i for i, cell in enumerate([*self.empty, self.a, self.b])}
        steps = [(node[here], node[there], x) for (here, there), x in self.step.items()]
        loops = [(node[cell], node[cell], x) for cell, x in self.skip.items()]
        way_back = node[self.b], node[self.a], self.cp.new_int_var(1, 1, "way_back")
        self.cp.add_circuit([*steps, *loops, way_back]).with_name("path")

    def add_turns(self) -> None:
        """A path turns in a cell just when one of its two steps there is along the row."""
        for cell, turn in self.turn.items():
            along = self.steps_along_row(cell)
            self.cp.add(along == 1).only_enforce_if(turn).with_name(name("turning", cell))
            self.cp.add(along != 1).only_enforce_if(~turn).with_name(name("not_turning", cell))

    def steps_along_row(self, cell: Cell) -> LinearExprT:
        """How many of the steps into and out of a cell lie along its row."""
        row, col = cell
        sides = (row, col - 1), (row, col + 1)
        steps_in = sum(self.step.get((side, cell), 0) for side in sides)
        steps_out = sum(self.step.get((cell, side), 0) for side in sides)
        return steps_in + steps_out

    def add_turn_limit(self) -> None:
        """The path turns no more often than the rules allow."""
        if self.rules.max_turns is not None:
            self.cp.add(sum(self.turn.values()) <= self.rules.max_turns).with_name("max_turns")

    def add_objective(self) -> None:
        """The fewest turns, and then the fewest steps: one turn outweighs the longest path."""
        turn_weight = len(self.empty) + 1
        self.cp.minimize(turn_weight * sum(self.turn.values()) + sum(self.step.values()))

    def find_path(self, *, time_limit: float | None = None) -> Path | None:
        """The best link, or None if there is none."""
        best = solve(self.cp, time_limit=time_limit)
        if best is None:
            return None
        following = {here: there for (here, there), x in self.step.items() if best.value(x)}
        cells = [self.a]
        while cells[-1] != self.b:
            cells.append(following[cells[-1]])
        return Path(tuple(cells), self.board, self.rules)
