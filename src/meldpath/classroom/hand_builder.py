"""A widget in which to build a hand, and see it analysed at each click."""

from typing import Any

from meldpath import mahjong
from meldpath.classroom.panel import Panel, button, row
from meldpath.core.errors import InputError, counted
from meldpath.core.hand import Hand, HandLike, as_hand
from meldpath.core.hand_rules import RIICHI, Rules, hand_rules
from meldpath.core.tiles import TILES, Group, Tile, spell
from meldpath.drawing import faces
from meldpath.drawing.hands import draw_counted, draw_groups
from meldpath.drawing.svg import tag


class HandBuilder(Panel):
    """Click a tile of the set to draw it, and one of the hand to drop it; or type a hand.

    `.tiles` are the concealed tiles. `.hand` is the Hand, or None while their number is a
    multiple of 3; it can also be set.
    """

    def __init__(self, hand: HandLike | None = None, *, rules: Rules = RIICHI) -> None:
        super().__init__()
        self._rules = hand_rules(rules)
        self.hand = hand

    @property
    def tiles(self) -> tuple[Tile, ...]:
        return self._tiles

    @property
    def hand(self) -> Hand | None:
        return Hand(self._text()) if len(self._tiles) % 3 else None

    @hand.setter
    def hand(self, hand: HandLike | None) -> None:
        given = None if hand is None or hand == "" else as_hand(hand)
        self._melds: tuple[Group, ...] = given.melds if given else ()
        self._show(given.tiles if given else ())

    def _text(self) -> str:
        return " ".join([spell(self._tiles), *map(str, self._melds)])

    def _act(self, action: str, value: str) -> None:
        if action in ("type", "reset"):
            self.hand = value.strip()
        elif action == "drop" and Tile(value) in self._tiles:
            at = self._tiles.index(Tile(value))
            self._show(self._tiles[:at] + self._tiles[at + 1 :])
        elif action == "draw":
            everything = [*self._tiles, *(tile for meld in self._melds for tile in meld.tiles)]
            if everything.count(Tile(value)) == 4:
                raise InputError(f"A set has only four of {value}.")
            if len(self._tiles) + 3 * len(self._melds) == 14:
                raise InputError("The hand is full; drop a tile first.")
            self._show(tuple(sorted([*self._tiles, Tile(value)])))

    def _show(self, tiles: tuple[Tile, ...]) -> None:
        self._tiles = tiles
        self.message, analysis = self._analysis()
        entry = tag(
            "input", data_action="type", aria_label="Type a hand", size=32, value=self._text()
        )
        suits = TILES[:18], TILES[18:]
        self._html = (
            row(entry, button("reset", "Start again"))
            + "".join(
                row(*(_tile_button("draw", t, 0.8) for t in suit), felt=True) for suit in suits
            )
            + "<p>The hand:</p>"
            + row(*(_tile_button("drop", tile, 1) for tile in tiles), felt=True)
            + analysis
        )

    def _analysis(self) -> tuple[str, str]:
        hand, rules = self.hand, self._rules
        if hand is None:
            return f"{counted(len(self._tiles), 'tile')}: draw one more.", ""
        shanten = mahjong.shanten(hand, rules=rules)
        if shanten < 0:
            readings = mahjong.decompositions(hand, rules=rules)
            pictures = "".join(row(reading._repr_svg_()) for reading in readings)
            return f"{hand} wins, with {counted(len(readings), 'reading')}.", pictures
        if len(hand.tiles) % 3 == 2:
            discards: Any = mahjong.discards(hand, rules=rules)
            return (
                f"{hand} has shanten {shanten}; the best discard is {discards[0].tile}.",
                discards._repr_html_(),
            )
        useful = mahjong.useful_tiles(hand, rules=rules)
        state = (
            "is ready, and waits on" if shanten == 0 else f"has shanten {shanten}, and gains from"
        )
        picture = draw_counted({tile.index: left for tile, left in useful.items()})
        return (
            f"{hand} {state} {' '.join(map(str, useful))}.",
            "<p>Useful tiles, with the copies left:</p>" + picture,
        )

    def _still(self) -> str:
        return draw_groups([([tile.index for tile in self._tiles], "")], self.message)


def _tile_button(action: str, tile: Tile, scale: float) -> str:
    size = {"width": faces.WIDTH * scale, "height": faces.HEIGHT * scale}
    box = f"0 0 {faces.WIDTH} {faces.HEIGHT}"
    face = tag("svg", faces.face(tile.index), viewBox=box, text_anchor="middle", **size)
    return button(action, f"{action} {tile}", tile, face)
