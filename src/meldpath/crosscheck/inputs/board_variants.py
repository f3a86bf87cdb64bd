"""Random links and games for rules and queries that no judge's statement has."""

from collections.abc import Callable
from itertools import combinations, islice
from random import Random

from meldpath.core.board import Board, Cell, with_cells
from meldpath.core.board_cells import EMPTY
from meldpath.core.board_rules import CLASSIC, Rules
from meldpath.core.referee.boards import after_move, line_of_sight
from meldpath.crosscheck.inputs import board_families
from meldpath.crosscheck.inputs.board_families import Puzzle, open_area

_MANY_TURNS = 8  # Stands in for a limit where there is none.
_OPTIONS = 6  # Moves to choose among.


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


def telling_game(rng: Random, side: int, rules: Rules, others: Rules) -> Board:
    """A board that is made to clear under `rules`, and if it can be, not under `others`.

    Any two tiles match in a game under each, and the two of a move then get a kind of their own.
    """
    height, width = rng.randint(side - 1, side), side
    kinds = [1] * (height * width)
    if len(kinds) % 2:
        kinds[rng.randrange(len(kinds))] = EMPTY
    # In a game a tile is known by the place where it began, counted from 1.
    numbers = [at if kind else EMPTY for at, kind in enumerate(kinds, 1)]
    game = other_game = Board([numbers[at : at + width] for at in range(0, len(numbers), width)])
    for kind in range(2, len(kinds)):
        here, there = _cells_by_number(game), _cells_by_number(other_game)
        pairs = list(combinations(here, 2))
        rng.shuffle(pairs)
        linked = ((a, b) for a, b in pairs if line_of_sight(game, here[a], here[b], rules))
        options = list(islice(linked, _OPTIONS))
        if not options:
            break
        for a, b in options:
            if not line_of_sight(other_game, there[a], there[b], others):
                break
        kinds[a - 1] = kinds[b - 1] = kind
        game = after_move(game, here[a], here[b], rules)
        other_game = after_move(other_game, there[a], there[b], others)
    return with_cells(game, kinds)


def _cells_by_number(game: Board) -> dict[int, Cell]:
    return {number: cell for number, (cell,) in game.tiles().items()}
