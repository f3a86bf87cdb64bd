"""The subcommands of counting and odds."""

from functools import partial

from meldpath import mahjong
from meldpath.cli import flags
from meldpath.cli.arguments import Options, argument, command, number, together
from meldpath.cli.hand_input import HAND, RULES, RULES_BESIDE_TILES, SEEN, for_each_hand
from meldpath.cli.hands import draw_over
from meldpath.cli.output import report
from meldpath.cli.streams import say
from meldpath.core.counting_results import SOLO_PLAY, chance_in_words, percent
from meldpath.core.progress import Progress
from meldpath.core.tiles import TILES, spell
from meldpath.core.wall import GOALS
from meldpath.drawing.columns import columns
from meldpath.mahjong import Hand

_PRINTED_TOGETHER = 10_000
_ASKED = together(HAND, SEEN, RULES, flags.OUTPUT)


@command(
    "3445m2345p234679s --draws 12",
    _ASKED,
    flags.backend("dfs", "graph"),
    flags.TIME_LIMIT,
    number("--draws", "N", "the draws left", required=True),
    argument("--until", choices=GOALS, default="win", help="the goal (default: win)"),
)
@for_each_hand
def chance(options: Options, hand: Hand) -> None:
    """How often a hand, or each of its discards, wins in solo play."""
    draws, until = options.draws, options.until
    data = {"hand": str(hand), "draws": draws, "until": until, "assumes": SOLO_PLAY}
    if len(hand.tiles) % 3 == 2:
        found = mahjong.chances(hand, draws, options.seen, until=until, **options.how)
        report(options, f"{hand}\n{found}", data | {"discards": found.rows}, found._repr_svg_)
    else:
        share = mahjong.chance(hand, draws, options.seen, until=until, **options.how)
        words = f"{chance_in_words(until, draws)}: {percent(share)}"
        note = f"{words}, in solo play"
        picture = partial(draw_over, hand, {}, note, note)
        report(options, f"{hand}\n{words}\n{SOLO_PLAY}", data | {"chance": share}, picture)


@command("13m456p789s11155z", _ASKED, flags.backend("dfs", "cpsat"))
@for_each_hand
def improvements(options: Options, hand: Hand) -> None:
    """The draws that leave a hand more useful tiles, at the same shanten."""
    found = mahjong.improvements(hand, options.seen, **options.how)
    now = sum(mahjong.useful_tiles(hand, options.seen, **options.how).values())
    words = f"copies of useful tiles now: {now}"
    rows = [list(row.values()) for row in found.rows]
    table = columns([list(found.rows[0]), *rows]) if rows else "no draw improves on that"
    data = {"hand": str(hand), "copies": now, "improvements": found.rows}
    draws = {tile: f"to {copies}" for tile, copies in found.items()}
    report(
        options, f"{hand}: {words}\n{table}", data, partial(draw_over, hand, draws, words, words)
    )


@command(
    "--tiles 13",
    RULES_BESIDE_TILES,
    flags.OUTPUT,
    number("--tiles", "N", "in a hand (default: as in a winning hand)"),
)
def census(options: Options) -> None:
    """How many hands there are at each shanten."""
    found = mahjong.census(options.tiles, **options.how)
    data = {"tiles": found.tiles, "hands": found.hands, "deals": found.deals, "rows": found.rows}
    report(options, str(found), data, found._repr_svg_)


@command(
    "100 --seed 1 | meldpath hand --json",
    RULES_BESIDE_TILES,
    flags.JSON,
    number("count", "COUNT", "the number of hands"),
    number("--tiles", "N", "in each (default: 13)", default=13),
    number("--seed", "S", "(default: new hands each time)"),
)
def deal_hands(options: Options) -> None:
    """Random hands, one on each line."""
    hands = mahjong.batch.deal(options.count, options.tiles, options.seed, **options.how)
    with Progress(total=len(hands), unit=" hands") as progress:
        for first in range(0, len(hands), _PRINTED_TOGETHER):
            lines = list(map(_spelled, hands[first : first + _PRINTED_TOGETHER].tolist()))
            if options.json:
                lines = [f'{{"hand": "{line}"}}' for line in lines]
            progress.wipe()
            say("\n".join(lines))
            progress.advance(len(lines))


def _spelled(counts: list[int]) -> str:
    return spell([tile for tile, held in zip(TILES, counts) for _ in range(held)])
