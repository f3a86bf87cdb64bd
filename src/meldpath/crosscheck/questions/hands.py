"""The questions about a hand."""

from collections.abc import Collection
from functools import partial
from typing import Any

from meldpath import mahjong, models
from meldpath.core.hand import Hand
from meldpath.core.hand_rules import Rules
from meldpath.crosscheck.questions import hand_definitions as definitions
from meldpath.crosscheck.questions import hand_inputs as inputs
from meldpath.crosscheck.questions import hand_judges as judges
from meldpath.crosscheck.questions.hand_inputs import EITHER, FULL, WAITING
from meldpath.crosscheck.questions.question import (
    Function,
    Question,
    Rival,
    always,
    backends,
    by_the_judge,
    definition,
    equal_rows,
    fewer_rows,
    formulation,
)
from meldpath.mahjong.engines import load_engine

_about_tiles = partial(Question, rules=mahjong.RIICHI, load_backend=load_engine)


def _about_a_hand(function: Function, shortfalls: tuple[int, ...], **rest: Any) -> Question:
    return _about_tiles(
        function,
        make=inputs.a_hand(shortfalls),
        omitted="No hand had called melds or was short; crosscheck.hands(melds=True) makes such.",
        read=inputs.read_hand,
        shrinking=partial(inputs.hand_steps, shortfalls[0]),
        **rest,
    )


def _about_rows(function: Function, single: Function, shortfalls: tuple[int, ...]) -> Question:
    return _about_tiles(
        function,
        make=inputs.some_rows(shortfalls),
        cases=50,
        read=inputs.read_rows,
        judge=equal_rows,
        shrinking=always(fewer_rows),
        rivals=[definition(40, definitions.row_by_row(single))],
    )


def _rival_models(method: Function) -> list[Rival]:
    def unordered_slots(hand: Hand, *, rules: Rules) -> Any:
        return method(models.SlotModel(hand, break_symmetry=False, rules=rules))

    melds_and_a_pair = partial(formulation, method=method, rules=mahjong.STANDARD)
    slots = melds_and_a_pair("SlotModel", 16, lambda: models.SlotModel)
    return [
        slots,
        slots._replace(name="unordered SlotModel", cases=8, ask=unordered_slots),
        melds_and_a_pair("TableModel", 12, lambda: models.TableModel),
        melds_and_a_pair("AutomatonModel", 16, lambda: models.AutomatonModel),
    ]


def _designed_rules() -> Collection[str]:
    from meldpath.models.hand.design import Designer

    return Designer.honoured


QUESTIONS = [
    _about_a_hand(
        mahjong.is_win,
        FULL,
        judge=judges.win,
        as_json=bool,
        verdicts=judges.WINS,
        rivals=[
            *backends(dfs=1200, cpsat=100),
            *_rival_models(lambda model: model.is_win()),
            definition(200, definitions.is_win),
        ],
    ),
    _about_a_hand(
        mahjong.decompositions,
        FULL,
        judge=judges.readings,
        as_json=lambda readings: [list(map(str, reading.groups)) for reading in readings],
        verdicts=judges.WINS,
        rivals=[*backends(dfs=800, cpsat=60), definition(100, definitions.decompositions)],
    ),
    _about_a_hand(
        mahjong.waits,
        WAITING,
        judge=judges.waits,
        as_json=lambda tiles: list(map(str, tiles)),
        rivals=[
            *backends(dfs=400, cpsat=80),
            *_rival_models(lambda model: model.waits()),
            definition(400, definitions.waits),
        ],
    ),
    _about_a_hand(
        mahjong.shanten,
        EITHER,
        judge=judges.shanten,
        as_json=int,
        rivals=[*backends(dfs=240, cpsat=48), definition(400, definitions.shanten)],
    ),
    _about_a_hand(
        mahjong.useful_tiles,
        WAITING,
        judge=judges.useful_tiles,
        as_json=lambda copies: {str(tile): count for tile, count in copies.items()},
        rivals=[
            *backends(dfs=24, cpsat=8),
            definition(200, definitions.useful_tiles, make=inputs.with_seen_tiles(WAITING)),
        ],
    ),
    _about_a_hand(
        mahjong.discards,
        FULL,
        cases=100,
        judge=judges.discards,
        rivals=[
            Rival("dfs", 4),
            Rival("cpsat", 2, make=inputs.a_hand(FULL, most=5)),
            definition(40, definitions.discards, make=inputs.with_seen_tiles(FULL)),
        ],
    ),
    _about_a_hand(
        mahjong.explain,
        EITHER,
        cases=50,
        judge=judges.explanation,
        rivals=[by_the_judge(24)],
    ),
    _about_tiles(
        mahjong.design,
        make=inputs.some_waits,
        cases=20,
        judge=judges.design,
        verdicts=judges.DESIGNS,
        rivals=[
            definition(
                12, definitions.design, honoured=_designed_rules, make=inputs.decidable_waits
            )
        ],
    ),
    _about_rows(mahjong.batch.is_win, mahjong.is_win, FULL),
    _about_rows(mahjong.batch.waits, mahjong.waits, WAITING),
    _about_rows(mahjong.batch.shanten, mahjong.shanten, EITHER),
    _about_rows(mahjong.batch.useful_tiles, mahjong.useful_tiles, WAITING),
]
