"""A widget in which to build a hand, and see it analysed at each click."""

from collections.abc import Sequence

from meldpath import mahjong
from meldpath.core.errors import InputError, counted
from meldpath.core.hand import COPIES, Hand, HandLike, as_hand, check_in_set
from meldpath.core.hand_rules import RIICHI, Rules, hand_rules
from meldpath.core.tiles import Group, Tile, spell
from meldpath.drawing import faces
from meldpath.drawing.hands import draw_counted, draw_groups
from meldpath.drawing.svg import tag
from meldpath.widgets.panel import Panel, button, row

_READINGS_SHOWN = 12
_FACE = f"0 0 {faces.WIDTH} {faces.HEIGHT}"


class HandBuilder(Panel):
    """A widget: click a tile of the set to draw it, or one of the hand to drop it; or type a hand.

    Parameters
    ----------
    hand : a Hand, or anything that makes one. By default there are no tiles.
    rules : they decide the set, its jokers and the hand's size.

    Examples
    --------
    >>> HandBuilder("23m55z").message
    '23m55z is ready, and waits on 1m 4m.'
    """

    def __init__(self, hand: HandLike | None = None, *, rules: Rules = RIICHI) -> None:
        super().__init__()
        self._rules = hand_rules(rules)
        self.hand = hand

    @property
    def tiles(self) -> tuple[Tile, ...]:
        """The concealed tiles."""
        return self._tiles

    @property
    def hand(self) -> Hand | None:
        """The Hand, or None while the tiles number a multiple of 3. It can also be set."""
        return Hand(self._text(), rules=self._rules) if len(self._tiles) % 3 else None

    @hand.setter
    def hand(self, hand: HandLike | None) -> None:
        given = None if hand is None or not str(hand).strip() else as_hand(hand, self._rules)
        self._melds: tuple[Group, ...] = given.melds if given else ()
        self._show(given.tiles if given else ())

    def _text(self) -> str:
        return " ".join([spell(self._tiles), *map(str, self._melds)])

    def _act(self, action: str, value: str) -> None:
        if action in ("type", "reset"):
            self.hand = value
        elif action == "drop" and Tile(value) in self._tiles:
            at = self._tiles.index(Tile(value))
            self._show(self._tiles[:at] + self._tiles[at + 1 :])
        elif action == "draw":
            self._draw(Tile(value))

    def _draw(self, tile: Tile) -> None:
        rules = self._rules
        check_in_set([tile], rules, "The draw")
        copies = self._tiles.count(tile)
        if rules.count_melded:
            copies += sum(meld.tiles.count(tile) for meld in self._melds)
        if copies >= COPIES and not rules.fifth_copy:
            raise InputError(f"A set has only four of {tile}.")
        if len(self._tiles) + 3 * len(self._melds) == rules.size:
            raise InputError("The hand is full; drop a tile first.")
        self._show(tuple(sorted([*self._tiles, tile])))

    def _show(self, tiles: tuple[Tile, ...]) -> None:
        self._tiles = tiles
        try:
            self.message, analysis = self._analysis()
        except InputError as error:  # The set has no winning hand, or this has too many readings.
            self.message, analysis = f"{error}.", ""
        entry = tag(
            "input", data_action="type", aria_label="Type a hand", size=32, value=self._text()
        )
        kinds = self._rules.kinds
        shelves = [[tile for tile in kinds if tile.suit in suits] for suits in ("mp", "sz")]
        controls = (
            row(entry, button("reset", "Start again"))
            + "".join(self._buttons("draw", shelf, 0.8) for shelf in shelves if shelf)
            + "<p>The hand:</p>"
            + self._buttons("drop", tiles, 1)
        )
        self._html = f'<div class="steady">{controls}</div>{analysis}'
        jokers = [tile.index for tile in tiles if tile in self._rules.wild]
        indices = [tile.index for tile in tiles]
        self._picture = draw_groups([(indices, "")], self.message, jokers=jokers)

    def _buttons(self, action: str, tiles: Sequence[Tile], scale: float) -> str:
        buttons = []
        for tile in tiles:
            face = faces.face(tile.index) + (faces.joker_mark() if tile in self._rules.wild else "")
            size = {"width": faces.WIDTH * scale, "height": faces.HEIGHT * scale}
            svg = tag("svg", face, viewBox=_FACE, text_anchor="middle", overflow="visible", **size)
            buttons.append(button(action, f"{action} {tile}", tile, svg))
        return row(*buttons, felt=True)

    def _analysis(self) -> tuple[str, str]:
        """The words, and the markup below them."""
        hand, rules = self.hand, self._rules
        if hand is None:
            held = counted(len(self._tiles), "tile")
            return f"{held}: draw one more. Until then .hand is None, and .tiles has the tiles.", ""
        shanten = mahjong.shanten(hand, rules=rules)
        if shanten < 0:
            readings = mahjong.decompositions(hand, rules=rules)
            pictures = "".join(row(reading._repr_svg_()) for reading in readings[:_READINGS_SHOWN])
            if len(readings) > _READINGS_SHOWN:
                pictures += f"<p>These are the first {_READINGS_SHOWN}.</p>"
            return f"{hand} wins, with {counted(len(readings), 'reading')}.", pictures
        if len(hand.tiles) % 3 == 2:
            discards = mahjong.discards(hand, rules=rules)
            words = f"{hand} has shanten {shanten}; the best discard is {discards[0].tile}."
            return words, discards._repr_html_()
        useful = mahjong.useful_tiles(hand, rules=rules)
        state = f"has shanten {shanten}, and gains from" if shanten else "is ready, and waits on"
        picture = draw_counted({tile.index: left for tile, left in useful.items()})
        return (
            f"{hand} {state} {' '.join(map(str, useful))}.",
            "<p>Useful tiles, with the copies left:</p>" + picture,
        )
