"""Tells the hands in a table from its other columns, such as an index or the seat."""

import re
from collections.abc import Callable
from contextlib import suppress
from itertools import pairwise, takewhile
from typing import Any

from meldpath.core.errors import InputError, counted, quoted
from meldpath.core.hand import Hand
from meldpath.core.notation.layout.lines import cut
from meldpath.core.notation.layout.table import SPACES, Line
from meldpath.core.notation.layout.trimming import counts_from
from meldpath.core.notation.tile_values import as_tiles
from meldpath.core.tiles import TILES

Lines = dict[int, str]
"""By their numbers."""

_HAND = re.compile("(?i)hands?|tiles|tehai|手牌")
_SEAT = re.compile(r"(?i)(seat|round|player)?[ _]?(wind)?|jikaze|bakaze|.?[风風]|座位")
_MELDS = re.compile("(?i)meld|call|open|furo|[ck]h?[aio]ns?$|pung|副露|[鸣鳴]")
_WIND = '"?([ESWN]|[1-4]z|z[1-4]|[东東南西北][风風]?)"?'
_SEAT_FIRST = rf"^[\s|]*+{_WIND}[\s,;|]++\S"
_SEAT_LAST = rf"(?:[,;|\t]|^\s*+\S++ )\s*+{_WIND}[\s|]*+$"
_TWO_CELLS = "[^,;|\t]+[,;|\t][^,;|\t]+"
_SOME_TILES = re.compile(
    r"(?i:\d[mpszh](?![a-z]{2})|(?<![a-z])[mpsz]\d\d)|[\d一二三四五六七八九][万萬筒饼餅条條索]"
    r"|[ESWNCFP]{3}|[东東南西北白发發発中]{2}|[🀀-🀫]|tenhou\."
)
_KAN = "[mpsz][0-9]{4}"  # A concealed one, after majiang's comma.
_INDEX = re.compile(r"\s*+(?:[^\W\d]++ ?)??([0-9]++)(?:[.):]\s++|\s*+[,;|]|\s++)")
_INDEX_COLUMN = "the index column"
_NAME_THE_COLUMN = 'put a header above the table, in which the hands\' column is named "hand"'


def has_tiles(text: str) -> bool:
    """Whether it is tiles, or looks like a slip in writing some."""
    return bool(_SOME_TILES.search(text[:1000])) or _reads(text, as_tiles)


def is_header(line: str) -> bool:
    """Of the two kinds that are no prose: names that count up, and the 34 tiles."""
    names = re.findall(r'[^\s,;|"]+', line[:1000])
    are_counted = counts_from(names) in (0, 1) and not has_tiles("".join(names[:1]))
    return are_counted or names[-len(TILES) :] == list(map(str, TILES))


def rows_of_a_table(lines: Lines) -> set[int]:
    """The lines that fit a header above them which names the hands' column. Whatever such a row
    holds, it is no remark.
    """
    for number, line in takewhile(lambda item: not has_tiles(item[1]), lines.items()):
        separator = _separator_in(line)
        names = cut([(number, line)], separator)[0].cells
        if separator != SPACES and len(names) > 1 and any(map(_HAND.fullmatch, names)):
            below = cut([item for item in lines.items() if item[0] > number], separator)
            return {row.number for row in below if len(row.cells) == len(names)}
    return set()


def _separator_in(header: str) -> str:
    return next((mark for mark in "\t|;," if mark in header), SPACES)


def take_hands(lines: Lines, header: str, read: Callable[[Any], Hand]) -> tuple[Lines, list[str]]:
    """Each line's hand, and the columns that were dropped. `header` may be only a title."""
    if _HAND.fullmatch(header.strip(' ",;')) and not re.search("[,;]", header):
        return _without_index(lines, is_certain=True)
    separator = _separator_in(header)
    names = cut([(0, header)], separator)[0].cells
    rows = cut(list(lines.items()), separator)
    widths = {len(row.cells) for row in rows}
    if separator == SPACES and widths == {len(names) + 1} and header.startswith(" "):
        names = ["", *names]  # A printed data frame.
    is_title = separator == SPACES and not (is_header(header) or "hand" in map(str.lower, names))
    if len(names) > 1 and not is_title and widths == {len(names)}:
        return _from_columns(names, rows, separator)
    if separator != SPACES and any(map(_HAND.fullmatch, names)):
        row = next(row for row in rows if len(row.cells) != len(names))
        raise InputError(
            f"line {row.number} has {counted(len(row.cells), 'cell')}, but the header has "
            f"{len(names)}; put a hand that holds {quoted(separator)} in double quotes"
        )
    return _with_no_header(lines, read)


def _from_columns(names: list[str], rows: list[Line], separator: str) -> tuple[Lines, list[str]]:
    place, columns = f"line {rows[0].number}", list(zip(*(row.cells for row in rows)))
    with_tiles = [at for at, column in enumerate(columns) if any(map(has_tiles, set(column)))]
    kept = [at for at in with_tiles if not (names[at] and _SEAT.fullmatch(names[at]))]
    named = [at for at, name in enumerate(names) if _HAND.fullmatch(name)]
    if named and (separator != SPACES or kept == named):  # With spaces, it may be a title.
        kept = named
    elif not with_tiles and is_header(" ".join(names[-len(TILES) :])):
        kept = list(range(len(names)))[-len(TILES) :]  # Counts.
    elif len(kept) != 1 and counts_from([names[at] for at in kept]) is None:
        raise InputError(f"{place}: which cells are the hand is unclear; {_NAME_THE_COLUMN}")

    others = [at for at in range(len(names)) if at not in kept and (names[at] or any(columns[at]))]
    if len(named) > 1 or any(_MELDS.search(names[at]) for at in others if at in with_tiles):
        raise InputError(f"{place}: put each hand in one column, with its melds in brackets")
    hands = {row.number: " ".join(row.cells[at] for at in kept) for row in rows}
    dropped = [f"the column {quoted(names[at])}" if names[at] else _INDEX_COLUMN for at in others]
    return hands, dropped


def _with_no_header(lines: Lines, read: Callable[[Any], Hand]) -> tuple[Lines, list[str]]:
    """The hand is the only column that has tiles, or else all but an index."""
    for separator in "\t|;," if len(lines) > 1 else ():
        rows = [row.cells for row in cut(list(lines.items()), separator)]
        with_tiles = [column for column in zip(*rows) if any(map(has_tiles, set(column)))]
        is_table = len({len(cells) for cells in rows}) == 1 and len(rows[0]) > 1
        if is_table and len(with_tiles) == 1 and not _reads(next(iter(lines.values())), read):
            return dict(zip(lines, with_tiles[0])), ["the columns that hold no tiles"]

    hands, dropped = _without_index(lines, is_certain=False)
    for seat in _SEAT_FIRST, _SEAT_LAST:
        found = [re.search(seat, text) for text in hands.values()]
        is_table = len(hands) > 1 or any(re.fullmatch(_TWO_CELLS, text) for text in hands.values())
        if is_table and all(found) and found[0]:
            doubt = f"{quoted(found[0][1])} may be the seat, or a tile of the hand"
            raise InputError(f"line {min(hands)}: {doubt}; {_NAME_THE_COLUMN}")
    for number, text in hands.items() if len(hands) > 1 else ():
        cells = [cell for cell in re.split("[,;|\t]", text) if not re.fullmatch(_KAN, cell)]
        whole = [cell for cell in cells if len(cells) > 1 and _reads(cell, read)]
        if len(whole) > 1 and any(is_no_part(read(cell)) for cell in whole):
            doubt = f"{quoted(whole[0])} and {quoted(whole[1])} may be one hand or two"
            raise InputError(f"line {number}: {doubt}; {_NAME_THE_COLUMN}")
    return hands, dropped


def is_no_part(hand: Hand) -> bool:
    """Whoever writes one hand in parts cuts it by suit or by group."""
    return len({tile.suit for tile in hand.tiles}) > 1 or len(hand.tiles) > 9 or bool(hand.melds)


def _without_index(lines: Lines, is_certain: bool) -> tuple[Lines, list[str]]:
    """A bare number is never a tile. But it may be a slip, unless it numbers every line."""
    matches = {number: _INDEX.match(text) for number, text in lines.items()}
    found = {number: match for number, match in matches.items() if match}
    if not found or len(found) < len(lines) or any(_reads(t, as_tiles) for t in lines.values()):
        return lines, []
    numbers = [int(match[1][:20]) for match in found.values()]
    is_rising = len(numbers) > 1 and all(a < b for a, b in pairwise(numbers))
    is_set_off = all(not match[0].rstrip(" ")[-1].isdecimal() for match in found.values())
    if not (is_certain or is_rising or is_set_off):
        return lines, []
    return {n: lines[n][match.end() :] for n, match in found.items()}, [_INDEX_COLUMN]


def _reads(text: str, read: Callable[[Any], object]) -> bool:
    with suppress(InputError):
        return bool(read(text))
    return False
