"""What the formulations of a hand share: a variable for each tile, and the drawn tile."""

from collections.abc import Iterable
from typing import Any

from ortools.sat.python.cp_model import CpModel, IntVar, LinearExpr

from meldpath.core.tiles import TILES, ByTile, Tile
from meldpath.lab.display import Displayed
from meldpath.lab.solve import solutions

Linear = LinearExpr | int  # A sum of variables, or a plain number.


class Variables(ByTile[IntVar]):
    """Variables by tile. As in the mathematics, one that does not exist counts as 0."""

    def __missing__(self, key: Tile | str | int) -> Any:
        return 0 if isinstance(key, Tile) else self[Tile(key)]


def variables(cp: CpModel, name: str, tiles: Iterable[Tile], most: int) -> Variables:
    return Variables({t: cp.new_int_var(0, most, f"{name}[{t}]") for t in tiles})


class TileModel(Displayed):
    def variables(self, name: str, tiles: Iterable[Tile], most: int) -> Variables:
        """A new integer from 0 to `most` for each of the tiles."""
        return variables(self.cp, name, tiles, most)


def possible_draws(cp: CpModel, draw: Variables, time_limit: float | None) -> tuple[Tile, ...]:
    """The tiles that are the drawn one in some solution."""
    drawn = sum(t.index * x for t, x in draw.items())
    return tuple(TILES[i] for (i,) in solutions(cp, [drawn], time_limit=time_limit))
