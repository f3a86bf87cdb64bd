"""These fail when a field is added to a Rules class and something has not been told of it."""

import dataclasses

import pytest

from meldpath import InputError, lianliankan, mahjong, models
from meldpath.core.rule_fields import descriptions
from meldpath.lianliankan.engines import load_clearer, load_linker
from meldpath.mahjong.engines import load_engine

BOTH = mahjong.Rules, lianliankan.Rules
ROW = [[1, 1]]


@dataclasses.dataclass(frozen=True, kw_only=True)
class WithFlowers(mahjong.Rules):
    flowers: bool = False


@dataclasses.dataclass(frozen=True, kw_only=True)
class WithDiagonals(lianliankan.Rules):
    diagonals: bool = False


def field_names(rules_type):
    return {field.name for field in dataclasses.fields(rules_type)}


@pytest.mark.parametrize("rules_type", BOTH)
def test_every_field_is_described_with_samples_that_vary(rules_type):
    assert set(descriptions(rules_type)) == field_names(rules_type)
    for name, rule in descriptions(rules_type).items():
        sampled = {rules_type(**{name: value}) for value in rule.samples}
        assert sampled > {rules_type()}


@pytest.mark.parametrize(
    ("rules_type", "load", "model"),
    [
        (mahjong.Rules, load_engine, "cpsat"),
        (lianliankan.Rules, load_linker, "graph"),
        (lianliankan.Rules, load_clearer, "cpsat"),
    ],
)
def test_every_backend_has_been_told_of_every_field(rules_type, load, model):
    for backend in ("native", "dfs", model):
        assert field_names(rules_type) == load(backend).HONOURED, backend


@pytest.mark.parametrize("backend", ["auto", "native", "dfs", "cpsat"])
def test_a_field_that_a_backend_lacks_is_refused_by_name(backend):
    assert mahjong.is_win("11m", rules=WithFlowers(), backend=backend)
    for question in (mahjong.waits, mahjong.shanten, mahjong.useful_tiles):
        with pytest.raises(InputError, match="no flowers rule"):
            question(mahjong.Hand("1m"), rules=WithFlowers(flowers=True), backend=backend)
    with pytest.raises(InputError, match="no diagonals rule"):
        lianliankan.clear(ROW, rules=WithDiagonals(diagonals=True), backend=backend)


@pytest.mark.parametrize(
    "ask",
    [
        lambda: mahjong.batch.shanten(["1m"], rules=WithFlowers(flowers=True)),
        lambda: mahjong.explain("12m", rules=WithFlowers(flowers=True)),
        lambda: mahjong.design("1m", rules=WithFlowers(flowers=True)),
        lambda: lianliankan.find_path(ROW, (0, 0), (0, 1), rules=WithDiagonals(diagonals=True)),
        lambda: lianliankan.moves(ROW, rules=WithDiagonals(diagonals=True)),
        lambda: lianliankan.play(ROW, (0, 0), (0, 1), rules=WithDiagonals(diagonals=True)),
        lambda: lianliankan.deal(2, 2, rules=WithDiagonals(diagonals=True)),
        lambda: lianliankan.batch.connects(ROW, [[0] * 4], rules=WithDiagonals(diagonals=True)),
    ],
)
def test_no_question_slips_past_the_refusal(ask):
    with pytest.raises(InputError, match=r"no (flowers|diagonals) rule"):
        ask()


def test_a_subclass_of_a_model_may_bring_a_field_of_its_own():
    class FlowerModel(models.HandModel):
        def add_balance(self):
            if not self.rules.flowers:
                super().add_balance()

    assert FlowerModel("12m", rules=WithFlowers(flowers=True)).is_win()


def test_a_subclass_that_changes_a_default_is_checked_and_refused_like_any_setting():
    @dataclasses.dataclass(frozen=True, kw_only=True)
    class RedIsWild(mahjong.Rules):
        jokers: str = "中"

    assert RedIsWild().jokers == "7z"
    assert mahjong.is_win("1m7z", rules=RedIsWild())
    with pytest.raises(InputError, match="no jokers rule"):
        mahjong.design("1m", rules=RedIsWild())
    with pytest.raises(InputError, match="jokers"):
        models.TableModel("1m7z", rules=RedIsWild(seven_pairs="off", thirteen_orphans=False))


def test_rules_print_as_the_call_that_makes_them():
    for rules in (mahjong.RIICHI, mahjong.MCR, mahjong.THREE_PLAYER, lianliankan.SHISEN_SHO):
        assert eval(repr(rules)) == rules
    assert repr(lianliankan.CLASSIC) == "lianliankan.Rules()"
