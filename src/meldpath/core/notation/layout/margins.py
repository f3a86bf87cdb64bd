"""Finds a row or a column that may be no part of the board.

A game's tiles come in pairs and stand anywhere. A margin gives itself away by what it holds: names
that count up, or text that has no partner.
"""

from collections import Counter
from collections.abc import Iterator

from meldpath.core.errors import quoted
from meldpath.core.notation.cell_values import BLANK_WORDS, Token, key_if_any
from meldpath.core.notation.layout.table import CHARACTERS, SPACES, WORD, Line, Table
from meldpath.core.notation.layout.trimming import counts_from

_LONG = 3  # Fewer cells than this often count up by chance.
_REMARK = "may be a remark, and no row; remove it"
_COUNTS_UP = 2  # The suspicion of such an edge, which is above any share.


class Contents:
    """What a table's cells hold."""

    def __init__(self, table: Table) -> None:
        self.table, style = table, table.style
        self.is_saved = table.separator not in (SPACES, CHARACTERS)
        self.tile_of: dict[str, Token] = {}
        self.copies: Counter[Token] = Counter()
        for text, count in table.texts.items():
            key = key_if_any(text)
            if key is not None and key not in style.signs and key not in style.blank_words:
                self.tile_of[text] = style.alike.get(key, key)
                self.copies[self.tile_of[text]] += count
        self.odd = {tile for tile, count in self.copies.items() if count % 2}
        named = {".", "#", *BLANK_WORDS, *style.alike.values()}  # These are tiles if told to be.
        self.labels = {tile for tile in self.copies if isinstance(tile, str)} - named
        self.has_numbers = any(isinstance(tile, int) for tile in self.copies)
        self.total = self.copies.total()

    def tiles_in(self, cells: list[str]) -> Counter[Token]:
        return Counter(self.tile_of[cell] for cell in cells if cell in self.tile_of)

    def pairs_up_only_without(self, cells: list[str]) -> bool:
        tiles = self.tiles_in(cells)
        odd = {tile for tile, count in tiles.items() if count % 2}
        return bool(odd) and odd == self.odd and tiles.total() < self.total

    def suspicion(self, cells: list[str], is_first: bool = False) -> float:
        """0 if the cells are like any others, or else the share of them that has no partner.

        Most margins come first, so there it takes less to be suspected.
        """
        tiles, filled = self.tiles_in(cells), len(cells) - cells.count("")
        labels = tiles.keys() & self.labels
        lone = [tile for tile in tiles if self.copies[tile] == 1]
        lone_labels = len(labels.intersection(lone))
        are_only_here = all(tiles[label] == self.copies[label] for label in labels)
        spoils = len(cells) > 1 and self.pairs_up_only_without(cells)

        is_long = len(cells) >= _LONG
        start = counts_from(cells) if len(cells) > 1 else None
        is_likely = is_first and (self.is_saved or (is_long and self.table.separator == SPACES))
        if start in (0, 1) and (spoils or (self.odd and is_likely)):
            return _COUNTS_UP
        if labels and are_only_here and labels == self.labels and self.has_numbers:
            # The only text on a board of numbers.
            is_doubtful = lone_labels > 0 or sum(tiles[label] for label in labels) == filled > 1
        elif len(cells) == 1 or "." in cells or cells.count("0") > 1:
            is_doubtful = False
        elif labels:
            is_doubtful = 2 * lone_labels > sum(tiles[label] for label in labels)
            is_doubtful |= spoils and (
                are_only_here or (len(self.odd) > 1 and (is_first or bool(lone)))
            )
        else:  # Such as totals, or the numbers of some rows of a larger table.
            is_in_order = start is not None or counts_from(cells[::-1]) is not None
            is_doubtful = spoils and is_long and (is_in_order or len(lone) >= _LONG)
        return (len(tiles.keys() & self.odd) + 1) / (filled + 1) if is_doubtful else 0


def margins(contents: Contents) -> Iterator[str]:
    """The likeliest first. Behind an edge that was dropped there may be a second."""
    table, style = contents.table, contents.table.style
    (height, width), first = table.size, table.rows[0]
    top, left, right = first.cells, table.column(0), table.column(-1)
    has_corner = min(height, width) >= _LONG and contents.tiles_in(top[:1]).keys() <= contents.odd
    is_framed = has_corner and _are_both_names(contents, top[1:], left[1:])

    def suspicion_of_first(edge: list[str], is_dropped: bool | None) -> float:
        if is_dropped is not None:
            is_second = is_dropped and contents.pairs_up_only_without(edge)
            return is_second and contents.suspicion(edge, is_first=True)
        is_ruler = len(edge) >= _LONG and edge[0].isdecimal() and counts_from(edge) in (0, 1)
        if is_framed or (is_ruler and contents.is_saved):  # Whatever the tiles are.
            return _COUNTS_UP
        return contents.suspicion(edge[1:] if has_corner and not edge[0] else edge, is_first=True)

    found: list[tuple[float, Line, str]] = []
    if height > 1:
        doubt = f"{_shown(top)} may be a title or a header; {_cure('header', style.header)}"
        found.append((suspicion_of_first(top, style.header), first, doubt))
        last = table.rows[-1]
        found.append((contents.suspicion(last.cells), last, f"{_shown(last.cells)} {_REMARK}"))
    if width > 1 and (height > 1 or WORD.search(left[0])):
        doubt = f"the first column, {_shown(left)}, may be an index; {_cure('index', style.index)}"
        found.append((suspicion_of_first(left, style.index), first, doubt))
    if width > 1 and height > 1:
        doubt = f"the last column, {_shown(right)}, may hold notes; remove it"
        found.append((contents.suspicion(right), first, doubt))
        names = [" ".join(row.cells[:2]) for row in table.rows]  # As in Row 0.
        if contents.odd and WORD.search(left[0]) and counts_from(names) in (0, 1):
            doubt = f"{quoted(names[0])} may name its row; remove the names"
            found.append((_COUNTS_UP + 1, first, doubt))
    odd_labels = contents.labels & contents.odd
    for row in table.rows[1:-1] if odd_labels else ():
        if not odd_labels.isdisjoint(map(contents.tile_of.get, row.cells)):
            found.append((contents.suspicion(row.cells), row, f"{_shown(row.cells)} {_REMARK}"))

    for suspicion, line, doubt in sorted(found, key=lambda each: -each[0]):
        if not suspicion:
            break
        lone = [text for text in line.cells if contents.tile_of.get(text) in odd_labels]
        cause = f"{quoted(lone[0])} has no partner, and " if len(lone) == 1 else ""
        yield f"line {line.number}: {cause}{doubt}"


def _are_both_names(contents: Contents, top: list[str], left: list[str]) -> bool:
    """They both count up, or list the same words, which stand nowhere else."""
    shared = [name for name, other in zip(top, left) if name == other and WORD.search(name)]
    shared = [name for name in shared if contents.table.texts[name] == 2]
    are_the_same = len(set(shared)) == min(len(top), len(left))
    return are_the_same or {counts_from(top), counts_from(left)} <= {0, 1}


def _shown(cells: list[str]) -> str:
    return quoted(" ".join(cells[:40]).strip())


def _cure(name: str, is_dropped: bool | None) -> str:
    if is_dropped:
        return "remove it"
    return f"drop it with {name}=True, or keep it with {name}=False (--{name}, --no-{name})"
