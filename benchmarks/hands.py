"""The hand questions from Python, beside the xiangting, riichienv and mahjong packages.

Each side starts from the same input, and ends with the same answer.
"""

import operator
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from pathlib import Path
from random import Random
from typing import Any, NamedTuple

import numpy as np
from mahjong.shanten import Shanten
from riichienv import calculate_shanten, parse_hand  # type: ignore[import-untyped]
from xiangting import PlayerCount
from xiangting import calculate_necessary_tiles as necessary_tiles
from xiangting import calculate_replacement_number as missing_tiles

from benchmarks.timing import medians, require_equal, seconds, show
from meldpath import crosscheck, mahjong
from meldpath.core.tiles import mask_of, spell
from meldpath.crosscheck.inputs.generators import random_hand
from meldpath.mahjong import (
    TILES,
    Discard,
    Hand,
    Tile,
    batch,
    discards,
    shanten,
    useful_tiles,
    waits,
)

COUNT = 100_000
FOUR = PlayerCount.FOUR
ROUNDS = 7

TheirDiscard = tuple[int, int, dict[int, int]]  # The tile, the shanten, and the copies left.


class Race(NamedTuple):
    title: str
    ours: Callable[[Any], Any]
    our_inputs: Sequence[Any]
    theirs: Callable[[Any, PlayerCount], Any]
    their_inputs: Sequence[Any]
    agree: Callable[[Any, Any], bool]
    """Compares our answer with theirs. It is not timed."""
    keep: bool = False
    """Whether both sides keep their answers, which the garbage collector may then go through."""


def ask_ours(race: Race) -> list[Any] | None:
    question = race.ours
    if race.keep:
        return [question(hand) for hand in race.our_inputs]
    for hand in race.our_inputs:
        question(hand)
    return None


def ask_theirs(race: Race) -> list[Any] | None:
    question, players = race.theirs, FOUR
    if race.keep:
        return [question(hand, players) for hand in race.their_inputs]
    for hand in race.their_inputs:
        question(hand, players)
    return None


def run(title: str, races: Sequence[Race]) -> None:
    table = [["call", "ours, a hand", "peer", "speed"]]
    for race in races:
        answers = [race.ours(given) for given in race.our_inputs]
        if isinstance(answers[0], np.ndarray):  # One batch holds all the hands.
            answers = answers[0].tolist()
        expected = [race.theirs(given, FOUR) for given in race.their_inputs]
        require_equal(list(map(race.agree, answers, expected)), [True] * len(expected), race.title)
        del answers, expected
        times = medians([partial(ask_ours, race), partial(ask_theirs, race)], ROUNDS)
        ours, theirs = (1e9 * time / len(race.their_inputs) for time in times)
        table.append([race.title, f"{ours:,.0f} ns", f"{theirs:,.0f} ns", f"{theirs / ours:.3g}x"])
    show(title, table)


def distinct_hands(count: int, size: int, called: bool = False) -> list[Hand]:
    rng, found = Random(1), dict[Hand, None]()
    while len(found) < count:
        hand = random_hand(rng, size, called)
        if bool(hand.melds) == called:
            found[hand] = None
    # Made again in one pass, so that they are no more scattered in memory than the peer's inputs.
    return [Hand(hand) for hand in found]


def their_shanten_of_text(text: str, players: PlayerCount) -> Any:
    return calculate_shanten(parse_hand(text)[0])


def our_copies(counts: list[int]) -> list[tuple[Tile, int]]:
    return list(useful_tiles(counts).items())


def their_copies(counts: list[int], players: PlayerCount) -> dict[int, int]:
    _, mask = necessary_tiles(counts, players)
    return {tile: 4 - counts[tile] for tile in range(34) if mask >> tile & 1}


def their_discards(counts: list[int], players: PlayerCount) -> list[TheirDiscard]:
    options = []
    for discard in range(34):
        if counts[discard]:
            counts[discard] -= 1
            missing, mask = necessary_tiles(counts, players)
            counts[discard] += 1
            copies = {tile: 4 - counts[tile] for tile in range(34) if mask >> tile & 1}
            options.append((discard, missing - 1, copies))
    return sorted(options, key=lambda option: (option[1], -sum(option[2].values())))


def same_shanten(ours: int, missing: int) -> bool:
    return ours == missing - 1


def no_nearer(ours: int, missing: int) -> bool:
    return ours >= missing - 1


def same_useful(ours: int, theirs: tuple[int, int]) -> bool:
    return ours == theirs[1]


def same_waits(ours: int | tuple[Tile, ...], theirs: tuple[int, int]) -> bool:
    missing, mask = theirs
    return (ours if isinstance(ours, int) else mask_of(ours)) == (mask if missing == 1 else 0)


def same_copies(ours: Iterable[tuple[Tile, int]], theirs: dict[int, int]) -> bool:
    return {tile.index: copies for tile, copies in ours} == theirs


def same_discards(ours: Sequence[Discard], theirs: list[TheirDiscard]) -> bool:
    return all(
        (mine.tile.index, mine.shanten) == other[:2]
        and same_copies(mine.useful_tiles.items(), other[2])
        for mine, other in zip(ours, theirs, strict=True)
    )


def calls(baselines: Path | None, folder: Path) -> None:
    hands = distinct_hands(COUNT, 13)
    run("From counts beside xiangting, and from text beside riichienv", from_counts_and_text(hands))
    run("From a Hand, beside xiangting on bytes", from_hands(hands))
    run("From a Hand with called melds, beside xiangting on its concealed tiles", with_melds())
    run(f"From an array of {COUNT:,} rows, beside xiangting on bytes", from_arrays(hands))
    few = [hand.counts for hand in hands[: COUNT // 50]]
    pure = seconds(lambda: [Shanten.calculate_shanten(counts) for counts in few]) / len(few)
    show("The pure-Python mahjong package", [["shanten", f"{1e6 * pure:.0f} µs"]])


def from_counts_and_text(hands: list[Hand]) -> list[Race]:
    lists = [list(hand.counts) for hand in hands]
    texts = [str(hand) for hand in hands]
    tiles = [list(hand.tiles) for hand in hands]
    some = lists[: COUNT // 5]
    many = [list(hand.counts) for hand in distinct_hands(COUNT // 5, 14)]
    full = many[: COUNT // 50]
    return [
        Race("shanten(counts)", shanten, lists, missing_tiles, lists, same_shanten),
        Race("shanten(tiles), beside counts", shanten, tiles, missing_tiles, lists, same_shanten),
        Race("shanten(text)", shanten, texts, their_shanten_of_text, texts, operator.eq),
        Race("useful_tiles(counts).items()", our_copies, some, their_copies, some, same_copies),
        Race("discards(counts)", discards, full, their_discards, full, same_discards),
        Race("the same, kept in a list", discards, many, their_discards, many, same_discards, True),
    ]


def from_hands(hands: list[Hand]) -> list[Race]:
    packed = [bytes(hand.counts) for hand in hands]
    return [
        Race("shanten(hand)", shanten, hands, missing_tiles, packed, same_shanten),
        Race("waits(hand)", waits, hands, necessary_tiles, packed, same_waits),
    ]


def with_melds() -> list[Race]:
    hands = distinct_hands(COUNT, 13, called=True)
    counts = [hand.counts for hand in hands]
    packed = [bytes(hand.counts) for hand in hands]
    # xiangting cannot count called tiles, which may add to a shanten. dfs checks those that do.
    for hand in hands:
        if not same_shanten(shanten(hand), missing_tiles(list(hand.counts), FOUR)):
            require_equal(shanten(hand), shanten(hand, backend="dfs"), f"the shanten of {hand}")
    return [
        Race("shanten(hand), beside hand.counts", shanten, hands, missing_tiles, counts, no_nearer),
        Race("shanten(hand), beside bytes", shanten, hands, missing_tiles, packed, no_nearer),
    ]


def from_arrays(hands: list[Hand]) -> list[Race]:
    packed = [bytes(hand.counts) for hand in hands]
    array = np.array([hand.counts for hand in hands], np.uint8)
    questions: list[tuple[Any, Any, Any]] = [
        (batch.shanten, missing_tiles, same_shanten),
        (batch.waits, necessary_tiles, same_waits),
        (batch.useful_tiles, necessary_tiles, same_useful),
    ]
    races = []
    for question, theirs, agree in questions:
        for threads in (1, 2):
            title = f"batch.{question.__name__}, threads={threads}"
            ours = partial(question, threads=threads)
            races.append(Race(title, ours, [array], theirs, packed, agree))
    return races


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
