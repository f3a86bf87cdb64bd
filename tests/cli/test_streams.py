import os
import shlex
import subprocess
import sys

import pytest

from tests.helpers import MELDPATH, meldpath


def test_a_console_without_unicode():
    done = meldpath("link", 1, 1, 1, 3, stdin="猫 . 猫", env={"PYTHONIOENCODING": "ascii"})
    assert (done.returncode, "\\u732b" in done.stdout) == (0, True)


def with_no_reader(*arguments):
    reading, writing = os.pipe()
    os.close(reading)
    done = subprocess.run([*MELDPATH, *map(str, arguments)], stdout=writing, stderr=subprocess.PIPE)
    os.close(writing)
    return done.returncode, done.stderr


@pytest.mark.parametrize("command", ["generate hdu4431 --cases 500", "waits 1m", "--help"])
def test_a_closed_pipe_ends_quietly(command):
    assert with_no_reader(*command.split()) == (0, b"")


def test_a_closed_pipe_keeps_the_status_of_a_failed_check(tmp_path):
    (tmp_path / "in").write_text("1 2\n1 1\n1\n1 1 1 2\n0 0\n")
    (tmp_path / "out").write_text("NO\n")
    files = "--input", tmp_path / "in", "--output", tmp_path / "out"
    assert with_no_reader("check", "hdu1175", *files) == (1, b"")


@pytest.mark.skipif(sys.platform != "linux", reason="needs /dev/full and a POSIX shell")
@pytest.mark.parametrize(
    ("command", "words"),
    [
        ("waits 1m >/dev/full", "No space"),
        ("generate hdu4431 >/dev/full", "No space"),
        ("--help >/dev/full", "No space"),
        ("waits --help >/dev/full", "No space"),
        ("--version >/dev/full", "No space"),
        ("waits 1m --svg /dev/full", "/dev/full: No space"),
        ("waits 1m >&-", "standard output is closed"),
        ("waits <&-", "standard input is closed"),
        ("waits 1x 2>&-", ""),
        ("waits 1x 2>/dev/full", ""),
    ],
)
def test_a_full_disk_or_a_closed_descriptor_exits_2(command, words):
    line = f"{shlex.join(MELDPATH)} {command}"
    done = subprocess.run(line, shell=True, capture_output=True, text=True)
    assert (done.returncode, words in done.stderr) == (2, True)
    assert len(done.stderr.splitlines()) == (1 if words else 0)
    assert "meldpath:" not in done.stdout
