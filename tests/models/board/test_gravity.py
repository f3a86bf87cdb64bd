from random import Random

import pytest

from meldpath import InputError, SolveTimeout, lianliankan
from meldpath.core.board_rules import GRAVITIES
from meldpath.lianliankan import Rules
from meldpath.models import GravityModel, solve
from meldpath.models.board.any_link import AnyLink
from tests.oracles import boards as oracle

STRAIGHT = Rules(gravity="down", max_turns=0)


def small_game(rng):
    """With gaps and walls, and so with tiles that start in mid-air."""
    height, width = rng.choice([(3, 3), (3, 4), (4, 3), (2, 5)])
    cells = [1, 1, 2, 2, 3, 3, *[rng.choice([1, 4])] * 2]
    cells += [rng.choice([0, 0, -1]) for _ in range(height * width - len(cells))]
    rng.shuffle(cells)
    return tuple(tuple(cells[row * width : (row + 1) * width]) for row in range(height))


@pytest.mark.parametrize("gravity", [False, *GRAVITIES])
def test_verdicts_and_moves_match_brute_force(gravity):
    rng = Random(str(gravity))
    verdicts = set()
    for _ in range(12):
        rows = small_game(rng)
        turns = rng.choice([0, 1, 2, 2, None])
        rules = Rules(gravity=gravity, max_turns=turns, outside=rng.random() < 0.3)
        clearing = GravityModel(rows, rules=rules).clear()
        verdicts.add(clearing is not None)
        assert (clearing is not None) == oracle.clears(rows, rules)
        for move in clearing.moves if clearing else ():
            assert oracle.best_link(rows, *move, rules)
            rows = oracle.after(rows, *move, gravity)
        assert clearing is None or max(map(max, rows)) <= 0
    assert verdicts == {True, False}


@pytest.mark.parametrize(
    ("owner", "group", "rows"),
    [
        (GravityModel, "add_move", [[1, 2, 1, 2]]),
        (GravityModel, "add_sliding", [[1, 2, 1, 2]]),
        (GravityModel, "add_ends", [[1, 2, 1, 2]]),
        (GravityModel, "add_link", [[1, 2, 1, 2]]),
        (AnyLink, "add_degrees", [[1, -1, 1]]),
        (AnyLink, "add_empty_cells", [[1, 2, 1, 2]]),
        (AnyLink, "add_turn_limit", [[1, 0], [0, 1]]),
    ],
)
def test_each_group_of_constraints_rules_something_out(owner, group, rows, monkeypatch):
    assert GravityModel([[1, 2, 2, 1]], rules=STRAIGHT).clear() is not None
    assert GravityModel(rows, rules=STRAIGHT).clear() is None
    monkeypatch.setattr(owner, group, lambda *_: None)
    assert solve(GravityModel(rows, rules=STRAIGHT).cp) is not None


def test_the_start_and_the_goal_hold_whatever_the_moves(monkeypatch):
    def can_end_with_a_tile():
        model = GravityModel([[1, 1]])
        model.cp.add(model.left[1][0, 0] == 1)
        return solve(model.cp) is not None

    monkeypatch.setattr(GravityModel, "add_move", lambda *_: None)
    assert not can_end_with_a_tile()
    monkeypatch.setattr(GravityModel, "add_start_and_goal", lambda *_: None)
    assert can_end_with_a_tile()


def test_added_constraints_are_kept():
    model = GravityModel([[1, 1], [2, 2]])
    model.cp.add(model.take[0][1, 0] == 1)
    assert model.clear().moves == (((1, 0), (1, 1)), ((1, 0), (1, 1)))


def test_it_is_the_cpsat_backend_under_gravity():
    rows = [[1, -1, 0], [2, 2, 0], [0, 0, 1]]
    assert lianliankan.clear(rows, rules=Rules(max_turns=0), backend="cpsat") is None
    assert len(lianliankan.clear(rows, rules=STRAIGHT, backend="cpsat").moves) == 2


def test_a_board_with_no_tiles_or_an_odd_kind():
    assert GravityModel([[0, -1]]).clear().moves == ()
    assert GravityModel([[1, 1, 1]]).clear() is None


def test_limits():
    with pytest.raises(InputError, match="300,000 constraints"):
        GravityModel([[1] * 30] * 30)
    with pytest.raises(SolveTimeout):
        GravityModel([[1, 1]], time_limit=0)
