"""HDU 3391, Mahjong: the waits of 13 tiles from three suits, for melds and a pair only."""

from meldpath.judges.hand_problems import HandProblem, suit_names
from meldpath.mahjong import STANDARD

PROBLEM = HandProblem(
    name="hdu3391",
    names=suit_names(s=0, b=9, c=18),
    rules=STANDARD,
    counted=True,
    line=lambda number, waits: f"Case {number}: {' '.join(waits) or 'None'}",
    shape=r"Case \d+:( None|( \d[sbc])*)",
    most_cases=None,
)
