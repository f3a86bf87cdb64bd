"""The two ways to write mathematics: as LaTeX, and as plain text."""

import unicodedata
from collections.abc import Callable
from dataclasses import dataclass

from meldpath.core.errors import spelled_out

_ITEMS_IN_A_ROW = 8
_LONG_ITEM = 64  # In characters of LaTeX. Longer ones, such as intervals, go two to a row.
_ESCAPES = {character: "\\" + character for character in "#$%&_{} "} | {
    "\\": r"{\backslash}",
    "^": r"{\wedge}",
    "~": r"{\sim}",
}


@dataclass(frozen=True)
class Notation:
    """Each template takes its parts in place of %s."""

    name: Callable[[str], str]  # Writes a user's text so that nothing in it is a command.
    words: str
    indexed: str
    numbered: str
    set: str
    times: str
    sum_of: str
    power_of_ten: str
    symbols: dict[str, str]
    line_break: str = ""  # After each few items of a list.
    gap: str = ""  # After every item of a list.

    def __getitem__(self, symbol: str) -> str:
        return self.symbols.get(symbol, symbol)

    def joined(self, items: list[str], between: str) -> str:
        between += self.gap
        step = _ITEMS_IN_A_ROW if all(len(item) <= _LONG_ITEM for item in items) else 2
        rows = [between.join(items[start : start + step]) for start in range(0, len(items), step)]
        return (between + self.line_break).join(rows)


def _upright(name: str) -> str:
    def written(character: str) -> str:
        if not character.isascii():
            return rf"\text{{{character}}}"
        if character.isalnum():
            return character
        return _ESCAPES.get(character, f"{{{character}}}")  # Braces take an operator's spacing.

    characters = spelled_out(unicodedata.normalize("NFC", name))
    return rf"\mathrm{{{''.join(map(written, characters))}}}"


PLAIN = Notation(
    name=spelled_out,
    words="%s",
    indexed="%s[%s]",
    numbered="%s#%s",
    set="{%s}",
    times="%s*%s",
    sum_of="sum(%s)",
    power_of_ten="%se%s",
    symbols={},
)

LATEX = Notation(
    name=_upright,
    words=r"\text{%s}",
    indexed="%s_{%s}",
    numbered=r"%s^{\#%s}",
    set=r"\{%s\}",
    times=r"%s\,%s",
    sum_of=r"\sum_i %s_i",
    power_of_ten=r"%s \cdot 10^{%s}",
    line_break="{} \\\\\n{}\\qquad ",
    symbols={
        "<=": r"\le",
        ">=": r"\ge",
        "!=": r"\ne",
        "in": r"\in",
        "not in": r"\notin",
        "not": r"\lnot",
        "and": r"\land",
        "or": r"\lor",
        "xor": r"\oplus",
        "true": r"\top",
        "false": r"\bot",
        "=>": r"\;\Rightarrow\;",
        "->": r"\to",
        "...": r"\dots",
        "infinity": r"\infty",
        " ": r"\quad ",
    },
)
