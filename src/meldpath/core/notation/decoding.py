"""From a file's bytes to text, whichever editor or spreadsheet saved them."""

import codecs
import os
import re
from collections.abc import Iterable, Iterator
from io import BufferedReader
from itertools import chain

from meldpath.core.errors import InputError
from meldpath.core.limits import MAX_FILE, MAX_LINE

_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}
_CONTROL = re.compile("[\x00-\x08\x0e-\x19\x1b-\x1f]")
_ODD_SPACE = re.compile("[\x0b\x0c\x85\xa0\u1680\u2000-\u200a\u2028\u2029\u202f\u205f\u3000]")
_INVISIBLE = re.compile("[\ufeff\u200b\u200e\u200f\u2060]")
_BINARY = "this is a binary file, not text; save it as plain text or CSV"

# The full-width forms of ASCII, and the typographic minus.
NARROW = {code + 0xFEE0: code for code in range(0x21, 0x7F)} | {0x2212: ord("-")}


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
    return iter(lambda: stream.read1(1 << 16), b"")


def tidy(text: str) -> str:
    """The same text with one kind of line end, one kind of space, and nothing invisible."""
    if not text.isascii() or "\x0c" in text or "\x0b" in text:
        text = _INVISIBLE.sub("", _ODD_SPACE.sub(" ", text))
    return text.replace("\r\n", "\n").replace("\r", "\n")


def decode(data: bytes) -> str:
    """A whole file as tidy text."""
    wide = _wide_encoding(data)
    text = tidy("".join(_decode_wide([data], wide)) if wide else _decode_narrow(data))
    if _CONTROL.search(text):
        raise InputError(_BINARY)
    return text


def read_text(stream: BufferedReader) -> str:
    data = bytearray()
    for chunk in chunks_of(stream):
        data += chunk
        if len(data) > MAX_FILE:
            raise InputError(f"the input is too large; the limit is {MAX_FILE:,} bytes")
    return decode(bytes(data))


def read_lines(chunks: Iterable[bytes], first: int = 1) -> Iterator[tuple[int, str]]:
    """Numbered tidy lines, as soon as each arrives. A Ctrl-Z stays, for the caller to judge."""
    chunks = iter(chunks)
    start = b""
    while len(start) < 2 and (chunk := next(chunks, None)) is not None:
        start += chunk
    chunks = chain([start], chunks)
    if wide := first == 1 and _wide_encoding(start):
        chunks = (text.encode() for text in _decode_wide(chunks, wide))

    number, pending = first, b""
    for chunk in chain(filter(None, chunks), [b""]):
        lines = (pending + chunk).splitlines(keepends=True) if _ends_line(chunk) else None
        if lines is None:
            pending += chunk
        else:
            # A last line that ends in CR may yet get its LF.
            pending = lines.pop() if chunk and not lines[-1].endswith(b"\n") else b""
        for line in lines or ():
            text = tidy(_decode_narrow(line.rstrip(b"\r\n")))
            if _CONTROL.search(text):
                raise InputError(f"line {number}: {_BINARY}")
            yield number, text
            number += 1
        if len(pending) > MAX_LINE or b"\0" in pending[-len(chunk) :]:
            too_long = f"the line is too long; the limit is {MAX_LINE:,} bytes"
            raise InputError(f"line {number}: {_BINARY if 0 in pending else too_long}")


def _ends_line(chunk: bytes) -> bool:
    return not chunk or b"\n" in chunk or b"\r" in chunk


def _wide_encoding(start: bytes) -> str | None:
    for mark, encoding in _MARKS.items():
        if start.startswith(mark):
            return encoding
    # Without a mark, UTF-16 shows by the zero byte beside its first ASCII character.
    zero = start.find(0, 0, 200)
    if zero < 0 or b"\0\0\0" in start[:200]:
        return None
    return "utf-16-le" if zero % 2 else "utf-16-be"


def _decode_wide(chunks: Iterable[bytes], encoding: str) -> Iterator[str]:
    try:
        yield from codecs.iterdecode(chunks, encoding)
    except UnicodeError:
        raise InputError(f"{_BINARY} (or it is {encoding.upper()}, and damaged)") from None


def _decode_narrow(data: bytes) -> str:
    for encoding in ("utf-8", "gb18030", "cp1252"):  # GB 18030 contains GBK.
        try:
            return data.decode(encoding)
        except UnicodeError:
            continue
    raise InputError(f"{_BINARY} (it is not UTF-8, UTF-16, GBK or Windows-1252)")
