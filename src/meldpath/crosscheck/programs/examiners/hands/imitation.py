"""A mahjong solver as contestants write it, with a field for each way that it goes wrong."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from meldpath.core.tiles import ORPHANS
from meldpath.crosscheck.programs.examiner import Answer
from meldpath.judges.hand_problems import HandCase, HandProblem

Meld = tuple[int, ...]

HONOURS = range(27, 34)
RUNS = tuple((low, low + 1, low + 2) for low in range(HONOURS.start) if low % 9 < 7)
_ORPHANS = {tile.index for tile in ORPHANS}


@dataclass(frozen=True)
class Solver:
    problem: HandProblem
    seven_pairs: str
    orphans: str
    extra_runs: tuple[Meld, ...] = ()
    missing_runs: tuple[Meld, ...] = ()
    copies: int = 4
    search: str = "whole"
    only_held: bool = False
    skipped: tuple[int, ...] = ()
    order: Callable[[int], Any] = lambda tile: 0
    lists: str = "each"
    numbering: Callable[[int], int] = lambda number: number

    def fits(self, case: HandCase, answer: Answer) -> bool:
        return self.line(answer.case, case) == answer.actual

    def line(self, number: int, case: HandCase) -> str:
        waits: list[str] = []
        for tile in sorted(self.problem.names, key=self.order):
            forms = self.forms(case.tiles, tile)
            times = forms if self.lists == "forms" else min(forms, 1)
            waits += [self.problem.names[tile]] * times
        if self.lists == "zero" and not waits:
            return "0"
        if self.lists == "first":
            waits = waits[:1]
        return self.problem.line(self.numbering(number), waits)

    def forms(self, held: Sequence[int], drawn: int) -> int:
        """How many winning forms it finds once the tile is drawn."""
        if held.count(drawn) >= self.copies or drawn in self.skipped:
            return 0
        if self.only_held and drawn not in held:
            return 0
        may_be_orphans = len(_ORPHANS.intersection(held)) >= len(_ORPHANS) - 1
        if not may_be_orphans and self._neighbours[drawn].isdisjoint(held):
            return 0  # It would be in no group. This spares most of the searches.
        tiles = sorted([*held, drawn])
        found = self._is_standard(tiles), self._is_pairs(tiles), self._is_orphans(tiles, drawn)
        return sum(found)

    def _is_standard(self, tiles: list[int]) -> bool:
        pairs = [tile for tile in set(tiles) if tiles.count(tile) >= 2]
        if self.search == "exact pair":
            pairs = [tile for tile in pairs if tiles.count(tile) == 2]
        if self.search == "first pair":
            pairs = [tile for tile in self.problem.names if tile in pairs][:1]
        return any(self._are_melds(_without(tiles, (tile, tile))) for tile in pairs)

    def _is_pairs(self, tiles: list[int]) -> bool:
        if self.seven_pairs == "off" or tiles[::2] != tiles[1::2]:
            return False
        return self.seven_pairs == "any" or len(set(tiles)) == 7

    def _is_orphans(self, tiles: list[int], drawn: int) -> bool:
        if self.orphans == "no pair":
            return set(tiles) >= _ORPHANS
        wait = "pair" if tiles.count(drawn) == 2 else "single"
        return self.orphans in ("all", wait) and set(tiles) == _ORPHANS

    def _are_melds(self, tiles: list[int]) -> bool:
        if self.search == "pungs first":
            tiles = [tile for tile in sorted(set(tiles)) for _ in range(tiles.count(tile) % 3)]
        if not tiles:
            return True
        low, count = tiles[0], tiles.count(tiles[0])
        melds = [run for run in self._runs_from[low] if run[1] in tiles and run[2] in tiles]
        if self.search == "exact pung" and count > 3:
            melds = [run for run in melds if all(tiles.count(tile) >= count for tile in run)]
        elif count >= 3:
            melds.append((low, low, low))
        if self.search == "chow first":
            melds = melds[:1]
        return any(self._are_melds(_without(tiles, meld)) for meld in melds)

    @cached_property
    def _runs(self) -> list[Meld]:
        return sorted({*RUNS, *self.extra_runs} - {*self.missing_runs})

    @cached_property
    def _runs_from(self) -> list[list[Meld]]:
        """By their lowest tile."""
        runs: list[list[Meld]] = [[] for _ in range(HONOURS.stop)]
        for run in self._runs:
            runs[min(run)].append(tuple(sorted(run)))
        return runs

    @cached_property
    def _neighbours(self) -> list[set[int]]:
        """For each tile, those that can be in a group with it."""
        near = [{tile} for tile in range(HONOURS.stop)]
        for run in self._runs:
            for tile in run:
                near[tile].update(run)
        return near


def right_solver(problem: HandProblem) -> Solver:
    rules = problem.rules
    return Solver(problem, rules.seven_pairs, "all" if rules.thirteen_orphans else "off")


def _without(tiles: list[int], group: Meld) -> list[int]:
    rest = tiles.copy()
    for tile in group:
        rest.remove(tile)
    return rest
