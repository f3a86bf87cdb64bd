"""Reads a hand as other programs write it. Each has one small, strict reader.

Who gave a called tile, and whether a kan is concealed, change none of our answers.
"""

import re
from collections.abc import Callable
from typing import NamedTuple

from meldpath.core.errors import InputError, quoted
from meldpath.core.notation.decoding import NARROW, tidy
from meldpath.core.notation.hand_text import Split, check_length, is_compact, read_tiles


def read_hand_text(text: str, notation: str | None) -> Split:
    """With no notation named, another reader takes over only on a mark that it alone uses."""
    check_length(text)
    if notation is None and is_compact(text):
        return read_tiles(text)
    plain = tidy(text).translate(NARROW).strip(" \t\n\x1a\"',")  # As copied from a list.
    if notation is None and "tenhou.net/" in plain:
        return _read_tenhou(plain)
    for name, (read, mark) in NOTATIONS.items():
        if notation == name or (notation is None and re.search(mark, plain)):
            try:
                return read(plain)
            except InputError as error:
                raise InputError(f"{quoted(text, 60)}, read as {name}: {error}") from None
    return read_tiles(text)


def _read_majiang(text: str) -> Split:
    """
    >>> _read_majiang("m12z11*,p4-56,z2222")
    ([0, 1, 27, 27], [[12, 13, 14], [28, 28, 28, 28]])
    """
    if "_" in text:
        raise InputError('"_" is a hidden tile; give a hand whose tiles are all known')
    concealed, *melds = (part.strip() for part in text.split(","))
    _expect(r"([mpsz][0-9]+)+\*?", concealed, "concealed tiles, such as m123p55")
    for meld in melds:
        _expect(r"[mpsz]([0-9]+[-+=][0-9]*|[0-9]{4})", meld, "a called meld, such as p4-56")
    return _tiles(concealed.removesuffix("*")), [_tiles(re.sub("[-+=]", "", m)) for m in melds]


def _read_mahjong_helper(text: str) -> Split:
    """The tile on offer joins the concealed tiles.

    >>> _read_mahjong_helper("1m # 7777P + 1m")
    ([0, 0], [[15, 15, 15, 15]])
    """
    held, plus, offer = (part.strip() for part in text.partition("+"))
    concealed, _, called = (part.strip() for part in held.partition("#"))
    _expect(r"([0-9]+[mpsz]\s*)+", concealed, "concealed tiles, such as 123m 55p")
    for meld in called.split():
        _expect("[0-9]{3,4}[mpszMPSZ]", meld, "a called meld, such as 345p")
    if plus:
        _expect("[0-9][mpsz]", offer, "one tile on offer, such as 6m")
    return _tiles(concealed + offer), list(map(_tiles, called.split()))


def _read_mcr(text: str) -> Split:
    """
    >>> _read_mcr("[345p2][WWW,2]1mC")
    ([0, 33], [[11, 12, 13], [29, 29, 29]])
    """
    loose, melds = [], []
    for part in re.findall(r"\[[^]]*\]?|[0-9]+\S?|\S", text):
        if part.startswith("["):
            pattern = r"\[([1-9]+[mps]|[ESWNCFP]+)(, ?)?[1-7]?\]"
            meld = _expect(pattern, part, "a called meld, such as [345p2] or [WWW,2]")
            melds.append(_tiles(meld[1]))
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


class Notation(NamedTuple):
    read: Callable[[str], Split]
    mark: str
    """A pattern for what only this notation writes."""


# Elsewhere + and - only part the tiles, as in m123-p456 or z115+z5.
_MAJIANG_MELD = r""",\s*[mpszMPSZ](?=[-+0-9]{4,5}\s*([],)"']|$))[0-9]+[-+]"""

NOTATIONS = {
    "majiang": Notation(_read_majiang, rf"[0-9]=|[0-9]\*|^_|[0-9]_|{_MAJIANG_MELD}"),
    "mahjong-helper": Notation(_read_mahjong_helper, "#"),
    "mcr": Notation(_read_mcr, r"\[([0-9]{3,4}[mps]|[ESWNCFP]{3,4})(, ?)?[0-9]\]"),
}
