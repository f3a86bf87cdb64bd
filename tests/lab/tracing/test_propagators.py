"""Propagators alone, on more items than the random models have, against every combination."""

import random
from functools import partial
from itertools import combinations, permutations, product

import pytest

from meldpath.lab.parts import Arc, Circuit, Literal
from meldpath.lab.tracing.propagators import arithmetic, circuits, matching, scheduling, sums
from meldpath.lab.tracing.values import span, values_of
from tests.lab.programs import SEEDS


def settled(propagator, sets):
    """What is left when it has nothing more to remove; None if it fails."""
    items = list(map(values_of, sets))
    while (kept := propagator(items)) != items:
        if not all(kept):
            return None
        items = kept
    return list(map(set, items))


def check(propagator, holds, sets, is_exact=False):
    supports = [values for values in product(*sets) if holds(values)]
    supported = list(map(set, zip(*supports))) or None
    left = settled(propagator, sets)
    if is_exact:
        assert left == supported, sets
    elif supported:
        assert left, sets
        assert all(needed <= kept for needed, kept in zip(supported, left)), sets
    for values in [*supports[:3], [min(s) for s in sets], [max(s) for s in sets]]:
        assert bool(settled(propagator, [{v} for v in values])) == holds(values), values


def some(dice, pool, most):
    return set(dice.sample(pool, dice.randint(1, most)))


@pytest.fixture
def dices():
    return map(random.Random, range(40 * SEEDS))


def test_all_different_maximum_and_sums_leave_just_the_supports(dices):
    for dice in dices:
        sets = [some(dice, range(6), dice.choice([2, 3, 6])) for _ in range(5)]
        check(matching.all_different, lambda v: len(set(v)) == 5, sets, is_exact=True)
        check(arithmetic.maximum, lambda v: v[0] == max(v[1:]), sets, is_exact=True)
        totals = values_of([7, 12, 13])
        summing = partial(sums.sum_by_values, allowed=totals)
        check(summing, lambda v: sum(v) in (7, 12, 13), sets, is_exact=True)


def test_a_sum_loses_every_value_without_a_support_in_one_step():
    assert sums.sum_by_values([values_of([0, 3]), span(0, 4)], span(1, 1)) == [{0}, {1}]


def test_a_matching_may_have_to_move_a_thousand_owners():
    chain = [span(i, i + 1) for i in range(1_100)]
    assert not all(matching.all_different([*chain, span(0, 0), span(1_100, 1_100)]))


def touring(arcs, multiple=False):
    graph = Circuit(tuple(Arc(*arc, Literal(i)) for i, arc in enumerate(arcs)), multiple)
    return partial(circuits.circuit, graph=graph, choices=graph.choices())


def test_circuits_and_routes(dices):
    def cycles(taken, nodes):
        """Of the arcs out of these nodes; None unless each is left once and entered once."""
        for ends in zip(*taken, (-1, -1)):
            if any(ends.count(node) != 1 for node in nodes):
                return None
        after, found = {a: b for a, b in taken if a in nodes}, set()
        for node in nodes:
            seen = []
            while node in after and node not in seen:
                seen.append(node)
                node = after[node]
            if node in seen and len(seen) > 1:
                found.add(frozenset(seen))
        return found

    for dice in dices:
        arcs = [(0, 1), (1, 0), (2, 3), (3, 4), (4, 2), (1, 2), (4, 0)]
        arcs += dice.sample([*permutations(range(5), 2), *((i, i) for i in range(1, 5))], 4)
        sets = [dice.choice([{0}, {1}, *[{0, 1}] * 5]) for _ in arcs]

        def is_circuit(v, arcs=arcs):
            found = cycles([arc for arc, bit in zip(arcs, v) if bit], range(5))
            return found is not None and len(found) <= 1

        def are_routes(v, arcs=arcs):
            return cycles([arc for arc, bit in zip(arcs, v) if bit], range(1, 5)) == set()

        check(touring(arcs), is_circuit, sets)
        check(touring(arcs, multiple=True), are_routes, sets)


def test_a_path_may_not_close_into_a_subtour():
    arcs = list(permutations(range(5), 2))
    sets = [{1} if arc in [(0, 1), (1, 2)] else {0, 1} for arc in arcs]
    left = settled(touring(arcs), sets)
    assert [arc for arc, bits in zip(arcs, left) if arc[0] == 2 and 1 in bits] == [(2, 3), (2, 4)]


def test_machines_and_resources(dices):
    def task(dice):
        size = some(dice, range(4), dice.choice([1, 1, 2]))
        return [some(dice, range(6), 3), size, dice.choice([{1}, {1}, {1}, {0, 1}])]

    def are_apart(v):
        spans = [(s, s + size) for s, size, present in zip(v[::3], v[1::3], v[2::3]) if present]
        return all(a[1] <= b[0] or b[1] <= a[0] for a, b in combinations(spans, 2))

    def fit(v):
        tasks = list(zip(v[::4], v[1::4], v[2::4], v[3::4]))
        loads = (sum(on * d for s, n, on, d in tasks if s <= t < s + n) for t in range(6))
        return max(loads) <= v[-1]

    for dice in dices:
        check(scheduling.no_overlap, are_apart, [s for _ in range(4) for s in task(dice)])
        loads = [s for _ in range(3) for s in (*task(dice), some(dice, range(4), 2))]
        check(scheduling.cumulative, fit, [*loads, some(dice, range(1, 5), 2)])


def test_the_timetable_keeps_a_task_off_the_compulsory_part_of_another():
    long, short = [{1, 2}, {4}, {1}, {2}], [set(range(8)), {2}, {1}, {2}]  # Long runs from 2 to 5.
    assert settled(scheduling.cumulative, [*long, *short, {3}])[4] == {0, 5, 6, 7}
    assert settled(scheduling.no_overlap, [*long[:3], *short[:3]])[3] == {0, 5, 6, 7}
    assert settled(scheduling.no_overlap, [*long[:3], {2, 3}, {2}, {0, 1}])[5] == {0}
    assert settled(scheduling.no_overlap, [set(range(7)), {2}, {1}] * 5) is None
