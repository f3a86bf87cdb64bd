"""The rule `jokers`: each copy of a wild kind stands for any tile of the set."""

from collections.abc import Callable

from ortools.sat.python.cp_model import CpModel

from meldpath.core.hand_rules import Rules
from meldpath.core.tiles import Tile
from meldpath.models.hand.common import Linear, variables


class Jokers:
    """The hand has `joker[j]` jokers of kind j, and `wild[t]` of them all stand for t."""

    def __init__(self, cp: CpModel, rules: Rules, most: int) -> None:
        self.cp = cp
        self.joker = variables(cp, "joker", rules.wild, most)
        self.wild = variables(cp, "wild", rules.kinds if rules.wild else (), most)

    def correction(self, t: Tile) -> Linear:
        """A place that a joker fills takes no copy of its own tile, and one of the joker."""
        return self.joker[t] - self.wild[t]

    def add_constraints(self, places: Callable[[Tile], Linear]) -> None:
        """Each joker fills one place. Even in a group of its own kind, it counts as wild."""
        self.cp.add(sum(self.wild.values()) == sum(self.joker.values())).with_name("jokers")
        for t, wild in self.wild.items():
            if t in self.joker:
                self.cp.add(wild == places(t)).with_name(f"always_wild[{t}]")
            else:
                self.cp.add(wild <= places(t)).with_name(f"places[{t}]")
