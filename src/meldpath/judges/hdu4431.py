"""HDU 4431, Mahjong: the waits of 13 tiles, with seven pairs and thirteen orphans."""

from meldpath.judges.hand_problems import HandProblem, suit_names
from meldpath.mahjong import RIICHI

PROBLEM = HandProblem(
    name="hdu4431",
    names=suit_names(m=0, s=18, p=9, c=27),
    rules=RIICHI,
    counted=True,
    line=lambda _, waits: " ".join([str(len(waits)), *waits]) if waits else "Nooten",
    shape=r"Nooten|0|\d+( \d[mspc])+",
    most_cases=20_000,
)
