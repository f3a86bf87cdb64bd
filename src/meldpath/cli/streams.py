"""The command's input and output. Like the rest of the way to `judge`, it imports little."""

import io
import sys
import warnings

from meldpath.core.errors import InputError


def prepare() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):  # A console without Unicode gets escapes.
            stream.reconfigure(errors="backslashreplace")
    warnings.formatwarning = lambda message, *_, **__: f"meldpath: warning: {message}\n"


def write_bytes(data: bytes) -> None:
    sys.stdout.buffer.write(data)
    sys.stdout.buffer.flush()


class Input:
    """A file, or standard input for "-". An InputError raised within gains the file's name."""

    def __init__(self, path: str) -> None:
        self.path = path

    def __enter__(self) -> io.BufferedReader:
        if self.path == "-":
            if sys.stdin is None:
                raise InputError("standard input is closed; name a file")
            self.stream = open(sys.stdin.fileno(), "rb", closefd=False)
            return self.stream
        try:
            self.stream = open(self.path, "rb")
        except (OSError, ValueError):
            from meldpath.core.decoding import open_input  # It has the words for each cause.

            self.stream = open_input(self.path)
        return self.stream

    def __exit__(self, kind: object, error: BaseException | None, traceback: object) -> None:
        self.stream.close()
        if isinstance(error, InputError) and self.path != "-":
            raise InputError(f"{self.path}: {error}") from None
