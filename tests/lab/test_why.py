import pytest
from ortools.sat.python.cp_model import CpModel

from meldpath import SolveTimeout
from meldpath.core.hand import Hand
from meldpath.core.tiles import TILES
from meldpath.models import HandModel, why
from tests.lab.programs import SEEDS
from tests.oracles.models import KINDS, sample


def conflicts(kinds, count):
    for seed in range(15 * SEEDS):
        made = sample(seed, kinds, count)
        conflict = why(made.cp)
        assert (conflict is None) == bool(made.solutions())
        if conflict:
            yield made, conflict


def test_a_conflict_has_no_solution_and_is_minimal():
    sizes = set()
    for made, conflict in conflicts(KINDS, count=5):
        assert not made.solutions(conflict.constraints)
        for spared in conflict.constraints:
            assert made.solutions(set(conflict.constraints) - {spared})
        sizes.add(len(conflict.constraints))
    assert max(sizes) > 1


def test_the_variables_are_just_those_of_which_a_wider_domain_would_do():
    named = 0
    for made, conflict in conflicts(["linear", "all_diff", "table", "element"], count=4):
        for variable in range(3):
            domains = list(made.domains)
            domains[variable] = range(-30, 31)
            would_do = {
                values[variable] for values in made.solutions(conflict.constraints, domains)
            }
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
    latest = {"early": 0, "free": 50, "also early": 1}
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


def test_a_boolean_may_need_to_be_2_but_is_not_told_to_be_negative():
    cp = CpModel()
    pung, chow = cp.new_bool_var("pung"), cp.new_bool_var("chow")
    cp.add(3 * pung + chow == 2)
    assert repr(why(cp)).endswith("conflict:\n  chow = 2, outside {0, 1}")
    cp = CpModel()
    cp.add(3 * cp.new_bool_var("pung") + 2 * cp.new_bool_var("pair") == 1)
    assert repr(why(cp)) == "Constraint 0 cannot hold:\n  3*pung + 2*pair = 1"
    assert why(cp).wanted == {1: -1}
