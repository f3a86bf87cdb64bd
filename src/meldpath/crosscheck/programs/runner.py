"""Runs a user's program on one input after another. No shell is involved."""

import json
import os
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from meldpath.core.errors import InputError
from meldpath.core.notation.decoding import decode

MOST_MEMORY, MOST_ERRORS = 2**31, 2**28
_COMPILERS = {
    ".c": ("gcc", "clang", "cc"),
    **dict.fromkeys((".cpp", ".cc", ".cxx"), ("g++", "clang++", "c++")),
}
_BUILD_SECONDS = 120


@dataclass(frozen=True)
class Run:
    output: str
    errors: str = ""
    status: int = 0
    stopped: str | None = None
    """The limit that it passed: "time", "output", "errors" or "memory"."""
    seconds: float = 0
    peak: int = 0
    peak_is_bound: bool = False
    """Whether the program stayed below what can be measured, so that `peak` is an upper bound."""
    read_input: bool = True


Runner = Callable[[str, float], Run]  # From the input and the seconds allowed.


@contextmanager
def runner(command: Sequence[str]) -> Iterator[Runner]:
    """A single source file is built first."""
    script = [sys.executable, "-P", str(Path(__file__).with_name("supervisor.py"))]
    with (
        tempfile.TemporaryDirectory(prefix="meldpath-") as name,
        # In a session of its own, so that Ctrl-C reaches it only as the closing of its input.
        subprocess.Popen(
            script,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            start_new_session=os.name == "posix",
        ) as supervisor,
    ):
        folder = Path(name)
        program = _built(
            list(command), folder, lambda c: _run(supervisor, folder, c, "", _BUILD_SECONDS)
        )
        yield lambda text, seconds: _run(supervisor, folder, program, text, seconds)


def _run(
    supervisor: "subprocess.Popen[bytes]",
    folder: Path,
    command: list[str],
    text: str,
    seconds: float,
) -> Run:
    assert supervisor.stdin
    assert supervisor.stdout
    (folder / "in").write_bytes(text.encode())
    most_output = 2**24 + 8 * len(text)
    job = {
        "command": command,
        "folder": str(folder),
        "seconds": seconds,
        "most_output": most_output,
    }
    job |= {"most_errors": MOST_ERRORS, "most_memory": MOST_MEMORY}
    supervisor.stdin.write(json.dumps(job).encode() + b"\n")
    supervisor.stdin.flush()
    result = json.loads(supervisor.stdout.readline() or '{"error": "it ended its own parent"}')
    if "error" in result:
        local = os.path.exists(command[0]) and not os.path.dirname(command[0])
        cure = f"; did you mean ./{command[0]}?" if local else ""
        raise InputError(f"cannot run {command[0]}: {result['error']}{cure}")
    if (folder / "out").stat().st_size > most_output:
        result["stopped"] = "output"
    output = _text(folder / "out", 2000 if result["stopped"] == "output" else most_output)
    return Run(output, _text(folder / "err", 4000), **result)


def _text(path: Path, most: int) -> str:
    with path.open("rb") as file:
        data = file.read(most)
    try:
        return decode(data) if 0 not in data else data.decode(errors="replace")
    except InputError:
        return data.decode(errors="replace")


def _built(command: list[str], folder: Path, run: Callable[[list[str]], Run]) -> list[str]:
    source, suffix = os.path.abspath(command[0]), Path(command[0]).suffix.lower()
    if suffix != ".py" and suffix not in _COMPILERS:
        return command
    if not os.path.isfile(source):
        raise InputError(f"{command[0]}: there is no such file")
    if suffix == ".py":
        return [sys.executable, source, *command[1:]]
    compiler = next(filter(shutil.which, _COMPILERS[suffix]), None)
    if compiler is None:
        raise InputError(
            f"no compiler for {command[0]}; install {_COMPILERS[suffix][0]}, or build it yourself"
        )
    program = str(folder / "program.exe")
    language = ["-x", "c" if Path(source).suffix == ".c" else "c++"]
    build = run([compiler, "-O2", "-DONLINE_JUDGE", *language, source, "-o", program, "-lm"])
    if build.status or build.stopped:
        raise InputError(f"{command[0]} does not compile:\n{build.errors.rstrip()}")
    return [program, *command[1:]]
