"""The answers to questions about a hand."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from typing import Literal

from meldpath.core.errors import InputError
from meldpath.core.tiles import ByTile, Group, Tile

Form = Literal["standard", "seven_pairs", "thirteen_orphans"]
FORMS: tuple[Form, ...] = ("standard", "seven_pairs", "thirteen_orphans")


@dataclass(frozen=True, slots=True, init=False, repr=False)
class Decomposition:
    """One reading of a winning hand: concealed melds, then the pair, then called melds."""

    form: Form
    groups: tuple[Group, ...]

    def __init__(self, form: Form, groups: Iterable[Group]) -> None:
        object.__setattr__(self, "form", form)
        object.__setattr__(self, "groups", tuple(sorted(groups)))

    def __lt__(self, other: "Decomposition") -> bool:
        return (FORMS.index(self.form), self.groups) < (FORMS.index(other.form), other.groups)

    def __str__(self) -> str:
        return " ".join(map(str, self.groups))

    def __repr__(self) -> str:
        return f"<{self.form}: {self}>"

    def _repr_svg_(self) -> str:
        from meldpath.drawing.hands import draw_groups

        captions = [("called " if g.called else "") + g.kind for g in self.groups]
        groups = [([t.index for t in g.tiles], text) for g, text in zip(self.groups, captions)]
        return draw_groups(groups, f"A {self.form.replace('_', ' ')} reading: {self}")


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
