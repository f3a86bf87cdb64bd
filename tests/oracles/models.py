"""Small random models, each constraint with its meaning written out as a test on the values."""

import math
import random
from dataclasses import dataclass, field
from itertools import combinations, product

from ortools.sat.python.cp_model import CpModel, Domain

BOOLEAN = ["bool_or", "bool_and", "bool_xor", "at_most_one", "exactly_one"]
LINEAR = ["linear", *BOOLEAN]
TRACED = [*LINEAR, "all_diff", "table", "element"]
ARITHMETIC = ["lin_max", "int_prod", "int_div", "int_mod"]
SCHEDULING = ["no_overlap", "no_overlap_2d", "cumulative"]
KINDS = [*TRACED, *ARITHMETIC, *SCHEDULING]
KINDS += ["automaton", "inverse", "circuit", "routes", "reservoir", "interval"]


@dataclass
class Sample:
    """`tests[i]` says whether constraint i holds of a tuple of values for `variables`."""

    cp: CpModel
    variables: list
    domains: list
    tests: dict = field(default_factory=dict)
    left_out: set = field(default_factory=set)  # While `solutions` runs.

    def solutions(self, constraints=None, domains=None):
        """Of all the constraints, or of these. An interval that is left out is an absent task."""
        tests = [self.tests[i] for i in (self.tests if constraints is None else constraints)]
        self.left_out = set() if constraints is None else set(self.tests) - set(constraints)
        everything = product(*(domains or self.domains))
        found = [values for values in everything if all(test(values) for test in tests)]
        self.left_out = set()
        return found


def sample(seed, kinds, count=1, conditions=0.3, odd=False):
    """Three integers `x0` to `x2`, three Booleans `b3` to `b5`, and `count` of these kinds.

    `conditions` is the share of them under `only_enforce_if`. For `odd`, see OddMaker.
    """
    maker = (OddMaker if odd else Maker)(random.Random(seed), conditions)
    while True:
        maker.start()
        for _ in range(count):
            maker.add(maker.random.choice(kinds))
        if not maker.cp.validate():
            return maker.sample


def truncated(a, b):
    return int(a / b)


class Maker:
    """Each method adds one constraint, and returns it with its test."""

    def __init__(self, random, conditions):
        self.random, self.conditions = random, conditions

    def start(self):
        self.cp = CpModel()
        domains = [sorted(self.random.sample(range(-1, 4), self.number(2, 4))) for _ in range(3)]
        self.x = [
            self.cp.new_int_var_from_domain(Domain.from_values(values), f"x{i}")
            for i, values in enumerate(domains)
        ]
        self.x += [self.cp.new_bool_var(f"b{i}") for i in (3, 4, 5)]
        self.sample = Sample(self.cp, self.x, domains + [[0, 1]] * 3)

    def add(self, kind):
        constraint, test = getattr(self, kind)()
        if kind == "interval":
            return
        conditions = []
        if self.random.random() < self.conditions:
            conditions, values = self.several(self.literal, 1, 2)
            constraint.only_enforce_if(conditions)
        self.sample.tests[constraint.index] = (
            (lambda v: not all(values(v)) or test(v)) if conditions else test
        )

    def number(self, low, high):
        return self.random.randint(low, high)

    def literal(self):
        i = self.number(3, 5)
        return (
            (self.x[i], lambda v: v[i]) if self.number(0, 1) else (~self.x[i], lambda v: 1 - v[i])
        )

    def affine(self):
        i, a, b = self.number(0, 3), self.random.choice([1, 1, 1, -1, 2]), self.number(0, 3) // 2
        return a * self.x[i] + b, lambda v: a * v[i] + b

    def amount(self):
        """Never negative."""
        i, b = self.number(0, 3), self.number(0, 2)
        return (b, lambda v: b) if self.number(0, 1) else (self.x[i] + 1, lambda v: v[i] + 1)

    def several(self, make, fewest, most):
        things, values = zip(*[make() for _ in range(self.number(fewest, most))])
        return list(things), lambda v: [value(v) for value in values]

    def linear(self):
        factors = {i: self.number(-3, 3) for i in self.random.sample(range(6), self.number(1, 3))}
        total = sum(factor * self.x[i] for i, factor in factors.items()) + 0 * self.x[0]
        n = self.number(-2, 4)
        allowed = self.random.choice(
            [
                Domain(n, n),
                Domain(n, n).complement(),
                Domain(n, n + 2),
                Domain(n, n + 2).complement(),
                Domain(n, 2**63 - 1),
                Domain(-(2**63), n),
                Domain.from_values([n - 3, n, n + 2]),
            ]
        )
        constraint = self.cp.add_linear_expression_in_domain(total, allowed)
        return constraint, lambda v: allowed.contains(sum(a * v[i] for i, a in factors.items()))

    def boolean(self, add, holds):
        literals, values = self.several(self.literal, 1, 3)
        return add(literals), lambda v: holds(values(v))

    def bool_or(self):
        return self.boolean(self.cp.add_bool_or, any)

    def bool_and(self):
        return self.boolean(self.cp.add_bool_and, all)

    def bool_xor(self):
        return self.boolean(self.cp.add_bool_xor, lambda bits: sum(bits) % 2 == 1)

    def at_most_one(self):
        return self.boolean(self.cp.add_at_most_one, lambda bits: sum(bits) <= 1)

    def exactly_one(self):
        return self.boolean(self.cp.add_exactly_one, lambda bits: sum(bits) == 1)

    def all_diff(self):
        items, values = self.several(self.affine, 2, 4)
        return self.cp.add_all_different(items), lambda v: len(set(values(v))) == len(items)

    def table(self):
        items, values = self.several(self.affine, 1, 3)
        rows = [[self.number(0, 2) for _ in items] for _ in range(self.number(0, 8))]
        if self.number(0, 1):
            return self.cp.add_forbidden_assignments(items, rows), lambda v: values(v) not in rows
        return self.cp.add_allowed_assignments(items, rows), lambda v: values(v) in rows

    def element(self):
        (index, i), (target, t) = self.affine(), self.affine()
        items, values = self.several(self.amount, 1, 4)
        constraint = self.cp.add_element(index, items, target)
        return constraint, lambda v: 0 <= i(v) < len(items) and values(v)[i(v)] == t(v)

    def function(self, add, function, fewest, most):
        (target, t), (items, values) = self.affine(), self.several(self.affine, fewest, most)
        return add(target, items), lambda v: t(v) == function(values(v))

    def lin_max(self):
        if self.number(0, 1):
            return self.function(self.cp.add_min_equality, min, 1, 3)
        return self.function(self.cp.add_max_equality, max, 1, 3)

    def int_prod(self):
        return self.function(self.cp.add_multiplication_equality, math.prod, 2, 3)

    def int_div(self):
        (target, t), (top, a), i = self.affine(), self.affine(), self.number(0, 3)
        sign = self.random.choice([1, -1])
        constraint = self.cp.add_division_equality(target, top, sign * (self.x[i] + 2))
        return constraint, lambda v: t(v) == truncated(a(v), sign * (v[i] + 2))

    def int_mod(self):
        (target, t), (top, a), i = self.affine(), self.affine(), self.number(0, 3)
        constraint = self.cp.add_modulo_equality(target, top, self.x[i] + 2)
        return constraint, lambda v: t(v) == math.fmod(a(v), v[i] + 2)

    def automaton(self):
        word, values = self.several(self.affine, 1, 3)
        pairs = self.random.sample(list(product((0, 2, 5), range(-1, 3))), 9)
        following = {pair: self.random.choice((0, 2, 5)) for pair in pairs}
        start, *accepting = self.random.choices((0, 2, 5), k=3)

        def test(v):
            state = start
            for letter in values(v):
                state = following.get((state, letter))
            return state in accepting

        triples = [(*pair, state) for pair, state in following.items()]
        return self.cp.add_automaton(word, start, accepting, triples), test

    def inverse(self):
        places = self.random.sample(range(6), 4)
        f, g = places[:2], places[2:]

        def test(v):
            if not all(v[i] in (0, 1) for i in places):
                return False
            return all((v[f[i]] == j) == (v[g[j]] == i) for i in (0, 1) for j in (0, 1))

        return self.cp.add_inverse([self.x[i] for i in f], [self.x[i] for i in g]), test

    def arcs(self, pairs):
        literals, values = self.several(self.literal, len(pairs), len(pairs))
        arcs = [(*pair, literal) for pair, literal in zip(pairs, literals)]
        return arcs, lambda v: [pair for pair, bit in zip(pairs, values(v)) if bit]

    def circuit(self):
        spare = [(0, 2), (2, 1), (1, 0), (0, 0), (1, 1), (2, 2)]
        arcs, taken = self.arcs([(0, 1), (1, 2), (2, 0), *self.random.sample(spare, 2)])

        def test(v):  # On three nodes, no permutation has two proper cycles.
            tails, heads = [a for a, _ in taken(v)], [b for _, b in taken(v)]
            return sorted(tails) == sorted(heads) == [0, 1, 2]

        return self.cp.add_circuit(arcs), test

    def routes(self):
        arcs, taken = self.arcs([(0, 1), (1, 0), (0, 2), (2, 0), (1, 2)])
        tours = [{(0, 1), (1, 0), (0, 2), (2, 0)}, {(0, 1), (1, 2), (2, 0)}]
        return self.cp.add_multiple_circuit(arcs), lambda v: set(taken(v)) in tours

    def reservoir(self):
        (times, when), (active, on) = (self.several(f, 3, 3) for f in (self.affine, self.literal))
        changes = [self.random.choice([-2, -1, 1, 2]) for _ in times]
        least, most = self.number(-1, 0), self.number(0, 2)

        def test(v):
            events = list(zip(when(v), changes, on(v)))
            levels = [sum(c for t, c, bit in events if bit and t <= now) for now in when(v)]
            return all(least <= level <= most for level in levels)

        add = self.cp.add_reservoir_constraint_with_active
        return add(times, changes, active, least, most), test

    def task(self, start, size, end, holds=lambda v: True):
        present, is_present = self.literal() if self.number(0, 3) == 0 else (None, lambda v: True)
        if present is None:
            interval = self.cp.new_interval_var(start, size, end, "")
        else:
            interval = self.cp.new_optional_interval_var(start, size, end, present, "")
        self.sample.tests[interval.index] = lambda v: not is_present(v) or holds(v)
        made, index = self.sample, interval.index
        return interval, lambda v: index not in made.left_out and is_present(v)

    def interval(self):
        (start, s), (size, d), (end, e) = self.affine(), self.amount(), self.affine()
        return self.task(start, size, end, lambda v: s(v) + d(v) == e(v))

    def span(self):
        """A task of fixed size, and its start and end, or None when it is absent."""
        (start, s), size = self.affine(), self.number(0, 5) // 2 or self.number(0, 1)
        interval, is_present = self.task(start, size, start + size)
        return interval, lambda v: (s(v), s(v) + size) if is_present(v) else None

    def no_overlap(self):
        tasks, spans = self.several(self.span, 2, 3)
        pairs = lambda v: combinations(filter(None, spans(v)), 2)  # noqa: E731
        return self.cp.add_no_overlap(tasks), lambda v: all(apart(*pair) for pair in pairs(v))

    def no_overlap_2d(self):
        (across, xs), (down, ys) = self.several(self.span, 2, 2), self.several(self.span, 2, 2)
        constraint = self.cp.add_no_overlap_2d(across, down)
        return constraint, lambda v: None in xs(v) + ys(v) or apart(*xs(v)) or apart(*ys(v))

    def cumulative(self):
        (tasks, spans), (demands, needs) = (self.several(f, 3, 3) for f in (self.span, self.amount))
        capacity, most = self.amount()

        def load(v, now):
            return sum(need for s, need in zip(spans(v), needs(v)) if s and s[0] <= now < s[1])

        constraint = self.cp.add_cumulative(tasks, demands, capacity)
        return constraint, lambda v: all(load(v, s[0]) <= most(v) for s in spans(v) if s)


class OddMaker(Maker):
    """Also the rarer forms: constants for variables, sums for arguments, divisors of either sign,
    tasks of variable size, a reservoir's variable changes, and larger graphs and packings.
    """

    def literal(self):
        if self.number(0, 7):
            return super().literal()
        bit = bool(self.number(0, 2))
        return bit, lambda v: int(bit)

    def affine(self):
        i, a, b = self.number(0, 5), self.random.choice([1, 1, 1, -1, 2, -2, 0]), self.number(-1, 1)
        return a * self.x[i] + b, lambda v: a * v[i] + b

    def sum(self):
        terms, values = self.several(self.affine, 1, 2)
        return sum(terms), lambda v: sum(values(v))

    def operand(self):
        return self.affine() if self.number(0, 3) else self.sum()

    def all_diff(self):
        items, values = self.several(self.operand, 1, 4)
        return self.cp.add_all_different(items), lambda v: len(set(values(v))) == len(items)

    def element(self):
        (index, i), (target, t) = self.operand(), self.operand()
        items, values = self.several(self.operand, 1, 4)
        constraint = self.cp.add_element(index, items, target)
        return constraint, lambda v: 0 <= i(v) < len(items) and values(v)[i(v)] == t(v)

    def lin_max(self):
        (target, t), (items, values) = self.sum(), self.several(self.sum, 1, 3)
        add, function = self.random.choice(
            [(self.cp.add_min_equality, min), (self.cp.add_max_equality, max)]
        )
        return add(target, items), lambda v: t(v) == function(values(v))

    def int_prod(self):
        (target, t), (items, values) = self.operand(), self.several(self.operand, 1, 4)
        constraint = self.cp.add_multiplication_equality(target, items)
        return constraint, lambda v: t(v) == math.prod(values(v))

    def int_div(self):
        (target, t), (top, a), (divisor, d) = self.operand(), self.operand(), self.operand()
        constraint = self.cp.add_division_equality(target, top, divisor)
        return constraint, lambda v: d(v) != 0 and t(v) == truncated(a(v), d(v))

    def int_mod(self):
        (target, t), (top, a), (divisor, d) = self.operand(), self.operand(), self.operand()
        constraint = self.cp.add_modulo_equality(target, top, divisor + 3)
        return constraint, lambda v: t(v) == math.fmod(a(v), d(v) + 3)

    def graph(self, loops):
        """A tour of three or four nodes, and some other arcs."""
        nodes = list(range(self.number(3, 4)))
        others = [(a, b) for a in nodes for b in nodes if a != b or a in loops]
        tour = list(zip(nodes, [*nodes[1:], 0]))
        pairs = sorted({*tour, *self.random.sample(others, self.number(1, 4))})
        literals, values = zip(*[self.literal() for _ in pairs])
        if self.number(0, 1):  # Or else hardly any would have a solution.
            on, is_on = self.literal()
            off = not on if isinstance(on, bool) else ~on
            chosen = [
                (on, is_on) if pair in tour else (off, lambda v: 1 - is_on(v)) for pair in pairs
            ]
            kept = [self.number(0, 4) == 0 for _ in pairs]
            literals, values = zip(
                *[old if k else new for old, new, k in zip(zip(literals, values), chosen, kept)]
            )
        arcs = [(*pair, literal) for pair, literal in zip(pairs, literals)]
        return nodes, arcs, lambda v: [pair for pair, value in zip(pairs, values) if value(v)]

    def circuit(self):
        nodes, arcs, taken = self.graph(loops=range(4))

        def test(v):
            tails, heads = [a for a, _ in taken(v)], [b for _, b in taken(v)]
            moves = [(a, b) for a, b in taken(v) if a != b]
            is_one_tour = not moves or len(reached(moves[0][0], moves)) == len(moves)
            return sorted(tails) == sorted(heads) == nodes and is_one_tour

        return self.cp.add_circuit(arcs), test

    def routes(self):
        nodes, arcs, taken = self.graph(loops=[])

        def test(v):
            tails, heads = [a for a, _ in taken(v) if a], [b for _, b in taken(v) if b]
            return sorted(tails) == sorted(heads) == nodes[1:] == sorted(reached(0, taken(v)))[1:]

        return self.cp.add_multiple_circuit(arcs), test

    def reservoir(self):
        n = self.number(1, 4)
        (times, when), (active, on) = (self.several(f, n, n) for f in (self.affine, self.literal))
        changes, by = self.several(self.random.choice([self.affine, self.constant]), n, n)
        least, most = self.number(-2, 0), self.number(0, 2)

        def test(v):
            events = list(zip(when(v), by(v), on(v)))
            levels = [sum(c for t, c, bit in events if bit and t <= now) for now in when(v)]
            return all(least <= level <= most for level in levels)

        add = self.cp.add_reservoir_constraint_with_active
        return add(times, changes, active, least, most), test

    def constant(self):
        n = self.number(-2, 2)
        return n, lambda v: n

    def span(self):
        if self.number(0, 2):
            return super().span()
        i, b = self.number(0, 5), self.number(-1, 1)
        size = self.x[i] + 1 if i < 3 else self.x[i]
        shift = 1 if i < 3 else 0
        if self.number(0, 1):
            (start, s), (end, e) = self.affine(), self.affine()
        else:
            (start, s), (end, e) = (b, lambda v: b), (size + b, lambda v: v[i] + shift + b)
        interval, is_present = self.task(start, size, end, lambda v: s(v) + v[i] + shift == e(v))
        return interval, lambda v: (s(v), e(v)) if is_present(v) else None

    def no_overlap_2d(self):
        n = self.number(2, 3)
        (across, xs), (down, ys) = self.several(self.span, n, n), self.several(self.span, n, n)

        def test(v):
            boxes = [box for box in zip(xs(v), ys(v)) if None not in box]
            return all(apart(a[0], b[0]) or apart(a[1], b[1]) for a, b in combinations(boxes, 2))

        return self.cp.add_no_overlap_2d(across, down), test


def reached(start, arcs):
    found = {start}
    for _ in arcs:
        found |= {head for tail, head in arcs if tail in found}
    return found


def apart(a, b):
    return a[1] <= b[0] or b[1] <= a[0]
