"""Rows of mahjong tiles. A tile is its index."""

from collections.abc import Iterable, Mapping, Sequence

from meldpath.drawing import faces
from meldpath.drawing.html import Markup, table
from meldpath.drawing.svg import moved, picture, tag, text

Groups = Sequence[tuple[Sequence[int], str]]  # Tiles that stand together, and their caption.

_MARGIN, _GAP, _CAPTION = 8, 10, 16


def draw_groups(groups: Groups, alt: str, scale: float = 1) -> str:
    return draw_rows([groups], alt, scale)


def draw_rows(rows: Sequence[Groups], alt: str, scale: float = 1) -> str:
    used = sorted({tile for groups in rows for tiles, _ in groups for tile in tiles})
    parts = [tag("defs", "".join(tag("g", faces.face(t), id=f"meldpath-{t}") for t in used))]
    right = y = _MARGIN
    for groups in rows:
        x = _MARGIN
        for tiles, caption in groups:
            width = len(tiles) * (faces.WIDTH + 1)
            for i, tile in enumerate(tiles):
                parts.append(tag("use", href=f"#meldpath-{tile}", x=x + i * (faces.WIDTH + 1), y=y))
            if caption:
                parts.append(text(x + width / 2, y + faces.HEIGHT + 11, caption))
            right, x = max(right, x + width), x + width + _GAP
        y += faces.HEIGHT + _MARGIN + _CAPTION * any(caption for _, caption in groups)
    return picture((right + _MARGIN) * scale, y * scale, moved(0, 0, "".join(parts), scale), alt)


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
