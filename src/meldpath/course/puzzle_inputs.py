"""The inputs on which the exercises of `puzzles` are marked, by family: seeded ones, and fixed ones
that catch each slip whatever the seed.
"""

from collections.abc import Iterable, Iterator
from itertools import product
from random import Random
from typing import Any

from meldpath.core.board import Board
from meldpath.core.board_cells import EMPTY, WALL
from meldpath.course.board_inputs import ALWAYS
from meldpath.course.puzzles import MELDS, RANKS

Families = dict[str, list[Any]]

_PAST_ANY_GUESS = 1001  # Copies of a meld: more than a round number that is taken for a bound.


def numbers(rng: Random, count: int, most: int) -> list[int]:
    return [rng.randint(1, most) for _ in range(count)]


def _counts(ranks: Iterable[int]) -> list[int]:
    tiles = list(ranks)
    return [tiles.count(rank) for rank in RANKS]


def _digits(text: str) -> list[int]:
    return [int(digit) for digit in text]


def suits_of_melds(seed: int) -> Families:
    rng, seeded = Random(seed), []
    for _ in range(20):
        tiles = [rank for meld in rng.choices(MELDS, k=rng.randint(1, 4)) for rank in meld]
        seeded += [_counts(tiles), _counts([rng.choice(RANKS), *tiles[1:]])]
    tiles_left_over = [_counts([rank]) for rank in RANKS]
    tiles_left_over += [_counts([0, 1, 8]), _counts([0, 7, 8])]  # A chow does not wrap round.
    return {
        "every meld": [_counts(meld * times) for times in (1, 3, 6) for meld in MELDS],
        "tiles left over": tiles_left_over,
        "giant": [_counts(tiles * _PAST_ANY_GUESS) for tiles in (MELDS[0], MELDS[-1], (0, 1))],
        "seeded": seeded,
    }


def suits_to_choose_from(seed: int) -> Families:
    rng = Random(seed)
    seeded = [(_counts(rng.choices(RANKS, k=10)), rng.randint(1, 3)) for _ in range(10)]
    return {
        "every meld": [(_counts(meld * n), n) for n in (1, 3) for meld in MELDS],
        "many ways": [
            (_digits("333333333"), 1),
            (_digits("133210333"), 2),
            (_digits("443200111"), 3),
        ],
        "seeded": seeded,
    }


def suits_to_thin_out(seed: int) -> Families:
    rng = Random(seed)
    seeded = [(_counts(rng.choices(RANKS, k=9)), rng.randint(3, 7)) for _ in range(15)]
    whole_suit = [([1] * len(RANKS), size) for size in (1, 6, 7)]
    whole_suit += [([2] * len(RANKS), size) for size in (2, 12)]
    return {
        "every meld": [(_counts(meld), size) for meld in MELDS for size in (2, 3)],
        "whole suit": [*whole_suit, (_digits("400040004"), 4)],
        "seeded": seeded,
    }


def sums(seed: int) -> Families:
    rng = Random(seed)

    def some_sum(terms: int) -> tuple[list[set[int]], int]:
        domains = [set(rng.sample(range(9), rng.randint(1, 4))) for _ in range(terms)]
        return domains, rng.randint(sum(map(min, domains)), sum(map(max, domains)))

    balance = [{0, 3}, {0, 1, 2}, {0, 2}]
    return {
        "one tile": [(balance[:terms], total) for terms in (1, 2, 3) for total in range(9)],
        "seeded": [some_sum(rng.randint(2, 5)) for _ in range(100)],
        "long": [([{0, 2, 4}] * 30 + [{0, 1, 2, 3}], total) for total in (1, 61, 122)],
    }


def gaps(seed: int) -> Families:
    rng = Random(seed)
    # Each pair fits in the row by itself, so that a domain made from its gap is never empty.
    fixed = ["0", "00", "01", "02", "11", "20", "12", "123", "024", "222", "1234", "0123", "0000"]
    fixed += ["6420", "0246", "0624", "0264"]  # Each pair in turn is the outermost.
    seeded = [rng.choices(range(5), k=rng.randint(3, 4)) for _ in range(30)]
    return {"fixed": list(map(_digits, fixed)), "seeded": seeded}


def stairs(seed: int) -> Families:
    rng = Random(seed)
    return {
        "small": list(product(range(1, 4), range(1, 4), range(5))),
        "straight": [(0, 3, 0), (3, 0, 1)],
        "seeded": [(rng.randint(2, 5), rng.randint(2, 5), rng.randint(1, 6)) for _ in range(5)],
    }


def _random_rooms(seed: int) -> Iterator[Board]:
    rng = Random(seed)
    for _ in range(20):
        height, width = rng.choice([(3, 4), (4, 3), (4, 4), (2, 6)])
        rows = [[EMPTY] * width for _ in range(height)]
        for _ in range(2):
            rows[rng.randrange(height)][rng.randrange(width)] = rng.choice([1, WALL])
        yield Board(rows)


def rooms(seed: int) -> Families:
    open_rooms = [(2, 2), (1, 4), (2, 3), (3, 2), (3, 3), (4, 4), (4, 1)]
    obstacles = ["...\n.1.\n...", "...\n.#.\n...", ".1.\n...", ".#.\n..."]
    apart = ["..#..\n..#..", "..#.\n..##", ".#..\n##..", "..##\n..#.", "....\n....\n##..\n.#.."]
    # Two loops would cover each of these, and there is one door between them.
    apart += ["..##\n....\n##..", "..#\n..#\n#..\n#.."]
    return {
        "open rooms": [Board([[EMPTY] * width] * height) for height, width in open_rooms],
        "obstacles": [*map(Board.parse, obstacles), *_random_rooms(ALWAYS)],
        "cells apart": list(map(Board.parse, apart)),
        "seeded": list(_random_rooms(seed)),
    }


def _random_games(seed: int) -> Iterator[Board]:
    rng = Random(seed)
    for _ in range(8):
        cells = rng.choices((1, 2, 3), k=5) * 2 + [EMPTY] * 2
        rng.shuffle(cells)
        yield Board([cells[:4], cells[4:8], cells[8:]])


def small_games(seed: int) -> Families:
    one_row = ["11", "1122", "1221", "1212", "112233", "123321", "11223344", "1122334455"]
    one_row += ["122133", "1223344551", "112345543266"]
    one_row += ["123344556621"]  # It takes longer than either its depth or its size would.
    turns = ["1#1\n...", "1.#\n#..\n##1", "12\n21", "211\n313\n.21"]
    return {
        "one row": [Board([_digits(row)]) for row in one_row],
        "turns": [*map(Board.parse, turns), *_random_games(ALWAYS)],
        "seeded": list(_random_games(seed)),
    }


def _random_piles(seed: int) -> Iterator[list[list[int]]]:
    rng = Random(seed)
    for _ in range(15):
        tiles = rng.choices((1, 2, 3), k=rng.randint(3, 5)) * 2
        rng.shuffle(tiles)
        count = rng.randint(3, 4)
        yield [tiles[first::count] for first in range(count)]


def piles(seed: int) -> Families:
    texts = ["1 1", "9 9", "1 2", "11", "1 1 1", "12 12", "12 21", "1 1 1 1", "11 1 1", "111 1"]
    texts += ["12 1 2", "1 21 2", "1 1 21 21", "21 1 1 12", "1 1 12 21", "123 123", "123 312 1 1"]
    texts += ["123456789 123456789"]
    return {
        "small": [list(map(_digits, text.split())) for text in texts],
        "fixed": list(_random_piles(ALWAYS)),
        "seeded": list(_random_piles(seed)),
    }
