"""The models that mark the standard problems, against brute force from the rules."""

from itertools import combinations, pairwise, permutations, product
from math import gcd, prod

import pytest

from meldpath import models
from meldpath.classroom import exercises
from meldpath.course import classics
from tests.classroom.test_marking import inputs


def dot(a, b):
    return sum(x * y for x, y in zip(a, b))


def knapsack(weights, values, copies, capacity):
    loads = product(*(range(most + 1) for most in copies))
    return max(dot(values, load) for load in loads if dot(weights, load) <= capacity)


def set_cover(towns, reaches, costs):
    plans = product((0, 1), repeat=len(costs))
    reach = [[town in reached for reached in reaches] for town in range(towns)]
    return min((dot(costs, p) for p in plans if all(dot(r, p) for r in reach)), default=None)


def warehouses(rents, capacities, delivery):
    costs = [
        sum(rents[w] for w in set(plan)) + sum(row[w] for row, w in zip(delivery, plan))
        for plan in product(range(len(rents)), repeat=len(delivery))
        if all(plan.count(w) <= most for w, most in enumerate(capacities))
    ]
    return min(costs, default=None)


def salesman(distance):
    tours = permutations(range(1, len(distance)))
    return min(sum(distance[a][b] for a, b in pairwise([0, *tour, 0])) for tour in tours)


def project(lengths, before, needs, capacities):
    """Some best schedule puts the tasks down in some order, each as early as it fits."""

    def fits(spans):
        return all(
            sum(demands[t] for t, (start, end) in spans.items() if start <= now < end) <= capacity
            for now, _ in spans.values()
            for demands, capacity in zip(needs, capacities)
        )

    def makespans(spans):
        if len(spans) == len(lengths):
            yield max(end for _, end in spans.values())
        for t, length in enumerate(lengths):
            earlier = [a for a, b in before if b == t]
            if t not in spans and all(a in spans for a in earlier):
                ready = max((spans[a][1] for a in earlier), default=0)
                starts = sorted({ready, *(end for _, end in spans.values() if end > ready)})
                placed = next(filter(fits, (spans | {t: (s, s + length)} for s in starts)), None)
                if placed:
                    yield from makespans(placed)

    return min(makespans({}), default=None)


def job_shop(jobs):
    tasks = [(j, *task) for j, job in enumerate(jobs) for task in job]
    before = [(t - 1, t) for t in range(1, len(tasks)) if tasks[t - 1][0] == tasks[t][0]]
    needs = [[machine == m for _, machine, _ in tasks] for m in range(3)]
    return project([length for *_, length in tasks], before, needs, [1] * 3)


def colouring(nodes, edges, colours):
    def renamed(row):
        return tuple(list(dict.fromkeys(row)).index(colour) for colour in row)

    rows = product(range(colours), repeat=nodes)
    return {renamed(row) for row in rows if all(row[a] != row[b] for a, b in edges)}


def roster(nurses, by_day, by_night):
    def is_fair(row):
        word = "".join(map(str, row))
        return "21" not in word and max(map(len, word.split("0"))) <= 3

    shifts = list(product(range(3), repeat=nurses))
    dates = [[s for s in shifts if (s.count(1), s.count(2)) == n] for n in zip(by_day, by_night)]
    return {rows for plan in product(*dates) if all(map(is_fair, rows := tuple(zip(*plan))))}


@pytest.mark.parametrize("best", [knapsack, set_cover, warehouses, salesman, job_shop, project])
def test_the_optimum_is_that_of_brute_force(best):
    exercise = getattr(exercises, best.__name__)
    for args in inputs(exercise, 0):
        solver = models.solve(exercise.question(*args))
        assert (solver and solver.objective_value) == best(*args), args


@pytest.mark.parametrize("listed", [colouring, roster])
def test_the_solutions_are_those_of_brute_force(listed):
    exercise = getattr(exercises, listed.__name__)
    for args in inputs(exercise, 0):
        assert set(models.solutions(*exercise.question(*args))) == listed(*args), args


def test_the_magic_squares_of_three_are_one_square_turned_and_mirrored():
    square, images = ((2, 7, 6), (9, 5, 1), (4, 3, 8)), set()
    for _ in range(4):
        square = tuple(zip(*square[::-1]))
        images |= {square, square[::-1]}
    assert set(models.solutions(*classics.magic_square([[0] * 3] * 3))) == images


def test_the_sudokus_of_four_are_the_known_288():
    grids = models.solutions(*classics.sudoku([[0] * 4] * 4))
    assert len(grids) == 288
    for a, b in combinations(grids[0], 2):
        if a[0] == b[0] or a[1] == b[1] or (a[0] // 2, a[1] // 2) == (b[0] // 2, b[1] // 2):
            assert all(grid[a] != grid[b] for grid in grids)


def test_jugs_measure_the_multiples_of_their_common_divisor():
    for sizes in product(range(1, 7), repeat=2):
        for wanted in range(prod(sizes) // 4 + 2):
            can = wanted % gcd(*sizes) == 0 and wanted <= max(sizes)
            assert (classics.jugs(*sizes, wanted) is not None) == can
    assert [classics.jugs(3, 5, wanted) for wanted in range(6)] == [0, 4, 2, 1, 6, 1]
