"""The subcommands of counting and odds."""

from argparse import Namespace
from functools import partial

from meldpath import mahjong
from meldpath.cli.arguments import (
    Commands,
    add_command,
    backend_flag,
    json_flag,
    output_flags,
    time_limit_flag,
)
from meldpath.cli.hand_answers import Answer
from meldpath.cli.hands import answer_each, hand_argument, seen_flag, seen_from
from meldpath.cli.output import report
from meldpath.cli.rule_flags import rule_flags, rules_from
from meldpath.cli.streams import say
from meldpath.core.counting_results import SOLO_PLAY, chance_in_words, percent
from meldpath.core.hand_rules import PRESETS
from meldpath.core.progress import Progress
from meldpath.core.tiles import TILES, Tile, spell
from meldpath.core.wall import GOALS
from meldpath.drawing.columns import columns
from meldpath.mahjong import Hand

_PRINTED_TOGETHER = 10_000


def add_commands(commands: Commands) -> None:
    about_a_hand = [
        hand_argument(),
        seen_flag(),
        rule_flags(mahjong.Rules, PRESETS),
        output_flags(),
    ]
    about_a_size = rule_flags(mahjong.Rules, PRESETS, taken=["--tiles"])

    summary = "how often a hand, or each of its discards, wins in solo play"
    parents = [*about_a_hand, backend_flag("graph"), time_limit_flag()]
    example = "3445m2345p234679s --draws 12"
    command = add_command(commands, "chance", chance, summary, example, parents)
    command.add_argument("--draws", type=int, required=True, metavar="N", help="the draws left")
    command.add_argument("--until", choices=GOALS, default="win", help="the goal (default: win)")

    summary = "the draws that leave a hand more useful tiles, at the same shanten"
    parents = [*about_a_hand, backend_flag("cpsat")]
    add_command(commands, "improvements", improvements, summary, "13m456p789s11155z", parents)

    summary = "how many hands there are at each shanten"
    parents = [about_a_size, output_flags()]
    command = add_command(commands, "census", census, summary, "--tiles 13", parents)
    command.add_argument(
        "--tiles", type=int, metavar="N", help="in a hand (default: as in a winning hand)"
    )

    summary = "random hands, one on each line"
    example = "100 --seed 1 | meldpath hand --json"
    parents = [about_a_size, json_flag()]
    command = add_command(commands, "deal-hands", deal_hands, summary, example, parents)
    command.add_argument("count", type=int, metavar="COUNT", help="the number of hands")
    command.add_argument("--tiles", type=int, default=13, metavar="N", help="in each (default: 13)")
    command.add_argument("--seed", type=int, metavar="S", help="(default: new hands each time)")


def chance(options: Namespace) -> int:
    return answer_each(options, partial(_chance, options, seen_from(options)))


def _chance(options: Namespace, seen: list[Tile], hand: Hand) -> Answer:
    draws, until = options.draws, options.until
    how = {"rules": rules_from(options), "backend": options.backend, "until": until}
    data = {"hand": str(hand), "draws": draws, "until": until, "assumes": SOLO_PLAY}
    if len(hand.tiles) % 3 == 2:
        found = mahjong.chances(hand, draws, seen, time_limit=options.time_limit, **how)
        return Answer(f"{hand}\n{found}", data | {"discards": found.rows}, found._repr_svg_)
    share = mahjong.chance(hand, draws, seen, time_limit=options.time_limit, **how)
    words = f"{chance_in_words(until, draws)}: {percent(share)}"
    picture = partial(_picture, hand, [], f"{words}, in solo play")
    return Answer(f"{hand}\n{words}\n{SOLO_PLAY}", data | {"chance": share}, picture)


def improvements(options: Namespace) -> int:
    return answer_each(options, partial(_improvements, options, seen_from(options)))


def _improvements(options: Namespace, seen: list[Tile], hand: Hand) -> Answer:
    how = {"rules": rules_from(options), "backend": options.backend}
    found = mahjong.improvements(hand, seen, **how)
    now = sum(mahjong.useful_tiles(hand, seen, **how).values())
    words = f"copies of useful tiles now: {now}"
    rows = [list(row.values()) for row in found.rows]
    table = columns([list(found.rows[0]), *rows]) if rows else "no draw improves on that"
    data = {"hand": str(hand), "copies": now, "improvements": found.rows}
    draws = [([tile.index], f"to {copies}") for tile, copies in found.items()]
    return Answer(f"{hand}: {words}\n{table}", data, partial(_picture, hand, draws, words))


def _picture(hand: Hand, draws: list[tuple[list[int], str]], words: str) -> str:
    from meldpath.core.hand import drawn_groups
    from meldpath.drawing.hands import draw_rows

    rows = [drawn_groups(hand), draws] if draws else [drawn_groups(hand)]
    return draw_rows(rows, f"{hand}; {words}", notes=[words])


def census(options: Namespace) -> int:
    found = mahjong.census(options.tiles, rules=rules_from(options))
    data = {"tiles": found.tiles, "hands": found.hands, "deals": found.deals, "rows": found.rows}
    return report(options, str(found), data, found._repr_svg_)


def deal_hands(options: Namespace) -> int:
    hands = mahjong.batch.deal(
        options.count, options.tiles, options.seed, rules=rules_from(options)
    )
    with Progress(total=len(hands), unit=" hands") as progress:
        for first in range(0, len(hands), _PRINTED_TOGETHER):
            lines = list(map(_spelled, hands[first : first + _PRINTED_TOGETHER].tolist()))
            if options.json:
                lines = [f'{{"hand": "{line}"}}' for line in lines]
            progress.wipe()
            say("\n".join(lines))
            progress.advance(len(lines))
    return 0


def _spelled(counts: list[int]) -> str:
    return spell([tile for tile, held in zip(TILES, counts) for _ in range(held)])
