"""The inputs on which the exercises of `classics` are marked, by family: seeded ones, and fixed
ones that catch each slip whatever the seed.
"""

from itertools import combinations, pairwise, product
from random import Random

from meldpath.course.puzzle_inputs import Families, numbers

_SUDOKU = (
    "417369825 632158947 958724316 825437169 791586432 346912758 289643571 573291684 164875293"
)


def _grid(text: str) -> list[list[int]]:
    return [[int(digit, 17) for digit in row] for row in text.split()]


def _thinned(rng: Random, grid: list[list[int]], share_kept: float) -> list[list[int]]:
    return [[clue if rng.random() < share_kept else 0 for clue in row] for row in grid]


def knapsacks(seed: int) -> Families:
    rng = Random(seed)
    return {
        "greed fails": [([6, 5, 5], [9, 7, 7], [1, 1, 1], 10), ([9, 3, 4], [8, 4, 5], [1] * 3, 9)],
        "copies": [([2, 3], [5, 4], [3, 9], 13), ([1, 7], [2, 1], [1500, 2], 1510)],
        "all or nothing": [([4, 5], [1, 2], [1, 1], 3), ([1, 2, 3], [3, 2, 1], [2, 0, 2], 50)],
        "seeded": [
            (numbers(rng, 6, 12), numbers(rng, 6, 20), numbers(rng, 6, 3), rng.randint(10, 40))
            for _ in range(4)
        ],
    }


def magic_clues(seed: int) -> Families:
    rng = Random(seed)
    return {
        "three by three": [_grid("000 000 000"), _grid("200 000 000"), _grid("000 001 000")],
        "no square": [_grid("100 000 000"), _grid("000 040 000")],
        "four by four": [_grid("g32d 5000 0000 0000"), _grid("1000 0b00 0060 4e0g")],
        "seeded": [_thinned(rng, _grid("g32d 5ab8 967c 4fe1"), 0.5) for _ in range(3)],
    }


def maps(seed: int) -> Families:
    rng = Random(seed)
    ring = list(pairwise([0, 1, 2, 3, 4, 0]))
    return {
        "no edges": [(1, [], 2), (4, [], 3), (3, [], 1)],
        "rings": [(5, ring, 2), (5, ring, 3), (4, [(0, 2), (2, 1), (1, 3), (3, 0)], 4)],
        "cliques": [(4, list(combinations(range(4), 2)), colours) for colours in (3, 4, 5)],
        "seeded": [(6, rng.sample(list(combinations(range(6), 2)), 7), 3) for _ in range(3)],
    }


def stations(seed: int) -> Families:
    rng = Random(seed)
    triangle = [{0, 1}, {1, 2}, {0, 2}]
    return {
        "overlaps": [(3, triangle, [1, 1, 1]), (6, [{0, 1, 3, 4}, {0, 1, 2}, {3, 4, 5}], [1] * 3)],
        "costs": [(3, [{0, 1, 2}, {0}, {1}, {2}], [cost, 2, 2, 2]) for cost in (5, 7)],
        "out of reach": [(3, [{0}, {0, 1}], [1, 2]), (2, [{1}], [1])],
        "seeded": [
            (7, [set(rng.sample(range(7), 3)) for _ in range(9)], numbers(rng, 9, 9))
            for _ in range(4)
        ],
    }


def sudokus(seed: int) -> Families:
    rng = Random(seed)
    return {
        "four by four": [_grid("0000 0000 0000 0000"), _grid("0200 0030 0000 0001")],
        "no solution": [_grid("1000 0100 0000 0000"), _grid("0000 0000 0020 0002")],
        "nine by nine": [_thinned(Random(0), _grid(_SUDOKU), 0.6)],
        "seeded": [_thinned(rng, _grid("1234 3412 2143 4321"), 0.3) for _ in range(3)],
    }


def wards(seed: int) -> Families:
    rng = Random(seed)
    runs = [[1] * days + [0] * (length - days) for length in (3, 4) for days in range(length + 1)]
    return {
        "days, then nights": [(1, run, [1 - day for day in run]) for run in runs],
        "rest": [
            (1, [0, 0, 0, 0, 1], [1, 1, 1, 0, 0]),
            (1, [1, 1, 1, 0, 0], [0, 0, 0, 0, 1]),
            (1, [0, 1], [1, 0]),
        ],
        "teams": [(3, [1, 1, 1, 1], [1, 1, 0, 1]), (2, [2, 0], [0, 2]), (2, [2], [1])],
        "seeded": [(3, numbers(rng, 4, 2), [rng.randint(0, 1) for _ in range(4)]) for _ in "abc"],
    }


def depots(seed: int) -> Families:
    rng = Random(seed)
    delivery = [[1, 5], [2, 4], [6, 1]]
    return {
        "rents": [([20, 21], [3, 3], delivery), ([1, 1], [3, 3], delivery)],
        "capacities": [([1, 9], [1, 3], delivery), ([9, 9], [2, 2], delivery)],
        "too small": [([1, 1], [1, 1], delivery)],
        "seeded": [
            (numbers(rng, 3, 20), [2, 3, 4], [numbers(rng, 3, 9) for _ in range(5)])
            for _ in range(4)
        ],
    }


def pairs_of_jugs(seed: int) -> Families:
    rng = Random(seed)
    return {
        "small": [(*sizes, wanted) for sizes in ((3, 5), (5, 3), (4, 9)) for wanted in range(6)],
        "impossible": [(2, 6, 3), (6, 9, 4), (3, 5, 8)],
        "seeded": [tuple(numbers(rng, 3, 15)) for _ in range(20)],
    }


def road_maps(seed: int) -> Families:
    rng = Random(seed)

    def along_a_road(*places: int) -> list[list[int]]:
        return [[abs(here - there) for there in places] for here in places]

    def at_random(towns: range) -> list[list[int]]:
        return [[0 if i == j else rng.randint(1, 30) for j in towns] for i in towns]

    return {
        "two towns": [[[0, 3], [4, 0]]],
        "clusters": [along_a_road(0, 1, 20, 22), along_a_road(0, 30, 1, 32, 3, 35)],
        "one way": [_grid("0199 9019 9901 1990"), _grid("091 109 910")],
        "seeded": [at_random(range(size)) for size in (5, 6, 7)],
    }


def shops(seed: int) -> Families:
    rng = Random(seed)

    def job() -> list[tuple[int, int]]:
        return list(zip(rng.sample(range(3), 3), numbers(rng, 3, 6)))

    return {
        "one job": [[[(0, 2), (1, 3), (0, 1)]], [[(0, 700), (1, 900)]]],
        "one machine": [[[(0, 2)], [(0, 3)], [(0, 1)]]],
        "waiting pays": [
            [[(0, 4), (1, 1)], [(1, 1), (0, 1), (2, 6)]],
            [[(0, 1), (1, 3)], [(0, 1), (1, 3)], [(0, 5)]],
        ],
        "seeded": [[job() for _ in range(3)] for _ in range(3)],
    }


def projects(seed: int) -> Families:
    rng = Random(seed)
    in_order = list(combinations(range(5), 2))
    return {
        "order": [([2, 3, 1], [(2, 0), (0, 1)], [[1, 1, 1]], [3]), ([700, 900], [], [[1, 1]], [1])],
        "sharing": [([2, 2, 2], [], [[1, 1, 1]], [2]), ([3, 2, 2], [], [[2, 2, 1]], [3])],
        "two resources": [([2, 3, 4], [], [[1, 1, 0], [0, 2, 2]], [1, 3])],
        "impossible": [([1, 1], [(0, 1), (1, 0)], [[1, 1]], [2]), ([1, 2], [], [[3, 1]], [2])],
        "seeded": [
            (numbers(rng, 5, 5), rng.sample(in_order, 3), [numbers(rng, 5, 3)], [4])
            for _ in range(3)
        ],
    }


def purses(seed: int) -> Families:
    rng = Random(seed)
    return {
        "greed pays too many": list(product([[1, 3, 4], [10, 1, 7]], [0, 1, 6, 15])),
        "greed gets stuck": list(product([[3, 5], [4, 6]], [1, 7, 9, 14])),
        "large": [([1, 70, 99], 4900)],
        "seeded": [(rng.sample(range(2, 20), 3), rng.randint(1, 80)) for _ in range(10)],
    }
