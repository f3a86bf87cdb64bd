"""The scoring models, from a hand's text. Each time covers building the model and solving it."""

import statistics
from functools import partial
from itertools import islice
from pathlib import Path
from random import Random

from benchmarks.timing import seconds, show
from meldpath import crosscheck, mahjong

_WINS, _DEALS = 200, 20


def models(baselines: Path | None, folder: Path) -> None:
    rng = Random(0)
    hands = (hand for hand in crosscheck.hands(5000, size=14) if mahjong.is_win(hand))
    wins = [
        partial(mahjong.score, str(hand), rng.choice(hand.tiles), riichi=True, backend="cpsat")
        for hand in islice(hands, _WINS)
    ]
    wall = [*mahjong.TILES] * 4
    deals = [partial(mahjong.aims, str(mahjong.Hand(rng.sample(wall, 13)))) for _ in range(_DEALS)]

    wins[0]()  # Loads ortools.
    table = [["question", "inputs", "median", "slowest"]]
    for name, calls in ("score, by the model", wins), ("aims, of a fresh deal", deals):
        times = [1000 * seconds(call) for call in calls]
        figures = [f"{figure:.0f} ms" for figure in (statistics.median(times), max(times))]
        table.append([name, str(len(calls)), *figures])
    show("Scoring as a model", table)
