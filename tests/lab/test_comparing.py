import pandas as pd
import pytest
from ortools.sat.python.cp_model import CpModel

from meldpath import InputError, SolveTimeout
from meldpath.classroom import compare
from tests.lab.test_solve import ruler
from tests.lab.tracing.test_trace import queens


def rooks(n):
    cp = CpModel()
    cp.add_all_different(cp.new_int_var(0, n - 1, "") for _ in range(n))
    return cp


def largest(most, below=0):
    cp = CpModel()
    cp.maximize(cp.new_int_var(0, most - below, "x"))
    return cp


def test_each_run_is_a_flat_row_and_a_disagreement_is_pointed_at():
    result = compare({"queens": lambda n: queens(n)[0], "<rooks>": rooks}, iter([1, 3, 4]))
    frame = pd.DataFrame(result.rows)
    assert frame.answer.tolist() == [True, True, False, True, True, True]
    assert frame.constraints.tolist() == [3, 1] * 3
    assert frame.variables.tolist() == frame.input.tolist() == [1, 1, 3, 3, 4, 4]
    assert frame[["seconds", "branches", "conflicts"]].notna().all(axis=None)
    assert (result.agree, result.disagreements) == (False, [3])
    assert "On 3, queens: infeasible; <rooks>: feasible." in repr(result)
    page = result._repr_html_()
    assert page.count("&lt;- disagreement") == 2
    assert "<rooks>" not in page
    assert '<img src="data:image/svg+xml' in page


def test_optima_are_compared_and_a_tuple_is_the_arguments():
    result = compare(
        {"a": largest, "b": lambda most, below: largest(most)}, {"x": (5, 0), "y": (5, 1)}
    )
    assert [(row["input"], row["answer"]) for row in result.rows] == [
        *[("x", 5), ("x", 5)],
        *[("y", 4), ("y", 5)],
    ]
    assert result.disagreements == ["y"]


def test_a_timeout_and_a_refusal_are_rows():
    def raising(error):
        def build(n):
            raise error

        return build

    formulations = {
        "slow": lambda n: ruler(n)[0],
        "slow to build": raising(SolveTimeout("late")),
        "large": raising(InputError("the table is too large")),
    }
    for seconds in (0, 0.05):
        result = compare(formulations, [14], time_limit=seconds)
        assert [row["status"] for row in result.rows] == ["timeout", "timeout", "refused"]
        assert result.agree
        assert "3 runs gave none" in result._repr_html_()
        assert "the table is too large" in repr(result)


@pytest.mark.parametrize(("optimum", "agree"), [(100 + 85, True), (99, False), (10**6, False)])
def test_an_unfinished_search_can_still_contradict_an_optimum(optimum, agree):
    formulations = {"ruler": lambda: ruler(12)[0], "claim": lambda: largest(optimum)}
    result = compare(formulations, [()], time_limit=500, stop_after_first_solution=True)
    assert [row["status"] for row in result.rows] == ["timeout", "optimal"]
    assert result.agree == agree


@pytest.mark.parametrize(
    ("formulations", "inputs", "cause"),
    [
        ([rooks], [1], "a dict from names"),
        ({"a": rooks(1)}, [1], "a dict from names"),
        ({"a": rooks}, "123m55z", "a list or a dict"),
        ({"a": rooks}, [], "nothing to compare"),
        ({"a": str}, [1], '"a" returned str'),
    ],
)
def test_bad_arguments_are_named(formulations, inputs, cause):
    with pytest.raises(InputError, match=cause):
        compare(formulations, inputs)


def test_optima_that_one_double_would_hold_are_told_apart():
    result = compare({"a": largest, "b": lambda most: largest(most, 1)}, [2**60 + 1])
    assert [row["answer"] for row in result.rows] == [2**60 + 1, 2**60]
    assert f"a: optimum {2**60 + 1}; b: optimum {2**60}." in repr(result)


def test_two_unfinished_searches_can_disagree_and_say_what_stopped_them():
    def shifted(by):
        cp, marks = ruler(12)
        cp.minimize(marks[-1] + by)
        return cp

    formulations = {"a": lambda: shifted(0), "b": lambda: shifted(10**6)}
    result = compare(formulations, [()], time_limit=500, stop_after_first_solution=True)
    assert not result.agree
    assert all("stop_after_first_solution" in row["note"] for row in result.rows)
