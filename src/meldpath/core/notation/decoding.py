"""From a file's bytes to text, whichever editor or spreadsheet saved them."""

import re
from codecs import BOM_UTF8

from meldpath.core.errors import InputError, quoted

# A Ctrl-Z is not among these, since it may close a file.
_CONTROL = re.compile("[\x00-\x08\x0e-\x19\x1b-\x1f\x80-\x9f]")
# These two are slow to compile, and seldom needed.
_ODD_SPACE = "[\x0b\x0c\x85\xa0\u1680\u2000-\u200a\u2028\u2029\u202f\u205f\u3000]"
_INVISIBLE = "[\ufeff\u200b\u200e\u200f\u2060]"
# GB 18030 contains GBK.
_ENCODINGS = "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "gb18030", "cp1252"

# The full-width forms of ASCII, and the typographic minus.
NARROW = {ord("！") + i: ord("!") + i for i in range(94)} | {ord("−"): ord("-")}


def encoding_of(data: bytes) -> str:
    if data.removeprefix(BOM_UTF8).isascii() and b"\0" not in data:
        return "utf-8-sig"  # Loading the library would double a command's time.
    import chardet

    found = chardet.detect(
        data, include_encodings=_ENCODINGS, max_bytes=len(data), compat_names=False
    )
    return found["encoding"] or "utf-8"  # It names none for a binary file.


def to_text(data: bytes, encoding: str | None = None) -> str:
    """The characters as they are. Only a named encoding can fail.

    >>> to_text("Bär Löwe".encode("cp1252")), to_text("貓".encode("big5"), "big5")
    ('Bär Löwe', '貓')
    """
    if encoding is None:
        return data.decode(encoding_of(data), "backslashreplace")
    try:
        return data.decode(encoding)
    except UnicodeError as error:
        raise InputError(f"this is not {encoding} text ({error})") from None
    except (LookupError, TypeError, ValueError):
        raise InputError(f"{quoted(encoding)} is not an encoding, such as utf-8") from None


def tidy(text: str) -> str:
    """The same text with one kind of line end, one kind of space, and nothing invisible."""
    if not text.isascii() or "\x0c" in text or "\x0b" in text:
        text = re.sub(_INVISIBLE, "", re.sub(_ODD_SPACE, " ", text))
    return text.replace("\r\n", "\n").replace("\r", "\n")


def decode(data: bytes, encoding: str | None = None) -> str:
    """A whole file as tidy text."""
    return refuse_binary(tidy(to_text(data, encoding)))


def refuse_binary(text: str) -> str:
    if _CONTROL.search(text):
        raise InputError(
            "this is a binary file, not text; save it as plain text or CSV, or name its encoding"
        )
    return text
