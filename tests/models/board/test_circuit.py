import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from meldpath import InputError, SolveTimeout
from meldpath.core.referee import path_fault
from meldpath.lianliankan import Rules
from meldpath.models import CircuitModel, solve
from tests import strategies
from tests.oracles import boards as oracle

U_TURN = [[1, 2, 1], [0, 0, 0]], (0, 0), (0, 2)


def without(group):
    return type("Loosened", (CircuitModel,), {group: lambda self: None})


@settings(max_examples=80)
@given(strategies.links(st.integers(1, 4), st.integers(1, 4)), strategies.board_rules)
def test_the_path_is_a_best_one(link, rules):
    board, a, b = link
    path = CircuitModel(board, a, b, rules=rules).find_path()
    assert (path and (path.turns, path.steps)) == oracle.best_link(board.rows, a, b, rules)
    assert path is None or path_fault(board, a, b, path, rules=rules) is None


def test_a_turn_outweighs_a_long_way_round():
    rows = [[0, 0, 0, 0], [0, 2, 2, 0], [1, 0, 2, 0], [2, 0, 0, 0], [2, 2, 0, 1]]
    path = CircuitModel(rows, (2, 0), (4, 3), rules=Rules(max_turns=None)).find_path()
    assert (path.turns, path.steps) == (2, 9)


@pytest.mark.parametrize(
    ("group", "link", "max_turns"),
    [
        ("add_equal_tiles", ([[1, 0, 2]], (0, 0), (0, 2)), 2),
        ("add_circuit", ([[1, 2, 1]], (0, 0), (0, 2)), 2),
        ("add_turns", U_TURN, 1),
        ("add_turn_limit", U_TURN, 1),
    ],
)
def test_each_group_of_constraints_rules_something_out(group, link, max_turns):
    rules = Rules(max_turns=max_turns)
    assert CircuitModel(*U_TURN).find_path().turns == 2
    assert CircuitModel(*link, rules=rules).find_path() is None
    assert solve(without(group)(*link, rules=rules).cp) is not None


@pytest.mark.parametrize(("cell", "turns"), [((1, 0), True), ((1, 1), False)])
def test_a_turn_is_reified_both_ways(cell, turns):
    model = CircuitModel(*U_TURN, rules=Rules(max_turns=None))
    model.cp.add(model.turn[cell] != turns)
    assert model.find_path() is None


def test_added_constraints_are_kept():
    model = CircuitModel([[1, 0], [0, 1]], (0, 0), (1, 1))
    model.cp.add(model.skip[0, 1] == 1)
    assert model.find_path().cells == ((0, 0), (1, 0), (1, 1))


def test_limits():
    with pytest.raises(InputError, match="10,000 cells"):
        CircuitModel([[1] * 101] * 100, (0, 0), (0, 1))
    with pytest.raises(SolveTimeout):
        CircuitModel(*U_TURN).find_path(time_limit=0)
