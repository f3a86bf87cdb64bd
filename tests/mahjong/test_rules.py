"""Each rule, alone and in seeded combinations, against brute force.

MELDPATH_RULE_HANDS=20 makes the long run, with twenty times as many hands.
"""

import os
from random import Random

import pytest

from meldpath import InputError, mahjong
from meldpath.core.hand_results import MAX_READINGS
from meldpath.core.tiles import spell
from meldpath.crosscheck import decomposition_fault
from meldpath.mahjong import MCR, STANDARD, TAIWANESE, THREE_PLAYER, TILES, Hand, Rules, batch
from tests.helpers import names
from tests.oracles import hands as oracle

BACKENDS = ["native", "dfs", "cpsat"]
SCALE = int(os.environ.get("MELDPATH_RULE_HANDS", 1))


def backends_for(case):
    """The model is a hundred times as slow, and takes every eighth case."""
    return BACKENDS if case % 8 == 0 else BACKENDS[:2]


def seeded_rules(rng, kinds, size=14):
    return Rules(
        seven_pairs=rng.choice(["distinct", "any", "off"]),
        thirteen_orphans=rng.random() < 0.7,
        count_melded=rng.random() < 0.7,
        jokers=[TILES[t] for t in rng.choices(kinds, k=rng.choice([0, 1, 1, 2]))],
        tiles=[TILES[t] for t in kinds],
        size=size,
        knitted=rng.random() < 0.6,
        fifth_copy=rng.random() < 0.25,
    )


def held(rng, tiles, rules, melds=()):
    """The hand, or None if it could not be held. Some of its tiles are swapped for others."""
    tiles = list(tiles)
    others = oracle.kinds(rules.tiles)
    wild = oracle.kinds(rules.jokers)
    for _ in range(rng.choice([0, 0, 1, 2])):
        tiles[rng.randrange(len(tiles))] = rng.choice(
            wild if wild and rng.random() < 0.6 else others
        )
    called = [f"[{spell(TILES[t] for t in meld)}]" for meld in melds]
    try:
        return Hand(" ".join([spell(TILES[t] for t in sorted(tiles)), *called]), rules=rules)
    except InputError:
        return None


def near_win(rng):
    """Some rules, and a hand of 3n+2 tiles that has one of the forms, or nearly."""
    while True:
        size = rng.choice([14, 14, 14, 14, 8, 17, 26])
        n = (size - 2) // 3
        suits = rng.sample(range(4), rng.choice([1, 2, 4]))
        pool = [meld for meld in oracle.MELDS if meld[0] // 9 in suits]
        melds, pair, knit = rng.choices(pool, k=n), rng.choice(pool)[0], rng.choice(oracle.KNITS)
        called = [melds.pop()] if rng.random() < 0.3 else []
        shapes = [[*melds, (pair, pair)]] * 2
        if n == 4:
            shapes.append([*knit, *melds[3:], (pair, pair)])
        if n == 4 and not called:
            shapes.append([(meld[0],) * 2 for meld in rng.choices(pool, k=7)])
            shapes.append([oracle.ORPHANS, [rng.choice(oracle.ORPHANS)]])
            shapes.append([rng.sample([*sum(knit, ()), *oracle.HONOURS], 14)])
        tiles = [t for group in rng.choice(shapes) for t in group]
        kinds = {*tiles, *sum(called, ()), *rng.sample(range(34), rng.choice([3, 34]))}
        rules = seeded_rules(rng, sorted(kinds), size)
        hand = held(rng, tiles, rules, called)
        if hand and sum(hand.counts[t] for t in rules.wild) <= (3 if len(kinds) < 12 else 2):
            return hand, rules


def small_set(rng):
    """Rules under which every winning hand can be listed, and some hands."""
    first = rng.choice([0, 3, 5, 14, 23])
    kinds = sorted({*range(first, first + rng.randint(1, 4)), rng.choice([first, 8, 33])})
    rules = seeded_rules(rng, kinds, rng.choice([14, 14, 17]))
    melds = [meld for meld in oracle.MELDS if set(meld) <= set(kinds)]
    called = rng.choices(melds, k=rng.choice([0, 0, 1, 2]))
    n = rng.randint(0, (rules.size - 2) // 3 - len(called))
    wall = kinds * (8 if rules.fifth_copy else 4)
    tiles = [rng.sample(wall, min(len(wall), 3 * n + over)) for over in (1, 1, 2)]
    return rules, [hand for some in tiles if (hand := held(rng, some, rules, called))]


def indices(tiles):
    return [tile.index for tile in tiles]


def forms_of(readings):
    return {(reading.form, bool(reading.jokers)) for reading in readings}


def test_readings_and_waits_are_those_of_brute_force():
    rng, forms = Random(1), set()
    for case in range(1000 * SCALE):
        hand, rules = near_win(rng)
        if case >= 80 * SCALE and forms_of(mahjong.decompositions(hand, rules=rules)) <= forms:
            continue  # From here on, only a form that has not yet come up is worth the time.
        expected = oracle.readings(hand.counts, rules)
        waiting = hand.discard(max(hand.tiles, key=lambda t: (t in rules.wild, rng.random())))
        waits = oracle.waits(waiting, rules)
        for backend in backends_for(case):
            how, where = {"rules": rules, "backend": backend}, (hand, rules, backend)
            found = mahjong.decompositions(hand, **how)
            groups = [[tuple(indices(g.tiles)) for g in r.groups if not g.called] for r in found]
            assert sorted(map(sorted, groups)) == expected, where
            assert list(found) == sorted(found)
            for reading in found:
                assert decomposition_fault(hand, reading, rules=rules) is None, where
                assert len(reading.jokers) == sum(hand.counts[t] for t in rules.wild), where
            assert mahjong.is_win(hand, **how) == bool(expected), where
            assert indices(mahjong.waits(waiting, **how)) == waits, where
            if waits:
                assert indices(mahjong.useful_tiles(waiting, **how)) == waits, where
                assert (mahjong.shanten(hand, **how) < 0) == bool(expected), where
            forms |= forms_of(found)
        if not hand.melds:
            assert batch.is_win([hand.counts], rules=rules).tolist() == [bool(expected)]
    assert len(forms) == 10, "each of the five forms, with jokers and without"


def test_shanten_and_useful_tiles_are_those_of_brute_force():
    rng, seen = Random(2), set()
    for case in range(70 * SCALE):
        rules, hands = small_set(rng)
        for hand in hands:
            expected = oracle.shanten(hand, rules)
            seen.add(expected)
            waiting = len(hand.tiles) % 3 == 1
            for backend in backends_for(case):
                how, where = {"rules": rules, "backend": backend}, (hand, rules, backend)
                second = mahjong.useful_tiles if waiting else mahjong.discards
                if expected is None:
                    for question in (mahjong.shanten, second):
                        with pytest.raises(InputError, match="no winning hand"):
                            question(hand, **how)
                    continue
                assert mahjong.shanten(hand, **how) == expected, where
                if waiting:
                    assert indices(second(hand, **how)) == oracle.useful_tiles(hand, rules), where
                    continue
                assert {d.tile for d in second(hand, **how)} == set(hand.tiles)
                for discard in second(hand, **how):
                    rest = hand.discard(discard.tile)
                    assert discard.shanten == oracle.shanten(rest, rules), where
                    assert indices(discard.useful_tiles) == oracle.useful_tiles(rest, rules), where
    assert {None, -1, 0, 1} <= seen


def test_distances_to_the_knitted_forms_are_those_of_brute_force():
    rng, rules = Random(3), Rules(tiles="147m258p369s1234567z", knitted=True, seven_pairs="off")
    wall = [tile for tile in rules.kinds for _ in range(2)]
    for case in range(4 * SCALE):
        # One called pung leaves few enough winning hands to list, and bars fourteen singles.
        hand = Hand(spell(sorted(rng.sample(wall[:-2], 10))) + "[777z]")
        for backend in backends_for(case):
            useful = mahjong.useful_tiles(hand, rules=rules, backend=backend)
            assert indices(useful) == oracle.useful_tiles(hand, rules), hand


def test_the_backends_agree_far_from_a_win():
    rng = Random(4)
    for case in range(40 * SCALE):
        kinds = sorted(rng.sample(range(34), rng.choice([20, 34, 34])))
        rules = seeded_rules(rng, kinds, rng.choice([14, 14, 14, 20, 50]))
        hand = Hand([TILES[t] for t in rng.sample(kinds * 4, rules.size - 1)], rules=rules)
        answers = {mahjong.shanten(hand, rules=rules, backend=b) for b in backends_for(case)}
        assert len(answers) == 1, (hand, rules)


@pytest.mark.parametrize("backend", BACKENDS)
@pytest.mark.parametrize(
    ("hand", "rules", "waits", "shanten"),
    [
        # A joker may be a fifth copy, but a real tile may not.
        ("2222p456s789s333z", Rules(jokers="9m"), "9m", 0),
        ("2222p456s789s333z", Rules(fifth_copy=True), "2p", 0),
        # A called pung of the joker is natural, and leaves one joker to draw; a kan leaves none.
        ("12m55z [777z]", Rules(jokers="7z"), "3m 7z", 0),
        ("12m55z [7777z]", Rules(jokers="7z"), "3m", 0),
        ("12m55z", Rules(jokers="7z", tiles="12m57z"), "", 1),
        ("12m55z", Rules(jokers="7z", tiles="123m5z"), "3m", 0),
        ("19m55z", THREE_PLAYER, "", 1),
        ("258m147p36s99m [555z]", MCR, "9s", 0),
        ("258m147p36s99m", MCR, "9s", 0),
        ("258m147p369s1234z", MCR, "5z 6z 7z", 0),
        ("258m147p369s1256z", Rules(knitted=True, size=17), "", 8),
        ("1133557799m11p3p", TAIWANESE, "", 3),
        ("111222333444m555p7z", TAIWANESE, "7z", 0),
    ],
)
def test_corner_cases(backend, hand, rules, waits, shanten):
    assert names(mahjong.waits(hand, rules=rules, backend=backend)) == waits
    assert mahjong.shanten(hand, rules=rules, backend=backend) == shanten


@pytest.mark.parametrize("backend", BACKENDS)
def test_a_reading_says_what_its_jokers_stand_for(backend):
    found = mahjong.decompositions("23m557z", rules=Rules(jokers="7z"), backend=backend)
    assert list(map(str, found)) == ["123m 55z (joker as 1m)", "234m 55z (joker as 4m)"]


@pytest.mark.parametrize("backend", BACKENDS[:2])
def test_the_largest_hand(backend):
    rules = Rules(size=128)
    hand = Hand.from_counts([4] * 27 + [3] * 6 + [2], rules=rules)
    assert mahjong.shanten(hand, rules=rules, backend=backend) == -1
    assert names(mahjong.waits(hand.discard("1z"), rules=rules, backend=backend)) == "1z 7z"
    # In a full suit, three pungs in a row may become three chows: 19 ways that do not overlap.
    assert len(mahjong.decompositions(hand, rules=rules, backend=backend)) == 19**3


@pytest.mark.parametrize("backend", BACKENDS[:2])
@pytest.mark.parametrize(
    ("counts", "rules"),
    [
        ([0] * 30 + [4, 4, 4, 2], Rules(jokers="4567z")),
        ([7] * 18 + [0] * 15 + [2], Rules(size=128, fifth_copy=True)),
    ],
)
def test_too_many_readings_are_refused(backend, counts, rules):
    hand = Hand.from_counts(counts, rules=rules)
    assert mahjong.is_win(hand, rules=rules, backend=backend)
    with pytest.raises(InputError, match=f"more than {MAX_READINGS:,} readings"):
        mahjong.decompositions(hand, rules=rules, backend=backend)


@pytest.mark.parametrize(
    ("hand", "rules", "words"),
    [
        ("5m", THREE_PLAYER, "holds 5m"),
        ("1z [234m]", THREE_PLAYER, "holds 2m"),
        (Hand("1234m"), Rules(size=2), "size=5"),
        (Hand("1m [111z]"), Rules(size=2), "size=5"),
        (Hand("1234567m123456789p", rules=TAIWANESE), STANDARD, "size=17"),
        (Hand("1111123m", rules=Rules(fifth_copy=True)), STANDARD, "fifth_copy"),
        (Hand("11m23p [111m]", rules=Rules(count_melded=False)), STANDARD, "fifth copy of 1m"),
    ],
)
def test_each_question_checks_the_hand_against_its_rules(hand, rules, words):
    for question in (mahjong.waits, mahjong.shanten, mahjong.useful_tiles):
        with pytest.raises(InputError, match=words):
            question(hand, rules=rules)
