"""The distance to a yaku: the shanten model, with that yaku required of its target."""

from __future__ import annotations

from dataclasses import replace
from typing import Any

from meldpath.core.arguments import one_of
from meldpath.core.hand import HandLike
from meldpath.core.score_results import Aim
from meldpath.core.situation import whole_hand, wind
from meldpath.core.tiles import TILES, Group, Tile
from meldpath.lab.solve import solve
from meldpath.models.hand.common import Linear, Variables
from meldpath.models.hand.shanten import ShantenModel
from meldpath.models.scoring.facts import Reading
from meldpath.models.scoring.yaku import OF_THE_TILES

# The linear relaxation proves most of these distances at once, if it includes the conditions.
PARAMETERS: dict[str, Any] = {
    "linearization_level": 2,
    "add_lp_constraints_lazily": False,
    "cp_model_presolve": False,
    "cp_model_probing_level": 0,
    "symmetry_level": 0,
}


class Target(Reading):
    """A hand that is yet to be completed, so that a pung may still become a concealed kan."""

    model: ShantenModel
    kan = Variables()  # There are none until a yaku asks about kans.

    def kans(self) -> Linear:
        """Those declared, and the pungs that get a fourth copy. A called pung may get one too."""
        model = self.model
        declared = {meld.tile for meld in self.melds if meld.kind == "kan"}
        self.kan = model.variables("kan", [t for t in TILES if t not in declared], 1)
        for t, kan in self.kan.items():
            needed = model.used(t) + kan
            self.cp.add(kan <= self.pung[t]).with_name(f"kan_is_pung[{t}]")
            self.cp.add(needed <= model.held(t) + model.missing[t]).with_name(f"fourth_copy[{t}]")
            self.cp.add(needed <= model.limits[t.index]).with_name(f"kan_limit[{t}]")
        return len(declared) + sum(self.kan.values())


class AimModel(ShantenModel):
    """How far is a hand from one yaku? It uses the definitions of `ScoreModel`.

    Parameters
    ----------
    hand, seat, round
        As for `mahjong.aims`.
    name : str
        The yaku, which is a key of `definitions`. A subclass can add its own.

    Examples
    --------
    >>> AimModel("12345689m11155p", "ittsu").aim()
    <shanten 0: 123m 456m 789m 111p 55p>
    """

    definitions = OF_THE_TILES

    def __init__(
        self, hand: HandLike, name: str, *, seat: Tile | str = "2z", round: Tile | str = "1z"
    ) -> None:
        self.name = one_of(name, "the yaku", self.definitions)
        super().__init__(whole_hand(hand, [13, 14]))
        self.target = Target(self, self.hand, wind(seat, "seat"), wind(round, "round"))
        self.add_yaku()
        self.add_shortfalls()

    def add_yaku(self) -> None:
        """The target has the yaku. If an open hand earns nothing for it, the hand is closed."""
        yaku, target = self.definitions[self.name], self.target
        target.subject = self.name
        allowed = target.closed or yaku.open_han > 0
        self.cp.add(target.holds(allowed and yaku.definition(target)) == 1).with_name(self.name)

    def add_shortfalls(self) -> None:
        """Each group is missing what the hand lacks of it. The balance implies this, but only for
        whole numbers: in the linear relaxation, a third of a pung would need just one tile.
        """
        for t in TILES:
            held = self.hand.counts[t]
            if held in (1, 2) and self.limits[t.index] >= 2:  # So not a called pung.
                lacking = (3 - held) * self.pung[t] + (2 - held) * self.pair[t] + self.target.kan[t]
                self.cp.add(self.missing[t] >= lacking).with_name(f"shortfall[{t}]")

    def aim(self, *, time_limit: float | None = None) -> Aim | None:
        """A nearest target and its distance. None if the hand's melds rule the yaku out."""
        best = solve(self.cp, time_limit=time_limit, **PARAMETERS)
        if best is None:
            return None
        reading = self.decode(best.value, self.hand.melds)

        def grown(group: Group) -> Group:
            is_kan = group.kind == "pung" and best.value(self.target.kan[group.tile])
            return replace(group, kind="kan") if is_kan else group

        reading = replace(reading, groups=tuple(map(grown, reading.groups)))
        return Aim(round(best.objective_value) - 1, reading)
