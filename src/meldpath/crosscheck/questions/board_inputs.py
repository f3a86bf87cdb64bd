"""The arguments of the board questions: how they are made, read and made smaller."""

from collections.abc import Iterator
from random import Random
from typing import Any

from meldpath import lianliankan
from meldpath.core.board import Board, as_board, cell_on, flat, with_cells
from meldpath.core.board_rules import Rules
from meldpath.core.errors import InputError
from meldpath.core.referee.boards import move_fault
from meldpath.crosscheck.inputs import board_variants, shrinking
from meldpath.crosscheck.inputs.generators import random_board, random_link
from meldpath.crosscheck.questions.question import Args, Case, Maker


def a_link(side: int) -> Maker:
    def make(rng: Random, rules: Rules, varied: bool) -> Case:
        family = "same-cell" if rng.random() < 0.05 else board_variants.some_family(rng, rules)
        return Case(family, random_link(rng, side, varied, family, rules))

    return make


def a_move(rng: Random, rules: Rules, varied: bool) -> Case:
    while True:
        link = random_link(rng, 4, varied, rules=rules)
        if move_fault(*link, rules) is None:
            return Case("moves", link)


def a_game(side: int) -> Maker:
    return lambda rng, rules, varied: Case("games", (random_board(rng, side, varied, rules),))


def a_game_for_a_model(rng: Random, rules: Rules, varied: bool) -> Case:
    """Planning with gravity is far slower than pairing without it."""
    return a_game(3 if rules.gravity else 4)(rng, rules, varied)


def games(side: int, count: int) -> Maker:
    """`verify` says how many games to play. A user's function may take only the board."""

    def make(rng: Random, rules: Rules, varied: bool) -> Case:
        board = random_board(rng, side, varied, rules)
        return Case("games", (board, count, *_a_seed(rng, varied)) if varied else (board,))

    return make


def a_position(rng: Random, rules: Rules, varied: bool) -> Case:
    if rng.random() < 0.6:
        return Case("links", (random_link(rng, 5, varied, rules=rules)[0],))
    return a_game(5)(rng, rules, varied)


def some_queries(rng: Random, rules: Rules, varied: bool) -> Case:
    board, a, b = random_link(rng, 7, varied, rules=rules)
    tiles = [a, b, *(cell for cells in board.tiles().values() for cell in cells)]
    queries = [[*rng.choice(tiles), *rng.choice(tiles)] for _ in range(10)]
    return Case("queries", read_queries((board, [[*a, *b], *queries]), rules))


def a_size(rng: Random, rules: Rules, varied: bool) -> Case:
    rows, cols, copies = rng.choice([2, 4]), rng.choice([2, 4, 6]), rng.choice([2, 4])
    return Case("sizes", (rows, cols, copies, *_a_seed(rng, varied)))


def _a_seed(rng: Random, varied: bool) -> list[int]:
    """`verify` must be able to deal the same board again. A user's function may take no seed."""
    return [rng.randrange(2**32)] if varied else []


def a_mixed_up_game(rng: Random, rules: Rules, varied: bool) -> Case:
    """A board that clears, with its tiles then put on the same cells in any order."""
    while True:
        board = random_board(rng, 4, varied)
        if board.tiles() and lianliankan.clear(board, rules=rules):
            break
    tiles = [kind for kind in flat(board) if kind > 0]
    rng.shuffle(tiles)
    mixed = with_cells(board, [tiles.pop() if kind > 0 else kind for kind in flat(board)])
    return Case("games", (mixed, *_a_seed(rng, varied)))


def a_shape(rng: Random, rules: Rules, varied: bool) -> Case:
    shape, *seed = a_mixed_up_game(rng, rules, varied).args
    pairs = sum(map(len, shape.tiles().values())) // 2
    return Case("shapes", (shape, rng.randint(1, pairs), *seed))


def read_board(item: Any, rules: Rules) -> Args:
    alone = isinstance(item, tuple) and len(item) == 1 and isinstance(item[0], Board | list | str)
    return (as_board(item[0] if alone else item),)


def read_link(item: Any, rules: Rules) -> Args:
    if not isinstance(item, tuple | list) or len(item) != 3:
        raise InputError("expected a tuple of a board and two cells")
    board = as_board(item[0])
    return board, cell_on(board, item[1]), cell_on(board, item[2])


def read_queries(item: Any, rules: Rules) -> Args:
    import numpy as np

    if not isinstance(item, tuple | list) or len(item) != 2:
        raise InputError("expected a tuple of a board and its queries")
    return as_board(item[0]), np.asarray(item[1])


def smaller_board(args: Args) -> Iterator[Args]:
    board, *cells = args
    for step in shrinking.BOARD_STEPS:
        for smaller, moved in step((board, cells)):
            yield smaller, *moved


def fewer_pairs(args: Args) -> Iterator[Args]:
    """Two of a kind at a time, since a board with an odd count is lost for a duller reason."""
    board: Board = args[0]
    for cells in board.tiles().values():
        for pair in zip(cells, cells[1:] + cells[:1]):
            yield (shrinking.emptied(board, [row * board.width + col for row, col in pair]),)
