"""Runs a command on one input after another. No shell is involved."""

import codecs
import json
import math
import os
import subprocess
import sys
import tempfile
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from meldpath.core.errors import InputError
from meldpath.core.notation.decoding import to_text

WALL_FACTOR = 4  # A program may take this many times its limit by the clock, on a busy machine.
MOST_MEMORY = 2 * 2**30
MOST_ERRORS = 256 * 2**20
_MOST_OUTPUT = 16 * 2**20  # And eight times the input.
_KEPT_OF_ENDLESS_OUTPUT = 2000
_KEPT_OF_ERRORS = 4000


@dataclass(frozen=True)
class Run:
    output: str
    errors: str = ""
    status: int = 0
    stopped: str | None = None
    """The limit that it passed: "time", "output", "errors" or "memory"."""
    seconds: float = 0
    """Of processor time, in all its threads and child processes."""
    wall_seconds: float = 0
    peak: int = 0
    peak_is_bound: bool = False
    """Whether the program stayed below what can be measured, so that `peak` is an upper bound."""
    read_input: bool = True

    @property
    def failed(self) -> bool:
        return bool(self.status or self.stopped)


@dataclass(frozen=True)
class Runner:
    supervisor: "subprocess.Popen[bytes]"
    folder: Path
    """For files that are needed only while the runner is open."""

    def run(
        self,
        command: Sequence[str],
        text: str,
        seconds: float,
        environment: Mapping[str, str] | None = None,
        kept_of_errors: int = _KEPT_OF_ERRORS,
        wall_seconds: float = math.inf,
    ) -> Run:
        """`seconds` limits the processor time. `wall_seconds` can lower the cap on the clock."""
        assert self.supervisor.stdin
        assert self.supervisor.stdout
        files = {name: self.folder / name for name in ("in", "out", "err")}
        files["in"].write_bytes(text.encode())
        most_output = _MOST_OUTPUT + 8 * len(text)
        job = {
            **{name: str(path) for name, path in files.items()},
            "command": command,
            "environment": environment or {},
            "seconds": seconds,
            "wall_seconds": min(wall_seconds, WALL_FACTOR * seconds),
            "most_output": most_output,
            "most_errors": MOST_ERRORS,
            "most_memory": MOST_MEMORY,
        }
        self.supervisor.stdin.write(json.dumps(job).encode() + b"\n")
        self.supervisor.stdin.flush()
        answer = self.supervisor.stdout.readline()
        result = json.loads(answer) if answer else {"error": "it ended its own parent"}
        if "error" in result:
            local = os.path.exists(command[0]) and not os.path.dirname(command[0])
            cure = f"; did you mean ./{command[0]}?" if local else ""
            raise InputError(f"cannot run {command[0]}: {result['error']}{cure}")

        if files["out"].stat().st_size > most_output:
            result["stopped"] = "output"
            most_output = _KEPT_OF_ENDLESS_OUTPUT
        output = _start_of(files["out"], most_output)
        errors = _start_of(files["err"], kept_of_errors)
        mark = "\ufeff" if has_byte_order_mark(output) else ""  # A judge would see it.
        return Run(mark + to_text(output), to_text(errors), **result)


@contextmanager
def runner() -> Iterator[Runner]:
    script = [sys.executable, "-P", str(Path(__file__).with_name("supervisor.py"))]
    with (
        tempfile.TemporaryDirectory(prefix="meldpath-") as folder,
        # In a session of its own, so that Ctrl-C reaches it only as the closing of its input.
        subprocess.Popen(
            script,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            start_new_session=os.name == "posix",
        ) as supervisor,
    ):
        yield Runner(supervisor, Path(folder))


def has_byte_order_mark(data: bytes) -> bool:
    return data.startswith((codecs.BOM_UTF8, codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))


def _start_of(path: Path, most: int) -> bytes:
    with path.open("rb") as file:
        return file.read(most)
