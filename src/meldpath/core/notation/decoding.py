"""From a file's bytes to text, whichever editor or spreadsheet saved them."""

import codecs
import re

from meldpath.core.errors import InputError, quoted

# A Ctrl-Z is not among these, since it may close a file.
_CONTROL = re.compile("[\x00-\x08\x0e-\x19\x1b-\x1f\x80-\x9f]")
# These two are slow to compile, and seldom needed.
_ODD_SPACE = "[\x0b\x0c\x85\xa0\u1680\u2000-\u200a\u2028\u2029\u202f\u205f\u3000]"
_INVISIBLE = "[\ufeff\u200b\u200e\u200f\u2060]"
_BYTE_ORDER_MARKS = codecs.BOM_UTF8, codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE, codecs.BOM_UTF32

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
    if data in _BYTE_ORDER_MARKS:
        return ""  # The library would log this as a failure.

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
    refuse_binary(text)
    return text


def refuse_binary(text: str) -> None:
    if _CONTROL.search(text):
        raise InputError(
            "this is a binary file, not text; save it as plain text or CSV, or name its encoding"
        )
