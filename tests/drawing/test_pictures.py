from xml.etree import ElementTree

import networkx as nx
import numpy as np
import pytest

from meldpath import InputError, lianliankan, mahjong
from meldpath.classroom import show
from meldpath.drawing import faces
from meldpath.lianliankan import Board
from meldpath.models import LinkGraph

LABEL = '<script a="&">\x01'
BOARD = Board([[LABEL, 0, LABEL], [-1, 0, 0]])
TRAP = Board([[1, 0, 0], [0, 0, 2], [0, 0, 0], [2, 2, 0], [0, 2, 1]])


def parsed(value):
    return ElementTree.fromstring(value._repr_svg_())


def words(root):
    return " ".join(root.itertext())


@pytest.mark.parametrize(
    "make",
    [
        lambda: mahjong.Hand("13m456p789s11z [2222m]"),
        lambda: mahjong.decompositions("19m19p19s12345677z")[0],
        lambda: BOARD,
        lambda: lianliankan.find_path(BOARD, (0, 0), (0, 2)),
        lambda: lianliankan.clear(BOARD),
        lambda: lianliankan.clear([[0]]),
        lambda: LinkGraph(BOARD, (0, 0), (0, 2)),
        lambda: LinkGraph([[1]], (0, 0)),
    ],
)
def test_each_picture_is_plain_svg_with_a_text_alternative(make):
    root = parsed(make())
    assert (root.get("role"), bool(root.get("aria-label"))) == ("img", True)
    tags = {element.tag.partition("}")[2] for element in root.iter()}
    assert tags <= {"svg", "title", "defs", "use", "g", "rect", "circle", "path", "text"}


def test_a_label_stays_text():
    assert '<script a="&">' in words(parsed(BOARD))


def test_faces_differ_without_their_names_and_need_no_font():
    shapes = {faces.face(tile).partition("<text")[0] for tile in range(34)}
    assert len(shapes) == 34
    assert all(faces.face(tile).isascii() for tile in range(34))


def test_a_huge_board_is_cropped_round_the_path():
    cells = np.full((1000, 1000), 2)
    cells[100, 100:901] = cells[100:801, 900] = 0
    cells[100, 100] = cells[800, 900] = 1
    path = lianliankan.find_path(cells, (100, 100), (800, 900))
    assert len(path._repr_svg_()) < 300_000
    assert {"100", "800", "900"} <= set(words(parsed(path)).split())
    assert "1000×1000" in words(parsed(path.board))


def test_a_long_game_is_cut_short():
    assert "more moves" in words(parsed(lianliankan.clear(np.ones((30, 30), int))))


def test_the_state_graph_shows_where_marking_cells_fails():
    assert "marked the cell" in words(parsed(LinkGraph(TRAP, (0, 0), (4, 2))))
    assert "marked the cell" not in words(parsed(LinkGraph(BOARD, (0, 0), (0, 2))))


def test_a_students_own_graph():
    graph = nx.path_graph(["source", ((0, 1), "right", 0), ((1, 1), "D", 1), "target"], nx.DiGraph)
    assert "2 steps and 1 turn" in parsed(show(graph)).get("aria-label")
    with pytest.raises(InputError, match="no node like"):
        show(nx.path_graph(3))


def test_the_discards_table():
    table = ElementTree.fromstring(mahjong.discards("239m55z")._repr_html_())
    assert [cell.text for cell in table.find(".//tbody/tr")][1:3] == ["0", "8"]
