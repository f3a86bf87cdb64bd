"""The rule `knitted`: two forms in which the three suits take one each of 147, 258 and 369."""

from ortools.sat.python.cp_model import CpModel, IntVar

from meldpath.core.tiles import HONOURS, TILES, Tile
from meldpath.models.hand.common import Linear, Variables, variables

# Each numbered tile is in one run, 147, 258 or 369, which is named by its lowest tile.
RUN_OF = {t: Tile(f"{(t.rank - 1) % 3 + 1}{t.suit}") for t in TILES if t not in HONOURS}
RUNS = sorted(set(RUN_OF.values()))


class Knits:
    """`run[r]` says that a suit has chosen run r, and `knit[r]` that all of it is one group."""

    def __init__(self, cp: CpModel, form: dict[str, IntVar]) -> None:
        self.cp = cp
        self.straight = form.get("knitted_straight", 0)
        self.scattered = form.get("honours_and_knitted", 0)
        runs = RUNS if "knitted_straight" in form else ()
        self.run = variables(cp, "run", runs, 1)
        self.knit = variables(cp, "knit", runs, 1)

    def places(self, t: Tile) -> Linear:
        """A knit has one place for each tile of its run."""
        return self.knit[RUN_OF[t]] if t in RUN_OF else 0

    def add_constraints(self, single: Variables) -> None:
        """A straight has the three runs as groups. The other form takes its singles from them."""
        if not self.run:  # The hand's size allows neither form.
            return
        knitted = self.straight + self.scattered
        for suit, rank in zip("mps", (1, 2, 3)):
            of_suit = sum(self.run[r] for r in RUNS if r.suit == suit)
            of_rank = sum(self.run[r] for r in RUNS if r.rank == rank)
            self.cp.add(of_suit == knitted).with_name(f"one_run[{suit}]")
            self.cp.add(of_rank == knitted).with_name(f"one_suit[{rank}]")
        self.cp.add(sum(self.knit.values()) == 3 * self.straight).with_name("knits")
        for r in RUNS:
            self.cp.add(self.knit[r] <= self.run[r]).with_name(f"knit_is_run[{r}]")
        for t, r in RUN_OF.items():
            self.cp.add(single[t] + self.scattered <= self.run[r] + 1).with_name(f"in_run[{t}]")
