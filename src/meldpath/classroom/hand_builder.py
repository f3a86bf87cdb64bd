"""A widget in which to build a hand, and see it analysed at each click."""

from collections import Counter
from collections.abc import Sequence

from meldpath import mahjong
from meldpath.core.errors import InputError, counted
from meldpath.core.hand import COPIES, Hand, HandLike, as_hand, check_in_set
from meldpath.core.hand_rules import RIICHI, Rules, hand_rules
from meldpath.core.notation.tile_values import read_hand
from meldpath.core.tiles import TILES, Group, Tile, spell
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
    hand : a Hand, anything that makes one, or part of one. By default there are no tiles.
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
        if hand is None or (isinstance(hand, str) and not hand.strip()):
            self._hold([], [], [])
            return
        counts, melds, reds = read_hand(hand)
        if sum(counts) % 3:  # A whole hand is refused in the usual words.
            as_hand(hand, self._rules)
        self._hold([tile for tile in TILES for _ in range(counts[tile.index])], melds, reds)

    def _text(self) -> str:
        return " ".join([spell(self._tiles, reds=self._reds), *map(str, self._melds)]).strip()

    def _act(self, action: str, value: str) -> None:
        if action in ("type", "reset"):
            self.hand = value
        elif action == "draw":
            self._hold([*self._tiles, Tile(value)], self._melds, self._reds)
        elif action == "drop" and Tile(value) in self._tiles:
            left = Counter(self._tiles) - Counter([Tile(value)])
            reds = left & Counter(self._reds)  # A red five is the last of its kind to go.
            self._hold(list(left.elements()), self._melds, list(reds.elements()))

    def _hold(self, tiles: list[Tile], melds: list[Group], reds: list[Tile]) -> None:
        """Takes these as the new state, if they can be part of a hand."""
        rules = self._rules
        concealed, called = Counter(tiles), Counter(tile for meld in melds for tile in meld.tiles)
        check_in_set(concealed + called, rules, "The hand")
        held = concealed + called if rules.count_melded else concealed | called
        for tile, copies in held.items():
            if copies > COPIES and not rules.fifth_copy:
                raise InputError(f"A set has only four of {tile}.")
        if len(tiles) + 3 * len(melds) > rules.size:
            raise InputError(f"A hand is full at {rules.size} tiles; drop a tile first.")
        self._tiles, self._melds, self._reds = tuple(sorted(tiles)), sorted(melds), reds
        self._show()

    def _show(self) -> None:
        tiles = self._tiles
        melds = [
            (_indices(meld.tiles), "concealed" if meld.concealed else "called")
            for meld in self._melds
        ]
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
        if melds:
            controls += row(draw_groups(melds, " ".join(["The melds", *map(str, self._melds)])))
        self._html = f'<div class="steady">{controls}</div>{analysis}'
        jokers = _indices([tile for tile in tiles if tile in self._rules.wild])
        self._picture = draw_groups([(_indices(tiles), ""), *melds], self.message, jokers=jokers)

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


def _indices(tiles: Sequence[Tile]) -> list[int]:
    return [tile.index for tile in tiles]
