"""What the slot, table and automaton models share: the hand's counts, and the questions."""

from __future__ import annotations

from abc import ABC, abstractmethod

from ortools.sat.python.cp_model import CpModel

from meldpath.core.hand import COPIES, HandLike, as_hand, copy_limits, full_hand, waiting_hand
from meldpath.core.hand_rules import STANDARD, USUAL_SIZE, Rules, hand_rules
from meldpath.core.rule_fields import require_honoured
from meldpath.core.tiles import TILES, ByTile, Tile
from meldpath.lab.solve import solve
from meldpath.models.hand.common import Linear, TileModel, possible_draws


class Rival(TileModel, ABC):
    """`count[t]` is the hand, with its draw. Each rival has its own way to say that it wins."""

    honoured = frozenset({"count_melded", "tiles", "size", "fifth_copy"})

    def __init__(self, hand: HandLike, *, rules: Rules = STANDARD) -> None:
        self.rules = hand_rules(rules)
        # At any other size no special form wins, whatever its switch says.
        idle = set() if rules.size == USUAL_SIZE else {"seven_pairs", "thirteen_orphans", "knitted"}
        require_honoured(type(self).__name__, rules, self.honoured | idle, plain=STANDARD)
        self.hand = as_hand(hand, rules)
        self.n, spare = divmod(len(self.hand.tiles), 3)
        # The most copies of one tile that the formulation must be able to describe.
        self.most = max(COPIES, max(self.hand.counts) + 1) if rules.fifth_copy else COPIES

        self.cp = CpModel()
        limits = [min(limit, self.most) for limit in copy_limits(self.hand, rules)]
        self.count = ByTile({t: self.cp.new_int_var(0, limits[t], f"count[{t}]") for t in TILES})
        self.draw = self.variables("draw", TILES if spare == 1 else (), 1)
        self.add_one_draw()
        self.add_hand()
        self.add_winning()

    def held(self, t: Tile) -> Linear:
        """The copies of a tile in the hand, the drawn tile included."""
        return self.hand.counts[t] + self.draw[t]

    def add_one_draw(self) -> None:
        """A hand of 3n+1 tiles draws one."""
        if self.draw:
            self.cp.add(sum(self.draw.values()) == 1).with_name("one_draw")

    def add_hand(self) -> None:
        """The counts are the hand's."""
        for t in TILES:
            self.cp.add(self.count[t] == self.held(t)).with_name(f"hand[{t}]")

    @abstractmethod
    def add_winning(self) -> None:
        """The counts are n melds and a pair."""

    def is_win(self, *, time_limit: float | None = None) -> bool:
        """Whether a hand of 3n+2 tiles wins."""
        full_hand(self.hand)
        return solve(self.cp, time_limit=time_limit) is not None

    def waits(self, *, time_limit: float | None = None) -> tuple[Tile, ...]:
        """The tiles that complete a hand of 3n+1."""
        waiting_hand(self.hand)
        return possible_draws(self.cp, self.draw, time_limit)
