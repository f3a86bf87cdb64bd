"""A player's tiles."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import total_ordering
from itertools import islice
from typing import Any

from meldpath.core.arguments import one_of
from meldpath.core.errors import InputError, counted
from meldpath.core.hand_rules import MAX_SIZE, RIICHI, USUAL_SIZE, Rules, hand_rules
from meldpath.core.notation.hand_text import RED, WRITERS
from meldpath.core.notation.tile_values import TilesLike, as_tiles, concealed_reds, read_hand
from meldpath.core.pictured import Pictured
from meldpath.core.tiles import TILES, Group, Tile, number_of, numbers_of, spell, spell_group

COPIES = 4  # Of each kind, in a set.
_WIDEST = Rules(size=MAX_SIZE, fifth_copy=True)


@total_ordering
@dataclass(frozen=True, slots=True, init=False, repr=False)
class Hand(Pictured):
    """3n+1 or 3n+2 concealed tiles, and any melds that are set aside.

    Parameters
    ----------
    tiles : text, tiles, a mapping from tile to copies, 34 counts, or a Hand
        Text is such as "340m 55z [777p] {1111s}": 0 is a red five, each called meld has its own
        brackets, and a concealed kan has braces.
    notation : "majiang", "mahjong-helper" or "mcr", optional
        Reads text only as that program writes it.
    rules : Rules or None, optional
        Only lets the hand hold more tiles, or more copies, than usual. None allows whatever some
        rules allow. A hand remembers no rules: each question checks it against its own.

    Attributes
    ----------
    counts : tuple of int
        The concealed copies of each tile, by index.
    melds : tuple of Group
        The called melds and the concealed kans.
    reds : tuple of Tile
        One for each red five, those in melds included. Hands that differ only in their red fives,
        or in which kans are concealed, are equal.

    Examples
    --------
    >>> hand = Hand("13m456p789s11z [2222m]")
    >>> len(hand.tiles), hand.melds
    (10, (<kan [2222m]>,))
    >>> Hand("05p {7777z}").reds
    (Tile('5p'),)
    """

    counts: tuple[int, ...]
    melds: tuple[Group, ...]
    # What native code reads: the 34 counts and, if there are melds, their 34 counts too.
    _packed: bytes = field(compare=False)
    reds: tuple[Tile, ...] = field(compare=False)

    def __init__(
        self, tiles: Any, *, notation: str | None = None, rules: Rules | None = RIICHI
    ) -> None:
        rules = _WIDEST if rules is None else hand_rules(rules)
        if isinstance(tiles, Hand):
            self._fill(tiles.counts, tiles.melds, concealed_reds(tiles))
        else:
            counts, melds, reds = read_hand(tiles, notation)
            _check_holdable(counts, melds, rules, max(USUAL_SIZE, rules.size))
            self._fill(counts, melds, reds)

    @classmethod
    def parse(cls, text: Any, *, notation: str | None = None, rules: Rules | None = RIICHI) -> Hand:
        """The same as `Hand(text)`."""
        return cls(text, notation=notation, rules=rules)

    @classmethod
    def from_counts(cls, counts: Iterable[int], *, rules: Rules | None = RIICHI) -> Hand:
        """A hand from the copies of each of the 34 tiles, in the order 1-9m, 1-9p, 1-9s, 1-7z."""
        values = list(islice(counts, 35)) if isinstance(counts, Iterable) else []
        if len(values) != 34:
            raise InputError("expected exactly 34 counts, one for each tile from 1m to 7z")
        are_ints = set(map(type, values)) == {int}  # Such a list is read quickest as it is.
        return cls(values if are_ints else dict(zip(TILES, values)), rules=rules)

    def _fill(
        self, counts: Sequence[int], melds: Iterable[Group], reds: Sequence[Tile] = ()
    ) -> Hand:
        """`reds` are those among the concealed tiles."""
        melds = tuple(sorted(melds))
        packed = bytes(counts) + bytes(_tally(melds)) if melds else bytes(counts)
        object.__setattr__(self, "counts", tuple(counts))
        object.__setattr__(self, "melds", melds)
        object.__setattr__(self, "_packed", packed)
        for meld in melds:
            reds = [*reds, *meld.reds]
        object.__setattr__(self, "reds", tuple(sorted(reds)) if reds else ())
        return self

    @property
    def tiles(self) -> tuple[Tile, ...]:
        """The concealed tiles, in order."""
        return tuple(tile for tile, n in zip(TILES, self.counts) for _ in range(n))

    def draw(self, tile: Tile | str, *, rules: Rules = RIICHI) -> Hand:
        """The hand with one more tile. A fifth copy needs `rules` that allow it."""
        return changed(self, draw=[tile], rules=hand_rules(rules))

    def discard(self, tile: Tile | str) -> Hand:
        """The hand with one tile fewer. It keeps a red five while it can, unless given "0p"."""
        return changed(self, drop=[tile])

    def to_text(self, style: str = "compact") -> str:
        """The hand as "compact", "unicode" or "chinese" text, each of which `parse` reads back.

        >>> Hand("123m7z").to_text("chinese")
        '一万 二万 三万 中'
        """
        style = one_of(style, "style", WRITERS)
        melds = [spell_group(meld, style) for meld in self.melds]
        return " ".join([spell(self.tiles, style, concealed_reds(self)), *melds])

    def __lt__(self, other: Hand) -> bool:
        if not isinstance(other, Hand):
            return NotImplemented
        return (self.tiles, self.melds) < (other.tiles, other.melds)

    def __str__(self) -> str:
        return self.to_text()

    def __repr__(self) -> str:
        held = map(sum, zip(self.counts, melded_counts(self)))
        is_usual = _winning_size(self) <= USUAL_SIZE and max(held) <= COPIES
        return f"Hand('{self}')" if is_usual else f"Hand('{self}', rules=None)"

    def _repr_svg_(self) -> str:
        from meldpath.drawing.hands import draw_groups

        return draw_groups(drawn_groups(self), f"The hand {self}")


def _restore(hand: Hand, state: list[Any]) -> None:
    """A hand that was pickled with its first three fields alone has no red five."""
    for name, value in zip(("counts", "melds", "_packed", "reds"), [*state, ()]):
        object.__setattr__(hand, name, value)


# Set afterwards, since early releases of Python 3.11 replace one that the class defines.
Hand.__setstate__ = _restore  # type: ignore[attr-defined]

HandLike = Hand | TilesLike
_Tiles = Iterable[Tile | str]


def as_hand(hand: HandLike, rules: Rules | None = None) -> Hand:
    """With `rules`, refuses a hand that they do not allow."""
    if rules is None:
        return hand if isinstance(hand, Hand) else Hand(hand)
    hand = hand if isinstance(hand, Hand) else Hand(hand, rules=rules)
    _check_holdable(hand.counts, hand.melds, hand_rules(rules), rules.size)
    if len(rules.kinds) < len(TILES):
        check_in_set(as_tiles(hand), rules, str(hand))
    return hand


def waiting_hand(hand: HandLike, rules: Rules | None = None) -> Hand:
    """A hand of 3n+1 tiles, which is about to draw."""
    return _sized(as_hand(hand, rules), 1, "before a draw, such as 13; discard one first")


def full_hand(hand: HandLike, rules: Rules | None = None) -> Hand:
    """A hand of 3n+2 tiles, which has just drawn."""
    return _sized(as_hand(hand, rules), 2, "after a draw, such as 14; add the drawn tile")


def _sized(hand: Hand, remainder: int, cure: str) -> Hand:
    size = sum(hand.counts)
    if size % 3 != remainder:
        raise InputError(
            f"{hand} has {counted(size, 'concealed tile')}, "
            f"but this question needs the 3n+{remainder} that a hand has {cure}"
        )
    return hand


def changed(hand: Hand, drop: _Tiles = (), draw: _Tiles = (), rules: Rules = RIICHI) -> Hand:
    """Whatever rules let the hand be held still do, so only the change is checked."""
    counts, melded, reds = list(hand.counts), melded_counts(hand), concealed_reds(hand)
    for number in map(number_of, drop):
        tile, is_red = TILES[number % RED], number >= RED
        if not counts[tile] or (is_red and tile not in reds):
            raise InputError(f"{hand} has no concealed {'red ' * is_red}{tile} to discard")
        if is_red or reds.count(tile) == counts[tile]:
            reds.remove(tile)
        counts[tile] -= 1
    for number in map(number_of, draw):
        tile = TILES[number % RED]
        counts[tile] += 1
        if number >= RED:
            reds.append(tile)
        if hand.counts[tile] + melded[tile] <= COPIES:
            _check_copies(tile, counts[tile], melded[tile], rules)
    _check_size(counts, len(hand.melds), max(USUAL_SIZE, rules.size, _winning_size(hand)))
    return Hand.__new__(Hand)._fill(counts, hand.melds, reds)


def melded_counts(hand: Hand) -> tuple[int, ...]:
    return tuple(hand._packed[34:] or bytes(34))


def copy_limits(hand: Hand, rules: Rules) -> tuple[int, ...]:
    """The most real copies of each tile that the concealed part of a winning hand may hold.
    Jokers may stand for more.
    """
    limits = [0] * len(TILES)
    melded = melded_counts(hand)
    for tile in rules.kinds:
        called = melded[tile.index] if rules.count_melded else 0
        limits[tile.index] = rules.size if rules.fifth_copy else COPIES - called
    return tuple(limits)


def no_winning_hand(hand: Hand, rules: Rules) -> InputError:
    size = sum(hand.counts) // 3 * 3 + 2
    beside = " beside these called melds" if hand.melds else ""
    return InputError(
        f"the set {rules.tiles} has no winning hand of {size} tiles{beside}, so {hand} has no "
        "shanten; give more tiles= or a shorter hand"
    )


def check_in_set(tiles: Iterable[Tile], rules: Rules, place: str) -> None:
    for tile in tiles:
        if tile not in rules.kinds:
            raise InputError(f"{place} holds {tile}, but these rules' set has only {rules.tiles}")


def _check_holdable(counts: Sequence[int], melds: Sequence[Group], rules: Rules, room: int) -> None:
    if melds or max(counts) > COPIES:
        for tile, concealed, called in zip(TILES, counts, _tally(melds)):
            _check_copies(tile, concealed, called, rules)
    _check_size(counts, len(melds), room)


def _check_copies(tile: Tile, concealed: int, called: int, rules: Rules) -> None:
    copies = concealed + called if rules.count_melded else max(concealed, called)
    if copies > COPIES and not rules.fifth_copy:
        red = " (a red five is one of them)" if tile.rank == 5 and tile.suit != "z" else ""
        raise InputError(
            f"a fifth copy of {tile}: a set has only four{red}; "
            "to allow more, give rules with fifth_copy"
        )


def _check_size(counts: Sequence[int], called: int, room: int) -> None:
    """`room` is the most tiles in all, with three for each called meld."""
    concealed, most = sum(counts), room - 3 * called
    if concealed % 3 and concealed <= most:
        return
    if most < 0:
        cure = "call four melds at most" if room == USUAL_SIZE else f"call {room // 3} at most"
    elif most == 2:
        cure = "give 1 or 2"
    else:
        cure = f"give {most - 1} or {most}, or fewer by a multiple of 3"
    needed = (concealed // 3 + called) * 3 + 2
    if concealed % 3 and needed <= MAX_SIZE:
        cure += f"; or give rules with size={needed}"
    if concealed > most and COPIES in counts:
        kan = spell([TILES[counts.index(COPIES)]] * COPIES)
        cure += f'; write a concealed kan as {{{kan}}}, or give its notation, such as "majiang"'
    beside = f" beside {counted(called, 'called meld')}" if called else ""
    raise InputError(f"a hand cannot have {counted(concealed, 'tile')}{beside}; {cure}")


def _winning_size(hand: Hand) -> int:
    return (sum(hand.counts) // 3 + len(hand.melds)) * 3 + 2


def _tally(melds: Iterable[Group]) -> list[int]:
    counts = [0] * len(TILES)
    for meld in melds:
        for tile in meld.tiles:
            counts[tile.index] += 1
    return counts


def drawn_groups(hand: Hand) -> list[tuple[list[int], str]]:
    groups = [(numbers_of(hand.tiles, concealed_reds(hand)), "")]
    for meld in hand.melds:
        caption = "concealed" if meld.concealed else "called"
        groups.append((numbers_of(meld.tiles, meld.reds), caption))
    return groups
