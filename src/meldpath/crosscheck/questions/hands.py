"""The questions about a hand."""

from functools import partial
from typing import Any

from meldpath import mahjong
from meldpath.crosscheck.questions import hand_inputs as inputs
from meldpath.crosscheck.questions import hand_judges as judges
from meldpath.crosscheck.questions.hand_inputs import EITHER, FULL, WAITING
from meldpath.crosscheck.questions.question import (
    Function,
    Question,
    always,
    equal_rows,
    fewer_rows,
)

about_tiles = partial(Question, rules=mahjong.RIICHI)
_about_rows = partial(
    about_tiles, judge=equal_rows, cases=50, read=inputs.read_rows, steps=always(fewer_rows)
)


def _about_a_hand(function: Function, shortfalls: tuple[int, ...], **rest: Any) -> Question:
    return about_tiles(
        function,
        inputs.a_hand(shortfalls),
        omitted="No hand had called melds or was short; crosscheck.hands(melds=True) makes such.",
        read=inputs.read_hand,
        steps=partial(inputs.hand_steps, shortfalls[0]),
        **rest,
    )


QUESTIONS = [
    _about_a_hand(mahjong.is_win, FULL, judge=judges.win, verdicts=judges.WINS),
    _about_a_hand(mahjong.decompositions, FULL, judge=judges.readings, verdicts=judges.WINS),
    _about_a_hand(mahjong.waits, WAITING, judge=judges.waits),
    _about_a_hand(mahjong.shanten, EITHER, judge=judges.shanten),
    _about_a_hand(mahjong.useful_tiles, WAITING, judge=judges.useful_tiles),
    _about_a_hand(mahjong.improvements, WAITING, judge=judges.useful_tiles, cases=50),
    _about_a_hand(mahjong.discards, FULL, judge=judges.discards, cases=100),
    _about_a_hand(mahjong.explain, EITHER, judge=judges.explanation, cases=50),
    about_tiles(
        mahjong.design, inputs.some_waits, judges.design, cases=20, verdicts=judges.DESIGNS
    ),
    _about_rows(mahjong.batch.is_win, inputs.some_rows(FULL)),
    _about_rows(mahjong.batch.waits, inputs.some_rows(WAITING)),
    _about_rows(mahjong.batch.shanten, inputs.some_rows(EITHER)),
    _about_rows(mahjong.batch.useful_tiles, inputs.some_rows(WAITING)),
]
