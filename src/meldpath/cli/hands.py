"""The subcommands about a mahjong hand."""

from collections.abc import Callable, Iterable, Mapping
from functools import partial
from typing import Any

from meldpath import mahjong
from meldpath.cli import flags
from meldpath.cli.arguments import Options, argument, command
from meldpath.cli.hand_input import HAND, RULES, RULES_BESIDE_TILES, SEEN, for_each_hand
from meldpath.cli.output import report
from meldpath.core.errors import counted
from meldpath.core.hand import drawn_groups
from meldpath.core.hand_results import MAX_READINGS, TooManyReadings
from meldpath.core.notation.tile_values import as_tiles
from meldpath.drawing.columns import columns
from meldpath.mahjong import Decomposition, Hand, Tile
from meldpath.mahjong.shapes import wait_shapes

Answer = tuple[str, dict[str, Any], Callable[[], str]]  # As text, as JSON and as a picture.


@command("23m456p789s11155z", HAND, RULES, flags.OUTPUT, flags.backend("dfs", "cpsat"))
@for_each_hand
def waits(options: Options, hand: Hand) -> None:
    """The tiles that complete a hand."""
    tiles = mahjong.waits(hand, **options.how)
    data = {"hand": str(hand), "waits": _names(tiles)}
    report(options, _listed(tiles) or "none", data, _picture(hand, tiles, "wait"))


@command(
    "239m456p1189s5777z --seen 14m", HAND, RULES, flags.OUTPUT, flags.backend("dfs", "cpsat"), SEEN
)
@for_each_hand
def hand(options: Options, hand: Hand) -> None:
    """Readings, waits or the best discards."""
    shanten = mahjong.shanten(hand, **options.how)
    if len(hand.tiles) % 3 == 1:
        table, data, picture = _before_a_draw(options, hand, is_ready=shanten == 0)
    else:
        table, data, picture = _after_a_draw(options, hand)
    state = {-1: "wins", 0: "ready"}.get(shanten, f"{counted(shanten, 'tile')} from ready")
    text = f"{hand}: {state} (shanten {shanten})\n\n{table}"
    report(options, text, {"hand": str(hand), "shanten": shanten} | data, picture)


def _before_a_draw(options: Options, hand: Hand, is_ready: bool) -> Answer:
    useful = mahjong.useful_tiles(hand, options.seen, **options.how)
    shapes = {tile: wait_shapes(hand, tile, **options.how) for tile in useful if is_ready}
    data = {"useful_tiles": _named(useful), "waits": _names(shapes), "wait_shapes": _named(shapes)}
    header = ["wait", "left", "shape"] if shapes else ["useful", "left", ""]
    rows = [[tile, left, ", ".join(shapes.get(tile, ()))] for tile, left in useful.items()]
    return columns([header, *rows]), data, _picture(hand, useful, header[0])


def _after_a_draw(options: Options, hand: Hand) -> Answer:
    discards = mahjong.discards(hand, options.seen, **options.how)
    useful = [{"useful_tiles": _named(discard.useful_tiles)} for discard in discards]
    data: dict[str, Any] = {"decompositions": None}
    data["discards"] = [row | tiles for row, tiles in zip(discards.rows, useful)]
    try:
        readings = mahjong.decompositions(hand, **options.how)
    except TooManyReadings:  # That it wins is still an answer.
        return f"it has over {MAX_READINGS:,} readings, too many to list", data, hand._repr_svg_

    data["decompositions"] = list(map(reading_as_json, readings))
    if readings:
        forms = [[reading.form.replace("_", " "), reading] for reading in readings]
        return columns([["form", "reading"], *forms]), data, readings[0]._repr_svg_
    header = ["discard", "shanten", "copies", "useful tiles"]
    rows = [[d.tile, d.shanten, d.copies, _listed(d.useful_tiles)] for d in discards]
    return columns([header, *rows]), data, _picture(hand, [discards[0].tile], "discard")


@command("11223345566789m", HAND, RULES, flags.OUTPUT)
@for_each_hand
def explain(options: Options, hand: Hand) -> None:
    """Why a hand does not win."""
    why = mahjong.explain(hand, **options.how)
    data = {"hand": str(hand), "wins": why.wins, "text": why.text}
    data["reading"] = reading_as_json(why.reading)
    data |= {"core": _names(why.core), "drop": _names(why.drop), "draw": _names(why.draw)}
    report(options, why.text, data, why.reading._repr_svg_)


@command(
    "147m",
    RULES_BESIDE_TILES,
    flags.OUTPUT,
    flags.TIME_LIMIT,
    argument("waits", nargs="+", metavar="TILES", help="the waits wanted, such as 147m"),
    argument("--tiles", metavar="TILES", help="the only kinds that the hand may hold"),
)
def design(options: Options) -> None:
    """A hand with exactly these waits."""
    wanted = sorted(set(as_tiles(" ".join(options.waits))))
    found = mahjong.design(wanted, options.tiles, **options.how)
    text = str(found or "none: no hand has exactly these waits")
    data = {"waits": _names(wanted), "hand": found and text}
    report(options, text, data, _picture(found, wanted, "wait" if found else "no hand"))


def reading_as_json(reading: Decomposition) -> dict[str, Any]:
    data = {"form": reading.form, "groups": _names(reading.groups)}
    if reading.jokers:
        data["jokers"] = _names(reading.jokers)
    return data


def draw_over(hand: Hand | None, captions: Mapping[Tile, str], words: str, *notes: str) -> str:
    """The hand, over the tiles that the answer names."""
    from meldpath.drawing.hands import draw_rows

    named = [([tile.index], caption) for tile, caption in captions.items()]
    rows = [row for row in (hand and drawn_groups(hand), named) if row]
    return draw_rows(rows, f"{hand or 'No hand'}; {words}", notes=notes)


def _picture(hand: Hand | None, tiles: Iterable[Tile], caption: str) -> Callable[[], str]:
    words = f"{caption}: {_listed(tiles) or 'none'}"
    return partial(draw_over, hand, dict.fromkeys(tiles, caption), words)


def _names(values: Iterable[object]) -> list[str]:
    return list(map(str, values))


def _listed(tiles: Iterable[Tile]) -> str:
    return " ".join(_names(tiles))


def _named(by_tile: Mapping[Tile, Any]) -> dict[str, Any]:
    return {str(tile): value for tile, value in by_tile.items()}
