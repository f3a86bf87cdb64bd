"""What every formulation of a hand has: variables by tile, the tiles held, and the questions."""

from collections.abc import Iterable

from ortools.sat.python.cp_model import IntVar, LinearExprT

from meldpath.core.hand import Hand, full_hand, waiting_hand
from meldpath.core.tiles import TILES, ByTile, Tile
from meldpath.lab.display import Displayed
from meldpath.lab.solve import solutions, solve


class TileModel(Displayed):
    def variables(self, name: str, tiles: Iterable[Tile], most: int) -> ByTile[IntVar]:
        return ByTile({t: self.cp.new_int_var(0, most, f"{name}[{t}]") for t in tiles})


class HeldTiles(TileModel):
    """A model of exactly these tiles, and of one more, `draw`, if they are 3n+1."""

    hand: Hand
    draw: ByTile[IntVar]

    def held(self, t: Tile) -> LinearExprT:
        """The copies of a tile in the hand, the drawn tile included."""
        drawn: IntVar | int = self.draw.get(t, 0)
        return self.hand.counts[t] + drawn

    def add_one_draw(self) -> None:
        if self.draw:
            self.cp.add(sum(self.draw.values()) == 1).with_name("one_draw")

    def is_win(self, *, time_limit: float | None = None) -> bool:
        full_hand(self.hand)
        return solve(self.cp, time_limit=time_limit) is not None

    def waits(self, *, time_limit: float | None = None) -> tuple[Tile, ...]:
        waiting_hand(self.hand)
        drawn = sum(t.index * x for t, x in self.draw.items())
        return tuple(TILES[i] for (i,) in solutions(self.cp, [drawn], time_limit=time_limit))
