from ortools.sat.python.cp_model import CpModel

from meldpath.classroom import show
from meldpath.models import HandModel


def test_an_added_constraint_and_the_last_solve_appear():
    model, added = HandModel("123m55z"), r"\sum_i \mathrm{chow}_i = 0"
    assert added not in model._repr_latex_()
    assert "not solved yet" in model._repr_latex_()
    model.cp.add(sum(model.chow.values()) == 0)
    model.is_win()
    assert added in model._repr_latex_()
    assert "105 variables" in model._repr_latex_()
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
        "{table}({x}, {y})",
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
