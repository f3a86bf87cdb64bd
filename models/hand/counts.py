"""A winning mahjong hand as integer variables. docs/hand-model.md states the mathematics."""

from collections.abc import Callable, Iterable, Sequence

from ortools.sat.python.cp_model import CpModel, IntVar, LinearExprT

from meldpath.core.hand import HandLike, as_hand, copy_limits, full_hand, waiting_hand
from meldpath.core.hand_results import FORMS, Decomposition
from meldpath.core.hand_rules import RIICHI, Rules, hand_rules
from meldpath.core.rule_fields import require_honoured
from meldpath.core.tiles import CHOW_STARTS, ORPHANS, TILES, ByTile, Group, GroupKind, Tile
from meldpath.models.cpsat.display import Displayed
from meldpath.models.cpsat.solve import solutions, solve


class WinningHand(Displayed):
    """Some winning hand of 3n+2 tiles: how many of each group it has, and which form it takes."""

    honoured = frozenset({"seven_pairs", "thirteen_orphans", "count_melded"})

    def __init__(self, cp: CpModel, n: int, rules: Rules, limits: Sequence[int]) -> None:
        require_honoured(type(self).__name__, rules, self.honoured)
        self.cp, self.n, self.rules, self.limits = cp, n, rules, limits
        self.pung = self.variables("pung", TILES, n)
        self.chow = self.variables("chow", CHOW_STARTS, n)  # A chow is named by its lowest tile.
        self.pair = self.variables("pair", TILES, 2 if rules.seven_pairs == "any" else 1)
        self.single = self.variables("single", ORPHANS, 1)
        self.form = {form: cp.new_bool_var(form) for form in FORMS}
        self.add_one_form()
        self.add_group_counts()
        self.add_copy_limit()

    def variables(self, name: str, tiles: Iterable[Tile], most: int) -> ByTile[IntVar]:
        return ByTile({t: self.cp.new_int_var(0, most, f"{name}[{t}]") for t in tiles})

    def used(self, t: Tile) -> LinearExprT:
        """The copies of a tile that the groups take."""
        chows = sum(self.chow.get(start, 0) for start in TILES[max(0, t.index - 2) : t.index + 1])
        return 3 * self.pung[t] + chows + 2 * self.pair[t] + self.single.get(t, 0)

    def add_one_form(self) -> None:
        """The hand takes one form. The special ones need 14 concealed tiles."""
        self.cp.add(sum(self.form.values()) == 1)
        if self.n < 4 or self.rules.seven_pairs == "off":
            self.cp.add(self.form["seven_pairs"] == 0)
        if self.n < 4 or not self.rules.thirteen_orphans:
            self.cp.add(self.form["thirteen_orphans"] == 0)

    def add_group_counts(self) -> None:
        """n melds and a pair; or seven pairs; or every orphan once, and one of them twice."""
        standard, seven_pairs, orphans = self.form.values()
        self.cp.add(sum(self.pung.values()) + sum(self.chow.values()) == self.n * standard)
        self.cp.add(sum(self.pair.values()) == standard + 7 * seven_pairs + orphans)
        self.cp.add(sum(self.single.values()) == 12 * orphans)
        for t in ORPHANS:
            self.cp.add(self.single[t] + self.pair[t] >= orphans)

    def add_copy_limit(self) -> None:
        """A set has four copies of a tile, less those in called melds."""
        for t in TILES:
            self.cp.add(self.used(t) <= self.limits[t.index])

    def groups(self) -> dict[Group, IntVar]:
        kinds: dict[GroupKind, ByTile[IntVar]]
        kinds = {"pung": self.pung, "chow": self.chow, "pair": self.pair, "single": self.single}
        return {Group(kind, t): x for kind in kinds for t, x in kinds[kind].items()}

    def decode(self, value: Callable[[IntVar], int], called: Iterable[Group]) -> Decomposition:
        form = next(form for form, x in self.form.items() if value(x))
        concealed = [group for group, x in self.groups().items() for _ in range(value(x))]
        return Decomposition(form, [*concealed, *called])


class HandModel(WinningHand):
    """The winning hand that is made of exactly these tiles, and of one more if they are 3n+1.

    >>> HandModel("1112345678999m").waits()[:3]
    (Tile('1m'), Tile('2m'), Tile('3m'))
    """

    def __init__(self, hand: HandLike, *, rules: Rules = RIICHI) -> None:
        self.hand = as_hand(hand)
        n, spare = divmod(len(self.hand.tiles), 3)
        super().__init__(CpModel(), n, hand_rules(rules), copy_limits(self.hand, rules))
        self.draw = self.variables("draw", TILES if spare == 1 else (), 1)
        self.add_one_draw()
        self.add_balance()

    def held(self, t: Tile) -> LinearExprT:
        """The copies of a tile in the hand, the drawn tile included."""
        return self.hand.counts[t] + self.draw.get(t, 0)

    def add_one_draw(self) -> None:
        if self.draw:
            self.cp.add(sum(self.draw.values()) == 1)

    def add_balance(self) -> None:
        """The groups use up each tile exactly."""
        for t in TILES:
            self.cp.add(self.used(t) == self.held(t))

    def is_win(self, *, time_limit: float | None = None) -> bool:
        full_hand(self.hand)
        return solve(self.cp, time_limit=time_limit) is not None

    def decompositions(self, *, time_limit: float | None = None) -> tuple[Decomposition, ...]:
        """Every reading. With 3n+1 tiles, those of every hand that a draw completes."""
        answer = {x.index: x for x in [*self.form.values(), *self.groups().values()]}

        def decode(found: dict[int, int]) -> Decomposition:
            return self.decode(lambda x: found[x.index], self.hand.melds)

        return tuple(sorted(map(decode, solutions(self.cp, answer, time_limit=time_limit))))

    def waits(self, *, time_limit: float | None = None) -> tuple[Tile, ...]:
        waiting_hand(self.hand)
        drawn = sum(t.index * x for t, x in self.draw.items())
        return tuple(TILES[i] for (i,) in solutions(self.cp, [drawn], time_limit=time_limit))
