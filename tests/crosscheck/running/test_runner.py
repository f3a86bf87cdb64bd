import signal
import subprocess
import sys
import time

import psutil
import pytest

from meldpath.crosscheck.running import runner as running
from tests.crosscheck.programs.checking import check, script
from tests.helpers import MELDPATH


def test_endless_output():
    report = check("hdu1175", "--cases", 1, *script("while True: print('YES\\n' * 100000)"))
    assert (report["verdict"], len(report["actual"]) < 10**4) == ("bad-output", True)


def test_standard_error_and_peak_memory():
    code = "big = b'x' * 80_000_000; raise SystemExit('oh \\x1b[2J dear')"
    with running.runner() as runner:
        run = runner.run([sys.executable, "-c", code], "", 60)
    assert (run.status, run.errors) == (1, "oh \x1b[2J dear\n")
    assert 80e6 < run.peak < 120e6


def test_the_cap_on_memory_counts_child_processes(monkeypatch):
    monkeypatch.setattr(running, "MOST_MEMORY", 150_000_000)
    child = "import time; big = b'x' * 80_000_000; time.sleep(60)"
    parent = (
        "import subprocess, sys;"
        f"children = [subprocess.Popen([sys.executable, '-c', {child!r}]) for _ in range(2)];"
        "children[0].wait()"
    )
    with running.runner() as runner:
        assert runner.run([sys.executable, "-c", parent], "", 50).stopped == "memory"


def test_time_spent_waiting_counts_only_against_the_clock(monkeypatch):
    monkeypatch.setattr(running, "WALL_FACTOR", 300)
    with running.runner() as runner:
        waited = runner.run(["sleep", "0.6"], "", 0.2)
        monkeypatch.setattr(running, "WALL_FACTOR", 3)
        endless = runner.run(["sleep", "600"], "", 0.2)
    assert (waited.stopped, endless.stopped) == (None, "time")
    assert max(waited.seconds, endless.seconds) < 0.2 < 0.6 <= endless.wall_seconds


@pytest.mark.parametrize(
    "code",
    [
        "while :; do :; done",
        "(while :; do :; done) & wait",
        "while :; do sh -c 'i=0; while [ $i -lt 9000 ]; do i=$((i + 1)); done'; done",
    ],
)
def test_processor_time_counts_child_processes(monkeypatch, code):
    monkeypatch.setattr(running, "WALL_FACTOR", 300)
    with running.runner() as runner:
        run = runner.run(["sh", "-c", code], "", 0.2)
    assert run.stopped == "time"
    assert 0.2 < run.seconds < 10


def spawner(pids, then):
    """Starts a child in a session of its own, and notes both process ids."""
    return script(
        "import os, subprocess, time;"
        "child = subprocess.Popen(['sleep', '60'], start_new_session=True);"
        f"open({str(pids)!r}, 'a').write(f'{{os.getpid()}} {{child.pid}} '); {then}"
    )


def test_no_process_is_left_behind(tmp_path):
    check("hdu4431", "--cases", 1, *spawner(tmp_path / "pids", "pass"))
    assert not any(psutil.pid_exists(int(pid)) for pid in (tmp_path / "pids").read_text().split())


@pytest.mark.usefixtures("children_hear_ctrl_c")
def test_ctrl_c_leaves_no_process_behind(tmp_path):
    pids = tmp_path / "pids"
    command = [
        *MELDPATH,
        "check",
        "hdu4431",
        "--time-limit",
        "60",
        *spawner(pids, "time.sleep(60)"),
    ]
    with subprocess.Popen(command) as checker:
        while checker.poll() is None and not (pids.exists() and pids.read_text()):
            time.sleep(0.05)
        checker.send_signal(signal.SIGINT)
        assert checker.wait(30) == 130
    assert not any(psutil.pid_exists(int(pid)) for pid in pids.read_text().split())
