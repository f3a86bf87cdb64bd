"""Which mahjong hands win."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any, Literal, get_args

from meldpath.core.arguments import whole_number
from meldpath.core.errors import InputError, naming
from meldpath.core.notation.tile_values import as_tiles
from meldpath.core.rule_fields import RuleSet, choice, described, rules_of, switch
from meldpath.core.tiles import TILES, Tile, spell

# In the order in which readings are listed.
Form = Literal[
    "standard", "seven_pairs", "thirteen_orphans", "knitted_straight", "honours_and_knitted"
]

USUAL_SIZE = 14
MAX_SIZE = 128
_EVERY_KIND = spell(TILES)
_NO_MIDDLE_CHARACTERS = [tile for tile in TILES if tile.suit != "m" or tile.rank in (1, 9)]


def _kinds(tiles: Any, name: str) -> str:
    """Kinds of tile in any spelling, as compact text that names each once."""
    if isinstance(tiles, str) and tiles in ("", _EVERY_KIND):  # The defaults need no reader.
        return tiles
    with naming(name):
        return spell(sorted(set(as_tiles(() if tiles is None else tiles))))


def _some_kinds(tiles: Any, name: str) -> str:
    kinds = _EVERY_KIND if tiles is None else _kinds(tiles, name)
    if not kinds:
        raise InputError(f"{name} must name at least one kind of tile, as in 123456789m")
    return kinds


def _winning_size(size: Any, name: str) -> int:
    tiles = whole_number(size, name, 2, MAX_SIZE)
    if tiles % 3 != 2:
        raise InputError(f"{name} must be the 3n+2 of a winning hand, such as 14 or 17, not {size}")
    return tiles


@rules_of("mahjong")
@dataclass(frozen=True, kw_only=True, repr=False)
class Rules(RuleSet):
    """The tiles of the set, and the forms that win beside melds and a pair.

    Parameters
    ----------
    seven_pairs : "distinct", "any" or "off"
        Whether seven pairs win. With "any", four equal tiles are two of them.
    thirteen_orphans, knitted : bool
        Whether the thirteen orphans win, and the two knitted forms.
    count_melded, fifth_copy : bool
        Whether called tiles count towards the four copies of a tile, and whether to allow more.
    jokers, tiles : tiles, in any spelling
        The kinds that are wild, and the kinds in the set. Both are kept as compact text.
    size : int
        The most tiles of a winning hand, 3n+2. The special forms need 14.

    Examples
    --------
    >>> Rules(jokers=["中", "5m"]).jokers
    '5m7z'
    """

    seven_pairs: Literal["distinct", "any", "off"] = choice(
        "distinct", ("distinct", "any", "off"), "seven pairs win; with any, a quad is two of them"
    )
    thirteen_orphans: bool = switch(True, "the thirteen orphans win")
    count_melded: bool = switch(True, "called tiles count towards the four copies of a tile")
    jokers: str = described(
        "",
        "the kinds that are wild: each concealed copy stands for any tile of the set",
        _kinds,
        samples=("", "", "", "7z", "5p", "1m9s"),
        from_text=str,
        metavar="TILES",
    )
    tiles: str = described(
        _EVERY_KIND,
        "the kinds in the set",
        _some_kinds,
        samples=(_EVERY_KIND,) * 3 + (spell(_NO_MIDDLE_CHARACTERS), "1234689m456p157z"),
        from_text=str,
        metavar="TILES",
        other_flag="--tile-set",
    )
    size: int = described(
        USUAL_SIZE,
        f"the most tiles of a winning hand: 3n+2, up to {MAX_SIZE}; special forms need 14",
        _winning_size,
        samples=(14, 14, 14, 14, 8, 17, 23),
        from_text=int,
        metavar="N",
    )
    knitted: bool = switch(False, "a knitted straight wins, and so do honours and knitted tiles")
    fifth_copy: bool = switch(False, "a winning hand may hold more than four of a kind")

    @cached_property
    def kinds(self) -> tuple[Tile, ...]:
        """The tiles of the set, in order."""
        return TILES if self.tiles == _EVERY_KIND else tuple(as_tiles(self.tiles))

    @cached_property
    def wild(self) -> tuple[Tile, ...]:
        """The jokers, in order. One that is not in the set never turns up, and is left out."""
        return tuple(tile for tile in as_tiles(self.jokers) if tile in self.kinds)


def winning_forms(rules: Rules, n: int) -> tuple[Form, ...]:
    """The forms that 3n+2 concealed tiles may take. A short hand has called its other melds."""
    forms: list[Form] = ["standard"]
    if rules.size != USUAL_SIZE:
        return tuple(forms)
    if n == 4 and rules.seven_pairs != "off":
        forms.append("seven_pairs")
    if n == 4 and rules.thirteen_orphans:
        forms.append("thirteen_orphans")
    if n >= 3 and rules.knitted:
        forms.append("knitted_straight")
    if n == 4 and rules.knitted:
        forms.append("honours_and_knitted")
    return tuple(forms)


def forbidden_forms(rules: Rules, n: int) -> set[str]:
    """The other forms that the rules know."""
    return set(get_args(Form)).difference(winning_forms(rules, n))


RIICHI = Rules()
STANDARD = Rules(seven_pairs="off", thirteen_orphans=False)
THREE_PLAYER = Rules(tiles=_NO_MIDDLE_CHARACTERS)  # type: ignore[arg-type]
TAIWANESE = Rules(seven_pairs="off", thirteen_orphans=False, size=17)
MCR = Rules(seven_pairs="any", knitted=True)

# By the name of its flag: each preset, and what it means.
PRESETS = {
    "standard": (STANDARD, "melds and a pair only: no seven pairs and no thirteen orphans"),
    "three_player": (THREE_PLAYER, "the set has no 2m to 8m"),
    "taiwanese": (TAIWANESE, "five melds and a pair, and no special forms"),
    "mcr": (MCR, "Chinese official: the knitted forms win, and a quad is two of seven pairs"),
}


def hand_rules(rules: object) -> Rules:
    if not isinstance(rules, Rules):
        raise InputError(f"rules must be a mahjong.Rules, such as mahjong.STANDARD, not {rules!r}")
    return rules
