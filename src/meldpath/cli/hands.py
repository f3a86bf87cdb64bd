"""The subcommands about a mahjong hand."""

import os
import warnings
from argparse import ArgumentParser, Namespace
from collections.abc import Callable
from functools import partial
from itertools import takewhile

from meldpath import mahjong
from meldpath.cli import hand_answers
from meldpath.cli.arguments import (
    STANDARD_INPUT,
    Commands,
    add_command,
    backend_flag,
    output_flags,
    time_limit_flag,
)
from meldpath.cli.hand_answers import Answer
from meldpath.cli.output import report
from meldpath.cli.reading_flags import encoding_flag, notation_flag
from meldpath.cli.rule_flags import rule_flags, rules_from
from meldpath.cli.streams import Input, report_dropped, say
from meldpath.core.errors import InputError, quoted
from meldpath.core.hand_rules import PRESETS
from meldpath.core.notation.decoding import decode
from meldpath.core.notation.files import chunks_of, read_bytes
from meldpath.core.notation.hand_lists import hands_in
from meldpath.core.notation.tile_values import as_tiles
from meldpath.mahjong import Hand, Tile


def add_commands(commands: Commands) -> None:
    rules, output = rule_flags(mahjong.Rules, PRESETS), output_flags()
    asked = [hand_argument(), rules, output]
    solved = [*asked, backend_flag("cpsat")]

    add_command(
        commands, "waits", waits, "the tiles that complete a hand", "23m456p789s11155z", solved
    )

    summary = "readings, waits or the best discards"
    example = "239m456p1189s5777z --seen 14m"
    add_command(commands, "hand", hand, summary, example, [*solved, seen_flag()])

    add_command(commands, "explain", explain, "why a hand does not win", "11223345566789m", asked)

    summary = "a hand with exactly these waits"
    parents = [rule_flags(mahjong.Rules, PRESETS, taken=["--tiles"]), output, time_limit_flag()]
    command = add_command(commands, "design", design, summary, "147m", parents)
    command.add_argument("waits", nargs="+", metavar="TILES", help="the waits wanted, such as 147m")
    command.add_argument("--tiles", metavar="TILES", help="the only kinds that the hand may hold")


def hand_argument() -> ArgumentParser:
    """A parent parser. `hand_from` reads what it has parsed."""
    parent = ArgumentParser(add_help=False, parents=[notation_flag(), encoding_flag()])
    parent.add_argument(
        "hand",
        nargs="*",
        metavar="HAND",
        help=f"such as 123m456p789s1155z, or a file with a hand on each line; {STANDARD_INPUT}",
    )
    return parent


def seen_flag() -> ArgumentParser:
    """A parent parser. `seen_from` reads what it has parsed."""
    parent = ArgumentParser(add_help=False)
    parent.add_argument(
        "--seen",
        action="append",
        default=[],
        metavar="TILES",
        help="tiles known to be elsewhere; repeated flags add up",
    )
    return parent


def seen_from(options: Namespace) -> list[Tile]:
    _check_words_after_seen(options)
    return [tile for tiles in options.seen for tile in as_tiles(tiles)]


def waits(options: Namespace) -> int:
    ask = partial(hand_answers.waits, rules=rules_from(options), backend=options.backend)
    return answer_each(options, ask)


def hand(options: Namespace) -> int:
    seen, rules = seen_from(options), rules_from(options)
    ask = partial(hand_answers.analysis, seen=seen, rules=rules, backend=options.backend)
    return answer_each(options, ask)


def explain(options: Namespace) -> int:
    ask = partial(hand_answers.explanation, rules=rules_from(options))
    return answer_each(options, ask)


def design(options: Namespace) -> int:
    wanted = sorted(set(as_tiles(" ".join(options.waits))))
    rules = rules_from(options)
    found = mahjong.design(wanted, options.tiles, rules=rules, time_limit=options.time_limit)
    return report(options, *hand_answers.design(wanted, found))


def hand_from(options: Namespace) -> Hand:
    """For a command that takes only one."""
    first, *others = _hands_from(options).values()
    if others:
        raise InputError(f"the input has {len(others) + 1:,} hands, one on each line; give one")
    return first


def _hands_from(options: Namespace) -> dict[str, Hand]:
    """By their places, such as "line 2". A lone hand has none."""
    read = partial(Hand, notation=options.notation, rules=rules_from(options))
    text = " ".join(options.hand) if options.hand else "-"
    if text != "-":
        try:
            if "\n" not in text.strip() and not text.startswith('["'):
                return {"": read(text)}
            hands, dropped = hands_in(text, read)
            report_dropped(dropped)
            return hands
        except InputError:
            if not os.path.exists(text) and not text.lower().endswith((".txt", ".csv", ".json")):
                raise
    with Input(text) as stream:
        hands, dropped = hands_in(decode(read_bytes(chunks_of(stream)), options.encoding), read)
    report_dropped(dropped, text)
    return hands


def answer_each(options: Namespace, ask: Callable[[Hand], Answer]) -> int:
    hands = _hands_from(options)
    if options.svg and len(hands) > 1:
        raise InputError(f"--svg draws one hand, but the input has {len(hands):,}")
    gap = ""
    for place, held in hands.items():
        try:
            answer = ask(held)
        except InputError as error:
            raise InputError(f"{place}: {error}") if place else error from None
        say(gap, end="")
        report(options, *answer)
        gap = "\n" if "\n" in answer.text and not options.json else ""
    return 0


def _check_words_after_seen(options: Namespace) -> None:
    """--seen takes one word, so any tiles that follow it would join the hand."""
    for at, word in enumerate(options.words):
        if word != "--seen" and not word.startswith("--seen="):
            continue
        after_value = options.words[at + 2 :] if word == "--seen" else options.words[at + 1 :]
        following = list(takewhile(lambda other: not other.startswith("-"), after_value))
        if not following:
            continue
        cure = "write the seen tiles as one word, as in --seen 1m4m, and the hand before the flag"
        is_one_tile = len(following[0]) <= len("1m")
        if following != options.hand or is_one_tile:
            raise InputError(f"{quoted(following[0])} may be seen or in the hand; {cure}")
        if len(following) > 1:
            warnings.warn(
                f"{quoted(following[0])} is taken to be in the hand; {cure}", stacklevel=1
            )
