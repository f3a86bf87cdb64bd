"""The subcommands about a mahjong hand."""

from argparse import ArgumentParser, Namespace
from collections.abc import Iterable, Mapping
from typing import Any

from meldpath import mahjong
from meldpath.cli.arguments import (
    STANDARD_INPUT,
    Commands,
    add_command,
    backend_flag,
    output_flags,
    time_limit_flag,
)
from meldpath.cli.output import report
from meldpath.cli.rule_flags import rule_flags, rules_from
from meldpath.cli.streams import Input
from meldpath.core.errors import counted
from meldpath.core.hand_rules import PRESETS
from meldpath.core.notation.decoding import read_text
from meldpath.core.notation.tile_values import as_tiles
from meldpath.drawing.columns import columns
from meldpath.mahjong import Hand, Tile
from meldpath.mahjong.shapes import wait_shapes


def add_commands(commands: Commands) -> None:
    rules, output = rule_flags(mahjong.Rules, PRESETS), output_flags()
    asked = [hand_argument(), rules, output]
    solved = [*asked, backend_flag("cpsat")]

    add_command(
        commands, "waits", waits, "the tiles that complete a hand", "23m456p789s11155z", solved
    )

    summary = "readings, waits or the best discards"
    command = add_command(commands, "hand", hand, summary, "239m456p1189s5777z --seen 14m", solved)
    command.add_argument("--seen", default="", metavar="TILES", help="tiles known to be elsewhere")

    add_command(commands, "explain", explain, "why a hand does not win", "11223345566789m", asked)

    summary = "a hand with exactly these waits"
    parents = [rule_flags(mahjong.Rules, PRESETS, taken=["--tiles"]), output, time_limit_flag()]
    command = add_command(commands, "design", design, summary, "147m", parents)
    command.add_argument("waits", nargs="+", metavar="TILES", help="the waits wanted, such as 147m")
    command.add_argument("--tiles", metavar="TILES", help="the only kinds that the hand may hold")


def hand_argument() -> ArgumentParser:
    """A parent parser. `hand_from` reads what it has parsed."""
    parent = ArgumentParser(add_help=False)
    parent.add_argument(
        "hand", nargs="*", metavar="HAND", help=f"such as 123m456p789s1155z; {STANDARD_INPUT}"
    )
    return parent


def waits(options: Namespace) -> int:
    held = hand_from(options)
    tiles = mahjong.waits(held, rules=rules_from(options), backend=options.backend)
    data = {"hand": str(held), "waits": _names(tiles)}
    return report(
        options, " ".join(_names(tiles)) or "none", data, lambda: _picture(held, tiles, "wait")
    )


def hand(options: Namespace) -> int:
    held, rules = hand_from(options), rules_from(options)
    how: dict[str, Any] = {"rules": rules, "backend": options.backend}
    shanten = mahjong.shanten(held, **how)
    state = {-1: "wins", 0: "ready"}.get(shanten, f"{counted(shanten, 'tile')} from ready")
    parts = [f"{held}: {state} (shanten {shanten})"]
    data: dict[str, Any] = {"hand": str(held), "shanten": shanten}

    if len(held.tiles) % 3 == 1:
        useful = mahjong.useful_tiles(held, options.seen, **how)
        shapes = {t: wait_shapes(held, t, rules, options.backend) for t in useful if shanten == 0}
        data["useful_tiles"] = _copies(useful)
        data["waits"] = _names(shapes)
        data["wait_shapes"] = {str(tile): names for tile, names in shapes.items()}
        rows = [[tile, left, ", ".join(shapes.get(tile, ()))] for tile, left in useful.items()]
        parts.append(
            columns([["wait", "left", "shape"] if shapes else ["useful", "left", ""], *rows])
        )
        caption = "wait" if shapes else "useful"
        return report(options, "\n\n".join(parts), data, lambda: _picture(held, useful, caption))

    readings = mahjong.decompositions(held, **how)
    discards = mahjong.discards(held, options.seen, **how)
    data["decompositions"] = list(map(_reading, readings))
    data["discards"] = [
        {
            "tile": str(d.tile),
            "shanten": d.shanten,
            "copies": d.copies,
            "useful_tiles": _copies(d.useful_tiles),
        }
        for d in discards
    ]
    if readings:
        parts.append(
            columns([["form", "reading"], *([r.form.replace("_", " "), r] for r in readings)])
        )
    else:
        rows = [[d.tile, d.shanten, d.copies, " ".join(_names(d.useful_tiles))] for d in discards]
        parts.append(columns([["discard", "shanten", "copies", "useful tiles"], *rows]))
    best = (
        readings[0]._repr_svg_
        if readings
        else lambda: _picture(held, [discards[0].tile], "discard")
    )
    return report(options, "\n\n".join(parts), data, best)


def explain(options: Namespace) -> int:
    held = hand_from(options)
    why = mahjong.explain(held, rules=rules_from(options))
    data = {"hand": str(held), "wins": why.wins, "text": why.text, "reading": _reading(why.reading)}
    data |= {name: _names(getattr(why, name)) for name in ("core", "drop", "draw")}
    return report(options, why.text, data, why.reading._repr_svg_)


def design(options: Namespace) -> int:
    wanted = sorted(set(as_tiles(" ".join(options.waits))))
    found = mahjong.design(
        wanted, options.tiles, rules=rules_from(options), time_limit=options.time_limit
    )
    data = {"waits": _names(wanted), "hand": found and str(found)}
    text = str(found or "none: no hand has exactly these waits")
    return report(
        options, text, data, lambda: _picture(found, wanted, "wait" if found else "no hand")
    )


def hand_from(options: Namespace) -> Hand:
    if options.hand not in ([], ["-"]):
        return Hand(" ".join(options.hand))
    with Input("-") as stream:
        return Hand(read_text(stream))


def _names(tiles: Iterable[Tile]) -> list[str]:
    return list(map(str, tiles))


def _copies(useful: Mapping[Tile, int]) -> dict[str, int]:
    return {str(tile): left for tile, left in useful.items()}


def _reading(reading: mahjong.Decomposition) -> dict[str, Any]:
    return {"form": reading.form, "groups": list(map(str, reading.groups))}


def _picture(held: Hand | None, tiles: Iterable[Tile], caption: str) -> str:
    """The hand, over the tiles that the answer names."""
    from meldpath.core.hand import drawn_groups
    from meldpath.drawing.hands import draw_rows

    rows = [drawn_groups(held) if held else [], [([tile.index], caption) for tile in tiles]]
    alt = f"{held or 'No hand'}; {caption}: {' '.join(_names(tiles)) or 'none'}"
    return draw_rows([row for row in rows if row], alt)
