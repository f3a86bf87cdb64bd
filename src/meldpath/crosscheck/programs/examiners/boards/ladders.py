"""Finds the size past which a program fails: of the board, or of the path."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from meldpath.crosscheck.programs.examiners.boards.cases import MAZE_LIMITS
from meldpath.crosscheck.programs.examiners.boards.probes import (
    Picture,
    Probe,
    Prober,
    backwards,
    flipped,
    posed,
    transposed,
)
from meldpath.judges.board_problems import BoardProblem


class Ladder(NamedTuple):
    """The same picture at ever larger sizes."""

    unit: str
    sizes: range
    drawn: Callable[[int], list[Picture]]
    size_of: Callable[[Probe], int]


def climb(prober: Prober, ladder: Ladder) -> Iterator[str]:
    """Doubles the size until the program fails, and then closes in on where it begins to."""

    def failures(size: int) -> list[Probe]:
        wrong = prober.wrong(prober.fair(posed(prober.problem, ladder.drawn(size))))
        if wrong and (prober.got_no_answer(wrong[0]) or prober.is_wrong_alone(wrong[0])):
            return wrong
        return []

    def is_fair(size: int) -> bool:
        return bool(prober.fair(posed(prober.problem, ladder.drawn(size))))

    good = bad = ladder.sizes[0]
    while not failures(bad):
        if not is_fair(bad) or bad == ladder.sizes[-1]:
            return
        good, bad = bad, min(2 * bad, ladder.sizes[-1])
    if good == bad:
        return  # It is not a matter of size.
    while bad - good > 1:
        middle = (good + bad) // 2
        if failures(middle):
            bad = middle
        else:
            good = middle
    verb = prober.how_it_fails(failures(bad))
    prober.known_faults.append(lambda probe: ladder.size_of(probe) > good)
    yield f"{verb} only past {good} {ladder.unit} (right up to {good}, and not with {bad})"


def ladders(problem: BoardProblem) -> Iterator[Ladder]:
    height, width = problem.largest
    yield Ladder("rows", range(6, height + 1), _long_u, lambda probe: probe.board.height)
    yield Ladder("columns", range(6, width + 1), _wide_u, lambda probe: probe.board.width)
    if not problem.kinds:
        most = MAZE_LIMITS[-1] if problem.maze else 2 * (min(height, width) - 4)
        yield Ladder("turns", range(2, most + 1), _staircase, lambda probe: probe.turns or 0)
    sides = range(3, min(height, width, 100) + 1)
    yield Ladder(
        "rows and columns, on an open board with one end walled in",
        sides,
        _open_square,
        lambda _: 0,
    )


def _long_u(rows: int) -> list[Picture]:
    down = ("#####", "#a#b#", *["#.#.#"] * (rows - 3), "#...#")
    return [down, flipped(down)]


def _wide_u(columns: int) -> list[Picture]:
    return list(map(transposed, _long_u(columns)))


def _staircase(turns: int) -> list[Picture]:
    side = turns // 2 + 4
    grid = [["#"] * side for _ in range(side)]
    for step, mark in enumerate("a" + "." * turns + "b"):
        grid[1 + step // 2][1 + (step + 1) // 2] = mark
    picture = tuple(map("".join, grid))
    return [picture, backwards(picture)]


def _open_square(side: int) -> list[Picture]:
    grid = [["."] * side for _ in range(side)]
    grid[0][0] = "a"
    grid[-2][-2] = "b"
    for row, col in ((-3, -2), (-1, -2), (-2, -3), (-2, -1)):
        grid[row][col] = "#"
    return [tuple(map("".join, grid))]
