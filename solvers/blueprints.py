"""The winning forms as data, so that the dfs and native searches know no form by name."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import NamedTuple, assert_never

from meldpath.core.hand_rules import Form, Rules, winning_forms
from meldpath.core.tiles import CHOW_STARTS, HONOURS, KNITS, ORPHANS, Group, GroupKind, Tile

# The fields of Rules that a backend honours just by following the blueprints.
BY_BLUEPRINTS = frozenset({"seven_pairs", "thirteen_orphans", "knitted", "size", "tiles"})


class Blueprint(NamedTuple):
    """One way to win: the `fixed` groups, so many more `groups`, and a pair if `pairs` has any.

    Each of those groups is a *set* of equal tiles or a chow. Tiles are indices, in order.
    """

    form: Form
    groups: int
    set_kind: GroupKind
    sets: tuple[int, ...]
    chows: tuple[int, ...] = ()
    """A chow is named by its lowest tile."""
    pairs: tuple[int, ...] = ()
    distinct: bool = False
    """Whether the sets and the pair must all be of different tiles."""
    fixed: tuple[Group, ...] = ()

    @property
    def set_size(self) -> int:
        return {"single": 1, "pair": 2, "pung": 3}[self.set_kind]

    @property
    def fixed_tiles(self) -> tuple[int, ...]:
        return tuple(tile.index for group in self.fixed for tile in group.tiles)


@lru_cache(maxsize=1024)
def blueprints(rules: Rules, n: int) -> tuple[Blueprint, ...]:
    """Every way for 3n+2 concealed tiles to win. Each names only tiles of the set."""
    return tuple(plan for form in winning_forms(rules, n) for plan in _of_form(form, rules, n))


def _of_form(form: Form, rules: Rules, n: int) -> Iterator[Blueprint]:
    kinds = set(rules.kinds)

    def in_set(tiles: Iterable[Tile]) -> tuple[int, ...]:
        return tuple(sorted(tile.index for tile in kinds.intersection(tiles)))

    every = in_set(kinds)
    chows = tuple(t.index for t in CHOW_STARTS if kinds.issuperset(Group("chow", t).tiles))
    if form == "standard":
        yield Blueprint(form, n, "pung", every, chows, pairs=every)
    elif form == "seven_pairs":
        yield Blueprint(form, 7, "pair", every, distinct=rules.seven_pairs == "distinct")
    elif form == "thirteen_orphans":
        if kinds.issuperset(ORPHANS):
            orphans = in_set(ORPHANS)
            yield Blueprint(form, 12, "single", orphans, pairs=orphans, distinct=True)
    elif form == "knitted_straight":
        for knit in KNITS:
            if kinds.issuperset(_tiles(knit)):
                yield Blueprint(form, n - 3, "pung", every, chows, pairs=every, fixed=knit)
    elif form == "honours_and_knitted":
        for knit in KNITS:
            yield Blueprint(form, 14, "single", in_set([*_tiles(knit), *HONOURS]), distinct=True)
    else:
        assert_never(form)


def _tiles(groups: Iterable[Group]) -> list[Tile]:
    return [tile for group in groups for tile in group.tiles]
