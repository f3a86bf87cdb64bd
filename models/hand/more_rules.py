"""What another set of tiles, jokers and the knitted forms add to the hand model of counts.py."""

from abc import abstractmethod

from ortools.sat.python.cp_model import IntVar, LinearExprT

from meldpath.core.hand_rules import Form, Rules
from meldpath.core.tiles import HONOURS, TILES, ByTile, Tile
from meldpath.models.hand.common import TileModel

KNITTED_FORMS: tuple[Form, ...] = ("knitted_straight", "honours_and_knitted")
# Each numbered tile is in one run, 147, 258 or 369, which is named by its lowest tile.
RUN_OF = {t: Tile(f"{(t.rank - 1) % 3 + 1}{t.suit}") for t in TILES if t not in HONOURS}
RUNS = sorted(set(RUN_OF.values()))


class MoreRules(TileModel):
    """One method for each rule. It is called only when the rule is on."""

    # WinningHand supplies these.
    n: int
    rules: Rules
    form: dict[Form, IntVar]
    single: ByTile[IntVar]

    @abstractmethod
    def used(self, t: Tile) -> LinearExprT:
        """The real copies of a tile that the groups take."""

    def add_tile_set(self) -> None:
        """No group takes a tile that the set lacks."""
        for t in TILES:
            if t not in self.rules.kinds:
                self.cp.add(self.used(t) == 0).with_name(f"not_in_set[{t}]")

    def add_jokers(self) -> None:
        """The hand has `joker[j]` jokers of kind j, and `wild[t]` of them all stand for t."""
        self.joker = self.variables("joker", self.rules.wild, 3 * self.n + 2)
        self.wild = self.variables("wild", self.rules.kinds, 3 * self.n + 2)
        self.cp.add(sum(self.wild.values()) == sum(self.joker.values())).with_name("jokers")
        for t in self.rules.kinds:
            if t in self.joker:  # Even in a group of its own kind, it counts as wild.
                self.cp.add(self.used(t) == self.joker[t]).with_name(f"always_wild[{t}]")
            else:  # No more jokers stand for a tile than the groups have places for.
                self.cp.add(self.used(t) >= 0).with_name(f"places[{t}]")

    def add_knitted_forms(self) -> None:
        """Each suit gets its own `run`. The three are groups, `knit`; or they supply singles."""
        self.form |= {form: self.cp.new_bool_var(form) for form in KNITTED_FORMS}
        self.run = self.variables("run", RUNS, 1)
        self.knit = self.variables("knit", RUNS, 1)
        straight, scattered = (self.form[form] for form in KNITTED_FORMS)
        for suit, rank in zip("mps", (1, 2, 3)):
            of_suit = sum(self.run[r] for r in RUNS if r.suit == suit)
            of_rank = sum(self.run[r] for r in RUNS if r.rank == rank)
            self.cp.add(of_suit == straight + scattered).with_name(f"one_run[{suit}]")
            self.cp.add(of_rank == straight + scattered).with_name(f"one_suit[{rank}]")
        self.cp.add(sum(self.knit.values()) == 3 * straight).with_name("knits")
        for r in RUNS:
            self.cp.add(self.knit[r] <= self.run[r]).with_name(f"knit_is_run[{r}]")
        for t, r in RUN_OF.items():
            self.cp.add(self.single[t] <= self.run[r] + 1 - scattered).with_name(f"in_run[{t}]")
