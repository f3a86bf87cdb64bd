"""Worked solutions to the exercises of `methods`, in the manner of `worked`."""

# mypy: allow-untyped-defs, allow-untyped-calls, no-check-untyped-defs
# ruff: noqa: ANN001, ANN201, ANN202


def knapsack_bound(weights, values, capacity):
    densest_first = sorted(zip(weights, values), key=lambda item: item[1] / item[0], reverse=True)
    total, room = 0, capacity
    for weight, value in densest_first:
        if weight > room:
            return total + value * room // weight  # A piece of this item fills the knapsack.
        total += value
        room -= weight
    return total


def dominance(weights, values, capacity):
    from itertools import permutations

    from ortools.sat.python.cp_model import CpModel

    cp = CpModel()
    take = [cp.new_bool_var(f"take[{i}]") for i in range(len(weights))]
    cp.add(sum(weight * x for weight, x in zip(weights, take)) <= capacity)
    for i, j in permutations(range(len(weights)), 2):
        no_worse = weights[i] <= weights[j] and values[i] >= values[j]
        twins = weights[i] == weights[j] and values[i] == values[j]
        if no_worse and (not twins or i < j):
            cp.add_implication(take[j], take[i])
    return cp, take


def bin_packing(sizes, capacity):
    from itertools import pairwise

    from ortools.sat.python.cp_model import CpModel

    cp = CpModel()
    bins = range(len(sizes))  # At worst, each item has a bin to itself.
    used = [cp.new_bool_var(f"used[{b}]") for b in bins]
    put = [[cp.new_bool_var(f"put[{i},{b}]") for b in bins] for i, _ in enumerate(sizes)]
    for places in put:
        cp.add_exactly_one(places)
    for b in bins:
        cp.add(sum(size * places[b] for size, places in zip(sizes, put)) <= capacity * used[b])

    for earlier, later in pairwise(used):  # Symmetry: the first bins are the ones in use.
        cp.add_implication(later, earlier)
    cp.add(capacity * sum(used) >= sum(sizes))  # Redundant: together they hold everything.
    cp.minimize(sum(used))
    return cp


def order_encoding(top, gap):
    from ortools.sat.python.cp_model import CpModel

    cp = CpModel()
    x = {v: cp.new_bool_var(f"x>={v}") for v in range(1, top + 1)}
    y = {v: cp.new_bool_var(f"y>={v}") for v in range(1, top + 1)}

    def at_least(number, v):
        return number.get(v, v <= 0)  # Beyond the ends, it is always true or always false.

    for number in (x, y):
        for v in number:
            cp.add_bool_or(~number[v], at_least(number, v - 1))
    cp.add_bool_or([at_least(y, gap)])  # Since x >= 0 is always true.
    for v in x:
        cp.add_bool_or(~x[v], at_least(y, v + gap))
    return cp, [*x.values(), *y.values()]


def refutation(count, clauses, claim):
    from ortools.sat.python.cp_model import CpModel

    cp = CpModel()
    literal = {}
    for v in range(1, count + 1):
        literal[v] = cp.new_bool_var(f"b[{v}]")
        literal[-v] = ~literal[v]
    for clause in clauses:
        cp.add_bool_or(literal[k] for k in clause)
    cp.add_bool_and(literal[-k] for k in claim)  # A clause is false if all its literals are.
    return cp


def neighbourhood(weights, values, capacity, packed, changes):
    from ortools.sat.python.cp_model import CpModel

    cp = CpModel()
    take = [cp.new_bool_var(f"take[{i}]") for i in range(len(weights))]
    cp.add(sum(weight * x for weight, x in zip(weights, take)) <= capacity)
    changed = [1 - x if was_packed else x for x, was_packed in zip(take, packed)]
    cp.add(sum(changed) <= changes)
    for x, was_packed in zip(take, packed):
        cp.add_hint(x, was_packed)
    cp.maximize(sum(value * x for value, x in zip(values, take)))
    return cp


def matching(domains):
    owner = {}  # From a value to the item that has it.

    def place(item, asked):
        for value in domains[item]:
            if value not in asked:
                asked.add(value)
                if value not in owner or place(owner[value], asked):
                    owner[value] = item
                    return True
        return False

    return sum(place(item, set()) for item in range(len(domains)))


def all_different(domains):
    def can_match(domains):
        owner = {}

        def place(item, asked):
            for value in domains[item]:
                if value not in asked:
                    asked.add(value)
                    if value not in owner or place(owner[value], asked):
                        owner[value] = item
                        return True
            return False

        return all(place(item, set()) for item in range(len(domains)))

    return [
        {value for value in domain if can_match([*domains[:i], {value}, *domains[i + 1 :]])}
        for i, domain in enumerate(domains)
    ]


def timetable(starts, sizes, demands, capacity):
    from collections import Counter

    compulsory = [range(max(each), min(each) + size) for each, size in zip(starts, sizes)]
    load = Counter()
    for times, demand in zip(compulsory, demands):
        for time in times:
            load[time] += demand

    def fits(i, start):
        for time in range(start, start + sizes[i]):
            own = demands[i] if time in compulsory[i] else 0  # It must not count against itself.
            if load[time] - own + demands[i] > capacity:
                return False
        return True

    return [{start for start in each if fits(i, start)} for i, each in enumerate(starts)]


def score_table(least, most):
    from ortools.sat.python.cp_model import CpModel

    cp = CpModel()
    han = cp.new_int_var(1, 4, "han")
    fu = 10 * cp.new_int_var(3, 11, "tens")
    doubled = cp.new_int_var(0, 110 * 2**6, "doubled")
    han_is = {h: cp.new_bool_var(f"han_is[{h}]") for h in range(1, 5)}
    cp.add_exactly_one(han_is.values())
    for h, chosen in han_is.items():
        cp.add(han == h).only_enforce_if(chosen)
        cp.add(doubled == fu * 2 ** (h + 2)).only_enforce_if(chosen)

    basic = cp.new_int_var(0, 2000, "basic")
    cp.add_min_equality(basic, [doubled, 2000])
    points = 100 * cp.new_int_var(0, 80, "hundreds")
    cp.add_linear_constraint(points - 4 * basic, 0, 99)
    cp.add_linear_constraint(points, least, most)
    return cp, [han, fu, points]


def five_families(hand, tile):
    from meldpath.mahjong import TILES
    from meldpath.models import ScoreModel
    from meldpath.models.scoring.yaku import SUITS, Yaku

    families = [*SUITS, TILES[27:31], TILES[31:34]]  # The suits, the winds and the dragons.

    def has_all_five(hand):
        return hand.all_of(sum(hand.copies[t] for t in family) >= 1 for family in families)

    class House(ScoreModel):
        definitions = ScoreModel.definitions | {"five": Yaku(has_all_five, han=2, open_han=1)}

    return House(hand, tile).cp


def count_packings(weights, capacity):
    from collections import Counter

    ways = Counter({0: 1})  # From a weight to the number of packings so far that have it.
    for weight in weights:
        taken = {so_far + weight: n for so_far, n in ways.items() if so_far + weight <= capacity}
        ways.update(taken)  # A Counter adds these to the packings that leave the item.
    return sum(ways.values())


def two_steps(first, second, wall, draws):
    from fractions import Fraction
    from functools import cache

    @cache
    def chance(is_ready, seconds_left, made):
        if made == draws:
            return Fraction(0)
        unseen = wall - made
        if is_ready:
            edges = [(seconds_left, "won"), (unseen - seconds_left, (True, seconds_left))]
        else:
            edges = [
                (first, (True, seconds_left)),
                (seconds_left, (False, seconds_left - 1)),  # It came too soon, and is lost.
                (unseen - first - seconds_left, (False, seconds_left)),
            ]
        return sum(
            Fraction(copies, unseen) * (1 if after == "won" else chance(*after, made + 1))
            for copies, after in edges
            if copies
        )

    return chance(False, second, 0)


def roll_again(faces, rolls):
    from fractions import Fraction

    value = Fraction(sum(faces), len(faces))  # The last roll must be kept.
    for _ in range(rolls - 1):
        value = Fraction(sum(max(face, value) for face in faces), len(faces))
    return value
