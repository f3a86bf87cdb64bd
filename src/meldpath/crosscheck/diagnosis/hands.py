"""What is known of the problems that ask for the waits of a hand."""

from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from typing import Any, NamedTuple

from meldpath.core.tiles import ORPHANS
from meldpath.crosscheck.diagnosis.patterns import Account, Mistake, Topic, settings
from meldpath.crosscheck.diagnosis.record import Reply
from meldpath.crosscheck.inputs.shrinking import Tiles, without_tiles
from meldpath.judges.hand_problems import HandCase, HandProblem

HONOURS = range(27, 34)
_RUNS = tuple((low, low + 1, low + 2) for low in range(HONOURS.start) if low % 9 < 7)
_ORPHANS = {tile.index for tile in ORPHANS}


class Solver(NamedTuple):
    """A solver as contestants write it, with a field for each way that it goes wrong."""

    order: Tiles
    pairs: str
    orphans: bool
    any_fourteenth: bool = False
    untried: int | None = None
    extra_runs: tuple[Tiles, ...] = ()
    highest_run: int = 7
    copies: int = 4
    search: str = "whole"
    keeps_order: bool = True
    lists_once: bool = True


class Hands(Topic):
    def __init__(self, problem: HandProblem) -> None:
        self.problem, rules = problem, problem.rules
        self.right = Solver(tuple(problem.names), rules.seven_pairs, rules.thirteen_orphans)
        self.mistakes = list(_mistakes(problem))
        self.measures = {"the hand has {} or more waits": lambda case: len(self._waits(case))}
        self.traits = {
            "the hand has a wait": self._waits,
            "the hand has no wait": lambda case: not self._waits(case),
            "the hand's tiles are not in order": lambda case: not self._is_in_order(case.tiles),
            "the hand holds an honour": lambda case: max(case.tiles) in HONOURS,
            "the hand holds four of a tile": lambda case: 4 in map(case.tiles.count, case.tiles),
            "a wait is an honour": lambda case: self._waits(case) & {*HONOURS},
            "a wait is not in the hand": lambda case: self._waits(case) - {*case.tiles},
            "a wait is held three times": lambda case: (
                3 in map(case.tiles.count, self._waits(case))
            ),
            "a fifth copy of a tile would complete the hand": self._changed_by(copies=5),
            "a wait needs seven pairs": self._changed_by(pairs="off"),
            "a wait needs thirteen orphans": self._changed_by(orphans=False),
            "a wait needs the run 7-8-9": self._changed_by(highest_run=6),
            "three equal tiles must be split among runs": self._changed_by(search="pungs first"),
        }

    def _waits(self, case: HandCase, solver: Solver | None = None) -> frozenset[int]:
        return _waits(solver or self.right, tuple(sorted(case.tiles)))

    def _changed_by(self, **change: Any) -> Callable[[HandCase], bool]:
        solver = self.right._replace(**change)
        return lambda case: self._waits(case, solver) != self._waits(case)

    def _is_in_order(self, tiles: Sequence[int]) -> bool:
        return list(tiles) == sorted(tiles, key=self.right.order.index)

    def fits(self, account: Account, reply: Reply) -> bool:
        solver = self.right._replace(**settings(account))
        listed = self.problem.listed(reply.said or "")
        once = list(dict.fromkeys(listed))
        if reply.said is None or {*listed} != self._waits(reply.case, solver):
            return False
        if listed != once or not self._is_in_order(once):
            repeats_fit = listed == once or not solver.lists_once
            return repeats_fit and (self._is_in_order(once) or not solver.keeps_order)
        return reply.right or {*listed} != self._waits(reply.case)

    def symptom(self, reply: Reply) -> str | None:
        listed, waits = set(self.problem.listed(reply.said or "")), self._waits(reply.case)
        if listed < waits:
            return "leaves out a wait, and lists no false one"
        if listed == waits:
            return "has the right tiles, but a wrong order, count or case number"
        return "lists a false wait, and leaves none out" if listed > waits else None


def _mistakes(problem: HandProblem) -> Iterator[Mistake]:
    names = problem.names
    yield Mistake("it takes a fifth copy of a tile as a wait", {"copies": 5})

    first, *_, last = names
    for tile in (first, last):
        yield Mistake(f"it never tries {names[tile]}", {"untried": tile}, "it skips a tile")

    # A program may keep its counts in the order of the output, or in ours.
    for layout in dict.fromkeys([tuple(names), tuple(sorted(names))]):
        threes = tuple(layout[i : i + 3] for i in range(len(layout) - 2))
        across = "its runs cross from one suit into the next"
        extra = [("it lets a run begin at 8", threes[7 : HONOURS.start : 9])]
        extra += [(across, threes[: HONOURS.start - 2]), (across, threes[: HONOURS.start])]
        if len(layout) > HONOURS.start:
            extra.append(("it lets honours form runs", threes[HONOURS.start :]))
            extra.append(("its runs cross suits, and honours form runs", threes))
        for words, runs in extra:
            yield Mistake(words, {"extra_runs": runs}, "it takes runs that do not exist")
    yield Mistake("it misses the run 7-8-9", {"highest_run": 6})

    if problem.rules.thirteen_orphans:
        kind = "its test for seven pairs is wrong"
        yield Mistake("it counts four equal tiles as two of seven pairs", {"pairs": "any"}, kind)
        yield Mistake("it misses seven pairs", {"pairs": "off"}, kind)
        yield Mistake("it misses thirteen orphans", {"orphans": False})
        yield Mistake(
            "it takes thirteen orphans with any fourteenth tile", {"any_fourteenth": True}
        )
    else:
        for which in ("distinct", "any"):
            yield Mistake("it takes seven pairs, which does not win here", {"pairs": which})

    for search, words in {
        "first pair": "it tries only the first possible pair",
        "exact pair": "it never takes the pair from three or four equal tiles",
        "pungs first": "it takes every pung before any run, and never goes back",
        "chow first": "it takes a run before a pung, and never goes back",
    }.items():
        yield Mistake(words, {"search": search}, "it does not try every way to split the hand")

    order = " ".join(name for tile, name in names.items() if tile % 9 == 0 or tile in HONOURS)
    yield Mistake(f"it lists the waits out of order, which is {order}", {"keeps_order": False})
    yield Mistake("it lists a wait more than once", {"lists_once": False})


@lru_cache(maxsize=2**14)
def _waits(solver: Solver, held: Tiles) -> frozenset[int]:
    runs: list[Tiles] = [run for run in _RUNS if run[0] % 9 < solver.highest_run]
    runs += [tuple(sorted(run)) for run in solver.extra_runs]
    runs = [run for run in runs if len({*held} & {*run}) >= 2]

    def are_melds(tiles: Tiles) -> bool:
        if solver.search == "pungs first":
            tiles = tuple(tile for tile in sorted({*tiles}) for _ in range(tiles.count(tile) % 3))
        if not tiles:
            return True
        low = tiles[0]
        melds = [run for run in runs if run[0] == low and run[1] in tiles and run[2] in tiles]
        melds += [(low, low, low)] * (tiles.count(low) >= 3)
        tried = melds[:1] if solver.search == "chow first" else melds
        return any(are_melds(without_tiles(tiles, meld)) for meld in tried)

    def wins(tiles: Tiles) -> bool:
        pairs_count = solver.pairs == "any" or (solver.pairs != "off" and len({*tiles}) == 7)
        if tiles[::2] == tiles[1::2] and pairs_count:
            return True
        if {*tiles} == _ORPHANS or (solver.any_fourteenth and {*tiles} > _ORPHANS):
            return solver.orphans
        most = 2 if solver.search == "exact pair" else 5
        pairs = [tile for tile in solver.order if tile in held and 2 <= tiles.count(tile) <= most]
        tried = pairs[:1] if solver.search == "first pair" else pairs
        return any(are_melds(without_tiles(tiles, (tile, tile))) for tile in tried)

    near_orphans = len(_ORPHANS - {*held}) <= 1
    near = {*held}.union(*runs, solver.order if near_orphans else ())  # No other tile can win.
    near -= {solver.untried}
    drawn = [tile for tile in solver.order if tile in near and held.count(tile) < solver.copies]
    return frozenset(tile for tile in drawn if wins(tuple(sorted([*held, tile]))))
