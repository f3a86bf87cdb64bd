"""`trace` follows a model's decision strategy, as CP-SAT's fixed search does."""

import pytest
from ortools.sat.python import cp_model
from ortools.sat.python.cp_model import CpModel

from meldpath.classroom import trace


def decisions(cp, *orders, **options):
    return [str(step) for step in trace(cp, *orders, **options).steps if step.kind == "decide"]


def multiply_the_strategy(cp, factor):
    """A saved model can hold any factor there, though Python's API negates only Booleans."""
    for expression in cp.proto.search_strategy[0].exprs:
        expression.coeffs[0] = factor


@pytest.mark.parametrize(
    ("choice", "straight", "negated"),
    [
        ("CHOOSE_FIRST", "edcba", "edcba"),
        ("CHOOSE_LOWEST_MIN", "dbcea", "cbeda"),
        ("CHOOSE_HIGHEST_MAX", "cbeda", "dbcea"),
        ("CHOOSE_MIN_DOMAIN_SIZE", "aedcb", "aedcb"),
        ("CHOOSE_MAX_DOMAIN_SIZE", "bcdea", "bcdea"),
    ],
)
def test_each_way_to_choose_a_variable(choice, straight, negated):
    ends = {"a": (4, 5), "b": (1, 11), "c": (3, 12), "d": (0, 6), "e": (4, 8)}
    for sign, order in [(1, straight), (-1, negated)]:
        cp = CpModel()
        x = [cp.new_int_var(*ends[name], name) for name in ends]
        cp.add_decision_strategy(x[::-1], getattr(cp_model, choice), cp_model.SELECT_MIN_VALUE)
        multiply_the_strategy(cp, sign)
        assert "".join(words.split()[1] for words in decisions(cp)) == order


@pytest.mark.parametrize(
    ("selection", "straight", "negated"),
    [
        ("SELECT_MIN_VALUE", "= 0", "= 9"),
        ("SELECT_MAX_VALUE", "= 9", "= 0"),
        ("SELECT_MEDIAN_VALUE", "= 1", "= 1"),
        ("SELECT_LOWER_HALF", "<= 4", ">= 5"),
        ("SELECT_UPPER_HALF", ">= 5", "<= 4"),
    ],
)
def test_each_way_to_choose_a_value(selection, straight, negated):
    for sign, first in [(1, straight), (-1, negated)]:
        cp = CpModel()
        x = cp.new_int_var_from_domain(cp_model.Domain.from_values([0, 1, 4, 9]), "x")
        cp.add_decision_strategy([x], cp_model.CHOOSE_FIRST, getattr(cp_model, selection))
        multiply_the_strategy(cp, sign)
        assert decisions(cp)[0] == f"decide x {first}"


def test_a_random_half_takes_both_halves_and_is_the_same_each_time():
    cp = CpModel()
    x = cp.new_int_var(0, 999, "x")
    cp.add_decision_strategy([x], cp_model.CHOOSE_FIRST, cp_model.SELECT_RANDOM_HALF)
    assert {words.split()[2] for words in decisions(cp)} == {"<=", ">="}
    assert decisions(cp) == decisions(cp)


def test_most_failed_turns_to_the_variables_where_the_trouble_is():
    cp = CpModel()
    for i in range(6):
        cp.new_bool_var(f"idle{i}")
    x, y, z = (cp.new_bool_var(name) for name in "xyz")
    cp.add(x != y), cp.add(y != z), cp.add(x != z)
    assert trace(cp).failures == 2 * 2**6
    assert trace(cp, "most-failed").failures == 2 * (1 + 6)


def test_the_first_value_serves_the_objective_or_takes_an_arc():
    cp = CpModel()
    x, y = cp.new_int_var(0, 3, "x"), cp.new_int_var(0, 3, "y")
    cp.maximize(x - y)
    assert decisions(cp) == ["decide x = 3", "decide y = 0"]
    cp = CpModel()
    skip = cp.new_bool_var("skip")
    cp.add_circuit([(0, 1, cp.new_bool_var("go")), (1, 0, ~skip), (0, 0, skip), (1, 1, skip)])
    assert decisions(cp) == ["decide skip = 1"]
    assert decisions(cp, [1]) == ["decide go = 1"]


def test_strategies_take_turns_and_an_order_that_is_given_comes_before_them():
    cp = CpModel()
    _, b, c = (cp.new_bool_var(name) for name in "abc")
    cp.add_decision_strategy([~c], cp_model.CHOOSE_FIRST, cp_model.SELECT_MIN_VALUE)
    cp.add_decision_strategy([b, c], cp_model.CHOOSE_FIRST, cp_model.SELECT_MAX_VALUE)
    assert decisions(cp) == ["decide c = 1", "decide b = 1", "decide a = 0"]
    assert decisions(cp, "input") == ["decide a = 0", "decide b = 1", "decide c = 1"]
    assert decisions(cp, value_order="min") == ["decide c = 0", "decide b = 0", "decide a = 0"]
