"""From a file's bytes to text, whichever editor or spreadsheet saved them."""

import os
import re
from collections.abc import Iterable, Iterator
from io import BufferedReader
from itertools import chain

from meldpath.core.errors import InputError, quoted
from meldpath.core.limits import MAX_FILE, MAX_LINE

# A Ctrl-Z is not among these, since it may close a file.
_CONTROL = re.compile("[\x00-\x08\x0e-\x19\x1b-\x1f\x80-\x9f]")
# These two are slow to compile, and seldom needed.
_ODD_SPACE = "[\x0b\x0c\x85\xa0\u1680\u2000-\u200a\u2028\u2029\u202f\u205f\u3000]"
_INVISIBLE = "[\ufeff\u200b\u200e\u200f\u2060]"
_BINARY = "this is a binary file, not text; save it as plain text or CSV, or name its encoding"

# The full-width forms of ASCII, and the typographic minus.
NARROW = {ord("！") + i: ord("!") + i for i in range(94)} | {ord("−"): ord("-")}


def to_text(data: bytes, encoding: str | None = None) -> str:
    """The characters as they are. Only a named encoding can fail.

    >>> to_text("狗".encode("gbk")), to_text("貓".encode("big5"), "big5")
    ('狗', '貓')
    """
    if encoding is not None:
        try:
            return data.decode(encoding)
        except UnicodeError as error:
            raise InputError(f"this is not {encoding} text ({error})") from None
        except (LookupError, TypeError, ValueError):
            raise InputError(f"{quoted(encoding)} is not an encoding, such as utf-8") from None
    if data.isascii() and b"\0" not in data:
        return data.decode()  # Loading the library would double a command's time.

    import json

    from bs4 import UnicodeDammit

    # GB 18030 contains GBK. Latin-1 takes any bytes, so the library never has to guess.
    encodings = [json.detect_encoding(data), "gb18030", "windows-1252", "latin-1"]
    return UnicodeDammit(data, user_encodings=encodings).unicode_markup or ""


def tidy(text: str) -> str:
    """The same text with one kind of line end, one kind of space, and nothing invisible."""
    if not text.isascii() or "\x0c" in text or "\x0b" in text:
        text = re.sub(_INVISIBLE, "", re.sub(_ODD_SPACE, " ", text))
    return text.replace("\r\n", "\n").replace("\r", "\n")


def decode(data: bytes, encoding: str | None = None) -> str:
    """A whole file as tidy text."""
    text = tidy(to_text(data, encoding))
    if _CONTROL.search(text):
        raise InputError(_BINARY)
    return text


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


def read_text(stream: BufferedReader, encoding: str | None = None) -> str:
    return decode(_joined(chunks_of(stream)), encoding)


def read_lines(
    chunks: Iterable[bytes], first: int = 1, encoding: str | None = None
) -> Iterator[tuple[int, str]]:
    """Numbered tidy lines, as soon as each arrives. A Ctrl-Z stays, for the caller to judge."""
    number = first
    try:
        for block in _whole_lines(iter(chunks)):
            for line in tidy(to_text(block, encoding)).removesuffix("\n").split("\n"):
                if _CONTROL.search(line):
                    raise InputError(_BINARY)
                yield number, line
                number += 1
    except InputError as error:
        raise InputError(f"line {number}: {error}") from None


def _whole_lines(chunks: Iterator[bytes]) -> Iterator[bytes]:
    """The same bytes, cut only at the ends of lines, so that no character is cut in two."""
    pending = b""
    for chunk in chunks:
        pending += chunk
        if b"\0" in chunk:  # In UTF-16 a byte that looks like a line end may be half a character.
            pending = _joined(chain([pending], chunks))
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


def _joined(chunks: Iterable[bytes]) -> bytes:
    data = bytearray()
    for chunk in chunks:
        data += chunk
        if len(data) > MAX_FILE:
            raise InputError(f"the input is too large; the limit is {MAX_FILE:,} bytes")
    return bytes(data)
