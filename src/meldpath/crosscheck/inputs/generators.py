"""Seeded inputs for the Python questions."""

from collections.abc import Iterator
from random import Random

from meldpath.core.arguments import one_of, whole_number
from meldpath.core.board import Board, Cell
from meldpath.core.hand import Hand
from meldpath.core.tiles import TILES, spell
from meldpath.crosscheck.inputs import board_families, hand_families

_MANY = 10**9


def hands(
    count: int, *, size: int = 13, family: str | None = None, melds: bool = False, seed: int = 0
) -> Iterator[Hand]:
    """Hands near a win, of 13 or 14 tiles. With `melds`, some have called melds or are short.

    >>> [len(hand.tiles) for hand in hands(3, size=14)]
    [14, 14, 14]
    """
    rng, size = Random(seed), one_of(size, "size", (13, 14))
    family = one_of(family, "family", (None, *hand_families.FAMILIES))
    return (random_hand(rng, size, melds, family) for _ in _times(count))


def links(
    count: int, *, side: int = 7, family: str | None = None, walls: bool = False, seed: int = 0
) -> Iterator[tuple[Board, Cell, Cell]]:
    """Boards of at most `side` rows and columns, each with two cells to ask about."""
    rng, side = Random(seed), whole_number(side, "side", 3, 1000)
    family = one_of(family, "family", (None, *board_families.FAMILIES))
    return (random_link(rng, side, walls, family) for _ in _times(count))


def boards(count: int, *, side: int = 4, walls: bool = False, seed: int = 0) -> Iterator[Board]:
    """Crowded boards with 2, 4 or 6 copies of each kind, of which some clear and some do not."""
    rng, side = Random(seed), whole_number(side, "side", 2, 100)
    return (random_board(rng, side, walls) for _ in _times(count))


def _times(count: int) -> range:
    return range(whole_number(count, "count", 0, _MANY))


def random_hand(rng: Random, size: int, melds: bool = False, family: str | None = None) -> Hand:
    tiles = hand_families.random_tiles(rng, size, family)
    called: list[list[int]] = []
    for _ in range(rng.choice([0, 0, 1, 2, 3, 4]) if melds else 0):
        meld = hand_families.meld(rng, tiles)
        rest = tiles.copy()
        for tile in meld:  # What the hand lacks of the meld, it gives up in other tiles.
            rest.remove(tile if tile in rest else rest[0])
        meld += meld[:1] * (meld[0] == meld[1] and rng.random() < 0.4)
        everything = rest + meld + [tile for other in called for tile in other]
        if all(everything.count(tile) <= 4 for tile in meld):
            tiles = rest
            called += [meld] * (rng.random() < 0.7)
    brackets = [f"[{spell(TILES[tile] for tile in meld)}]" for meld in called]
    return Hand(" ".join([spell(TILES[tile] for tile in sorted(tiles)), *brackets]))


def random_link(
    rng: Random, side: int, walls: bool = False, family: str | None = None
) -> tuple[Board, Cell, Cell]:
    rows, pairs = board_families.random_puzzle(rng, side, side, family)
    a, b = rng.choice(pairs)
    for _ in range(rng.randrange(side) if walls else 0):
        row, col = rng.randrange(len(rows)), rng.randrange(len(rows[0]))
        if rows[row][col] and ((row, col) not in (a, b) or rng.random() < 0.2):
            rows[row][col] = -1
    return Board(rows), a, b


def random_board(rng: Random, side: int, walls: bool = False) -> Board:
    height, width = rng.randint(1, side), rng.randint(2, side)
    cells: list[int] = []
    room = height * width - rng.choice([0, 0, 0, 1, 2, 3])
    while room - len(cells) >= 2:
        copies = rng.choice([n for n in (2, 4, 4, 6) if n <= room - len(cells)])
        cells += [len(set(cells)) + 1] * copies
    cells += rng.choices([0, -1] if walls else [0], k=height * width - len(cells))
    rng.shuffle(cells)
    return Board([cells[at : at + width] for at in range(0, len(cells), width)])
