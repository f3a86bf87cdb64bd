"""Rows of mahjong tiles. A tile is its index, with 34 added for a red five."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence

from meldpath.drawing import faces
from meldpath.drawing.html import Markup, table
from meldpath.drawing.svg import IVORY, moved, note, picture, tag, text

Groups = Sequence[tuple[Sequence[int], str]]  # Tiles that stand together, and their caption.

_MARGIN, _GAP, _CAPTION = 8, 10, 16
_KINDS = 34
_STEP = faces.WIDTH + 1
_LONGEST_ROW, _WRAPPED_ROW = 34, 18  # In tiles.


def draw_groups(groups: Groups, alt: str, scale: float = 1, jokers: Iterable[int] = ()) -> str:
    """One copy of a tile is marked for each time that it is in `jokers`."""
    return draw_rows([groups], alt, scale, jokers)


def draw_rows(
    rows: Sequence[Groups],
    alt: str,
    scale: float = 1,
    jokers: Iterable[int] = (),
    notes: Iterable[str] = (),
) -> str:
    """The `notes` are lines of text under the tiles."""
    used = sorted({tile for groups in rows for tiles, _ in groups for tile in tiles})
    parts = [tag("defs", "".join(tag("g", _face(t), id=f"meldpath-{t}") for t in used))]
    unmarked = Counter(jokers)
    right = y = _MARGIN
    for groups in (line for row in rows for line in _wrapped(row)):
        x = _MARGIN
        for tiles, caption in groups:
            width = len(tiles) * _STEP
            for left, tile in zip(range(x, x + width, _STEP), tiles):
                parts.append(tag("use", href=f"#meldpath-{tile}", x=left, y=y))
                if unmarked[tile] > 0:
                    unmarked[tile] -= 1
                    parts.append(moved(left, y, faces.joker_mark()))
            if caption:
                parts.append(text(x + width / 2, y + faces.HEIGHT + 11, caption))
            right = max(right, x + width)
            x += width + _GAP
        y += faces.HEIGHT + _MARGIN
        if any(caption for _, caption in groups):
            y += _CAPTION
    for words in notes:
        parts.append(note(_MARGIN, y + _CAPTION / 2, words))
        y += _CAPTION + 4
    return picture((right + _MARGIN) * scale, y * scale, moved(0, 0, "".join(parts), scale), alt)


def _face(tile: int) -> str:
    if tile < _KINDS:
        return faces.face(tile)
    band = tag("rect", y=faces.HEIGHT - 13, width=faces.WIDTH, height=13, rx=4, fill=faces.RED)
    label = text(faces.WIDTH / 2, 51, f"red {faces.name(tile - _KINDS)}", 9, fill=IVORY)
    return faces.face(tile - _KINDS) + band + label


def _wrapped(row: Groups) -> list[Groups]:
    """Breaks a very long row into lines, between its groups where it can."""
    if sum(len(tiles) for tiles, _ in row) <= _LONGEST_ROW:
        return [row]
    lines: list[list[tuple[Sequence[int], str]]] = []
    room = 0
    for tiles, caption in row:
        for start in range(0, len(tiles), _WRAPPED_ROW):
            piece = tiles[start : start + _WRAPPED_ROW]
            if len(piece) > room:
                lines.append([])
                room = _WRAPPED_ROW
            lines[-1].append((piece, caption))
            room -= len(piece)
    return list(lines)


def draw_counted(copies: Mapping[int, int], scale: float = 1) -> str:
    """Tiles, each over its number of copies."""
    alt = ", ".join(f"{faces.name(tile)} ({n} left)" for tile, n in copies.items())
    return draw_groups([([tile], f"×{n}") for tile, n in copies.items()], alt, scale)


def discards_table(discards: Iterable[tuple[int, int, Mapping[int, int]]]) -> str:
    """From each discard, the shanten after it, and the copies left of each useful tile."""
    rows = [
        [
            Markup(draw_groups([([tile], "")], faces.name(tile), 0.7)),
            shanten,
            sum(useful.values()),
            Markup(draw_counted(useful, 0.7)) if useful else "none",
        ]
        for tile, shanten, useful in discards
    ]
    return table(["discard", "shanten", "copies", "useful tiles"], rows)
