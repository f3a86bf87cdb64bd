"""The full hand model: basic.py, with more forms of winning, a drawn tile and optional rules."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from ortools.sat.python.cp_model import CpModel, IntVar

from meldpath.core.hand import HandLike, as_hand, copy_limits, full_hand, waiting_hand
from meldpath.core.hand_results import MAX_READINGS, Decomposition, too_many_readings
from meldpath.core.hand_rules import RIICHI, Rules, forbidden_forms, hand_rules
from meldpath.core.rule_fields import require_honoured
from meldpath.core.tiles import CHOW_STARTS, ORPHANS, TILES, Group, GroupKind, Tile
from meldpath.lab.solve import solutions, solve
from meldpath.models.hand.common import Linear, TileModel, Variables, possible_draws
from meldpath.models.hand.jokers import Jokers
from meldpath.models.hand.knitted import Knits


class Form(NamedTuple):
    """A way to win: how many groups of each sort it has. Their tiles must add up to 14."""

    melds: int = 0
    pairs: int = 0
    singles: int = 0  # Lone tiles. They differ from each other, but may equal a tile of a meld.
    kinds: Sequence[Tile] = ()  # If given, the hand has each of these tiles and no other.


# A row wins unless the rules forbid it. So to add a form, add a row, here or in a subclass.
FORMS = {
    "standard": Form(melds=4, pairs=1),
    "seven_pairs": Form(pairs=7),
    "thirteen_orphans": Form(pairs=1, singles=12, kinds=ORPHANS),  # Ones, nines and honours.
    "knitted_straight": Form(melds=1, pairs=1),  # knitted.py adds the other nine tiles,
    "honours_and_knitted": Form(singles=14),  # and says which these singles may be.
}


class WinningHand(TileModel):
    """Says that `counts`, the copies of each tile, make a winning hand of 3n+2 tiles.

    `pung[t]`, `chow[t]`, `pair[t]` and `single[t]` count its groups, and a chow is named by its
    lowest tile. They count concealed groups only, never called melds. `limits` has the copies of
    each tile that are available. Each `add_` method is one group of constraints, which a subclass
    can replace.
    """

    forms = FORMS
    honoured = frozenset(  # The rules that this model follows.
        {"seven_pairs", "thirteen_orphans", "count_melded"}
        | {"jokers", "tiles", "size", "knitted", "fifth_copy"}
    )

    def add_balance(self) -> None:
        """The key equation: the groups use up each tile exactly."""
        for t in self.rules.kinds:
            self.cp.add(self.used(t) == self.held(t)).with_name(f"balance[{t}]")

    def places(self, t: Tile) -> Linear:
        """The places for a tile in the groups. A variable that does not exist counts as 0."""
        chows = sum(self.chow[start] for start in TILES[max(0, t.index - 2) : t.index + 1])
        knits = self.knitted_rule.places(t)
        return 3 * self.pung[t] + chows + 2 * self.pair[t] + self.single[t] + knits

    def used(self, t: Tile) -> Linear:
        """The real copies of a tile that the groups take: its places, unless there are jokers."""
        return self.places(t) + self.joker_rule.correction(t)

    def held(self, t: Tile) -> Linear:
        """The copies of a tile that the hand holds, the drawn tile included."""
        return self._counts[t.index]

    def __init__(
        self,
        cp: CpModel,
        counts: Sequence[Linear],
        n: int,
        rules: Rules,
        limits: Sequence[int],
    ) -> None:
        require_honoured(type(self).__name__, rules, self.honoured)
        self.cp, self._counts, self.n, self.rules, self.limits = cp, counts, n, rules, limits
        forbidden = forbidden_forms(rules, n)
        forms = {name: form for name, form in self.forms.items() if name not in forbidden}
        alone = {t for form in forms.values() if form.singles for t in form.kinds or TILES}
        equal_pairs = 7 if rules.seven_pairs == "any" else 1  # How many pairs one kind may make.

        # Which form the hand takes, and its groups. A rule that is off makes no variables.
        self.form = {name: cp.new_bool_var(name) for name in forms}
        self.pung = self.variables("pung", rules.kinds, n)
        self.chow = self.variables("chow", [t for t in rules.kinds if t in CHOW_STARTS], n)
        self.pair = self.variables("pair", rules.kinds, equal_pairs)
        self.single = self.variables("single", [t for t in rules.kinds if t in alone], 1)
        self.knitted_rule = Knits(cp, self.form)
        self.joker_rule = Jokers(cp, rules, 3 * n + 2)

        self.add_one_form()
        self.add_group_counts()
        if not rules.fifth_copy:
            self.add_copy_limit()
        if rules.kinds != TILES:
            self.add_tile_set()
        if rules.knitted:
            self.add_knitted_forms()
        if rules.wild:
            self.add_jokers()
        self.add_balance()

    def add_one_form(self) -> None:
        """The hand takes exactly one form."""
        self.cp.add(sum(self.form.values()) == 1).with_name("one_form")

    def add_group_counts(self) -> None:
        """The hand has the groups and the kinds that its form's row asks for."""
        rows = [(self.forms[name], taken) for name, taken in self.form.items()]
        # The table is for 14 tiles, where n is 4. Each three tiles more or fewer are one meld.
        melds = sum((form.melds + self.n - 4) * taken for form, taken in rows)
        pairs = sum(form.pairs * taken for form, taken in rows)
        singles = sum(form.singles * taken for form, taken in rows)
        self.cp.add(sum(self.pung.values()) + sum(self.chow.values()) == melds).with_name("melds")
        self.cp.add(sum(self.pair.values()) == pairs).with_name("pairs")
        if any(form.singles for form, _ in rows):
            self.cp.add(sum(self.single.values()) == singles).with_name("singles")
        for form, taken in rows:
            for t in form.kinds:
                self.cp.add(self.places(t) >= taken).with_name(f"{taken}_has[{t}]")
            if form.kinds:  # They fill every place, which leaves none for another kind.
                inside = sum(self.places(t) for t in form.kinds)
                self.cp.add(inside >= (3 * self.n + 2) * taken).with_name(f"{taken}_has_no_other")

    def add_copy_limit(self) -> None:
        """A set has four copies of a tile, less those in called melds."""
        for t in self.rules.kinds:
            self.cp.add(self.used(t) <= self.limits[t.index]).with_name(f"copy_limit[{t}]")

    def add_tile_set(self) -> None:
        """No group reaches a tile that the set lacks, as a chow from 1m would reach 2m."""
        for t in sorted(set(TILES).difference(self.rules.kinds)):
            if not isinstance(self.places(t), int):  # Else no variable reaches it.
                self.cp.add(self.places(t) == 0).with_name(f"not_in_set[{t}]")

    def add_knitted_forms(self) -> None:
        """The constraints of knitted.py."""
        self.knitted_rule.add_constraints(self.single)

    def add_jokers(self) -> None:
        """The constraints of jokers.py."""
        self.joker_rule.add_constraints(self.places)

    def groups(self) -> dict[Group, IntVar]:
        """Each group that the hand might have, with the variable that counts it."""
        sorts: dict[GroupKind, Variables] = {
            "pung": self.pung,
            "chow": self.chow,
            "pair": self.pair,
            "single": self.single,
            "knit": self.knitted_rule.knit,
        }
        return {Group(sort, t): x for sort in sorts for t, x in sorts[sort].items()}

    def decode(self, value: Callable[[IntVar], int], called: Iterable[Group]) -> Decomposition:
        """The reading in a solution, such as `solver.value`, with the called melds beside it."""
        form = next(name for name, x in self.form.items() if value(x))
        concealed = [group for group, x in self.groups().items() for _ in range(value(x))]
        jokers = [t for t, x in self.joker_rule.wild.items() for _ in range(value(x))]
        return Decomposition(form, [*concealed, *called], jokers)


class HandModel(WinningHand):
    """Does a hand win, in which ways, and on which tiles? Constraints added to `cp` are kept.

    Parameters
    ----------
    hand : Hand or str
        3n+2 concealed tiles, or 3n+1, to which the model adds a drawn tile, `draw`.
    rules : mahjong.Rules

    Examples
    --------
    >>> class FourPairs(HandModel):
    ...     forms = HandModel.forms | {"four_pairs": Form(melds=2, pairs=4)}
    >>> HandModel("123m456p1122334z").waits(), FourPairs("123m456p1122334z").waits()
    ((), (Tile('4z'),))
    """

    def __init__(self, hand: HandLike, *, rules: Rules = RIICHI) -> None:
        self.cp, self.hand = CpModel(), as_hand(hand, hand_rules(rules))
        n, spare = divmod(len(self.hand.tiles), 3)
        self.draw = self.variables("draw", rules.kinds if spare == 1 else (), 1)
        counts = [self.hand.counts[t] + self.draw[t] for t in TILES]
        super().__init__(self.cp, counts, n, rules, copy_limits(self.hand, rules))
        self.add_one_draw()

    def add_one_draw(self) -> None:
        """A hand of 3n+1 tiles draws one."""
        if self.draw:
            self.cp.add(sum(self.draw.values()) == 1).with_name("one_draw")

    def is_win(self, *, time_limit: float | None = None) -> bool:
        """Whether a hand of 3n+2 tiles wins: whether the model has a solution."""
        full_hand(self.hand)
        return solve(self.cp, time_limit=time_limit) is not None

    def waits(self, *, time_limit: float | None = None) -> tuple[Tile, ...]:
        """The tiles that complete a hand of 3n+1: the draws that some solution makes."""
        waiting_hand(self.hand)
        return possible_draws(self.cp, self.draw, time_limit)

    def decompositions(self, *, time_limit: float | None = None) -> tuple[Decomposition, ...]:
        """Every reading. With 3n+1 tiles, those of every hand that a draw completes."""
        over = self.reading_variables()
        found = solutions(self.cp, over, time_limit=time_limit, limit=MAX_READINGS + 1)
        if len(found) > MAX_READINGS:
            raise too_many_readings(self.hand)
        return tuple(sorted(map(self.reading_of, found)))

    def reading_variables(self) -> dict[int, IntVar]:
        """The variables that tell one reading from another, by their index in `cp`."""
        shown = [*self.form.values(), *self.groups().values(), *self.joker_rule.wild.values()]
        return {x.index: x for x in shown}

    def reading_of(self, values: dict[int, int]) -> Decomposition:
        """The reading that these values of `reading_variables` describe."""
        return self.decode(lambda x: values[x.index], self.hand.melds)
