import copy
import pickle
import random
from itertools import pairwise

import numpy as np
import pandas as pd
import pytest
from ortools.sat.python.cp_model import CpModel

from meldpath import InputError, SolveTimeout
from meldpath.core.arguments import Deadline
from meldpath.lab.display import summary
from meldpath.lab.search import run
from meldpath.models import ClearingModel, solutions, solve
from tests.helpers import ROOT, python
from tests.oracles.models import TRACED, sample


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


def ruler(marks):
    """A Golomb ruler: solutions come at once, and the proof of the shortest takes very long."""
    cp = CpModel()
    at = [cp.new_int_var(0, marks**3, "") for _ in range(marks)]
    cp.add_all_different(b - a for i, a in enumerate(at) for b in at[i + 1 :])
    for a, b in pairwise(at):
        cp.add(a < b)
    cp.minimize(at[-1] + 100)
    return cp, at


def choice():
    """Twelve things to choose from, each worth a little more than it weighs."""
    weights = random.Random(3).sample(range(500, 999), 12)
    cp = CpModel()
    take = [cp.new_bool_var("") for _ in weights]
    cp.add(sum(w * x for w, x in zip(weights, take)) <= 4000)
    subsets = [[w for i, w in enumerate(weights) if bits >> i & 1] for bits in range(2**12)]
    best = max(sum(subset) + 7 * len(subset) for subset in subsets if sum(subset) <= 4000)
    return cp, sum((w + 7) * x for w, x in zip(weights, take)), best


@pytest.mark.parametrize("unit", [1, 1e-6, 1e-12])
def test_the_optimum_is_proved_however_small_its_unit(unit):
    cp, worth, best = choice()
    cp.maximize(unit * worth)
    assert solve(cp).value(worth) == best


def test_a_gap_that_the_user_allows_gives_a_solution_but_no_proof():
    cp, at = ruler(12)
    assert solve(cp, relative_gap_limit=0.99).value(at[-1]) >= 85
    assert "last solve FEASIBLE" in summary(cp)


def test_a_parameter_that_stops_the_search_gives_the_solution_or_is_named():
    cp, at = ruler(12)
    assert solve(cp, stop_after_first_solution=True, time_limit=500).value(at[-1]) >= 85
    for name, value in [("stop_after_presolve", True), ("max_time_in_seconds", 0)]:
        with pytest.raises(SolveTimeout, match=f"^{name}={value} stopped") as caught:
            solve(cp, random_seed=2, time_limit=500, **{name: value})
        stop = caught.value
        assert (stop.solver, stop.best) == (None, None)
        assert 100 <= stop.bound <= 185
    with pytest.raises(SolveTimeout, match="stop_after_first_solution"):
        solutions(cp, at, stop_after_first_solution=True)


def test_a_timeout_keeps_the_best_solution_and_the_bound_and_pickles():
    cp, at = ruler(13)
    for seconds in (0.5, 2, 8, 32):  # However busy the machine is.
        with pytest.raises(SolveTimeout, match="out of time") as caught:
            solve(cp, time_limit=seconds, max_time_in_seconds=1e6)
        stop = caught.value
        if stop.solver:
            break
    assert stop.bound <= 100 + 106 <= stop.best == stop.solver.value(at[-1]) + 100
    for again in (pickle.loads(pickle.dumps(stop)), copy.deepcopy(stop)):
        assert (str(again), again.best, again.bound) == (str(stop), stop.best, stop.bound)
        assert again.solver is None


def test_a_timeout_pickled_by_the_first_release_opens():
    old = pickle.loads(b"cmeldpath.core.errors\nSolveTimeout\np0\n(Vlate\np1\ntp2\nRp3\n.")
    assert (str(old), old.solver, old.best, old.bound) == ("late", None, None, None)


def test_values_of_any_size_survive_a_fresh_start():
    values = [-(2**60), 3, 2**41, 2**60]
    cp = CpModel()
    x = cp.new_int_var(-(2**60), 2**60, "x")
    cp.add_allowed_assignments([x], [(value,) for value in values])
    cp.new_int_var(0, 10**6, "helper")
    assert solutions(cp, [x, x + 1]) == [(value, value + 1) for value in values]


def test_the_pairings_of_a_board_are_listed_without_their_orders():
    model = ClearingModel([[1, 1], [1, 1], [2, 2], [2, 2], [3, 3], [4, 4]])
    assert len(solutions(model.cp, over=model.match, time_limit=100)) == 2 * 2


@pytest.mark.parametrize("parameters", [{}, {"num_workers": 2}, {"enumerate_all_solutions": False}])
def test_projections_are_those_of_brute_force(parameters):
    for seed in range(8):
        made = sample(seed, TRACED, count=2)
        made.cp.new_int_var(0, 1000, "helper")
        expected = sorted({values[:2] for values in made.solutions()})
        assert solutions(made.cp, made.variables[:2], **parameters) == expected
        some = solutions(made.cp, made.variables[:2], limit=3, **parameters)
        assert len(set(some) & set(expected)) == len(some) == min(3, len(expected))


def test_the_older_name_for_the_number_of_workers_is_taken():
    cp, at = ruler(4)
    solver = solve(cp, num_search_workers=2)
    assert (solver.value(at[-1]), solver.parameters.num_workers) == (6, 2)


def test_an_interrupt_after_a_plain_solver_does_not_kill_the_process():
    done = python(
        "import signal\n"
        "from ortools.sat.python.cp_model import CpModel, CpSolver\n"
        "from meldpath.models import why\n"
        "signal.signal(signal.SIGINT, signal.default_int_handler)\n"
        "CpSolver().solve(CpModel())\n"
        "why(CpModel())\n"
        "try:\n"
        "    signal.raise_signal(signal.SIGINT)\n"
        "except KeyboardInterrupt:\n"
        "    print('alive')\n"
    )
    assert (done.returncode, done.stdout) == (0, "alive\n")


def test_an_answer_has_the_shape_of_over():
    cp = CpModel()
    grid = [[cp.new_int_var(2 * r + c, 2 * r + c, "") for c in (0, 1)] for r in (0, 1)]
    on = cp.new_bool_var("on")
    cp.add(on == 1)
    for nested in (grid, np.array(grid), pd.DataFrame(grid), (row for row in grid)):
        assert solutions(cp, nested) == [((0, 1), (2, 3))]
    assert solutions(cp, {"a": [on, {"b": ~on}], "c": 7}) == [{"a": (1, {"b": 0}), "c": 7}]
    assert (solutions(cp, on), solutions(cp, [on], limit=0)) == ([1], [])
    for bad in ("on", [None], [0.5 * on], [on == 1]):
        with pytest.raises(InputError):
            solutions(cp, bad)
    with pytest.raises(InputError, match="limit"):
        solutions(cp, [on], limit=-1)


def test_a_variable_of_another_model_is_refused_but_a_clone_may_use_its_originals():
    cp, other = CpModel(), CpModel()
    x, stranger = cp.new_int_var(0, 2, "x"), other.new_int_var(0, 2, "x")
    far = [other.new_bool_var("far") for _ in range(9)][-1]
    cp.add(x >= 1)
    solver = solve(cp)
    late = cp.new_bool_var("late")
    for foreign in (stranger, ~far, x + 2 * far):
        with pytest.raises(InputError, match="another model"):
            solutions(cp, [foreign])
        with pytest.raises(InputError, match="another model"):
            solver.value(foreign)
    with pytest.raises(InputError, match="after the model was solved"):
        solver.boolean_values(pd.Series([late]))
    clone = cp.clone()
    clone.add(x != 1)
    assert (solutions(clone, [x]), solve(clone).value(x)) == ([(2,)], 2)


def test_the_backend_works_in_a_thread_that_outlives_the_main_one():
    done = python(
        "import threading\n"
        "from meldpath import mahjong\n"
        "from meldpath.models import HandModel\n"  # ortools cannot be loaded that late.
        "def late():\n"
        "    threading.main_thread().join()\n"
        "    print(mahjong.is_win('123m55z', backend='cpsat'))\n"
        "threading.Thread(target=late).start()\n"
    )
    assert (done.returncode, done.stdout, done.stderr) == (0, "True\n", "")


def test_the_program_ends_quietly_while_daemon_threads_are_solving():
    done = python(
        "import threading, time\n"
        "from meldpath.models import solutions, solve\n"
        "from tests.lab.test_solve import ruler\n"
        "def again_and_again():\n"
        "    while True:\n"
        "        solve(ruler(3)[0])\n"
        "long, endless = ruler(16), ruler(8)\n"
        "for work in (lambda: solve(long[0]), lambda: solutions(*endless), again_and_again):\n"
        "    threading.Thread(target=work, daemon=True).start()\n"
        "time.sleep(0.5)\n",
        cwd=ROOT,
    )
    assert (done.returncode, done.stderr) == (0, "")


def test_a_parameter_can_be_a_list():
    cp, _ = ruler(4)
    solver = solve(cp, subsolvers=["default_lp"], num_workers=2)
    assert (list(solver.parameters.subsolvers), solver.objective_value) == (["default_lp"], 106)


def test_a_bound_past_what_a_double_holds_is_still_a_bound():
    cp, marks = ruler(12)
    offset = 2**56 + 9  # The nearest doubles are 16 apart.
    cp.minimize(marks[-1] + cp.new_int_var(offset, offset, ""))
    solver, _ = run(cp, Deadline(), stop_after_first_solution=True)
    assert solver.best == solver.value(marks[-1]) + offset
    assert solver.bound <= solver.response_proto.inner_objective_lower_bound
