"""Textbook models, written as their users write them, for trying the lab on.

`ZOO` maps a name to an `Entry`. `entry.build()` gives a fresh pair `(model, variables)`. Each
`optimum` and `count` comes from the literature or from the plain search in test_zoo.py, as
`source` says. A count is of the distinct values of `variables`.
"""

import dataclasses
import itertools
from collections.abc import Callable

import cpmpy
from ortools.sat.python import cp_model


@dataclasses.dataclass(frozen=True)
class Entry:
    build: Callable
    source: str
    optimum: int | None = None  # None if the model has no objective.
    count: int | None = None  # None if it has one.


ZOO = {}


def entry(source, **known):
    def register(build):
        ZOO[build.__name__] = Entry(build, source, **known)
        return build

    return register


# Puzzles, in CP-SAT.


@entry("OEIS A000170", count=92)
def queens():
    n = 8
    model = cp_model.CpModel()
    row = [model.new_int_var(0, n - 1, f"q{i}") for i in range(n)]
    model.add_all_different(row)
    model.add_all_different(row[i] + i for i in range(n))
    model.add_all_different(row[i] - i for i in range(n))
    return model, row


SUDOKU = "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79"


@entry("a proper sudoku has one solution", count=1)
def sudoku():
    model = cp_model.CpModel()
    grid = {(r, c): model.new_int_var(1, 9, f"grid {r} {c}") for r in range(9) for c in range(9)}
    for k in range(9):
        model.add_all_different(grid[k, c] for c in range(9))
        model.add_all_different(grid[r, k] for r in range(9))
        model.add_all_different(grid[r, c] for r, c in grid if r // 3 * 3 + c // 3 == k)
    for place, clue in enumerate(SUDOKU):
        if clue != ".":
            model.add(grid[divmod(place, 9)] == int(clue))
    return model, list(grid.values())


@entry("Life International, 1962: one solution", count=1)
def zebra():
    model = cp_model.CpModel()
    groups = [
        "red green ivory yellow blue",
        "english spanish ukrainian norwegian japanese",
        "dog snails fox horse zebra",
        "coffee tea milk juice water",
        "old_gold kools chesterfields lucky_strike parliaments",
    ]
    house = {}
    for group in groups:
        house.update({word: model.new_int_var(1, 5, word) for word in group.split()})
        model.add_all_different(house[word] for word in group.split())
    for a, b in [
        ("english", "red"),
        ("spanish", "dog"),
        ("coffee", "green"),
        ("ukrainian", "tea"),
        ("old_gold", "snails"),
        ("kools", "yellow"),
        ("lucky_strike", "juice"),
        ("japanese", "parliaments"),
    ]:
        model.add(house[a] == house[b])
    model.add(house["green"] == house["ivory"] + 1)
    model.add(house["milk"] == 3)
    model.add(house["norwegian"] == 1)
    for a, b in [("chesterfields", "fox"), ("kools", "horse"), ("norwegian", "blue")]:
        distance = model.new_int_var(0, 4, f"{a}_to_{b}")
        model.add_abs_equality(distance, house[a] - house[b])
        model.add(distance == 1)
    return model, list(house.values())


@entry("Lo Shu, in its eight positions", count=8)
def magic_square():
    model = cp_model.CpModel()
    x = [[model.new_int_var(1, 9, f"x[{r}][{c}]") for c in range(3)] for r in range(3)]
    total = model.new_int_var(1, 45, "total")
    cells = [cell for row in x for cell in row]
    model.add_all_different(cells)
    diagonals = [[x[k][k] for k in range(3)], [x[k][2 - k] for k in range(3)]]
    for line in [*x, *zip(*x), *diagonals]:
        model.add(sum(line) == total)
    return model, cells


NONOGRAM_ROWS = [[2, 2], [4, 4], [1, 3, 1], [2, 1, 2], [1, 1], [2, 2], [2, 2], [3], [1]]
NONOGRAM_COLUMNS = [[3], [2, 3], [2, 2], [2, 2], [2, 2], [2, 2], [2, 2], [2, 3], [3]]


@entry("search", count=1)
def nonogram():
    model = cp_model.CpModel()
    grid = [[model.new_bool_var(f"cell_{r}_{c}") for c in range(9)] for r in range(9)]
    for line, runs in zip([*grid, *zip(*grid)], NONOGRAM_ROWS + NONOGRAM_COLUMNS):
        word = [int(c) for c in "0".join("1" * run for run in runs)]
        moves = [(state, colour, state + 1) for state, colour in enumerate(word)]
        moves += [(state + 1, 0, state + 1) for state, colour in enumerate(word) if not colour]
        moves += [(0, 0, 0), (len(word), 0, len(word))]
        model.add_automaton(line, 0, [len(word)], moves)
    return model, [cell for row in grid for cell in row]


@entry("OEIS A014552, with mirror images", count=52)
def langford():
    n = 7
    model = cp_model.CpModel()
    place = [model.new_int_var(0, 2 * n - 1, f"place{i}") for i in range(2 * n)]
    holds = [model.new_int_var(0, 2 * n - 1, f"holds{i}") for i in range(2 * n)]
    model.add_inverse(place, holds)
    for k in range(n):
        model.add(place[n + k] == place[k] + k + 2)
    return model, place


@entry("Dudeney: 9567 + 1085 = 10652", count=1)
def send_more_carries():
    model = cp_model.CpModel()
    letter = {c: model.new_int_var(c in "SM", 9, c) for c in "SENDMORY"}
    model.add_all_different(letter.values())
    carry = 0
    for k, (a, b, c) in enumerate(["DEY", "NRE", "EON", "SMO"]):
        column = model.new_int_var(0, 19, f"column{k}")
        model.add(column == letter[a] + letter[b] + carry)
        carry = model.new_int_var(0, 1, f"carry{k}")
        model.add_modulo_equality(letter[c], column, 10)
        model.add_division_equality(carry, column, 10)
    model.add(letter["M"] == carry)
    return model, list(letter.values())


@entry("the 7-11 puzzle: 1.20, 1.25, 1.50 and 3.16", count=1)
def grocery():
    model = cp_model.CpModel()
    price = [model.new_int_var(1, 711, name) for name in "abcd"]
    ab, cd = (model.new_int_var(1, 711**2, name) for name in ("ab", "cd"))
    model.add(sum(price) == 711)
    model.add_multiplication_equality(ab, price[:2])
    model.add_multiplication_equality(cd, price[2:])
    model.add_multiplication_equality(711 * 100**3, [ab, cd])
    for cheaper, dearer in itertools.pairwise(price):
        model.add(cheaper <= dearer)
    return model, price


@entry("Anderson and Feil: a solvable 5 by 5 game has four solutions", count=4)
def lights_out():
    model = cp_model.CpModel()
    press = {(r, c): model.new_bool_var(f"press[{r},{c}]") for r in range(5) for c in range(5)}
    for r, c in press:
        model.add_bool_xor(p for (i, j), p in press.items() if abs(i - r) + abs(j - c) <= 1)
    return model, list(press.values())


@entry("the pigeonhole principle", count=0)
def pigeons():
    model = cp_model.CpModel()
    sits = [[model.new_bool_var(f"p{p}h{h}") for h in range(5)] for p in range(6)]
    for holes in sits:
        model.add_bool_or(holes)
    for birds in zip(*sits):
        model.add_at_most_one(birds)
    return model, [b for holes in sits for b in holes]


@entry("the wolf, goat and cabbage cross in seven trips, in two ways", count=2)
def river_crossing():
    def is_safe(farmer, wolf, goat, cabbage):
        return goat == farmer or goat not in (wolf, cabbage)

    banks = [bank for bank in itertools.product((0, 1), repeat=4) if is_safe(*bank)]
    trips = []
    for before, after in itertools.product(banks, repeat=2):
        moved = [k for k in range(4) if before[k] != after[k]]
        if 0 in moved and len(moved) <= 2 and all(before[k] == before[0] for k in moved):
            trips.append(before + after)
    model = cp_model.CpModel()
    who = ["farmer", "wolf", "goat", "cabbage"]
    side = [[model.new_int_var(0, 1, f"{name}@{t}") for name in who] for t in range(8)]
    for before, after in itertools.pairwise(side):
        model.add_allowed_assignments(before + after, trips)
    model.add(sum(side[0]) == 0)
    model.add(sum(side[-1]) == 4)
    return model, [x for moment in side for x in moment]


# Optimisation, in CP-SAT.

WEIGHTS = [70, 73, 77, 80, 82, 87, 90, 94, 98, 106, 110, 113, 115, 118, 120]
PROFITS = [135, 139, 149, 150, 156, 163, 173, 184, 192, 201, 210, 214, 221, 229, 240]


@entry("search", optimum=1458)
def knapsack():
    model = cp_model.CpModel()
    take = [model.new_bool_var(f"take_{i}") for i in range(len(WEIGHTS))]
    model.add(cp_model.LinearExpr.weighted_sum(take, WEIGHTS) <= 750)
    model.maximize(cp_model.LinearExpr.weighted_sum(take, PROFITS))
    return model, take


def _job_shop(jobs):
    model = cp_model.CpModel()
    horizon = sum(length for job in jobs for _, length in job)
    starts, last_ends, machines = [], [], {}
    for j, job in enumerate(jobs):
        previous = None
        for k, (machine, length) in enumerate(job):
            start = model.new_int_var(0, horizon, f"start_{j}_{k}")
            end = model.new_int_var(0, horizon, f"end_{j}_{k}")
            task = model.new_interval_var(start, length, end, f"task_{j}_{k}")
            machines.setdefault(machine, []).append(task)
            if previous is not None:
                model.add(start >= previous)
            previous = end
            starts.append(start)
        last_ends.append(previous)
    for tasks in machines.values():
        model.add_no_overlap(tasks)
    makespan = model.new_int_var(0, horizon, "makespan")
    model.add_max_equality(makespan, last_ends)
    model.minimize(makespan)
    return model, starts


SMALL_JOBS = [[(0, 3), (1, 2), (2, 2)], [(0, 2), (2, 1), (1, 4)], [(1, 4), (2, 3)]]


@entry("search", optimum=11)
def job_shop():
    return _job_shop(SMALL_JOBS)


@entry("Fisher and Thompson's ft06", optimum=55)
def job_shop_ft06():
    return _job_shop(
        [
            [(2, 1), (0, 3), (1, 6), (3, 7), (5, 3), (4, 6)],
            [(1, 8), (2, 5), (4, 10), (5, 10), (0, 10), (3, 4)],
            [(2, 5), (3, 4), (5, 8), (0, 9), (1, 1), (4, 7)],
            [(1, 5), (0, 5), (2, 5), (3, 3), (4, 8), (5, 9)],
            [(2, 9), (1, 3), (4, 5), (5, 4), (0, 3), (3, 1)],
            [(1, 3), (3, 3), (5, 9), (0, 10), (4, 4), (2, 1)],
        ]
    )


TIMES_ON_MACHINES = [[4, 6, 5], [7, 3, 6], [5, 5, 2], [3, 8, 6], [6, 4, 7], [8, 7, 5], [2, 4, 4]]


@entry("search", optimum=9)
def parallel_machines():
    model = cp_model.CpModel()
    makespan = model.new_int_var(0, 50, "makespan")
    on_machine, chosen = [[], [], []], []
    for j, times in enumerate(TIMES_ON_MACHINES):
        start = model.new_int_var(0, 50, f"start{j}")
        where = [model.new_bool_var(f"job{j}_on{m}") for m in range(3)]
        model.add_exactly_one(where)
        for m, (time, there) in enumerate(zip(times, where)):
            task = model.new_optional_fixed_size_interval_var(start, time, there, f"j{j}m{m}")
            on_machine[m].append(task)
            model.add(makespan >= start + time).only_enforce_if(there)
        chosen += [start, *where]
    for tasks in on_machine:
        model.add_no_overlap(tasks)
    model.minimize(makespan)
    return model, chosen


# For each task: its length, its needs of the two resources, and the tasks that it waits for.
PROJECT = [
    (3, (2, 1), []),
    (4, (3, 0), []),
    (2, (1, 2), []),
    (5, (2, 2), [0]),
    (1, (3, 1), [0, 1]),
    (4, (1, 2), [2]),
    (3, (2, 0), [4]),
    (2, (2, 3), [3, 5]),
]
CAPACITIES = (4, 3)


@entry("search", optimum=15)
def rcpsp():
    model = cp_model.CpModel()
    horizon = sum(length for length, _, _ in PROJECT)
    start = [model.new_int_var(0, horizon, f"s{i}") for i in range(len(PROJECT))]
    makespan = model.new_int_var(0, horizon, "makespan")
    tasks = []
    for i, (length, _, earlier) in enumerate(PROJECT):
        tasks.append(model.new_fixed_size_interval_var(start[i], length, f"task{i}"))
        model.add(makespan >= start[i] + length)
        for k in earlier:
            model.add(start[k] + PROJECT[k][0] <= start[i])
    for r, capacity in enumerate(CAPACITIES):
        model.add_cumulative(tasks, [needs[r] for _, needs, _ in PROJECT], capacity)
    model.minimize(makespan)
    return model, start


CITIES = [(0, 0), (12, 5), (25, 2), (31, 17), (20, 28), (14, 16), (3, 24), (8, 11), (27, 9)]
DISTANCE = [[round(abs(complex(*a) - complex(*b))) for b in CITIES] for a in CITIES]


@entry("search", optimum=111)
def tsp():
    model = cp_model.CpModel()
    pairs = itertools.permutations(range(len(CITIES)), 2)
    arc = {(i, j): model.new_bool_var(f"{j} follows {i}") for i, j in pairs}
    model.add_circuit([(i, j, used) for (i, j), used in arc.items()])
    model.minimize(sum(DISTANCE[i][j] * used for (i, j), used in arc.items()))
    return model, list(arc.values())


DEMANDS = [0, 4, 3, 5, 2, 4, 3]


@entry("search", optimum=176)
def vehicle_routing():
    model = cp_model.CpModel()
    stops = range(len(DEMANDS))
    arc = {(i, j): model.new_bool_var(f"x[{i},{j}]") for i, j in itertools.permutations(stops, 2)}
    load = [model.new_int_var(demand, 10, f"load[{i}]") for i, demand in enumerate(DEMANDS)]
    model.add_multiple_circuit([(i, j, used) for (i, j), used in arc.items()])
    for (i, j), used in arc.items():
        if i and j:
            model.add(load[j] >= load[i] + DEMANDS[j]).only_enforce_if(used)
    model.minimize(sum(DISTANCE[i][j] * used for (i, j), used in arc.items()))
    return model, list(arc.values())


@entry("the Groetzsch graph needs four colours", optimum=4)
def colouring():
    edges = [(i, (i + 1) % 5) for i in range(5)] + [(5 + i, 10) for i in range(5)]
    edges += [(5 + i, (i + step) % 5) for i in range(5) for step in (1, 4)]
    model = cp_model.CpModel()
    colour = [model.new_int_var(1, 11, f"colour[{v}]") for v in range(11)]
    for u, v in edges:
        model.add(colour[u] != colour[v])
    used = model.new_int_var(1, 11, "used")
    model.add_max_equality(used, colour)
    model.minimize(used)
    return model, colour


@entry("OEIS A003022", optimum=17)
def golomb():
    n = 6
    model = cp_model.CpModel()
    mark = [model.new_int_var(0, n * n, f"mark{i}") for i in range(n)]
    model.add(mark[0] == 0)
    for left, right in itertools.pairwise(mark):
        model.add(left < right)
    gaps = []
    for i, j in itertools.combinations(range(n), 2):
        gaps.append(model.new_int_var(1, n * n, f"gap{i}_{j}"))
        model.add(gaps[-1] == mark[j] - mark[i])
    model.add_all_different(gaps)
    model.minimize(mark[-1])
    model.add_decision_strategy(mark, cp_model.CHOOSE_FIRST, cp_model.SELECT_MIN_VALUE)
    return model, mark


ITEMS = [48, 30, 19, 36, 36, 27, 42, 42, 36, 24, 30]


@entry("search", optimum=4)
def bin_packing():
    model = cp_model.CpModel()
    bins = range(6)
    x = {(i, b): model.NewBoolVar(f"x_{i}_{b}") for i in range(len(ITEMS)) for b in bins}
    used = [model.NewBoolVar(f"y_{b}") for b in bins]
    for i in range(len(ITEMS)):
        model.AddExactlyOne(x[i, b] for b in bins)
    for b in bins:
        model.Add(sum(size * x[i, b] for i, size in enumerate(ITEMS)) <= 100 * used[b])
    for earlier, later in itertools.pairwise(used):
        model.AddImplication(later, earlier)
    model.Minimize(sum(used))
    return model, list(x.values())


@entry("OEIS A005842: the squares 1 to 6 fit a square of side 11", optimum=11)
def square_packing():
    model = cp_model.CpModel()
    side = model.new_int_var(6, 21, "side")
    corners, across, down = [], [], []
    for size in range(6, 0, -1):
        for axis, intervals in [("x", across), ("y", down)]:
            at = model.new_int_var(0, 21 - size, f"{axis}{size}")
            intervals.append(model.new_fixed_size_interval_var(at, size, f"{axis}_side{size}"))
            model.add(at + size <= side)
            corners.append(at)
    model.add_no_overlap_2d(across, down)
    model.minimize(side)
    return model, corners


# The (day, shift) pairs that each nurse asks for.
REQUESTS = [
    [(0, 2), (4, 2), (5, 1), (6, 2)],
    [(2, 1), (3, 1), (4, 0), (6, 2)],
    [(0, 1), (1, 1), (3, 0), (5, 1)],
    [(0, 2), (2, 0), (3, 1), (5, 0)],
    [(1, 2), (2, 1), (4, 0), (5, 1)],
]


@entry("13 shifts are asked for, and each can go to a nurse who asks", optimum=13)
def rostering():
    nurses, days, shifts = range(5), range(7), range(3)
    model = cp_model.CpModel()
    works = {
        (n, d, s): model.new_bool_var(f"shift_n{n}_d{d}_s{s}")
        for n, d, s in itertools.product(nurses, days, shifts)
    }
    for d, s in itertools.product(days, shifts):
        model.add_exactly_one(works[n, d, s] for n in nurses)
    for n in nurses:
        for d in days:
            model.add_at_most_one(works[n, d, s] for s in shifts)
        model.add_linear_constraint(sum(works[n, d, s] for d in days for s in shifts), 4, 5)
    model.maximize(sum(works[n, d, s] for n in nurses for d, s in REQUESTS[n]))
    return model, list(works.values())


SUPPLY_COSTS = [
    [20, 24, 11, 25, 30],
    [28, 27, 82, 83, 74],
    [74, 97, 71, 96, 70],
    [2, 55, 73, 69, 61],
    [46, 96, 59, 83, 4],
    [42, 22, 29, 67, 59],
    [1, 5, 73, 59, 56],
    [10, 73, 13, 43, 96],
    [93, 35, 63, 85, 46],
    [47, 65, 55, 71, 95],
]


@entry("CSPLib problem 34", optimum=383)
def warehouses():
    model = cp_model.CpModel()
    supplier = [model.new_int_var(0, 4, f"supplier[{s}]") for s in range(10)]
    cost = [model.new_int_var(0, 100, f"cost[{s}]") for s in range(10)]
    is_open = [model.new_bool_var(f"open[{w}]") for w in range(5)]
    for s, costs in enumerate(SUPPLY_COSTS):
        model.add_element(supplier[s], costs, cost[s])
        model.add_element(supplier[s], is_open, 1)
    for w, capacity in enumerate([1, 4, 2, 1, 3]):
        served = [model.new_bool_var(f"serves[{w},{s}]") for s in range(10)]
        for s, serves in enumerate(served):
            model.add(supplier[s] == w).only_enforce_if(serves)
            model.add(supplier[s] != w).only_enforce_if(~serves)
        model.add(sum(served) <= capacity)
    model.minimize(sum(cost) + 30 * sum(is_open))
    return model, supplier


CASH_FLOWS = [5, 4, 3, -6, -2, -4]


@entry("search", count=50)
def cash_flow():
    model = cp_model.CpModel()
    day = [model.new_int_var(1, 6, f"day{i}") for i in range(6)]
    model.add_all_different(day)
    model.add_reservoir_constraint(day, CASH_FLOWS, 0, 8)
    return model, day


# In CPMpy.


def _number(*digits):
    return sum(digit * 10**k for k, digit in enumerate(reversed(digits)))


@entry("Dudeney: 9567 + 1085 = 10652", count=1)
def send_more():
    s, e, n, d, m, o, r, y = letters = cpmpy.intvar(0, 9, shape=8, name=list("SENDMORY"))
    model = cpmpy.Model(
        cpmpy.AllDifferent(letters),
        _number(s, e, n, d) + _number(m, o, r, e) == _number(m, o, n, e, y),
        s > 0,
        m > 0,
    )
    return model, list(letters)


@entry("9782 + 1094 = 10876", optimum=10876)
def send_most():
    s, e, n, d, m, o, t, y = letters = cpmpy.intvar(0, 9, shape=8, name=list("SENDMOTY"))
    money = _number(m, o, n, e, y)
    model = cpmpy.Model(cpmpy.AllDifferent(letters), s > 0, m > 0)
    model += _number(s, e, n, d) + _number(m, o, s, t) == money
    model.maximize(money)
    return model, list(letters)


@entry("CSPLib problem 19: one sequence of each length from 7", count=1)
def magic_sequence():
    n = 10
    x = cpmpy.intvar(0, n - 1, shape=n, name="x")
    model = cpmpy.Model([x[i] == cpmpy.sum(x == i) for i in range(n)])
    return model, list(x)


@entry("search", optimum=109)
def tsp_successors():
    n = 7
    distance = cpmpy.cpm_array([row[:n] for row in DISTANCE[:n]])
    after = cpmpy.intvar(0, n - 1, shape=n, name="after")
    model = cpmpy.Model(cpmpy.Circuit(after))
    model.minimize(cpmpy.sum(distance[i, after[i]] for i in range(n)))
    return model, list(after)


# For each piece: the minutes that it takes to carry, and the people.
FURNITURE = [(30, 3), (10, 1), (15, 3), (15, 2)]


@entry("search", optimum=60)
def furniture():
    minutes, people = (list(column) for column in zip(*FURNITURE))
    start = cpmpy.intvar(0, 80, shape=4, name="start")
    end = cpmpy.intvar(0, 160, shape=4, name="end")
    model = cpmpy.Model(cpmpy.Cumulative(start, minutes, end, people, 4))
    model.minimize(cpmpy.max(end))
    return model, list(start)


@entry("CSPLib problem 1: the ten cars of Dincbas and others", count=6)
def car_sequencing():
    wanted = [1, 1, 2, 2, 2, 2]
    options = [  # Which classes have the option, and at most how many cars in how many.
        ([1, 0, 0, 0, 1, 1], 1, 2),
        ([0, 0, 1, 1, 0, 1], 2, 3),
        ([1, 0, 0, 0, 1, 0], 1, 3),
        ([1, 1, 0, 1, 0, 0], 2, 5),
        ([0, 0, 1, 0, 0, 0], 1, 5),
    ]
    slot = cpmpy.intvar(0, 5, shape=10, name="slot")
    model = cpmpy.Model([cpmpy.Count(slot, kind) == n for kind, n in enumerate(wanted)])
    for has, most, window in options:
        fitted = [cpmpy.cpm_array(has)[car] for car in slot]
        model += [cpmpy.sum(fitted[k : k + window]) <= most for k in range(11 - window)]
    return model, list(slot)
