import contextlib
import decimal
import multiprocessing
import os
import pickle
import random
import signal
import subprocess
import sys
import threading
import time
import traceback
from concurrent.futures import ThreadPoolExecutor
from itertools import combinations, count, product

import psutil
import pytest
from ortools.sat.python.cp_model import CpModel, CpSolver

from meldpath import InputError, mahjong, models
from meldpath.crosscheck import check, checking, pipeline
from meldpath.crosscheck.subjects import worker

ONLY_A_FORK = pytest.mark.skipif(not worker.FORKS, reason="a fresh Python has less of its caller")


def has_ended(pid):
    """A generous wait, which is over as soon as the process is."""
    with contextlib.suppress(psutil.NoSuchProcess):
        process, end = psutil.Process(pid), time.monotonic() + 60
        while process.status() != psutil.STATUS_ZOMBIE:
            if time.monotonic() > end:
                return False
            time.sleep(0.02)
    return True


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


def holds_an_endless_one(n):
    return [{n: endless(n)}]


def solves_through_us(n):
    return models.solve(pigeons(n), **SLOWLY)


def solves_alone(n):
    solver = CpSolver()
    solver.parameters.num_workers = 1
    for name, value in SLOWLY.items():
        setattr(solver.parameters, name, value)
    return solver.solve(pigeons(n))


def loops_in_c(n):
    return set(map(sum, product(range(9), repeat=30)))


def blocks(n):
    threading.Event().wait()


@pytest.mark.parametrize(
    "function",
    [loops, endless, holds_an_endless_one, solves_through_us, solves_alone, loops_in_c, blocks],
)
def test_a_slow_function_fails_and_is_stopped(function, capsys):
    report = check(lambda n: print(os.getpid()) or function(n), abs, inputs=[14, 15], time_limit=1)
    assert (report.failure.args, report.failure.expected) == ((14,), 14)
    assert report.failure.reason.startswith("your function gave no answer within 1 s (in ")
    assert has_ended(int(capsys.readouterr().out))


@ONLY_A_FORK
def test_a_function_that_takes_the_alarm_for_itself_is_stopped_too():
    def deaf(n):
        signal.signal(signal.SIGALRM, signal.SIG_IGN)
        loops_in_c(n)

    assert "no answer within" in check(deaf, abs, inputs=[1], time_limit=0.2).failure.reason


def test_what_a_function_starts_is_stopped_with_it(capsys):
    def starts_another(n):
        print(subprocess.Popen([sys.executable, "-c", "while True: pass"]).pid)
        return n

    assert check(starts_another, abs, inputs=[1])
    assert has_ended(int(capsys.readouterr().out))


def test_a_slow_family_costs_only_its_own_share():
    inputs = {"slow": [-1, -2], "quick": [1, 2]}
    assert check(lambda n: n if n > 0 else loops(n), abs, inputs=inputs, time_limit=1).score == 0.5


def test_an_endless_answer_is_tried_only_as_often_as_fits_in_a_cell(monkeypatch, capsys):
    """With the limits scaled down. As they are, two tries of 10 s leave nbgrader's 30 s unspent."""
    assert (checking.TIME_LIMIT, pipeline._MOST_SECONDS_HANGING) == (10, 20)
    monkeypatch.setattr(pipeline, "_MOST_SECONDS_HANGING", 1)
    inputs = {name: [1, 2] for name in "abcde"}
    report = check(lambda n: print("try") or loops(n), abs, inputs=inputs, time_limit=0.5)
    assert (report.score, len(report.families)) == (0, 5)
    assert capsys.readouterr().out.count("try") <= 2


def test_seeded_inputs_stop_at_the_first_slow_one_in_any_thread():
    with ThreadPoolExecutor(1) as pool:
        report = pool.submit(check, lambda hand: loops(0), mahjong.waits, time_limit=0.2).result()
    assert (report.cases, report.score) == (1, 0)


def test_exit_is_a_failure_and_an_interrupt_is_not():
    def interrupted(n):
        raise KeyboardInterrupt

    assert check(sys.exit, abs, inputs=[1]).failure.raised is SystemExit
    with pytest.raises(KeyboardInterrupt):
        check(interrupted, abs, inputs=[1])


def test_a_function_that_ends_its_process_loses_only_its_family():
    report = check(lambda n: n or os._exit(7), abs, inputs={"zero": [0], "others": [1, 2]})
    assert (report.score, report.failure.reason.endswith("ran in (7)")) == (0.5, True)
    with pytest.raises(InputError, match="before the reference had answered"):
        check(abs, os._exit, inputs=[3])


@ONLY_A_FORK
def test_the_function_keeps_its_callers_context():
    with decimal.localcontext(prec=3):
        assert check(lambda n: str(1 / decimal.Decimal(n)), lambda n: "0.333", inputs=[3])
    random.seed(5)
    assert check(lambda n: random.random(), lambda n: random.Random(5).random(), inputs=[1])


def test_with_no_time_limit_it_runs_in_place():
    calls = []
    assert check(lambda n: calls.append(threading.get_ident()), print, inputs=[1], time_limit=None)
    assert calls == [threading.get_ident()]


@ONLY_A_FORK
def test_inputs_answers_and_exceptions_need_not_pickle():
    class Odd(Exception):
        def __init__(self, one, two):
            super().__init__(one + two)

    def raises(f):
        raise Odd("a", "b")

    functions = [lambda: 1, lambda: 2, lambda: 3]
    assert check(lambda f: f(), lambda f: f(), inputs=functions).cases == 3
    assert "<unlocked" in repr(check(lambda f: threading.Lock(), callable, inputs=functions))
    assert check(raises, callable, inputs=functions).failure.reason.startswith("Odd: ab (in raises")


def test_an_exception_keeps_its_traceback():
    def inner(n):
        return 1 // n

    failure = check(lambda n: inner(n), abs, inputs=[0]).failure
    assert failure.raised is ZeroDivisionError
    assert "return 1 // n" in "".join(traceback.format_exception(failure.actual))
    with pytest.raises(ZeroDivisionError) as caught:
        check(abs, inner, inputs=[0])
    assert "return 1 // n" in "".join(caught.value.__notes__)


def test_a_report_of_a_slow_function_opens_as_the_release_stored_it():
    assert pickle.loads(b"cmeldpath.crosscheck.functions.calling\nOutOfTime\n.") is TimeoutError


def score_of_abs(n):
    return check(abs, abs, inputs=[n]).score


@ONLY_A_FORK
def test_a_teacher_may_mark_in_a_pool():
    with multiprocessing.get_context("fork").Pool(1) as pool:
        assert pool.map(score_of_abs, [1, 2]) == [1, 1]


SCRIPT = """
import faulthandler, functools, sys, threading
from ortools.sat.python.cp_model import CpModel
from meldpath import InputError, models
from meldpath.crosscheck import check
from meldpath.crosscheck.subjects import worker

worker.FORKS = worker.FORKS and sys.argv[1] == "fork"
faulthandler.dump_traceback_later(250, exit=True)
print("start")
base = CpModel()
x, on = base.new_int_var(0, 9, "x"), base.new_bool_var("on")
base.add(x < 9)
twice, off, ready = 2 * x + 1, ~on, models.HandModel("55z")

@functools.cache
def odd(n):
    return 1 if n == 0 else 2 + odd(n - 1)

def answer(n):
    print("asked", n)
    cp = base.clone()
    cp.add(twice == odd(n))
    cp.add_bool_or(off)
    assert ready.is_win()
    return cp, [x]

print(check(answer, lambda n: [(n,)], returns="solutions", inputs=[2, 3], time_limit=60))

def stuck(n):
    return sum(range(10**15))

print(check(stuck, abs, inputs=[1], time_limit=0.5).failure.reason)
lock = threading.Lock()
try:
    print(check(lambda n: lock.locked(), lambda n: False, inputs=[1]).passed)
except InputError as error:
    print("time_limit=None" in str(error))
"""


@pytest.mark.parametrize("start", ["fork", "loky"])
def test_a_plain_script_with_no_guard(start, tmp_path):
    (tmp_path / "mine.py").write_text(SCRIPT)
    command = [sys.executable, "-Xutf8", tmp_path / "mine.py", start]
    done = subprocess.run(command, capture_output=True, encoding="utf-8", timeout=300)
    assert done.stderr == ""
    assert done.stdout.splitlines() == [
        "start",
        "asked 2",
        "asked 3",
        "✓ <lambda>: passed 2 cases",
        "your function gave no answer within 0.5 s (in stuck, line 31)",
        "True",
    ]


def test_a_worker_whose_caller_is_killed_ends_itself():
    code = (
        "import os\n"
        "from meldpath.crosscheck import check\n"
        "check(lambda n: print(os.getpid()) or sum(range(10**15)), abs, inputs=[1], time_limit=3)"
    )
    with subprocess.Popen([sys.executable, "-uc", code], stdout=subprocess.PIPE) as caller:
        pid = int(caller.stdout.readline())
        caller.kill()
    assert has_ended(pid)


CELL = """
import os
from itertools import product
from meldpath.classroom import Exercise

def prune(n):
    print(os.getpid())
    return set(map(sum, product(range(9), repeat=30)))

Exercise("Sums", abs, inputs=[1], time_limit=3600).check(prune)
"""


@pytest.mark.usefixtures("children_hear_ctrl_c")
def test_interrupting_a_kernel_stops_an_endless_answer():
    from jupyter_client.manager import start_new_kernel

    def next_message(kind):
        while (message := client.get_iopub_msg(timeout=120))["msg_type"] != kind:
            assert message["msg_type"] != "error", message["content"]
        return message["content"]

    kernel, client = start_new_kernel(startup_timeout=120)
    try:
        client.execute(CELL, stop_on_error=False)
        pid = int(next_message("stream")["text"])
        assert psutil.Process(pid).is_running()
        kernel.interrupt_kernel()
        assert next_message("error")["ename"] == "KeyboardInterrupt"
        assert not psutil.pid_exists(pid)
        client.execute('Exercise("Size", abs, inputs=[1, -2]).check(lambda n: abs(n))')
        assert "passed 2 cases" in next_message("execute_result")["data"]["text/plain"]
    finally:
        client.stop_channels()
        kernel.shutdown_kernel(now=True)
