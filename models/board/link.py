"""A Lianliankan link as a shortest path, in a graph whose shape holds the limit on turns."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import product
from typing import Any

import networkx as nx

from meldpath.core.board import BoardLike, Cell, as_board, cell_on, flat
from meldpath.core.board_cells import EMPTY, WALL
from meldpath.core.board_results import Path
from meldpath.core.board_rules import CLASSIC, Rules, board_rules
from meldpath.core.pictured import Pictured
from meldpath.core.rule_fields import require_honoured
from meldpath.models.board.cells import DIRECTIONS, Direction
from meldpath.models.board.layers import Layers, State


def state_graph(link: LinkGraph, max_turns: int | None, states: Layers) -> nx.DiGraph[Any]:
    """A node (cell, direction, turns) says where a path is, how it came in, and how often it has
    turned. An edge is one step. `states` hands out each state that a step has reached, once.
    """
    edges: list[tuple[State | str, State | str, int]] = []
    # One turn outweighs any number of steps, so the lightest path has the fewest turns.
    turn_weight = (link.board.height + 2) * (link.board.width + 2)

    def step(tail: State | str, cell: Cell, direction: Direction, turns: int, weight: int) -> None:
        ahead = cell[0] + direction[0], cell[1] + direction[1]
        if link.can_enter(ahead) and states.admit((ahead, direction, turns)):
            edges.append((tail, (ahead, direction, turns), weight))

    for direction in DIRECTIONS:  # The first step may go any way, and is not a turn.
        step(link.source, link.a, direction, 0, weight=1)
    for state in states:
        cell, (down, right), turns = state
        if link.is_goal(cell):
            edges.append((state, link.target, 0))
            continue
        step(state, cell, (down, right), turns, weight=1)
        if max_turns is None or turns < max_turns:
            for side in (right, down), (-right, -down):
                step(state, cell, side, turns + 1, weight=1 + turn_weight)

    graph: nx.DiGraph[Any] = nx.DiGraph(name="LinkGraph")
    graph.add_nodes_from([link.source, link.target, *states.seen])
    graph.add_weighted_edges_from(edges)
    return graph


class LinkGraph(Pictured):
    """Do two tiles link? `graph` is a plain networkx graph, and what you change in it is kept.

    Parameters
    ----------
    board : Board, or its rows or text
    a, b : (row, col)
        Where paths start and end. Without `b`, they end on any tile equal to `a`.
    rules : lianliankan.Rules
    full : bool
        Whether to add the states that no path from `a` reaches.

    Examples
    --------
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
        self.kind = self.board[self.a]

        reached = Layers()
        self.graph = state_graph(self, rules.max_turns, reached)
        if full:
            top = max(reached.layers, default=0) if rules.max_turns is None else rules.max_turns
            cells = product(range(-1, self.board.height + 1), range(-1, self.board.width + 1))
            every = product(filter(self.can_enter, cells), DIRECTIONS, range(top + 1))
            self.graph = state_graph(self, top, Layers(every))

    def at(self, cell: Cell) -> int:
        """What a cell holds. Off the board there is the free ring, if any, and then wall."""
        row, col = cell
        height, width = self.board.height, self.board.width
        if 0 <= row < height and 0 <= col < width:
            return flat(self.board)[row * width + col]
        on_ring = -1 <= row <= height and -1 <= col <= width
        return EMPTY if self.rules.outside and on_ring else WALL

    def is_goal(self, cell: Cell) -> bool:
        """Whether a path may end here."""
        wanted = self.b is None or cell == self.b
        return wanted and cell != self.a and self.kind > 0 and self.at(cell) == self.kind

    def can_enter(self, cell: Cell) -> bool:
        """Whether a path may step here."""
        return self.at(cell) == EMPTY or self.is_goal(cell)

    def decode(self, nodes: Sequence[Any]) -> Path:
        """The Path for a list of nodes from the source to the target."""
        entered = [cell for cell, _, _ in nodes[1:-1]]
        return Path((self.a, *entered), self.board, self.rules)

    def find_path(self) -> Path | None:
        """The link with the fewest turns, and then the fewest steps. None if there is none."""
        try:
            return self.decode(nx.shortest_path(self.graph, self.source, self.target, "weight"))
        except nx.NetworkXNoPath:
            return None

    def mates(self) -> list[Cell]:
        """Every tile that `a` links to."""
        reached = nx.descendants(self.graph, self.source)
        return sorted({state[0] for state in self.graph.pred[self.target] if state in reached})

    def __repr__(self) -> str:
        return f"<LinkGraph of {len(self.graph) - 2:,} states>"

    def _repr_svg_(self) -> str:
        from meldpath.core.graph_picture import draw_link_graph

        return draw_link_graph(self.graph, self.board, self.source, self.target)
