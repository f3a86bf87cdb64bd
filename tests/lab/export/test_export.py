"""Each export is solved by a real program, and must have the solutions that brute force finds."""

import random
import re
import sys
from itertools import cycle, permutations, product
from operator import mul

import pytest
from ortools.sat.python import cp_model
from ortools.sat.python.cp_model import CpModel, Domain

from meldpath import InputError
from meldpath.models import export
from tests.lab.programs import (
    IS_SWEEP,
    SEEDS,
    gecode,
    glpk,
    highs,
    highs_best,
    highs_solutions,
    sat,
)
from tests.oracles.models import KINDS, LINEAR, sample

NAMES = ["x0", "x1", "x2", "b3", "b4", "b5"]


def solved(cp, file_format):
    text = export(cp, file_format)
    found = gecode(text, "--all-solutions") if file_format == "minizinc" else sat(text)
    return [{name.replace("[", "").rstrip("]"): v for name, v in one.items()} for one in found]


def solutions_in(file_format, cp):
    return sorted(tuple(map(values.get, NAMES)) for values in solved(cp, file_format))


def check_rows(made, path):
    """Usually on a few solutions and a few other points; in a larger sweep, on all."""
    path.write_text(export(made.cp, path.suffix[1:]))
    solver, expected = highs(path), made.solutions()
    columns = [solver.getColByName(name)[1] for name in NAMES]
    if IS_SWEEP:
        assert sorted(highs_solutions(solver, columns)) == expected
        return
    everything = product(*(range(domain[0], domain[-1] + 1) for domain in made.domains))
    for points, is_allowed in ((expected, True), (sorted({*everything} - {*expected}), False)):
        for point in random.Random(0).sample(points, min(8, len(points))):
            for column, value in zip(columns, point):
                solver.changeColBounds(column, value, value)
            assert (highs_best(solver) is not None) == is_allowed


def samples(kind, seeds):
    """With and without a condition, in the usual and in the rarer forms."""
    return [sample(seed, [kind], conditions=seed % 2, odd=seed % 3 > 0) for seed in range(seeds)]


@pytest.mark.parametrize("kind", KINDS)
def test_minizinc_has_the_same_solutions(kind):
    for made in samples(kind, SEEDS):
        assert solutions_in("minizinc", made.cp) == made.solutions()


@pytest.mark.parametrize("kind", KINDS)
def test_dimacs_has_the_same_solutions(kind):
    for made in samples(kind, 3 * SEEDS):
        assert solutions_in("dimacs", made.cp) == made.solutions()


@pytest.mark.parametrize("kind", KINDS)
def test_rows_have_the_same_solutions(kind, tmp_path):
    for made, suffix in zip(samples(kind, 2 * SEEDS), cycle(["lp", "lp", "mps", "mps"])):
        check_rows(made, tmp_path / f"model.{suffix}")


@pytest.mark.parametrize("as_if_wide", [False, True])
def test_constraints_that_share_helpers_under_conditions(as_if_wide, monkeypatch, tmp_path):
    if as_if_wide:
        for module in ("linear", "through_cpmpy", "dimacs"):
            monkeypatch.setattr(f"meldpath.lab.export.{module}.MAX_INDICATORS", 2)
        monkeypatch.setattr("meldpath.lab.export.dimacs.MAX_DIRECT", 2)
    for seed in range(8 * SEEDS):
        made = sample(seed, KINDS, count=3, conditions=0.8, odd=seed % 2)
        assert solutions_in("dimacs", made.cp) == made.solutions()
        check_rows(made, tmp_path / "model.lp")


def test_a_circuit_may_skip_any_node_but_is_never_two_cycles(tmp_path):
    cp = CpModel()
    cp.add_circuit([(a, b, cp.new_bool_var(f"arc{a}{b}")) for a in range(4) for b in range(4)])
    cycles = 1 + 6 + 4 * 2 + 6  # On no nodes, and on two, three and four.
    assert len(solved(cp, "dimacs")) == len(solved(cp, "minizinc")) == cycles
    path = tmp_path / "model.lp"
    path.write_text(export(cp, "lp"))
    solver = highs(path)
    columns = [solver.getColByName(variable.name)[1] for variable in cp.proto.variables]
    assert len(list(highs_solutions(solver, columns))) == cycles


def test_every_route_passes_the_depot():
    cp = CpModel()
    arcs = [(a, b, cp.new_bool_var(f"arc{a}{b}")) for a, b in permutations(range(4), 2)]
    cp.add_multiple_circuit(arcs)
    routes = 6 + 6 + 1  # One of three stops; one of two and one of one; three of one.
    assert len(solved(cp, "dimacs")) == len(solved(cp, "minizinc")) == routes


def test_a_remainder_of_a_wide_variable_needs_no_big_m(tmp_path):
    cp = CpModel()
    x = cp.new_int_var(0, 10**6, "x")
    cp.add_modulo_equality(3, x, 7)
    cp.maximize(x)
    path = tmp_path / "model.lp"
    path.write_text(export(cp, "lp"))
    assert highs_best(highs(path)) == max(n for n in range(10**6 + 1) if n % 7 == 3)


def test_without_cpmpy_only_its_decompositions_are_missing(monkeypatch):
    monkeypatch.setitem(sys.modules, "cpmpy", None)
    monkeypatch.delitem(sys.modules, "meldpath.lab.export.through_cpmpy", raising=False)
    for kind in KINDS:
        assert export(sample(0, [kind], conditions=1).cp, "minizinc")
    for kind in [*LINEAR, "circuit", "routes", "no_overlap", "no_overlap_2d", "reservoir"]:
        assert export(sample(0, [kind], conditions=1).cp, "lp")
    with pytest.raises(ImportError, match=r"constraint 0: .* pip install cpmpy"):
        export(sample(0, ["all_diff"]).cp, "lp")


def test_objectives_and_assumptions_survive(tmp_path):
    for seed in range(4 * SEEDS):
        made = sample(seed, LINEAR, count=2)
        factors = [
            random.Random(seed + i).choice([-3, 1, 2, 0.25 if seed % 4 > 1 else 0])
            for i in range(6)
        ]
        goal = sum(factor * x for factor, x in zip(factors, made.variables)) + 7
        (made.cp.maximize if seed % 2 else made.cp.minimize)(goal)
        made.cp.add_assumption(~made.variables[5])

        def worth(values, factors=factors):
            return sum(factor * value for factor, value in zip(factors, values)) + 7

        worths = [worth(values) for values in made.solutions() if values[5] == 0]
        best = (max if seed % 2 else min)(worths, default=None)
        found = [worth(map(v.get, NAMES)) for v in gecode(export(made.cp, "minizinc"))]
        assert (found[-1] if found else None) == best
        for file_format in ("lp", "mps"):
            path = tmp_path / f"model.{file_format}"
            path.write_text(export(made.cp, file_format))
            assert highs_best(highs(path)) == pytest.approx(best)
            if file_format == "lp" or seed % 2 == 0:  # GLPK does not read OBJSENSE.
                assert glpk(path) == pytest.approx(best)
        with pytest.raises(InputError, match="DIMACS cannot say an objective"):
            export(made.cp, "dimacs")


def test_awkward_names_stay_distinct_and_stay_text(tmp_path):
    names = ["", "v0", "x", "x", "x_3", "end", "E1", "info", "constraint", "bounds", "2 + 2", "東"]
    names += ["RHS", "BOUND", "show", "a\nEnd\nsolve satisfy;", "n" * 400]
    cp = CpModel()
    cp.name = "one\ntwo"
    variables = [cp.new_int_var(0, 20, name) for name in names]
    for i, (x, name) in enumerate(zip(variables, names)):
        cp.add(x == i).with_name(name)
    for file_format in ("minizinc", "dimacs"):
        (only,) = solved(cp, file_format)
        assert sorted(only.values()) == list(range(len(names)))
    cp.minimize(sum(variables))
    for file_format in ("minizinc", "lp", "mps"):
        assert "v11 is variable 11, \\u6771" in export(cp, file_format)
    for file_format in ("lp", "mps"):
        path = tmp_path / f"model.{file_format}"
        path.write_text(export(cp, file_format), encoding="ascii")
        assert highs_best(highs(path)) == glpk(path) == sum(range(len(names)))


@pytest.mark.parametrize("holds", [True, False])
@pytest.mark.parametrize("variables", [0, 1])
def test_models_with_next_to_nothing_in_them(holds, variables, tmp_path):
    cp = CpModel()
    for _ in range(variables):
        cp.new_int_var(-5, -5, "x")
    if not holds:
        cp.add_bool_or([])
    for file_format in ("minizinc", "dimacs"):
        assert len(solved(cp, file_format)) == holds
    for file_format in ("lp", "mps"):
        path = tmp_path / f"model.{file_format}"
        path.write_text(export(cp, file_format))
        assert highs_best(highs(path)) == glpk(path) == (0 if holds else None)


@pytest.mark.parametrize("file_format", ["minizinc", "dimacs"])
def test_only_an_absent_interval_may_have_a_negative_size(file_format):
    cp = CpModel()
    size, present = cp.new_int_var(-1, 0, "size"), cp.new_bool_var("present")
    cp.new_optional_interval_var(1, size, size + 1, present, "")
    found = {(values["size"], values["present"]) for values in solved(cp, file_format)}
    assert found == {(-1, 0), (0, 0), (0, 1)}


@pytest.mark.parametrize("least_size", [0, 1])
def test_a_task_of_no_size_uses_nothing(least_size):
    cp = CpModel()
    size, start = cp.new_int_var(least_size, 1, "size"), cp.new_int_var(0, 2, "start")
    tasks = [
        cp.new_interval_var(1, size, size + 1, ""),
        cp.new_fixed_size_interval_var(start, 2, ""),
    ]
    cp.add_cumulative(tasks, [5 - 4 * least_size, 1], 1)
    found = {(values["size"], values["start"]) for values in solved(cp, "minizinc")}
    assert found == ({(1, 2)} if least_size else {(0, 0), (0, 1), (0, 2)})


def test_each_value_of_an_integer_is_a_positive_literal():
    cp = CpModel()
    for size in range(1, 6):
        cp.add(cp.new_int_var(7, 6 + size, "x") >= 7)
    assert len(re.findall(r"^c \d+ means", export(cp, "dimacs"), re.M)) == 1 + 2 + 3 + 4 + 5
    assert len(solved(cp, "dimacs")) == 1 * 2 * 3 * 4 * 5


def test_dimacs_is_exact_up_to_its_limit_and_refuses_past_it():
    cp = CpModel()
    x, y = cp.new_int_var(-(10**14), 10**14, "x"), cp.new_int_var(0, 10**7, "y")
    cp.add(x == 9_999_991 * y - 10**14)
    cp.add_allowed_assignments([y], [[3], [10**7]])
    found = sorted(values["x"] for values in solved(cp, "dimacs"))
    assert found == [9_999_991 * y - 10**14 for y in (3, 10**7)]
    cp.add(10 * x >= y).with_name("huge")
    with pytest.raises(
        InputError, match='constraint 2, "huge": DIMACS cannot say a number as large'
    ):
        export(cp, "dimacs")


@pytest.mark.parametrize("seed", range(3 * SEEDS))
def test_dimacs_of_conditional_sums_on_both_sides_of_each_threshold(seed):
    draw, cp = random.Random(seed), CpModel()
    sizes = [
        draw.choice([9, 40, 150, 151, 390, 520]),
        draw.randint(1, 12),
        draw.randint(1, 5),
        2,
        2,
    ]
    lows = [draw.randint(-60, 60), draw.randint(-5, 5), draw.randint(-5, 5), 0, 0]
    ranges = [range(low, low + size) for low, size in zip(lows, sizes)]
    x = [cp.new_int_var(r[0], r[-1], f"x{i}") for i, r in enumerate(ranges)]
    expected = list(product(*ranges))
    witness = draw.choice(expected)
    for condition in (x[3], ~x[3], x[4], ~x[4]):
        factors = [draw.choice([1, -1, 2, 0]), draw.randint(-9, 9), draw.randint(-30, 30), 3, -1]
        middle = sum(map(mul, factors, witness))
        low, high = middle - draw.choice([0, 0, 4, 25]), middle + draw.choice([0, 0, 4, 25])
        cp.add_linear_constraint(sum(map(mul, factors, x)), low, high).only_enforce_if(condition)
        i, off = (condition.index, 0) if condition.index > 0 else (~condition.index, 1)
        expected = [v for v in expected if v[i] == off or low <= sum(map(mul, factors, v)) <= high]
    assert sorted(tuple(v[f"x{i}"] for i in range(5)) for v in solved(cp, "dimacs")) == expected


def test_a_wide_variable_is_written_in_bits():
    cp = CpModel()
    x = cp.new_int_var_from_domain(Domain.from_intervals([[-7, 100], [900, 1000]]), "x")
    y = cp.new_int_var(1, 3, "y")
    cp.add(x == 450 * y + 1)
    assert solved(cp, "dimacs") == [{"x": 901, "y": 2}]


def test_minizinc_keeps_globals_and_the_search():
    for kind, call in [
        ("all_diff", "all_different("),
        ("automaton", "regular("),
        ("circuit", "circuit("),
        ("inverse", "inverse("),
        ("cumulative", "cumulative("),
    ]:
        assert call in export(sample(0, [kind], conditions=0).cp, "minizinc")
    cp = CpModel()
    x = cp.new_int_var(0, 9, "x")
    cp.add_allowed_assignments([x], [(2,), (7,)])
    cp.add_decision_strategy([x], cp_model.CHOOSE_FIRST, cp_model.SELECT_MAX_VALUE)
    assert "table(" in export(cp, "minizinc")
    assert gecode(export(cp, "minizinc")) == [{"x": 7}]


def test_rows_refuse_what_a_double_or_a_tolerance_would_change():
    cp = CpModel()
    x, on = cp.new_int_var(0, 10**9, "x"), cp.new_bool_var("on")
    cp.add(x <= 5).only_enforce_if(on).with_name("cap")
    with pytest.raises(InputError, match=r'constraint 0, "cap".*narrow the domains'):
        export(cp, "lp")
    cp = CpModel()
    cp.new_int_var(0, 2**53 + 1, "x")
    with pytest.raises(InputError, match="as large as"):
        export(cp, "lp")
    with pytest.raises(InputError, match="format must be one of"):
        export(cp, "xml")
