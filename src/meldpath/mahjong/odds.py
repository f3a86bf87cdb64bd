"""How often a hand wins in solo play, and which discard wins most often."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import compress, count

from meldpath.core.arguments import Deadline, one_of
from meldpath.core.counting_results import Chance, Chances, DiscardChance
from meldpath.core.hand import Hand, HandLike, full_hand, no_winning_hand, waiting_hand
from meldpath.core.hand_rules import RIICHI, Rules
from meldpath.core.notation.tile_values import TilesLike
from meldpath.core.progress import Progress
from meldpath.core.tiles import TILES, Tile
from meldpath.core.wall import GOALS, copies_left, draws_from
from meldpath.mahjong.engines import engine
from meldpath.mahjong.questions import shanten
from meldpath.solvers.choice import choose

MODEL = "graph"


def chance(
    hand: HandLike,
    draws: int,
    seen: TilesLike = (),
    *,
    until: str = "win",
    rules: Rules = RIICHI,
    backend: str = "auto",
    time_limit: float | None = None,
) -> Chance:
    """The chance that a hand wins within so many draws of solo play.

    There are no opponents and no calls, and a win needs no yaku. The player keeps a draw only if
    it lowers the shanten, and then makes the best discard that does not raise it. The wall is
    every tile that is not held or seen at the start, and shrinks by one with each draw.

    Parameters
    ----------
    hand : Hand, str or 34 counts
        It has 3n+1 tiles.
    draws : int
        The draws that are left to the player.
    seen : str or tiles
        Tiles that are out of play, such as the discards. The hand's own are not among them.
    until : "win" or "ready"
        The goal. A hand is ready at shanten 0.
    rules : Rules, default RIICHI
    backend : str, default "auto"
        "native" (C++), "dfs" (plain Python) or "graph" (`models.DrawGraph`).
    time_limit : float, optional
        The seconds that any backend may take, after which SolveTimeout is raised.

    Returns
    -------
    float
        From 0 to 1. Its `.assumes` names the model of play.

    Examples
    --------
    >>> round(chance("23m456p789s11155z", 10), 4)
    0.5031
    """
    deadline, hand = Deadline(time_limit), waiting_hand(hand, rules)
    ((_, found),) = _search(hand, [None], draws, seen, until, rules, backend, deadline)
    return Chance(found)


def chances(
    hand: HandLike,
    draws: int,
    seen: TilesLike = (),
    *,
    until: str = "win",
    rules: Rules = RIICHI,
    backend: str = "auto",
    time_limit: float | None = None,
) -> Chances:
    """For each discard, the chance to win within so many draws of solo play.

    Parameters
    ----------
    hand : Hand, str or 34 counts
        It has 3n+2 tiles.
    draws, seen, until, rules, backend, time_limit
        As for `chance`, which also describes the model of play.

    Returns
    -------
    sequence
        Best first, each with the `.tile` to throw, and the `.shanten` and the `.chance` of the
        hand that is left. `.rows` is for pandas, and `.assumes` names the model of play.

    Examples
    --------
    >>> best = chances("3445m2345p23467s9s", 12)[0]
    >>> best.tile, best.shanten, round(best.chance, 3)
    (Tile('4m'), 1, 0.308)
    """
    deadline, hand = Deadline(time_limit), full_hand(hand, rules)
    tiles = list(compress(TILES, hand.counts))
    found = _search(hand, tiles, draws, seen, until, rules, backend, deadline)
    options = [DiscardChance(tile, *outcome) for tile, outcome in zip(tiles, found)]
    return Chances.ranked(options, int(draws), until)


def _search(
    hand: Hand,
    discards: Sequence[Tile | None],
    draws: int,
    seen: TilesLike,
    until: str,
    rules: Rules,
    backend: str,
    deadline: Deadline,
) -> list[tuple[int, float]]:
    """The shanten and the chance after each discard, where None is no discard."""
    backend = choose(backend, MODEL)
    if engine("auto" if backend == MODEL else backend, rules).shanten(hand, rules) is None:
        raise no_winning_hand(hand, rules)
    if backend == MODEL:
        return _by_graph(hand, discards, draws, seen, until, rules, deadline)

    wall = copies_left(hand, seen, rules)
    draws = draws_from(wall, draws)
    goal = -1 if one_of(until, "until", GOALS) == "win" else 0
    if backend == "native":
        from meldpath.solvers.native.chance import chances as search
    else:
        from meldpath.solvers.dfs.chance import chances as search
    with Progress(total=1, miniters=0, bar_format="{l_bar}{bar}| {elapsed}") as progress:
        return search(hand, discards, wall, draws, goal, rules, deadline, progress.reach)


def _by_graph(
    hand: Hand,
    discards: Sequence[Tile | None],
    draws: int,
    seen: TilesLike,
    until: str,
    rules: Rules,
    deadline: Deadline,
) -> list[tuple[int, float]]:
    from meldpath.models.hand.draws import DrawGraph

    solver, asked = engine("auto", rules), count(1)
    with Progress(unit=" hands") as progress:

        def useful_tiles(held: Hand, rules: Rules = RIICHI) -> tuple[Tile, ...]:
            progress.reach(next(asked))
            return solver.useful_tiles(held, rules)

        seconds = deadline.left()
        model = DrawGraph(hand, useful_tiles, seen, until=until, rules=rules, time_limit=seconds)
    value = model.values(draws, time_limit=deadline.left())
    starts = [hand if tile is None else model.first_discards[tile] for tile in discards]
    return [(shanten(start, rules=rules), value[start][0]) for start in starts]
