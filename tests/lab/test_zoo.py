"""The zoo's known answers agree with plain searches, and with CP-SAT on the zoo's models."""

import functools
import itertools

import cpmpy
import pytest
from ortools.sat.python import cp_model

from tests.lab import zoo
from tests.lab.zoo import ZOO


def subsets(items):
    return (s for n in range(len(items) + 1) for s in itertools.combinations(items, n))


def knapsack():
    loads = subsets(list(zip(zoo.WEIGHTS, zoo.PROFITS)))
    return max(sum(p for _, p in load) for load in loads if sum(w for w, _ in load) <= 750)


def tour(stops):
    """The shortest way from city 0 through the stops and back."""
    ways = ((0, *order, 0) for order in itertools.permutations(stops))
    return min(sum(zoo.DISTANCE[a][b] for a, b in itertools.pairwise(way)) for way in ways)


@functools.cache
def cheapest_partition(items, cost):
    if not items:
        return 0
    parts = ((items[0], *others) for others in subsets(items[1:]))
    return min(
        price + cheapest_partition(tuple(i for i in items if i not in part), cost)
        for part in parts
        if (price := cost(part))
    )


def route_length(stops):
    return sum(zoo.DEMANDS[stop] for stop in stops) <= 10 and tour(stops)


def fits_a_bin(items):
    return sum(zoo.ITEMS[i] for i in items) <= 100


def shortest_schedule(tasks, capacities, placed=()):
    """Places the tasks in every order, each as early as it fits; one such schedule is optimal."""
    ends = {i: start + tasks[i][0] for i, start in placed}
    if len(placed) == len(tasks):
        return max(ends.values())

    def fits(needs, time):
        running = [tasks[i][1] for i, start in placed if start <= time < ends[i]]
        return all(sum(use) <= most for most, *use in zip(capacities, needs, *running))

    found = []
    for i, (length, needs, earlier) in enumerate(tasks):
        if i not in ends and all(k in ends for k in earlier):
            start = max((ends[k] for k in earlier), default=0)
            while not all(fits(needs, start + t) for t in range(length)):
                start += 1
            found.append(shortest_schedule(tasks, capacities, (*placed, (i, start))))
    return min(found)


def job_shop():
    tasks = []
    for job in zoo.SMALL_JOBS:
        for k, (machine, length) in enumerate(job):
            tasks.append((length, [m == machine for m in range(3)], [len(tasks) - 1] if k else []))
    return shortest_schedule(tasks, (1, 1, 1))


def parallel_machines():
    times = zoo.TIMES_ON_MACHINES
    return min(
        max(sum(t[m] for t, at in zip(times, where) if at == m) for m in range(3))
        for where in itertools.product(range(3), repeat=len(times))
    )


def nonogram():
    def lines(runs):
        every = ("".join(line) for line in itertools.product(" #", repeat=9))
        return [line for line in every if [len(run) for run in line.split()] == runs]

    columns = [lines(runs) for runs in zoo.NONOGRAM_COLUMNS]
    grids = [[]]
    for runs in zoo.NONOGRAM_ROWS:
        longer = [[*grid, row] for grid, row in itertools.product(grids, lines(runs))]
        grids = [
            grid
            for grid in longer
            if all(
                any(line.startswith("".join(top)) for line in column)
                for top, column in zip(zip(*grid), columns)
            )
        ]
    return len(grids)


def cash_flow():
    orders = itertools.permutations(zoo.CASH_FLOWS)
    return sum(all(0 <= cash <= 8 for cash in itertools.accumulate(order)) for order in orders)


SEARCHES = {
    "nonogram": nonogram,
    "knapsack": knapsack,
    "job_shop": job_shop,
    "parallel_machines": parallel_machines,
    "rcpsp": lambda: shortest_schedule(zoo.PROJECT, zoo.CAPACITIES),
    "tsp": lambda: tour(range(1, 9)),
    "tsp_successors": lambda: tour(range(1, 7)),
    "vehicle_routing": lambda: cheapest_partition(tuple(range(1, 7)), route_length),
    "bin_packing": lambda: cheapest_partition(tuple(range(len(zoo.ITEMS))), fits_a_bin),
    "cash_flow": cash_flow,
    "furniture": lambda: shortest_schedule([(t, [n], []) for t, n in zoo.FURNITURE], [4]),
}


@pytest.mark.parametrize("name", [name for name in ZOO if ZOO[name].source == "search"])
def test_a_plain_search_gives_the_known_answer(name):
    assert SEARCHES[name]() in {ZOO[name].optimum, ZOO[name].count} - {None}


class Collector(cp_model.CpSolverSolutionCallback):
    def __init__(self, variables):
        super().__init__()
        self.variables, self.found = variables, set()

    def on_solution_callback(self):
        self.found.add(tuple(map(self.value, self.variables)))


@pytest.mark.parametrize("name", ZOO)
def test_the_model_has_the_known_answer(name):
    known = ZOO[name]
    model, variables = known.build()
    if isinstance(model, cpmpy.Model):
        if known.optimum is None:
            assert model.solveAll(solver="ortools") == known.count
        else:
            assert model.solve(solver="ortools", num_workers=1)
            assert model.objective_value() == known.optimum
        return
    solver, collector = cp_model.CpSolver(), Collector(variables)
    solver.parameters.num_workers = 1
    solver.parameters.catch_sigint_signal = False
    solver.parameters.enumerate_all_solutions = known.optimum is None
    assert solver.solve(model, collector) in (cp_model.OPTIMAL, cp_model.INFEASIBLE)
    if known.optimum is None:
        assert len(collector.found) == known.count
    else:
        assert round(solver.objective_value) == known.optimum
