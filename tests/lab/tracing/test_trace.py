from itertools import product
from xml.etree import ElementTree

import pytest
from ortools.sat.python.cp_model import CpModel

from meldpath import InputError, SolveTimeout
from meldpath.classroom import trace
from meldpath.lab.tracing import search
from meldpath.lab.tracing.widget import Stepper
from meldpath.models import HandModel
from tests.lab.programs import SEEDS
from tests.oracles.models import KINDS, TRACED, sample

VARIABLE_ORDERS = ["input", "smallest-domain", "largest-domain", "most-constrained", max]
VALUE_ORDERS = ["min", "max", "middle"]


def queens(n):
    cp = CpModel()
    q = [cp.new_int_var(0, n - 1, f"q{i}") for i in range(n)]
    for name, slope in [("columns", 0), ("falling", -1), ("rising", 1)]:
        cp.add_all_different(x + slope * i for i, x in enumerate(q)).with_name(name)
    return cp, q


def inside(values, domains):
    return all(value in domain for value, domain in zip(values, domains))


@pytest.mark.parametrize("consistency", ["domain", "bounds"])
def test_it_finds_a_solution_just_when_there_is_one_and_prunes_no_support(consistency):
    kinds_of_step = set()
    for seed in range(100 * SEEDS):
        made = sample(seed, TRACED, count=1 + seed % 5)
        result = trace(made.cp, VARIABLE_ORDERS[seed // 5 % 5], VALUE_ORDERS[seed % 3], consistency)
        solutions = made.solutions()
        if solutions:
            assert tuple(result.solution[i] for i in range(6)) in solutions
        else:
            assert result.solution is None
        before = [set(domain) for domain in made.domains]
        for step in result.steps:
            kinds_of_step.add(step.kind)
            if step.kind in ("prune", "fail"):  # The constraint that is named must be the reason.
                supports = made.solutions([step.constraint], before)
                assert all(inside(v, step.domains) and step.kind == "prune" for v in supports)
            if step.kind == "prune":
                lost = {i: tuple(sorted(before[i] - step.domains[i])) for i in range(6)}
                assert step.removed == {i: values for i, values in lost.items() if values}
            before = step.domains
    assert kinds_of_step == {"prune", "fail", "decide", "undo", "solution"}


@pytest.mark.parametrize("kind", TRACED)
def test_domain_consistency_leaves_only_supported_values(kind):
    checked = 0
    for seed in range(30 * SEEDS):
        made = sample(seed, [kind], conditions=0)
        lines = str(made.cp.proto.constraints[0]).splitlines()
        used = [int(line.split()[1]) for line in lines if "vars:" in line or "literals:" in line]
        if len({max(i, ~i) for i in used}) < len(used) or not made.solutions():
            continue  # Items that share a variable are propagated as if they did not.
        domains = made.domains
        for step in trace(made.cp).steps:
            if step.kind != "prune":
                break
            domains = step.domains
        assert list(map(set, domains)) == list(map(set, zip(*made.solutions())))
        checked += 1
    assert checked > 2


def test_bounds_consistency_makes_no_holes():
    cp = CpModel()
    x, y = cp.new_int_var(0, 9, "x"), cp.new_int_var(1, 3, "y")
    cp.add(x == 2 * y)
    assert trace(cp, consistency="bounds").steps[0].removed == {0: (0, 1, 7, 8, 9)}
    assert trace(cp, consistency="domain").steps[0].removed == {0: (0, 1, 3, 5, 7, 8, 9)}


def test_items_of_several_variables_and_assumptions():
    cp = CpModel()
    x, y, on = cp.new_int_var(0, 2, "x"), cp.new_int_var(0, 2, "y"), cp.new_bool_var("on")
    cp.add_all_different([x + y, x - y, 1, 2]).only_enforce_if(on)
    cp.add_assumption(on)
    first = next((a, b) for a, b in product(range(3), repeat=2) if len({a + b, a - b, 1, 2}) == 4)
    assert trace(cp).solution == {0: first[0], 1: first[1], 2: 1}
    assert str(trace(cp).steps[0]) == "assumptions: on removes {0} from on"


def test_the_orders_decide_what_is_tried_first():
    cp = CpModel()
    _, wide, _, busy = (cp.new_int_var(0, most, "") for most in (3, 8, 1, 4))
    cp.add(busy <= 9)

    def first(*orders):
        step = trace(cp, *orders).steps[0]
        return step.variable, step.value

    assert [first(order)[0] for order in VARIABLE_ORDERS] == [0, 2, 1, 3, 3]
    assert [first([wide], order) for order in VALUE_ORDERS] == [(1, 0), (1, 8), (1, 4)]
    assert first([3], lambda variable, values: sorted(values, key=lambda v: v != 3)) == (3, 3)
    for orders, cause in [
        (["smallest"], "variable_order must be one of"),
        ([lambda undecided: 0], "only one value left"),
        ([[CpModel().new_bool_var("stranger")]], "another model"),
        (["input", lambda variable, values: [min(values)]], "must list each of"),
        (["input", "min", "arc"], "consistency must be one of"),
    ]:
        with pytest.raises(InputError, match=cause):
            trace(cp, *orders)


def test_a_students_propagator_may_be_weak_but_not_wrong():
    def forward_checking(items):
        def taken(i):
            return {min(item) for j, item in enumerate(items) if j != i and len(item) == 1}

        return [item - taken(i) for i, item in enumerate(items)]

    cp, _ = queens(6)
    ours = trace(cp)
    weak = trace(cp, propagators={"all_diff": forward_checking})
    idle = trace(queens(4)[0], propagators={"all_diff": lambda items: items})
    assert list(ours.solution.values()) == list(weak.solution.values()) == [1, 3, 5, 0, 2, 4]
    assert ours.failures < weak.failures
    assert list(idle.solution.values()) == [1, 3, 0, 2]
    for propagators, cause in [
        ({"rising": lambda items: [item - {2} for item in items]}, "removed 2 from item 0"),
        ({"rising": lambda items: None}, "a set for each of its 6 items"),
        ({"alldifferent": forward_checking}, "kinds: all_diff"),
    ]:
        with pytest.raises(InputError, match=cause):
            trace(cp, propagators=propagators)


@pytest.mark.parametrize("kind", sorted(set(KINDS) - set(TRACED)))
def test_other_constraints_are_refused_by_name(kind):
    with pytest.raises(InputError, match=f"no propagator for ({kind}|interval)"):
        trace(sample(0, [kind]).cp)


def test_the_limits(monkeypatch):
    cp = CpModel()
    cp.new_int_var(0, 10**15, "huge")
    with pytest.raises(InputError, match='1,000 values of "huge"'):
        trace(cp)
    cp = CpModel()
    for _ in range(500):
        cp.new_bool_var("")
    assert trace(cp).picture()._repr_svg_().count("<circle") == 12
    cp.new_bool_var("")
    with pytest.raises(InputError, match="500 variables"):
        trace(cp)
    monkeypatch.setattr(search, "MAX_STEPS", 10)
    with pytest.raises(SolveTimeout, match="10 steps"):
        trace(queens(6)[0])


def test_a_hand():
    assert trace(HandModel("11122233344455m")).solution
    assert trace(HandModel("11223345566789m")).solution is None


def test_the_widget_steps_and_every_picture_keeps_names_as_text():
    cp, q = queens(4)
    q[0].name = "<script>&"
    result = trace(cp)
    for done in range(len(result.steps) + 1):
        picture = ElementTree.fromstring(result.picture(done)._repr_svg_())
        assert '"<script>&"' in picture.itertext()
    widget, last = Stepper(result.steps, result._frame), len(result.steps)
    first_failure = 1 + [step.kind for step in result.steps].index("fail")
    for action, value, done in [
        ("move", "-1", 0),
        ("move", "1", 1),
        ("find", "fail", first_failure),
        ("go", str(last), last),
        ("move", "1", last),
    ]:
        widget._receive(widget, {"action": action, "value": value}, [])
        assert widget.message == f"Step {done} of {last}"
        assert "<script>" not in widget._html
    widget._receive(widget, {"action": "go", "value": "-3"}, [])
    assert "There is no step" in widget.message
    assert '<img src="data:image/svg+xml' in result._repr_html_()


def test_an_order_is_nested_as_the_variables_are_kept():
    cp = CpModel()
    x, y, z = (cp.new_bool_var(name) for name in "xyz")
    for order in ({0: z, 1: y}, [[z], [y, x]]):
        steps = trace(cp, variable_order=order).steps
        assert [step.variable for step in steps if step.kind == "decide"] == [2, 1, 0]


def test_a_lone_propagator_and_a_model_with_no_meaning_are_refused():
    cp = CpModel()
    x = cp.new_int_var(0, 5, "x")
    cp.add(x == 2)
    for propagators in (list, {"linear": 3}):
        with pytest.raises(InputError, match="a dict of functions"):
            trace(cp, propagators=propagators)
    cp.proto.constraints[0].enforcement_literal.append(x.index)
    with pytest.raises(InputError, match="CP-SAT refuses"):
        trace(cp)


def test_a_long_sum_is_refused_though_each_term_is_narrow(monkeypatch):
    monkeypatch.setattr("meldpath.lab.tracing.propagators.MAX_ADDITIONS", 1_000)
    cp = CpModel()
    cp.add(sum(cp.new_int_var(0, 4, "") for _ in range(30)) == 60)
    with pytest.raises(InputError, match="too many totals"):
        trace(cp)
    assert sum(trace(cp, consistency="bounds").solution.values()) == 60
