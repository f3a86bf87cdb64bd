from random import Random

import networkx as nx
import pytest

from meldpath.core.arguments import Deadline
from meldpath.core.board_rules import GRAVITIES
from meldpath.lianliankan import Board, Rules, clear, status
from meldpath.lianliankan.parity import walled_off


def has_odd_region(rows, outside):
    ring = int(outside)
    graph = nx.grid_2d_graph(range(-ring, len(rows) + ring), range(-ring, len(rows[0]) + ring))
    kind_at = {(r, c): kind for r, row in enumerate(rows) for c, kind in enumerate(row)}
    graph.remove_nodes_from(cell for cell, kind in kind_at.items() if kind == -1)
    regions = [[kind_at.get(cell) for cell in cells] for cells in nx.connected_components(graph)]
    return any(region.count(kind) % 2 for region in regions for kind in (1, 2))


def test_regions_are_those_of_a_graph():
    rng, verdicts = Random(1), set()
    for _ in range(400):
        height, width, outside = rng.randint(2, 7), rng.randint(3, 7), rng.random() < 0.5
        cells = [-1, 1, 1, 2, 2, *rng.choices([0, -1], [3, 2], k=height * width - 5)]
        rng.shuffle(cells)
        rows = [cells[at : at + width] for at in range(0, len(cells), width)]
        stranded = walled_off(Board(rows), Rules(outside=outside), Deadline())
        assert bool(stranded) == has_odd_region(rows, outside), rows
        # Any pair that shares a region links sooner or later, if the two kinds are made one.
        alike = [[min(kind, 1) for kind in row] for row in rows]
        clearing = clear(alike, rules=Rules(outside=outside, max_turns=None), backend="native")
        assert (clearing is None) == has_odd_region(alike, outside), rows
        verdicts.add(bool(stranded))
    assert verdicts == {True, False}


@pytest.mark.parametrize("backend", ["native", "dfs", "cpsat"])
@pytest.mark.parametrize("gravity", [False, *GRAVITIES])
def test_an_odd_region_is_lost_without_a_search(backend, gravity):
    halves = [[1] * 7 + [-1] + [1] * 7] * 9
    assert clear(halves, rules=Rules(gravity=gravity), backend=backend, time_limit=20) is None


def test_the_ring_joins_only_regions_at_the_edge():
    rules = Rules(outside=True, gravity="left")
    assert status([[1, -1, 1]], rules=rules) == "winnable"
    cell = [[2] * 12] * 4 + [[2, -1] + [2] * 10, [-1, 1, -1, 1] + [2] * 8, [2, -1] + [2] * 10]
    assert status(cell, rules=rules, time_limit=20) == "lost"


@pytest.mark.parametrize("backend", ["native", "dfs"])
def test_status_needs_one_move_of_millions(backend):
    rows = [[1] * 3301, [0] * 3301]  # Every pair links, through the empty row.
    assert status(rows, backend=backend) == "lost"
