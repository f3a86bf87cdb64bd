"""UVa 11210, Chinese Mahjong: the waits of 13 tiles, for melds and a pair only."""

from meldpath.judges.hand_problems import HandProblem, suit_names
from meldpath.mahjong import STANDARD

_HONOURS = {27: "DONG", 28: "NAN", 29: "XI", 30: "BEI", 33: "ZHONG", 32: "FA", 31: "BAI"}

PROBLEM = HandProblem(
    name="uva11210",
    names=suit_names(T=9, S=18, W=0) | _HONOURS,
    rules=STANDARD,
    counted=False,
    line=lambda number, waits: f"Case {number}: {' '.join(waits) or 'Not ready'}",
    shape=rf"Case \d+:( Not ready|( (\d[TSW]|{'|'.join(_HONOURS.values())}))*)",
    most_cases=50,
)
