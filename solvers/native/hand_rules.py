"""Puts a mahjong.Rules into the terms of solvers/cpp/hand/rules.hpp."""

from functools import lru_cache

from meldpath.core.hand_rules import Rules, winning_forms
from meldpath.core.tiles import mask_of
from meldpath.solvers import _native
from meldpath.solvers.blueprints import BY_BLUEPRINTS, Blueprint, blueprints

# Any other field is refused by name. A test shows that each of these changes an answer.
HONOURED = BY_BLUEPRINTS | {"count_melded", "fifth_copy", "jokers"}
_TABLED_FORMS = {"standard", "seven_pairs", "thirteen_orphans"}
_KNITTED_FORMS = {"knitted_straight", "honours_and_knitted"}


def encoded(rules: Rules) -> _native.HandRules:
    """For rules that the backend has accepted. The native way in looks for what this leaves on
    them, and so takes no others.
    """
    attributes = vars(rules)
    encoding: _native.HandRules | None = attributes.get("_encoded")
    if encoding is None:
        encoding = attributes.setdefault("_encoded", _encode(rules))
    return encoding


@lru_cache(maxsize=256)
def _encode(rules: Rules) -> _native.HandRules:
    forms = winning_forms(rules, 4)
    by_size = [blueprints(rules, n) for n in range(rules.size // 3 + 1)]
    return _native.HandRules(
        blueprints=[[_native_blueprint(plan) for plan in plans] for plans in by_size],
        seven_pairs="seven_pairs" in forms,
        quad_is_two_pairs=rules.seven_pairs == "any",
        thirteen_orphans="thirteen_orphans" in forms,
        kinds=mask_of(rules.kinds),
        wild=mask_of(rules.wild),
        count_melded=rules.count_melded,
        fifth_copy=rules.fifth_copy,
        knitted=set(forms) - _TABLED_FORMS == _KNITTED_FORMS,
    )


def _native_blueprint(plan: Blueprint) -> _native.Blueprint:
    return _native.Blueprint(
        groups=plan.groups,
        set_size=plan.set_size,
        sets=mask_of(plan.sets),
        chows=mask_of(plan.chows),
        pairs=mask_of(plan.pairs),
        distinct=plan.distinct,
        tabled=plan.form in _TABLED_FORMS,
        fixed=plan.fixed_tiles,
    )
