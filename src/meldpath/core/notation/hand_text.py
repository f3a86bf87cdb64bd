"""Reads and writes the spellings of mahjong tiles.

Here a tile is just a number: its index, 0 to 33, to which a red five adds RED.
"""

import re
from collections.abc import Iterable
from itertools import groupby
from typing import NamedTuple

from meldpath.core.errors import InputError, quoted
from meldpath.core.limits import MAX_HAND_TEXT
from meldpath.core.notation.decoding import NARROW

RED = 34


class Meld(NamedTuple):
    tiles: list[int]
    concealed: bool = False


Split = tuple[list[int], list[Meld]]
"""The loose tiles, and the melds that are set aside."""


def _numbered(*spellings: str, first: int = 0) -> dict[str, int]:
    """Each argument lists the spellings of one number, and the numbers count up from `first`."""
    return {word: n for n, words in enumerate(spellings, first) for word in words.split()}


_RANKS = _numbered(
    "0",  # A red five.
    "1 一 壹 壱 幺 么 イー",
    "2 二 贰 貳 弐 两 兩 リャン",
    "3 三 叁 參 参 サン",
    "4 四 肆 スー",
    "5 五 伍 ウー",
    "6 六 陆 陸 ロー リュー",
    "7 七 柒 チー",
    "8 八 捌 パー",
    "9 九 玖 キュー チュー",
)
_SUITS = _numbered(
    "m M 万 萬 万子 萬子 マン ワン マンズ",
    "p P 筒 饼 餅 筒子 饼子 餅子 ピン ピンズ",
    "s S 索 条 條 索子 条子 條子 ソー ソウ ソーズ",
    "z Z h H",
)
_HONOUR_SUIT = _SUITS["z"]
_HONOURS = _numbered(
    "E 东 東 东风 東風 トン",
    "S 南 南风 南風 ナン",
    "W 西 西风 西風 シャー",
    "N 北 北风 北風 ペー",
    "P 白 白板 ハク",
    "F 发 發 発 发财 發財 绿发 綠發 緑發 緑発 青发 青發 ハツ",
    "C 中 红中 紅中 チュン",
    first=9 * _HONOUR_SUIT,
)
_ONE_BAMBOO = _numbered("幺鸡 幺雞 么鸡 么雞", first=9 * _SUITS["s"])
# Unicode has the bamboos before the circles, and the dragons from red to white.
_UNICODE = "🀇🀈🀉🀊🀋🀌🀍🀎🀏🀙🀚🀛🀜🀝🀞🀟🀠🀡🀐🀑🀒🀓🀔🀕🀖🀗🀘🀀🀁🀂🀃🀆🀅🀄"
_NAMES = _numbered(*_UNICODE) | _ONE_BAMBOO | _HONOURS


def _any_of(words: Iterable[str]) -> str:
    return "(?:" + "|".join(sorted(words, key=len, reverse=True)) + ")"


_RANK, _SUIT = _any_of(_RANKS), _any_of(_SUITS)
# A capital S or P that stands apart from the digits is an mjai honour, not a suit.
_SUIT_LAST = rf"(?P<ranks>{_RANK}+)(?: (?![SP]))?(?P<suit>{_SUIT})"
_SUIT_FIRST = rf"(?P<suit>{_SUIT})(?:(?<![SP]) |:\s*)?(?P<ranks>{_RANK}+)"
_REST = rf"|(?P<name>{_any_of(_NAMES)})|(?P<bracket>[][{{}}])|[\s,、;|/+·・。.'\"“”‘’-]+"
_CLOSERS = {"[": "]", "{": "}"}
# Variation selectors and zero-width spaces say nothing about a tile.
_IGNORED = "[\ufe0e\ufe0f\ufeff\u200b-\u200f\x1a]"
_RED_FIVE = "[rR赤红紅][5五伍🀋🀝🀔]|5[mpsMPS]?[rR]"
_RED_OF_EITHER_SUIT = r"(?i)5([mps])r5[0-9]*(?!\1)[mps]"
_KAN_BETWEEN_BACKS = r"(?<![0-9])0([1-9])\1(?:0)([mpsz])"
_WHOLE_LIST = r"(?!\s*\[[0-9]{3,4}[mpsz]\])\s*[\[(][^][()]*[\])]\s*"


class _Stuck(Exception):
    """Its arguments are where one way of reading fails, and why."""


def check_length(text: str) -> None:
    if len(text) > MAX_HAND_TEXT:
        limit = f"the limit is {MAX_HAND_TEXT:,} characters"
        raise InputError(f"the text is too long for a hand; {limit}")


def is_compact(text: str) -> bool:
    """Whether it is only loose tiles as we write them, such as 123m 55z."""
    return bool(re.fullmatch("(?:[0-9]+[mps]|[1-7]+z| )*", text))


def read_tiles(text: str) -> Split:
    """Our own notation, with suits either after or before their digits.

    >>> read_tiles("12m 东 [055p]")
    ([0, 1, 27], [Meld(tiles=[47, 13, 13], concealed=False)])
    """
    check_length(text)
    if "0" in text and (kan := re.search(_KAN_BETWEEN_BACKS, text)):
        raise InputError(
            f"{quoted(kan[0])} may be a concealed kan as chat bots write it, with 0 for a tile's "
            f"back; write that as {{{kan[1] * 4}{kan[2]}}}, or put two red fives side by side"
        )
    if is_compact(text):  # The usual case. The patterns for the rest are slow to compile.
        runs = re.findall("([0-9]+)(.)", text)
        return [_index(_SUITS[suit], int(rank)) for ranks, suit in runs for rank in ranks], []

    plain, places = _plain(text)
    begins_with_digit = plain[:1] in "0123456789"
    runs = [_SUIT_LAST] if begins_with_digit else [_SUIT_LAST, _SUIT_FIRST]

    readings, failures = [], []
    for run in runs:
        try:
            readings.append(_read(plain, run))
        except _Stuck as stuck:
            failures.append(stuck.args)
    if not readings:
        at, cause = max(failures, key=lambda failure: failure[0])
        raise InputError(f"{quoted(text, 60)}, character {places[at] + 1}: {cause}")
    if readings[0] != readings[-1]:
        raise InputError(
            f"{quoted(text, 60)} is ambiguous: its first S or P may be a suit or an honour; "
            "write suits in lower case, and put spaces round honours"
        )
    return readings[0]


def _plain(text: str) -> tuple[str, list[int]]:
    """The characters that matter, in their narrow forms, and where each stood in the text."""
    narrow = text.translate(NARROW).replace("【", "[").replace("】", "]")
    if re.fullmatch(_WHOLE_LIST, narrow):  # A pasted list, not a called meld.
        narrow = re.sub(r"[][()]", " ", narrow)
    if either := re.search(_RED_OF_EITHER_SUIT, narrow):
        raise InputError(f"in {quoted(either[0])} either five may be red; write the red one as 0")
    narrow = re.sub(_RED_FIVE, _as_zero, narrow)
    ignored = {match.start() for match in re.finditer(_IGNORED, narrow)}
    places = [at for at in range(len(text)) if at not in ignored]
    return "".join(narrow[at] for at in places), places


def _as_zero(red: re.Match[str]) -> str:
    """A red five's usual spelling, padded to the same length with what will be ignored."""
    if red[0][-1] in _UNICODE:
        return _compact([RED + _NAMES[red[0][-1]]])
    suit = red[0][1:-1]
    return f"0{suit}\u200b"


def _read(text: str, run: str) -> Split:
    token = re.compile(run + _REST)
    loose: list[int] = []
    melds: list[Meld] = []
    tiles, at, opened = loose, 0, 0
    while at < len(text):
        match = token.match(text, at)
        if not match:
            raise _Stuck(at, _why_no_tile(text[at:]))
        if match["name"]:
            tiles.append(_NAMES[match["name"]])
        elif match["ranks"]:
            tiles += _run_of(match)
        elif tiles is loose and match["bracket"] in _CLOSERS:
            tiles, opened = [], at
            melds.append(Meld(tiles, concealed=match["bracket"] == "{"))
        elif tiles is not loose and match["bracket"] == _CLOSERS[text[opened]]:
            tiles = loose
        elif match["bracket"]:
            raise _Stuck(at, "this bracket has no partner; write a called meld as [123m]")
        at = match.end()
    if tiles is not loose:
        raise _Stuck(opened, "this bracket is never closed")
    return loose, melds


def _run_of(match: re.Match[str]) -> list[int]:
    suit = _SUITS[match["suit"]]
    ranks = [_RANKS[rank] for rank in re.findall(_RANK, match["ranks"])]
    for rank in ranks:
        if suit == _HONOUR_SUIT and not 1 <= rank <= 7:
            raise _Stuck(match.start("ranks"), f'"{rank}z" is not a tile; honours are 1z to 7z')
    return [_index(suit, rank) for rank in ranks]


def _index(suit: int, rank: int) -> int:
    return 9 * suit + rank - 1 if rank else RED + 9 * suit + 4


def _why_no_tile(rest: str) -> str:
    if match := re.match(f"({_RANK}+)([A-Za-z]?)", rest):
        if match[2]:
            return f"{quoted(match[0])} is not a tile; the suits are m, p, s, and z for honours"
        cure = f"add m, p, s or z, as in {match[1][:14]}m"
        return f"the digits {quoted(match[1])} have no suit; {cure}"
    if match := re.match(_SUIT, rest):
        cure = "put all suits after their digits, or all before"
        return f"the suit {quoted(match[0])} has no digits; {cure}"
    if "\U0001f022" <= rest[0] <= "\U0001f02b" or rest[0] in "春夏秋冬梅兰蘭竹菊花":
        return f"{quoted(rest[0])} is a flower, season, joker or tile back; leave it out"
    if rest[0] in "ewnfc":
        return f'{quoted(rest[0])} is not a tile; did you mean the honour "{rest[0].upper()}"?'
    return f"{quoted(rest[0])} is not a tile; write a hand like 123m456p789s1155z"


def _compact(tiles: Iterable[int]) -> str:
    text = ""
    for suit, run in groupby(tiles, key=lambda tile: "mpsz"[tile % RED // 9]):
        text += "".join("0" if tile >= RED else str(tile % 9 + 1) for tile in run) + suit
    return text


def _unicode(tiles: Iterable[int]) -> str:
    return "".join("r" * (tile >= RED) + _UNICODE[tile % RED] for tile in tiles)


def _chinese(tiles: Iterable[int]) -> str:
    suited = [rank + suit for suit in "万筒条" for rank in "一二三四五六七八九"]
    names = [*suited, *"东南西北白发中"]
    return " ".join("红" * (tile >= RED) + names[tile % RED] for tile in tiles)


WRITERS = {"compact": _compact, "unicode": _unicode, "chinese": _chinese}
