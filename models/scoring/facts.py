"""The words that the yaku are written in. Each is a sum of the hand model's variables."""

from collections import Counter
from collections.abc import Collection
from functools import cached_property

from meldpath.core.hand import Hand, melded_counts
from meldpath.core.situation import DRAGONS, Situation, is_closed
from meldpath.core.tiles import CHOW_STARTS, TILES, ByTile, Group, Tile
from meldpath.models.hand.common import Linear
from meldpath.models.hand.counts import WinningHand
from meldpath.models.scoring.logic import Condition, Logic


class Reading(Logic):
    """A whole hand: the model's concealed groups, with the melds beside them. A kan is a pung."""

    def __init__(self, model: WinningHand, hand: Hand, seat: Tile, round: Tile) -> None:
        super().__init__(model.cp)
        self.model, self.melds, self.seat, self.round = model, hand.melds, seat, round
        self.closed = is_closed(hand)
        chows = Counter(meld.tile for meld in hand.melds if meld.kind == "chow")
        pungs = Counter(meld.tile for meld in hand.melds if meld.kind != "chow")
        melded = melded_counts(hand)

        self.chow = ByTile[Linear]({t: model.chow[t] + chows[t] for t in CHOW_STARTS})
        self.pung = ByTile[Linear]({t: model.pung[t] + pungs[t] for t in TILES})
        self.pair = model.pair
        self.copies = ByTile[Linear]({t: model.places(t) + melded[t] for t in TILES})

    def pungs(self, kinds: Collection[Tile] = TILES) -> Linear:
        """The pungs and kans of these kinds."""
        return sum(self.pung[t] for t in kinds)

    def pairs(self, kinds: Collection[Tile] = TILES) -> Linear:
        """The pairs of these kinds."""
        return sum(self.pair[t] for t in kinds)

    def concealed_pungs(self) -> Linear:
        """The pungs and kans that took no tile from another player."""
        return sum(self.model.pung.values()) + sum(meld.concealed for meld in self.melds)

    def kans(self) -> Linear:
        """The kans, open or concealed."""
        return sum(meld.kind == "kan" for meld in self.melds)

    def has_form(self, name: str) -> Condition:
        """The hand wins in this form."""
        return self.model.form.get(name, False)

    def only(self, kinds: Collection[Tile]) -> Condition:
        """The hand has no tile of another kind."""
        return sum(self.copies[t] for t in sorted(set(TILES).difference(kinds))) == 0

    def each_group_has(self, kinds: Collection[Tile]) -> Condition:
        """No group is without a tile of these kinds."""
        lacks = set(kinds).isdisjoint
        concealed = sum(x for group, x in self.groups.items() if lacks(group.tiles))
        return concealed + sum(lacks(meld.tiles) for meld in self.melds) == 0

    def value_pairs(self) -> Linear:
        """Pairs of a dragon, the seat wind or the round wind. A wind that is both counts twice."""
        return self.pairs([*DRAGONS, self.seat, self.round])

    @cached_property
    def groups(self) -> dict[Group, Linear]:
        """Each concealed group that the hand might have, with how many it has."""
        return dict(self.model.groups())


class Win(Reading):
    """A reading, with how it was won. `fills[g]` says that the winning tile completed group g."""

    def __init__(self, model: WinningHand, hand: Hand, situation: Situation) -> None:
        super().__init__(model, hand, situation.seat, situation.round)
        self.tile, self.extra = situation.tile, situation.extra
        self.self_drawn, self.riichi = situation.self_drawn, situation.riichi
        self.fills = {
            group: self.cp.new_bool_var(f"fills[{group}]")
            for group in self.groups
            if self.tile in group.tiles
        }

    def wait(self, *shapes: str) -> Linear:
        """1 if the wait had one of these shapes, and else 0."""
        return sum(x for group, x in self.fills.items() if shape(group, self.tile) in shapes)

    def claimed_pung(self) -> Linear:
        """1 if another player's tile completed a pung, which then counts as open."""
        return 0 if self.self_drawn else self.wait("pung")

    def concealed_pungs(self) -> Linear:
        """The pungs and kans that took no tile from another player, not even the winning one."""
        return super().concealed_pungs() - self.claimed_pung()


def shape(group: Group, tile: Tile) -> str:
    """How a group waited for its last tile: "pung", "pair" or "single", or one of three for a chow.

    >>> [shape(Group("chow", Tile("1m")), Tile(last)) for last in ("1m", "2m", "3m")]
    ['two-sided', 'closed', 'edge']
    """
    if group.kind != "chow":
        return group.kind
    others = [t.rank for t in group.tiles if t != tile]
    if others in ([1, 2], [8, 9]):
        return "edge"
    return "two-sided" if others[1] - others[0] == 1 else "closed"
