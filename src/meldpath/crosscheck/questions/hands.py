"""The questions about a hand."""

from collections.abc import Collection
from functools import partial
from typing import Any

from meldpath import mahjong
from meldpath.crosscheck.questions import hand_definitions as definitions
from meldpath.crosscheck.questions import hand_inputs as inputs
from meldpath.crosscheck.questions import hand_judges as judges
from meldpath.crosscheck.questions.hand_inputs import EITHER, FULL, WAITING
from meldpath.crosscheck.questions.question import (
    Function,
    Question,
    always,
    backends,
    by_the_judge,
    definition,
    equal_rows,
    fewer_rows,
)
from meldpath.mahjong.engines import load_engine

_engines = partial(backends, load_engine)


def _about_a_hand(function: Function, shortfalls: tuple[int, ...], **rest: Any) -> Question:
    return Question(
        function,
        rules=mahjong.RIICHI,
        make=inputs.a_hand(shortfalls),
        omitted="No hand had called melds or was short; crosscheck.hands(melds=True) makes such.",
        read=inputs.read_hand,
        shrinking=partial(inputs.hand_steps, shortfalls[0]),
        **rest,
    )


def _about_rows(function: Function, single: Function, shortfalls: tuple[int, ...]) -> Question:
    return Question(
        function,
        rules=mahjong.RIICHI,
        make=inputs.some_rows(shortfalls),
        cases=50,
        read=inputs.read_rows,
        judge=equal_rows,
        shrinking=always(fewer_rows),
        rivals=[definition(60, definitions.row_by_row(single))],
    )


def _designed_rules() -> Collection[str]:
    from meldpath.models.hand.design import Designer

    return Designer.honoured


QUESTIONS = [
    _about_a_hand(
        mahjong.is_win,
        FULL,
        judge=judges.win,
        verdicts=judges.WINS,
        rivals=[*_engines(dfs=2000, cpsat=160), definition(200, definitions.is_win)],
    ),
    _about_a_hand(
        mahjong.decompositions,
        FULL,
        judge=judges.readings,
        verdicts=judges.WINS,
        rivals=[*_engines(dfs=1600, cpsat=120), definition(200, definitions.decompositions)],
    ),
    _about_a_hand(
        mahjong.waits,
        WAITING,
        judge=judges.waits,
        rivals=[*_engines(dfs=800, cpsat=120), definition(400, definitions.waits)],
    ),
    _about_a_hand(
        mahjong.shanten,
        EITHER,
        judge=judges.shanten,
        rivals=[*_engines(dfs=300, cpsat=60), definition(400, definitions.shanten)],
    ),
    _about_a_hand(
        mahjong.useful_tiles,
        WAITING,
        judge=judges.useful_tiles,
        rivals=[
            *_engines(dfs=40, cpsat=12),
            definition(400, definitions.useful_tiles, make=inputs.with_seen_tiles(WAITING)),
        ],
    ),
    _about_a_hand(
        mahjong.discards,
        FULL,
        cases=100,
        judge=judges.discards,
        rivals=[
            *_engines(dfs=8, cpsat=2),
            definition(60, definitions.discards, make=inputs.with_seen_tiles(FULL)),
        ],
    ),
    _about_a_hand(
        mahjong.explain,
        EITHER,
        cases=50,
        judge=judges.explanation,
        rivals=[by_the_judge(24)],
    ),
    Question(
        mahjong.design,
        rules=mahjong.RIICHI,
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
]
