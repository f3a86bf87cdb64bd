"""Opens a file, and reads it whole or line by line, within the limits."""

import os
from collections.abc import Iterable, Iterator
from io import BufferedReader
from itertools import chain

from meldpath.core.errors import InputError
from meldpath.core.limits import MAX_FILE, MAX_LINE
from meldpath.core.notation.decoding import refuse_binary, tidy, to_text


def open_input(path: str | os.PathLike[str]) -> BufferedReader:
    try:
        return open(path, "rb")
    except FileNotFoundError:
        cause = "there is no such file"
    except OSError as error:
        cause = "this is a folder, not a file" if os.path.isdir(path) else str(error.strerror)
    except ValueError as error:
        cause = str(error)
    raise InputError(f"{os.fspath(path)}: {cause}")


def chunks_of(stream: BufferedReader) -> Iterator[bytes]:
    return iter(lambda: stream.read1(2**16), b"")


def read_bytes(chunks: Iterable[bytes]) -> bytes:
    data = bytearray()
    for chunk in chunks:
        data += chunk
        if len(data) > MAX_FILE:
            raise InputError(f"the input is too large; the limit is {MAX_FILE:,} bytes")
    return bytes(data)


def lines_named(numbers: list[int]) -> str:
    """
    >>> lines_named([]), lines_named([4]), lines_named([1, 2, 3, 4, 5, 6, 7])
    ('', 'line 4', 'lines 1, 2, 3, 4, 5 and 2 more')
    """
    if len(numbers) < 2:
        return "".join(f"line {number}" for number in numbers)
    *others, last = numbers if len(numbers) <= 6 else [*numbers[:5], f"{len(numbers) - 5:,} more"]
    return f"lines {', '.join(map(str, others))} and {last}"


def read_lines(
    chunks: Iterable[bytes], first: int = 1, encoding: str | None = None
) -> Iterator[tuple[int, str]]:
    """Numbered tidy lines, as soon as each arrives. A Ctrl-Z stays, for the caller to judge."""
    number = first
    try:
        for block in _whole_lines(iter(chunks)):
            for line in tidy(to_text(block, encoding)).removesuffix("\n").split("\n"):
                yield number, refuse_binary(line)
                number += 1
    except InputError as error:
        raise InputError(f"line {number}: {error}") from None


def _whole_lines(chunks: Iterator[bytes]) -> Iterator[bytes]:
    """The same bytes, cut only at the ends of lines, so that no character is cut in two."""
    pending = b""
    for chunk in chunks:
        pending += chunk
        if b"\0" in chunk:  # In UTF-16 a byte that looks like a line end may be half a character.
            pending = read_bytes(chain([pending], chunks))
            break
        # A CR at the very end may yet get its LF.
        end = max(pending.rfind(b"\n"), pending.rfind(b"\r", 0, -1)) + 1
        if end:
            yield pending[:end]
            pending = pending[end:]
        if len(pending) > MAX_LINE:
            raise InputError(f"the line is too long; the limit is {MAX_LINE:,} bytes")
    if pending:
        yield pending
