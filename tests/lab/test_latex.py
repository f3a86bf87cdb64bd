import re
import string

import pytest
from ortools.sat.python import cp_model
from ortools.sat.python.cp_model import CpModel

from meldpath.classroom import show
from meldpath.models import HandModel, solutions, solve
from tests.lab.programs import SEEDS, katex
from tests.oracles.models import KINDS, sample


def in_full(cp):
    return show(cp, full=True)._repr_latex_()


def test_an_added_constraint_and_the_last_solve_appear():
    model, added = HandModel("123m55z"), r"\sum_i \mathrm{chow}_i = 0"
    assert added not in model._repr_latex_()
    assert "not solved yet" in model._repr_latex_()
    model.cp.add(sum(model.chow.values()) == 0)
    model.is_win()
    assert added in model._repr_latex_()
    assert f"{len(model.cp.proto.variables)} variables" in model._repr_latex_()
    assert "INFEASIBLE" in model._repr_latex_()


def test_every_sort_of_constraint_in_a_students_model():
    cp = CpModel()
    x, y, on = cp.new_int_var(0, 9, "x"), cp.new_int_var(-2, 2, "y"), cp.new_bool_var("on")
    cp.add(2 * x - y >= 3).only_enforce_if(~on)
    cp.add(x != 4)
    cp.add_linear_constraint(x + y, 1, 5)
    cp.add_all_different([x, y + 1])
    cp.add_max_equality(x, [y, 3])
    cp.add_allowed_assignments([x, y], [(3, 1)])
    cp.add_bool_or([on, ~on])
    cp.maximize(x - y)
    latex = show(cp)._repr_latex_().replace(r"\mathrm", "")
    for expected in (
        r"\text{maximise}\quad {x} - {y}",
        r"\lnot {on} \;\Rightarrow\; 2\,{x} \ge {y} + 3",
        r"{x} \ne 4",
        r"{x} + {y} \in \{1, \dots, 5\}",
        "{AllDifferent}({x}, {y} + 1)",
        "{x} = {max}({y}, 3)",
        r"({x}, {y}) \in \{(3, 1)\}",
        r"{on} \lor \lnot {on}",
        r"{y} \in \{-2, \dots, 2\}",
    ):
        assert expected in latex


def test_a_name_stays_text():
    cp = CpModel()
    cp.add(cp.new_bool_var(r"$$\input{x}%&#^~") == 1)
    latex = show(cp)._repr_latex_()
    assert r"\input" not in latex
    assert r"\$\${\backslash}input\{x\}\%\&\#" in latex


def mutants(cp):
    """The model with one number, flag or name changed, or one line gone, in each possible way."""
    lines = str(cp).splitlines()
    for i, line in enumerate(lines):
        field, _, value = line.partition(": ")
        if not value:
            continue
        changes = [""]
        if re.fullmatch(r"-?\d+", value) and abs(int(value)) < 2**62:
            changes += [f"{field}: {int(value) + 1}", f"{field}: {~int(value)}"]
        elif re.fullmatch(r"-?\d+\.\d+", value):
            changes.append(f"{field}: {float(value) * (1 + 1e-15)!r}")
        elif value.startswith('"'):
            changes.append(f'{field}: {value[:-1]}z"')
        for change in changes:
            mutant = CpModel()
            mutant.proto.parse_text_format("\n".join([*lines[:i], change, *lines[i + 1 :]]))
            yield field.strip(), value, change, mutant


@pytest.mark.parametrize("kind", KINDS)
def test_two_models_that_differ_never_look_alike(kind):
    compared = 0
    for seed in range(SEEDS):
        cp = sample(seed, [kind], conditions=seed % 2).cp
        cp.proto.constraints[0].name = "first"
        original = in_full(cp)
        for field, value, change, mutant in mutants(cp):
            if mutant.validate():
                continue
            assert in_full(mutant) != original, f"{field}: {value} became {change!r} in {original}"
            compared += 1
    assert compared > 20


@pytest.mark.parametrize("factor", [3, 0.1, 1e-9])
def test_nor_do_two_that_differ_in_objective_assumptions_or_advice(factor):
    cp = CpModel()
    cp.name = "mine"
    x, on, off = cp.new_int_var(0, 9, "x"), cp.new_bool_var("on"), cp.new_bool_var("off")
    cp.maximize(factor * x + 2 * on + 5)
    cp.add_assumptions([on, ~off])
    cp.add_hint(x, 4)
    cp.add_decision_strategy([x], cp_model.CHOOSE_HIGHEST_MAX, cp_model.SELECT_UPPER_HALF)
    for field, value, change, mutant in mutants(cp):
        is_ragged = change == "" and field in ("vars", "coeffs")
        if not (is_ragged or mutant.validate()):
            assert in_full(mutant) != in_full(cp), f"{field}: {value} became {change!r}"


@pytest.mark.parametrize(
    "names",
    [("x", "x"), ("x1", "x_1"), ("x[1]", "x1"), ("", "v0"), ("a b", "a  b"), ("é", "e\u0301")],
)
def test_variables_with_like_names_stay_two(names):
    looks = set()
    for chosen in (0, 1):
        cp = CpModel()
        variables = [cp.new_int_var(0, 5, name) for name in names]
        cp.add(variables[chosen] >= 2)
        looks.add(in_full(cp))
        assert rf"^{{\#{chosen}}} \ge 2" in in_full(cp)
    assert len(looks) == 2


def test_large_numbers_empty_domains_and_a_name_that_is_a_number():
    cp = CpModel()
    x = cp.new_int_var(0, 2**62 + 5, "3")
    cp.new_int_var(1, 0, "never")
    cp.add_linear_constraint(x, 3, 2)
    latex = in_full(cp)
    assert rf"\dots, {2**62 + 5}\}}" in latex
    assert r'\mathrm{{"}3{"}} \in \{\}' in latex
    assert r"\mathrm{never} \in \{\}" in latex


def test_folding_hides_only_like_constraints_and_counts_them():
    cp = CpModel()
    x = [cp.new_int_var(0, 99, f"x{i}") for i in range(20)]
    odd = cp.new_int_var(0, 99, "odd")
    for i, variable in enumerate(x):
        cp.add(variable != i)
    cp.add(x[0] + odd != 77)
    for i, variable in enumerate(x):
        cp.add_allowed_assignments([variable], [(i + 1,)])
    cp.add_forbidden_assignments([x[0]], [(88,)])
    for i, variable in enumerate(x):
        cp.add(variable >= i)
    latex = show(cp)._repr_latex_()
    for shown in ("16 more disequations", "77", "16 more allowed tables", "88", r"\ge 19"):
        assert shown in latex
    assert "more" not in in_full(cp)


@pytest.mark.parametrize(
    "change",
    [
        lambda cp, x: cp.add(x > 9),
        lambda cp, x: cp.maximize(x),
        lambda cp, x: x.with_domain(cp_model.Domain(1, 2)),
        lambda cp, x: cp.proto.constraints[0].linear.domain.extend([2**62, 2**62]),
    ],
)
def test_the_last_solve_goes_when_the_model_changes(change):
    cp = CpModel()
    x = cp.new_int_var(0, 9, "x")
    cp.add(x <= 5)
    solve(cp)
    assert "OPTIMAL" in repr(show(cp))
    change(cp, x)
    assert "OPTIMAL" not in repr(show(cp)) + in_full(cp)


def test_a_model_whose_solutions_have_been_listed_is_not_called_infeasible():
    cp = CpModel()
    on, _ = cp.new_bool_var("on"), cp.new_int_var(0, 10**6, "helper")
    assert solutions(cp, [on]) == [(0,), (1,)]
    assert "OPTIMAL" in repr(show(cp))


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("y[0][1]", r"\mathrm{y}_{\mathrm{0{,}1}}"),
        ("y[a][b, c][2]", r"\mathrm{y}_{\mathrm{a{,}b{,}\ c{,}2}}"),
        ("y[0]z[1]", r'\mathrm{{"}y{[}0{]}z{[}1{]}{"}}'),
    ],
)
def test_each_pair_of_brackets_is_one_index(name, expected):
    cp = CpModel()
    cp.new_bool_var(name)
    assert expected + r" \in" in in_full(cp)


def test_katex_sets_every_kind_and_every_name():
    cp = CpModel()
    names = ["α[β]", "東", "a ≠ b", "∑·ℋ", "x\u0353", string.punctuation]
    for name in names:
        cp.add(cp.new_bool_var(name) == 1).with_name(name)
    *_, text = katex(
        [in_full(sample(0, [kind], conditions=1).cp) for kind in KINDS] + [in_full(cp)]
    )
    assert all(character in text for character in "αβ東∑")


@pytest.mark.parametrize("size", [75, 400])
def test_katex_sets_a_long_model_in_full(size):
    cp = CpModel()
    x, on = cp.new_int_var(0, 10**6, "x"), cp.new_bool_var("on")
    for i in range(size):
        cp.add(x != 70_000 + i)
    plain = in_full(cp)
    for i in range(size):
        cp.add_linear_constraint(2 * x, i, 80_000).only_enforce_if(on).with_name(f"≠ {i}")
        cp.add_forbidden_assignments([x] * 9, [[i] * 9])
    for text in katex([plain, in_full(cp)]):
        assert str(70_000 + size - 1) in text
