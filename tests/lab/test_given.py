"""Every tool, on a CPMpy model and on a pair of a model and its variables."""

import pytest
from ortools.sat.python.cp_model import CpModel

from meldpath import InputError, classroom, models
from tests.lab.programs import gecode, module


@pytest.fixture
def cpmpy():
    return module("cpmpy")


def queens(cpmpy, n):
    q = cpmpy.intvar(0, n - 1, shape=n, name="q")
    lines = [cpmpy.AllDifferent([q[i] + k * i for i in range(n)]) for k in (0, 1, -1)]
    return cpmpy.Model(lines), q


def test_it_is_solved_listed_shown_traced_and_compared(cpmpy):
    model, q = queens(cpmpy, 4)
    both = [(1, 3, 0, 2), (2, 0, 3, 1)]
    assert models.solutions(model, q) == both
    assert tuple(map(models.solve(model).value, q)) in both
    assert "AllDifferent" in classroom.show(model)._repr_latex_()
    solution = classroom.trace(model, variable_order=q, value_order="max").solution
    assert tuple(solution[i] for i in range(4)) == both[1]
    rows = classroom.compare({"CPMpy": lambda n: queens(cpmpy, n)[0]}, [3, 4]).rows
    assert [row["answer"] for row in rows] == [False, True]
    with pytest.raises(InputError, match="not a variable"):
        models.solutions(model, queens(cpmpy, 4)[1])


def test_it_is_exported_with_its_objective(cpmpy):
    model, q = queens(cpmpy, 4)
    model.maximize(q[0])
    assert gecode(models.export(model, "minizinc"))[-1]["q_0"] == 2


def test_a_conflict_is_of_its_own_constraints_even_when_they_share_a_part(cpmpy):
    x, y = cpmpy.intvar(0, 5, shape=2, name=("x", "y"))
    model = cpmpy.Model([abs(x - y) != 1, x != 3, abs(x - y) >= 4, x + y == 3])
    conflict = models.why(model)
    assert conflict.constraints == (2, 3)
    assert set(conflict.variables) <= {0, 1}
    assert conflict.lines() == [str(model.constraints[2]), str(model.constraints[3])]


def test_constraints_do_not_share_the_helpers_of_a_power(cpmpy):
    x = cpmpy.intvar(0, 3, name="x")
    assert models.why(cpmpy.Model([x**3 != 1, x**3 == 9])).constraints == (1,)


def test_every_tool_takes_a_pair():
    def pair(most=2):
        cp = CpModel()
        x = cp.new_int_var(0, 3, "x")
        cp.add_linear_constraint(x, 2, most)
        return cp, {"x": x}

    cp, named = pair()
    assert models.solve((cp, named)).value(named["x"]) == 2
    assert models.solutions(pair(3)) == [{"x": 2}, {"x": 3}]
    assert models.why(pair(1)).constraints == (0,)
    assert classroom.trace(pair()).solution == {0: 2}
    assert "1 constraint" in repr(classroom.show(pair()))
    assert models.export(pair(), "lp") == models.export(cp, "lp")
    assert [row["answer"] for row in classroom.compare({"": pair}, [1, 2]).rows] == [False, True]
    with pytest.raises(InputError, match="a pair"):
        models.solve((named, cp))


def test_a_conflict_shows_the_members_of_a_list_as_they_were_written(cpmpy):
    x = cpmpy.intvar(0, 5, shape=6, name="x")
    counts = [x[i] == cpmpy.sum(x == i) for i in range(6)]  # No magic sequence has length 6.
    conflict = models.why(cpmpy.Model(x[0] >= 0, counts))
    assert conflict.constraints == (1,)
    assert conflict.lines() == [str(each) for each in conflict.expressions]
    assert all(any(each is count for count in counts) for each in conflict.expressions)
    assert "BV" not in repr(conflict)
    assert not cpmpy.Model(conflict.expressions).solve()
    for spared in conflict.expressions:
        assert cpmpy.Model([each for each in conflict.expressions if each is not spared]).solve()


def test_hard_and_repair_take_its_own_constraints(cpmpy):
    x, y = cpmpy.intvar(0, 9, shape=2, name=("x", "y"))
    large, product = x >= 8, x * y == 6
    large.set_description("large")
    model = cpmpy.Model([y >= 3, y != 6], large, product)
    for hard in ([large], ["large"], [1]):
        assert models.why(model, hard=hard).lines() == [str(product)]
    fixed = models.repair(model, hard=[0, product])
    assert (fixed.constraints, fixed.lines()) == ((1,), ["large"])
    assert (fixed.solver.value(x), fixed.solver.value(y)) == (2, 3)


def test_a_wider_domain_is_offered_only_if_the_constraints_as_written_allow_it(cpmpy):
    x = cpmpy.intvar(0, 5, name="x")
    assert models.why(cpmpy.Model(cpmpy.InDomain(x, [1, 2]), x > 2)).wanted == {}
    assert models.why(cpmpy.Model(x != 3, x > 6)).wanted == {0: 7}
