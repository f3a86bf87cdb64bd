"""The inputs on which the exercises of `methods` are marked, by family: seeded ones, and fixed
ones that catch each slip whatever the seed.
"""

from random import Random
from typing import Any

from meldpath.course.puzzle_inputs import Families, numbers


def _knapsack(rng: Random) -> tuple[list[int], list[int], int]:
    return numbers(rng, 6, 9), numbers(rng, 6, 12), rng.randint(8, 22)


def _sets(text: str) -> list[set[int]]:
    return [set(map(int, digits)) for digits in text.split()]


def knapsacks(seed: int) -> Families:
    rng = Random(seed)
    return {
        "a cut item": [([6, 5, 5, 3], [9, 7, 7, 2], 10), ([2, 9, 4], [1, 20, 11], 8)],
        "no cut": [([1, 2, 3], [3, 2, 4], 20), ([3, 4], [5, 6], 7), ([3, 4], [5, 6], 0)],
        "ties": [([2, 2, 2], [3, 3, 3], 4), ([2, 3, 3, 2], [4, 4, 5, 3], 6), ([3, 2], [4, 4], 3)],
        "seeded": [_knapsack(rng) for _ in range(6)],
    }


def items_to_pack(seed: int) -> Families:
    rng = Random(seed)
    return {
        "greed fails": [([4, 4, 3, 3, 3, 3], 10)],
        "room is wasted": [([6, 6, 6], 10), ([4, 4, 4, 4, 4], 11), ([2], 5)],
        "a full bin": [([5, 5], 10), ([5, 6], 10), ([3, 11], 10)],
        "seeded": [(numbers(rng, 6, 9), rng.randint(9, 14)) for _ in range(3)],
    }


def gaps(seed: int) -> Families:
    rng = Random(seed)
    return {
        "a gap": [(3, 1), (4, 2), (3, 3)],
        "no gap, or less": [(1, 0), (4, 0), (3, -1), (2, -3)],
        "no solution": [(2, 3)],
        "seeded": [(rng.randint(4, 6), rng.randint(-2, 4)) for _ in range(2)],
    }


def claims(seed: int) -> Families:
    rng = Random(seed)

    def clause(size: int) -> list[int]:
        return [v * rng.choice((-1, 1)) for v in rng.sample(range(1, 6), size)]

    return {
        "it follows": [
            (3, [[1, 2], [-2, 3]], [1, 3]),
            (3, [[-1, 2], [-1, 3], [-2, -3]], [-1]),
            (2, [[1], [-1]], [2]),
        ],
        "it does not": [
            (3, [[1, 2], [-2, 3]], [3]),
            (3, [[1, 2], [-2, 3]], [1]),
            (2, [[1, 2]], [-1, -2]),
            (2, [[-2]], [1, 2]),
        ],
        "seeded": [(5, [clause(3) for _ in range(14)], clause(2)) for _ in range(6)],
    }


def packed_knapsacks(seed: int) -> Families:
    rng = Random(seed)
    trap = [6, 5, 5, 3], [9, 7, 7, 2], 10
    return {
        "a local optimum": [(*trap, [1, 0, 0, 1], changes) for changes in (0, 3, 4)],
        "from nothing": [(*trap, [0, 0, 0, 0], 1), ([1, 1, 1], [2, 3, 4], 9, [0, 0, 0], 2)],
        "the best already": [(*trap, [0, 1, 1, 0], 1)],
        "seeded": [(*_knapsack(rng), [0] * 6, rng.randint(1, 3)) for _ in range(3)],
    }


def domains(seed: int) -> Families:
    rng = Random(seed)

    def seeded() -> list[set[int]]:
        return [set(rng.sample(range(6), rng.randint(1, 3))) for _ in range(5)]

    families = {
        "fixed values": ["1 12 123", "123 12 1", "4"],
        "Hall sets": ["12 12 123", "13 13 123", "12 23 13 12345 45", "01 01 23 23 01234"],
        "a chain of moves": ["12 23 34 1", "12 23 34 45", "123 1 2"],
        "no solution": ["1 1", "12 12 12", "12 12 12 3456", "12 1 1 2"],
    }
    fixed = {name: [(_sets(text),) for text in texts] for name, texts in families.items()}
    return fixed | {"seeded": [(seeded(),) for _ in range(20)]}


def tasks(seed: int) -> Families:
    rng = Random(seed)

    def seeded() -> tuple[Any, ...]:
        earliest = [rng.randint(0, 5) for _ in range(4)]
        starts = [set(range(first, first + rng.randint(1, 4))) for first in earliest]
        return starts, numbers(rng, 4, 4), numbers(rng, 4, 2), 3

    return {
        "a fixed task": [(_sets("3 0123456"), [2, 2], [1, 1], 1), (_sets("2"), [3], [2], 2)],
        "a compulsory part": [
            (_sets("012 012345"), [4, 1], [2, 2], 3),
            (_sets("13 012345"), [3, 2], [2, 1], 2),
        ],
        "loads add up": [
            (_sets("0 1 01234"), [3, 3, 1], [1, 1, 1], 2),
            (_sets("0 0123"), [3, 2], [1, 2], 3),
        ],
        "no schedule": [(_sets("01 01"), [3, 3], [2, 2], 3), (_sets("05"), [1], [4], 3)],
        "seeded": [seeded() for _ in range(15)],
    }


def ranges_of_points(seed: int) -> Families:
    least = 100 * Random(seed).randint(10, 60)
    return {
        "every score": [(0, 8000)],
        "some scores": [(1000, 2000), (3900, 3900), (7700, 7900), (8000, 9000), (0, 900)],
        "seeded": [(least, least + 1500)],
    }


def wins(seed: int) -> Families:
    rng = Random(seed)
    chows = [rng.choice(["123", "234", "456", "678"]) + suit for suit in "mps"]
    wind, dragon = rng.choice("1234"), rng.choice("567")
    return {
        "all five": [
            ("123m456p789s333z55z", "1m"),
            ("234m456p999s44z777z", "5p"),
            ("1199m22p33s114466z", "6z"),
        ],
        "all five, open": [("456p789s11z666z [123m]", "4p"), ("123m456p789s77z [444z]", "7z")],
        "only four": [
            ("123m456p789s555z77z", "1m"),
            ("123m456p789s111z44z", "1m"),
            ("123456m789s555z11z", "1m"),
            ("123m456p789s333z99s", "1m"),
        ],
        "seeded": [(f"{''.join(chows)}{wind * 3}{dragon * 2}z", f"{dragon}z")],
    }


def weights_to_count(seed: int) -> Families:
    rng = Random(seed)
    return {
        "few items": [([6, 5, 5, 3], 10), ([1, 1, 1], 2), ([4], 3), ([2, 3], 0), ([2, 3], 9)],
        "too many to list": [(list(range(1, 61)), 300)],
        "seeded": [(numbers(rng, 12, 9), rng.randint(10, 40)) for _ in range(5)],
    }


def walls(seed: int) -> Families:
    rng = Random(seed)
    return {
        "few draws": [(2, 2, 6, 0), (2, 2, 6, 1), (2, 3, 7, 2)],
        "a tile comes too soon": [(1, 1, 4, 3), (2, 2, 7, 4), (1, 3, 6, 4)],
        "the whole wall": [(1, 1, 2, 2), (2, 1, 5, 5)],
        "seeded": [(*numbers(rng, 2, 3), 7, rng.randint(2, 4)) for _ in range(3)],
    }


def dice(seed: int) -> Families:
    rng = Random(seed)
    return {
        "a plain die": [([1, 2, 3, 4, 5, 6], rolls) for rolls in (1, 2, 3)],
        "odd dice": [([0, 0, 9], 4), ([5], 2), ([-4, -1, 2], 3)],
        "seeded": [(numbers(rng, 4, 20), 3) for _ in range(3)],
    }
