import pytest

from meldpath import InputError
from meldpath.lianliankan import Rules
from meldpath.models import ClearingModel


def test_dominated_routes_are_left_out():
    # Along each of the three rows.
    model = ClearingModel([[1, 2, 1], [0, 2, 0], [3, 3, 0]])
    assert sorted(map(sorted, model.blockers[(0, 0), (0, 2)])) == [
        [(0, 1)],
        [(1, 1)],
        [(2, 0), (2, 1)],
    ]
    assert ClearingModel([[1, 2, 1], [0, 0, 0], [2, 3, 3]]).blockers[(0, 0), (0, 2)] == [
        frozenset()
    ]


def test_added_constraints_are_kept():
    model = ClearingModel([[1, 1, 2, 2]])
    model.cp.add(model.time[0, 2] < model.time[0, 0])
    assert model.clear().moves == (((0, 2), (0, 3)), ((0, 0), (0, 1)))
    model.cp.add(model.match[(0, 0), (0, 1)] == 0)
    assert model.clear() is None


def test_the_ordering_is_what_rules_out_a_deadlock():
    loosened = type("Loosened", (ClearingModel,), {"add_ordering": lambda self: None})
    assert ClearingModel([[1, 2, 1, 2]]).clear() is None
    assert loosened([[1, 2, 1, 2]]).clear() is not None


def test_gravity_is_refused():
    with pytest.raises(InputError, match="gravity"):
        ClearingModel([[1, 1]], rules=Rules(gravity=True))
