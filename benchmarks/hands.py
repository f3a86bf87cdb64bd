"""The hand questions from Python, beside the xiangting, riichienv and mahjong packages.

Each side starts from the same input, and ends with the same answer.
"""

from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from pathlib import Path
from random import Random
from typing import Any, NamedTuple

import numpy as np
from mahjong.shanten import Shanten
from riichienv import calculate_shanten, parse_hand
from xiangting import PlayerCount, calculate_necessary_tiles, calculate_replacement_number

from benchmarks.timing import medians, require_equal, seconds, show
from meldpath import crosscheck, mahjong
from meldpath.core.tiles import mask_of, spell
from meldpath.crosscheck.inputs.generators import random_hand
from meldpath.mahjong import TILES, Hand, batch, discards, shanten, useful_tiles, waits

COUNT = 100_000
FOUR = PlayerCount.FOUR
ROUNDS = 7


class Race(NamedTuple):
    title: str
    hands: int
    ours: Callable[[], Any]
    theirs: Callable[[], Any]
    as_theirs: Callable[[Any], Any] = lambda answer: answer
    """Puts one of our answers in the peer's terms. It is not timed."""


def run(title: str, peer: str, races: Sequence[Race]) -> None:
    table = [["call", "ours, a hand", peer, "speed"]]
    for race in races:
        require_equal([race.as_theirs(a) for a in race.ours()], list(race.theirs()), race.title)
        sides = [partial(finish, race.ours), partial(finish, race.theirs)]
        ours, theirs = (1e9 * t / race.hands for t in medians(sides, ROUNDS))
        table.append([race.title, f"{ours:,.0f} ns", f"{theirs:,.0f} ns", f"{theirs / ours:.3g}x"])
    show(title, table)


def finish(side: Callable[[], Iterable[object]]) -> None:
    """Large answers come one at a time and are dropped, or the garbage collector would be timed."""
    answers = side()
    if isinstance(answers, Iterator):
        deque(answers, maxlen=0)


def distinct_hands(count: int, size: int, called: bool = False) -> list[Hand]:
    rng, found = Random(1), dict[Hand, None]()
    while len(found) < count:
        hand = random_hand(rng, size, called)
        if bool(hand.melds) == called:
            found[hand] = None
    # Made again in one pass, so that they are no more scattered in memory than the peer's inputs.
    return [Hand(hand) for hand in found]


def their_missing(hands: Sequence[Any]) -> list[int]:
    return [calculate_replacement_number(hand, FOUR) for hand in hands]


def their_necessary(hands: Sequence[Any]) -> list[int]:
    return [calculate_necessary_tiles(hand, FOUR)[1] for hand in hands]


def their_waits(hands: Sequence[Any]) -> list[int]:
    answers = (calculate_necessary_tiles(hand, FOUR) for hand in hands)
    return [mask if missing == 1 else 0 for missing, mask in answers]


def their_copies(counts: list[int]) -> dict[int, int]:
    _, mask = calculate_necessary_tiles(counts, FOUR)
    return {tile: 4 - counts[tile] for tile in range(34) if mask >> tile & 1}


def their_discards(counts: list[int]) -> list[tuple[int, int, dict[int, int]]]:
    options = []
    for discard in range(34):
        if counts[discard]:
            counts[discard] -= 1
            missing, mask = calculate_necessary_tiles(counts, FOUR)
            counts[discard] += 1
            copies = {tile: 4 - counts[tile] for tile in range(34) if mask >> tile & 1}
            options.append((discard, missing - 1, copies))
    return sorted(options, key=lambda option: (option[1], -sum(option[2].values())))


def by_index(items: Any) -> dict[int, int]:
    return {tile.index: copies for tile, copies in items}


def plus_one(distance: int) -> int:
    return distance + 1


def calls(baselines: Path | None, folder: Path) -> None:
    hands = distinct_hands(COUNT, 13)
    run(f"From counts and text: {COUNT:,} distinct hands", "peer", from_counts_and_text(hands))
    run("From a Hand, beside bytes", "xiangting", from_hands(hands))
    run("From an array, beside bytes", "xiangting", from_arrays(hands))
    few = [hand.counts for hand in hands[: COUNT // 50]]
    pure = seconds(lambda: [Shanten.calculate_shanten(counts) for counts in few]) / len(few)
    show("The pure-Python mahjong package", [["shanten", f"{1e6 * pure:.0f} µs"]])


def from_counts_and_text(hands: list[Hand]) -> list[Race]:
    lists = [list(hand.counts) for hand in hands]
    texts = [str(hand) for hand in hands]
    some = lists[: COUNT // 5]
    full = [list(hand.counts) for hand in distinct_hands(COUNT // 50, 14)]
    return [
        Race(
            "shanten(counts), xiangting",
            len(lists),
            lambda: [shanten(counts) for counts in lists],
            partial(their_missing, lists),
            plus_one,
        ),
        Race(
            "shanten(text), riichienv",
            len(texts),
            lambda: [shanten(text) for text in texts],
            lambda: [calculate_shanten(parse_hand(text)[0]) for text in texts],
        ),
        Race(
            "list(useful_tiles(counts).items()), xiangting",
            len(some),
            lambda: (list(useful_tiles(counts).items()) for counts in some),
            lambda: (their_copies(counts) for counts in some),
            by_index,
        ),
        Race(
            "discards(counts), xiangting",
            len(full),
            lambda: (discards(counts) for counts in full),
            lambda: (their_discards(counts) for counts in full),
            lambda found: [
                (d.tile.index, d.shanten, by_index(d.useful_tiles.items())) for d in found
            ],
        ),
    ]


def from_hands(hands: list[Hand]) -> list[Race]:
    packed = [bytes(hand.counts) for hand in hands]
    # xiangting cannot count called tiles, so these are hands on which they change nothing.
    called = [h for h in distinct_hands(COUNT // 5, 13, True) if shanten(h) == shanten(h.counts)]
    concealed = [bytes(hand.counts) for hand in called]
    return [
        Race(
            "shanten(hand)",
            len(hands),
            lambda: [shanten(hand) for hand in hands],
            partial(their_missing, packed),
            plus_one,
        ),
        Race(
            "waits(hand)",
            len(hands),
            lambda: [waits(hand) for hand in hands],
            partial(their_waits, packed),
            mask_of,
        ),
        Race(
            "shanten(hand), with called melds",
            len(called),
            lambda: [shanten(hand) for hand in called],
            partial(their_missing, concealed),
            plus_one,
        ),
    ]


def from_arrays(hands: list[Hand]) -> list[Race]:
    packed = [bytes(hand.counts) for hand in hands]
    array = np.array([hand.counts for hand in hands], np.uint8)
    questions: list[tuple[Any, Any, Any]] = [
        (batch.shanten, their_missing, plus_one),
        (batch.waits, their_waits, int),
        (batch.useful_tiles, their_necessary, int),
    ]
    return [
        Race(
            f"batch.{ours.__name__}, threads={threads}",
            len(array),
            partial(ours, array, threads=threads),
            partial(theirs, packed),
            as_theirs,
        )
        for ours, theirs, as_theirs in questions
        for threads in (1, 2)
    ]


def reasons(baselines: Path | None, folder: Path) -> None:
    mahjong.explain("11m")  # Loads ortools.
    sets = [spell(t for t in TILES[:9] if mask >> t.index & 1) for mask in range(1, 512)]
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
