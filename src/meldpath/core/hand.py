"""A player's tiles."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import total_ordering
from itertools import islice

from meldpath.core.arguments import one_of, whole_number
from meldpath.core.errors import InputError, counted
from meldpath.core.hand_rules import MAX_SIZE, RIICHI, USUAL_SIZE, Rules, hand_rules
from meldpath.core.notation.hand_text import WRITERS
from meldpath.core.notation.tile_values import TilesLike, read_hand
from meldpath.core.pictured import Pictured
from meldpath.core.tiles import TILES, Group, Tile, spell

COPIES = 4  # Of each kind, in a set.


@total_ordering
@dataclass(frozen=True, slots=True, init=False, repr=False)
class Hand(Pictured):
    """3n+1 or 3n+2 concealed tiles, and any called melds.

    It remembers no rules. `rules=` only lets it hold more tiles, or more copies, than usual.

    >>> hand = Hand("13m456p789s11z [2222m]")
    >>> len(hand.tiles), hand.melds
    (10, (<kan [2222m]>,))
    """

    counts: tuple[int, ...]
    """The concealed copies of each tile, by index."""
    melds: tuple[Group, ...]
    # What native code reads: the 34 counts and, if there are melds, their 34 counts too.
    _packed: bytes = field(compare=False)

    def __init__(
        self, tiles: "HandLike", *, notation: str | None = None, rules: Rules = RIICHI
    ) -> None:
        rules = hand_rules(rules)
        if isinstance(tiles, Hand):
            self._fill(tiles.counts, tiles.melds)
        else:
            counts, melds = read_hand(tiles, notation)
            _check_holdable(counts, melds, rules, _room(rules))
            self._fill(counts, melds)

    @classmethod
    def parse(
        cls, text: "HandLike", *, notation: str | None = None, rules: Rules = RIICHI
    ) -> "Hand":
        """Reads any of the spellings in docs/input.md."""
        return cls(text, notation=notation, rules=rules)

    @classmethod
    def from_counts(cls, counts: Iterable[int], *, rules: Rules = RIICHI) -> "Hand":
        """From the copies of each of the 34 tiles."""
        values = list(islice(counts, 35)) if isinstance(counts, Iterable) else []
        if len(values) != 34:
            raise InputError("expected exactly 34 counts, one for each tile from 1m to 7z")
        if not all(type(n) is int and n >= 0 for n in values):
            values = [whole_number(n, f"the count of {t}", 0, 255) for t, n in zip(TILES, values)]
        _check_holdable(values, (), hand_rules(rules), _room(rules))
        return cls.__new__(cls)._fill(values, ())

    def _fill(self, counts: Sequence[int], melds: Iterable[Group]) -> "Hand":
        melds = tuple(sorted(melds))
        packed = bytes(counts) + bytes(_tally(melds)) if melds else bytes(counts)
        object.__setattr__(self, "counts", tuple(counts))
        object.__setattr__(self, "melds", melds)
        object.__setattr__(self, "_packed", packed)
        return self

    @property
    def tiles(self) -> tuple[Tile, ...]:
        """The concealed tiles, in order."""
        return tuple(tile for tile, n in zip(TILES, self.counts) for _ in range(n))

    def draw(self, tile: Tile | str, *, rules: Rules = RIICHI) -> "Hand":
        """The hand with one more tile."""
        return changed(self, draw=[Tile(tile)], rules=hand_rules(rules))

    def discard(self, tile: Tile | str) -> "Hand":
        """The hand with one tile fewer."""
        return changed(self, drop=[Tile(tile)])

    def to_text(self, style: str = "compact") -> str:
        """The hand as "compact", "unicode" or "chinese" text, each of which `parse` reads back.

        >>> Hand("123m7z").to_text("chinese")
        '一万 二万 三万 中'
        """
        style = one_of(style, "style", WRITERS)
        called = [f"[{spell(meld.tiles, style)}]" for meld in self.melds]
        return " ".join([spell(self.tiles, style), *called])

    def __lt__(self, other: "Hand") -> bool:
        if not isinstance(other, Hand):
            return NotImplemented
        return (self.tiles, self.melds) < (other.tiles, other.melds)

    def __str__(self) -> str:
        return self.to_text()

    def __repr__(self) -> str:
        return f"Hand('{self}')"

    def _repr_svg_(self) -> str:
        from meldpath.drawing.hands import draw_groups

        return draw_groups(drawn_groups(self), f"The hand {self}")


HandLike = Hand | TilesLike


def as_hand(hand: HandLike, rules: Rules | None = None) -> Hand:
    """With `rules`, refuses a hand that they do not allow."""
    if rules is None:
        return hand if isinstance(hand, Hand) else Hand(hand)
    hand = hand if isinstance(hand, Hand) else Hand(hand, rules=rules)
    _check_holdable(hand.counts, hand.melds, hand_rules(rules), rules.size)
    if len(rules.kinds) < len(TILES):
        check_in_set([tile for row in _rows(hand) for tile in row], rules, str(hand))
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


def changed(
    hand: Hand, drop: Iterable[Tile] = (), draw: Sequence[Tile] = (), rules: Rules = RIICHI
) -> Hand:
    counts = list(hand.counts)
    for tile in drop:
        if not counts[tile]:
            raise InputError(f"{hand} has no concealed {tile} to discard")
        counts[tile] -= 1
    for tile in draw:
        counts[tile] += 1
    if draw:
        _check_holdable(counts, hand.melds, rules, _room(rules))
    else:  # Whatever rules let the hand be held allow fewer tiles too.
        _check_size(sum(counts), len(hand.melds), max(USUAL_SIZE, _winning_size(hand)))
    return Hand.__new__(Hand)._fill(counts, hand.melds)


def melded_counts(hand: Hand) -> tuple[int, ...]:
    return tuple(hand._packed[34:] or bytes(34))


def copy_limits(hand: Hand, rules: Rules) -> tuple[int, ...]:
    """The most real copies of each tile that the concealed part of a winning hand may hold.
    Jokers may stand for more.
    """
    limits = [0] * len(TILES)
    melded = melded_counts(hand)
    for tile in rules.kinds:
        if rules.fifth_copy:
            limits[tile.index] = rules.size
        elif rules.count_melded:
            limits[tile.index] = COPIES - melded[tile.index]
        else:
            limits[tile.index] = COPIES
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
    if not rules.fifth_copy and (melds or max(counts) > COPIES):
        for tile, concealed, called in zip(TILES, counts, _tally(melds)):
            copies = concealed + called if rules.count_melded else max(concealed, called)
            if copies > COPIES:
                red = " (a red five is one of them)" if tile.rank == 5 and tile.suit != "z" else ""
                raise InputError(
                    f"a fifth copy of {tile}: a set has only four{red}; "
                    "to allow more, give rules with fifth_copy"
                )
    _check_size(sum(counts), len(melds), room)


def _check_size(concealed: int, called: int, room: int) -> None:
    """`room` is the most tiles in all, with three for each called meld."""
    most = room - 3 * called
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
    beside = f" beside {counted(called, 'called meld')}" if called else ""
    raise InputError(f"a hand cannot have {counted(concealed, 'tile')}{beside}; {cure}")


def _room(rules: Rules) -> int:
    """Rules widen what a Hand takes, and never narrow it."""
    return max(USUAL_SIZE, rules.size)


def _winning_size(hand: Hand) -> int:
    return (sum(hand.counts) // 3 + len(hand.melds)) * 3 + 2


def _tally(melds: Iterable[Group]) -> list[int]:
    counts = [0] * len(TILES)
    for meld in melds:
        for tile in meld.tiles:
            counts[tile.index] += 1
    return counts


def _rows(hand: Hand) -> list[tuple[Tile, ...]]:
    return [hand.tiles, *(meld.tiles for meld in hand.melds)]


def drawn_groups(hand: Hand) -> list[tuple[list[int], str]]:
    return [([t.index for t in row], "called" if i else "") for i, row in enumerate(_rows(hand))]
