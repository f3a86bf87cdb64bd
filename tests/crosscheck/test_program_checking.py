import json
import shlex
import subprocess
import sys
from random import Random

import pytest

from meldpath.crosscheck import program_checking
from meldpath.judges import PROBLEMS
from tests.crosscheck.programs.checking import FAULTY, check, command, script
from tests.helpers import MELDPATH


@pytest.mark.parametrize(
    ("fault", "verdict", "note"),
    [
        ("crash", "crash", "signal 6"),
        ("hang", "timeout", "still running"),
        ("debug", "bad-output", "debug line"),
        ("freopen", "bad-output", "ignores its standard input"),
        ("quad-pairs", "wrong-answer", ""),
    ],
)
@pytest.mark.usefixtures("no_diagnosis")
def test_a_failure_is_saved_and_replays(programs, tmp_path, fault, verdict, note):
    folder = tmp_path / "it's saved"
    limit = ["--time-limit", 1] if fault == "hang" else []
    report = check("hdu4431", *limit, "--save", folder, "--", programs / "hdu4431", fault)
    assert report["verdict"] == verdict
    assert note in " ".join(report["notes"])
    right = command("judge", "hdu4431", "--backend", "dfs", folder / "input.txt").stdout
    assert right == report["expected"] == (folder / "expected.txt").read_text()
    assert json.loads((folder / "report.json").read_text()) == report
    assert check(*shlex.split(report["replay"])[2:])["verdict"] == verdict


def test_line_ends_are_no_fault(programs):
    report = check("hdu4431", "--cases", 30, "--", programs / "hdu4431", "crlf")
    assert (report["verdict"], report["cases"]) == ("agree", 30)
    assert report["not_tested"]


@pytest.mark.parametrize("problem", PROBLEMS)
def test_no_false_alarm_and_no_blind_eye_on_any_problem(problem, tmp_path):
    given, output = tmp_path / "in", tmp_path / "out"
    given.write_text(command("generate", problem, "--cases", 30).stdout)
    right = command("judge", problem, "--backend", "dfs", given).stdout
    output.write_text(right)
    assert check(problem, "--input", given, "--output", output)["verdict"] == "agree"
    for old, new in (
        ("YES", "NO"),
        ("yes", "no"),
        (" 2 seg", " 3 seg"),
        (" 2s", " 3s"),
        ("Not ready", "1T"),
    ):
        output.write_text(output.read_text().replace(old, new, 1))
    report = check(problem, "--input", given, "--output", output)
    assert (report["verdict"], len(report["differences"])) == ("wrong-answer", 1)
    assert report["witness"]


def logger(log, programs, then=""):
    """A right program, which keeps each of its inputs."""
    return script(
        f"import subprocess, sys, time; text = sys.stdin.read(); {then}"
        f"open({str(log)!r}, 'a').write(text + '--\\n');"
        f"subprocess.run([{str(programs / 'hdu1175')!r}], input=text, text=True)"
    )


def test_a_seed_fixes_the_cases_whatever_the_speed(programs, tmp_path):
    for name, then in ("fast", ""), ("slow", "time.sleep(0.002 * len(text) ** 0.6);"):
        check("hdu1175", "--seed", 5, "--cases", 100, *logger(tmp_path / name, programs, then))
    assert (tmp_path / "fast").read_text() == (tmp_path / "slow").read_text()


@pytest.mark.usefixtures("no_diagnosis")
def test_the_replay_of_a_search_does_not_depend_on_the_clock(programs):
    report = check("hdu4431", "--seed", 3, "--", programs / "hdu4431", "crash")
    assert f"--seed 3 --cases {report['cases']} " in report["replay"]
    assert check(*shlex.split(report["replay"])[2:])["input"] == report["input"]


def test_the_verdict_is_printed_before_shrinking_begins(tmp_path):
    """Only the first run ever ends, so nothing else can have been printed."""
    mark = str(tmp_path / "ran")
    code = (
        f"import os, time; os.path.exists({mark!r}) and time.sleep(600); open({mark!r}, 'w'); 1/0"
    )
    arguments = [*MELDPATH, "check", "hdu4431", "--time-limit", "600", *script(code)]
    with subprocess.Popen(arguments, stdout=subprocess.PIPE, text=True) as checker:
        first_line = checker.stdout.readline()
        checker.terminate()
    assert first_line == "crash: hdu4431, 4 cases checked\n"


def test_shrinking_and_diagnosis_keep_to_their_budgets(tmp_path, monkeypatch):
    monkeypatch.setattr(program_checking, "SHRINKING_SECONDS", 0.5)
    monkeypatch.setattr(program_checking, "DIAGNOSIS_SECONDS", 0.5)
    monkeypatch.setattr(program_checking, "RUNS_TO_A_STAGE", 0)
    log = tmp_path / "runs"
    code = (
        f"import time; open({str(log)!r}, 'a').write('.'); cases = int(input());"
        "time.sleep(0.2); print('yes\\nno\\n' * (cases // 2) + 'no\\n' * (cases % 2))"
    )
    assert check("hdu1728", *script(code))["verdict"] == "wrong-answer"
    assert len(log.read_text()) <= 10  # Each run takes 0.2 s or more.


@pytest.mark.parametrize(
    ("code", "verdict", "said", "unsaid"),
    [
        ("import absent", "crash", "before it had read", "freopen"),
        ("input(); 1/0", "crash", "status 1", "freopen"),
        ("input()", "bad-output", "never prints anything", "ignores"),
        ("input(); print('\\ufeffNooten')", "bad-output", "byte-order mark", "freopen"),
        ("input(); print('Nooten\\u3000')", "bad-output", "U+3000 IDEOGRAPHIC SPACE", "freopen"),
        ("input(); print('Nooten\\xa0')", "bad-output", "U+00A0", "freopen"),
    ],
)
@pytest.mark.usefixtures("no_diagnosis")
def test_notes_say_only_what_was_seen(code, verdict, said, unsaid, tmp_path):
    (tmp_path / "in").write_text("1\n1m 1m 1m 3m 3m 3m 5m 5m 5m 7m 7m 1c 2c\n")
    report = check(
        "hdu4431", "--input", tmp_path / "in", "--", sys.executable, "-SXutf8", "-c", code
    )
    notes = " ".join(report["notes"])
    assert (report["verdict"], said in notes, unsaid in notes) == (verdict, True, False)


@pytest.mark.usefixtures("no_diagnosis")
def test_the_same_cell_fails_only_on_request(programs, tmp_path):
    given = tmp_path / "in"
    given.write_text("1 2\n5 5\n2\n1 1 1 2\n\n1 2 1 2\n")
    program = "--", programs / "hdu1175", "same-cell"
    assert check("hdu1175", "--cases", 100, *program)["verdict"] == "agree"
    lenient = command("check", "hdu1175", "--input", given, *program)
    strict = command("check", "hdu1175", "--input", given, "--same-cell", *program)
    assert (lenient.status, strict.status) == (0, 1)
    for done in (lenient, strict):
        assert "case 1, query 2, input line 6" in done.stdout
        assert "unspecified" in done.stdout


@pytest.mark.parametrize(
    ("problem", "given", "output", "words"),
    [
        ("hdu1728", "1\n1 2\n*.\n1 1 1 2 1\n", "yes\n", "an end on a wall"),
        ("poj1101", "1 1\nX\n1 1 1 1\n0 0 0 0\n", "Board #1:\nPair 1: 0 segments.", "same piece"),
    ],
)
def test_what_a_statement_rules_out_is_no_fault(problem, given, output, words, tmp_path):
    (tmp_path / "in").write_text(given)
    (tmp_path / "out").write_text(output)
    done = command("check", problem, "--input", tmp_path / "in", "--output", tmp_path / "out")
    assert done.status == 0
    assert words in done.stdout
    assert "which the statement rules out: no fault" in done.stdout


def test_saved_output(tmp_path):
    (tmp_path / "in").write_text("1 3\n1 0 1\n3\n1 1 1 3\n1 1 1 2\n1 3 1 1\n0 0\n")
    (tmp_path / "out").write_bytes("NO\r\nNO\r\nNO\r\n".encode("utf-16"))
    done = command("check", "hdu1175", "--input", tmp_path / "in", "--output", tmp_path / "out")
    assert done.status == 1
    assert "2 of 3 answers differ" in done.stdout
    assert 'case 1, query 3, input line 6: expected "YES", got "NO"' in done.stdout
    assert "[1]---[1]" in done.stdout
    assert "byte-order mark" in done.stdout


def test_one_wrong_line_for_a_million_cells(tmp_path):
    columns = Random(0).sample(range(1, 1001), 49)
    rows = ["1 " * 1000, *["0 " * 1000] * 998, "1 " * 1000]
    queries = [f"1 {column} 1000 {1001 - column}" for column in columns]
    (tmp_path / "in").write_text("\n".join(["1000 1000", *rows, "49", *queries, "0 0"]))
    (tmp_path / "out").write_text("YES\n" * 30 + "NO\n" + "YES\n" * 18)
    report = check("hdu1175", "--input", tmp_path / "in", "--output", tmp_path / "out")
    assert [(wrong["query"], wrong["line"]) for wrong in report["differences"]] == [(31, 1033)]
    assert report["diagnosis"] is None


@pytest.mark.usefixtures("no_diagnosis")
def test_saving_overwrites_nothing(tmp_path):
    (tmp_path / "input.txt").write_text("mine")
    check("hdu4431", "--cases", 1, "--save", tmp_path, *script("raise SystemExit(3)"))
    assert (tmp_path / "input.txt").read_text() == "mine"
    assert json.loads((tmp_path / "2/report.json").read_text())["format"] == 1


@pytest.mark.usefixtures("no_diagnosis")
def test_saving_follows_no_link(tmp_path):
    for name in ("actual.txt", "2"):
        (tmp_path / name).symlink_to(tmp_path / "elsewhere")
    check("hdu4431", "--cases", 1, "--save", tmp_path, *script("raise SystemExit(3)"))
    assert (tmp_path / "3/actual.txt").exists()
    assert not (tmp_path / "elsewhere").exists()


@pytest.mark.usefixtures("no_diagnosis")
def test_a_failed_save_does_not_say_saved(tmp_path):
    (tmp_path / "file").touch()
    folder = tmp_path / "file" / "folder"
    done = command("check", "hdu4431", "--cases", 1, "--save", folder, *script("1/0"))
    assert (done.status, str(folder) in done.stderr) == (2, True)
    assert "Replay: meldpath check hdu4431 --seed 0" in done.stdout
    assert "Saved" not in done.stdout


@pytest.mark.usefixtures("no_diagnosis")
def test_a_search_of_every_path_times_out_on_open_boards(monkeypatch):
    monkeypatch.setattr(program_checking, "SHRINKING_SECONDS", 2)
    report = check("poj1101", "--time-limit", 1, "--", FAULTY / "game_backtracking.c")
    assert report["verdict"] == "timeout"
    assert not any("array" in note or "state" in note for note in report["notes"])


@pytest.mark.parametrize(
    ("problem", "source", "cases"),
    [
        ("hdu1728", "maze_rays.c", 1000),
        ("poj1101", "game_relaxing.c", 1000),
        ("hdu1175", "line_scan.c", 910),
    ],
)
def test_a_right_program_raises_no_alarm_on_any_sort_of_board(problem, source, cases):
    report = check(problem, "--cases", cases, "--", FAULTY / source)
    assert (report["verdict"], report["notes"]) == ("agree", [])
    assert not any("board" in gap for gap in report["not_tested"])
