"""A player's tiles."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import islice

from meldpath.core.arguments import one_of, whole_number
from meldpath.core.errors import InputError, counted
from meldpath.core.hand_rules import Rules
from meldpath.core.notation.hand_text import WRITERS
from meldpath.core.notation.tile_values import TilesLike, read_hand
from meldpath.core.tiles import TILES, Group, Tile, spell


@dataclass(frozen=True, slots=True, init=False, repr=False)
class Hand:
    """3n+1 or 3n+2 concealed tiles, and any called melds.

    >>> hand = Hand("13m456p789s11z [2222m]")
    >>> len(hand.tiles), hand.melds
    (10, (<kan [2222m]>,))
    """

    counts: tuple[int, ...]
    """The concealed copies of each tile, by index."""
    melds: tuple[Group, ...]
    # What native code reads: the 34 counts and, if there are melds, their 34 counts too.
    _packed: bytes = field(compare=False)

    def __init__(self, tiles: TilesLike, *, notation: str | None = None) -> None:
        self._fill(*read_hand(tiles, notation))

    @classmethod
    def parse(cls, text: TilesLike) -> "Hand":
        """Reads any of the spellings in docs/input.md."""
        return cls(text)

    @classmethod
    def from_counts(cls, counts: Iterable[int]) -> "Hand":
        """From the copies of each of the 34 tiles."""
        values = list(islice(counts, 35)) if isinstance(counts, Iterable) else []
        if len(values) != 34:
            raise InputError("expected exactly 34 counts, one for each tile from 1m to 7z")
        if not all(type(n) is int and n >= 0 for n in values):
            values = [whole_number(n, f"the count of {t}", 0, 255) for t, n in zip(TILES, values)]
        return cls.__new__(cls)._fill(values, ())

    def _fill(self, counts: list[int], melds: Iterable[Group]) -> "Hand":
        melds = tuple(sorted(melds))
        melded = [0] * 34
        for meld in melds:
            for tile in meld.tiles:
                melded[tile.index] += 1
        for tile, concealed, called in (
            zip(TILES, counts, melded) if melds or max(counts) > 4 else ()
        ):
            if concealed + called > 4:
                red = " (a red five is one of them)" if tile.rank == 5 and tile.suit != "z" else ""
                raise InputError(f"a fifth copy of {tile}: a set has only four{red}")
        size, most = sum(counts), 14 - 3 * len(melds)
        if size % 3 == 0 or size > most:
            beside = f" beside {counted(len(melds), 'called meld')}" if melds else ""
            cure = f"{most - 1} or {most}" + (", or fewer by a multiple of 3" if most > 2 else "")
            raise InputError(
                f"a hand cannot have {counted(size, 'tile')}{beside}; "
                + (f"give {cure}" if most > 0 else "call four melds at most")
            )
        object.__setattr__(self, "counts", tuple(counts))
        object.__setattr__(self, "melds", melds)
        object.__setattr__(self, "_packed", bytes(counts + melded if melds else counts))
        return self

    @property
    def tiles(self) -> tuple[Tile, ...]:
        """The concealed tiles, in order."""
        return tuple(tile for tile, n in zip(TILES, self.counts) for _ in range(n))

    def draw(self, tile: Tile | str) -> "Hand":
        """The hand with one more tile."""
        return changed(self, draw=[Tile(tile)])

    def discard(self, tile: Tile | str) -> "Hand":
        """The hand with one tile fewer."""
        return changed(self, drop=[Tile(tile)])

    def to_text(self, style: str = "compact") -> str:
        """The hand as "compact", "unicode" or "chinese" text, each of which `parse` reads back.

        >>> Hand("123m7z").to_text("chinese")
        '一万 二万 三万 中'
        """
        style = one_of(style, "style", WRITERS)
        called = [f"[{spell(meld.tiles, style)}]" for meld in self.melds]
        return " ".join([spell(self.tiles, style), *called])

    def __str__(self) -> str:
        return self.to_text()

    def __repr__(self) -> str:
        return f"Hand('{self}')"

    def _repr_svg_(self) -> str:
        from meldpath.drawing.hands import draw_groups

        return draw_groups(drawn_groups(self), f"The hand {self}")


HandLike = Hand | TilesLike


def as_hand(hand: HandLike) -> Hand:
    return hand if isinstance(hand, Hand) else Hand(hand)


def waiting_hand(hand: HandLike) -> Hand:
    """A hand of 3n+1 tiles, which is about to draw."""
    return _sized(as_hand(hand), 1, "before a draw, such as 13; discard one first")


def full_hand(hand: HandLike) -> Hand:
    """A hand of 3n+2 tiles, which has just drawn."""
    return _sized(as_hand(hand), 2, "after a draw, such as 14; add the drawn tile")


def _sized(hand: Hand, remainder: int, cure: str) -> Hand:
    size = sum(hand.counts)
    if size % 3 != remainder:
        raise InputError(
            f"{hand} has {counted(size, 'concealed tile')}, "
            f"but this question needs the 3n+{remainder} that a hand has {cure}"
        )
    return hand


def changed(hand: Hand, drop: Iterable[Tile] = (), draw: Iterable[Tile] = ()) -> Hand:
    counts = list(hand.counts)
    for tile in drop:
        if not counts[tile]:
            raise InputError(f"{hand} has no concealed {tile} to discard")
        counts[tile] -= 1
    for tile in draw:
        counts[tile] += 1
    return Hand.__new__(Hand)._fill(counts, hand.melds)


def melded_counts(hand: Hand) -> tuple[int, ...]:
    return tuple(hand._packed[34:] or bytes(34))


def copy_limits(hand: Hand, rules: Rules) -> tuple[int, ...]:
    """The most copies of each tile that the concealed part of a winning hand may hold."""
    return tuple(4 - n * rules.count_melded for n in melded_counts(hand))


def drawn_groups(hand: Hand) -> list[tuple[list[int], str]]:
    rows = [hand.tiles, *(meld.tiles for meld in hand.melds)]
    return [([t.index for t in row], "called" if i else "") for i, row in enumerate(rows)]
