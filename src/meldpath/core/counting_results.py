"""The answers to questions of counting and odds."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple

from meldpath.core.errors import counted
from meldpath.core.hand_results import UsefulTiles
from meldpath.core.hand_rules import Rules
from meldpath.core.tiles import Tile
from meldpath.drawing.columns import columns

SOLO_PLAY = (
    "Solo play: no opponents and no calls. A draw is kept only if it lowers the shanten, "
    "and the best discard that does not raise it follows."
)


def percent(share: float) -> str:
    """With enough digits that a small share does not show as none, nor a large one as all.

    >>> percent(0.30812), percent(0.00000302545), percent(0.99999), percent(1)
    ('30.81%', '0.000303%', '>99.99%', '100.00%')
    """
    if 0 < share < 0.001:
        return f"{100 * share:.3g}%"
    return ">99.99%" if 0.9999 < share < 1 else f"{share:.2%}"


class Count(NamedTuple):
    """The hands of one shanten."""

    shanten: int
    hands: int
    deals: int


@dataclass(frozen=True, slots=True, repr=False)
class Census:
    """How many concealed hands of so many tiles there are at each shanten."""

    tiles: int
    rules: Rules
    counts: tuple[Count, ...]

    @property
    def hands(self) -> int:
        """All the distinct hands."""
        return sum(count.hands for count in self.counts)

    @property
    def deals(self) -> int:
        """All the deals, which tell the four copies of a tile apart."""
        return sum(count.deals for count in self.counts)

    @property
    def rows(self) -> list[dict[str, Any]]:
        """A flat dict of plain values for each shanten, as `pandas.DataFrame` takes them."""
        return [count._asdict() | {"share": count.deals / self.deals} for count in self.counts]

    def _table(self) -> tuple[str, list[list[object]]]:
        """The caption, and the cells with their headings."""
        cells: list[list[object]] = [["shanten", "hands", "deals", "share"]]
        for shanten, hands, deals in self.counts:
            cells.append([shanten, f"{hands:,}", f"{deals:,}", percent(deals / self.deals)])
        return (
            f"The {counted(self.hands, 'hand')} of {counted(self.tiles, 'tile')}, by shanten",
            cells,
        )

    def __repr__(self) -> str:
        caption, cells = self._table()
        return f"{caption}\n{columns(cells, right=True)}"

    def _repr_svg_(self) -> str:
        from meldpath.drawing.bars import Bar, draw_bars

        bars = [Bar(str(row["shanten"]), row["share"], percent(row["share"])) for row in self.rows]
        return draw_bars(bars, f"Share of the deals of {counted(self.tiles, 'tile')}, by shanten")

    def _repr_html_(self) -> str:
        from meldpath.drawing.html import captioned, table

        caption, (headings, *rows) = self._table()
        return captioned(caption, table(headings, rows) + self._repr_svg_())


def chance_in_words(until: str, draws: int) -> str:
    """
    >>> chance_in_words("ready", 3)
    'Chance to be ready within 3 draws'
    """
    return f"Chance to {'win' if until == 'win' else 'be ready'} within {counted(draws, 'draw')}"


class Chance(float):
    """A plain number from 0 to 1. `assumes` says under which model of play it holds."""

    __slots__ = ()
    assumes = SOLO_PLAY

    def _repr_html_(self) -> str:
        from meldpath.drawing.html import captioned, preformatted

        return captioned(self.assumes, preformatted(self))


class DiscardChance(NamedTuple):
    """A tile to throw, and the shanten and the chance of the hand that is left."""

    tile: Tile
    shanten: int
    chance: float


class Chances(tuple[DiscardChance, ...]):
    """A tuple of the discards, best first. `assumes` says under which model of play."""

    assumes = SOLO_PLAY
    draws: int
    until: str

    @classmethod
    def ranked(cls, options: Iterable[DiscardChance], draws: int, until: str) -> "Chances":
        """Chances that differ only by rounding are a tie, which the shanten and the tile break."""
        chances = cls(sorted(options, key=lambda d: (-round(d.chance, 13), d.shanten, d.tile)))
        chances.draws, chances.until = draws, until
        return chances

    @property
    def rows(self) -> list[dict[str, Any]]:
        """A flat dict of plain values for each discard, as `pandas.DataFrame` takes them."""
        return [discard._asdict() | {"tile": str(discard.tile)} for discard in self]

    def __repr__(self) -> str:
        rows = [(d.tile, d.shanten, percent(d.chance)) for d in self]
        table = columns([("discard", "shanten", "chance"), *rows], right=True)
        return f"{chance_in_words(self.until, self.draws)}. {self.assumes}\n{table}"

    def _repr_svg_(self) -> str:
        from meldpath.drawing.bars import Bar, draw_bars

        bars = [
            Bar(str(d.tile), d.chance, f"{percent(d.chance)}, shanten {d.shanten}", d.tile.index)
            for d in self
        ]
        title = f"{chance_in_words(self.until, self.draws)} of solo play, by discard"
        return draw_bars(bars, title)

    def _repr_html_(self) -> str:
        from meldpath.drawing.html import captioned

        return captioned(self.assumes, self._repr_svg_())


class Improvement(NamedTuple):
    """A draw that widens a hand without bringing it nearer to a win."""

    draw: Tile
    left: int
    """The copies of the draw that are not held or seen."""
    discard: Tile
    copies: int
    """The copies of useful tiles after that discard."""


class Improvements(UsefulTiles):
    """A frozen mapping from each draw, or its text, to the copies of useful tiles after it."""

    __slots__ = ("_found",)

    def __init__(self, found: Iterable[Improvement]) -> None:
        self._found = tuple(found)
        super().__init__({each.draw: each.copies for each in self._found})

    @property
    def rows(self) -> list[Mapping[str, Any]]:
        """A flat dict of plain values for each draw, as `pandas.DataFrame` takes them."""
        return [
            each._asdict() | {"draw": str(each.draw), "discard": str(each.discard)}
            for each in self._found
        ]

    def __reduce__(self) -> tuple[type, tuple[Any]]:
        return Improvements, (self._found,)

    def _repr_html_(self) -> str:
        from meldpath.drawing.html import table

        return table(Improvement._fields, self._found)
