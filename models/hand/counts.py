"""A winning mahjong hand as integer variables. docs/hand-model.md states the mathematics."""

from collections.abc import Callable, Iterable, Sequence

from ortools.sat.python.cp_model import CpModel, IntVar, LinearExpr, LinearExprT

from meldpath.core.hand import HandLike, as_hand, copy_limits
from meldpath.core.hand_results import FORMS, MAX_READINGS, Decomposition, too_many_readings
from meldpath.core.hand_rules import RIICHI, Rules, hand_rules, winning_forms
from meldpath.core.rule_fields import require_honoured
from meldpath.core.tiles import CHOW_STARTS, ORPHANS, TILES, ByTile, Group, GroupKind, Tile
from meldpath.lab.solve import solutions
from meldpath.models.hand.common import HeldTiles
from meldpath.models.hand.more_rules import KNITTED_FORMS, RUN_OF, MoreRules


class WinningHand(MoreRules):
    """Some winning hand of 3n+2 tiles: how many of each group it has, and which form it takes."""

    honoured = frozenset(
        {"seven_pairs", "thirteen_orphans", "count_melded"}
        | {"jokers", "tiles", "size", "knitted", "fifth_copy"}
    )

    def __init__(self, cp: CpModel, n: int, rules: Rules, limits: Sequence[int]) -> None:
        require_honoured(type(self).__name__, rules, self.honoured)
        self.cp, self.n, self.rules, self.limits = cp, n, rules, limits
        self.pung = self.variables("pung", TILES, n)
        self.chow = self.variables("chow", CHOW_STARTS, n)  # A chow is named by its lowest tile.
        self.pair = self.variables("pair", TILES, most_equal_pairs(rules))
        self.single = self.variables("single", TILES if rules.knitted else ORPHANS, 1)
        self.form = {form: cp.new_bool_var(form) for form in FORMS}
        if rules.knitted:
            self.add_knitted_forms()
        if rules.wild:
            self.add_jokers()
        if rules.kinds != TILES:
            self.add_tile_set()
        self.add_one_form()
        self.add_group_counts()
        if not rules.fifth_copy:
            self.add_copy_limit()

    def used(self, t: Tile) -> LinearExprT:
        """The real copies of a tile that the groups take."""
        chows = sum(self.chow.get(start, 0) for start in TILES[max(0, t.index - 2) : t.index + 1])
        copies: LinearExpr = 3 * self.pung[t] + chows + 2 * self.pair[t] + self.single.get(t, 0)
        if self.rules.knitted and t in RUN_OF:
            copies += self.knit[RUN_OF[t]]
        if self.rules.wild:
            copies += self.joker.get(t, 0) - self.wild.get(t, 0)
        return copies

    def add_one_form(self) -> None:
        """The hand takes one form, of those that the rules allow at its size."""
        self.cp.add(sum(self.form.values()) == 1).with_name("one_form")
        forms = FORMS + KNITTED_FORMS if self.rules.knitted else FORMS
        for form in forms:
            if form not in winning_forms(self.rules, self.n):
                self.cp.add(self.form[form] == 0).with_name(f"no_{form}")

    def add_group_counts(self) -> None:
        """n melds and a pair; or seven pairs; or every orphan once, and one of them twice."""
        standard, seven_pairs, orphans = (self.form[form] for form in FORMS)
        melds = self.n * standard
        pairs = standard + 7 * seven_pairs + orphans
        singles = 12 * orphans
        if self.rules.knitted:
            melds += (self.n - 3) * self.form["knitted_straight"]
            pairs += self.form["knitted_straight"]
            singles += 14 * self.form["honours_and_knitted"]
        self.cp.add(sum(self.pung.values()) + sum(self.chow.values()) == melds).with_name("melds")
        self.cp.add(sum(self.pair.values()) == pairs).with_name("pairs")
        self.cp.add(sum(self.single.values()) == singles).with_name("singles")
        for t in ORPHANS:
            self.cp.add(self.single[t] + self.pair[t] >= orphans).with_name(f"orphan[{t}]")

    def add_copy_limit(self) -> None:
        """A set has four copies of a tile, less those in called melds."""
        for t in self.rules.kinds:
            self.cp.add(self.used(t) <= self.limits[t.index]).with_name(f"copy_limit[{t}]")

    def groups(self) -> dict[Group, IntVar]:
        kinds: dict[GroupKind, ByTile[IntVar]]
        kinds = {"pung": self.pung, "chow": self.chow, "pair": self.pair, "single": self.single}
        if self.rules.knitted:
            kinds["knit"] = self.knit
        return {Group(kind, t): x for kind in kinds for t, x in kinds[kind].items()}

    def decode(self, value: Callable[[IntVar], int], called: Iterable[Group]) -> Decomposition:
        form = next(form for form, x in self.form.items() if value(x))
        concealed = [group for group, x in self.groups().items() for _ in range(value(x))]
        wild = self.wild.items() if self.rules.wild else ()
        jokers = [t for t, x in wild for _ in range(value(x))]
        return Decomposition(form, [*concealed, *called], jokers)


def most_equal_pairs(rules: Rules) -> int:
    if rules.seven_pairs != "any":
        return 1
    return 7 if rules.wild or rules.fifth_copy else 2


class HandModel(WinningHand, HeldTiles):
    """The winning hand that is made of exactly these tiles, and of one more if they are 3n+1.

    >>> HandModel("1112345678999m").waits()[:3]
    (Tile('1m'), Tile('2m'), Tile('3m'))
    """

    def __init__(self, hand: HandLike, *, rules: Rules = RIICHI) -> None:
        self.hand = as_hand(hand, hand_rules(rules))
        n, spare = divmod(len(self.hand.tiles), 3)
        super().__init__(CpModel(), n, rules, copy_limits(self.hand, rules))
        self.draw = self.variables("draw", TILES if spare == 1 else (), 1)
        self.add_one_draw()
        self.add_balance()

    def add_balance(self) -> None:
        """The groups use up each tile exactly."""
        for t in TILES:
            self.cp.add(self.used(t) == self.held(t)).with_name(f"balance[{t}]")

    def decompositions(self, *, time_limit: float | None = None) -> tuple[Decomposition, ...]:
        """Every reading. With 3n+1 tiles, those of every hand that a draw completes."""
        variables = [*self.form.values(), *self.groups().values()]
        if self.rules.wild:
            variables += self.wild.values()
        answer = {x.index: x for x in variables}
        found = solutions(self.cp, answer, time_limit=time_limit, limit=MAX_READINGS + 1)
        if len(found) > MAX_READINGS:
            raise too_many_readings(self.hand)

        def decode(values: dict[int, int]) -> Decomposition:
            return self.decode(lambda x: values[x.index], self.hand.melds)

        return tuple(sorted(map(decode, found)))
