"""A winning hand as n slots, each of which holds a meld."""

from __future__ import annotations

from itertools import pairwise

from meldpath.core.hand import HandLike
from meldpath.core.hand_rules import STANDARD, Rules
from meldpath.core.tiles import CHOW_STARTS, TILES, Group
from meldpath.models.hand.rival import Rival

MELDS = sorted([Group("pung", t) for t in TILES] + [Group("chow", t) for t in CHOW_STARTS])


class SlotModel(Rival):
    """`slot[i]` is the place in MELDS of the hand's meld number i.

    Parameters
    ----------
    hand : Hand or str
    rules : mahjong.Rules
    break_symmetry : bool
        Whether the slots must hold their melds in order.

    Examples
    --------
    >>> SlotModel("2223m").waits()
    (Tile('1m'), Tile('3m'), Tile('4m'))
    """

    def __init__(
        self, hand: HandLike, *, break_symmetry: bool = True, rules: Rules = STANDARD
    ) -> None:
        self.break_symmetry = break_symmetry
        super().__init__(hand, rules=rules)

    def add_winning(self) -> None:
        """The slots and a pair make up the counts."""
        self.slot = [self.cp.new_int_var(0, len(MELDS) - 1, f"slot[{i}]") for i in range(self.n)]
        self.holds = [
            {meld: self.cp.new_bool_var(f"holds[{i},{meld}]") for meld in MELDS}
            for i in range(self.n)
        ]
        self.pair = self.variables("pair", TILES, 1)
        self.add_channelling()
        self.add_one_pair()
        self.add_balance()
        if self.break_symmetry:
            self.add_order()

    def add_channelling(self) -> None:
        """`holds[i][meld]` is true just when slot i holds that meld."""
        for i, holds in enumerate(self.holds):
            self.cp.add_exactly_one(holds.values()).with_name(f"one_meld[{i}]")
            place = sum(m * holds[meld] for m, meld in enumerate(MELDS))
            self.cp.add(self.slot[i] == place).with_name(f"channel[{i}]")

    def add_one_pair(self) -> None:
        """One tile makes the pair."""
        self.cp.add_exactly_one(self.pair.values()).with_name("one_pair")

    def add_balance(self) -> None:
        """The slots and the pair use up each tile exactly."""
        for t in TILES:
            copies = {meld: meld.tiles.count(t) for meld in MELDS if t in meld.tiles}
            in_slots = sum(copies[meld] * holds[meld] for holds in self.holds for meld in copies)
            self.cp.add(in_slots + 2 * self.pair[t] == self.count[t]).with_name(f"balance[{t}]")

    def add_order(self) -> None:
        """Of the n! ways to put the same melds in the slots, keep the sorted one."""
        for i, (slot, following) in enumerate(pairwise(self.slot)):
            self.cp.add(slot <= following).with_name(f"order[{i}]")
