"""Every kind of constraint against brute force, and each fault of ortools that this has shown."""

import random
from itertools import product

import pytest
from ortools.sat.python.cp_model import CpModel, Domain

from meldpath import InputError
from meldpath.models import solutions, solve, why
from tests.lab.programs import SEEDS
from tests.oracles.models import KINDS, sample, truncated


def check(made, seed):
    expected, before = made.solutions(), str(made.cp)
    assert solutions(made.cp, made.variables) == expected
    conflict = why(made.cp)
    assert (conflict is None) == bool(expected)
    if conflict:
        assert not made.solutions(conflict.constraints)
        for spared in conflict.constraints:
            assert made.solutions(set(conflict.constraints) - {spared})
    assert str(made.cp) == before

    factors = random.Random(seed).choices(range(-3, 4), k=len(made.variables))
    worth = {values: sum(k * x for k, x in zip(factors, values)) for values in expected}
    made.cp.minimize(sum(k * x for k, x in zip(factors, made.variables)))
    solver = solve(made.cp)
    assert (solver is not None) == bool(expected)
    if solver:
        found = tuple(map(solver.value, made.variables))
        assert solver.objective_value == worth[found] == min(worth.values())


@pytest.mark.parametrize("conditions", [0, 1])
@pytest.mark.parametrize("kind", KINDS)
def test_each_kind_is_solved_listed_and_explained_as_by_brute_force(kind, conditions):
    for seed in range(2 * SEEDS):
        check(sample(seed, [kind], conditions=conditions, odd=seed % 2), seed)


def test_so_are_several_kinds_together():
    for seed in range(15 * SEEDS):
        check(sample(seed, KINDS, count=3, odd=seed % 2), seed)


def variables(cp, *domains):
    return [cp.new_int_var_from_domain(Domain.from_values(list(d)), "") for d in domains]


@pytest.mark.parametrize("operation", ["division", "modulo"])
def test_a_negative_number_is_divided_under_a_condition(operation):
    cp, domains = CpModel(), [range(-4, 1), range(1, 4), [0], [0, 1]]
    x, d, q, on = variables(cp, *domains)
    getattr(cp, f"add_{operation}_equality")(q, x, d).only_enforce_if(on)
    result = truncated if operation == "division" else lambda a, b: a % b
    expected = [(x, d, q, on) for x, d, q, on in product(*domains) if not on or result(x, d) == q]
    assert solutions(cp, [x, d, q, on]) == expected


def test_a_divisor_that_is_a_sum_is_never_0():
    cp = CpModel()
    a, b, q = variables(cp, [0, 2], [0, 1], [0, 2, 6])
    cp.add_division_equality(q, 6, a - b + 1)
    assert solutions(cp, [a, b, q]) == [(0, 0, 6), (2, 0, 2)]


def test_an_invalid_model_is_refused_and_not_mended():
    cp = CpModel()
    d, on = variables(cp, [0, 1], [0, 1])
    cp.add_division_equality(1, 1, d).only_enforce_if(on)
    with pytest.raises(InputError, match="divisor"):
        solve(cp)


def test_an_impossible_square_under_a_condition_ends():
    cp = CpModel()
    x, on = variables(cp, [0, 1], [0, 1])
    cp.add_multiplication_equality(-1, [x + 1, x + 1]).only_enforce_if(~on)
    assert solutions(cp, [x, on]) == [(0, 1), (1, 1)]


def test_a_box_is_absent_when_either_side_is():
    cp = CpModel()
    wide, tall, x = variables(cp, [0, 1], [0, 1], range(4))
    fixed, optional = cp.new_fixed_size_interval_var, cp.new_optional_fixed_size_interval_var
    across = [optional(0, 3, wide, ""), fixed(x, 1, "")]
    cp.add_no_overlap_2d(across, [optional(0, 1, tall, ""), fixed(0, 1, "")])
    everything = product((0, 1), (0, 1), range(4))
    assert solutions(cp, [wide, tall, x]) == [v for v in everything if v[2] == 3 or 0 in v[:2]]


def test_an_absent_box_of_variable_size_is_in_the_way_of_nothing():
    cp, domains = CpModel(), [range(-1, 3), (-1, 1, 2, 3), range(3), (0, 1), (0, 1), (0, 1)]
    y, top, bottom, right, wide, on = everything = variables(cp, *domains)
    across = [cp.new_interval_var(-1, wide, wide - 1, "")]
    across.append(cp.new_optional_interval_var(-1, on, right - 1, on, ""))
    down = [cp.new_fixed_size_interval_var(y + 1, 2, "")]
    down.append(cp.new_interval_var(2 * bottom + 1, on, top + 1, ""))
    cp.add_no_overlap_2d(across, down)

    def holds(y, top, bottom, right, wide, on):
        is_apart = not wide or y + 3 <= 2 * bottom + 1 or top <= y
        return 2 * bottom + on == top and (not on or (right and is_apart))

    assert solutions(cp, everything) == [v for v in product(*domains) if holds(*v)]


def test_a_reservoir_takes_a_literal_and_its_negation():
    cp = CpModel()
    early, t = variables(cp, [0, 1], range(3))
    cp.add_reservoir_constraint_with_active([0, t, 1], [2, 2, -2], [early, ~early, True], 0, 2)
    assert solutions(cp, [early, t]) == [(0, 0), (0, 1), (1, 0), (1, 1), (1, 2)]


def test_an_element_whose_target_is_in_its_array():
    cp = CpModel()
    x, i = variables(cp, [-1, 1, 2], [-1, 2])
    cp.add_element(i + 1, [x + 1, x + 1, 0, 2], x)
    assert solve(cp).value(i) == solve(cp).value(x) == 2


def test_a_task_with_no_demand_may_run_while_another_takes_everything():
    cp = CpModel()
    (demand,) = variables(cp, range(5))
    long, short = cp.new_interval_var(0, 5, 5, ""), cp.new_interval_var(2, 1, 3, "")
    cp.add_cumulative([long, short], [4, demand], 4)
    assert solve(cp).value(demand) == 0


def test_a_variable_capacity_can_rise_to_meet_a_variable_demand():
    cp = CpModel()
    capacity, demand = variables(cp, [2, 3], [1, 2])
    tasks = [cp.new_interval_var(1, 2, 3, ""), cp.new_interval_var(0, 2, 2, "")]
    cp.add_cumulative(tasks, [demand, 1], capacity)
    cp.maximize(demand)
    assert solve(cp).value(demand) == 2


def test_a_circuit_whose_arcs_have_opposite_literals():
    cp = CpModel()
    a, b = variables(cp, [0, 1], [0, 1])
    cp.add_circuit([(0, 1, ~a), (0, 2, a), (1, 0, b), (1, 1, ~b), (1, 2, ~a), (2, 0, ~a)])
    assert (solve(cp), solutions(cp, [a, b])) == (None, [])


def test_routes_under_a_condition_have_no_subtour():
    cp = CpModel()
    _, a, b, c = everything = variables(cp, range(3), [0, 1], [0, 1], [0, 1])
    cp.add_multiple_circuit([(0, 1, a), (1, 2, ~a), (2, 0, ~c), (2, 1, ~a)]).only_enforce_if(b, c)
    expected = [v for v in product(range(3), (0, 1), (0, 1), (0, 1)) if v[2:] != (1, 1)]
    assert solutions(cp, everything) == expected
