"""What a hand is worth, and how far it is from each yaku."""

from dataclasses import dataclass, field

from meldpath.core.hand import Hand
from meldpath.core.hand_results import Decomposition, drawn_reading
from meldpath.core.notation.tile_values import concealed_reds
from meldpath.core.pictured import Pictured
from meldpath.core.tiles import Tile


@dataclass(frozen=True, slots=True, repr=False)
class Score(Pictured):
    """The value of a win, by its best reading. Native code fills these slots in directly."""

    points: int
    """All that the winner is paid, without counters or riichi sticks."""
    payments: tuple[int, ...]
    """An amount for each payer, largest first."""
    han: int
    fu: int
    yaku: dict[str, int] = field(hash=False)
    """The han of each yaku, and of the dora."""
    reading: Decomposition
    hand: Hand
    tile: Tile
    """The one that the hand won on."""

    @property
    def summary(self) -> str:
        """The points, who pays them, and the han and fu, in words."""
        shares = f" ({' + '.join(map(str, self.payments))})" if len(self.payments) > 1 else ""
        return f"{self.points} points{shares}, {self.han} han {self.fu} fu"

    def __str__(self) -> str:
        return f"{self.summary}: {', '.join(f'{name} {han}' for name, han in self.yaku.items())}"

    def __repr__(self) -> str:
        return f"<{self}>"

    def _repr_svg_(self) -> str:
        from meldpath.drawing.hands import draw_rows

        groups = drawn_reading(self.reading, concealed_reds(self.hand))
        how = "drawn" if len(self.payments) > 1 else "won on"
        notes = [self.summary, *(f"{han} han: {name}" for name, han in self.yaku.items())]
        return draw_rows(
            [[*groups, ([self.tile.index], how)]], f"{self.reading}; {self}", notes=notes
        )


@dataclass(frozen=True, slots=True, repr=False)
class Aim(Pictured):
    """How far a hand is from one yaku, and a nearest winning hand that has it."""

    shanten: int
    """The tiles that it lacks, less one."""
    reading: Decomposition

    def __repr__(self) -> str:
        return f"<shanten {self.shanten}: {self.reading}>"

    def _repr_svg_(self) -> str:
        return self.reading._repr_svg_()


class Aims(dict[str, Aim]):
    """The Aim for each yaku, nearest first. It shows as a table in a notebook."""

    __slots__ = ()

    @property
    def rows(self) -> list[dict[str, str | int]]:
        """A flat dict of plain values for each yaku, as `pandas.DataFrame` takes them."""
        return [
            {"yaku": name, "shanten": aim.shanten, "reading": str(aim.reading)}
            for name, aim in self.items()
        ]

    def _repr_html_(self) -> str:
        from meldpath.drawing.html import table

        return table(["yaku", "shanten", "reading"], [row.values() for row in self.rows])
