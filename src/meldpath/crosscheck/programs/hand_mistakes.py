"""The wrong rules that people give a mahjong solver, each as a solver that follows it."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import combinations
from typing import Any

from meldpath.core.tiles import ORPHANS
from meldpath.judges.problems import HandCase, HandProblem

Run = tuple[int, ...]
Imitation = Callable[[int, Any], Sequence[str]]  # The output for a case, given its number.

_RUNS = tuple((t, t + 1, t + 2) for t in range(27) if t % 9 < 7)
_ORPHANS = {tile.index for tile in ORPHANS}


@dataclass(frozen=True)
class Solver:
    """With its defaults and the problem's special forms, it is right."""

    problem: HandProblem
    seven_pairs: str
    orphans: str
    runs: tuple[Run, ...] = _RUNS
    copies: int = 4
    search: str = "whole"
    tries: Callable[[int, list[int]], bool] = lambda tile, held: True
    order: Callable[[int], Any] = lambda tile: 0
    lists: str = "each"
    numbering: Callable[[int], int] = lambda number: number

    def __call__(self, number: int, case: HandCase) -> list[str]:
        held, waits = list(case.tiles), []
        for tile in sorted(self.problem.names, key=self.order):
            if held.count(tile) < self.copies and self.tries(tile, held):
                forms = self.forms(sorted([*held, tile]), tile)
                waits += [self.problem.names[tile]] * (
                    forms if self.lists == "forms" else forms > 0
                )
        if self.lists == "zero" and not waits:
            return ["0"]
        return [
            self.problem.line(self.numbering(number), waits[:1] if self.lists == "first" else waits)
        ]

    def forms(self, tiles: list[int], drawn: int) -> int:
        kinds = sorted(set(tiles))
        pairs = [
            t
            for t in kinds
            if tiles.count(t) in ((2,) if self.search == "exact pair" else (2, 3, 4, 5))
        ]
        if self.search == "first pair":
            pairs = [tile for tile in self.problem.names if tile in pairs][:1]
        standard = any(self.melds(_without(tiles, (t, t))) for t in pairs)
        needed = {"any": 4, "distinct": 7, "off": 15}[self.seven_pairs]
        seven_pairs = tiles[::2] == tiles[1::2] and len(kinds) >= needed
        orphans = self.orphans in ("all", "pair" if tiles.count(drawn) == 2 else "single")
        loose = self.orphans == "no pair" and set(kinds) >= _ORPHANS
        return standard + seven_pairs + (loose or (orphans and set(kinds) == _ORPHANS))

    def melds(self, tiles: list[int]) -> bool:
        if self.search == "pungs first":
            tiles = [t for t in sorted(set(tiles)) for _ in range(tiles.count(t) % 3)]
        if not tiles:
            return True
        low, count = tiles[0], tiles.count(tiles[0])
        options = [run for run in _runs_from(self.runs)[low] if run[1] in tiles and run[2] in tiles]
        if count == 3 or (count > 3 and self.search != "exact pung"):
            options.append((low,) * 3)
        if self.search == "exact pung" and count > 3:
            options = [run for run in options if all(tiles.count(t) >= count for t in run)]
        options = options[:1] if self.search == "chow first" else options
        return any(self.melds(_without(tiles, meld)) for meld in options)


@cache
def _runs_from(runs: tuple[Run, ...]) -> list[list[Run]]:
    return [[tuple(sorted(run)) for run in runs if min(run) == tile] for tile in range(34)]


def _without(tiles: list[int], group: Run) -> list[int]:
    rest = tiles.copy()
    for tile in group:
        rest.remove(tile)
    return rest


def _changes(problem: HandProblem) -> Iterator[tuple[str, dict[str, Any]]]:
    names = problem.names
    yield "a fifth copy of a tile is taken as a wait", {"copies": 5}
    yield "a tile held three times is never tried as a wait", {"copies": 3}

    for layout in dict.fromkeys([tuple(names), tuple(sorted(names))]):
        line = [layout[i : i + 3] for i in range(len(layout) - 2)]
        yield "runs cross from one suit into the next", {"runs": tuple(line[:25])}
        if len(names) > 27:
            yield "runs cross from one suit into the next", {"runs": tuple(line[:27])}
            yield "runs cross suits, and honours form runs", {"runs": tuple(line)}
            yield "honours form runs", {"runs": _RUNS + tuple(line[27:])}
    wrapped = tuple((s + a, s + 8, s + b) for s in (0, 9, 18) for a, b in ((7, 0), (0, 1)))
    yield "runs wrap round from 9 to 1", {"runs": _RUNS + wrapped}
    yield "the run 7-8-9 is missing", {"runs": tuple(run for run in _RUNS if run[0] % 9 != 6)}
    yield "the run 1-2-3 is missing", {"runs": tuple(run for run in _RUNS if run[0] % 9 != 0)}

    if problem.rules.thirteen_orphans:
        yield "four equal tiles (a quad) count as two of the seven pairs", {"seven_pairs": "any"}
        yield "the special form seven pairs is missing", {"seven_pairs": "off"}
        yield "the special form thirteen orphans is missing", {"orphans": "off"}
        yield "thirteen orphans is found only when the wait makes the pair", {"orphans": "pair"}
        yield "thirteen orphans is missed when the wait makes the pair", {"orphans": "single"}
        yield "thirteen orphans accepts any fourteenth tile", {"orphans": "no pair"}
        yield "a wait is listed once for each form that it completes", {"lists": "forms"}
        yield 'a hand with no wait prints "0" instead of "Nooten"', {"lists": "zero"}
    else:
        for kind in ("distinct", "any"):
            yield "seven pairs wins, but this problem has no special form", {"seven_pairs": kind}
        yield "thirteen orphans wins, but this problem has no special form", {"orphans": "all"}
        yield "cases are numbered from 0", {"numbering": lambda number: number - 1}
        yield "the case number never goes up", {"numbering": lambda number: 1}

    yield "only the first possible pair is tried", {"search": "first pair"}
    yield "the pair is never taken from three or four equal tiles", {"search": "exact pair"}
    yield "a pung is never taken from four equal tiles", {"search": "exact pung"}
    yield "every pung is taken greedily before any run", {"search": "pungs first"}
    yield "a run is taken greedily where a pung was needed", {"search": "chow first"}

    yield "only tiles in the hand are tried as waits", {"tries": lambda tile, held: tile in held}
    yield "honours are never tried as waits", {"tries": lambda tile, _: tile < 27}
    yield "nines are never tried as waits", {"tries": lambda tile, _: tile % 9 != 8}
    for end in (next(iter(names)), [*names][-1]):
        yield f"{names[end]} is never tried as a wait", {"tries": lambda tile, _, t=end: tile != t}
    yield "only the first wait is listed", {"lists": "first"}
    orders: list[Callable[[int], Any]] = [int, names.get, lambda t: names[t][::-1], lambda t: t % 9]
    orders += [
        lambda tile: -[*names].index(tile),
        lambda tile: (tile // 9 != 1, tile // 9 != 2, tile),
    ]
    wanted = " ".join(name for tile, name in names.items() if tile % 9 == 0 or tile > 27)
    for order in orders:
        yield f"the waits are in the wrong output order; it should go {wanted}", {"order": order}


def mistakes(problem: HandProblem) -> Iterator[list[tuple[str, Imitation]]]:
    """Single mistakes, and then pairs of them."""
    rules = problem.rules
    right: dict[str, Any] = {
        "seven_pairs": rules.seven_pairs,
        "orphans": "all" if rules.thirteen_orphans else "off",
    }
    changes = list(_changes(problem))
    yield [(words, Solver(problem, **right | change)) for words, change in changes]
    yield [
        (f"{words}; and {more}", Solver(problem, **right | change | other))
        for (words, change), (more, other) in combinations(changes, 2)
        if not change.keys() & other.keys()
    ]
