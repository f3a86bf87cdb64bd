"""Other libraries as oracles. MELDPATH_PEER_HANDS=1000000 makes the long run."""

import os
from random import Random

from mahjong.agari import Agari
from xiangting import PlayerCount, calculate_necessary_tiles

from meldpath import crosscheck, mahjong
from meldpath.crosscheck.inputs.generators import random_hand


def test_shanten_and_useful_tiles_match_xiangting():
    rng = Random(1)
    for i in range(int(os.environ.get("MELDPATH_PEER_HANDS", 20_000))):
        # xiangting knows nothing of called melds, so they are left out.
        counts = random_hand(rng, rng.choice([13, 14]), True, rng.choice([None, "quads"])).counts
        hand = mahjong.Hand.from_counts(counts)
        missing, mask = calculate_necessary_tiles(list(counts), PlayerCount.FOUR)
        for backend in ["native"] + ["dfs"] * (i < 200) + ["cpsat"] * (i < 25):
            assert mahjong.shanten(hand, backend=backend) == missing - 1, hand
            if sum(counts) % 3 == 1:
                useful = mahjong.useful_tiles(hand, backend=backend)
                assert sum(1 << tile.index for tile in useful) == mask, hand


def test_three_players_match_xiangting():
    rng, rules = Random(2), mahjong.THREE_PLAYER
    wall = [tile.index for tile in rules.kinds] * 4
    rows = []
    for _ in range(int(os.environ.get("MELDPATH_PEER_HANDS", 100_000))):
        # Few kinds make quads and near wins, and 1m and 9m are where the set matters.
        kinds = rng.choice([27, 8, 4])
        pool = wall if kinds == 27 else [0, 8, *rng.sample(wall[2:27], kinds - 2)] * 4
        counts = bytearray(34)
        for tile in rng.sample(pool, rng.choice([4, 7, 10, 13, 13, 13, 14, 14])):
            counts[tile] += 1
        rows.append(bytes(counts))
    for i, counts in enumerate(rows):
        missing, mask = calculate_necessary_tiles(counts, PlayerCount.THREE)
        for backend in ["native"] + ["dfs"] * (i < 40):
            assert mahjong.shanten(counts, rules=rules, backend=backend) == missing - 1, counts
            if sum(counts) % 3 == 1 and i % 5 == 0:
                useful = mahjong.useful_tiles(counts, rules=rules, backend=backend)
                assert sum(1 << tile.index for tile in useful) == mask, counts


def test_wins_match_the_mahjong_package():
    hands = list(crosscheck.hands(5000, size=14))
    theirs = [Agari.is_agari(hand.counts) for hand in hands]
    assert [mahjong.is_win(hand) for hand in hands] == theirs
    assert 1000 < sum(theirs) < 4000
