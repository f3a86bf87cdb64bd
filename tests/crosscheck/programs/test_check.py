import json
import shlex
import signal
import subprocess
import sys
import time
from pathlib import Path

import psutil
import pytest

from meldpath.judges import PROBLEMS
from tests.helpers import MELDPATH, meldpath

FAULTY = Path(__file__).with_name("faulty")
SOURCES = {"hdu4431": FAULTY / "hands.cpp", "hdu1175": FAULTY / "links.cpp"}


@pytest.fixture(scope="module")
def programs(tmp_path_factory):
    folder = tmp_path_factory.mktemp("faulty")
    for problem, source in SOURCES.items():
        subprocess.run(["c++", "-O2", "-std=c++17", source, "-o", folder / problem], check=True)
    return folder


def check(*arguments, **how):
    done = meldpath("check", "--json", *arguments, **how)
    report = json.loads(done.stdout)
    assert done.returncode == (report["verdict"] != "agree")
    return report


def script(code):
    return "--", sys.executable, "-c", code


@pytest.mark.parametrize(
    ("problem", "fault", "verdict", "diagnosis", "note"),
    [
        ("hdu4431", "fifth-copy", "wrong-answer", "fifth copy", ""),
        ("hdu4431", "quad-pairs", "wrong-answer", "quad", ""),
        ("hdu4431", "runs-across-suits", "wrong-answer", "from one suit into the next", ""),
        ("hdu4431", "honour-runs", "wrong-answer", "honours form runs", ""),
        ("hdu4431", "no-789", "wrong-answer", "7-8-9", ""),
        ("hdu4431", "greedy-pungs", "wrong-answer", "greedily", ""),
        ("hdu4431", "first-pair", "wrong-answer", "first possible pair", ""),
        ("hdu4431", "no-seven-pairs", "wrong-answer", "seven pairs is missing", ""),
        ("hdu4431", "no-orphans", "wrong-answer", "thirteen orphans is missing", ""),
        ("hdu4431", "no-special-forms", "wrong-answer", "is missing; and", ""),
        ("hdu4431", "mps-order", "wrong-answer", "order", ""),
        ("hdu4431", "five-waits-at-most", "wrong-answer", None, ""),
        ("hdu4431", "stale-honours", "wrong-answer", None, "needs an earlier case"),
        ("hdu4431", "crash", "crash", None, "signal 6"),
        ("hdu4431", "hang", "timeout", None, "still running"),
        ("hdu4431", "debug", "bad-output", None, "debug line"),
        ("hdu4431", "freopen", "bad-output", None, "ignores its standard input"),
        ("hdu1175", "marks-bfs", "wrong-answer", "marks cells", ""),
        ("hdu1175", "marks-dfs", "wrong-answer", "marks cells", ""),
        ("hdu1175", "outside", "wrong-answer", "outside", ""),
        ("hdu1175", "three-turns", "wrong-answer", "one too high", ""),
        ("hdu1175", "one-turn", "wrong-answer", "one too low", ""),
        ("hdu1175", "unequal", "wrong-answer", "not checked to be equal", ""),
        ("hdu1175", "empty-ends", "wrong-answer", "empty cells", ""),
        ("hdu1175", "short", "wrong-answer", "16 bits", ""),
        ("hdu1175", "removes", "wrong-answer", "removed", "needs an earlier query"),
        ("hdu1175", "stale-flag", "wrong-answer", None, "needs an earlier query"),
        ("hdu1175", "never-starts-left", "wrong-answer", None, ""),
    ],
)
def test_faults_are_found_shrunk_named_and_replayed(
    programs, tmp_path, problem, fault, verdict, diagnosis, note
):
    limit = "1" if fault == "hang" else "5"
    folder = tmp_path / "it's saved"
    report = check(
        problem,
        "--seconds",
        10,
        "--time-limit",
        limit,
        "--save",
        folder,
        "--",
        programs / problem,
        fault,
    )
    assert report["verdict"] == verdict
    assert report["diagnosis"] is None if diagnosis is None else diagnosis in report["diagnosis"]
    assert note in " ".join(report["notes"])
    assert len(report["input"].split()) <= (1 + 2 * 13 if problem == "hdu4431" else 50)
    assert (
        meldpath("judge", problem, "--backend", "dfs", folder / "input.txt").stdout
        == report["expected"]
    )
    assert json.loads((folder / "report.json").read_text()) == report
    assert check(*shlex.split(report["replay"])[2:])["verdict"] == verdict


def test_source_files_are_built_and_line_ends_are_no_fault():
    report = check("hdu4431", "--seconds", 1, "--", SOURCES["hdu4431"], "crlf")
    assert (report["verdict"], report["cases"] > 0) == ("agree", True)
    assert report["not_tested"]


@pytest.mark.parametrize("problem", PROBLEMS)
def test_no_false_alarm_and_no_blind_eye_on_any_problem(problem):
    judge = [*MELDPATH, "judge", problem]
    assert check(problem, "--seconds", 1, "--", *judge)["verdict"] == "agree"
    wrong = (
        f"import re, subprocess; text = subprocess.check_output({judge}, text=True);"
        "text = text.replace('YES', 'NO').replace('yes', 'no');"
        "print(re.sub(' [12](?=[a-zA-Z]| seg)', ' 3', text))"
    )
    assert check(problem, "--time-limit", 3, *script(wrong))["verdict"] == "wrong-answer"


def test_the_same_cell_fails_only_on_request(programs, tmp_path):
    (given := tmp_path / "in").write_text("1 2\n5 5\n2\n1 1 1 2\n\n1 2 1 2\n")
    program = "--", programs / "hdu1175", "same-cell"
    assert check("hdu1175", "--seconds", 1, "--small-only", *program)["verdict"] == "agree"
    assert check("hdu1175", "--same-cell", *program)["diagnosis"].startswith(
        "a tile links to itself"
    )
    lenient = meldpath("check", "hdu1175", "--input", given, *program)
    strict = meldpath("check", "hdu1175", "--input", given, "--same-cell", *program)
    assert (lenient.returncode, strict.returncode) == (0, 1)
    for done in (lenient, strict):
        assert "case 1, query 2, input line 6" in done.stdout
        assert "unspecified" in done.stdout


def test_saved_output(tmp_path):
    (tmp_path / "in").write_text("1 3\n1 0 1\n3\n1 1 1 3\n1 1 1 2\n1 3 1 1\n0 0\n")
    (tmp_path / "out").write_bytes("NO\r\nNO\r\nNO\r\n".encode("utf-16"))
    done = meldpath("check", "hdu1175", "--input", "in", "--output", "out", cwd=tmp_path)
    assert done.returncode == 1
    assert "2 of 3 answers differ" in done.stdout
    assert 'case 1, query 3, input line 6: expected "YES", got "NO"' in done.stdout
    assert "[1]---[1]" in done.stdout


def test_saving_overwrites_nothing(tmp_path):
    (tmp_path / "input.txt").write_text("mine")
    check("hdu4431", "--save", tmp_path, *script("raise SystemExit(3)"))
    assert (tmp_path / "input.txt").read_text() == "mine"
    assert json.loads((tmp_path / "2/report.json").read_text())["format"] == 1


def test_endless_output():
    report = check("hdu1175", *script("while True: print('YES\\n' * 10000)"))
    assert (report["verdict"], len(report["actual"]) < 10**4) == ("bad-output", True)


def test_standard_error_and_peak_memory():
    report = check(
        "hdu4431", *script("big = b'x' * 80_000_000; raise SystemExit('oh \\x1b[2J dear')")
    )
    assert (report["verdict"], report["stderr"]) == ("crash", "oh \x1b[2J dear\n")
    assert 80e6 < report["peak_memory_bytes"] < 120e6


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("absent", "cannot run"),
        ("absent.cpp", "no such file"),
        ("bad.c", "does not compile"),
        ("echo hi; ls", "cannot run"),
    ],
)
def test_a_program_that_cannot_start(name, words, tmp_path):
    (tmp_path / "bad.c").write_text("int main( {")
    done = meldpath("check", "hdu4431", "--", name, cwd=tmp_path)
    assert (done.returncode, words in done.stderr) == (2, True)


def spawner(pids, then):
    """Starts a child in a session of its own, and notes both process ids."""
    return script(
        "import os, subprocess, time;"
        "child = subprocess.Popen(['sleep', '60'], start_new_session=True);"
        f"open({str(pids)!r}, 'a').write(f'{{os.getpid()}} {{child.pid}} '); {then}"
    )


def test_no_process_is_left_behind(tmp_path):
    check("hdu4431", *spawner(tmp_path / "pids", "pass"))
    assert not any(psutil.pid_exists(int(pid)) for pid in (tmp_path / "pids").read_text().split())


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
