"""The variant rules of the exercises, by brute force, and the inputs that tell them apart."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import combinations, product
from random import Random

from meldpath import crosscheck, mahjong
from meldpath.core.board import Board, Cell
from meldpath.core.hand import Hand
from meldpath.core.tiles import TILES, Tile
from meldpath.mahjong.shapes import wait_shapes

JOKER = 33
RUNS = [(t, t + 1, t + 2) for t in range(27) if t % 9 < 7]
ROUND_RUNS = [tuple(t - t % 9 + (t + i) % 9 for i in range(3)) for t in range(27)]


def splits(
    tiles: Counter[int], runs: Sequence[Sequence[int]], jokers: int, pair: bool = True
) -> bool:
    """Whether the tiles and jokers make melds and, if `pair`, one pair."""
    if not tiles:
        return True  # Jokers that are left over make whole groups by themselves.
    low = min(tiles)
    for group in [(low,) * 3, *[(low, low)] * pair, *(run for run in runs if low in run)]:
        lacking = (Counter(group) - tiles).total()
        rest = tiles - Counter(group)
        if lacking <= jokers and splits(rest, runs, jokers - lacking, pair and len(group) == 3):
            return True
    return False


def _tiles(hand: Hand) -> Counter[int]:
    return Counter(tile.index for tile in hand.tiles)


def wins_with_pungs(hand: Hand) -> bool:
    return splits(_tiles(hand), [], 0)


def wins_round(hand: Hand) -> bool:
    return splits(_tiles(hand), ROUND_RUNS, 0)


def wins_with_jokers(hand: Hand) -> bool:
    tiles = _tiles(hand)
    return splits(tiles, RUNS, tiles.pop(JOKER, 0))


def closed_waits(hand: Hand) -> list[Tile]:
    waits = mahjong.waits(hand, rules=mahjong.STANDARD)
    return [tile for tile in waits if "closed" in wait_shapes(hand, tile, mahjong.STANDARD)]


def pairs_shanten(hand: Hand) -> int:
    held = [min(n, 2) for n in hand.counts if n]
    return 13 - max(map(sum, combinations(held, min(7, len(held)))))


def links_turning_left(board: Board, a: Cell, b: Cell) -> bool:
    def walk(cell: Cell, step: Cell, turns: int) -> bool:
        cell = cell[0] + step[0], cell[1] + step[1]
        if cell == b or not (0 <= cell[0] < board.height and 0 <= cell[1] < board.width):
            return cell == b
        left = -step[1], step[0]
        return not board[cell] and (
            walk(cell, step, turns) or (turns < 2 and walk(cell, left, turns + 1))
        )

    equal = a != b and board[a] == board[b] > 0
    return equal and any(walk(a, step, 0) for step in ((0, 1), (1, 0), (0, -1), (-1, 0)))


def pung_hands(seed: int) -> Iterator[Hand]:
    rng = Random(seed)
    for hand in crosscheck.hands(30, size=14, seed=seed):
        pair, *pungs = rng.sample(TILES, 5)
        yield from (hand, Hand([pair] * 2 + pungs * 3))


def joker_hands(seed: int) -> Iterator[Hand]:
    rng = Random(seed)
    for hand in crosscheck.hands(150, size=14, seed=seed):
        tiles = [tile for tile in hand.tiles if tile.index != JOKER]
        kept = rng.sample(tiles, min(len(tiles), rng.randint(11, 14)))
        yield Hand(kept + [TILES[JOKER]] * (14 - len(kept)))
    for hand in crosscheck.hands(50, family="quads", seed=seed):  # The joker as a fifth copy.
        if hand.counts[JOKER] < 4:
            yield hand.draw(TILES[JOKER])


def round_hands(seed: int) -> Iterator[Hand]:
    for family in ("borders", "one-suit"):
        yield from crosscheck.hands(100, size=14, family=family, seed=seed)


def rows(seed: int) -> list[Board]:
    """Every row of up to six tiles of three kinds that begins with the first, in a seeded order."""
    every = [(1, *rest) for size in (1, 3, 5) for rest in product((1, 2, 3), repeat=size)]
    Random(seed).shuffle(every)
    return [Board([row]) for row in every if all(n % 2 == 0 for n in Counter(row).values())]
