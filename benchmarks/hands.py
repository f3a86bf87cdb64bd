"""Calls from Python, beside the xiangting and mahjong packages."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from random import Random
from typing import Any

import numpy as np
from mahjong.shanten import Shanten
from xiangting import PlayerCount, calculate_necessary_tiles, calculate_replacement_number

from benchmarks.timing import medians, require_equal, seconds, show
from meldpath import crosscheck, mahjong
from meldpath.core.tiles import spell
from meldpath.crosscheck.inputs.generators import random_hand
from meldpath.mahjong import batch

COUNT = 100_000


def calls(baselines: Path | None, folder: Path) -> None:
    rng, distinct = Random(1), dict[mahjong.Hand, None]()
    while len(distinct) < COUNT:
        distinct[random_hand(rng, 13)] = None
    # Each side's inputs are made in one pass, so that neither is more scattered in memory.
    hands = [mahjong.Hand.from_counts(hand.counts) for hand in distinct]
    packed: list[Any] = [bytes(hand.counts) for hand in distinct]
    array = np.array([hand.counts for hand in hands], np.uint8)
    tenfold, four = np.tile(array, (10, 1)), PlayerCount.FOUR
    shanten, waits = mahjong.shanten, mahjong.waits

    def their_shanten() -> None:
        for hand in packed:
            calculate_replacement_number(hand, four)

    def their_waits() -> None:
        for hand in packed:
            calculate_necessary_tiles(hand, four)

    def our_shanten() -> None:
        for hand in hands:
            shanten(hand)

    def our_waits() -> None:
        for hand in hands:
            waits(hand)

    def pure_python() -> None:
        for hand in hands[: COUNT // 10]:
            Shanten.calculate_shanten(hand.counts)

    theirs = [calculate_necessary_tiles(hand, four) for hand in packed]
    require_equal(batch.shanten(array).tolist(), [n - 1 for n, _ in theirs], "shanten")
    require_equal(batch.waits(array).tolist(), [mask * (n == 1) for n, mask in theirs], "waits")

    # Each with its peer, and its number of hands as a multiple of COUNT.
    contenders: list[tuple[str, Callable[[], object], Callable[[], object], float]] = [
        ("mahjong.shanten(hand)", our_shanten, their_shanten, 1),
        ("mahjong.waits(hand)", our_waits, their_waits, 1),
    ]
    for name, peer in (("shanten", their_shanten), ("waits", their_waits)):
        for rows, threads in ((array, 1), (array, 2), (tenfold, 1), (tenfold, 2)):
            title = f"batch.{name}, {len(rows):,} rows, threads={threads}"
            contenders.append(
                (
                    title,
                    partial(getattr(batch, name), rows, threads=threads),
                    peer,
                    len(rows) / COUNT,
                )
            )
    contenders.append(("the mahjong package's shanten", pure_python, their_shanten, 0.1))
    table = [["call", "a hand", "xiangting", "speed"]]
    for title, ours, xiangting, multiple in contenders:
        mine, other = (1e9 * t / COUNT for t in medians([ours, xiangting], 9))
        mine /= multiple
        table.append([title, f"{mine:,.1f} ns", f"{other:.0f} ns", f"{other / mine:.3g}x"])
    show(f"{COUNT:,} distinct hands of 13 tiles", table)


def reasons(baselines: Path | None, folder: Path) -> None:
    mahjong.explain("11m")  # Loads ortools.
    sets = [spell(t for t in mahjong.TILES[:9] if mask >> t.index & 1) for mask in range(1, 512)]
    jobs: dict[str, list[Callable[[], object]]] = {
        "explain, 200 hands": [partial(mahjong.explain, h) for h in crosscheck.hands(200, size=14)],
        "design, every set in one suit": [partial(mahjong.design, waits) for waits in sets],
        "design 25p7z": [partial(mahjong.design, "25p7z")],
    }
    rows = [["question", "median", "worst"]]
    for title, actions in jobs.items():
        times = sorted(map(seconds, actions))
        rows.append([title, f"{times[len(times) // 2]:.2f} s", f"{times[-1]:.2f} s"])
    show("The model's own questions", rows)
