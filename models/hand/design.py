"""The inverse question: which 13 tiles wait on exactly these?

"Each of these tiles wins" is a plain constraint: one copy of the hand model for each, all over
the same unknown hand. "No other tile wins" is not, so candidates are enumerated and checked. Over
all 34 tiles there are far too many, most of which differ only in melds far from any wait. So the
search first finds a *sketch*, the part of the hand in the suits that hold a wait, and then pads it.
"""

from collections.abc import Callable, Collection, Iterator

from ortools.sat.python.cp_model import CpModel

from meldpath.core.arguments import Deadline
from meldpath.core.hand import Hand
from meldpath.core.hand_rules import STANDARD, Rules
from meldpath.core.tiles import TILES, Tile
from meldpath.models.cpsat.solve import Values, solve, visit_solutions
from meldpath.models.hand.counts import WinningHand


class WaitingHand:
    """An unknown hand of 3n+1 tiles, of the given kinds, that each of `waits` completes."""

    def __init__(
        self, waits: Collection[Tile], kinds: Collection[Tile], n: int, rules: Rules
    ) -> None:
        self.cp = CpModel()
        self.held = {t: self.cp.new_int_var(0, 4 * (t in kinds), f"held[{t}]") for t in TILES}
        self.cp.add(sum(self.held.values()) == 3 * n + 1)
        self.wins = {w: WinningHand(self.cp, n, rules, [4] * 34) for w in sorted(waits)}
        for wait, win in self.wins.items():
            for t in TILES:
                self.cp.add(win.used(t) == self.held[t] + (t == wait))

    def first(self, accept: Callable[[Hand], Hand | None], deadline: Deadline) -> Hand | None:
        """Offers each solution to `accept`, until that returns a hand."""
        accepted: list[Hand | None] = [None]

        def visit(counts: Values) -> Hand | None:
            accepted[0] = accept(Hand.from_counts(counts))
            return accepted[0]

        visit_solutions(self.cp, list(self.held.values()), visit, deadline)
        return accepted[0]


class Designer:
    """`waits_of(hand, rules)` is the check on each candidate."""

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
        self.near = {t for t in TILES if family(t) in map(family, waits)}
        # An honour stands in for a pair that lies in some other suit.
        self.stand_in = next((t for t in TILES[27:] if t not in waits), TILES[27])
        self.cannot_pad: set[tuple[int, int, bool]] = set()

    def design(self) -> Hand | None:
        return next(filter(None, self.attempts()), None)

    def attempts(self) -> Iterator[Hand | None]:
        # Melds and a pair leave at most two suits unfinished.
        if 1 <= len(set(map(family, self.waits))) <= 2:
            for n in range(5):
                sketch = WaitingHand(
                    self.waits, self.near & self.kinds | {self.stand_in}, n, STANDARD
                )
                sketch.cp.add_allowed_assignments([sketch.held[self.stand_in]], [(0,), (2,)])
                yield sketch.first(self.pad, self.deadline)
        # What is left are the hands in which a special form supplies a wait.
        model = WaitingHand(self.waits, self.kinds, 4, self.rules)
        if self.waits:
            model.cp.add_bool_or(~win.form["standard"] for win in model.wins.values())
        yield model.first(self.exact, self.deadline)

    def pad(self, sketch: Hand) -> Hand | None:
        """Fills an exact sketch up to 13 tiles from the other suits."""
        waits = set(self.waits_of(sketch, STANDARD))
        need = len(sketch.tiles), sketch.counts[self.stand_in], self.stand_in in waits
        if waits - {self.stand_in} != self.waits or need in self.cannot_pad:
            return None
        model = WaitingHand([min(self.waits)], self.kinds, 4, STANDARD)
        for t in self.near:
            model.cp.add(model.held[t] == sketch.counts[t])
        if self.stand_in in waits:
            # The real pair would be a wait too, unless its other two copies are in the hand.
            (win,) = model.wins.values()
            far = [t for t in TILES if t not in self.near]
            for t in far:
                model.cp.add(model.held[t] >= 4 * win.pair[t])
        if solve(model.cp, time_limit=self.deadline.left()) is None:
            self.cannot_pad.add(need)  # The other suits cannot supply this, whatever the sketch.
            return None
        return model.first(self.exact, self.deadline)

    def exact(self, hand: Hand) -> Hand | None:
        return hand if set(self.waits_of(hand, self.rules)) == self.waits else None


def family(tile: Tile) -> str:
    """The tiles that can share a meld: a numbered suit, or one honour."""
    return str(tile) if tile.suit == "z" else tile.suit
