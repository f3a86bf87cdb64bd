"""A winning hand as one table constraint for each suit."""

from functools import lru_cache
from operator import add

from meldpath.core.errors import InputError
from meldpath.core.tiles import TILES
from meldpath.models.hand.rival import Rival

Shape = tuple[int, ...]  # The copies of each rank of one suit.

MAX_ROWS = 50_000
SUITS = {suit: [t for t in TILES if t.suit == suit] for suit in "mpsz"}


class TableModel(Rival):
    """Each suit, with the pairs that it holds, is a row of a table of finished suits.

    Parameters
    ----------
    hand : Hand or str
    rules : mahjong.Rules

    Examples
    --------
    >>> TableModel("2223m").waits()
    (Tile('1m'), Tile('3m'), Tile('4m'))
    """

    def add_winning(self) -> None:
        """No group crosses from one suit to another, so only the pair ties them together."""
        self.pairs = {suit: self.cp.new_bool_var(f"pairs[{suit}]") for suit in SUITS}
        self.add_tables()
        self.add_one_pair()

    def add_tables(self) -> None:
        """Each suit is finished: it is melds, and perhaps the pair."""
        for suit, tiles in SUITS.items():
            columns = [self.count[t] for t in tiles] + [self.pairs[suit]]
            self.cp.add_allowed_assignments(columns, self.rows(suit)).with_name(f"finished[{suit}]")

    def add_one_pair(self) -> None:
        """One suit has the pair."""
        self.cp.add_exactly_one(self.pairs.values()).with_name("one_pair")

    def rows(self, suit: str) -> list[tuple[int, ...]]:
        """Only those with as many tiles as the suit holds, or one more if there is a draw."""
        held = sum(self.hand.counts[t] for t in SUITS[suit])
        rows = []
        for size in (held, held + 1) if self.draw else (held,):
            pairs = 1 if size % 3 == 2 else 0
            rows += [(*shape, pairs) for shape in finished(size, suit != "z", self.most)]
        return rows


@lru_cache(maxsize=64)
def finished(size: int, numbered: bool, most: int) -> tuple[Shape, ...]:
    """The shapes of `size` tiles that are melds and at most one pair, with no rank over `most`."""
    ranks = 9 if numbered else 7
    if size == 0:
        return ((0,) * ranks,)
    if size == 1:
        return ()
    if size == 2:
        return tuple(placements((2,), ranks))

    melds = placements((3,), ranks)
    if numbered:
        melds += placements((1, 1, 1), ranks)
    shapes = set()
    for smaller in finished(size - 3, numbered, most):
        for meld in melds:
            shape = tuple(map(add, smaller, meld))
            if max(shape) <= most:
                shapes.add(shape)
        if len(shapes) > MAX_ROWS:
            raise InputError(
                f"a suit's table would be too large: with up to {most} copies of a tile, {size} "
                f"tiles already make over {MAX_ROWS:,} rows; use AutomatonModel or HandModel"
            )
    return tuple(sorted(shapes))


def placements(group: Shape, ranks: int) -> list[Shape]:
    """A group at each place in a suit.

    >>> placements((1, 1, 1), 4)
    [(1, 1, 1, 0), (0, 1, 1, 1)]
    """
    spare = ranks - len(group)
    return [(0,) * before + group + (0,) * (spare - before) for before in range(spare + 1)]
