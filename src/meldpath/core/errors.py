"""The two errors that callers are meant to catch."""


class InputError(ValueError):
    """The input is wrong, ambiguous or past a limit. The message names the place and the cause."""


class SolveTimeout(TimeoutError):
    """The time limit ran out. Nothing was proved either way."""


def quoted(text: object, most: int = 40) -> str:
    """A user's text as a message shows it: in quotes, short, and with control codes spelled out."""
    if isinstance(text, int) and text.bit_length() > 4 * most:
        return "a huge number"
    shown = str(text)
    if len(shown) > most:
        shown = shown[:most] + "..."
    return '"' + "".join(c if c.isprintable() else ascii(c)[1:-1] for c in shown) + '"'


def counted(number: int, noun: str) -> str:
    """
    >>> counted(1, "tile"), counted(2000, "query")
    ('1 tile', '2,000 queries')
    """
    plural = noun[:-1] + "ies" if noun.endswith("y") else noun + "s"
    return f"{number:,} {noun if number == 1 else plural}"
