import random
from itertools import combinations, pairwise, permutations

import pytest
from ortools.sat.python.cp_model import CpModel

from meldpath import InputError, SolveTimeout
from meldpath.core.arguments import Deadline
from meldpath.lab.difference import difference, one_way, samples
from meldpath.lab.difference.breaking import Breaker
from meldpath.lab.difference.near_misses import near_misses
from meldpath.lab.difference.proof import Proof
from meldpath.lab.difference.side import Inquiry, Side
from meldpath.lab.read import read
from meldpath.models import solutions
from tests.lab.programs import IS_SWEEP, SEEDS, module
from tests.oracles.models import KINDS, sample


@pytest.mark.parametrize("kind", KINDS)
def test_a_constraint_can_be_broken_just_where_brute_force_says_that_it_fails(kind):
    for seed in range(2 * SEEDS):
        made = sample(seed, [kind], odd=seed % 2)
        model, cp = read(made.cp), made.cp.clone()
        cp.proto.constraints.clear()
        own = [cp.get_int_var_from_proto_index(i) for i in range(len(model.variables))]
        breaker = Breaker(cp)
        breaker.require(*(x for each in model.constraints for x in breaker.failures(each)))
        assert solutions(cp, own[:6]) == sorted(set(made.solutions([])) - set(made.solutions()))


def two_samples(seed, compared):
    """The second is the first with one more constraint, or the same, or another model."""
    made = [sample(seed, KINDS, count=2, odd=seed % 2)]
    made.append(sample(seed + 1000 * (seed % 5 == 0), KINDS, 2 + (seed % 3 > 0), odd=seed % 2))
    random.Random(seed).shuffle(made)
    allowed = [{tuple(v[i] for i in compared) for v in each.solutions()} for each in made]
    return made, [(each.cp, [each.variables[i] for i in compared]) for each in made], allowed


@pytest.mark.parametrize("compared", [range(6), range(3), (0, 4, 5)])
def test_random_models_differ_just_when_brute_force_says_so(compared):
    outcomes = set()
    for seed in range(8 * SEEDS):
        made, pairs, allowed = two_samples(seed, compared)
        found = difference(*pairs)
        assert found.proved
        assert (found.values is None) == (allowed[0] == allowed[1])
        outcomes.add(found.allowed_by)
        if found.values:
            other = 1 - found.allowed_by
            assert found.values in allowed[found.allowed_by] - allowed[other]

            def allows(constraints, model=made[other], values=found.values):
                return values in {
                    tuple(v[i] for i in compared) for v in model.solutions(constraints)
                }

            blamed = set(found.conflict.constraints)
            assert not allows(blamed)
            assert all(allows(blamed - {spared}) for spared in blamed)
    assert outcomes == {None, 0, 1}


def test_the_proof_and_the_near_misses_are_right_by_themselves():
    for seed in range(8 * SEEDS):
        _, pairs, (ours, theirs) = two_samples(seed, range(3))
        sides = [Side(pair, Deadline()) for pair in pairs]
        inquiry = Inquiry(*sides)
        found = Proof(inquiry).search(100, 100)
        assert found in ours - theirs if ours - theirs else inquiry.is_proved
        assert set(near_misses(*sides, 10, 10)) <= ours


def queens(n, form, missing=None):
    """`missing` is a pair of rows whose queens may share a diagonal."""
    cp = CpModel()
    q = [cp.new_int_var(0, n - 1, f"q{i}") for i in range(n)]
    if form == "global":
        for slope in (0, 1, -1):
            cp.add_all_different(q[i] + slope * i for i in range(n))
    elif form == "pairs":
        for i, j in combinations(range(n), 2):
            cp.add(q[i] != q[j])
            cp.add(q[i] + i != q[j] + j)
            if (i, j) != missing:
                cp.add(q[i] - i != q[j] - j).with_name(f"{i} and {j}")
    else:
        on = {(r, c): cp.new_bool_var("") for r in range(n) for c in range(n)}
        for r in range(n):
            cp.add_exactly_one(on[r, c] for c in range(n))
            cp.add(q[r] == sum(c * on[r, c] for c in range(n)))
        for slope in (0, 1, -1):
            for line in range(-n, 2 * n):
                cp.add_at_most_one(on[r, c] for r, c in on if c + slope * r == line)
    return cp, q


@pytest.mark.parametrize("form", ["global", "pairs", "squares"])
def test_one_missing_pair_among_16_queens_is_found(form):
    found = difference(queens(16, form), queens(16, "pairs", missing=(0, 15)))
    assert (found.allowed_by, found.values[0], found.values[15]) == (1, 0, 15)
    assert len(found.conflict.constraints) == (5 if form == "squares" else 1)


def test_equal_models_without_helpers_are_proved_equal():
    found = difference(queens(24, "global"), queens(24, "pairs"))
    assert (found.values, found.allowed_by, found.conflict, found.proved) == (None,) * 3 + (True,)
    assert "are equal" in repr(found)


def job_shop(form, without=None, banned=None, horizon=60):
    chance, cp = random.Random(5), CpModel()
    tasks = {(j, m): chance.randint(1, 9) for j in range(5) for m in chance.sample(range(5), 5)}
    start = {task: cp.new_int_var(0, 60, f"start{task}") for task in tasks}
    end = {task: start[task] + length for task, length in tasks.items()}
    makespan = cp.new_int_var(0, horizon, "makespan")
    if form == "intervals":
        end = {task: cp.new_int_var(0, 99, "") for task in tasks}
        spans = {t: cp.new_interval_var(start[t], tasks[t], end[t], "") for t in tasks}
        for machine in range(5):
            cp.add_no_overlap(spans[job, machine] for job in range(5))
        cp.add_max_equality(makespan, end.values())
    else:
        for a, b in combinations(tasks, 2):
            if a[1] == b[1] and (a, b) != without:
                first = cp.new_bool_var("")
                if form == "orders":
                    cp.add(end[a] <= start[b]).only_enforce_if(first)
                    cp.add(end[b] <= start[a]).only_enforce_if(~first)
                else:
                    cp.add(end[a] <= start[b] + 99 * (1 - first))
                    cp.add(end[b] <= start[a] + 99 * first)
        for task in tasks:
            cp.add(end[task] <= makespan)
    for a, b in pairwise(tasks):
        if a[0] == b[0]:
            cp.add(end[a] <= start[b])
    if banned:
        cp.add(start[banned[0]] != banned[1]).with_name("banned")
    cp.minimize(makespan)
    return cp, dict(sorted(start.items()))


@pytest.mark.parametrize("form", ["orders", "big M"])
def test_job_shops_with_other_helpers_are_proved_equal_and_a_slip_is_found(form):
    right = job_shop("intervals")
    same = difference(right, job_shop(form))
    assert (same.values, same.proved) == (None, True)
    loose = difference(right, job_shop(form, without=((1, 3), (4, 3))))
    assert loose.allowed_by == 1
    assert any("NoOverlap" in line for line in loose.conflict.lines())
    tight = difference(right, job_shop(form, banned=((2, 2), 27)))
    assert (tight.allowed_by, tight.values[12]) == (0, 27)
    assert tight.conflict.lines()[0].startswith("banned")
    assert difference(job_shop(form), job_shop("intervals", horizon=59)).allowed_by == 0


def tour(n, form):
    cp = CpModel()
    arc = {pair: cp.new_bool_var(f"arc{pair}") for pair in permutations(range(n), 2)}
    if form == "circuit":
        cp.add_circuit([(*pair, taken) for pair, taken in arc.items()])
        return cp, arc
    for node in range(n):
        cp.add_exactly_one(arc[a, b] for a, b in arc if a == node)
        cp.add_exactly_one(arc[a, b] for a, b in arc if b == node)
    if form == "ranks":
        rank = [cp.new_int_var(0, n - 1, "") for _ in range(n)]
        for (a, b), taken in arc.items():
            if b:
                cp.add(rank[a] - rank[b] + n * taken <= n - 1)
    return cp, arc


def test_it_says_equal_only_when_that_is_proved():
    assert difference(tour(4, "circuit"), tour(4, "ranks")).proved
    sampled = one_way(tour(7, "circuit"), tour(7, "ranks"))
    assert (sampled.values, sampled.proved) == (None, False)
    assert "not proved" in repr(sampled)


def test_a_rare_ban_is_found_among_the_false_alarms_of_ranks():
    path = [(0, 3), (3, 5), (5, 1), (1, 7), (7, 2)]
    cp, arc = tour(9, "ranks")
    cp.add_bool_or([~arc[step] for step in path])
    taken = dict(zip(arc, one_way(tour(9, "circuit"), (cp, arc)).values))
    assert all(taken[step] for step in path)


@pytest.mark.skipif(not IS_SWEEP, reason="it takes some seconds")
def test_one_more_accepting_state_is_found_in_a_long_word():
    def remainders_below(most):
        cp = CpModel()
        digits = [cp.new_int_var(0, 9, "") for _ in range(40)]
        steps = [(q, digit, (10 * q + digit) % 53) for q in range(53) for digit in range(10)]
        cp.add_automaton(digits, 0, range(most), steps)
        return cp, digits

    found = difference(remainders_below(52), remainders_below(53), time_limit=300)
    assert int("".join(map(str, found.values))) % 53 == 52


def test_one_way_overlooks_the_other():
    assert one_way(tour(7, "circuit"), tour(7, "degrees")).values is None
    assert one_way(tour(7, "degrees"), tour(7, "circuit")).allowed_by == 0


def test_a_domain_and_an_assumption_count():
    def pair(most, assumed=False):
        cp = CpModel()
        x, on = cp.new_int_var(0, most, "x"), cp.new_bool_var("on")
        cp.add(x != 5).only_enforce_if(on)
        cp.add_assumptions([on] * assumed)
        return cp, {"x": 2 * x + 1, "constant": 7}

    found = difference(pair(10**6), pair(10**6 + 1))
    assert (found.values, found.conflict.constraints) == ((2 * 10**6 + 3, 7), ())
    assert "domains of the variables forbid" in repr(found)
    assert difference(pair(9), pair(9, assumed=True)).values == (11, 7)


def test_a_cpmpy_model_is_compared_and_blamed_as_it_was_written():
    cpmpy = module("cpmpy")
    q = cpmpy.intvar(0, 9, shape=10, name="q")
    apart = [abs(q[i] - q[j]) != j - i for i, j in combinations(range(10), 2)]
    right = cpmpy.Model(cpmpy.AllDifferent(q), apart), q
    assert repr(difference(right, queens(10, "global"))).startswith("The models are equal")
    found = difference(right, queens(10, "pairs", missing=(0, 4)))
    assert found.conflict.lines() == [str(apart[3])]
    assert difference(right, (cpmpy.Model(), q)).allowed_by == 1


def test_samples_are_solutions_that_differ_widely_and_follow_the_seed():
    drawn = samples(queens(12, "global"), 20, seed=3)
    assert drawn == samples(queens(12, "global"), 20, seed=3)
    assert len(set(drawn)) == 20
    assert all(len({q + k * i for i, q in enumerate(row)}) == 12 for row in drawn for k in (1, -1))
    assert all(len(set(column)) >= 5 for column in zip(*drawn))
    assert len(samples(queens(4, "global"), 20)) == 2


def test_what_cannot_be_compared_is_named():
    cp, q = queens(4, "global")
    for other, cause in [
        (cp, "as a pair"),
        ((cp, q[:3]), "4 variables, but the second with 3"),
        ((cp, set(q)), "no order"),
        ((cp, queens(4, "pairs")[1]), "another model"),
    ]:
        with pytest.raises(InputError, match=cause):
            difference((cp, q), other)
    with pytest.raises(SolveTimeout):
        difference((cp, q), (cp, q), time_limit=0)


def test_a_product_too_large_to_break_is_still_compared():
    def fourth_power(least):
        cp = CpModel()
        x = cp.new_int_var(least, 10**9, "x")
        square, fourth = cp.new_int_var(0, 100, ""), cp.new_int_var(0, 10**4, "")
        cp.add_multiplication_equality(square, [x, x])
        cp.add_multiplication_equality(fourth, [square, square])
        return cp, [x]

    assert difference(fourth_power(1), fourth_power(1)).proved
    assert difference(fourth_power(1), fourth_power(2)).values == (1,)
