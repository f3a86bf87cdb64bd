"""Takes the frame and the rules off a table that is drawn with bars."""

import re
from typing import NamedTuple

from meldpath.core.errors import InputError

_OTHER_BARS = str.maketrans("│┃║｜", "||||")
_RULE_CHARACTERS = re.compile(r"[-=_+:|\s\u2500-\u257f]+")
_STROKE = re.compile(r"--|==|___|[+:]-|-[+:]|[\u2500-\u257f]")


class Drawn(NamedTuple):
    lines: list[tuple[int, str]]
    """Any title, then the rows. Bars are left only between cells."""
    has_bars: bool
    """False if the bars were only a frame, round rows that something else parts."""
    rules: frozenset[int]
    """The numbers of the lines that were rules."""
    frame_may_be_blanks: bool
    """Whether a saved file with an empty column at its edge would look the same."""


def undrawn(lines: list[tuple[int, str]]) -> Drawn | None:
    """None unless the bars stand alike in every row, for among words a bar may be a tile."""
    ending = "\n".join(text for _, text in lines[-3:])
    if "|" not in re.sub('"[^"]*"', "", ending).translate(_OTHER_BARS):
        return None
    lines = [(number, text.translate(_OTHER_BARS)) for number, text in lines]
    rules = frozenset(number for number, text in lines if _is_rule(text))
    lines = [(number, text) for number, text in lines if number not in rules]

    top = next((i for i, (_, text) in enumerate(lines) if "|" in text), len(lines))
    title, numbers = lines[:top], [number for number, _ in lines[top:]]
    rows = [text.strip() for _, text in lines[top:]]
    has_saved_blank = any("||" in row for row in rows)  # A drawn table pads its blank cells.
    has_blanks_outside = any(text[:2] == " |" and text[-2:] == "| " for _, text in lines)
    if rows and all(len(row) > 1 and row[0] == row[-1] == "|" for row in rows):
        inside = [row[1:-1] for row in rows]
        frame_may_be_blanks = has_saved_blank or has_blanks_outside
    elif rows and _only_bars_part_cells(rows):
        inside = rows if has_saved_blank else _without_one_side(rows)
        frame_may_be_blanks = inside != rows
    else:
        return None

    is_one_column = all(re.fullmatch(r" +\S* +", row) for row in inside)
    has_bars = is_one_column or any("|" in row for row in inside)
    for number, row in zip(numbers, inside):
        if not has_bars and not row.strip():
            raise InputError(f"line {number}: write 0 or . for each empty cell")
    return Drawn(
        [*title, *zip(numbers, inside)], has_bars, rules, frame_may_be_blanks and not rules
    )


def _is_rule(text: str) -> bool:
    return bool(_RULE_CHARACTERS.fullmatch(text) and _STROKE.search(text))


def _only_bars_part_cells(rows: list[str]) -> bool:
    """In `a|b c`, `a,|,b` or `| a` something else may part them."""
    if len({row.count("|") for row in rows}) > 1 or any(re.search("[,;]", row) for row in rows):
        return False
    words_in_cells = {tuple(len(cell.split()) for cell in row.split("|")) for row in rows}
    if len(words_in_cells) == 1:
        return True
    # Some cells are blank. With one bar to a row, that is how a bar looks as a tile.
    return max(map(max, words_in_cells)) == 1 and rows[0].count("|") > 1


def _without_one_side(rows: list[str]) -> list[str]:
    """A loop may print a bar before or after each cell."""
    if all(row.endswith("|") for row in rows):
        return [row[:-1] for row in rows]
    if all(row.startswith("|") for row in rows):
        return [row[1:] for row in rows]
    return rows
