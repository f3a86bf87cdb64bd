"""The census, random deals, and the chances of solo play."""

import gc
import runpy
import statistics
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np

from benchmarks.timing import medians, require_equal, seconds, show
from meldpath import mahjong
from meldpath.mahjong import batch

_DRAWS = 12
_HANDS = {1: 100, 2: 20, 3: 6}  # By shanten.
_DEALS = 1_000_000
_FAR = "147m258p369s12345z"


def counts_and_odds(baselines: Path | None, folder: Path) -> None:
    _counts()
    _odds(baselines)


def _counts() -> None:
    def by_shuffling() -> object:
        walls = np.tile(np.arange(136, dtype=np.uint8) // 4, (_DEALS, 1))
        tiles = np.random.default_rng(0).permuted(walls, axis=1)[:, :13]
        places = tiles + 34 * np.arange(_DEALS)[:, None]
        return np.bincount(places.ravel(), minlength=34 * _DEALS).reshape(-1, 34)

    hands = batch.deal(_DEALS, seed=0)
    jobs: dict[str, Callable[[], object]] = {
        "census of 14 tiles": mahjong.census,
        "census of 17 tiles": partial(mahjong.census, rules=mahjong.TAIWANESE),
        "batch.deal of a million hands": partial(batch.deal, _DEALS),
        "the same by shuffling walls in numpy": by_shuffling,
        "batch.shanten of them, on one thread": partial(batch.shanten, hands, threads=1),
        f"chances of {_FAR}, at shanten 6": partial(mahjong.chances, _FAR, 18),
    }
    times = medians(list(jobs.values()), 3)
    show("Counting", [[name, f"{time:.3f} s"] for name, time in zip(jobs, times)])


def _odds(baselines: Path | None) -> None:
    """Both sides start from the 34 counts of a random deal."""
    theirs: Callable[[list[int], int], Any] = _by_graph
    if baselines:
        theirs = runpy.run_path(str(baselines / "solo_chances.py"))["wins"]
    table: list[list[object]] = [["question", "shanten", "hands", "ours", "theirs", "ratio"]]
    for tiles, ours in ((14, mahjong.chances), (13, mahjong.chance)):
        deals = batch.deal(20_000, tiles, seed=0)
        for shanten in (1, 2, 3) if baselines else (1,):
            hands = deals[batch.shanten(deals) == shanten][: _HANDS[shanten]].tolist()
            sides = [partial(_ask_each, side, hands) for side in (ours, theirs)]
            agree = all(map(_agree, *(side() for side in sides)))
            require_equal(agree, True, f"{ours.__name__} at shanten {shanten}")
            rounds = [[_from_a_clean_heap(side) for side in sides] for _ in range(3)]
            fast, slow = map(statistics.median, zip(*rounds))
            means = [f"{1000 * time / len(hands):.2f} ms" for time in (fast, slow)]
            table.append([ours.__name__, shanten, len(hands), *means, f"{slow / fast:.0f}×"])
    rival = "solo_chances.py" if baselines else "the graph backend"
    show(f"Solo play for {_DRAWS} draws, beside {rival}; the mean for a hand", table)


def _from_a_clean_heap(side: Callable[[], object]) -> float:
    """Or one side would pay for collecting the other's garbage."""
    gc.collect()
    return seconds(side)


def _ask_each(question: Callable[..., Any], hands: list[list[int]]) -> list[Any]:
    return [question(counts, _DRAWS) for counts in hands]


def _by_graph(counts: list[int], draws: int) -> Any:
    if sum(counts) % 3 == 1:
        return mahjong.chance(counts, draws, backend="graph")
    return {d.tile.index: d.chance for d in mahjong.chances(counts, draws, backend="graph")}


def _agree(ours: Any, theirs: Any) -> bool:
    if isinstance(ours, float):
        return bool(abs(ours - theirs) < 1e-9)
    return len(ours) == len(theirs) and all(_agree(d.chance, theirs[d.tile.index]) for d in ours)
