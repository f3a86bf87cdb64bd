"""Reads a list of hands: one on each line, a column of a table, or JSON.

As for boards, what is dropped is told by its form, and what might be either is refused.
"""

import json
import re
from collections.abc import Callable
from contextlib import suppress
from itertools import takewhile
from typing import Any

from meldpath.core.errors import InputError, quoted
from meldpath.core.hand import Hand
from meldpath.core.notation.files import lines_named
from meldpath.core.notation.hand_columns import (
    Lines,
    has_tiles,
    is_header,
    is_no_part,
    rows_of_a_table,
    take_hands,
)
from meldpath.core.notation.layout.lines import is_rule
from meldpath.core.notation.layout.table import WORD
from meldpath.core.notation.tile_values import is_column_of_tiles

Reader = Callable[[Any], Hand]

# After a hand, a # with tiles behind it is mahjong-helper's mark for called melds.
_COMMENT = re.compile(r"^\s*+#(?![,;\t|]).*|(?<!\S)//.*|^\s*+```.*|\s#\s*+(?P<word>[^\W\d]{2,}+).*")


def hands_in(text: str, read: Reader) -> tuple[dict[str, Hand], str]:
    """The hands by their places, of which a lone hand has none; and what was dropped, in words."""
    text = text.rstrip("\x1a \n")
    if (items := _json_items(text)) is not None:
        return _each_or_one({f"item {n}": item for n, item in enumerate(items, 1)}, read), ""

    lines: Lines = {}
    comments = []
    for number, line in enumerate(text.split("\n"), 1):
        comment = _COMMENT.search(line)
        if comment and not has_tiles(comment["word"] or ""):
            line = line[: comment.start()]
            comments.append(number)
        if line.strip(' \t,;|"') and not is_rule(line):
            lines[number] = line

    rows = rows_of_a_table(lines)
    remarks = _take_remarks(lines, list(lines), rows, lambda x: _is_prose(x) or is_header(x))
    header = remarks[max(remarks)] if remarks else ""
    remarks |= _take_remarks(lines, list(lines)[::-1], rows, _is_prose)
    entries, columns = take_hands(lines, header, read)
    numbers = sorted({*comments, *remarks} - entries.keys())
    notes = [number for number in comments if number in entries]
    dropped = [lines_named(numbers), notes and f"the comment on {lines_named(notes)}", *columns]
    hands = _each_or_one({f"line {number}": entry for number, entry in entries.items()}, read)
    is_joined = len(hands) < len(entries)
    for number, remark in remarks.items() if is_joined else ():
        if not re.search("(?i)hand|tile|牌", remark):
            cause = f"{quoted(remark)} is no tile; if it is a remark, put # before it"
            raise InputError(f"line {number}: {cause}")
    return hands, ", ".join(part for part in dropped if part)


def _json_items(text: str) -> list[Any] | None:
    """Of a JSON list, or of one JSON value on each line. None if the text is neither."""
    text = re.sub(r"^\w+ *= *", "", text.strip())  # As Python assigns it.
    if not re.match(r"""\[\s*+["'\[{]|\{\s*+["']""", text):
        return None
    text = text if '"' in text else text.replace("'", '"')
    for spelling in re.sub(r",\s*+\]$", "]", text), "[" + re.sub(r"\n+", ",", text) + "]":
        with suppress(ValueError, RecursionError):
            value = json.loads(spelling)
            items = value.get("hands", [value]) if isinstance(value, dict) else value
            return list(map(_hand_of, items)) if isinstance(items, list) else None
    return None


def _hand_of(item: Any) -> Any:
    if not isinstance(item, dict) or "hand" not in item:
        return item
    melds = item.get("melds") or []
    melds = [melds] if isinstance(melds, int | float) else melds  # To be refused as a meld.
    return [item["hand"], *(f"[{meld}]" for meld in melds)] if melds else item["hand"]


def _is_prose(line: str) -> bool:
    return bool(WORD.search(line)) and not has_tiles(line)


def _take_remarks(
    lines: Lines, numbers: list[int], rows: set[int], is_remark: Callable[[str], bool]
) -> Lines:
    """Takes those at one end out of the lines. The line at the other end always stays."""
    remarks = takewhile(lambda n: n not in rows and is_remark(lines[n]), numbers[:-1])
    return {number: lines.pop(number) for number in remarks}


def _each_or_one(entries: dict[str, Any], read: Reader) -> dict[str, Hand]:
    """Entries that are each a hand are never joined, except a column of lone tiles."""
    if len(entries) < 2:
        return {"": read(next(iter(entries.values()), ""))}
    hands, faults = {}, []
    for place, entry in entries.items():
        try:
            hands[place] = read(entry)
        except InputError as error:
            faults.append(f"{place}: {error}")
    if not faults:
        is_one = is_column_of_tiles([sum(hand.counts) for hand in hands.values()])
        return {"": read(list(entries.values()))} if is_one else hands

    has_whole_hands = len(hands) > 1 and any(map(is_no_part, hands.values()))
    may_be_parts = all(isinstance(entry, str) and entry.strip() for entry in entries.values())
    if may_be_parts and not has_whole_hands:
        with suppress(InputError):
            return {"": read(" ".join(entries.values()))}
    raise InputError(faults[0])
