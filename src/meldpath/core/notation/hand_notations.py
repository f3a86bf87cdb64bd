"""Reads a hand as other programs write it. Each has one small, strict reader.

Who gave a called tile changes none of our answers, and is not kept.
"""

import re

from meldpath.core.errors import InputError, naming, quoted
from meldpath.core.notation.decoding import NARROW, tidy
from meldpath.core.notation.hand_text import Meld, Split, is_compact, read_tiles

_MAJIANG_WITH_KANS = r"((?:[mpsz][0-9]+)+)(?:,\s*[mpsz](?:([1-9])\2{3}|[05]{4}))+"
_MCR_SITUATION = r"\|[ESWN]{2}[01]{4}"  # The two winds, and how the hand won.


def read_hand_text(text: str, notation: str | None) -> Split:
    """With no notation named, another reader takes over only on a mark that it alone uses."""
    if notation is None and is_compact(text):
        return read_tiles(text)
    plain = _plain(text)
    if notation is None and "tenhou.net/" in plain:
        return _read_tenhou(plain)
    for name, (read, mark) in NOTATIONS.items():
        if notation == name or (notation is None and re.search(mark, plain)):
            with naming(f"{quoted(text, 60)}, read as {name}"):
                return read(plain)
    return read_tiles(text)


def refuse_unmarked_kan(text: str) -> None:
    """majiang gives a concealed kan no mark, so its four tiles would pass for loose ones."""
    match = "," in text.translate(NARROW) and re.fullmatch(_MAJIANG_WITH_KANS, _plain(text))
    if match and len(_tiles(match[1])) % 3:
        raise InputError(
            f"{quoted(text, 60)} may end in a concealed kan, as majiang writes it; "
            'say notation="majiang" (--notation majiang), or drop the comma for loose tiles'
        )


def _plain(text: str) -> str:
    return tidy(text).translate(NARROW).strip(" \t\n\x1a\"',")  # As copied from a list.


def _read_majiang(text: str) -> Split:
    """Such as m12z11*,p4-56,z2222. A meld with no giver's mark is a concealed kan."""
    if "_" in text:
        raise InputError('"_" is a hidden tile; give a hand whose tiles are all known')
    concealed, *parts = (part.strip() for part in text.split(","))
    _expect(r"([mpsz][0-9]+)+\*?", concealed, "concealed tiles, such as m123p55")
    melds = []
    for part in parts:
        _expect(r"[mpsz]([0-9]+[-+=][0-9]*|[0-9]{4})", part, "a called meld, such as p4-56")
        melds.append(Meld(_tiles(re.sub("[-+=]", "", part)), concealed=part[1:].isdecimal()))
    return _tiles(concealed.removesuffix("*")), melds


def _read_mahjong_helper(text: str) -> Split:
    """Such as 1m # 7777P + 1m. A kan with its suit in capitals is concealed, and the tile on
    offer joins the loose tiles.
    """
    held, plus, offer = (part.strip() for part in text.partition("+"))
    concealed, _, called = (part.strip() for part in held.partition("#"))
    _expect(r"([0-9]+[mpsz]\s*)+", concealed, "concealed tiles, such as 123m 55p")
    melds = []
    for part in called.split():
        meld = _expect("([0-9]{3,4})[mpszMPSZ]", part, "a called meld, such as 345p")
        melds.append(Meld(_tiles(part), concealed=len(meld[1]) == 4 and part.isupper()))
    if plus:
        _expect("[0-9][mpsz]", offer, "one tile on offer, such as 6m")
    return _tiles(concealed + offer), melds


def _read_mcr(text: str) -> Split:
    """Such as [345p2][WWWW]1mC|EE0000|2. A kan with no giver's digit is concealed. The situation
    and the flowers, after the bar, are no part of the hand.
    """
    text = re.sub(rf"{_MCR_SITUATION}(\|[0-8a-h]*)?$", "", text)
    loose, melds = [], []
    for part in re.findall(r"\[[^]]*\]?|[0-9]+\S?|\S", text):
        if part.startswith("["):
            pattern = r"\[([1-9]+[mps]|[ESWNCFP]+)(?:, ?)?([1-7]?)\]"
            meld = _expect(pattern, part, "a called meld, such as [345p2] or [WWW,2]")
            tiles = _tiles(meld[1])
            melds.append(Meld(tiles, concealed=len(tiles) == 4 and not meld[2]))
        else:
            _expect("[1-9]+[mps]|[ESWNCFP]", part, "tiles, such as 123m or one of E S W N C F P")
            loose += _tiles(part)
    return loose, melds


def _read_tenhou(link: str) -> Split:
    from urllib.parse import parse_qs

    page, _, query = link.partition("#")[0].partition("?")
    hands = parse_qs(query).get("q", [])
    if len(hands) != 1 or not re.fullmatch(r"(https?://)?(\w+\.)?tenhou\.net/\S*", page):
        cure = "give only a link like https://tenhou.net/2/?q=123m55z"
        raise InputError(f"{quoted(link, 60)} is not a link to one hand; {cure}")
    return read_tiles(hands[0])


def _expect(pattern: str, part: str, what: str) -> re.Match[str]:
    match = re.fullmatch(pattern, part)
    if not match:
        raise InputError(f"expected {what}, but found {quoted(part)}")
    return match


def _tiles(text: str) -> list[int]:
    loose, _ = read_tiles(text)
    return loose


# Elsewhere + and - only part the tiles, as in m123-p456 or z115+z5.
_MAJIANG_MELD = r""",\s*[mpszMPSZ](?=[-+0-9]{4,5}\s*([],)"']|$))[0-9]+[-+]"""
_MCR_MELD = r"\[([0-9]{3,4}[mps]|[ESWNCFP]{3,4})(, ?)?[0-9]\]"

# For each name: its reader, and a pattern for what only this notation writes.
NOTATIONS = {
    "majiang": (_read_majiang, rf"[0-9]=|[0-9]\*|^_|[0-9]_|{_MAJIANG_MELD}"),
    "mahjong-helper": (_read_mahjong_helper, "#"),
    "mcr": (_read_mcr, f"{_MCR_MELD}|{_MCR_SITUATION}"),
}
