"""What the rules other than riichi cost: knitted forms, jokers and large hands."""

from collections.abc import Sequence
from functools import partial
from itertools import combinations_with_replacement
from pathlib import Path
from random import Random

import numpy as np
from numpy.typing import NDArray

from benchmarks.hands import distinct_hands
from benchmarks.timing import medians, require_equal, show
from meldpath import mahjong
from meldpath.core.tiles import CHOW_STARTS, ORPHANS, mask_of
from meldpath.crosscheck.inputs.generators import random_hand
from meldpath.mahjong import MCR, RIICHI, TAIWANESE, TILES, Hand, Rules, batch, shanten

JOKER = 33
CHOWS = {tile.index for tile in CHOW_STARTS}
PYTHON_HANDS = {1: 400, 2: 100, 3: 20, 4: 10}  # By their jokers: about a second of search at most.


def all_melds(counts: list[int], low: int = 0) -> bool:
    while low < 34 and counts[low] == 0:
        low += 1
    if low == 34:
        return True
    melds = [(low, low, low)] + ([(low, low + 1, low + 2)] if low in CHOWS else [])
    for meld in melds:
        if all(counts[tile] >= meld.count(tile) for tile in meld):
            rest = counts.copy()
            for tile in meld:
                rest[tile] -= 1
            if all_melds(rest, low):
                return True
    return False


def plain_win(counts: list[int]) -> bool:
    for pair in range(34):
        if counts[pair] >= 2:
            rest = counts.copy()
            rest[pair] -= 2
            if all_melds(rest):
                return True
    orphans = [counts[tile.index] for tile in ORPHANS]
    return counts.count(2) == 7 or (min(orphans) > 0 and sum(orphans) == 14)


def try_each_value(counts: Sequence[int]) -> bool:
    for values in combinations_with_replacement(range(34), counts[JOKER]):
        trial = list(counts)
        trial[JOKER] = 0
        for tile in values:
            trial[tile] += 1
        if plain_win(trial):
            return True
    return False


def with_jokers(hand: Hand, jokers: int, rng: Random) -> tuple[int, ...]:
    natural = rng.sample(hand.tiles, 14 - jokers)
    return Hand([*natural, *[TILES[JOKER]] * jokers]).counts


def each_shanten(hands: list[Hand], rules: Rules) -> list[int]:
    return [shanten(hand, rules=rules) for hand in hands]


def rules(baselines: Path | None, folder: Path) -> None:
    batch_table()
    joker_table()
    size_table()


def waiting_rows(rules: Rules, count: int, uniform: bool) -> NDArray[np.uint8]:
    """Distinct hands that are about to draw."""
    rng, found, size = Random(1), dict[tuple[int, ...], None](), rules.size - 1
    while len(found) < count:
        if uniform:
            hand = Hand(rng.sample(TILES * 4, size), rules=rules)
        else:
            hand = random_hand(rng, size, rules=rules)
        found[hand.counts] = None
    return np.array(list(found), np.uint8)


def batch_table() -> None:
    named = {"RIICHI": RIICHI, "MCR": MCR, "TAIWANESE": TAIWANESE}
    named |= {f"jokers={tiles}": Rules(jokers=tiles) for tiles in ("7z", "5p")}
    table = [["hands", "question", "RIICHI, a hand", *list(named)[1:]]]
    for title, uniform in {"uniformly dealt": True, "mixed families": False}.items():
        rows = {rules: waiting_rows(rules, 50_000, uniform) for rules in named.values()}
        for question in (batch.shanten, batch.waits, batch.useful_tiles):
            sides = [partial(question, rows[rules], rules=rules, threads=1) for rules in rows]
            for side, rules in zip(sides, rows):
                expected = [by_dfs(question.__name__, row, rules) for row in rows[rules][:50]]
                require_equal(side()[:50].tolist(), expected, f"{question.__name__}, {rules}")
            riichi, *others = medians(sides, 15)
            ratios = [f"{time / riichi:.1f}x" for time in others]
            each = f"{1e9 * riichi / len(rows[RIICHI]):.0f} ns"
            table.append([title, f"batch.{question.__name__}", each, *ratios])
    show("A batch on one thread, as a multiple of its time under RIICHI", table)


def by_dfs(question: str, row: NDArray[np.uint8], rules: Rules) -> int:
    answer = getattr(mahjong, question)(row, rules=rules, backend="dfs")
    return answer if isinstance(answer, int) else mask_of(answer)


def joker_table() -> None:
    rng, wild = Random(1), Rules(jokers="7z")
    hands = [hand for hand in distinct_hands(10_000, 14) if not hand.counts[JOKER]]
    table = [["jokers", "that win", "batch.is_win, a hand", "trying each value", "speed"]]
    for jokers, few in PYTHON_HANDS.items():
        rows = [with_jokers(hand, jokers, rng) for hand in hands]
        ours = partial(batch.is_win, np.array(rows, np.uint8), rules=wild, threads=1)
        theirs = partial(lambda some: [try_each_value(row) for row in some], rows[:few])
        require_equal(ours()[:few].tolist(), theirs(), f"{jokers} jokers")
        mine, plain = medians([ours, theirs], 3)
        mine, plain = mine / len(rows), plain / few
        times = f"{1e9 * mine:,.0f} ns", f"{1e6 * plain:,.0f} µs", f"{plain / mine:,.0f}x"
        table.append([str(jokers), f"{ours().mean():.0%}", *times])
    show("Hands of 14 tiles with jokers, beside a plain Python search", table)


def size_table() -> None:
    rng, wall, count = Random(1), TILES * 4, 2000
    sides = {}
    for size in (14, 17, 32, 62, 128):
        sized = Rules(size=size)
        hands = [Hand(rng.sample(wall, size), rules=sized) for _ in range(count)]
        expected = [shanten(hand, rules=sized, backend="dfs") for hand in hands[:10]]
        require_equal(each_shanten(hands[:10], sized), expected, f"shanten of {size} tiles")
        sides[size] = partial(each_shanten, hands, sized)
    times = medians(list(sides.values()), 9)
    table = [["tiles", "shanten(hand)", "against 14 tiles"]]
    for size, time in zip(sides, times):
        table.append([str(size), f"{1e9 * time / count:,.0f} ns", f"{time / times[0]:.3g}x"])
    show("Uniformly dealt hands, by their size", table)
