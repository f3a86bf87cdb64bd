"""The standard problems on which the lessons end, in the manner of `worked`.

Each model is both its exercise's reference and its worked solution.
"""

# mypy: allow-untyped-defs, allow-untyped-calls, no-check-untyped-defs
# ruff: noqa: ANN001, ANN201


def knapsack(weights, values, copies, capacity):
    from ortools.sat.python.cp_model import CpModel

    cp = CpModel()
    take = [cp.new_int_var(0, most, f"take[{i}]") for i, most in enumerate(copies)]
    cp.add(sum(weight * x for weight, x in zip(weights, take)) <= capacity)
    cp.maximize(sum(value * x for value, x in zip(values, take)))
    return cp, take


def magic_square(clues):
    from ortools.sat.python.cp_model import CpModel

    cp = CpModel()
    n = len(clues)
    rows = [[cp.new_int_var(1, n * n, f"x[{r},{c}]") for c in range(n)] for r in range(n)]
    cp.add_all_different(x for row in rows for x in row)

    total = n * (n * n + 1) // 2  # The n rows share 1 + 2 + ... + n * n equally.
    falling = [row[r] for r, row in enumerate(rows)]
    rising = [row[n - 1 - r] for r, row in enumerate(rows)]
    for line in [*rows, *zip(*rows), falling, rising]:
        cp.add(sum(line) == total)

    for row, given in zip(rows, clues):
        for x, clue in zip(row, given):
            if clue:
                cp.add(x == clue)
    return cp, rows


def colouring(nodes, edges, colours):
    from ortools.sat.python.cp_model import CpModel

    cp = CpModel()
    colour = [cp.new_int_var(0, colours - 1, f"colour[{v}]") for v in range(nodes)]
    for a, b in edges:
        cp.add(colour[a] != colour[b])

    # A node takes a colour that an earlier node has, or else the next new one.
    cp.add(colour[0] == 0)
    for v in range(1, nodes):
        highest = cp.new_int_var(0, colours - 1, f"highest[{v}]")
        cp.add_max_equality(highest, colour[:v])
        cp.add(colour[v] <= highest + 1)
    return cp, colour


def set_cover(towns, reaches, costs):
    from ortools.sat.python.cp_model import CpModel

    cp = CpModel()
    build = [cp.new_bool_var(f"build[{s}]") for s in range(len(costs))]
    for town in range(towns):
        cp.add(sum(x for x, reached in zip(build, reaches) if town in reached) >= 1)
    cp.minimize(sum(cost * x for cost, x in zip(costs, build)))
    return cp, build


def sudoku(clues):
    from itertools import product
    from math import isqrt

    from ortools.sat.python.cp_model import CpModel

    cp = CpModel()
    n = len(clues)
    side = isqrt(n)
    x = {(r, c): cp.new_int_var(1, n, f"x[{r},{c}]") for r, c in product(range(n), repeat=2)}
    for r, c in x:
        if clues[r][c]:
            cp.add(x[r, c] == clues[r][c])

    for i in range(n):
        cp.add_all_different(x[r, c] for r, c in x if r == i)
        cp.add_all_different(x[r, c] for r, c in x if c == i)
        cp.add_all_different(x[r, c] for r, c in x if (r // side, c // side) == divmod(i, side))
    return cp, x


def roster(nurses, by_day, by_night):
    from ortools.sat.python.cp_model import CpModel

    off, day, night = 0, 1, 2
    cp = CpModel()
    dates = range(len(by_day))
    shift = [[cp.new_int_var(0, 2, f"shift[{n},{d}]") for d in dates] for n in range(nurses)]

    # State 0 is rested. States 1 to 3 count the shifts in a row if the last was by day, and states
    # 4 to 6 count them if the last was by night.
    transitions = [(state, off, 0) for state in range(7)]
    transitions += [(0, day, 1), (1, day, 2), (2, day, 3)]
    transitions += [(0, night, 4), (1, night, 5), (2, night, 6), (4, night, 5), (5, night, 6)]
    for row in shift:
        cp.add_automaton(row, 0, range(7), transitions)

    # The cover adds up Booleans, which are channelled to the shifts.
    for d in dates:
        days = [cp.new_bool_var(f"day[{n},{d}]") for n in range(nurses)]
        nights = [cp.new_bool_var(f"night[{n},{d}]") for n in range(nurses)]
        for n, row in enumerate(shift):
            cp.add(row[d] == day * days[n] + night * nights[n])
        cp.add(sum(days) == by_day[d])
        cp.add(sum(nights) == by_night[d])
    return cp, shift


def warehouses(rents, capacities, delivery):
    from ortools.sat.python.cp_model import CpModel

    cp = CpModel()
    sites, shops = range(len(rents)), range(len(delivery))
    rented = [cp.new_bool_var(f"rented[{w}]") for w in sites]
    serves = [[cp.new_bool_var(f"serves[{s},{w}]") for w in sites] for s in shops]
    for s in shops:
        cp.add_exactly_one(serves[s])
    for w in sites:
        cp.add(sum(serves[s][w] for s in shops) <= capacities[w] * rented[w])

    rent = sum(rents[w] * rented[w] for w in sites)
    transport = sum(delivery[s][w] * serves[s][w] for s in shops for w in sites)
    cp.minimize(rent + transport)
    return cp, serves


def jugs(first, second, wanted):
    from itertools import product

    import networkx as nx

    graph = nx.DiGraph()
    for a, b in product(range(first + 1), range(second + 1)):
        across, back = min(a, second - b), min(b, first - a)
        filled = [(first, b), (a, second)]
        emptied = [(0, b), (a, 0)]
        poured = [(a - across, b + across), (a + back, b - back)]
        for after in filled + emptied + poured:
            graph.add_edge((a, b), after)

    moves = nx.single_source_shortest_path_length(graph, (0, 0))
    return min((moves[state] for state in moves if wanted in state), default=None)


def salesman(distance):
    from itertools import permutations

    from ortools.sat.python.cp_model import CpModel

    cp = CpModel()
    roads = permutations(range(len(distance)), 2)
    go = {(i, j): cp.new_bool_var(f"go[{i},{j}]") for i, j in roads}
    cp.add_circuit([(i, j, go[i, j]) for i, j in go])
    cp.minimize(sum(distance[i][j] * go[i, j] for i, j in go))
    return cp, go


def job_shop(jobs):
    from collections import defaultdict

    from ortools.sat.python.cp_model import CpModel

    cp = CpModel()
    horizon = sum(length for job in jobs for _, length in job)  # One task at a time would do.
    makespan = cp.new_int_var(0, horizon, "makespan")
    starts, tasks_on = [], defaultdict(list)
    for j, job in enumerate(jobs):
        ready = 0
        for k, (machine, length) in enumerate(job):
            start = cp.new_int_var(0, horizon - length, f"start[{j},{k}]")
            task = cp.new_fixed_size_interval_var(start, length, f"task[{j},{k}]")
            starts.append(start)
            tasks_on[machine].append(task)
            cp.add(start >= ready)
            ready = start + length
        cp.add(makespan >= ready)

    for tasks in tasks_on.values():
        cp.add_no_overlap(tasks)
    cp.minimize(makespan)
    return cp, starts


def project(lengths, before, needs, capacities):
    from ortools.sat.python.cp_model import CpModel

    cp = CpModel()
    horizon = sum(lengths)  # One task at a time would do.
    makespan = cp.new_int_var(0, horizon, "makespan")
    start, tasks = [], []
    for t, length in enumerate(lengths):
        start.append(cp.new_int_var(0, horizon - length, f"start[{t}]"))
        tasks.append(cp.new_fixed_size_interval_var(start[t], length, f"task[{t}]"))
        cp.add(makespan >= start[t] + length)

    for a, b in before:
        cp.add(start[b] >= start[a] + lengths[a])
    for demands, capacity in zip(needs, capacities):
        cp.add_cumulative(tasks, demands, capacity)
    cp.minimize(makespan)
    return cp, start


def change_by_model(coins, amount):
    """The oracle for `change_by_table`."""
    from ortools.sat.python.cp_model import CpModel

    from meldpath import models

    cp = CpModel()
    use = [cp.new_int_var(0, amount // coin, f"use[{coin}]") for coin in coins]
    cp.add(sum(coin * x for coin, x in zip(coins, use)) == amount)
    cp.minimize(sum(use))
    solver = models.solve(cp)
    return round(solver.objective_value) if solver else None


def change_by_table(coins, amount):
    fewest = {0: 0}  # For each amount so far that can be paid.
    for total in range(1, amount + 1):
        ways = [fewest[total - coin] + 1 for coin in coins if total - coin in fewest]
        if ways:
            fewest[total] = min(ways)
    return fewest.get(amount)
