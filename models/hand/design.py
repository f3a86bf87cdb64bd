"""The inverse question: which hand waits on exactly these tiles?

"Each of these tiles wins" is a plain constraint: one copy of the hand model for each, all over
the same unknown hand. "No other tile wins" is not, so candidates are enumerated and checked. Over
all 34 tiles there are far too many, most of which differ only in melds far from any wait. So the
search first finds a *sketch*, the part of the hand in the suits that hold a wait, and then pads it.
"""

from collections.abc import Callable, Collection
from dataclasses import replace
from typing import NamedTuple

from ortools.sat.python.cp_model import CpModel

from meldpath.core.arguments import Deadline
from meldpath.core.hand import COPIES, Hand
from meldpath.core.hand_rules import Rules
from meldpath.core.tiles import HONOURS, TILES, Tile, spell
from meldpath.lab.enumeration import Values, visit_solutions
from meldpath.lab.solve import solve
from meldpath.models.hand.common import variables
from meldpath.models.hand.counts import WinningHand


class WaitingHand:
    """An unknown hand of 3n+1 tiles, of the given kinds, that each of `waits` completes."""

    def __init__(
        self, waits: Collection[Tile], kinds: Collection[Tile], n: int, rules: Rules
    ) -> None:
        self.cp, self.rules = CpModel(), rules
        most = most_copies(rules)
        self.held = variables(self.cp, "held", sorted(kinds), most)
        self.cp.add(sum(self.held.values()) == 3 * n + 1)
        self.wins = []
        for wait in sorted(waits):
            counts = [self.held[t] + (1 if t == wait else 0) for t in TILES]
            self.wins.append(WinningHand(self.cp, counts, n, rules, [most] * len(TILES)))

    def first(self, accept: Callable[[Hand], Hand | None], deadline: Deadline) -> Hand | None:
        """Offers each solution to `accept`, until that returns a hand."""
        accepted = None

        def visit(values: Values) -> Hand | None:
            nonlocal accepted
            copies = dict(zip(self.held, values))
            accepted = accept(Hand.from_counts((copies.get(t, 0) for t in TILES), rules=self.rules))
            return accepted

        visit_solutions(self.cp, list(self.held.values()), visit, deadline)
        return accepted


class Padding(NamedTuple):
    """What a sketch needs from the other suits. Many sketches need the same."""

    tiles: int
    pair_must_not_wait: bool


class Designer:
    """`waits_of(hand, rules)` is the check on each candidate."""

    # A joker can join any suit, so a hand with one has no sketch.
    honoured = WinningHand.honoured - {"jokers"}

    def __init__(
        self,
        waits: set[Tile],
        kinds: set[Tile],
        rules: Rules,
        waits_of: Callable[[Hand, Rules], Collection[Tile]],
        deadline: Deadline,
    ) -> None:
        self.waits, self.kinds, self.rules = waits, kinds, rules
        self.waits_of, self.deadline = waits_of, deadline
        self.n = rules.size // 3
        self.families = {family(t) for t in waits}
        self.near = {t for t in TILES if family(t) in self.families}
        # When the hand's pair lies in a far suit, the sketch holds two of this honour instead.
        self.stand_in = min(set(HONOURS) - waits, default=HONOURS[0])
        self.sketch_rules = replace(
            rules,
            seven_pairs="off",
            thirteen_orphans=False,
            knitted=False,
            tiles=spell(sorted({*rules.kinds, self.stand_in})),
        )
        self.unavailable: set[Padding] = set()

    def design(self) -> Hand | None:
        return self.from_a_sketch() or self.without_a_sketch()

    def from_a_sketch(self) -> Hand | None:
        """A hand in which every wait makes melds and a pair. At most two suits are unfinished."""
        if len(self.families) not in (1, 2):
            return None
        kinds = (self.near & self.kinds) | {self.stand_in}
        far_room = most_copies(self.rules) * len(self.kinds - self.near)
        for n in range(max(0, self.n - far_room // 3), self.n + 1):
            model = WaitingHand(self.waits, kinds, n, self.sketch_rules)
            model.cp.add_allowed_assignments([model.held[self.stand_in]], [(0,), (2,)])
            hand = model.first(self.padded, self.deadline)
            if hand is not None:
                return hand
        return None

    def without_a_sketch(self) -> Hand | None:
        """A hand with no waits, or one in which a special form supplies a wait."""
        model = WaitingHand(self.waits, self.kinds, self.n, self.rules)
        if self.waits:
            model.cp.add_bool_or(~win.form["standard"] for win in model.wins)
        return model.first(self.if_exact, self.deadline)

    def padded(self, sketch: Hand) -> Hand | None:
        """Fills a sketch that has the right waits up to a whole hand, from the far suits."""
        waits = set(self.waits_of(sketch, self.sketch_rules))
        if waits - {self.stand_in} != self.waits:
            return None
        near_tiles = sum(sketch.counts[t] for t in self.near)
        padding = Padding(3 * self.n + 1 - near_tiles, pair_must_not_wait=self.stand_in in waits)
        if padding in self.unavailable:
            return None

        model = WaitingHand([min(self.waits)], self.kinds, self.n, self.sketch_rules)
        (win,) = model.wins
        for t in TILES:
            if t in self.near:
                model.cp.add(model.held[t] == sketch.counts[t])
            elif padding.pair_must_not_wait:
                # The real pair would be a wait too, unless the hand has every copy of its tile.
                model.cp.add(model.held[t] >= most_copies(self.rules) * win.pair[t])
        if solve(model.cp, time_limit=self.deadline.left()) is None:
            self.unavailable.add(padding)
            return None
        return model.first(self.if_exact, self.deadline)

    def if_exact(self, hand: Hand) -> Hand | None:
        return hand if set(self.waits_of(hand, self.rules)) == self.waits else None


def most_copies(rules: Rules) -> int:
    return rules.size if rules.fifth_copy else COPIES


def family(tile: Tile) -> str:
    """The tiles that can share a meld: a numbered suit, or one honour."""
    return str(tile) if tile in HONOURS else tile.suit
