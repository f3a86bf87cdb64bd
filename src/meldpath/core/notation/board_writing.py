"""Writes a board as text that reads back as the same game."""

import re
from collections.abc import Mapping, Sequence
from itertools import chain

from meldpath.core.board_cells import EMPTY, WALL
from meldpath.core.notation.board_kinds import MARKUP, among_numbers
from meldpath.core.notation.cell_values import BLANK_WORDS, USUAL, key_of, token_of

_CONTROL = re.compile(r"[\x00-\x08\n-\x1f\x80-\x9f]")  # No line of text can hold these.
_NEEDS_QUOTES = re.compile(r'[][(){}|│┃║｜\s,，、;；"]')


def write_board(rows: Sequence[Sequence[int]], labels: Mapping[int, str]) -> str:
    kinds = set(chain.from_iterable(rows))
    names = _names(kinds, labels)
    to_quote = [kind for kind in kinds if _NEEDS_QUOTES.search(names[kind])]
    for kind in to_quote:
        names[kind] = '"' + names[kind].replace('"', '""') + '"'

    if to_quote:
        lines = [",".join(names[kind] for kind in row) for row in rows]
    else:
        pad = max(map(len, names.values()))
        lines = [" ".join(names[kind].rjust(pad) for kind in row) for row in rows]
    # Without a size, a narrow or labelled first row could be taken for a heading.
    if len(rows[0]) <= 2 or labels:
        lines.insert(0, f"{len(rows)}x{len(rows[0])}")
    return "\n".join(lines)


def _names(kinds: set[int], labels: Mapping[int, str]) -> dict[int, str]:
    """A label that would be read as something else, such as 0, gives way to its kind's number."""
    names = {kind: str(kind) for kind in kinds} | {EMPTY: ".", WALL: "#"}
    shown = {
        kind: label
        for kind, label in labels.items()
        if kind in kinds and USUAL.is_label(label) and not _CONTROL.search(label)
    }
    tokens = [token_of(shown.get(kind, names[kind])) for kind in kinds]
    numeric = among_numbers(tokens, USUAL)
    for kind, label in shown.items():
        key = str(key_of(label))
        if not (numeric and (key in BLANK_WORDS or MARKUP.search(key))):
            names[kind] = label
    return names
