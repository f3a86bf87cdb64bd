import pytest

from meldpath.core.rule_fields import descriptions
from meldpath.mahjong import Rules
from meldpath.solvers.native.hand_rules import HONOURED, in_native_terms


@pytest.mark.parametrize("name", sorted(HONOURED))
def test_each_value_of_an_honoured_field_reaches_native_code(name):
    variants = {Rules(**{name: value}) for value in descriptions(Rules)[name].samples}
    assert len({repr(in_native_terms(rules)) for rules in variants}) == len(variants) > 1
