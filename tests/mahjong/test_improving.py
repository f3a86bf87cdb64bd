import pickle

import pytest

from meldpath import InputError
from meldpath.mahjong import Tile, improvements


@pytest.mark.parametrize("backend", ["native", "dfs"])
def test_a_closed_wait_opens(backend):
    # 23m and 56m wait on two sides. A second 3m or 5m only trades four copies for four.
    found = improvements("35m55z", backend=backend)
    assert found == {Tile("2m"): 8, Tile("6m"): 8}
    assert found.rows[0] == {"draw": "2m", "left": 4, "discard": "5m", "copies": 8}


def test_seen_tiles_change_what_is_an_improvement():
    assert improvements("35m55z", "2222m7m") == {Tile("6m"): 7}
    assert improvements("35m55z", iter(["4m"])) == {
        Tile("1m"): 4,
        Tile("2m"): 7,
        Tile("3m"): 4,
        Tile("5m"): 4,
        Tile("6m"): 7,
        Tile("7m"): 4,
    }


def test_the_result_is_an_ordinary_value():
    found = improvements("35m55z")
    assert (found["6m"], pickle.loads(pickle.dumps(found)).rows) == (8, found.rows)
    assert "<td" in found._repr_html_()
    assert improvements("23m55z").rows == []
    with pytest.raises(InputError, match="discard one first"):
        improvements("345m55z")
