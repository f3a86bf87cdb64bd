import random
from itertools import product

import cpmpy
import pytest
from ortools.sat.python.cp_model import CpModel

from meldpath import InputError, SolveTimeout
from meldpath.classroom import trace
from meldpath.lab import tracing
from meldpath.lab.tracing import items, steps, value_orders, values
from meldpath.lab.tracing.propagators import arithmetic
from tests.lab.programs import SEEDS
from tests.oracles.models import KINDS, LINEAR, sample

VARIABLE_ORDERS = ["input", "smallest-domain", "largest-domain", "most-constrained", max]
VALUE_ORDERS = ["min", "max", "middle", "median", "lower-half", "upper-half", "random-half"]
EXACT = [*LINEAR, "all_diff", "table", "element", "lin_max", "automaton"]


def queens(n):
    cp = CpModel()
    q = [cp.new_int_var(0, n - 1, f"q{i}") for i in range(n)]
    for name, slope in [("columns", 0), ("falling", -1), ("rising", 1)]:
        cp.add_all_different(x + slope * i for i, x in enumerate(q)).with_name(name)
    return cp, q


def inside(values, domains):
    return all(value in domain for value, domain in zip(values, domains))


@pytest.fixture(params=["narrow", "wide"])
def width(request, monkeypatch):
    """Under "wide", the small random domains take the paths that are meant for huge ones."""
    if request.param == "wide":
        monkeypatch.setattr(values, "MOST_LISTED", 1)
        monkeypatch.setattr(values, "MOST_PAIRS", 1)
        monkeypatch.setattr(value_orders, "MOST_LISTED", 1)
        monkeypatch.setattr(arithmetic, "MOST_TRIED", 1)
    items._transformed.cache_clear()
    yield
    items._transformed.cache_clear()


def choices(seed):
    return VARIABLE_ORDERS[seed % 5], VALUE_ORDERS[seed % 7], ["domain", "bounds"][seed // 2 % 2]


def listed(result):
    return [tuple(solution[i] for i in range(6)) for solution in result.solutions]


@pytest.mark.usefixtures("width")
@pytest.mark.parametrize("kind", KINDS)
def test_each_filter_keeps_every_support_and_only_solutions_get_through(kind):
    for seed in range(6 * SEEDS):
        made = sample(seed, [kind], odd=seed % 2)
        result = trace(made.cp, *choices(seed), goal="all")
        assert sorted(listed(result)) == made.solutions(), seed


def test_the_constraint_that_a_step_names_is_its_reason():
    kinds_of_step = set()
    for seed in range(60 * SEEDS):
        made = sample(seed, KINDS, count=1 + seed % 4, odd=seed % 2)
        result = trace(made.cp, *choices(seed))
        assert len(result.solutions) == bool(made.solutions())
        assert set(listed(result)) <= set(made.solutions())
        intervals = [i for i, each in enumerate(made.cp.proto.constraints) if each.has_interval()]
        before = [set(domain) for domain in made.domains]
        for step in result.steps:
            kinds_of_step.add(step.kind)
            after = step.domains[:6]
            if step.kind in ("prune", "fail"):
                supports = made.solutions([step.constraint, *intervals], before)
                assert all(inside(v, after) and step.kind == "prune" for v in supports), seed
            if step.kind == "prune":
                lost = {i: tuple(sorted(before[i] - after[i])) for i in range(6)}
                assert step.removed == {i: values for i, values in lost.items() if values}
            before = after
    assert kinds_of_step == {"prune", "fail", "decide", "undo", "solution"}


@pytest.mark.usefixtures("width")
def test_branch_and_bound_ends_on_the_optimum_and_only_ever_improves():
    for seed in range(30 * SEEDS):
        made, dice = sample(seed, KINDS, count=seed % 3, odd=seed % 2), random.Random(seed)
        factors = [dice.randint(-3, 3) * dice.choice([1, 1, 0.25]) for _ in range(6)]
        sign = dice.choice([1, -1])
        objective = sum(a * x for a, x in zip(factors, made.variables)) + 7
        (made.cp.minimize if sign == 1 else made.cp.maximize)(objective)
        worth = {v: sum(a * x for a, x in zip(factors, v)) + 7 for v in made.solutions()}

        result = trace(made.cp, *(choices(seed) if seed % 3 else ()))
        costs = [sign * worth[solution] for solution in listed(result)]
        assert costs == sorted(set(costs), reverse=True)
        optimum = min(worth.values(), key=lambda value: sign * value, default=None)
        assert result.best == optimum == trace(made.cp, goal="all").best
        assert result.solution == (result.solutions or [None])[-1]
        kinds = [step.kind for step in result.steps]
        assert [a == "solution" for a in kinds[:-1]] == [b == "bound" for b in kinds[1:]]


def test_the_steps_of_branch_and_bound_say_what_the_bound_does():
    cp = CpModel()
    x, y = cp.new_int_var(0, 2, "x"), cp.new_int_var(0, 2, "y")
    cp.add(x + y >= 2)
    cp.minimize(x + 3 * y)
    assert list(map(str, trace(cp).steps[:6])) == [
        "decide x = 0",
        "x + y >= 2 removes {0, 1} from y",
        "every variable has one value: a solution, with objective 6",
        "bound: from now on, objective < 6",
        "undo x = 0",
        "objective < 6 removes {2} from y",
    ]
    assert (trace(cp).best, trace(cp, goal="first").best) == (2, 6)
    assert "the optimum 2" in repr(trace(cp))
    cp.minimize(5)
    assert (trace(cp).best, len(trace(cp).solutions)) == (5, 1)
    cp.clear_objective()
    for goal, cause in [("best", "needs an objective"), ("every", "goal must be one of")]:
        with pytest.raises(InputError, match=cause):
            trace(cp, goal=goal)


def test_objectives_are_exact_beyond_doubles_and_in_tenths():
    cp = CpModel()
    x, y = cp.new_int_var(2**60, 2**60 + 1, "x"), cp.new_int_var(0, 3, "y")
    cp.maximize(x)
    assert trace(cp, value_order="min").best == 2**60 + 1
    cp.maximize(0.1 * y)
    assert trace(cp).best == 0.3


@pytest.mark.parametrize("kind", EXACT)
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
            domains = step.domains[:6]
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
    assert [first([wide], order) for order in VALUE_ORDERS[:3]] == [(1, 0), (1, 8), (1, 4)]
    assert first([3], lambda variable, values: sorted(values, key=lambda v: v != 3)) == (3, 3)
    for wrong, cause in [
        (["smallest"], "variable_order must be one of"),
        ([lambda undecided: 0], "only one value left"),
        ([[CpModel().new_bool_var("stranger")]], "another model"),
        (["input", lambda variable, values: [min(values)]], "must list each of"),
        (["input", "min", "arc"], "consistency must be one of"),
    ]:
        with pytest.raises(InputError, match=cause):
            trace(cp, *wrong)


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


@pytest.mark.parametrize("kind", KINDS)
def test_any_kind_can_be_replaced_and_what_it_drops_is_checked(kind):
    def careless(items):
        return [{max(item)} for item in items]

    caught = 0
    for seed in range(6):
        made = sample(seed, [kind], conditions=0)
        idle = trace(made.cp, goal="all", propagators={kind: lambda items: items})
        assert listed(idle) == made.solutions()
        try:
            found = listed(trace(made.cp, goal="all", propagators={kind: careless}))
        except InputError:
            caught += 1
        else:
            assert found == made.solutions()
    assert caught or kind == "bool_and"


def test_a_students_propagator_may_be_stronger_than_ours():
    """Two tasks fill all but one of the hours 0 to 4, so the long one must start after them."""
    cp = CpModel()
    tasks = [(0, 3, 2), (0, 3, 2), (0, 9, 3)]
    starts = [cp.new_int_var(first, last, "") for first, last, _ in tasks]
    cp.add_no_overlap(cp.new_fixed_size_interval_var(s, t[2], "") for s, t in zip(starts, tasks))

    def from_hour(hour):
        return {"no_overlap": lambda items: [*items[:6], items[6] - set(range(hour)), *items[7:]]}

    assert trace(cp).solution[2] == 4
    assert 0 not in trace(cp).steps[0].removed[2]
    assert trace(cp, propagators=from_hour(4)).steps[0].removed == {2: (0, 1, 2, 3)}
    with pytest.raises(InputError, match="removed 4 from item 6"):
        trace(cp, propagators=from_hour(5))


def test_wide_domains_are_halved_and_never_listed():
    cp = CpModel()
    x, y = cp.new_int_var(0, 10**15, "x"), cp.new_int_var(-(10**15), 10**15, "y")
    cp.add(x + 3 * y == 10**14 + 1)
    cp.add_all_different(x, y, 2)
    cp.minimize(x)
    result = trace(cp, "input")
    assert result.solution == {0: 5, 1: (10**14 - 4) // 3}
    assert len(result.steps) < 1000
    assert 10**15 in result.steps[0].removed[1]
    assert 10**12 in result.steps[0].domains[0]
    assert trace(cp, min, lambda _, values: values, propagators={"all_diff": list}).best == 5


def test_a_search_can_go_as_deep_as_there_are_variables(monkeypatch):
    cp = CpModel()
    for _ in range(2_000):
        cp.new_bool_var("")
    assert trace(cp).steps[-1].depth == 2_000
    monkeypatch.setattr(tracing, "MAX_VARIABLES", 1_999)
    with pytest.raises(InputError, match="1,999 variables, and this model has 2,000"):
        trace(cp)


def test_a_search_that_is_cut_short_hands_over_its_steps(monkeypatch):
    cp, q = queens(6)
    cp.maximize(q[0])
    whole = trace(cp, value_order="min")
    with pytest.raises(SolveTimeout, match="time limit") as caught:
        trace(cp, time_limit=0)
    assert "cut short with no solution yet" in repr(caught.value.trace)
    assert "Step 0 of 0" in repr(caught.value.trace.picture())

    count = [step.kind for step in whole.steps].index("bound") + 3
    monkeypatch.setattr(steps, "MAX_STEPS", count)
    with pytest.raises(SolveTimeout, match=f"{count} steps") as caught:
        trace(cp, value_order="min")
    part = caught.value.trace
    assert list(map(str, part.steps)) == list(map(str, whole.steps[:count]))
    assert (part.best, caught.value.best, whole.best) == (1, 1, 4)
    assert (part.is_finished, whole.is_finished) == (False, True)
    assert "optimum" not in repr(part)


def test_the_helpers_of_a_cpmpy_model_do_not_multiply_its_solutions():
    x, i, on = cpmpy.intvar(0, 2, shape=2), cpmpy.intvar(0, 3), cpmpy.boolvar()
    model = cpmpy.Model(on.implies(x[i] == 1))  # Past the end, CPMpy's own index is free.
    expected = [
        v
        for v in product(range(3), range(3), range(4), (0, 1))
        if not v[3] or (v[2] < 2 and v[v[2]] == 1)
    ]
    assert len(trace(model, goal="all").solutions) == len(expected)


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
