import contextlib
import decimal
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from itertools import combinations, count

import pytest
from ortools.sat.python.cp_model import CpModel, CpSolver

from meldpath import mahjong, models
from meldpath.crosscheck import check
from tests.helpers import python


def pigeons(n):
    """Far too hard, with nothing but pairwise differences."""
    cp = CpModel()
    holes = [[cp.new_bool_var("") for _ in range(n)] for _ in range(n + 1)]
    for pigeon in holes:
        cp.add_bool_or(pigeon)
    for one, other in combinations(holes, 2):
        for a, b in zip(one, other):
            cp.add_bool_or(~a, ~b)
    return cp


SLOWLY = {"cp_model_presolve": False, "symmetry_level": 0, "linearization_level": 0}


def loops(n):
    while True:
        with contextlib.suppress(Exception):
            n += 1


def endless(n):
    return (n for _ in count() if n < 0)


def solves_through_us(n):
    return models.solve(pigeons(n), **SLOWLY)


def solves_alone(n):
    solver = CpSolver()
    solver.parameters.num_workers = 1
    for name, value in SLOWLY.items():
        setattr(solver.parameters, name, value)
    return solver.solve(pigeons(n))


@pytest.mark.parametrize("function", [loops, endless, solves_through_us, solves_alone])
def test_a_slow_function_fails_and_is_stopped(function):
    before = set(threading.enumerate())
    report = check(function, abs, inputs=[14, 15], time_limit=0.3)
    assert report.failure.args == (14,)
    assert report.failure.reason.startswith("your function gave no answer within 0.3 s (in ")
    for thread in set(threading.enumerate()) - before:
        thread.join(30)
        assert not thread.is_alive()


def test_a_function_that_cannot_be_stopped_still_gets_its_verdict():
    release = threading.Event()
    families = {"easy": [1], "stuck": [2], "after it": [3]}
    report = check(lambda n: n if n != 2 else release.wait(), abs, inputs=families, time_limit=2)
    release.set()
    assert "may still be running" in report.failure.reason
    assert report.score == 2 / 3


def test_a_blocked_function_does_not_hang_a_caller_that_is_being_profiled():
    done = python(
        "import faulthandler, sys, threading\n"
        "from meldpath.crosscheck import check\n"
        "faulthandler.dump_traceback_later(60, exit=True)\n"
        "sys.setprofile(lambda *event: None)\n"
        "print(check(lambda n: threading.Event().wait(), abs, inputs=[1], time_limit=0.1))"
    )
    assert "may still be running" in done.stdout, done.stderr


def test_a_slow_family_costs_only_its_own_share():
    inputs = {"slow": [-1, -2], "quick": [1, 2]}
    assert check(lambda n: n if n > 0 else loops(n), abs, inputs=inputs, time_limit=1).score == 0.5


def test_seeded_inputs_stop_at_the_first_slow_one_in_any_thread():
    calls = []

    def slow(hand):
        calls.append(hand)
        loops(0)

    with ThreadPoolExecutor(1) as pool:
        report = pool.submit(check, slow, mahjong.waits, time_limit=0.2).result()
    assert (report.failure.args, report.score) == (tuple(calls), 0)


def test_exit_is_a_failure_and_an_interrupt_is_not():
    def interrupted(n):
        raise KeyboardInterrupt

    assert check(sys.exit, abs, inputs=[1]).failure.raised is SystemExit
    with pytest.raises(KeyboardInterrupt):
        check(interrupted, abs, inputs=[1])


def test_the_function_keeps_its_callers_context():
    with decimal.localcontext(prec=3):
        assert check(lambda n: str(1 / decimal.Decimal(n)), lambda n: "0.333", inputs=[3])
    here = threading.get_ident()
    assert check(lambda n: threading.get_ident(), lambda n: here, inputs=[1], time_limit=None)
