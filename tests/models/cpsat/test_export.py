import pytest
from ortools.linear_solver.python import model_builder

from tests.helpers import meldpath


@pytest.mark.parametrize(
    ("hand", "wins"),
    [
        ("11122233344455m", True),
        ("1122m3344p5566s77z", True),
        ("19m19p19s12345677z", True),
        ("1112345678999m", True),
        ("11223345566789m", False),
        ("1111m456p789s111z", False),
    ],
)
def test_scip_gives_the_same_verdict_from_the_mps(hand, wins):
    model = model_builder.Model()
    assert model.import_from_mps_string(meldpath("export", hand, "--format", "mps").stdout)
    status = model_builder.Solver("scip").solve(model)
    assert status.name == ("OPTIMAL" if wins else "INFEASIBLE")


def test_lp_and_latex_hold_every_balance_equation():
    lp, latex = (meldpath("export", "123m55z", "--format", f).stdout for f in ("lp", "latex"))
    assert "+3 pung_5z +2 pair_5z +1 single_5z  = 2" in lp
    assert latex.count(r"3\,\mathrm{pung}") == 2 * 34
    assert latex.count("{") == latex.count("}")
