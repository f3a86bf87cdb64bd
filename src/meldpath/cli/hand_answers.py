"""The answers about a hand, each as text, as JSON and as a picture."""

from collections.abc import Callable, Iterable, Mapping
from functools import partial
from typing import Any, NamedTuple

from meldpath import mahjong
from meldpath.core.errors import counted
from meldpath.core.hand_results import MAX_READINGS, TooManyReadings
from meldpath.drawing.columns import columns
from meldpath.mahjong import Decomposition, Hand, Rules, Tile
from meldpath.mahjong.shapes import wait_shapes


class Answer(NamedTuple):
    text: str
    data: dict[str, Any]
    picture: Callable[[], str]


def waits(hand: Hand, rules: Rules, backend: str) -> Answer:
    tiles = mahjong.waits(hand, rules=rules, backend=backend)
    data = {"hand": str(hand), "waits": _names(tiles)}
    return Answer(_listed(tiles) or "none", data, partial(_picture, hand, tiles, "wait"))


def analysis(hand: Hand, seen: list[Tile], rules: Rules, backend: str) -> Answer:
    shanten = mahjong.shanten(hand, rules=rules, backend=backend)
    if len(hand.tiles) % 3 == 1:
        table = _before_a_draw(hand, shanten == 0, seen, rules, backend)
    else:
        table = _after_a_draw(hand, seen, rules, backend)

    state = {-1: "wins", 0: "ready"}.get(shanten, f"{counted(shanten, 'tile')} from ready")
    text = f"{hand}: {state} (shanten {shanten})\n\n{table.text}"
    return Answer(text, {"hand": str(hand), "shanten": shanten} | table.data, table.picture)


def _before_a_draw(
    hand: Hand, is_ready: bool, seen: list[Tile], rules: Rules, backend: str
) -> Answer:
    useful = mahjong.useful_tiles(hand, seen, rules=rules, backend=backend)
    shapes = {tile: wait_shapes(hand, tile, rules, backend) for tile in useful if is_ready}
    data = {
        "useful_tiles": _copies(useful),
        "waits": _names(shapes),
        "wait_shapes": {str(tile): names for tile, names in shapes.items()},
    }
    header = ["wait", "left", "shape"] if shapes else ["useful", "left", ""]
    rows = [[tile, left, ", ".join(shapes.get(tile, ()))] for tile, left in useful.items()]
    return Answer(columns([header, *rows]), data, partial(_picture, hand, useful, header[0]))


def _after_a_draw(hand: Hand, seen: list[Tile], rules: Rules, backend: str) -> Answer:
    discards = mahjong.discards(hand, seen, rules=rules, backend=backend)
    data: dict[str, Any] = {"decompositions": None, "discards": list(map(_discard, discards))}
    try:
        readings = mahjong.decompositions(hand, rules=rules, backend=backend)
    except TooManyReadings:  # That it wins is still an answer.
        text = f"it has over {MAX_READINGS:,} readings, too many to list"
        return Answer(text, data, hand._repr_svg_)

    data["decompositions"] = list(map(_reading, readings))
    if readings:
        forms = [[reading.form.replace("_", " "), reading] for reading in readings]
        return Answer(columns([["form", "reading"], *forms]), data, readings[0]._repr_svg_)
    header = ["discard", "shanten", "copies", "useful tiles"]
    rows = [[d.tile, d.shanten, d.copies, _listed(d.useful_tiles)] for d in discards]
    picture = partial(_picture, hand, [discards[0].tile], "discard")
    return Answer(columns([header, *rows]), data, picture)


def explanation(hand: Hand, rules: Rules) -> Answer:
    why = mahjong.explain(hand, rules=rules)
    data = {
        "hand": str(hand),
        "wins": why.wins,
        "text": why.text,
        "reading": _reading(why.reading),
        "core": _names(why.core),
        "drop": _names(why.drop),
        "draw": _names(why.draw),
    }
    return Answer(why.text, data, why.reading._repr_svg_)


def design(wanted: list[Tile], found: Hand | None) -> Answer:
    if found is None:
        text, caption = "none: no hand has exactly these waits", "no hand"
    else:
        text, caption = str(found), "wait"
    data = {"waits": _names(wanted), "hand": None if found is None else text}
    return Answer(text, data, partial(_picture, found, wanted, caption))


def _names(tiles: Iterable[Tile]) -> list[str]:
    return list(map(str, tiles))


def _listed(tiles: Iterable[Tile]) -> str:
    return " ".join(_names(tiles))


def _copies(useful: Mapping[Tile, int]) -> dict[str, int]:
    return {str(tile): left for tile, left in useful.items()}


def _discard(discard: mahjong.Discard) -> dict[str, Any]:
    return {
        "tile": str(discard.tile),
        "shanten": discard.shanten,
        "copies": discard.copies,
        "useful_tiles": _copies(discard.useful_tiles),
    }


def _reading(reading: Decomposition) -> dict[str, Any]:
    data = {"form": reading.form, "groups": list(map(str, reading.groups))}
    if reading.jokers:
        data["jokers"] = _names(reading.jokers)
    return data


def _picture(hand: Hand | None, tiles: Iterable[Tile], caption: str) -> str:
    """The hand, over the tiles that the answer names."""
    from meldpath.core.hand import drawn_groups
    from meldpath.drawing.hands import draw_rows

    rows = [] if hand is None else [drawn_groups(hand)]
    if tiles:
        rows.append([([tile.index], caption) for tile in tiles])
    return draw_rows(rows, f"{hand or 'No hand'}; {caption}: {_listed(tiles) or 'none'}")
