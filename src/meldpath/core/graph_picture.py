"""Reads any graph of (cell, direction, turns) nodes, ours or a student's, for drawing."""

from collections.abc import Hashable, Iterable
from contextlib import suppress
from typing import Any

import networkx as nx

from meldpath.core.board import Board, Cell, flat
from meldpath.core.errors import InputError
from meldpath.core.limits import check_shape
from meldpath.drawing.states import State, StatePicture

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
    states = _states(graph)
    if not states and set(graph) - {source, target}:
        raise InputError(
            "the graph has no node like ((row, col), direction, turns), "
            'where a direction is a step such as (0, 1), or a word such as "right"'
        )
    reached = set(graph)
    path = []
    start = None
    if source in graph:
        reached = nx.descendants(graph, source)
        first_steps = [states[node] for node in graph[source] if node in states]
        if first_steps:
            (row, col), (down, right), _ = first_steps[-1]
            start = row - down, col - right
        if target in reached:
            path = nx.shortest_path(graph, source, target, weight="weight")
    if board is None:
        cells = [cell for cell, _, _ in states.values()]
        board = _empty_board([*cells, start] if start else cells)
    reached = {states[node] for node in reached if node in states}
    path = [states[node] for node in path if node in states]
    picture = StatePicture((board.height, board.width), set(states.values()), reached, path, start)
    return picture.draw(flat(board), board.labels)


def _states(nodes: Iterable[Any]) -> dict[Hashable, State]:
    """The state that each node spells, for those that spell one."""
    states: dict[Hashable, State] = {}
    for node in nodes:
        with suppress(TypeError, ValueError, KeyError):
            (row, col), direction, turns = node
            if isinstance(direction, str):
                direction = direction.lower()
            states[node] = (int(row), int(col)), _DIRECTIONS[direction], int(turns)
    return states


def _empty_board(cells: list[Cell]) -> Board:
    """The smallest that reaches these cells."""
    height = 1 + max([0] + [row for row, _ in cells])
    width = 1 + max([0] + [col for _, col in cells])
    check_shape(height, width)
    return Board([[0] * width] * height)
