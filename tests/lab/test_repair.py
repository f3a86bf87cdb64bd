import random
from itertools import combinations

import pytest
from ortools.sat.python.cp_model import CpModel

from meldpath import SolveTimeout
from meldpath.lab.repair import repair
from tests.lab.programs import SEEDS
from tests.oracles.models import KINDS, sample


def fewest(made, hard):
    soft = set(made.tests) - hard
    for size in range(len(soft) + 1):
        if any(made.solutions(set(made.tests) - set(gone)) for gone in combinations(soft, size)):
            return size
    return None


def test_it_drops_as_few_as_brute_force_and_its_solution_keeps_the_rest():
    sizes = set()
    for seed in range(15 * SEEDS):
        made = sample(seed, KINDS, count=5, odd=seed % 2)
        hard = set(random.Random(seed).sample(sorted(made.tests), seed % 3))
        before = str(made.cp)
        found = repair(made.cp, hard=hard)
        assert str(made.cp) == before
        size = found and len(found.constraints)
        assert size == fewest(made, hard)
        if found:
            assert not hard & set(found.constraints)
            rest = set(made.tests) - set(found.constraints)
            assert tuple(map(found.solver.value, made.variables)) in made.solutions(rest)
        sizes.add(size)
    assert {None, 0, 1, 2} <= sizes


def test_it_names_what_it_drops_and_keeps_the_assumptions():
    cp = CpModel()
    x, on = cp.new_int_var(0, 9, "x"), cp.new_bool_var("on")
    cp.add(x >= 5).only_enforce_if(on).with_name("large")
    cp.add(x <= 1), cp.add(x == 0)
    cp.maximize(x)
    assert repr(repair(cp)) == "The model has a solution as it is."
    cp.add_assumption(on)
    assert repair(cp).lines() == ["large: on => x >= 5"]
    assert r"\mathrm{large{:}}" in repair(cp)._repr_latex_()
    assert repair(cp, hard=["large"]).constraints == (1, 2)
    assert repair(cp, hard=["large", 2]) is None


def test_a_timeout_keeps_the_best_solution_so_far():
    chance, cp = random.Random(1), CpModel()
    side = [cp.new_bool_var("") for _ in range(150)]
    edges = [chance.sample(side, 2) for _ in range(900)]  # The largest cut of a graph is hard.
    for a, b in edges:
        cp.add(a + b == 1)
    for seconds in (0.5, 2, 8, 32):  # However busy the machine is.
        with pytest.raises(SolveTimeout) as caught:
            repair(cp, time_limit=seconds)
        stop = caught.value
        if stop.solver:
            break
    assert 1 <= stop.bound <= stop.best
    assert sum(stop.solver.value(a + b) != 1 for a, b in edges) <= stop.best
