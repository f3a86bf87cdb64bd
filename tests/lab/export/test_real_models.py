"""Outside solvers give the known answers of the textbook models, and of our own formulations."""

import pytest

from meldpath import InputError, models
from meldpath.lab.given import given
from meldpath.lab.read import read
from meldpath.lab.writer import Writer
from meldpath.models import export
from tests.lab.programs import IS_SWEEP, glpk, highs, highs_best, highs_solutions, sat
from tests.lab.zoo import ZOO

# The usual run takes one model for each way to decompose, and a sweep takes them all.
USUAL = ["zebra", "river_crossing", "job_shop", "rcpsp", "cash_flow", "send_most"]
NAMES = list(ZOO) if IS_SWEEP else USUAL


def built(name):
    """The model as a CpModel, and the indices of the variables that tell solutions apart."""
    model, variables = ZOO[name].build()
    translated = given(model)
    return translated.cp, [translated.expression(variable).index for variable in variables]


@pytest.mark.parametrize("name", NAMES)
def test_a_textbook_model_as_mps(name, tmp_path):
    cp, indices = built(name)
    if name == "grocery":  # The product of four prices.
        with pytest.raises(InputError, match="without a big-M"):
            export(cp, "mps")
        return
    path = tmp_path / "model.mps"  # Its columns are in the order of the variables.
    path.write_text(export(cp, "mps"))
    if cp.has_objective():
        assert highs_best(highs(path)) == pytest.approx(ZOO[name].optimum)
    else:
        assert len(list(highs_solutions(highs(path), indices))) == ZOO[name].count


@pytest.mark.parametrize("name", NAMES)
def test_a_textbook_model_as_dimacs(name):
    cp, indices = built(name)
    model = read(cp)
    if not model.objective:
        names = Writer(model).names
        found = list(sat(export(cp, "dimacs"), {names[index] for index in indices}))
        assert len(found) == ZOO[name].count
        return
    terms = [factor * cp.get_int_var_from_proto_index(x) for x, factor in model.objective.terms]
    gain = sum(terms) + model.objective.constant - ZOO[name].optimum
    cp.clear_objective()
    for better_by, is_possible in [(0, True), (1, False)]:
        cp.add((gain if model.objective.maximise else -gain) >= better_by)
        assert (next(sat(export(cp, "dimacs")), None) is not None) == is_possible


def test_a_pair_is_exported_as_its_model():
    pair = ZOO["queens"].build()
    assert export(pair, "lp") == export(pair[0], "lp")


HANDS = ("11122233344455m", "11223345566789m")
BOARDS = ("1 2 2\n0 0 1", "A B\nB A")
# Each formulation, with an input that has a solution and one that has none.
OURS = {
    "counts": (models.HandModel, HANDS),
    "slots": (models.SlotModel, HANDS),
    "table": (models.TableModel, HANDS),
    "automaton": (models.AutomatonModel, HANDS),
    "clearing": (models.ClearingModel, BOARDS),
    "gravity": (models.GravityModel, BOARDS),
    "circuit": (
        lambda board: models.CircuitModel(board, (0, 0), (1, 2)),
        ("1 0 0\n0 0 1", "1 2 3\n2 3 1"),
    ),
}


@pytest.mark.parametrize("name", list(OURS) if IS_SWEEP else ["counts", "clearing", "circuit"])
def test_our_formulations(name, tmp_path):
    formulation, inputs = OURS[name]
    for text, is_possible in zip(inputs, [True, False]):
        cp = formulation(text).cp
        path = tmp_path / "model.lp"
        path.write_text(export(cp, "lp"))
        assert (highs_best(highs(path)) is not None) == is_possible
        assert (glpk(path) is not None) == is_possible
        cp.clear_objective()
        assert (next(sat(export(cp, "dimacs")), None) is not None) == is_possible


def test_the_optimum_of_a_formulation(tmp_path):
    path = tmp_path / "model.lp"
    path.write_text(export(models.ShantenModel("159m55z"), "lp"))
    assert highs_best(highs(path)) == 2  # 555z and a pair, or 55z and a chow: two tiles short.
    rounds = models.ClearingModel("1 2 2 1\n3 3 4 4").with_makespan()
    path.write_text(export(rounds, "lp"))
    assert highs_best(highs(path)) == models.solve(rounds).objective_value
