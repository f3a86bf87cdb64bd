"""Random links that only a library's caller would ask about, and that no judge's statement has."""

from collections.abc import Callable
from random import Random

from meldpath.core.board_rules import CLASSIC, Rules
from meldpath.crosscheck.inputs import board_families
from meldpath.crosscheck.inputs.board_families import Puzzle, open_area

_MANY_TURNS = 8  # Stands in for a limit where there is none.


def same_cell(rng: Random, side: int, rules: Rules) -> Puzzle:
    """A tile and itself, often with room for a path that comes back to it."""
    rows, pairs = open_area(rng, side, side)
    return Puzzle(rows, [(a, a) for a, _ in pairs])


def turn_limit(rng: Random, side: int, rules: Rules) -> Puzzle:
    """A staircase with as many turns as the rules allow, or one more, as far as the side lets."""
    limit = _MANY_TURNS if rules.max_turns is None else rules.max_turns
    turns = min(limit + rng.randrange(2), 2 * side - 3)
    stairs = [(step // 2, (step + 1) // 2) for step in range(turns + 2)]
    height, width = (1 + line for line in stairs[-1])
    # Where it can, a border of tiles keeps the ends from a short way round the outside.
    margin = 1 if width + 2 <= side else 0
    rows = [[2] * (width + 2 * margin) for _ in range(height + 2 * margin)]
    cells = [(row + margin, col + margin) for row, col in stairs]
    for row, col in cells:
        rows[row][col] = 0
    a, b = cells[0], cells[-1]
    rows[a[0]][a[1]] = rows[b[0]][b[1]] = 1
    return Puzzle(rows, [(a, b), (b, a)])


FAMILIES: dict[str, Callable[[Random, int, Rules], Puzzle]] = {
    "same-cell": same_cell,
    "turn-limit": turn_limit,
}


def some_family(rng: Random, rules: Rules) -> str:
    if rules.max_turns == CLASSIC.max_turns:
        return rng.choice(board_families.MIX)
    return rng.choice(board_families.MIX + ["turn-limit"] * 3)


def random_puzzle(rng: Random, side: int, family: str, rules: Rules) -> Puzzle:
    if family in FAMILIES:
        return FAMILIES[family](rng, side, rules)
    return board_families.random_puzzle(rng, side, side, family)
