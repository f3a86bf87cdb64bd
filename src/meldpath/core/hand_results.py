"""The answers to questions about a hand."""

from collections.abc import ItemsView, Iterable, Iterator, Mapping, ValuesView
from dataclasses import dataclass, field
from itertools import islice
from operator import itemgetter
from typing import Any, get_args

from meldpath.core.errors import InputError
from meldpath.core.hand import Hand
from meldpath.core.hand_rules import Form as Form
from meldpath.core.hand_rules import Rules
from meldpath.core.pictured import Pictured
from meldpath.core.tiles import Group, Tile, group_order, numbers_of, spell

MAX_READINGS = 10_000


@dataclass(frozen=True, slots=True, init=False, repr=False)
class Decomposition(Pictured):
    """One reading of a winning hand: concealed melds, then the pair, then called melds."""

    form: str
    groups: tuple[Group, ...]
    jokers: tuple[Tile, ...] = field(compare=False)
    """The tiles of the groups that jokers stand for. The hand and the groups decide them."""

    def __init__(self, form: str, groups: Iterable[Group], jokers: Iterable[Tile] = ()) -> None:
        object.__setattr__(self, "form", form)
        object.__setattr__(self, "groups", tuple(sorted(groups, key=group_order)))
        object.__setattr__(self, "jokers", tuple(sorted(jokers)))

    def __lt__(self, other: "Decomposition") -> bool:
        return reading_order(self) < reading_order(other)

    def __str__(self) -> str:
        groups = " ".join(map(str, self.groups))
        if not self.jokers:
            return groups
        noun = "joker" if len(self.jokers) == 1 else "jokers"
        return f"{groups} ({noun} as {spell(self.jokers)})"

    def __repr__(self) -> str:
        return f"<{self.form}: {self}>"

    def _repr_svg_(self) -> str:
        from meldpath.drawing.hands import draw_groups

        alt = f"A {self.form.replace('_', ' ')} reading: {self}"
        return draw_groups(drawn_reading(self), alt, jokers=[tile.index for tile in self.jokers])


def drawn_reading(reading: Decomposition, reds: Iterable[Tile] = ()) -> list[tuple[list[int], str]]:
    """Each group's tiles and caption. `reds` are the red fives among the concealed groups."""
    unplaced, drawn = list(reds), []
    for group in reading.groups:
        if group.called:
            caption = f"{'concealed' if group.concealed else 'called'} {group.kind}"
            drawn.append((numbers_of(group.tiles, group.reds), caption))
        else:
            here = [five for five in unplaced if five in group.tiles]
            unplaced = [five for five in unplaced if five not in here]
            drawn.append((numbers_of(group.tiles, here), group.kind))
    return drawn


def reading_order(reading: Decomposition) -> tuple[int, list[Any]]:
    """A form that a subclass of the model has added comes last."""
    place = (*get_args(Form), reading.form).index(reading.form)
    return place, [group_order(group) for group in reading.groups]


def _restore(reading: Decomposition, state: list[Any]) -> None:
    """A reading that was pickled with only a form and groups has no jokers."""
    Decomposition.__init__(reading, *state)


# Set afterwards, since early releases of Python 3.11 replace one that the class defines.
Decomposition.__setstate__ = _restore  # type: ignore[attr-defined]


def reading_of(hand: Hand, rules: Rules, form: Form, concealed: Iterable[Group]) -> Decomposition:
    """Adds the called melds to a winning hand's concealed groups, and works out its jokers."""
    concealed = list(concealed)
    jokers: list[Tile] = []
    if rules.wild:
        natural = list(hand.counts)
        for joker in rules.wild:
            natural[joker.index] = 0
        for tile in (tile for group in concealed for tile in group.tiles):
            natural[tile.index] -= 1
            if natural[tile.index] < 0:
                jokers.append(tile)
    return Decomposition(form, [*concealed, *hand.melds], jokers)


def readings_of(
    hand: Hand, rules: Rules, found: Iterable[tuple[Form, Iterable[Group]]]
) -> tuple[Decomposition, ...]:
    """In order, from each reading's form and concealed groups. Stops `found` at the limit."""
    found = list(islice(found, MAX_READINGS + 1))
    if len(found) > MAX_READINGS:
        raise too_many_readings(hand)
    readings = [reading_of(hand, rules, form, groups) for form, groups in found]
    return tuple(sorted(readings, key=reading_order))


class TooManyReadings(InputError):
    """A hand has more readings than are ever listed."""


def too_many_readings(hand: Hand) -> TooManyReadings:
    return TooManyReadings(
        f"{hand} has more than {MAX_READINGS:,} readings, which is the limit; "
        "is_win says whether it has any"
    )


class UsefulTiles(Mapping[Tile, int]):
    """A frozen mapping from tiles, or their text, to the copies left."""

    # Pairs, not a dict: native code fills this in, and hashing a Tile costs more than an answer.
    __slots__ = ("_pairs",)

    def __init__(self, left: Mapping[Tile, int]) -> None:
        self._pairs = tuple(left.items())

    def __getitem__(self, tile: Tile | str) -> int:
        try:
            index = (tile if isinstance(tile, Tile) else Tile(tile)).index
        except InputError:
            raise KeyError(tile) from None
        for useful, copies in self._pairs:
            if useful.index == index:
                return copies
        raise KeyError(tile)

    def __iter__(self) -> Iterator[Tile]:
        return map(_TILE, self._pairs)

    def __len__(self) -> int:
        return len(self._pairs)

    def items(self) -> ItemsView[Tile, int]:
        return _Items(self)

    def values(self) -> ValuesView[int]:
        return _Values(self)

    def __hash__(self) -> int:
        return hash(frozenset(self._pairs))

    def __reduce__(self) -> tuple[type, tuple[dict[Tile, int]]]:
        return UsefulTiles, (dict(self._pairs),)

    def __repr__(self) -> str:
        return repr(dict(self._pairs))


_TILE, _COPIES = itemgetter(0), itemgetter(1)


# The usual views would look each tile up again.
class _Items(ItemsView[Tile, int]):
    __slots__ = ()
    _mapping: UsefulTiles

    def __iter__(self) -> Iterator[tuple[Tile, int]]:
        return iter(self._mapping._pairs)

    def __len__(self) -> int:
        return len(self._mapping._pairs)


class _Values(ValuesView[int]):
    __slots__ = ()
    _mapping: UsefulTiles

    def __iter__(self) -> Iterator[int]:
        return map(_COPIES, self._mapping._pairs)


@dataclass(frozen=True, slots=True)
class Discard:
    """A tile to throw, and the shanten and useful tiles of the hand that is left."""

    tile: Tile
    shanten: int
    useful_tiles: Mapping[Tile, int]

    @property
    def copies(self) -> int:
        """The copies left of all the useful tiles together."""
        return sum(self.useful_tiles.values())


class Discards(tuple[Discard, ...]):
    """A tuple that shows as a table in a notebook."""

    __slots__ = ()

    @property
    def rows(self) -> list[dict[str, str | int]]:
        """A flat dict of plain values for each discard, as `pandas.DataFrame` takes them."""
        return [
            {
                "tile": str(discard.tile),
                "shanten": discard.shanten,
                "copies": discard.copies,
                "useful_tiles": spell(discard.useful_tiles),
            }
            for discard in self
        ]

    def _repr_html_(self) -> str:
        from meldpath.drawing.hands import discards_table

        return discards_table(
            (d.tile.index, d.shanten, {tile.index: n for tile, n in d.useful_tiles.items()})
            for d in self
        )


@dataclass(frozen=True, slots=True, repr=False)
class Explanation:
    """Why a hand does not win, and what would. `str()` gives it in words."""

    wins: bool
    core: tuple[Tile, ...]
    """Tiles whose balance equations cannot all hold, though they can once any is left out."""
    drop: tuple[Tile, ...]
    draw: tuple[Tile, ...]
    reading: Decomposition
    """Of the nearest winning hand: the hand itself, if it wins."""
    text: str

    def __str__(self) -> str:
        return self.text

    def __repr__(self) -> str:
        return f"<{self.text}>"

    def _repr_html_(self) -> str:
        from meldpath.drawing.html import captioned

        return captioned(self.text, self.reading._repr_svg_())
