"""The lanes, the referee and the native code each slide tiles in their own way."""

import pickle
from random import Random

import pytest

from meldpath import InputError
from meldpath.core import sliding
from meldpath.core.board_rules import GRAVITIES
from meldpath.core.referee.boards import after_move
from meldpath.lianliankan import Board, Rules
from meldpath.solvers.native import board as native
from tests.oracles import boards as board_oracle


@pytest.mark.parametrize("slide", [sliding.without, after_move, native.without])
@pytest.mark.parametrize("gravity", [False, *GRAVITIES])
def test_tiles_slide_as_defined(slide, gravity):
    rng = Random(1)
    for _ in range(100):
        height, width = rng.randint(1, 7), rng.randint(1, 7)
        rows = [rng.choices([-1, 0, 0, 0, 1, 2, 3], k=width) for _ in range(height)]
        a, b = ((rng.randrange(height), rng.randrange(width)) for _ in range(2))
        after = slide(Board(rows), a, b, Rules(gravity=gravity))
        assert after.rows == board_oracle.after(rows, a, b, gravity)


def test_an_odd_line_is_cut_before_its_middle_cell():
    board = Board([[1, 0, 0, -1, 2]])
    inwards = [[(0, 1), (0, 0)], [(0, 2)], [(0, 4)]]
    assert sliding.lanes(board, Rules(gravity="to-middle-column")) == inwards
    outwards = [[(0, 0), (0, 1)], [(0, 4)], [(0, 2)]]
    assert sliding.lanes(board, Rules(gravity="from-middle-column")) == outwards
    assert sliding.lanes(board, Rules()) == []


def test_true_is_down():
    down = pickle.loads(pickle.dumps(Rules(gravity="down")))
    assert down == Rules(gravity=True)
    assert down.gravity == "down"
    with pytest.raises(InputError, match="from-middle-column"):
        Rules(gravity="sideways")
