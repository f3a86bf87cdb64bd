"""Runs the command within the test's own process, which saves starting Python each time."""

import io
import json
import sys
from contextlib import redirect_stderr, redirect_stdout
from pathlib import Path
from typing import NamedTuple

from meldpath.cli import main

FAULTY = Path(__file__).with_name("faulty")
JSON_LINES = Path(__file__).with_name("json_lines")


class Done(NamedTuple):
    status: int
    stdout: str
    stderr: str


def command(*arguments):
    stdout, stderr = io.TextIOWrapper(io.BytesIO(), "utf-8"), io.StringIO()
    with redirect_stdout(stdout), redirect_stderr(stderr):
        status = main(list(map(str, arguments)))
    return Done(status, stdout.buffer.getvalue().decode(), stderr.getvalue())


def check(*arguments):
    """The report. Unless told otherwise the limit is long, so that a busy machine does no harm."""
    done = command("check", "--json", "--time-limit", 60, *arguments)
    assert done.stdout, done.stderr
    report = json.loads(done.stdout)
    assert done.status == (0 if report["verdict"] == "agree" else 1)
    return report


def script(code):
    return "--", sys.executable, "-I", "-S", "-c", code
