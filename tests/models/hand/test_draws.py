import networkx as nx
import pytest

from meldpath import InputError, mahjong
from meldpath.mahjong import Hand
from meldpath.models import DrawGraph
from meldpath.models.hand import draws


def test_draws_lower_the_shanten_and_discards_keep_it():
    model = DrawGraph("1379m5z", mahjong.useful_tiles, "22m")
    assert nx.is_directed_acyclic_graph(model.graph)
    for before, after, edge in model.graph.edges(data=True):
        is_draw = "copies" in edge
        assert after == (before.draw if is_draw else before.discard)(edge["tile"])
        assert mahjong.shanten(after) == mahjong.shanten(before) - is_draw
    for hand, is_goal in model.graph.nodes(data="goal", default=False):
        assert is_goal == (mahjong.shanten(hand) == -1)
    assert model.graph[Hand("139m5z")][Hand("1239m5z")]["copies"] == 2


def test_it_takes_a_function_of_ones_own_and_keeps_a_change_to_the_graph():
    def pairs_it(hand):
        return [str(tile) for tile in hand.tiles]

    assert DrawGraph("5z", pairs_it).chance(1) == 3 / 135
    model = DrawGraph("23m55z", mahjong.useful_tiles)
    model.graph.remove_node(Hand("123m55z"))
    assert model.chance(1) == 4 / 132


def test_the_function_is_given_the_rules():
    model = DrawGraph("1m", mahjong.useful_tiles, rules=mahjong.Rules(jokers="7z"))
    assert model.chance(1) == 7 / 135


def test_each_size_has_its_question():
    with pytest.raises(InputError, match="discard one first"):
        DrawGraph("15z", mahjong.useful_tiles).chance(1)
    with pytest.raises(InputError, match="add the drawn tile"):
        DrawGraph("5z", mahjong.useful_tiles).chances(1)
    assert list(DrawGraph("15z", mahjong.useful_tiles).chances(1).values()) == [3 / 134] * 2


def test_too_large_a_graph_is_refused(monkeypatch):
    monkeypatch.setattr(draws, "MAX_STATES", 50)
    with pytest.raises(InputError, match="more than 50 hands"):
        DrawGraph("147m258p369s1234z", mahjong.useful_tiles)
