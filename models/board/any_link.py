"""A link between two unknown cells of an unknown position."""

from collections.abc import Mapping

from ortools.sat.python.cp_model import CpModel, IntVar, LinearExpr

from meldpath.core.board import Cell
from meldpath.core.board_rules import Rules
from meldpath.models.board.names import flags, name

Flags = Mapping[Cell, IntVar]


class AnyLink:
    """The path of move s, as lines that join a cell to its neighbour to the `east` or `south`."""

    def __init__(self, cp: CpModel, s: int, end: Flags, full: Flags, rules: Rules) -> None:
        self.cp, self.s, self.end, self.full, self.rules = cp, s, end, full, rules
        cells = end.keys()
        self.east = flags(cp, "east", s, [(r, c) for r, c in cells if (r, c + 1) in cells])
        self.south = flags(cp, "south", s, [(r, c) for r, c in cells if (r + 1, c) in cells])
        self.through = flags(cp, "through", s, cells)
        self.add_degrees()
        self.add_empty_cells()
        if rules.max_turns is not None:
            self.add_turn_limit(rules.max_turns)

    def across(self, cell: Cell) -> LinearExpr | int:
        row, col = cell
        return self.east.get((row, col - 1), 0) + self.east.get(cell, 0)

    def down(self, cell: Cell) -> LinearExpr | int:
        row, col = cell
        return self.south.get((row - 1, col), 0) + self.south.get(cell, 0)

    def add_degrees(self) -> None:
        """One line meets each end, and two or none any other cell. So lines join the two ends."""
        for cell, through in self.through.items():
            degree = self.across(cell) + self.down(cell) == self.end[cell] + 2 * through
            self.cp.add(degree).with_name(name("degree", self.s, cell))

    def add_empty_cells(self) -> None:
        for cell, through in self.through.items():
            empty = self.cp.add_implication(through, ~self.full[cell])
            empty.with_name(name("empty", self.s, cell))

    def add_turn_limit(self, most: int) -> None:
        """Where the path does not turn, both of its lines go across, or neither does."""
        turn = flags(self.cp, "turn", self.s, self.through)
        for cell, through in self.through.items():
            straight = self.cp.add(self.across(cell) != 1).with_name(name("straight", self.s, cell))
            straight.only_enforce_if(through, ~turn[cell])
        self.cp.add(sum(turn.values()) <= most).with_name(name("max_turns", self.s))
