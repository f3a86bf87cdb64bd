"""The command's input and output. Like the rest of the way to `judge`, it imports little."""

import errno
import io
import os
import sys
import warnings
from collections.abc import Iterator
from contextlib import contextmanager

from meldpath.core.errors import InputError, naming
from meldpath.core.notation.files import open_input

_inputs: list[os.stat_result] = []  # What the command has read, and so must not write over.


def prepare() -> None:
    _inputs.clear()
    if sys.stderr is None:
        sys.stderr = io.StringIO()
    if sys.stdout is None:
        raise InputError("standard output is closed, so there is nowhere to put the answer")
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):  # A console without Unicode gets escapes.
            stream.reconfigure(errors="backslashreplace")
    warnings.formatwarning = lambda message, *_, **__: f"meldpath: warning: {message}\n"


def is_closed_pipe(error: OSError) -> bool:
    on_windows = os.name == "nt" and error.errno == errno.EINVAL and not error.filename
    return isinstance(error, BrokenPipeError) or on_windows


def abandon(descriptor: int) -> None:
    """After a failed write. Or Python would complain when it flushes the same text at exit."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), descriptor)


def say(text: str, end: str = "\n") -> None:
    """Prints. If the reader has gone the command goes on, to the status that it earns."""
    try:
        print(text, end=end, flush=True)
    except OSError as error:
        abandon(sys.stdout.fileno())
        if not is_closed_pipe(error):
            raise


def complain(message: str) -> None:
    try:
        print(f"meldpath: {message}", file=sys.stderr, flush=True)
    except OSError:
        abandon(sys.stderr.fileno())


def report_dropped(dropped: str, path: str = "-") -> None:
    """Says which parts of the input were no part of the board or the hands, if any."""
    if dropped:
        complain(f"dropped {dropped}" if path == "-" else f"{path}: dropped {dropped}")


def write_bytes(data: bytes) -> None:
    """For a stream of answers, which stops when the reader has gone."""
    try:
        sys.stdout.buffer.write(data)
        sys.stdout.buffer.flush()
    except OSError:
        abandon(sys.stdout.fileno())
        raise


def write_file(path: str, text: str) -> None:
    if os.path.isfile(path) and any(os.path.samestat(os.stat(path), read) for read in _inputs):
        raise InputError(f"{path}: this is the command's input; write to another file")
    try:
        with open(path, "w", encoding="utf-8", newline="\n") as file:
            file.write(text)
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}") from None


@contextmanager
def reading(path: str) -> Iterator[io.BufferedReader]:
    """A file, or standard input for "-". An InputError raised within gains the file's name."""
    is_file = path != "-"
    if not is_file and sys.stdin is None:
        raise InputError("standard input is closed; name a file")
    with open_input(path) if is_file else open(sys.stdin.fileno(), "rb", closefd=False) as stream:
        _inputs.append(os.fstat(stream.fileno()))
        with naming(path if is_file else ""):
            yield stream
