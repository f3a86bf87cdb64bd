"""Seeded riichi wins, each with the verdict of the `mahjong` package under Tenhou's rules.

Nothing here uses meldpath. A tile is its index, and a *piece* is one of the 136 physical tiles:
four times the index, plus the copy. The first copy of each five is the red one.
"""

from collections import Counter
from itertools import count
from random import Random
from typing import NamedTuple

from mahjong.hand_calculating.hand import HandCalculator
from mahjong.hand_calculating.hand_config import HandConfig, OptionalRules
from mahjong.meld import Meld

TILES = range(34)
SUITS = [range(0, 9), range(9, 18), range(18, 27)]
WINDS, DRAGONS = [27, 28, 29, 30], [31, 32, 33]
HONOURS, TERMINALS = WINDS + DRAGONS, [0, 8, 9, 17, 18, 26]
GREENS = [19, 20, 21, 23, 25, 32]
RED_PIECES = {16, 52, 88}

TENHOU = OptionalRules(has_open_tanyao=True, has_aka_dora=True, has_double_yakuman=False)

# From the package's name for a yaku to ours.
NAMES = {
    "Menzen Tsumo": "tsumo",
    "Riichi": "riichi",
    "Double Riichi": "double_riichi",
    "Ippatsu": "ippatsu",
    "Chankan": "chankan",
    "Rinshan Kaihou": "rinshan",
    "Haitei Raoyue": "haitei",
    "Houtei Raoyui": "houtei",
    "Pinfu": "pinfu",
    "Tanyao": "tanyao",
    "Iipeiko": "iipeikou",
    "Yakuhai (haku)": "haku",
    "Yakuhai (hatsu)": "hatsu",
    "Yakuhai (chun)": "chun",
    **{
        f"Yakuhai ({whose} wind {wind})": ours
        for whose, ours in (("seat", "jikaze"), ("round", "bakaze"))
        for wind in ("east", "south", "west", "north")
    },
    "Sanshoku Doujun": "sanshoku",
    "Ittsu": "ittsu",
    "Chantai": "chanta",
    "Honroutou": "honroutou",
    "Toitoi": "toitoi",
    "San Ankou": "sanankou",
    "San Kantsu": "sankantsu",
    "Sanshoku Doukou": "sanshoku_doukou",
    "Chiitoitsu": "chiitoitsu",
    "Shou Sangen": "shousangen",
    "Honitsu": "honitsu",
    "Junchan": "junchan",
    "Ryanpeikou": "ryanpeikou",
    "Chinitsu": "chinitsu",
    "Kokushi Musou": "kokushi",
    "Kokushi Musou Juusanmen Matchi": "kokushi",
    "Chuuren Poutou": "chuuren",
    "Daburu Chuuren Poutou": "chuuren",
    "Suu Ankou": "suuankou",
    "Suu Ankou Tanki": "suuankou",
    "Daisangen": "daisangen",
    "Shousuushii": "shousuushii",
    "Dai Suushii": "daisuushii",
    "Ryuuiisou": "ryuuiisou",
    "Suu Kantsu": "suukantsu",
    "Tsuu Iisou": "tsuuiisou",
    "Chinroutou": "chinroutou",
    "Tenhou": "tenhou",
    "Chiihou": "chiihou",
    "Dora": "dora",
    "Aka Dora": "aka_dora",
}


class Verdict(NamedTuple):
    points: int
    payments: tuple
    han: int
    fu: int
    yaku: dict


class Win(NamedTuple):
    concealed: list
    """Pieces, the winning one among them."""
    melds: list
    """Each as its pieces, and whether it is open."""
    piece: int
    situation: dict
    """The keyword arguments of `mahjong.score`."""

    @property
    def hand(self):
        """As text, with red fives and concealed kans."""
        melds = [("[%s]" if is_open else "{%s}") % spell(meld) for meld, is_open in self.melds]
        return " ".join([spell(self.concealed), *melds])

    @property
    def tile(self):
        return name(self.piece // 4)

    def __repr__(self):
        return f"score({self.hand!r}, {self.tile!r}, **{self.situation})"


def wins(seed=1):
    """Yields a Win and its Verdict for ever. That is None for the few that have no yaku or do not
    win. Every situation is one that can occur, and the first 2,000 show every yaku.
    """
    for number in count():
        win = random_win(Random(f"{seed} {number}"))
        yield win, verdict(win)


def verdict(win):
    situation, extra = win.situation, win.situation["extra"]
    config = HandConfig(
        is_tsumo=situation["self_drawn"],
        is_riichi=situation["riichi"],
        is_daburu_riichi="double_riichi" in extra,
        player_wind=index(situation["seat"]),
        round_wind=index(situation["round"]),
        options=TENHOU,
        **{f"is_{event}": True for event in extra if event != "double_riichi"},
    )
    melds = [Meld(meld_type(meld), meld, is_open) for meld, is_open in win.melds]
    pieces = win.concealed + [piece for meld, _ in win.melds for piece in meld]
    indicators = [4 * index(tile) + 3 for tile in situation["indicators"]]
    value = HandCalculator.estimate_hand_value(pieces, win.piece, melds, indicators, config)
    if value.error in (HandCalculator.ERR_NO_YAKU, HandCalculator.ERR_HAND_NOT_WINNING):
        return None
    assert value.error is None, (win, value.error)
    main, other = value.cost["main"], value.cost["additional"]
    payments = (main, other, other) if situation["self_drawn"] else (main,)
    closed = not any(is_open for _, is_open in win.melds)
    yaku = {NAMES[each.name]: each.han_closed if closed else each.han_open for each in value.yaku}
    return Verdict(value.cost["total"], payments, value.han, value.fu, yaku)


def meld_type(pieces):
    if len(pieces) == 4:
        return Meld.KAN
    return Meld.PON if pieces[0] // 4 == pieces[1] // 4 else Meld.CHI


def name(tile):
    return f"{tile % 9 + 1}{'mpsz'[tile // 9]}"


def index(text):
    return 9 * "mpsz".index(text[1]) + int(text[0]) - 1


def spell(pieces):
    digits = dict.fromkeys("mpsz", "")
    for piece in sorted(pieces):
        rank, suit = name(piece // 4)
        digits[suit] += "0" if piece in RED_PIECES else rank
    return "".join(ranks + suit for suit, ranks in digits.items() if ranks)


def random_win(rng):
    loose, melds = random_tiles(rng)
    wall = {tile: rng.sample(range(4 * tile, 4 * tile + 4), 4) for tile in TILES}
    melds = [(sorted(wall[tile].pop() for tile in meld), is_open) for meld, is_open in melds]
    concealed = [wall[tile].pop() for tile in loose]
    rest = [piece for pieces in wall.values() for piece in pieces]
    if rng.random() < 0.02:  # Most likely no win.
        concealed[rng.randrange(len(concealed))] = rest.pop(rng.randrange(len(rest)))
    piece = rng.choice(concealed)
    return Win(sorted(concealed), melds, piece, random_situation(rng, melds, piece, rest))


def random_tiles(rng):
    """The concealed tiles, and each meld's tiles with whether it is open."""
    while True:
        loose, groups = rng.choices(list(SHAPES), list(SHAPES.values()))[0](rng)
        calling, kans = rng.choice([0, 0, 0.3, 0.7]), rng.choice([0, 0, 0, 0.3, 0.3, 0.9])
        melds = []
        for group in groups:
            is_open = rng.random() < calling
            if group[0] == group[1] and rng.random() < kans:
                melds.append(([*group, group[0]], is_open))
            elif is_open:
                melds.append((group, True))
            else:
                loose += group
        if max(Counter(loose + [tile for meld, _ in melds for tile in meld]).values()) <= 4:
            return loose, melds


def random_situation(rng, melds, piece, rest):
    """`rest` is the pieces that the hand does not hold."""
    self_drawn, seat = rng.random() < 0.45, rng.choice(WINDS)
    riichi = rng.random() < 0.4 and not any(is_open for _, is_open in melds)
    kans = sum(len(meld) == 4 for meld, _ in melds)
    others = [other for other in rest if other // 4 != piece // 4]

    events = ["haitei" if self_drawn else "houtei"]
    if self_drawn and kans:
        events += ["rinshan"] * 2
    if not self_drawn and kans < 4 and len(rest) - len(others) == 3:
        events += ["chankan"] * 2  # The other three copies are the pung that was added to.
    if self_drawn and not melds and not riichi:
        events.append("tenhou" if seat == WINDS[0] else "chiihou")
    extra = [rng.choice(events)] if rng.random() < 0.2 else []
    if riichi and extra in ([], ["chankan"]) and rng.random() < 0.25:
        extra.append("ippatsu")
    if riichi and not kans and len(extra) < 2 and rng.random() < 0.12:
        extra.append("double_riichi")
        riichi = rng.random() < 0.5  # It makes no difference.

    shown = rng.choice([0, 1 + kans, 1 + kans]) * (2 if riichi else 1)
    indicators = rng.sample(others if "chankan" in extra else rest, shown)
    return {
        "self_drawn": self_drawn,
        "riichi": riichi,
        "seat": name(seat),
        "round": name(rng.choice(WINDS)),
        "indicators": tuple(name(indicator // 4) for indicator in indicators),
        "extra": tuple(extra),
    }


# Each shape gives tiles that stay concealed, and groups that may be called.


def pung(tile):
    return [tile] * 3


def chow(tile):
    return [tile, tile + 1, tile + 2]


def filled(rng, tiles, groups=(), pungs=None):
    """A pair and four groups, of which those not given are made of these tiles."""
    tiles, groups = list(tiles), list(groups)
    starts = [t for t in tiles if t < 27 and t % 9 < 7 and set(chow(t)) <= set(tiles)]
    pungs = rng.choice([0, 0.3, 0.3, 0.6, 1]) if pungs is None else pungs
    while len(groups) < 4:
        is_pung = not starts or rng.random() < pungs
        groups.append(pung(rng.choice(tiles)) if is_pung else chow(rng.choice(starts)))
    return [rng.choice(tiles)] * 2, groups


def some_tiles(rng):
    suit = rng.choice(SUITS)
    simples = [tile for tile in TILES if tile not in TERMINALS + HONOURS]
    return rng.choice([TILES, TILES, TILES, simples, suit, [*suit, *HONOURS]])


def any_groups(rng):
    return filled(rng, some_tiles(rng))


def narrow(rng):
    """A few neighbouring ranks, which often read in several ways."""
    low = rng.choice(SUITS)[rng.randrange(6)]
    pair, groups = filled(rng, range(low, low + 4), pungs=0.4)
    if rng.random() < 0.5:
        groups[0] = any_groups(rng)[1][0]
    return pair, groups


def related_groups(rng):
    suit, rank = rng.choice(SUITS), rng.randrange(7)
    twice = [chow(rng.choice(SUITS)[rng.randrange(7)])] * 2
    groups = rng.choice(
        [
            [chow(tile) for tile in suit[::3]],
            [chow(each[rank]) for each in SUITS],
            [pung(each[rank + 2 * (rank % 2)]) for each in SUITS],
            [chow(suit[rank])] * 2,
            [chow(suit[rank])] * 2 + twice,
            [pung(tile) for tile in suit[rank : rank + 3]],
        ]
    )
    return filled(rng, some_tiles(rng), groups)


def outside(rng):
    ends = rng.choice([TERMINALS, TERMINALS + HONOURS])
    chows = [chow(rng.choice(SUITS)[rng.choice([0, 6])]) for _ in range(rng.randrange(5))]
    return filled(rng, ends, chows)


def honours(rng):
    family = rng.choice([WINDS, DRAGONS])
    *most, last = rng.sample(family, len(family))
    pair, groups = filled(rng, rng.choice([some_tiles(rng), HONOURS]), map(pung, most))
    if rng.random() < 0.5:
        return [last] * 2, groups
    return pair, [*groups[:3], pung(last)]


def few_kinds(rng):
    return filled(rng, rng.choice([GREENS, TERMINALS, HONOURS]))


def seven_pairs(rng):
    tiles = rng.choice([some_tiles(rng)] * 4 + [TERMINALS + HONOURS, HONOURS])
    return rng.sample(tiles, 7) * 2, []


def thirteen_orphans(rng):
    return [*TERMINALS, *HONOURS, rng.choice(TERMINALS + HONOURS)], []


def nine_gates(rng):
    suit = rng.choice(SUITS)
    if rng.random() < 0.3:  # The same tiles with a meld are no longer the nine gates.
        return [*suit[1:], suit[8], suit[8], rng.choice(suit[1:])], [pung(suit[0])]
    return [*suit, *[suit[0], suit[8]] * 2, rng.choice(suit)], []


SHAPES = {
    any_groups: 35,
    narrow: 18,
    related_groups: 20,
    outside: 8,
    honours: 6,
    few_kinds: 4,
    seven_pairs: 6,
    thirteen_orphans: 1,
    nine_gates: 2,
}
