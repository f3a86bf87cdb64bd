"""A Lianliankan link as a shortest path. docs/link-model.md states the mathematics."""

from collections.abc import Iterator, Sequence
from itertools import product
from typing import Any

import networkx as nx

from meldpath.core.board import BoardLike, Cell, as_board, cell_on, flat
from meldpath.core.board_cells import EMPTY, WALL
from meldpath.core.board_results import Path
from meldpath.core.board_rules import CLASSIC, Rules, board_rules
from meldpath.core.pictured import Pictured
from meldpath.core.rule_fields import require_honoured
from meldpath.models.board.cells import DIRECTIONS
from meldpath.models.board.layers import State, reachable, within_limit


class LinkGraph(Pictured):
    """The states (cell, direction, turns) of a path from `a`, with an edge for each step.

    Paths end on `b` or, without one, on any tile equal to `a`. `full=True` adds the states that
    no path from `a` reaches.

    >>> link = LinkGraph([[1, 0], [2, 1]], (0, 0), (1, 1))
    >>> nx.shortest_path(link.graph, link.source, link.target, weight="weight")
    ['source', ((0, 1), (0, 1), 0), ((1, 1), (1, 0), 1), 'target']
    """

    source, target = "source", "target"
    honoured = frozenset({"max_turns", "outside", "gravity"})  # Gravity changes no link.

    def __init__(
        self,
        board: BoardLike,
        a: Cell,
        b: Cell | None = None,
        *,
        rules: Rules = CLASSIC,
        full: bool = False,
    ) -> None:
        self.board, self.rules = as_board(board), board_rules(rules)
        require_honoured(type(self).__name__, rules, self.honoured)
        self.a = cell_on(self.board, a)
        self.b = None if b is None else cell_on(self.board, b)
        self.cells = flat(self.board)
        self.kind = self.board[self.a]
        # One turn outweighs any number of steps, so the lightest path has the fewest turns.
        self.turn_weight = (self.board.height + 2) * (self.board.width + 2)

        states = within_limit(reachable(self.first_steps(), self.next_steps))
        if full:
            highest = max((turns for _, _, turns in states), default=0)
            states = within_limit(self.all_states(highest))
        self.graph: nx.DiGraph[Any] = nx.DiGraph(name="LinkGraph")
        self.graph.add_nodes_from([self.source, self.target, *states])
        self.graph.add_edges_from(((self.source, s) for s in self.first_steps()), weight=1)
        for state in states:
            self.add_edges(state)

    def at(self, cell: Cell) -> int:
        """What a cell holds. Off the board there is the free ring, if any, and then wall."""
        row, col = cell
        height, width = self.board.height, self.board.width
        if 0 <= row < height and 0 <= col < width:
            return self.cells[row * width + col]
        on_ring = -1 <= row <= height and -1 <= col <= width
        return EMPTY if self.rules.outside and on_ring else WALL

    def is_goal(self, cell: Cell) -> bool:
        wanted = self.b is None or cell == self.b
        return wanted and cell != self.a and self.kind > 0 and self.at(cell) == self.kind

    def can_enter(self, cell: Cell) -> bool:
        return self.at(cell) == EMPTY or self.is_goal(cell)

    def first_steps(self) -> list[State]:
        """The first step may go any way, and is not a turn."""
        row, col = self.a
        steps = [((row + down, col + right), (down, right)) for down, right in DIRECTIONS]
        return [(cell, direction, 0) for cell, direction in steps if self.can_enter(cell)]

    def next_steps(self, state: State) -> Iterator[State]:
        """From an empty cell a path goes straight on, or pays a turn to go left or right."""
        (row, col), (down, right), turns = state
        if self.at((row, col)) != EMPTY:
            return
        costs = {(down, right): 0, (right, down): 1, (-right, -down): 1}
        for direction, cost in costs.items():
            cell = row + direction[0], col + direction[1]
            if self.rules.allows(turns + cost) and self.can_enter(cell):
                yield cell, direction, turns + cost

    def add_edges(self, state: State) -> None:
        cell, _, turns = state
        if self.is_goal(cell):
            self.graph.add_edge(state, self.target, weight=0)
        for after in self.next_steps(state):
            if after in self.graph:
                _, _, turns_after = after
                weight = 1 + self.turn_weight * (turns_after - turns)
                self.graph.add_edge(state, after, weight=weight)

    def all_states(self, highest_reached: int) -> Iterator[State]:
        top = highest_reached if self.rules.max_turns is None else self.rules.max_turns
        cells = product(range(-1, self.board.height + 1), range(-1, self.board.width + 1))
        for cell in filter(self.can_enter, cells):
            for direction in DIRECTIONS:
                for turns in range(top + 1):
                    yield cell, direction, turns

    def decode(self, nodes: Sequence[Any]) -> Path:
        """The Path for a list of nodes from the source to the target."""
        entered = [cell for cell, _, _ in nodes[1:-1]]
        return Path((self.a, *entered), self.board, self.rules)

    def find_path(self) -> Path | None:
        try:
            return self.decode(nx.shortest_path(self.graph, self.source, self.target, "weight"))
        except nx.NetworkXNoPath:
            return None

    def mates(self) -> list[Cell]:
        """Every tile that `a` links to."""
        reached = nx.single_source_shortest_path_length(self.graph, self.source)
        ends = [state for state in self.graph.predecessors(self.target) if state in reached]
        return sorted({cell for cell, _, _ in ends})

    def __getstate__(self) -> dict[str, Any]:
        """`cells` is a view of the board's memory, which `deepcopy` and `pickle` cannot take."""
        return vars(self) | {"cells": list(self.cells)}

    def __repr__(self) -> str:
        return f"<LinkGraph of {len(self.graph) - 2:,} states>"

    def _repr_svg_(self) -> str:
        from meldpath.core.graph_picture import draw_link_graph

        return draw_link_graph(self.graph, self.board, self.source, self.target)
