"""One query on a board, and the traits that set it apart from others."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache, partial
from itertools import pairwise
from typing import Any

from meldpath.core.board import Board, Cell, flat, with_cells
from meldpath.core.board_cells import EMPTY
from meldpath.crosscheck.diagnosis.patterns import Test
from meldpath.judges.board_problems import BoardProblem, Query, with_kinds

_WAYS = {(-1, 0): "up", (1, 0): "down", (0, -1): "left", (0, 1): "right"}
_EDGES = {
    "first row": [0],
    "first column": [1],
    "last row": [2],
    "last column": [3],
    "first row or column": [0, 1],
    "last row or column": [2, 3],
}


@dataclass(frozen=True)
class Link:
    problem: BoardProblem
    board: Board
    query: Query

    @property
    def ends(self) -> tuple[Cell, Cell]:
        return self.query.a, self.query.b

    @property
    def kinds(self) -> set[int]:
        return {self.board[end] for end in self.ends}

    @cached_property
    def turns(self) -> int | None:
        """Of the best path that the rules allow."""
        return self.problem.turns(self.board, self.query)

    @cached_property
    def fewest_turns(self) -> int | None:
        return self.under(max_turns=None).turns if self.turns is None else self.turns

    @cached_property
    def path(self) -> tuple[Cell, ...]:
        path = self.problem.path(self.board, self.query)
        return path.cells if path else ()

    @cached_property
    def has_two_routes(self) -> bool:
        """Whether any cell can be reached from the start in two ways."""
        came_from = {self.query.a: self.query.a}
        reached = [self.query.a]
        for cell in reached:
            for after in self.steps_from(cell):
                if after not in came_from:
                    came_from[after] = cell
                    reached.append(after)
                elif after != came_from[cell]:
                    return True
        return False

    def steps_from(self, cell: Cell) -> Iterator[Cell]:
        for down, right in _WAYS if cell != self.query.b else ():
            after = cell[0] + down, cell[1] + right
            margin = min(self.margins(after))
            is_free = self.board[after] == EMPTY if margin >= 0 else self.query.rules.outside
            if after == self.query.b or (is_free and margin >= -1):
                yield after

    def margins(self, cell: Cell) -> tuple[int, ...]:
        """The lines above, left of, below and right of it. Outside the board, one is -1."""
        return *cell, self.board.height - 1 - cell[0], self.board.width - 1 - cell[1]

    def under(self, **rules: Any) -> "Link":
        return replace(self, query=self.query.under(**rules))

    def moved(self, board: Board, a: Cell, b: Cell) -> "Link":
        return Link(self.problem, board, self.query._replace(a=a, b=b))


def ways_of(route: Iterable[Cell]) -> list[str]:
    return [_WAYS[q[0] - p[0], q[1] - p[1]] for p, q in pairwise(route)]


def traits(problem: BoardProblem) -> dict[str, Test]:
    """Of two that fit equally well, the earlier is told."""
    found: dict[str, Test] = {
        "there is a path": lambda link: link.turns is not None,
        "the rules allow no path": lambda link: link.turns is None,
        "the two ends are the same cell": lambda link: link.query.a == link.query.b,
        "the two ends are neighbours": lambda link: len(link.path) == 2,
        "the best path is straight": lambda link: link.turns == 0,
        "the best path needs every turn that is allowed": lambda link: (
            link.path and link.turns == link.query.rules.max_turns
        ),
        "every path has too many turns": lambda link: link.turns != link.fewest_turns,
        "the board has more rows than columns": lambda link: link.board.height > link.board.width,
        "the board has more columns than rows": lambda link: link.board.height < link.board.width,
        "the board is not square": lambda link: link.board.height != link.board.width,
        "an end would be off the board with its row and column swapped": lambda link: any(
            min(link.margins(end[::-1])) < 0 for end in link.ends
        ),
        "the best path has a step away from the end": lambda link: (
            link.path and len(link.path) - 1 > sum(abs(x - y) for x, y in zip(*link.ends))
        ),
        "two routes from the start meet": lambda link: link.has_two_routes,
        "the best path passes a side turning": lambda link: any(
            after not in link.path for cell in link.path for after in link.steps_from(cell)
        ),
    }
    if problem.kinds:
        found["both ends are empty"] = lambda link: link.kinds == {EMPTY}
        found["the ends are different tiles"] = lambda link: len(link.kinds - {EMPTY}) == 2
        found["the ends are not two equal tiles"] = lambda link: (
            len(link.kinds) == 2 or EMPTY in link.kinds
        )
        found["the only way is through tiles with the ends' own number"] = _needs_its_own_kind
    if problem.rules.outside:  # POJ 1101 writes a free cell as a space, which scanf may skip.
        found["the first row begins with a free cell"] = lambda link: link.board[0, 0] == EMPTY
        found["a row begins with a free cell"] = lambda link: any(
            link.board[row, 0] == EMPTY for row in range(link.board.height)
        )
    for name, edges in _EDGES.items():
        found[f"the best path touches the {name}"] = partial(_comes_within, 0, edges)
        found[f"the best path goes outside, past the {name}"] = partial(_comes_within, -1, edges)
    for way in _WAYS.values():
        others = {*_WAYS.values()} - {way}
        found[f"the best path has a step {way}"] = partial(_goes, slice(None), {way})
        found[f"the best path's first step is {way}"] = partial(_goes, slice(1), {way})
        found[f"the best path's first step is not {way}"] = partial(_goes, slice(1), others)
    return found


def _goes(steps: slice, ways: set[str], link: Link) -> bool:
    return not ways.isdisjoint(ways_of(link.path)[steps])


def _comes_within(margin: int, edges: list[int], link: Link) -> bool:
    return any(link.margins(cell)[edge] <= margin for cell in link.path for edge in edges)


def _needs_its_own_kind(link: Link) -> bool:
    kind, *other = link.kinds
    if other or kind <= EMPTY or link.path:
        return False
    opened = with_kinds(_without(link.board, kind), dict.fromkeys(link.ends, kind))
    return bool(link.moved(opened, *link.ends).path)


@lru_cache(maxsize=8)  # A board may have a million cells, and many queries.
def _without(board: Board, kind: int) -> Board:
    return with_cells(board, [EMPTY if cell == kind else cell for cell in flat(board)])
