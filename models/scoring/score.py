"""Scoring as optimisation: of all the readings of a hand, the one that is paid the most."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

from meldpath.core.arguments import Deadline
from meldpath.core.hand import HandLike
from meldpath.core.hand_rules import RIICHI, Rules
from meldpath.core.notation.tile_values import TilesLike
from meldpath.core.score_results import Score
from meldpath.core.situation import DRAGONS, EAST, WINDS, every_tile, read_win
from meldpath.core.tiles import ORPHANS, Tile, spell
from meldpath.lab.solve import solutions, solve
from meldpath.models.hand.common import Linear
from meldpath.models.hand.counts import HandModel
from meldpath.models.scoring.facts import Win
from meldpath.models.scoring.yaku import OF_THE_FIRST_DRAW, OF_THE_TILES, OF_THE_WIN, SUITS, YAKUMAN

# From so many han, the basic points no longer depend on the fu.
LIMITS = {5: 2000, 6: 3000, 8: 4000, 11: 6000, YAKUMAN: 8000}
MOST_FU = 170
# The balance settles nearly everything, so further preparation costs more than it saves.
PARAMETERS: dict[str, Any] = {"cp_model_probing_level": 0, "symmetry_level": 0}
# An indicator shows that the next tile of its family is a dora.
NEXT = {
    t: following
    for family in (*SUITS, WINDS, DRAGONS)
    for t, following in zip(family, family[1:] + family[:1])
}


class ScoreModel(HandModel):
    """The hand model, with the points as its objective.

    `yaku[name]` is true when that yaku counts. `han`, `fu` and `points` are variables too. For a
    house rule, a subclass adds a row to `definitions`, or replaces an `add_` method.

    Parameters
    ----------
    hand, tile, self_drawn, riichi, seat, round, indicators, extra, rules
        As for `mahjong.score`.

    Examples
    --------
    >>> model = ScoreModel("111222333m789p99s", "9s")
    >>> model.score()
    <8000 points, 4 han 40 fu: iipeikou 1, junchan 3>
    >>> _ = model.cp.add(model.yaku["sanankou"] == 1)
    >>> model.score()
    <3200 points, 2 han 50 fu: sanankou 2>
    """

    definitions = OF_THE_WIN | OF_THE_TILES | OF_THE_FIRST_DRAW

    def __init__(
        self,
        hand: HandLike,
        tile: Tile | str,
        *,
        self_drawn: bool = False,
        riichi: bool = False,
        seat: Tile | str = "2z",
        round: Tile | str = "1z",
        indicators: TilesLike = (),
        extra: Iterable[str] = (),
        rules: Rules = RIICHI,
    ) -> None:
        hand, self.situation = read_win(
            hand, tile, self_drawn, riichi, seat, round, indicators, extra, rules
        )
        # No other kind can be in a reading, so no other needs variables.
        super().__init__(hand, rules=Rules(tiles=spell(sorted(every_tile(hand)))))
        cp = self.cp
        self.win = win = Win(self, hand, self.situation)
        self.worth = {
            name: yaku.han if win.closed else yaku.open_han
            for name, yaku in self.definitions.items()
        }
        self.yaku = {name: cp.new_bool_var(name) for name in self.definitions}
        self.yakuman = sum(self.worth[name] // YAKUMAN * x for name, x in self.yaku.items())
        self.has_yakuman = win.named("yakuman", self.yakuman >= 1)
        most_han = sum(self.worth.values()) + sum(self.dora().values())
        self.han = cp.new_int_var(0, most_han, "han")
        self.fu = cp.new_int_var(0, MOST_FU, "fu")
        self.basic = cp.new_int_var(0, LIMITS[YAKUMAN], "basic")

        self.add_wait()
        self.add_yaku()
        self.add_han()
        self.add_fu()
        self.add_basic_points()
        self.payments = self.add_payments()
        self.points = sum(self.payments)
        cp.maximize(self.points)

    def add_wait(self) -> None:
        """The winning tile completed one of the groups that the reading has."""
        self.cp.add(sum(self.win.fills.values()) == 1).with_name("one_wait")
        for group, fills in self.win.fills.items():
            self.cp.add(fills <= self.win.groups[group]).with_name(f"has_group[{group}]")

    def add_yaku(self) -> None:
        """A yaku counts just when its definition holds, and no better one replaces it. A yakuman
        replaces every ordinary yaku. A win needs at least one.
        """
        win = self.win
        for name, yaku in self.definitions.items():
            win.subject = name
            holds = win.holds(yaku.definition(win)) if self.worth[name] else False
            better = [self.yaku[other] for other in yaku.replaced_by if other in self.yaku]
            if self.worth[name] < YAKUMAN:
                better.append(self.has_yakuman)
            win.tie(self.yaku[name], holds - sum(better) == 1)
        self.cp.add(sum(self.yaku.values()) >= 1).with_name("some_yaku")

    def add_han(self) -> None:
        """The han of the yaku add up. So do the dora, except beside a yakuman."""
        of_yaku = sum(self.worth[name] * x for name, x in self.yaku.items())
        of_dora = sum(self.dora().values()) * (1 - self.has_yakuman)
        self.cp.add(self.han == of_yaku + of_dora).with_name("han_total")

    def dora(self) -> dict[str, int]:
        """The han that lucky tiles give. No reading changes them."""
        copies = every_tile(self.hand)
        shown = sum(copies[NEXT[indicator]] for indicator in self.situation.indicators)
        return {"dora": shown, "aka_dora": len(self.hand.reds)}

    def add_fu(self) -> None:
        """20, and more for the groups, the wait and the way of winning; rounded up to a ten."""
        win = self.win
        win.subject = "fu"
        earned = self.pung_fu() + 2 * win.value_pairs() + 2 * win.wait("closed", "edge", "pair")
        bare = win.holds(earned == 0)
        if win.closed:
            winning = 2 * (1 - bare) if win.self_drawn else 10  # Pinfu forgoes its 2 for the draw.
        else:
            winning = 2 if win.self_drawn else 2 * bare  # So an open hand never has just 20.
        rounded = self.rounded_up(20 + earned + winning, 10, 2 * MOST_FU, "tens_of_fu")

        fixed = {"seven_pairs": 25, "thirteen_orphans": 0}
        for form, taken in self.form.items():
            fu = self.cp.add(self.fu == fixed.get(form, rounded)).with_name(f"fu_of[{form}]")
            fu.only_enforce_if(taken)

    def pung_fu(self) -> Linear:
        """2 for a pung, doubled for an orphan, doubled if it is concealed, and ×4 for a kan."""

        def open_fu(t: Tile) -> int:
            return 4 if t in ORPHANS else 2

        fu: Linear = sum(2 * open_fu(t) * x for t, x in self.pung.items())
        fu -= open_fu(self.win.tile) * self.win.claimed_pung()
        for meld in self.hand.melds:
            if meld.kind != "chow":
                size = 4 if meld.kind == "kan" else 1
                fu += open_fu(meld.tile) * size * (2 if meld.concealed else 1)
        return fu

    def add_basic_points(self) -> None:
        """The fu, doubled han + 2 times, up to 2,000. From five han, the limit that is reached."""
        win, mangan = self.win, LIMITS[5]
        for han in range(1, 5):
            doubled = self.fu * 2 ** (han + 2)
            here = win.named(f"han_is[{han}]", self.han == han)
            at_cap = win.named(f"capped[{han}]", doubled >= mangan)
            self.cp.add(self.basic == doubled).with_name("doubling").only_enforce_if(here, ~at_cap)
            self.cp.add(self.basic == mangan).with_name("cap").only_enforce_if(here, at_cap)
        reached = {han: win.named(f"han_from[{han}]", self.han >= han) for han in LIMITS}
        for han, basic in LIMITS.items():
            no_higher = [~reached[higher] for higher in LIMITS if higher > han]
            limit = self.cp.add(self.basic == basic).with_name(f"limit[{han}]")
            limit.only_enforce_if(reached[han], *no_higher)

    def add_payments(self) -> list[Linear]:
        """Each payer owes a multiple of the basic points, rounded up to a hundred."""
        is_dealer = self.win.seat == EAST
        if self.win.self_drawn:
            shares = [2, 2, 2] if is_dealer else [2, 1, 1]
        else:
            shares = [6] if is_dealer else [4]
        further = LIMITS[YAKUMAN] * (self.yakuman - self.has_yakuman)  # For a second yakuman.
        return [
            self.rounded_up(share * self.basic, 100, share * LIMITS[YAKUMAN], f"hundreds[{payer}]")
            + share * further
            for payer, share in enumerate(shares)
        ]

    def rounded_up(self, amount: Linear, unit: int, most: int, name: str) -> Linear:
        """The least multiple of `unit` that covers an amount of at most `most`."""
        units = self.cp.new_int_var(0, most // unit, name)
        spare = unit * units - amount
        self.cp.add_linear_constraint(spare, 0, unit - 1).with_name(f"round_{name}")
        return unit * units

    def score(self, *, time_limit: float | None = None) -> Score | None:
        """The best score, or None if no reading has a yaku. Among those of equal points a yakuman
        comes first, then the most han, then the most fu, and then the first reading.
        """
        deadline = Deadline(time_limit)
        best = solve(self.cp, time_limit=deadline.left(), **PARAMETERS)
        if best is None:
            return None
        over = {
            "rank": [self.has_yakuman, self.han, self.fu],
            "payments": self.payments,
            "yaku": self.yaku,
            "reading": self.reading_variables(),
        }
        found = solutions(self.cp, over, time_limit=deadline.left())  # A hand has only a few.
        tied = [values for values in found if sum(values["payments"]) == best.value(self.points)]
        highest = max(values["rank"] for values in tied)
        scores = [self.score_of(values) for values in tied if values["rank"] == highest]
        return min(scores, key=lambda score: score.reading)

    def score_of(self, values: dict[str, Any]) -> Score:
        """Turns one of the solutions that `score` lists into its result."""
        has_yakuman, han, fu = values["rank"]
        yaku = {name: self.worth[name] for name, counts in values["yaku"].items() if counts}
        if not has_yakuman:
            yaku |= {name: dora for name, dora in self.dora().items() if dora}
        payments, reading = values["payments"], self.reading_of(values["reading"])
        return Score(sum(payments), payments, han, fu, yaku, reading, self.hand, self.win.tile)
