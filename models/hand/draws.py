"""The chance to win in solo play, as a walk through a graph of hands.

Chance picks the edge out of a hand that is about to draw, and the player picks the edge out of one
that is about to discard. So this is a Markov decision process. Every draw that is kept lowers the
shanten, so the graph has no cycle, and one pass backwards from the goal solves it.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable
from functools import lru_cache, partial

import networkx as nx

from meldpath.core.arguments import Deadline, one_of
from meldpath.core.errors import InputError, counted
from meldpath.core.hand import Hand, HandLike, as_hand, full_hand, waiting_hand
from meldpath.core.hand_rules import RIICHI, Rules
from meldpath.core.limits import MAX_STATES
from meldpath.core.notation.tile_values import TilesLike
from meldpath.core.tiles import TILES, Tile
from meldpath.core.wall import GOALS, copies_left, draws_from

Values = dict[Hand, list[float]]


class DrawGraph:
    """Every hand that solo play can reach. `graph` is a plain networkx graph.

    The player keeps a draw only if it lowers the shanten, and then makes a discard that does not
    raise it. A node is a Hand, and has `goal=True` if play ends there. An edge has the `tile` that
    is drawn or thrown, and a draw has the `copies` of it in the wall.

    Parameters
    ----------
    hand : Hand, str or 34 counts
        With 3n+2 tiles the first discard may be any tile, so the graph starts from each hand that
        is left. `first_discards` maps the tiles to those hands.
    useful_tiles : function
        From a Hand of 3n+1 tiles to the draws that lower its shanten, such as
        `mahjong.useful_tiles`. It is also given `rules=`, unless those are RIICHI.
    seen : str or tiles
        Tiles that are out of play. The hand's own are not among them.
    until : "win" or "ready"
        The goal.
    rules : mahjong.Rules
    time_limit : float, optional
        The seconds that building the graph may take.

    Examples
    --------
    >>> from meldpath import mahjong
    >>> model = DrawGraph("23m55z", mahjong.useful_tiles)
    >>> list(model.graph.edges(data="copies"))
    [(Hand('23m55z'), Hand('123m55z'), 4), (Hand('23m55z'), Hand('234m55z'), 4)]
    >>> model.chance(1) == 8 / 132
    True
    """

    def __init__(
        self,
        hand: HandLike,
        useful_tiles: Callable[..., Iterable[Tile]],
        seen: TilesLike = (),
        *,
        until: str = "win",
        rules: Rules = RIICHI,
        time_limit: float | None = None,
    ) -> None:
        self.hand, self.rules = as_hand(hand, rules), rules
        self.until = one_of(until, "until", GOALS)
        self.wall = copies_left(self.hand, seen, rules)
        ask = useful_tiles if rules == RIICHI else partial(useful_tiles, rules=rules)
        self.useful = lru_cache(10_000)(lambda hand: [Tile(tile) for tile in ask(hand)])

        self.graph: nx.DiGraph[Hand] = nx.DiGraph(name="DrawGraph")
        self.first_discards = {} if is_about_to_draw(self.hand) else each_discard(self.hand)
        self.graph.add_nodes_from(self.first_discards.values() or [self.hand])
        self.explore(Deadline(time_limit))

    def explore(self, deadline: Deadline) -> None:
        """Adds every hand that can be reached from those in the graph."""
        unexplored, reached = list(self.graph), set(self.graph)
        while unexplored:
            deadline.left()
            hand = unexplored.pop()
            if self.is_goal(hand):
                self.graph.nodes[hand]["goal"] = True
            elif is_about_to_draw(hand):
                self.add_draws(hand)
            else:
                self.add_discards(hand)
            unexplored += [after for after in self.graph[hand] if after not in reached]
            reached.update(self.graph[hand])
            if len(reached) > MAX_STATES:
                raise InputError(
                    f"{self.hand} leads to more than {MAX_STATES:,} hands, which is the limit of "
                    "a DrawGraph; the other backends of mahjong.chance have no such limit"
                )

    def add_draws(self, hand: Hand) -> None:
        """An edge for each useful tile that the wall still has."""
        for tile in self.useful(hand):
            drawn_so_far = max(0, hand.counts[tile] - self.hand.counts[tile])
            copies = self.wall[tile] - drawn_so_far
            if copies > 0:
                after = hand.draw(tile, rules=self.rules)
                self.graph.add_edge(hand, after, tile=tile, copies=copies)

    def add_discards(self, hand: Hand) -> None:
        """An edge for each discard that does not raise the shanten."""
        for tile, rest in self.spare(hand).items():
            self.graph.add_edge(hand, rest, tile=tile)

    def spare(self, hand: Hand) -> dict[Tile, Hand]:
        """Those discards. A tile is spare if it would be of no use to draw it back."""
        options = each_discard(hand).items()
        return {tile: rest for tile, rest in options if tile not in self.useful(rest)}

    def is_goal(self, hand: Hand) -> bool:
        """A hand wins if it has no tile to spare, and is ready if its useful tiles make it win."""
        if self.until == "win":
            return not is_about_to_draw(hand) and not self.spare(hand)
        if not is_about_to_draw(hand):
            return False
        return any(not self.spare(hand.draw(t, rules=self.rules)) for t in self.useful(hand)[:1])

    def values(self, draws: int, *, time_limit: float | None = None) -> Values:
        """For each hand, its chance of the goal once 0, 1, ... or all of the draws are made."""
        draws, deadline = draws_from(self.wall, draws), Deadline(time_limit)
        value: Values = {}
        for hand in reversed(list(nx.topological_sort(self.graph))):
            deadline.left()
            if self.graph.nodes[hand].get("goal"):
                value[hand] = [1.0] * (draws + 1)
            elif is_about_to_draw(hand):
                value[hand] = self.average_draw(hand, draws, value)
            else:
                value[hand] = self.best_discard(hand, draws, value)
        return value

    def average_draw(self, hand: Hand, draws: int, value: Values) -> list[float]:
        """A draw either follows an edge, or is thrown and leaves the hand as it was."""
        copies = {after: edge["copies"] for after, edge in self.graph[hand].items()}
        useful = sum(copies.values())
        chance = [0.0] * (draws + 1)
        for made in reversed(range(draws)):
            # The model never runs out of useful tiles, even when the wall is nearly gone.
            unseen = max(sum(self.wall) - made, useful)
            if_kept = sum(copies[after] * value[after][made + 1] for after in copies)
            if_thrown = (unseen - useful) * chance[made + 1]
            chance[made] = (if_kept + if_thrown) / unseen
        return chance

    def best_discard(self, hand: Hand, draws: int, value: Values) -> list[float]:
        """Which is best may depend on how many draws are left."""
        options = [value[rest] for rest in self.graph[hand]]
        return [max((each[made] for each in options), default=0.0) for made in range(draws + 1)]

    def chance(self, draws: int, *, time_limit: float | None = None) -> float:
        """For a hand of 3n+1 tiles, the chance to reach the goal within so many draws."""
        start = waiting_hand(self.hand)
        return self.values(draws, time_limit=time_limit)[start][0]

    def chances(self, draws: int, *, time_limit: float | None = None) -> dict[Tile, float]:
        """For a hand of 3n+2 tiles, that chance after each discard."""
        full_hand(self.hand)
        value = self.values(draws, time_limit=time_limit)
        return {tile: value[rest][0] for tile, rest in self.first_discards.items()}

    def __repr__(self) -> str:
        hands, moves = len(self.graph), self.graph.number_of_edges()
        return f"<DrawGraph of {counted(hands, 'hand')} and {counted(moves, 'move')} of solo play>"


def is_about_to_draw(hand: Hand) -> bool:
    """Whether it has 3n+1 tiles."""
    return sum(hand.counts) % 3 == 1


def each_discard(hand: Hand) -> dict[Tile, Hand]:
    """From each kind that it holds to the hand that is left without one."""
    return {tile: hand.discard(tile) for tile in TILES if hand.counts[tile]}
