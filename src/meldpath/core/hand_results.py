"""The answers to questions about a hand."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any, get_args

from meldpath.core.errors import InputError
from meldpath.core.hand import Hand
from meldpath.core.hand_rules import Form as Form
from meldpath.core.hand_rules import Rules
from meldpath.core.tiles import ByTile, Group, Tile, spell

FORMS: tuple[Form, ...] = ("standard", "seven_pairs", "thirteen_orphans")
MAX_READINGS = 10_000


@dataclass(frozen=True, slots=True, init=False, repr=False)
class Decomposition:
    """One reading of a winning hand: concealed melds, then the pair, then called melds."""

    form: Form
    groups: tuple[Group, ...]
    jokers: tuple[Tile, ...] = field(compare=False)
    """The tiles of the groups that jokers stand for. The hand and the groups decide them."""

    def __init__(self, form: Form, groups: Iterable[Group], jokers: Iterable[Tile] = ()) -> None:
        object.__setattr__(self, "form", form)
        object.__setattr__(self, "groups", tuple(sorted(groups)))
        object.__setattr__(self, "jokers", tuple(sorted(jokers)))

    def __lt__(self, other: "Decomposition") -> bool:
        forms = get_args(Form)
        return (forms.index(self.form), self.groups) < (forms.index(other.form), other.groups)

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

        captions = [("called " if g.called else "") + g.kind for g in self.groups]
        groups = [([t.index for t in g.tiles], text) for g, text in zip(self.groups, captions)]
        return draw_groups(groups, f"A {self.form.replace('_', ' ')} reading: {self}")


def _restore(reading: Decomposition, state: list[Any]) -> None:
    """A reading that was pickled with only a form and groups has no jokers."""
    Decomposition.__init__(reading, *state)


# Set afterwards, since early releases of Python 3.11 replace one that the class defines.
Decomposition.__setstate__ = _restore  # type: ignore[attr-defined]


def reading_of(hand: Hand, rules: Rules, form: Form, concealed: Iterable[Group]) -> Decomposition:
    """Adds the called melds to a winning hand's concealed groups, and works out its jokers."""
    concealed = list(concealed)
    if not rules.wild:
        return Decomposition(form, [*concealed, *hand.melds])
    used = Counter(tile for group in concealed for tile in group.tiles)
    natural = Counter(tile for tile in hand.tiles if tile not in rules.wild)
    return Decomposition(form, [*concealed, *hand.melds], (used - natural).elements())


def too_many_readings(hand: Hand) -> InputError:
    return InputError(
        f"{hand} has more than {MAX_READINGS:,} readings, which is the limit; "
        "is_win says whether it has any"
    )


class UsefulTiles(Mapping[Tile, int]):
    """A frozen mapping from tiles, or their text, to the copies left."""

    __slots__ = ("_left",)

    def __init__(self, left: Mapping[Tile, int]) -> None:
        self._left = ByTile(left)

    def __getitem__(self, tile: Tile | str) -> int:
        try:
            return self._left[Tile(tile)]
        except InputError:
            raise KeyError(tile) from None

    def __iter__(self) -> Iterator[Tile]:
        return iter(self._left)

    def __len__(self) -> int:
        return len(self._left)

    def __hash__(self) -> int:
        return hash(frozenset(self.items()))

    def __reduce__(self) -> tuple[type, tuple[dict[Tile, int]]]:
        return UsefulTiles, (dict(self._left),)

    def __repr__(self) -> str:
        return repr(self._left)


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
