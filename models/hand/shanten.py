"""Shanten as optimisation: of all winning hands, the one that lacks the fewest tiles."""

from __future__ import annotations

from ortools.sat.python.cp_model import CpModel

from meldpath.core.arguments import Deadline
from meldpath.core.hand import HandLike, as_hand, copy_limits, waiting_hand
from meldpath.core.hand_results import Decomposition
from meldpath.core.hand_rules import RIICHI, Rules, hand_rules
from meldpath.core.tiles import Tile
from meldpath.lab.solve import solve
from meldpath.models.hand.counts import WinningHand


class ShantenModel(WinningHand):
    """How far is a hand from a win? The groups describe a target, and the balance gains a slack.

    Parameters
    ----------
    hand : Hand or str
    rules : mahjong.Rules

    Examples
    --------
    >>> ShantenModel("123m456p789s1357z").shanten()
    2
    """

    def __init__(self, hand: HandLike, *, rules: Rules = RIICHI) -> None:
        self.hand = as_hand(hand, hand_rules(rules))
        n = len(self.hand.tiles) // 3
        self.cp, limits = CpModel(), copy_limits(self.hand, rules)
        self.missing = self.variables("missing", rules.kinds, max(limits))
        super().__init__(self.cp, self.hand.counts, n, rules, limits)
        self.cp.minimize(sum(self.missing.values()))

    def add_balance(self) -> None:
        """What the target uses is held or missing."""
        for t in self.rules.kinds:
            supplied = self.held(t) + self.missing[t]
            self.cp.add(self.used(t) <= supplied).with_name(f"balance[{t}]")

    def shanten(self, *, time_limit: float | None = None) -> int | None:
        """The tiles missing, less one. None if constraints that you add leave no target."""
        best = solve(self.cp, time_limit=time_limit)
        return None if best is None else round(best.objective_value) - 1

    def nearest(self, *, time_limit: float | None = None) -> Decomposition | None:
        """A reading of a nearest winning hand."""
        best = solve(self.cp, time_limit=time_limit)
        return None if best is None else self.decode(best.value, self.hand.melds)

    def useful_tiles(self, *, time_limit: float | None = None) -> tuple[Tile, ...]:
        """The tiles that some nearest target is missing. Each solve asks for a new one."""
        waiting_hand(self.hand)
        deadline = Deadline(time_limit)
        cp = self.cp.clone()
        useful: set[Tile] = set()
        while best := solve(cp, time_limit=deadline.left()):
            useful |= {t for t, x in self.missing.items() if best.value(x)}
            cp.add(sum(self.missing.values()) == round(best.objective_value))
            cp.add(sum(x for t, x in self.missing.items() if t not in useful) >= 1)
        return tuple(sorted(useful))
