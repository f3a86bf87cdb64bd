import copy
import pickle

import networkx as nx
import numpy as np
import pytest

from meldpath import InputError
from meldpath.lianliankan import Rules
from meldpath.models import LinkGraph

BOARD = [[1, 0], [0, 1]]


def test_only_reachable_states_are_built():
    link = LinkGraph(BOARD, (0, 0), (1, 1))
    right, down = (0, 1), (1, 0)
    states = {((0, 1), right, 0), ((1, 0), down, 0), ((1, 1), down, 1), ((1, 1), right, 1)}
    assert type(link.graph) is nx.DiGraph
    assert set(link.graph) == states | {link.source, link.target}
    assert len(LinkGraph(BOARD, (0, 0), (1, 1), full=True).graph) == 3 * 4 * 3 + 2


def test_an_edit_to_the_graph_is_kept():
    link = LinkGraph(BOARD, (0, 0), (1, 1))
    link.graph.remove_node(((0, 1), (0, 1), 0))
    nodes = nx.shortest_path(link.graph, link.source, link.target, weight="weight")
    assert link.decode(nodes).cells == link.find_path().cells == ((0, 0), (1, 0), (1, 1))
    link.graph.remove_node(((1, 0), (1, 0), 0))
    assert (link.find_path(), link.mates()) == (None, [])


def test_with_no_limit_the_layers_end():
    rows = [[1, 0, 0, -1, 1], [0, 0, 0, -1, -1], [0, 0, 0, 0, 0]]
    link = LinkGraph(rows, (0, 0), (0, 4), rules=Rules(max_turns=None))
    assert link.find_path() is None


@pytest.mark.parametrize("full", [False, True])
def test_too_many_states(full):
    rows = np.zeros((400, 400), int)
    rows[0, 0] = rows[0, 1] = rows[1, 0] = int(full)
    with pytest.raises(InputError, match="native"):
        LinkGraph(rows, (0, 0), (0, 1), full=full)


@pytest.mark.parametrize("copied", [copy.deepcopy, lambda link: pickle.loads(pickle.dumps(link))])
def test_a_copy_is_edited_apart_from_its_original(copied):
    link = LinkGraph(BOARD, (0, 0), (1, 1))
    other = copied(link)
    other.graph.remove_nodes_from([((0, 1), (0, 1), 0), ((1, 0), (1, 0), 0)])
    assert (link.find_path().steps, other.find_path()) == (2, None)
    assert [other.at(cell) for cell in [(0, 0), (0, 1), (0, 2)]] == [1, 0, -1]
