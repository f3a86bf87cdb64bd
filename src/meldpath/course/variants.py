"""The variant rules of the exercises, by brute force."""

from collections import Counter
from collections.abc import Sequence
from itertools import combinations

from meldpath import mahjong
from meldpath.core.board import Board, Cell
from meldpath.core.board_cells import EMPTY
from meldpath.core.hand import Hand
from meldpath.core.tiles import CHOW_STARTS, Tile
from meldpath.mahjong.shapes import wait_shapes

Run = tuple[int, ...]

JOKER = Tile("7z").index
RUNS: list[Run] = [(t.index, t.index + 1, t.index + 2) for t in CHOW_STARTS]
STRAIGHTS: list[Run] = [tuple(range(9 * suit, 9 * suit + 9)) for suit in range(3)]
ROUND_RUNS: list[Run] = [
    tuple(9 * suit + (rank + step) % 9 for step in range(3))
    for suit in range(3)
    for rank in range(9)
]


def splits(tiles: Counter[int], runs: Sequence[Run], jokers: int, pair: bool = True) -> bool:
    """Whether the tiles and jokers make melds and, if `pair`, one pair."""
    if not tiles:
        return True  # Jokers that are left over make whole groups by themselves.
    low = min(tiles)
    groups = [(low, low, low), *(run for run in runs if low in run)]
    if pair:
        groups.append((low, low))
    for group in groups:
        lacking = (Counter(group) - tiles).total()
        rest = tiles - Counter(group)
        if lacking <= jokers and splits(rest, runs, jokers - lacking, pair and len(group) == 3):
            return True
    return False


def _tiles(hand: Hand) -> Counter[int]:
    return Counter(tile.index for tile in hand.tiles)


def wins_with_pungs(hand: Hand) -> bool:
    return splits(_tiles(hand), runs=[], jokers=0)


def wins_round(hand: Hand) -> bool:
    return splits(_tiles(hand), ROUND_RUNS, jokers=0)


def wins_with_jokers(hand: Hand) -> bool:
    tiles = _tiles(hand)
    jokers = tiles.pop(JOKER, 0)
    return splits(tiles, RUNS, jokers)


def wins_with_a_straight(hand: Hand) -> bool:
    tiles = _tiles(hand)
    straights = map(Counter, STRAIGHTS)
    return any(nine <= tiles and splits(tiles - nine, RUNS, jokers=0) for nine in straights)


def closed_waits(hand: Hand) -> list[Tile]:
    waits = mahjong.waits(hand, rules=mahjong.STANDARD)
    return [tile for tile in waits if "closed" in wait_shapes(hand, tile, mahjong.STANDARD)]


def pairs_shanten(hand: Hand) -> int:
    usable = [min(copies, 2) for copies in hand.counts if copies]
    most_kept = max(map(sum, combinations(usable, min(7, len(usable)))))
    missing = 14 - most_kept
    return missing - 1


def links_turning_left(board: Board, a: Cell, b: Cell) -> bool:
    def walk(cell: Cell, step: Cell, turns: int) -> bool:
        row, col = cell = cell[0] + step[0], cell[1] + step[1]
        if cell == b:
            return True
        if not (0 <= row < board.height and 0 <= col < board.width) or board[cell] != EMPTY:
            return False
        left = -step[1], step[0]
        return walk(cell, step, turns) or (turns < 2 and walk(cell, left, turns + 1))

    if a == b or board[a] != board[b] or board[a] <= 0:
        return False
    return any(walk(a, step, 0) for step in ((0, 1), (1, 0), (0, -1), (-1, 0)))
