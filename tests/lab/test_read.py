import pytest
from ortools.sat import cp_model_pb2
from ortools.sat.python.cp_model import CpModel

from meldpath import InputError
from meldpath.classroom import show
from meldpath.lab import parts
from meldpath.lab.read import read
from meldpath.models import export
from tests.oracles.models import KINDS, sample


def parsed(text):
    cp = CpModel()
    assert cp.proto.parse_text_format("variables { domain: [0, 1] } " * 2 + text)
    return cp


def test_the_samples_cover_every_kind_of_constraint_that_cp_sat_has():
    theirs = cp_model_pb2.ConstraintProto.DESCRIPTOR.oneofs_by_name["constraint"].fields
    read_back = {read(sample(0, [kind]).cp).constraints[-1].kind for kind in KINDS}
    assert read_back == {field.name for field in theirs} - {"dummy_constraint"}


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("constraints { dummy_constraint { vars: 0 } }", "constraint 0.*dummy_constraint"),
        ("constraints {} constraints { routes { capacity: 3 } }", "constraint 1.*capacity"),
        ("objective { vars: 0 coeffs: 1 domain: [1, 1] }", "CpObjectiveProto.domain"),
        ("objective { vars: 7 coeffs: 1 }", "the objective: there is no variable 7"),
        ("symmetry { permutations { support: [0, 1] cycle_sizes: 2 } }", "symmetry"),
        ("constraints { table { vars: 0 exprs { offset: 1 } } }", "TableConstraintProto.vars"),
        ("constraints { bool_or { literals: -3 } }", "no variable 2; is it of another model"),
        ("constraints { linear { vars: [0, 1] coeffs: 1 } }", "differ in length"),
        ("constraints { no_overlap { intervals: 0 } }", "not an interval"),
    ],
)
def test_what_is_not_understood_is_named_by_the_printer_and_the_exporters(text, cause):
    for tool in (read, show, lambda cp: export(cp, "lp")):
        with pytest.raises(InputError, match=cause):
            tool(parsed(text))


def test_objectives_are_read_as_they_were_written():
    cp = CpModel()
    x = cp.new_int_var(0, 1, "x")
    cp.maximize((2**60 + 1) * x - 4)
    assert read(cp).objective == parts.Objective(True, ((0, 2**60 + 1),), -4)
    cp.minimize(0.1 * x + 0.5)
    assert read(cp).objective == parts.Objective(False, ((0, 0.1),), 0.5)


def test_reading_changes_nothing():
    cp = sample(1, KINDS, count=30).cp
    before = str(cp)
    read(cp)
    assert str(cp) == before
