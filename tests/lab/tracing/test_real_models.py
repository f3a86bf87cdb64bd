"""`python -m benchmarks --only trace` lets these run longer, and counts those that finish."""

import pytest

from meldpath.classroom import trace
from tests.lab.tracing.real_models import SETS, finishes
from tests.lab.zoo import ZOO

BUILDERS = {name: build for builders in SETS.values() for name, build in builders.items()}


@pytest.mark.parametrize("name", BUILDERS)
def test_no_model_is_refused_and_cp_sat_agrees_with_what_is_found(name):
    finishes(BUILDERS[name](), time_limit=0.2)


@pytest.mark.parametrize(
    "name", ["job_shop_ft06", "parallel_machines", "rcpsp", "square_packing", "golomb", "send_most"]
)
def test_a_textbook_optimum(name):
    assert trace(ZOO[name].build(), time_limit=None).best == ZOO[name].optimum


@pytest.mark.parametrize("name", ["queens", "zebra", "nonogram", "cash_flow", "send_more"])
def test_a_textbook_count(name):
    assert len(trace(ZOO[name].build(), goal="all", time_limit=None).solutions) == ZOO[name].count
