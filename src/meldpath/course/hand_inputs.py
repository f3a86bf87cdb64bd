"""The hands on which the exercises are marked, by family.

Seeded hands keep an answer from being learnt by heart. But a slip can touch a single tile, which a
seed may never use. So each exercise also has fixed hands, in which each tile plays each part.
"""

from collections.abc import Iterator, Sequence
from itertools import chain, product
from random import Random

from meldpath import crosscheck
from meldpath.core.hand import COPIES, Hand
from meldpath.core.tiles import HONOURS, TILES
from meldpath.course.board_inputs import ALWAYS
from meldpath.course.variants import JOKER, ROUND_RUNS, RUNS, STRAIGHTS, Run

Families = dict[str, list[Hand]]

_KINDS = range(len(TILES))
_FALSE_RUNS = [
    run for run in [*ROUND_RUNS, *((t, t + 1, t + 2) for t in _KINDS[:-2])] if run not in RUNS
]
_SPECIAL_FORMS = ["1199m1199p1199s11z", "1111m2299p55s1122z", "119m19p19s1234567z"]
_HALF_PAIRS = ["111555m1199p1199s", "11223345566789m"]  # Only one pair is allowed, and a whole one.


def _stranger(tiles: Sequence[int]) -> int:
    """A tile that is in no meld with any of these: an honour, or the 5 of another suit."""
    honours = [tile.index for tile in HONOURS if tile.index not in [*tiles, JOKER]]
    suits = {0, 1, 2} - {tile // 9 for tile in tiles}
    return honours[0] if honours else 9 * min(suits) + 4


def around(tiles: Sequence[int]) -> Hand:
    """Fills up to 13 or 14 tiles, with pungs that have nothing to do with these."""
    tiles = list(tiles)
    while len(tiles) < 12:
        tiles += [_stranger(tiles)] * 3
    return Hand([TILES[tile] for tile in tiles])


def with_a_pair(tiles: Sequence[int]) -> Hand:
    """The same, for tiles that lack the hand's pair."""
    return around([*tiles, *[_stranger(tiles)] * 2])


def _opposite(tile: int) -> int:
    """A tile of another suit."""
    return (tile + len(TILES) // 2) % len(TILES)


def every_group(runs: Sequence[Run]) -> list[Hand]:
    """Each pair, each pung, and each run twice over, in a hand that wins in no other way. And each
    tile as the one that a hand lacks.
    """
    hands = [around([t, t, *[_opposite(t)] * 3]) for t in _KINDS]
    hands += [with_a_pair(run * 2) for run in runs]
    hands += [around([first, last]) for first, _, last in ROUND_RUNS]
    return hands


def tempting_hands() -> list[Hand]:
    """Those that win under a wrong rule, and two that do win."""
    texts = [*_SPECIAL_FORMS, *_HALF_PAIRS, "11112222333344m", "111m222p333s44455z"]
    return [*map(Hand, texts), *map(with_a_pair, _FALSE_RUNS)]


def _wins(seeded: list[Hand], runs: Sequence[Run]) -> Families:
    return {"seeded": seeded, "every tile": every_group(runs), "tempting": tempting_hands()}


def standard(seed: int) -> Families:
    families = _wins(list(crosscheck.hands(500, size=14, seed=seed)), RUNS)
    families["one suit"] = list(crosscheck.hands(200, size=14, family="one-suit", seed=ALWAYS))
    return families


def pungs(seed: int) -> Families:
    rng, seeded = Random(seed), []
    for hand in crosscheck.hands(20, size=14, seed=seed):
        pair, *three_each = rng.sample(TILES, 5)
        seeded += [hand, Hand([pair] * 2 + three_each * 3)]
    families = _wins(seeded, RUNS[::7])
    families["tempting"] += [around([t, t + 1, t + 1, t + 1, t + 1]) for t in _KINDS[::8]]
    return families


def round_runs(seed: int) -> Families:
    seeded = [crosscheck.hands(40, size=14, family=f, seed=seed) for f in ("borders", "one-suit")]
    return _wins(list(chain(*seeded)), ROUND_RUNS)


def jokers(seed: int) -> Families:
    rng, seeded = Random(seed), []
    for hand in crosscheck.hands(80, size=14, seed=seed):
        tiles = [tile for tile in hand.tiles if tile.index != JOKER]
        kept = rng.sample(tiles, min(len(tiles), rng.randint(11, 14)))
        seeded.append(Hand(kept + [TILES[JOKER]] * (14 - len(kept))))
    families = _wins(seeded, RUNS)
    families["every tile"] += [around([t, JOKER]) for t in range(JOKER)]
    texts = [
        "1111m456p789s1117z",  # The joker as a fifth copy.
        "123m11112222777z",  # Two pungs of one tile.
        "123m456p789s12777z",  # Two jokers for one honour.
        "123m456p789s12377z",  # Too few jokers.
        "123m456p789s17777z",
        "111m222p333s19m127z",
        "1199m1199p1199s17z",
    ]
    families["hard jokers"] = list(map(Hand, texts))
    for suit in "mps":  # Two jokers for a 3, or for a 7.
        families["hard jokers"] += [Hand(f"{ranks}{suit}1112223377z") for ranks in ("1224", "6889")]
    return families


def straights(seed: int) -> Families:
    rng, seeded = Random(seed), []
    for _ in range(10):
        straight = rng.choice(STRAIGHTS)
        tiles = [*straight, *rng.choice(RUNS), *[rng.choice(_KINDS)] * 2]
        seeded += [around(tiles), with_a_pair([*straight[1:], rng.choice(_KINDS)])]

    every_tile = [around([*STRAIGHTS[t % 3], t, t, *[_opposite(t)] * 3]) for t in _KINDS]
    for run in RUNS:
        own_suit = run[0] // 9
        every_tile += [with_a_pair([*STRAIGHTS[suit], *run]) for suit in (own_suit, own_suit - 1)]
    tempting = [Hand("123m456p789s11122z"), Hand("123456789m11123z"), Hand("11223344556677m")]
    for straight, lacking in product(STRAIGHTS, range(3)):
        tempting.append(with_a_pair([t for t in straight if t % 9 // 3 != lacking]))
    tempting.append(Hand("11123456778999m"))  # It wins, and has every rank, but no straight.
    return {"tempting": tempting, "every tile": every_tile, "seeded": seeded}


def _waiting_on_a_fifth_copy() -> Iterator[Hand]:
    for first, middle, last in RUNS:
        yield with_a_pair([first, first, *[middle] * COPIES, last, last])


def closed_waits(seed: int) -> Families:
    every_tile = [around([t]) for t in _KINDS]
    every_tile += [with_a_pair([*run, run[0], run[-1]]) for run in RUNS]
    for t in _KINDS:
        suits = {t // 9, _opposite(t) // 9}
        first, _, last = next(run for run in RUNS if run[0] // 9 not in suits)
        every_tile.append(around([first, last, t, t, *[_opposite(t)] * 3]))
    tempting = [with_a_pair(run[:2]) for run in RUNS[::3]]
    tempting += [with_a_pair([run[0], run[-1]]) for run in _FALSE_RUNS]
    tempting += map(Hand, ["1223m111222333z", "1234m111222333z", "13579m11122233z"])
    tempting += map(Hand, ["113355m1199p112z", "19m19p19s1234567z", "1112345678999m"])
    return {
        "seeded": list(crosscheck.hands(50, seed=seed)),
        "every tile": every_tile,
        "tempting": [*tempting, *_waiting_on_a_fifth_copy()],
    }


def waits(seed: int) -> Families:
    def one_short(hands: list[Hand]) -> list[Hand]:
        return [hand.discard(tile) for hand in hands for tile in sorted(set(hand.tiles))[:3]]

    quads = [around([t] * COPIES) for t in _KINDS]
    return {
        "seeded": list(crosscheck.hands(500, seed=seed)),
        "every tile": one_short(every_group(RUNS)),
        "tempting": [*one_short(tempting_hands()), *quads, *_waiting_on_a_fifth_copy()],
    }


def useful_tiles(seed: int) -> Families:
    fixed = ["1111m456p789s111z", "19m19p19s1234567z", "1199m1199p1199s1z", "147m258p369s1234z"]
    fixed += ["258m369p147s4567z", "1112345678999m"]
    return {"seeded": list(crosscheck.hands(40, seed=seed)), "fixed": list(map(Hand, fixed))}


def pairs(seed: int) -> Families:
    every_tile = [Hand([TILES[t] for t in _KINDS[at : at + 7]] * 2) for at in (0, 7, 14, 21, 27)]
    every_tile += [hand.discard(hand.tiles[0]) for hand in every_tile]
    texts = ["1111m2222p3333s11z", "111m222p333s4445z", "1111m2299p55s1122z", "147m258p369s1234z"]
    seeded = [crosscheck.hands(25, size=size, seed=seed) for size in (13, 14)]
    return {
        "seeded": list(chain(*seeded)),
        "every tile": every_tile,
        "tempting": list(map(Hand, texts)),
    }
