import pytest
from ortools.sat.python.cp_model import CpModel

from meldpath import InputError, SolveTimeout
from meldpath.models import solutions, solve


def test_an_objective_counts_for_solve_and_not_for_solutions():
    cp = CpModel()
    x = cp.new_int_var(0, 3, "x")
    cp.maximize(x)
    assert solutions(cp, over=[x]) == [(0,), (1,), (2,), (3,)]
    assert solutions(cp, over={"twice": 2 * x})[-1] == {"twice": 6}
    assert solve(cp).value(x) == 3
    cp.add(x > 3)
    assert (solve(cp), solutions(cp, over=[x])) == (None, [])


def test_a_billion_values_of_a_helper_do_not_multiply_the_work():
    cp = CpModel()
    x, helpers = cp.new_int_var(0, 2, "x"), [cp.new_int_var(0, 1000, "") for _ in range(3)]
    cp.add(sum(helpers) >= x)
    assert solutions(cp, over=[x], time_limit=60) == [(0,), (1,), (2,)]
    assert solutions(cp, over=[], time_limit=60) == [()]


def test_a_partial_list_is_never_returned():
    cp = CpModel()
    bits = [cp.new_bool_var("") for _ in range(60)]
    with pytest.raises(SolveTimeout):
        solutions(cp, over=bits, time_limit=0.2)


def test_what_cannot_be_solved_is_named():
    cp = CpModel()
    cp.new_int_var(3, 1, "backwards")
    with pytest.raises(InputError, match="refuses the model"):
        solve(cp)
    with pytest.raises(InputError, match="expected a CpModel"):
        solve("11m")
    with pytest.raises(InputError, match="no parameter"):
        solve(CpModel(), workers=2)
