"""A Lianliankan link as a shortest path. docs/link-model.md states the mathematics."""

from collections.abc import Iterator, Sequence
from itertools import product
from typing import Any

import networkx as nx

from meldpath.core.board import BoardLike, Cell, as_board, cell_on, flat
from meldpath.core.board_results import Path
from meldpath.core.board_rules import CLASSIC, Rules, board_rules
from meldpath.core.rule_fields import require_honoured
from meldpath.models.board.layers import State, reachable, within_limit

DIRECTIONS = (-1, 0), (0, 1), (1, 0), (0, -1)


class LinkGraph:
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
        self.a, self.b = cell_on(self.board, a), None if b is None else cell_on(self.board, b)
        self.cells, self.kind = flat(self.board), self.board[self.a]
        # One turn outweighs any number of steps, so the lightest path has the fewest turns.
        self.turn_weight = (self.board.height + 2) * (self.board.width + 2)

        states = within_limit(reachable(self.first_steps(), self.next_steps))
        if full:
            states = within_limit(self.all_states(max((s[2] for s in states), default=0)))
        self.graph: nx.DiGraph[Any] = nx.DiGraph(name="LinkGraph")
        self.graph.add_nodes_from([self.source, self.target, *states])
        self.graph.add_edges_from(((self.source, s) for s in self.first_steps()), weight=1)
        for state in states:
            self.add_edges(state)

    def at(self, cell: Cell) -> int:
        """What a cell holds. Off the board there is the free ring, if any, and then wall."""
        (row, col), height, width = cell, self.board.height, self.board.width
        if 0 <= row < height and 0 <= col < width:
            return self.cells[row * width + col]
        return 0 if self.rules.outside and -1 <= row <= height and -1 <= col <= width else -1

    def is_goal(self, cell: Cell) -> bool:
        return self.b in (None, cell) and cell != self.a and self.at(cell) == self.kind > 0

    def can_enter(self, cell: Cell) -> bool:
        return self.at(cell) == 0 or self.is_goal(cell)

    def first_steps(self) -> list[State]:
        """The first step may go any way, and is not a turn."""
        steps = [((self.a[0] + d[0], self.a[1] + d[1]), d, 0) for d in DIRECTIONS]
        return [state for state in steps if self.can_enter(state[0])]

    def next_steps(self, state: State) -> Iterator[State]:
        """From an empty cell a path goes straight on, or pays a turn to go left or right."""
        (row, col), (down, right), turns = state
        if self.at((row, col)) == 0:
            for d, cost in (((down, right), 0), ((right, down), 1), ((-right, -down), 1)):
                cell = row + d[0], col + d[1]
                if self.rules.allows(turns + cost) and self.can_enter(cell):
                    yield cell, d, turns + cost

    def add_edges(self, state: State) -> None:
        if self.is_goal(state[0]):
            self.graph.add_edge(state, self.target, weight=0)
        for after in self.next_steps(state):
            if after in self.graph:
                weight = 1 + self.turn_weight * (after[2] - state[2])
                self.graph.add_edge(state, after, weight=weight)

    def all_states(self, highest_reached: int) -> Iterator[State]:
        top = highest_reached if self.rules.max_turns is None else self.rules.max_turns
        cells = product(range(-1, self.board.height + 1), range(-1, self.board.width + 1))
        for cell in filter(self.can_enter, cells):
            yield from ((cell, d, turns) for d in DIRECTIONS for turns in range(top + 1))

    def decode(self, nodes: Sequence[Any]) -> Path:
        """The Path for a list of nodes from the source to the target."""
        return Path((self.a, *(cell for cell, _, _ in nodes[1:-1])), self.board, self.rules)

    def find_path(self) -> Path | None:
        try:
            return self.decode(nx.shortest_path(self.graph, self.source, self.target, "weight"))
        except nx.NetworkXNoPath:
            return None

    def mates(self) -> list[Cell]:
        """Every tile that `a` links to."""
        reached = nx.single_source_shortest_path_length(self.graph, self.source)
        return sorted({s[0] for s in self.graph.predecessors(self.target) if s in reached})

    def __repr__(self) -> str:
        return f"<LinkGraph of {len(self.graph) - 2:,} states>"

    def _repr_svg_(self) -> str:
        from meldpath.core.graph_picture import draw_link_graph

        return draw_link_graph(self.graph, self.board, self.source, self.target)
