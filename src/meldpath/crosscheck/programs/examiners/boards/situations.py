"""What the experiments try: plain corridors, and boards that differ from those in one respect."""

from collections.abc import Callable, Iterator, Mapping
from functools import partial
from typing import NamedTuple

from meldpath.core.board import Cell
from meldpath.core.board_cells import EMPTY
from meldpath.core.errors import counted
from meldpath.crosscheck.programs.examiners.boards.cases import under
from meldpath.crosscheck.programs.examiners.boards.probes import (
    Picture,
    Probe,
    every_way,
    pictures,
    posed,
)
from meldpath.judges.board_problems import BoardProblem

Test = Callable[[Probe], bool]

PLAIN = pictures("""
    #######  #######  #######  #######  #######  #######  #######
    #######  #a...##  #a..###  #a....#  #a..###  #a..###  #a.#.##
    #a...b#  ####.##  ###.###  #####.#  ###.###  ###.###  ####.##
    #######  ####.##  ###.###  #####.#  ###...#  ###...#  ####.##
    #######  ####.##  ###..b#  ##b...#  #####.#  #####.#  ####.##
    #######  ####b##  #######  #######  #####b#  ###b..#  ####b##
    #######  #######  #######  #######  #######  #######  #######
""")
_FREE_EDGE = pictures("""
    .#######
    .#a...##
    .####.##
    .####.##
    .####.##
    .####b##
    .#######
    .#######
""")
_OBLONG = pictures("""
    #########
    #a......#
    #######.#
    #######b#
    #########
""")
_AT_THE_EDGE = pictures("""
    #....##  ##a####
    #.##.##  ##.####
    #a##.##  ##.####
    ####b##  ##...b#
    #######  #######
    #######  #######
    #######  #######
""")
_ROUND_THE_OUTSIDE = pictures("""
    #a#b#
    #####
    #####
    #####
    #####
""")
_CLOSE = pictures("""
    #####  #####
    #ab##  #####
    #####  ##a##
    #####  #####
    #####  #####
""")
_MEETING = pictures("""
    #######
    #a..###
    #.#.###
    #....b#
    #######
    #######
    #######
""")
_DETOUR = pictures("""
    #########
    #.......#
    #.#####.#
    #.#####.#
    #.#####.#
    #a..###.#
    ###...#.#
    #####..b#
    #########
""")

_WAYS = {"up": (-1, 0), "down": (1, 0), "left": (0, -1), "right": (0, 1)}


class Situation(NamedTuple):
    words: str
    """With {} for the names of the parts that go wrong."""
    probes: list[Probe]
    parts: Mapping[str, Test]
    """Each says whether a board, any board, is of that part."""


def traits() -> Iterator[tuple[str, Test]]:
    """What may set some plain corridors apart from the rest."""
    yield "there is a path", lambda probe: probe.turns is not None
    yield "there is no path", lambda probe: probe.turns is None
    yield (
        "the path has too many turns",
        lambda probe: not probe.query.rules.allows(probe.turns or 0),
    )
    for turns in range(5):
        yield f"the path has {counted(turns, 'turn')}", partial(_has_turns, range(turns, turns + 1))
        yield (
            f"the path has more than {counted(turns, 'turn')}",
            partial(_has_turns, range(turns + 1, 10**6)),
        )
    for name, way in _WAYS.items():
        others = [other for other in _WAYS.values() if other != way]
        yield f"the path's first step is {name}", partial(_has_step, slice(1), [way])
        yield f"the path's last step is {name}", partial(_has_step, slice(-1, None), [way])
        yield f"the path has a step {name}", partial(_has_step, slice(None), [way])
        yield f"the path's first step is not {name}", partial(_has_step, slice(1), others)


def _has_turns(turns: range, probe: Probe) -> bool:
    return probe.turns is not None and probe.turns in turns


def _has_step(where: slice, ways: list[Cell], probe: Probe) -> bool:
    return any(step in ways for step in probe.steps[where])


def situations(problem: BoardProblem, same_cell: bool) -> Iterator[Situation]:
    """One comes before any other whose probes could meet its fault by the way."""

    def probes(drawn: list[Picture], **kinds: int) -> list[Probe]:
        return list(posed(problem, every_way(drawn), **kinds))

    if problem.rules.outside:  # Where a free cell is written as a space.
        yield Situation("a row begins with a space", probes(_FREE_EDGE), {"": _begins_free})
    yield Situation(
        "the board has {}",
        probes(_OBLONG),
        {
            "more rows than columns": lambda probe: probe.board.height > probe.board.width,
            "more columns than rows": lambda probe: probe.board.height < probe.board.width,
        },
    )
    yield Situation(
        "the path touches the {}",
        probes(_AT_THE_EDGE),
        {
            "first row": lambda probe: any(row == 0 for row, _ in probe.cells),
            "last row": lambda probe: any(row == probe.board.height - 1 for row, _ in probe.cells),
            "first column": lambda probe: any(col == 0 for _, col in probe.cells),
            "last column": lambda probe: any(
                col == probe.board.width - 1 for _, col in probe.cells
            ),
        },
    )
    yield Situation(
        "the best way between the ends is outside the board, on the {}",
        probes(_ROUND_THE_OUTSIDE),
        {side: partial(_passes_outside, side) for side in ("top", "bottom", "left", "right")},
    )
    close = {"neighbours": lambda probe: len(probe.steps) == 1}
    if problem.maze or same_cell:
        close["the same cell"] = lambda probe: probe.query.a == probe.query.b
    yield Situation("the two ends are {}", probes(_CLOSE), close)

    if problem.kinds:
        bend, cut = PLAIN[1:2], PLAIN[-1:]
        yield Situation(
            "the two ends are {}",
            probes(bend, b=3) + probes(bend, a=EMPTY, b=EMPTY),
            {
                "different tiles": lambda probe: len(_kinds(probe)) == 2,
                "both empty": lambda probe: _kinds(probe) == {EMPTY},
            },
        )
        yield Situation("tiles of the ends' own kind block the way", probes(cut, blocker=1), {})
        yield Situation(
            "a tile's number is above 255",
            probes(bend, a=2**16, b=2**16) + probes(bend, a=2**8, b=2**8),
            {"": lambda probe: max(map(max, probe.board.rows)) > 255},
        )
    yield Situation(
        "two routes reach a cell with as many turns, and only one of them can go straight on",
        probes(_MEETING),
        {},
    )
    yield Situation("the route of fewest steps is not the one of fewest turns", probes(_DETOUR), {})


def _begins_free(probe: Probe) -> bool:
    return any(row[0] == EMPTY for row in probe.board.rows)


def _kinds(probe: Probe) -> set[int]:
    return {probe.board[probe.query.a], probe.board[probe.query.b]}


def _passes_outside(side: str, probe: Probe) -> bool:
    board = probe.board
    path = probe.problem.path(board, under(probe.query, outside=True, max_turns=None))
    rows = {row for row, _ in path.cells} if path else set()
    cols = {col for _, col in path.cells} if path else set()
    sides = {"top": -1 in rows, "bottom": board.height in rows}
    sides |= {"left": -1 in cols, "right": board.width in cols}
    return sides[side]
