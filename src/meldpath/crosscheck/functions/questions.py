"""For each public question: how to make an input, make it smaller, and judge an answer."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from random import Random
from typing import Any

from meldpath import lianliankan, mahjong
from meldpath.core.board import Board, as_board, cell_on, flat, with_cells
from meldpath.core.errors import InputError
from meldpath.core.hand import Hand, as_hand
from meldpath.core.referee.boards import move_fault
from meldpath.core.tiles import TILES, spell
from meldpath.crosscheck.functions import answers
from meldpath.crosscheck.functions.answers import Judge, plain, same
from meldpath.crosscheck.inputs import shrinking
from meldpath.crosscheck.inputs.generators import random_board, random_hand, random_link

Args = tuple[Any, ...]
Step = Callable[[Args], Iterator[Args]]
# From a generator, the rules, and whether to include called melds, short hands and walls.
Maker = Callable[[Random, Any, bool], Args]


@dataclass(frozen=True)
class Question:
    function: Callable[..., Any]
    make: Maker
    steps: Sequence[Step]
    judge: Judge
    read: Callable[[Any], Args]
    """Turns an item of a user's `inputs` into arguments."""
    cases: int = 500

    @property
    def name(self) -> str:
        batch = "batch." if self.function.__module__.endswith(".batch") else ""
        return batch + self.function.__name__

    @property
    def rules(self) -> Any:
        return mahjong.RIICHI if ".mahjong." in self.function.__module__ else lianliankan.CLASSIC


def a_hand(*sizes: int) -> Maker:
    return lambda rng, _, varied: (random_hand(rng, rng.choice(sizes), varied),)


def some_hands(*sizes: int) -> Maker:
    def make(rng: Random, rules: Any, varied: bool) -> Args:
        return read_counts([random_hand(rng, rng.choice(sizes), varied).counts for _ in range(20)])

    return make


def some_waits(rng: Random, rules: Any, varied: bool) -> Args:
    waits = mahjong.waits(random_hand(rng, 13), rules=rules)
    return (spell(waits if rng.random() < 0.8 else sorted(rng.sample(TILES[:9], 3))),)


def a_link(rng: Random, rules: Any, varied: bool) -> Args:
    return random_link(rng, 7, varied)


def a_move(rng: Random, rules: Any, varied: bool) -> Args:
    while True:
        link = random_link(rng, 4, varied)
        if not move_fault(*link, rules):
            return link


def a_game(rng: Random, rules: Any, varied: bool) -> Args:
    return (random_board(rng, 4, varied),)


def a_position(rng: Random, rules: Any, varied: bool) -> Args:
    return (random_link(rng, 5, varied)[0] if rng.random() < 0.6 else random_board(rng, 5, varied),)


def some_queries(rng: Random, rules: Any, varied: bool) -> Args:
    board, a, b = random_link(rng, 7, varied)
    tiles = [a, b, *(cell for cells in board.tiles().values() for cell in cells)]
    queries = [[*rng.choice(tiles), *rng.choice(tiles)] for _ in range(10)]
    return read_queries((board, [[*a, *b], *queries]))


def a_size(rng: Random, rules: Any, varied: bool) -> Args:
    return rng.choice([2, 4]), rng.choice([2, 4, 6]), rng.choice([2, 4])


def shorter_hand(args: Args) -> Iterator[Args]:
    hand = args[0]
    for i in range(len(hand.melds)):
        yield _hand(hand.tiles, hand.melds[:i] + hand.melds[i + 1 :]), *args[1:]
    for tiles in shrinking.fewer_tiles(tuple(tile.index for tile in hand.tiles)):
        yield _hand([TILES[tile] for tile in tiles], hand.melds), *args[1:]


def plainer_hand(args: Args) -> Iterator[Args]:
    hand = args[0]
    if not hand.melds:
        for tiles in shrinking.plainer_tiles(tuple(t.index for t in hand.tiles), range(34)):
            yield Hand([TILES[tile] for tile in tiles]), *args[1:]


def _hand(tiles: Sequence[mahjong.Tile], melds: Sequence[mahjong.Group]) -> Hand:
    return Hand(" ".join([spell(tiles), *map(str, melds)]))


def smaller_board(args: Args) -> Iterator[Args]:
    for step in shrinking.BOARD_STEPS:
        yield from ((board, *cells) for board, cells in step((args[0], list(args[1:]))))


def fewer_pairs(args: Args) -> Iterator[Args]:
    """Two of a kind at a time, since a board with an odd count is lost for a duller reason."""
    board: Board = args[0]
    for cells in board.tiles().values():
        for pair in zip(cells, cells[1:] + cells[:1]):
            gone = {row * board.width + col for row, col in pair}
            yield (with_cells(board, (0 if at in gone else k for at, k in enumerate(flat(board)))),)


def fewer_rows(args: Args) -> Iterator[Args]:
    return ((*args[:-1], args[-1][rows]) for rows in shrinking.fewer(range(len(args[-1]))))


def read_hand(item: Any) -> Args:
    with_seen = isinstance(item, tuple) and 1 <= len(item) <= 2
    return (as_hand(item[0]), *item[1:]) if with_seen else (as_hand(item),)


def read_board(item: Any) -> Args:
    alone = isinstance(item, tuple) and len(item) == 1 and isinstance(item[0], Board | list | str)
    return (as_board(item[0] if alone else item),)


def read_link(item: Any) -> Args:
    if not isinstance(item, tuple | list) or len(item) != 3:
        raise InputError("expected a tuple of a board and two cells")
    board = as_board(item[0])
    return board, cell_on(board, item[1]), cell_on(board, item[2])


def read_counts(item: Any) -> Args:
    import numpy as np

    return (np.asarray(item[0] if isinstance(item, tuple) and len(item) == 1 else item),)


def read_queries(item: Any) -> Args:
    return as_board(item[0]), *read_counts(item[1])


def read_tuple(item: Any) -> Args:
    return item if isinstance(item, tuple) else (item,)


_HAND, _GAME = (shorter_hand, plainer_hand), (fewer_pairs, smaller_board)
_ROWS, _EQUAL = (fewer_rows,), same(plain)
_LISTS = same(lambda answer: list(map(plain, answer)))

QUESTIONS = {
    question.name: question
    for question in (
        Question(mahjong.is_win, a_hand(14), _HAND, _EQUAL, read_hand),
        Question(mahjong.decompositions, a_hand(14), _HAND, answers.readings, read_hand),
        Question(mahjong.waits, a_hand(13), _HAND, same(answers.tiles), read_hand),
        Question(mahjong.shanten, a_hand(13, 14), _HAND, _EQUAL, read_hand),
        Question(mahjong.useful_tiles, a_hand(13), _HAND, same(answers.copies), read_hand),
        Question(mahjong.discards, a_hand(14), _HAND, same(answers.discards), read_hand, 100),
        Question(mahjong.explain, a_hand(13, 14), _HAND, answers.explanation, read_hand, 50),
        Question(mahjong.design, some_waits, (), answers.design, read_tuple, 20),
        Question(mahjong.batch.is_win, some_hands(14), _ROWS, _LISTS, read_counts, 50),
        Question(mahjong.batch.waits, some_hands(13), _ROWS, _LISTS, read_counts, 50),
        Question(mahjong.batch.shanten, some_hands(13, 14), _ROWS, _LISTS, read_counts, 50),
        Question(lianliankan.find_path, a_link, (smaller_board,), answers.path, read_link, 1000),
        Question(lianliankan.moves, a_position, (smaller_board,), same(answers.pairs), read_board),
        Question(lianliankan.batch.connects, some_queries, _ROWS, _LISTS, read_queries, 200),
        Question(lianliankan.clear, a_game, _GAME, answers.clearing, read_board),
        Question(lianliankan.play, a_move, (smaller_board,), same(as_board), read_link),
        Question(lianliankan.hint, a_game, _GAME, answers.hint, read_board),
        Question(lianliankan.status, a_game, _GAME, _EQUAL, read_board),
        Question(lianliankan.deal, a_size, (), answers.deal, read_tuple, 50),
    )
}


def question_for(function: object) -> Question:
    for question in QUESTIONS.values():
        if question.function is function:
            return question
    raise InputError(
        "the question must be a function of meldpath.mahjong or meldpath.lianliankan, "
        f"such as mahjong.waits, not {function!r}"
    )
