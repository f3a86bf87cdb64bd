"""Reads any graph of (cell, direction, turns) nodes, ours or a student's, for drawing."""

from collections.abc import Hashable
from typing import Any

import networkx as nx

from meldpath.core.board import Board, flat
from meldpath.core.errors import InputError
from meldpath.core.limits import check_shape
from meldpath.drawing.states import State, draw_states

_SPELLINGS = {
    (-1, 0): "u up n north ^ ↑",
    (0, 1): "r right e east > →",
    (1, 0): "d down s south v ↓",
    (0, -1): "l left w west < ←",
}
_DIRECTIONS: dict[Hashable, tuple[int, int]] = {
    name: direction
    for direction, names in _SPELLINGS.items()
    for name in [direction, *names.split()]
}


def draw_link_graph(
    graph: "nx.DiGraph[Any]", board: Board | None, source: Hashable, target: Hashable
) -> str:
    states = {node: state for node in graph if (state := _as_state(node))}
    if not states and set(graph) - {source, target}:
        raise InputError(
            "the graph has no node like ((row, col), direction, turns), "
            'where a direction is a step such as (0, 1), or a word such as "right"'
        )
    reached, path, start = set(graph), [], None
    if source in graph:
        reached = nx.descendants(graph, source)
        for (row, col), (down, right), _ in (states[n] for n in graph[source] if n in states):
            start = row - down, col - right
        if target in reached:
            path = nx.shortest_path(graph, source, target, weight="weight")
    if board is None:
        cells = [cell for cell, _, _ in states.values()] + [start or (0, 0)]
        height, width = (1 + max(0, *lines) for lines in zip(*cells))
        check_shape(height, width)
        board = Board([[0] * width] * height)
    return draw_states(
        flat(board),
        board.width,
        board.labels,
        set(states.values()),
        {states[node] for node in reached if node in states},
        [states[node] for node in path if node in states],
        start,
    )


def _as_state(node: Any) -> State | None:
    try:
        (row, col), direction, turns = node
        direction = direction.lower() if isinstance(direction, str) else direction
        return (int(row), int(col)), _DIRECTIONS[direction], int(turns)
    except (TypeError, ValueError, KeyError):
        return None
