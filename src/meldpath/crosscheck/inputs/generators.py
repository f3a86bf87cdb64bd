"""Seeded inputs for the Python questions."""

from __future__ import annotations

import operator
from collections.abc import Iterable, Iterator
from random import Random
from typing import Any

from meldpath.core.arguments import one_of, whole_number
from meldpath.core.board import Board, Cell
from meldpath.core.board_cells import EMPTY, WALL
from meldpath.core.board_rules import CLASSIC, board_rules
from meldpath.core.board_rules import Rules as BoardRules
from meldpath.core.errors import InputError, quoted
from meldpath.core.hand import COPIES, Hand
from meldpath.core.hand_rules import RIICHI, USUAL_SIZE, Rules, hand_rules
from meldpath.core.tiles import TILES, spell
from meldpath.crosscheck.inputs import board_families, board_variants, hand_families, hand_variants
from meldpath.crosscheck.inputs.hand_families import Tiles

MOST_CASES = 10**9
_LARGEST_TELLING_GAME = 6


def hands(
    count: int,
    *,
    size: int = 13,
    family: str | None = None,
    melds: bool = False,
    seed: int = 0,
    rules: Rules = RIICHI,
) -> Iterator[Hand]:
    """Make hands that are near a win, on which solvers go wrong.

    Parameters
    ----------
    count, seed
        How many hands, and which.
    size
        The tiles in each. A size past 14 needs rules that allow it.
    family
        One sort of hand, such as "one-suit". A wrong name lists them.
    melds
        Whether some hands have called melds, or are short.
    rules
        The hands keep to the set of these rules, and hold its jokers and knits. Even if the rules
        have a fifth copy, only the family "fifth-copy" holds five of a tile.

    Returns
    -------
    iterator of Hand

    Examples
    --------
    >>> [len(hand.tiles) for hand in hands(3, size=14)]
    [14, 14, 14]
    """
    rng, rules = seeded_rng(seed), hand_rules(rules)
    size = whole_number(size, "size", 1, max(USUAL_SIZE, rules.size))
    if size % 3 == 0:
        raise InputError(f"size must be the 3n+1 or 3n+2 of a hand, such as 13 or 14, not {size}")
    family = one_of(family, "family", (None, *hand_families.FAMILIES, *hand_variants.FAMILIES))
    if family != hand_variants.FIFTH_COPY:
        rules = hand_variants.holdable(rules)
    return (random_hand(rng, size, melds, family, rules) for _ in _times(count))


def links(
    count: int,
    *,
    side: int = 7,
    family: str | None = None,
    walls: bool = False,
    seed: int = 0,
    rules: BoardRules = CLASSIC,
) -> Iterator[tuple[Board, Cell, Cell]]:
    """Make boards, each with two cells to ask `find_path` about.

    Parameters
    ----------
    count, seed
        How many boards, and which.
    side
        The most rows and columns.
    family
        One sort of board, such as "near-miss". A wrong name lists them.
    walls
        Whether some boards have walls.
    rules
        Some links need just the turns that these rules allow, or one more.

    Returns
    -------
    iterator of (Board, cell, cell)

    Examples
    --------
    >>> max(board.width for board, a, b in links(50, side=4))
    4
    """
    rng, rules = seeded_rng(seed), board_rules(rules)
    side = whole_number(side, "side", 3, 1000)
    family = one_of(family, "family", (None, *board_families.FAMILIES, *board_variants.FAMILIES))
    return (random_link(rng, side, walls, family, rules) for _ in _times(count))


def boards(
    count: int, *, side: int = 4, walls: bool = False, seed: int = 0, rules: BoardRules = CLASSIC
) -> Iterator[Board]:
    """Make crowded boards, of which some can be cleared and some cannot.

    Parameters
    ----------
    count, seed, side, walls
        As for `links`.
    rules
        If they are not the classic rules, some boards clear under only one of the two.

    Returns
    -------
    iterator of Board

    Examples
    --------
    >>> max(board.width for board in boards(50, side=3))
    3
    """
    rng, rules = seeded_rng(seed), board_rules(rules)
    side = whole_number(side, "side", 2, 100)
    return (random_board(rng, side, walls, rules) for _ in _times(count))


def plain_seed(seed: Any) -> Any:
    """`Random` refuses a numpy integer."""
    if hasattr(seed, "__index__"):
        return operator.index(seed)
    if not isinstance(seed, float | str | bytes | bytearray | None):
        raise InputError(f"a seed is a whole number, not {quoted(seed)}")
    return seed


def seeded_rng(seed: Any) -> Random:
    return Random(plain_seed(seed))


def _times(count: int) -> range:
    return range(whole_number(count, "count", 0, MOST_CASES))


def random_hand(
    rng: Random, size: int, melds: bool = False, family: str | None = None, rules: Rules = RIICHI
) -> Hand:
    family = family or hand_variants.some_family(rng, rules)
    tiles = hand_variants.random_tiles(rng, size, family, rules)
    called: list[Tiles] = []
    calls = rng.choice([0, 0, 1, 2, 3, 4]) if melds else 0
    for _ in range(min(calls, size // 3)):
        meld = hand_families.meld(rng, tiles)
        rest = tiles.copy()
        for tile in meld:  # What the hand lacks of the meld, it gives up in other tiles.
            rest.remove(tile if tile in rest else rest[0])
        is_pung = meld[0] == meld[1]
        if is_pung and rng.random() < 0.4:
            meld.append(meld[0])
        everything = rest + meld + [tile for other in called for tile in other]
        if all(TILES[tile] in rules.kinds and everything.count(tile) <= COPIES for tile in meld):
            tiles = rest
            if rng.random() < 0.7:  # Or else the hand is only left short.
                called.append(meld)
    return hand_of(tiles, called, rules)


def hand_of(tiles: Iterable[int], called: Iterable[Iterable[int]], rules: Rules) -> Hand:
    concealed = spell(TILES[tile] for tile in sorted(tiles))
    brackets = [f"[{spell(TILES[tile] for tile in meld)}]" for meld in called]
    return Hand(" ".join([concealed, *brackets]), rules=rules)


def random_link(
    rng: Random,
    side: int,
    walls: bool = False,
    family: str | None = None,
    rules: BoardRules = CLASSIC,
) -> tuple[Board, Cell, Cell]:
    family = family or board_variants.some_family(rng, rules)
    if family in board_variants.FAMILIES:
        rows, pairs = board_variants.FAMILIES[family](rng, side, rules)
    else:
        rows, pairs = board_families.random_puzzle(rng, side, side, family)
    a, b = rng.choice(pairs)
    for _ in range(rng.randrange(side) if walls else 0):
        row, col = rng.randrange(len(rows)), rng.randrange(len(rows[0]))
        if rows[row][col] and ((row, col) not in (a, b) or rng.random() < 0.2):
            rows[row][col] = WALL
    return Board(rows), a, b


def random_board(rng: Random, side: int, walls: bool = False, rules: BoardRules = CLASSIC) -> Board:
    if rules != CLASSIC and rng.random() < 0.25:
        both = rng.sample([rules, CLASSIC], 2)
        return board_variants.telling_game(rng, min(side, _LARGEST_TELLING_GAME), *both)
    height, width = rng.randint(1, side), rng.randint(2, side)
    room = height * width - rng.choice([0, 0, 0, 1, 2, 3])
    cells: list[int] = []
    kind = 1
    while room - len(cells) >= 2:
        copies = rng.choice([n for n in (2, 4, 4, 6) if n <= room - len(cells)])
        cells += [kind] * copies
        kind += 1
    cells += rng.choices([EMPTY, WALL] if walls else [EMPTY], k=height * width - len(cells))
    rng.shuffle(cells)
    return Board([cells[at : at + width] for at in range(0, len(cells), width)])
