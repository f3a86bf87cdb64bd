"""Tables in plain text."""

import unicodedata
from collections.abc import Sequence


def printable(text: str) -> str:
    """Control codes are spelled out, so that they cannot steer the terminal."""
    return "".join(ascii(c)[1:-1] if unicodedata.category(c) in ("Cc", "Cs") else c for c in text)


def columns(rows: Sequence[Sequence[object]], right: bool = False, gap: str = "  ") -> str:
    cells = [[printable(str(cell)) for cell in row] for row in rows]
    widths = [max(map(_width, column)) for column in zip(*cells)]

    def padded(cell: str, width: int) -> str:
        space = " " * (width - _width(cell))
        return space + cell if right else cell + space

    return "\n".join(gap.join(map(padded, row, widths)).rstrip() for row in cells)


def _width(text: str) -> int:
    if text.isascii():
        return len(text)
    from wcwidth import wcswidth  # Loading it would slow every command's start.

    return max(0, wcswidth(text))
