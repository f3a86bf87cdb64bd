import random
from itertools import count

import pytest
from ortools.sat.python.cp_model import CpModel

from meldpath import InputError, SolveTimeout
from meldpath.core.arguments import Deadline
from meldpath.core.hand import Hand
from meldpath.core.tiles import TILES
from meldpath.lab import trials
from meldpath.lab.search import run
from meldpath.models import HandModel, why
from tests.lab.programs import SEEDS
from tests.oracles.models import KINDS, sample


def conflicts(kinds, size):
    for seed in range(15 * SEEDS):
        made = sample(seed, kinds, size)
        conflict = why(made.cp)
        assert (conflict is None) == bool(made.solutions())
        if conflict:
            yield made, conflict


def test_a_conflict_has_no_solution_and_is_minimal():
    sizes = set()
    for made, conflict in conflicts(KINDS, size=5):
        assert not made.solutions(conflict.constraints)
        for spared in conflict.constraints:
            assert made.solutions(set(conflict.constraints) - {spared})
        sizes.add(len(conflict.constraints))
    assert max(sizes) > 1


def test_the_variables_are_just_those_of_which_a_wider_domain_would_do():
    named = 0
    for made, conflict in conflicts(["linear", "all_diff", "table", "element"], size=4):
        for variable in range(3):
            domains = list(made.domains)
            domains[variable] = range(-30, 31)
            would_do = {
                values[variable] for values in made.solutions(conflict.constraints, domains)
            }
            if made.domains[variable] == [0, 1]:
                would_do = set()
            assert bool(would_do) == (variable in conflict.variables)
            assert not would_do or conflict.wanted[variable] in would_do
            named += bool(would_do)
    assert named


def test_chows_that_stop_at_rank_6_come_down_to_one_equation():
    held = Hand("123m456p789s11122z").counts
    cp = CpModel()
    pung = {t: cp.new_bool_var(f"pung[{t}]") for t in TILES}
    pair = {t: cp.new_bool_var(f"pair[{t}]") for t in TILES}
    chow = {t.index: cp.new_int_var(0, 4, f"chow[{t}]") for t in TILES[:27] if t.index % 9 < 6}
    cp.add(sum(pair.values()) == 1)
    for t in TILES:
        chows = sum(chow.get(t.index - back, 0) for back in range(3))
        cp.add(3 * pung[t] + 2 * pair[t] + chows == held[t]).with_name(f"balance of {t}")
    conflict = why(cp)
    assert len(conflict.constraints) == 1
    assert "balance of 9s: 3*pung[9s] + 2*pair[9s] = 1" in repr(conflict)
    assert r"\mathrm{balance\ of\ 9s{:}}" in conflict._repr_latex_()


def test_our_own_models_are_taken_and_left_as_they_were():
    model = HandModel("124m55z")
    before = str(model.cp)
    assert why(model).constraints
    assert str(model.cp) == before
    assert why(HandModel("123m55z")) is None


def test_only_the_tasks_that_clash_are_named():
    cp = CpModel()
    latest = {"early": 0, "free": 50, "also early": 2}
    starts = {name: cp.new_int_var(0, most, name) for name, most in latest.items()}
    cp.add_no_overlap(cp.new_fixed_size_interval_var(x, 3, name) for name, x in starts.items())
    cp.maximize(starts["free"])
    conflict = why(cp)
    assert (conflict.constraints, conflict.wanted) == ((0, 2, 3), {0: 3, 2: 3})


def test_assumptions_count_and_the_needed_ones_are_shown():
    cp = CpModel()
    x, on, idle = cp.new_int_var(0, 5, "x"), cp.new_bool_var("on"), cp.new_bool_var("idle")
    cp.add(x >= 2)
    cp.add(x == 9).only_enforce_if(on)
    assert why(cp) is None
    cp.add_assumptions([idle, on])
    assert (why(cp).constraints, why(cp).variables) == ((1,), (0,))
    assert "The model assumes on\n" in repr(why(cp))


def test_a_divisor_and_an_empty_domain_can_be_the_slip():
    cp = CpModel()
    cp.add_division_equality(2, 14, cp.new_int_var(1, 3, "divisor"))
    assert why(cp).wanted == {0: 5}
    cp.proto.constraints[0].int_div.exprs[0].offset = 3 * 10**9
    assert why(cp).wanted == {0: 10**9 + 1}
    cp.new_int_var(3, 1, "backwards")
    assert (why(cp).constraints, why(cp).variables) == ((), (1,))


def test_out_of_time_is_not_an_answer():
    with pytest.raises(SolveTimeout):
        why(HandModel("124m55z"), time_limit=0)


def test_a_boolean_is_never_widened():
    cp = CpModel()
    pung, chow = cp.new_bool_var("pung"), cp.new_bool_var("chow")
    cp.add(3 * pung + chow == 2)
    assert (repr(why(cp)), why(cp).wanted) == ("Constraint 0 cannot hold:\n  3*pung + chow = 2", {})


def test_hard_constraints_stay_in_force_and_are_never_reported():
    outcomes = set()
    for seed in range(15 * SEEDS):
        made = sample(seed, KINDS, count=4, odd=seed % 2)
        hard = set(random.Random(seed).sample(sorted(made.tests), 2))
        conflict = why(made.cp, hard=hard)
        assert (conflict is None) == bool(made.solutions())
        if conflict:
            reported = set(conflict.constraints)
            assert not reported & hard
            assert not made.solutions(reported | hard)
            assert all(made.solutions(reported - {spared} | hard) for spared in reported)
            assert ("The hard constraints cannot hold" in repr(conflict)) == (not reported)
            outcomes.add(bool(reported))
    assert outcomes == {False, True}


def test_a_hard_constraint_is_given_by_index_by_name_or_as_itself():
    cp, other = CpModel(), CpModel()
    x = cp.new_int_var(0, 9, "x")
    low = cp.add(x <= 2).with_name("rule")
    cp.add(x != 2).with_name("rule")
    cp.add(x >= 2)
    assert why(cp, hard=[low]).constraints == why(cp, hard=[0]).constraints == (1, 2)
    assert why(cp, hard=["rule"]).constraints == why(cp, hard="rule").constraints == (2,)
    assert "given the hard ones" in repr(why(cp, hard="rule"))
    for bad in ("rules", "", 3, -1, True, x, other.add_bool_or([])):
        with pytest.raises(InputError, match="hard: "):
            why(cp, hard=[bad])


def test_a_timeout_keeps_the_smallest_conflict_so_far(monkeypatch):
    cp = CpModel()
    x = [cp.new_int_var(0, 9, "") for _ in range(6)]
    for a, b in [(0, 1), (3, 4), (1, 2), (2, 0), (4, 5), (3, 5)]:
        cp.add(x[a] < x[b])
    so_far = []
    for solves in count():
        allowed = iter(range(solves))

        def run_out(cp, deadline, allowed=allowed, **parameters):
            is_late = next(allowed, None) is None
            return run(cp, Deadline(0) if is_late else deadline, **parameters)

        monkeypatch.setattr(trials, "run", run_out)
        try:
            assert why(cp).constraints == (0, 2, 3)
            break
        except SolveTimeout as stop:
            so_far.append(stop.conflict)
    assert so_far[0] is None
    assert all({0, 2, 3} <= set(conflict.constraints) for conflict in so_far[1:])
    assert (len(so_far[1].constraints), len(so_far[-1].constraints)) == (6, 3)
    assert not so_far[-1].minimal
    assert "may not be minimal" in repr(so_far[-1])
