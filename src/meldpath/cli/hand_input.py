"""The hands that a subcommand is given, as words, in a file or on standard input."""

import os
import warnings
from collections.abc import Callable
from functools import partial, wraps
from itertools import takewhile

from meldpath.cli import flags
from meldpath.cli.arguments import Options, Run, argument, together
from meldpath.cli.rule_flags import rule_flags
from meldpath.cli.streams import reading, report_dropped
from meldpath.core.errors import InputError, naming, quoted
from meldpath.core.hand import Hand
from meldpath.core.hand_rules import PRESETS, Rules
from meldpath.core.notation.decoding import decode
from meldpath.core.notation.files import chunks_of, read_bytes
from meldpath.core.notation.hand_notations import NOTATIONS
from meldpath.core.notation.tile_values import as_tiles

_FORMS = f"such as 123m456p789s1155z, or a file with a hand on each line; {flags.STANDARD_INPUT}"
HAND = together(
    argument("--notation", choices=NOTATIONS, help="read hands only as this program writes them"),
    flags.ENCODING,
    argument("hand", nargs="*", metavar="HAND", help=_FORMS),
)
_ELSEWHERE = "tiles known to be elsewhere; repeated flags add up"
SEEN = argument("--seen", action="append", default=[], metavar="TILES", help=_ELSEWHERE)
RULES = rule_flags(Rules, PRESETS)
RULES_BESIDE_TILES = rule_flags(Rules, PRESETS, taken=["--tiles"])


def hand_from(options: Options) -> Hand:
    """For a command that takes only one."""
    first, *others = _hands_from(options).values()
    if others:
        raise InputError(f"the input has {len(others) + 1:,} hands, one on each line; give one")
    return first


def for_each_hand(answer: Callable[[Options, Hand], None]) -> Run:
    """The subcommand that answers every hand of its input. `options.seen` is then the tiles."""

    @wraps(answer)
    def run(options: Options) -> None:
        if "seen" in options:
            _check_words_after_seen(options)
            options.seen = [tile for tiles in options.seen for tile in as_tiles(tiles)]
        hands = _hands_from(options)
        if options.svg and len(hands) > 1:
            raise InputError(f"--svg draws one hand, but the input has {len(hands):,}")
        for place, hand in hands.items():
            with naming(place):
                answer(options, hand)

    return run


def _hands_from(options: Options) -> dict[str, Hand]:
    """By their places, such as "line 2". A lone hand has none."""
    read = partial(Hand, notation=options.notation, rules=options.rules)
    text = " ".join(options.hand) if options.hand else "-"
    if text != "-":
        try:
            is_list = "\n" in text.strip() or text.startswith('["')
            return _listed_hands(text, read) if is_list else {"": read(text)}
        except InputError:
            if not os.path.exists(text) and not text.lower().endswith((".txt", ".csv", ".json")):
                raise
    with reading(text) as stream:
        return _listed_hands(decode(read_bytes(chunks_of(stream)), options.encoding), read, text)


def _listed_hands(text: str, read: partial[Hand], path: str = "-") -> dict[str, Hand]:
    from meldpath.core.notation.hand_lists import hands_in  # Its patterns are slow to compile.

    hands, dropped = hands_in(text, read)
    report_dropped(dropped, path)
    return hands


def _check_words_after_seen(options: Options) -> None:
    """--seen takes one word, so any tiles that follow it would join the hand."""
    cure = "write the seen tiles as one word, as in --seen 1m4m, and the hand before the flag"
    for at, word in enumerate(options.words):
        if word.partition("=")[0] != "--seen":
            continue
        after_value = options.words[at + 2 :] if word == "--seen" else options.words[at + 1 :]
        following = list(takewhile(lambda other: not other.startswith("-"), after_value))
        if following and (following != options.hand or len(following[0]) <= len("1m")):
            raise InputError(f"{quoted(following[0])} may be seen or in the hand; {cure}")
        if len(following) > 1:
            warning = f"{quoted(following[0])} is taken to be in the hand; {cure}"
            warnings.warn(warning, stacklevel=1)
