"""What a win is worth, put to the C++."""

from functools import update_wrapper
from typing import cast

from meldpath.core.hand import Hand
from meldpath.core.hand_results import Decomposition
from meldpath.core.hand_rules import RIICHI
from meldpath.core.score_results import Score
from meldpath.core.situation import Situation
from meldpath.core.tiles import TILES, Group, Tile
from meldpath.solvers import _native
from meldpath.solvers.native.hand import Question

_SCORING = _native.Scoring(
    _native.WinReader(Tile, Group, Hand),
    _native.ScoreMaker(TILES, Group, Decomposition, Score),
    RIICHI,
)


def score(hand: Hand, won: Situation) -> Score | None:
    return _SCORING.score(
        hand,
        won.tile,
        self_drawn=won.self_drawn,
        riichi=won.riichi,
        seat=won.seat,
        round=won.round,
        indicators=won.indicators,
        extra=tuple(won.extra),
    )


def with_way_in(question: Question) -> Question:
    """Puts C++ in front of the public `score`. It passes on what it does not take."""
    return cast(Question, update_wrapper(_SCORING.in_front_of(question), question))
